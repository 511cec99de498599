"""The grown-ups' menu: she pips out the charge left, and then each tap tries another volume."""

from motherdog.settings import LOUDEST, QUIETEST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.battery import Battery
    from motherdog.sound_queue import SoundQueue

PERCENT_PER_PIP = 20
PATIENCE_MS = 4000
MOST_TAPS = 2 * LOUDEST  # a child who takes over the tapping soon has her dog back


class Menu:
    def __init__(self, sounds: "SoundQueue", battery: "Battery", volume: int) -> None:
        self.volume = volume  # on trial, until the menu is left alone
        self._sounds = sounds
        self._taps = 0
        sounds.add("menu_open")
        if battery.pack_mv is None:
            sounds.add("refused")
        else:  # pips, because barks would be taken for a roll
            percent = min(battery.percent_left(battery.pack_mv), 99)
            sounds.add("pip", 1 + percent // PERCENT_PER_PIP)

    def on_tap(self) -> bool:
        """Go a step quieter, or from the quietest to the loudest. False means too many taps."""
        self._taps += 1
        if self._taps > MOST_TAPS:
            return False
        self._sounds.interrupt()
        self._sounds.add("accepted")
        self.volume = self.volume - 1 if self.volume > QUIETEST else LOUDEST
        return True

    def closes_ms(self) -> "int | None":
        return self._sounds.ended_ms + PATIENCE_MS if self._sounds.quiet() else None
