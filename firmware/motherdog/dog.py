"""Mother dog herself, as a state machine. She reads no pin or clock, and never waits.

    state    event                          next state
    asleep   press                          as if she were ready
    ready    press                          rolling
             grown-ups' knock               menu
             bedtime, or empty cells        asleep
    rolling  the last bark ends             held if she is still pressed, or else resting
    held     two seconds pass               rolling, to repeat the count
             release                        resting
    resting  one silent beat passes         ready
    menu     press                          menu, at the next volume
             four seconds of silence        ready

The loop tells her each event through an `on_` method, and then does what her attributes say.
"""

from motherdog.battery import EMPTY, GOOD, LOW, SPEECHLESS_MV, Battery
from motherdog.roll import roll
from motherdog.sound_queue import BARK, SoundQueue

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from motherdog.menu import Menu
    from motherdog.settings import Settings

ASLEEP, READY, ROLLING = "asleep", "ready", "rolling"
HELD, RESTING, MENU = "held", "resting", "menu"

REST_PACES = 2  # from a roll's last bark to the next roll's first: one silent beat
_REPEAT_AFTER_MS = 2000
_STUCK_MS = 20_000
_ROLLS_PER_WHINE = 40  # about once a game
_WATCH_EVERY_MS = 2  # a bark takes some 30 ms to swell, so she can duck in time
_WATCH_FOR_MS = 120  # by then it has passed its loudest
# The knock opens the menu: five quick presses, the last held and then let go. Mashing has the wrong
# count or no pause before it, leaning has no taps before it, and a jammed button never lets go.
KNOCK_PRESSES = 5
_KNOCK_PAUSE_MS = 1500  # a longer gap starts the count again
_SHORTEST_HOLD_MS = 4000
_LONGEST_HOLD_MS = 10_000


