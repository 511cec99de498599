"""What has lately happened to her, what that excuses, and what she still owes."""

from motherdog.battery import battery_for
from motherdog.files import EXTRAS
from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.timeline import NEVER_US

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from motherdog_tools.virtual.toy import Toy

LONG_AGO_US = -NEVER_US
ANSWER_US = 1_200_000  # Her slowest answer is from off, with a doubt about the cells.
CUE_US = 3_100_000  # This allows for the longest cue, and the pause after it.
BRUSH_US = 15_000  # A shorter press may be all bounce.
RECONTACT_US = 62_000  # She waits 50 ms after the longest bounce, so closer presses may be one.
_STUCK_US = 19_000_000  # Soon after this, a held button sends her to bed.
_EARLY_US = 2_000_000  # She counts her idle time from the press, and we count it from the bark.
_STRONG_CELL_MV = 1300
_WILD_SAMPLES = 2  # She ignores this many.
_LONGEST_SPIKE_US = 50  # A longer one may be taken for a press.
# The holds that end the grown-ups' knock last at least this long.
_KNOCK_US = (3_300_000, 900_000, 900_000)
_UPSETS = ("brown_out", "reset", "watchdog", "lock_up", "prompt")


def at(time_us: int) -> str:
    return f"at {time_us // 1000} ms"


class History:
    def __init__(self, toy: "Toy") -> None:
        self.breach: str | None = None
        settings = toy.settings
        self.idle_us = int(settings.idle_minutes * 60_000_000)
        self.has_parts = EXTRAS in toy.first_files  # They may keep her waiting, or awake.
        self.wired_right = all(toy.wiring[key] == settings.values[key] for key in toy.wiring)
        self.battery = battery_for(settings)

        self.active_us = 0  # Something was last done to her at this time.
        self.upset_us = LONG_AGO_US  # This is when her supply, a reset or Ctrl-C last upset her.
        self.usb_ends_us = LONG_AGO_US
        self.stopped = self.switched_off = False
        self.rest_mv = toy.story[0][4] if toy.story else toy.supply.rest_mv
        self.bad_contact = False
        self.doubted = False  # She may remember a bad contact, until she next starts.
        self.was_weak = False  # Her supply has been weak since she last started.

        self.down = False
        self.pressed_us = self.released_us = self.held_us = LONG_AGO_US
        self.meddled = False  # Something other than a finger holds the button's wire.
        # Something other than a finger last pulled the wire at this time.
        self.unseen_us = LONG_AGO_US
        self.knocked = False  # The grown-ups' knock has come since the last roll.

        self._toy = toy
        self._strong_mv = _STRONG_CELL_MV * toy.wiring["cell_count"]
        self._holds_us = [0] * len(_KNOCK_US)
        self._game_ends_us = self._spike_us = LONG_AGO_US
        # Each thing that she owes has a deadline, and the words for its breach.
        self._owed: dict[str, tuple[int, str]] = {}
        self._due_us = NEVER_US
        self._rolls = 0

    # Verdicts

    def broke(self, breach: str) -> None:
        self.breach = self.breach or breach

    def owe(self, what: str, due_us: int, breach: str) -> None:
        """Unless it is paid by then, or she is upset first, the promise is broken."""
        self._owed[what] = (due_us, breach)
        self._due_us = min(self._due_us, due_us)

    def pay(self, what: str) -> bool:
        """Return whether it was owed."""
        return self._owed.pop(what, None) is not None

    def advance(self, now_us: int) -> None:
        if now_us > self._due_us:
            self._due_us, breach = min(self._owed.values()) if self._owed else (NEVER_US, "")
            if now_us > self._due_us:
                self.broke(breach)

    # Excuses

    def weak(self) -> bool:
        return self.doubted or self.rest_mv < self._strong_mv

    def calm(self, now_us: int) -> bool:
        """Say whether nothing has lately been wrong with her supply or her button."""
        troubled = self.stopped or self.switched_off or self.meddled or self.weak()
        return not troubled and now_us - self.upset_us > ANSWER_US

    def in_game(self, now_us: int) -> bool:
        """Say whether she has rolled, and has had no cause to go to bed since."""
        stuck = self.down and now_us - self.held_us > _STUCK_US
        return now_us < self._game_ends_us and not stuck

    def starts_roll(self, bark_us: int) -> bool:
        starts_us = self._toy.ear.starts_us
        return self._rolls < len(starts_us) and starts_us[self._rolls] <= bark_us

    # News

    def on_line(self, now_us: int, verb: str, args: "Sequence[Any]", rest_mv: int) -> None:
        self.active_us, weak, self.rest_mv = now_us, self.weak(), rest_mv
        if verb == "battery":
            self.rest_mv, self.bad_contact = args[0], args[1] is not None
        elif verb == "adc":
            self.bad_contact = self.bad_contact or args[0] > _WILD_SAMPLES
        elif verb == "power" and args[0] != "cut":
            self.switched_off = args[0] == "off"
        elif verb == "usb" and args[0] in (True, False):
            self.usb_ends_us = NEVER_US if args[0] else min(now_us, self.usb_ends_us)
        elif verb == "spike":
            self._spike_us = now_us
            self.unseen_us = now_us if args[0] >= _LONGEST_SPIKE_US else self.unseen_us
        elif verb == "pin" and args[0] == self._toy.wiring["button_pin"]:
            self.meddled, self.unseen_us = args[1] is not None, now_us
        self.doubted = self.doubted or self.bad_contact
        self.was_weak = self.was_weak or self.weak()
        new_cells = verb in ("battery", "adc") and (weak or self.weak())
        unseen = self.unseen_us == now_us
        if new_cells or unseen or weak != self.weak() or verb in ("power", "usb", "interrupt"):
            self._upset(now_us)

    def on_event(self, now_us: int, event: str, name: str) -> None:
        if event == "press":
            if now_us - self.released_us >= RECONTACT_US:
                self.held_us = now_us
            else:
                self._holds_us = [0] + self._holds_us[:-1]
            self.down, self.pressed_us, self.active_us = True, now_us, now_us
        elif event == "release":
            self._on_release(now_us)
        elif event == "bark" and self.starts_roll(now_us):
            self._rolls += 1
            self.active_us, self.knocked = now_us, False
            if not (self.weak() or self.switched_off or self.meddled):
                self._game_ends_us = now_us + self.idle_us - _EARLY_US
        elif event == "write" and now_us - self._spike_us <= costs.WRITE_US:
            self.unseen_us = now_us  # With her interrupts off, she cannot tell it from a tap.
        elif event == "power_on":
            self.stopped, self.doubted = False, self.bad_contact
            self.was_weak = self.weak()
        elif event in _UPSETS:
            self.stopped = self.stopped or event in ("prompt", "lock_up")
            self._upset(now_us)

    def _on_release(self, now_us: int) -> None:
        if not self.in_game(now_us):
            self._game_ends_us = LONG_AGO_US
        self.down, self.released_us, self.active_us = False, now_us, now_us
        if now_us - self.held_us > BRUSH_US:
            self._holds_us = self._holds_us[1:] + [now_us - self.held_us]
            if all(us >= least_us for us, least_us in zip(self._holds_us, _KNOCK_US)):
                self.knocked = bool(self._toy.settings.menu)

    def _upset(self, now_us: int) -> None:
        self.upset_us, self._game_ends_us = now_us, LONG_AGO_US
        self._owed.clear()
