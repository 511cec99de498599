"""A hand on her back, and the bounce of the contact under it."""

from motherdog_tools.virtual.chance import BOUNCE, HABITS, Chance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from motherdog_tools.virtual.chip.pico import Pico
    from motherdog_tools.virtual.parts.sound.ear import Ear

PRESS_MS = 120
MOST_BOUNCES = 3
WORN_EDGES = 200
WORN_GAP_US = 25
_GAP_BITS = 11  # Edges come up to 2 ms apart, so a bounce lasts up to 12 ms.
_PATIENCE_US = 5_000_000


class Hand:
    def __init__(
        self, pico: "Pico", gpio: int, ear: "Ear", seed: int, moved: "Callable[[bool], None]"
    ) -> None:
        """`moved` is told of each press and release, without the bounce."""
        self.fingers = 0  # Presses may overlap.
        self.presses_left = 0
        self.lifts_us = 0  # The presses so far will all be over at this time.
        self.wire = pico.wires[gpio]
        self._note = pico.note
        self._timeline = pico.timeline
        self._ear = ear
        self._moved = moved
        self._bounce = Chance(seed, BOUNCE)
        self._habits = Chance(seed, HABITS)
        self._leaning = False
        self._gaps_us: list[int] = []
        self._movement = 0
        self._pressed_us = 0

    def press(self, ms: int = PRESS_MS, worn: bool = False) -> None:
        self._move(1, self._gaps(worn))
        lift_us = self._timeline.now_us + ms * 1000
        self.lifts_us = max(self.lifts_us, lift_us)
        self._timeline.at(lift_us, self._lift, worn)

    def lean(self, down: bool) -> None:
        """Press or let go with one clean edge."""
        if down != self._leaning:
            self._leaning = down
            self._move(1 if down else -1, [])
        elif not down and self.fingers:
            self._move(-self.fingers, [])

    def spike(self, us: int) -> None:
        """Interference pulls the wire low for a moment. No finger is on the button."""
        if not self.fingers:
            self.wire.drive(0)
            self._timeline.at(self._timeline.now_us + us, self._edge, self._movement)

    def play(self, presses: int, start_us: int) -> None:
        """Press again and again, each time waiting until she has barked and rested."""
        self.presses_left = presses
        if presses:
            self._timeline.at(start_us, self._take_turn)

    def _take_turn(self, _: None) -> None:
        self.presses_left -= 1
        self._pressed_us = self._timeline.now_us
        self.press(self._habits.between(40, 300))
        if self.presses_left:
            self._timeline.at(self._pressed_us + self._ear.rest_us, self._wait)

    def _wait(self, _: None) -> None:
        ear, now_us = self._ear, self._timeline.now_us
        answered = ear.last_bark_us >= self._pressed_us
        ready_us = ear.last_bark_us + ear.rest_us if answered else self._pressed_us + _PATIENCE_US
        if now_us < ready_us:
            self._timeline.at(min(ready_us, now_us + ear.rest_us), self._wait)
        else:
            self._timeline.at(now_us + self._habits.between(20_000, 250_000), self._take_turn)

    def _lift(self, worn: bool) -> None:
        if self.fingers > self._leaning:
            self._move(-1, self._gaps(worn))

    def _gaps(self, worn: bool) -> "list[int]":
        if worn:
            return [WORN_GAP_US] * WORN_EDGES
        bits = self._bounce.bits64()
        edges = 2 * (bits % (MOST_BOUNCES + 1))
        return [10 + (bits >> 2 + 10 * edge) % (1 << _GAP_BITS) for edge in range(edges)]

    def _move(self, fingers: int, gaps_us: "list[int]") -> None:
        was_down = self.fingers > 0
        self.fingers += fingers
        if was_down != (self.fingers > 0):
            self._movement += 1
            self._gaps_us = gaps_us
            self._note("release" if was_down else "press")
            if not was_down:
                self._ear.pressed(self._timeline.now_us)
            self._moved(not was_down)
            self._edge(self._movement)

    def _edge(self, movement: int) -> None:
        if movement == self._movement:
            gaps_us = self._gaps_us
            self.wire.drive(0 if (self.fingers > 0) != len(gaps_us) % 2 else None)
            if gaps_us:
                self._timeline.at(self._timeline.now_us + gaps_us.pop(), self._edge, movement)
