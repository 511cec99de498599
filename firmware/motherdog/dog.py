"""Mother dog herself, as a state machine. She reads no pin or clock, and never waits.

    state    event                          next state
    asleep   press                          as if she were ready
    ready    press                          rolling
             grown-ups' knock               menu
             bedtime, or empty cells        asleep
    rolling  the last bark ends             held if she may repeat the count, or else resting
    held     two seconds pass               rolling, to repeat the count
             release                        resting
    resting  one silent beat passes         ready
    menu     tap                            menu, at the next volume
             hold, and then a pause         ready, and she keeps that volume
             silence, or a child's presses  ready, at the old volume

She may repeat a count once, if `repeat` is set and the press that rolled it has not ended.

The loop tells her each event through an `on_` method, and then asks what she wants. She adds
whatever has happened to `news`, as the name of a part's hook and then its arguments.
"""

from motherdog.battery import EMPTY, GOOD, LOW, SPEECHLESS_MV, battery_for
from motherdog.knock import Knock, kind_of_press
from motherdog.roll import roll
from motherdog.settings import LOUDEST, QUIETEST
from motherdog.sound_queue import BARK, SoundQueue

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from motherdog.menu import Menu
    from motherdog.settings import Settings

    News = list[tuple[Any, ...]]
    Deadlines = tuple[int | None, ...]

ASLEEP, READY, ROLLING = "asleep", "ready", "rolling"
HELD, RESTING, MENU = "held", "resting", "menu"
NEW_VOLUME = "volume"  # This news goes to no part. The loop saves the volume to flash.
REST_PACES = 2  # One silent beat separates a roll's last bark from the next roll's first.

_REPEAT_AFTER_MS = 2000
_STUCK_MS = 20_000  # A button that stays down this long is jammed, so she goes to sleep.
_ROLLS_PER_WHINE = 40  # On low cells she whines about once a game.
_WATCH_EVERY_MS = 2  # A bark swells for 30 ms, so she can turn it down if the cells sag.
_WATCH_FOR_MS = 120  # By then the bark has passed its loudest.