class Dog:
    def __init__(
        self, now_ms: int, settings: "Settings", volume: int, random_byte: "Callable[[], int]"
    ) -> None:
        self.state = READY
        self.sounds = SoundQueue(settings.pace_ms)
        self.battery = Battery(settings.cells)
        self.volume = volume
        self.rolls = self.count = 0  # how many rolls so far, and the latest one's barks
        self.pressed = False
        self.menu: Menu | None = None  # a knock in mid-roll opens it before her state follows
        self.requests: list[tuple[str, bool]] = []  # parts' cues, which wait for her barks
        self._settings = settings
        self._random_byte = random_byte
        self._idle_ms = round(settings.idle_minutes * 60_000)
        self._pressed_ms = self._active_ms = self._read_ms = now_ms
        self._quick_presses = self._rested_ms = self._repeat_ms = self._whine_at_roll = 0
        self._press_waits = self._may_repeat = self._said_empty = False

    # Events

    def on_press(self, now_ms: int, times: int) -> None:
        """`times` is more than one if the loop was too busy to tell her of each."""
        if now_ms - self._pressed_ms > _KNOCK_PAUSE_MS:
            self._quick_presses = 0
        self._quick_presses += times
        self._pressed_ms = self._active_ms = now_ms
        self.pressed = self._press_waits = True
        if self.state == ASLEEP:
            self.state = READY

    def on_release(self, now_ms: int) -> None:
        self.pressed = self._may_repeat = False
        if self.state == HELD:
            self.state = RESTING
        long_hold = _SHORTEST_HOLD_MS <= now_ms - self._pressed_ms <= _LONGEST_HOLD_MS
        knocked = long_hold and self._quick_presses == KNOCK_PRESSES
        if knocked and not self.menu and self.state != ASLEEP:
            from motherdog.menu import Menu

            self.menu = Menu(now_ms, self.sounds, self.battery)

    def on_cells(self, now_ms: int, pack_mv: "int | None") -> None:
        if pack_mv is None or not self.sounds.playing:
            self._read_ms = now_ms
            self.battery.on_rest(now_ms, pack_mv)
        elif self.state == ROLLING:
            self.battery.on_load(pack_mv)

    def on_usb(self, now_ms: int) -> None:
        self._read_ms = now_ms
        self.battery.on_usb()

    def on_activity(self, now_ms: int) -> None:
        """Somebody is playing with one of her parts, so bedtime is put off."""
        self._active_ms = now_ms

    def on_tick(self, now_ms: int) -> None:
        """The last event of each step: make every change that is now due."""
        sounds = self.sounds
        if self.state == ROLLING and sounds.quiet():
            self._end_roll(now_ms)
        if self.state == HELD and now_ms >= self._repeat_ms:
            self._repeat()
        if self.menu and now_ms >= self.menu.closes_ms():
            self.menu = None
            sounds.add("menu_close")
        if self.state in (READY, MENU) or (self.state == RESTING and now_ms >= self._rested_ms):
            self.state = MENU if self.menu else READY
        if self._press_waits and not self.battery.hesitating:
            self._answer_press()
            self._press_waits = False  # last, so that an exception cannot lose it
        if self.requests and self.state not in (ROLLING, HELD):
            sounds.waiting.extend(self.requests)
            self.requests.clear()
        if self.battery.level == GOOD:
            self._whine_at_roll = 0
        elif sounds.quiet():
            self._warn()
        if sounds.quiet() and self.tired(now_ms):
            self.state, self.menu = ASLEEP, None

    # What she wants

    def tired(self, now_ms: int) -> bool:
        return self.state == ASLEEP or self.battery.level == EMPTY or now_ms >= self._bedtime_ms()

    def next_reading_ms(self, now_ms: int) -> "int | None":
        """When she next wants the cells read, if at all."""
        sounds = self.sounds
        if self.state == ASLEEP:
            return None
        if not sounds.playing:
            # Each press brings a reading, but a part can keep her up without one.
            overdue = now_ms - self._read_ms > 2 * self._idle_ms
            return now_ms if overdue else self.battery.recheck_ms
        swelling = sounds.playing == BARK and now_ms < sounds.started_ms + _WATCH_FOR_MS
        if swelling and self.battery.needs_watching(self.volume):
            return now_ms + _WATCH_EVERY_MS
        return None

    def deadlines(self, now_ms: int) -> "tuple[int | None, ...]":
        if self.state == ASLEEP:
            return ()
        return (
            self.sounds.due_ms(),
            self.next_reading_ms(now_ms),
            self._rested_ms if self.state == RESTING else None,
            self._repeat_ms if self.state == HELD else None,
            self.menu.closes_ms() if self.menu else None,
            self._bedtime_ms() if self.sounds.quiet() else None,
        )

    # Transitions

    def _answer_press(self) -> None:
        """A press in any other state is ignored."""
        if self.state == MENU and self.menu:
            self.volume = self.menu.on_tap(self.volume)
        elif self.state == READY and self.battery.level == EMPTY:
            if self.sounds.quiet():
                self._said_empty = False  # so that she says it again
        elif self.state == READY:
            self.count = roll(self._settings.most_barks, self._random_byte)
            self.rolls += 1
            self.requests.clear()
            self.sounds.interrupt()
            self.sounds.add(BARK, self.count)
            self.state, self._said_empty = ROLLING, False
            self._may_repeat = self.pressed and self._settings.repeat

    def _end_roll(self, now_ms: int) -> None:
        self.state = HELD if self._may_repeat else RESTING
        self._may_repeat = False
        self._rested_ms = self.sounds.started_ms + REST_PACES * self._settings.pace_ms
        self._repeat_ms = now_ms + _REPEAT_AFTER_MS
        self.battery.on_roll_end(self.volume)

    def _repeat(self) -> None:
        self.state = RESTING
        if self.battery.level != EMPTY:
            self.sounds.add("repeat")
            self.sounds.add(BARK, self.count)
            self.state = ROLLING

    def _warn(self) -> None:
        battery = self.battery
        if battery.level == LOW:
            if self.rolls >= self._whine_at_roll and battery.recheck_ms is None:
                self._whine_at_roll = self.rolls + _ROLLS_PER_WHINE
                self.sounds.add("battery_low")
        elif not self._said_empty and (battery.pack_mv or 0) >= SPEECHLESS_MV:
            self._said_empty = True
            self.sounds.add("battery_empty")

    def _bedtime_ms(self) -> int:
        return self._pressed_ms + _STUCK_MS if self.pressed else self._active_ms + self._idle_ms
