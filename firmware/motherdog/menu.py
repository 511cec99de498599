"""The grown-ups' menu: she pips out the charge left, and then each tap changes the volume."""

from motherdog.settings import LOUDEST, QUIETEST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.battery import Battery
    from motherdog.sound_queue import SoundQueue

PERCENT_PER_PIP = 20
PATIENCE_MS = 4000
LONGEST_MS = 30_000  # a child who takes over the tapping soon has her dog back


class Menu:
    def __init__(self, now_ms: int, sounds: "SoundQueue", battery: "Battery") -> None:
        self._sounds = sounds
        self._limit_ms = now_ms + LONGEST_MS
        sounds.add("menu_open")
        if battery.pack_mv is None:
            sounds.add("refused")
        else:  # pips, because barks would be taken for a roll
            percent = min(battery.percent_left(battery.pack_mv), 99)
            sounds.add("pip", 1 + percent // PERCENT_PER_PIP)

    def on_tap(self, volume: int) -> int:
        """Return the next volume: a step quieter, and after the quietest the loudest."""
        self._sounds.interrupt()
        self._sounds.add("accepted")
        return volume - 1 if volume > QUIETEST else LOUDEST

    def closes_ms(self) -> int:
        if self._sounds.quiet():
            return min(self._sounds.ended_ms + PATIENCE_MS, self._limit_ms)
        return self._limit_ms