class Dog:
    def __init__(
        self, now_ms: int, settings: "Settings", volume: int, random_byte: "Callable[[], int]"
    ) -> None:
        self.state = self._state_in_news = READY
        self.news: News = []
        self.pressed = False
        self.volume_cap = LOUDEST  # A part may lower this.
        self._settings, self._volume, self._random_byte = settings, volume, random_byte
        self.sounds = SoundQueue(settings.pace_ms)
        self.battery = battery_for(settings)
        self._knock = Knock()
        self.menu: Menu | None = None
        self.asked_cues: list[tuple[str, bool]] = []  # Parts' cues wait here for her barks to end.
        self._count = self._rolls_to_whine = 0
        self._idle_ms = round(settings.idle_minutes * 60_000)
        # These say when the button last moved, somebody last played, and the cells were last read.
        self._moved_ms = self._played_ms = self._read_ms = now_ms
        self._rested_ms = self._repeat_ms = 0  # `resting` and `held` end at these times.
        self._press_waits = self._may_repeat = self._said_empty = False

    # The loop and the parts tell her of events through these methods.

    def on_press(self, now_ms: int, times: int) -> None:
        """`times` is more than one if the loop was too busy to tell her of each press."""
        self._knock.on_press(now_ms, times)
        self._moved_ms = self._played_ms = now_ms
        self.pressed = self._press_waits = True  # on_tick will answer it.

    def on_release(self, now_ms: int) -> None:
        kind = kind_of_press(now_ms - self._moved_ms)
        self._knock.on_release(now_ms, kind)
        self.pressed = self._may_repeat = False
        self._moved_ms = now_ms
        if self.state == HELD:
            self.state = RESTING
        if self.menu:
            self.menu.on_release(kind)

    def on_roll_asked(self, now_ms: int) -> None:
        """A part's request is like a press, but never counts in the knock or the menu."""
        self._played_ms = now_ms
        self._press_waits = self._press_waits or not self.menu

    def on_cue_asked(self, cue: str, pause: bool) -> None:
        self.asked_cues.append((cue, pause))

    def on_activity(self, now_ms: int) -> None:
        """Somebody is playing with one of her parts, so bedtime is put off."""
        self._played_ms = now_ms

    def on_menu_dismissed(self) -> None:
        self.menu = None

    def on_cells(self, now_ms: int, pack_mv: "int | None") -> None:
        if pack_mv is None or not self.sounds.playing:
            self._read_ms = now_ms
            self.battery.on_rest(now_ms, pack_mv)
        elif self.state == ROLLING:
            self.battery.on_load(pack_mv)

    def on_usb(self, now_ms: int) -> None:
        self._read_ms = now_ms
        self.battery.on_usb()

    def on_sound_start(self, now_ms: int) -> None:
        self.sounds.on_start(now_ms)
        sound = self.sounds.playing
        self.news.append(("on_bark",) if sound == BARK else ("on_cue", sound))

    def on_sound_end(self, now_ms: int) -> None:
        self.sounds.on_end(now_ms)

    def on_tick(self, now_ms: int) -> None:
        """This is the last event of each step. She makes every change that is now due."""
        sounds = self.sounds
        if self.state == ASLEEP and self._press_waits:
            self.state = READY
        if self.state == ROLLING and sounds.quiet():
            self._end_roll(now_ms)
        if self.state == HELD and now_ms >= self._repeat_ms:
            self._repeat()
        menu_ms = self._menu_ms()
        if menu_ms is not None and now_ms >= menu_ms:
            self._open_or_close_menu()
        rested = self.menu or now_ms >= self._rested_ms  # The menu's chime ends her rest early.
        if self.state in (READY, MENU) or (self.state == RESTING and rested):
            self.state = MENU if self.menu else READY
        if self._press_waits and not self.battery.hesitating:  # Doubtful cells delay the answer.
            self._answer_press()
            self._press_waits = False  # This comes last, so that an exception cannot lose a press.
        while self.asked_cues and self.state not in (ROLLING, HELD):
            cue, pause = self.asked_cues.pop(0)
            sounds.add(cue, pause=pause)
        if self.battery.level == GOOD:
            self._rolls_to_whine = 0
        elif sounds.quiet():
            self._warn()
        if sounds.quiet() and self.tired(now_ms):
            self.state, self.menu = ASLEEP, None
        if self.state != self._state_in_news:
            self.news.append(("on_state", self.state))
            self._state_in_news = self.state

    # The loop asks these methods what she wants, and how she is.

    def sound_due(self, now_ms: int) -> "str | None":
        return self.sounds.due(now_ms)

    def playing(self) -> "str | None":
        return self.sounds.playing

    def quiet(self) -> bool:
        return self.sounds.quiet()

    def volume(self) -> int:
        return min(self._wanted_volume(), self.battery.loudest)

    def cells_are_weak(self) -> bool:
        """Return whether a load, such as a write to flash, might be too much for them."""
        return self.battery.loudest == QUIETEST

    def just_woken(self) -> bool:
        return self.battery.just_woken  # This holds until she has first judged the cells.

    def tired(self, now_ms: int) -> bool:
        return self.state == ASLEEP or self.battery.level == EMPTY or now_ms >= self._bedtime_ms()

    def next_reading_ms(self, now_ms: int) -> "int | None":
        """Return when she next wants the cells read, if at all."""
        sounds = self.sounds
        if self.state == ASLEEP:
            return None
        if not sounds.playing:
            # Each press brings a reading, but a part can keep her up without one.
            overdue = now_ms - self._read_ms > 2 * self._idle_ms
            return now_ms if overdue else self.battery.recheck_ms
        swelling = sounds.playing == BARK and now_ms < sounds.started_ms + _WATCH_FOR_MS
        if swelling and self.battery.needs_watching(self._wanted_volume()):
            return now_ms + _WATCH_EVERY_MS
        return None

    def deadlines(self, now_ms: int) -> "Deadlines":
        """Return each time at which she needs a tick, though nothing else may have happened."""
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

    # on_tick changes her state through these methods.

    def _answer_press(self) -> None:
        """She ignores a press unless she is ready, or it ends the menu."""
        if self.menu and not self.menu.takes_a_press():
            self.menu = None
            if self.state == MENU:
                self.state = READY
        if self.state == READY and self.battery.level == EMPTY:
            if self.sounds.quiet():
                self._said_empty = False  # She answers the press with her warning again.
        elif self.state == READY:
            self._count = roll(self._settings.most_barks, self._random_byte)
            self._rolls_to_whine -= 1
            self.asked_cues.clear()
            self.sounds.interrupt()
            self.sounds.add(BARK, self._count)
            self.state, self._said_empty = ROLLING, False
            self._may_repeat = self.pressed and self._settings.repeat  # Letting go cancels it.
            self.news.append(("on_roll", self._count))

    def _end_roll(self, now_ms: int) -> None:
        self.state = HELD if self._may_repeat else RESTING
        self._may_repeat = False
        self._rested_ms = self.sounds.started_ms + REST_PACES * self._settings.pace_ms
        self._repeat_ms = now_ms + _REPEAT_AFTER_MS
        self.battery.on_roll_end(self._wanted_volume())

    def _repeat(self) -> None:
        self.state = RESTING
        if self.battery.level != EMPTY:
            self.sounds.add("repeat")
            self.sounds.add(BARK, self._count)
            self.state = ROLLING

    def _open_or_close_menu(self) -> None:
        self._knock.reset()
        menu, self.menu = self.menu, None
        if menu:
            volume = menu.close()
            if volume != self._volume:
                self._volume = volume
                self.news.append((NEW_VOLUME, volume))
        elif self._settings.menu and self.state != ASLEEP:
            from motherdog.menu import Menu  # Few games open it, so it does not delay her start.

            self.menu = Menu(self.sounds, self.battery, self._volume)

    def _warn(self) -> None:
        battery = self.battery
        if battery.level == LOW:
            if self._rolls_to_whine <= 0 and battery.recheck_ms is None:
                self._rolls_to_whine = _ROLLS_PER_WHINE
                self.sounds.add("battery_low")
        elif not self._said_empty and (battery.pack_mv or 0) >= SPEECHLESS_MV:
            self._said_empty = True
            self.sounds.add("battery_empty")

    def _wanted_volume(self) -> int:
        return min(self.menu.volume if self.menu else self._volume, self.volume_cap)

    def _menu_ms(self) -> "int | None":
        """Return when the menu opens or closes, if nothing else happens first."""
        menu = self.menu
        return menu.due_ms(self.pressed, self._moved_ms) if menu else self._knock.due_ms

    def _bedtime_ms(self) -> int:
        return self._moved_ms + _STUCK_MS if self.pressed else self._played_ms + self._idle_ms
