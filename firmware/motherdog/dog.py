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
    menu     tap                            menu, at the next volume
             hold, and then a pause         ready, and she keeps that volume
             silence, or a child's presses  ready, at the old volume

The loop tells her each event through an `on_` method, and then does what her attributes say.
"""

from motherdog.battery import EMPTY, GOOD, LOW, SPEECHLESS_MV, battery_for
from motherdog.roll import roll
from motherdog.settings import LOUDEST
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
# The knock opens the menu: four taps, a long hold and two holds, between two pauses. A child whose
# presses are all much alike cannot make it, and one whose presses vary seldom does.
_TAP = 1
_HOLD = 2
_LONG_HOLD = 3
_KNOCK = 0o1111322  # a digit for each press
_LENGTHS_MS = ((_TAP, 0, 600), (_HOLD, 1000, 2500), (_LONG_HOLD, 3500, 7000))
_PAUSE_MS = 1000
_LEAN_MS = 2600  # in the menu


class Dog:
    def __init__(
        self, now_ms: int, settings: "Settings", volume: int, random_byte: "Callable[[], int]"
    ) -> None:
        self.state = READY
        self.sounds = SoundQueue(settings.pace_ms)
        self.battery = battery_for(settings)
        self.volume = volume
        self.rolls = self.count = 0  # how many rolls so far, and the latest one's barks
        self.pressed = False
        self.menu: Menu | None = None
        self.requests: list[tuple[str, bool]] = []  # parts' cues, which wait for her barks
        self.roll_asked = False  # by a part
        self.volume_cap = LOUDEST  # A part may lower this.
        self._settings = settings
        self._random_byte = random_byte
        self._idle_ms = round(settings.idle_minutes * 60_000)
        self._pressed_ms = self._released_ms = self._active_ms = self._read_ms = now_ms
        self._rhythm = self._rested_ms = self._repeat_ms = self._whine_at_roll = 0
        self._press_waits = self._may_repeat = self._said_empty = False

    # Events

    def on_press(self, now_ms: int, times: int) -> None:
        """`times` is more than one if the loop was too busy to tell her of each."""
        if now_ms - self._released_ms >= _PAUSE_MS:
            self._rhythm = 0
        for _ in range(times - 1):
            self._note_rhythm(0)
        self._pressed_ms = self._active_ms = now_ms
        self.pressed = self._press_waits = True
        if self.state == ASLEEP:
            self.state = READY

    def on_roll_asked(self, now_ms: int) -> None:
        """A part's request is like a press, but never counts in the knock or the menu."""
        self.roll_asked, self._active_ms = False, now_ms
        self._press_waits = self._press_waits or not self.menu
        if self.state == ASLEEP:
            self.state = READY

    def on_release(self, now_ms: int) -> None:
        self.pressed = self._may_repeat = False
        if self.state == HELD:
            self.state = RESTING
        self._released_ms = now_ms
        kind = self._note_rhythm(now_ms - self._pressed_ms)
        if self.menu:
            if kind == _TAP:
                self.menu.on_tap()
            self.menu.chosen = self.menu.chosen or kind == _HOLD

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
        menu_ms = self._menu_ms()
        if menu_ms is not None and now_ms >= menu_ms:
            self._open_or_close_menu()
        rested = self.menu or now_ms >= self._rested_ms  # The menu's chime parts two rolls too.
        if self.state in (READY, MENU) or (self.state == RESTING and rested):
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

    def wanted_volume(self) -> int:
        """The cells may allow less."""
        return min((self.menu or self).volume, self.volume_cap)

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
        if swelling and self.battery.needs_watching(self.wanted_volume()):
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
            self._menu_ms(),
            self._bedtime_ms() if self.sounds.quiet() else None,
        )

    # Transitions

    def _answer_press(self) -> None:
        """A press in any other state is ignored."""
        if self.menu and not self.menu.takes_a_press():
            self.menu = None
        if self.state == MENU and not self.menu:
            self.state = READY
        if self.state == READY and self.battery.level == EMPTY:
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

    def _note_rhythm(self, held_ms: int) -> int:
        """Return the kind of press."""
        digit = 7  # none of them
        for kind, least_ms, most_ms in _LENGTHS_MS:
            if least_ms <= held_ms <= most_ms:
                digit = kind
        self._rhythm = min(self._rhythm, _KNOCK + 1) * 8 + digit
        return digit

    def _menu_ms(self) -> "int | None":
        """When the menu opens or closes, if nothing else happens first."""
        if self.menu and self.pressed:
            return self._pressed_ms + _LEAN_MS
        if self.menu:
            chosen_ms = self._released_ms + _PAUSE_MS
            return chosen_ms if self.menu.chosen else self.menu.gives_up_ms(self._released_ms)
        if self._rhythm == _KNOCK and self._settings.menu and not self.pressed:
            return self._released_ms + _PAUSE_MS
        return None

    def _open_or_close_menu(self) -> None:
        self._rhythm = 0
        if self.menu:
            if self.menu.chosen:
                self.volume = self.menu.volume
            self.sounds.add("menu_close" if self.volume == self.menu.volume else "refused")
            self.menu = None
        elif self.state != ASLEEP:
            from motherdog.menu import Menu

            self.menu = Menu(self.sounds, self.battery, self.volume)

    def _end_roll(self, now_ms: int) -> None:
        self.state = HELD if self._may_repeat else RESTING
        self._may_repeat = False
        self._rested_ms = self.sounds.started_ms + REST_PACES * self._settings.pace_ms
        self._repeat_ms = now_ms + _REPEAT_AFTER_MS
        self.battery.on_roll_end(self.wanted_volume())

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
