"""In the grown-ups' menu she pips the charge left, a tap tries a volume, and a hold keeps it."""

from motherdog.knock import HOLD, PAUSE_MS, TAP
from motherdog.settings import LOUDEST, QUIETEST
from motherdog.sound_queue import PIP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.battery import Battery
    from motherdog.sound_queue import SoundQueue

_PERCENT_PER_PIP = 20
_PATIENCE_MS = 4000
_LEAN_MS = 2600  # A press that is longer than any hold must be a child's.
_MOST_TAPS = 2 * LOUDEST  # A child who takes over the tapping soon has her dog back.


class Menu:
    def __init__(self, sounds: "SoundQueue", battery: "Battery", volume: int) -> None:
        self.volume = self._old_volume = volume  # Each tap puts another volume on trial.
        self._chosen = False  # A hold chooses that volume, and she keeps it if no press follows.
        self._sounds = sounds
        self._taps = 0
        sounds.add("menu_open")
        if battery.pack_mv is None:
            sounds.add("refused")
        else:  # She pips, because barks would be taken for a roll.
            percent = min(battery.percent_left(battery.pack_mv), 99)
            sounds.add(PIP, 1 + percent // _PERCENT_PER_PIP)

    def takes_a_press(self) -> bool:
        """Return False if another press could only be a child's."""
        return not self._chosen and self._taps <= _MOST_TAPS

    def on_release(self, kind: str) -> None:
        """A tap goes a step quieter, or from the quietest to the loudest."""
        if kind == HOLD:
            self._chosen = True
        elif kind == TAP:
            self._taps += 1
            if not self._sounds.has_a_bark():  # A long roll may outlast the knock.
                self._sounds.interrupt()
            self._sounds.add("accepted")
            self.volume = self.volume - 1 if self.volume > QUIETEST else LOUDEST

    def due_ms(self, pressed: bool, moved_ms: int) -> "int | None":
        """Return when it closes, if the button stays as it has been since `moved_ms`."""
        if pressed:
            return moved_ms + _LEAN_MS
        if self._chosen:
            return moved_ms + PAUSE_MS
        if self._sounds.quiet():
            return max(self._sounds.ended_ms, moved_ms) + _PATIENCE_MS
        return None

    def close(self) -> int:
        """Return the volume that she keeps."""
        kept = self.volume if self._chosen else self._old_volume
        self._sounds.add("menu_close" if kept == self.volume else "refused")
        return kept
