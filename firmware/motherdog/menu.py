"""The grown-ups' menu: she pips out the charge left, a tap tries a volume, and a hold keeps it."""

from motherdog.settings import LOUDEST, QUIETEST
from motherdog.sound_queue import BARK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.battery import Battery
    from motherdog.sound_queue import SoundQueue

PERCENT_PER_PIP = 20
PATIENCE_MS = 4000
MOST_TAPS = 2 * LOUDEST  # a child who takes over the tapping soon has her dog back


class Menu:
    def __init__(self, sounds: "SoundQueue", battery: "Battery", volume: int) -> None:
        self.volume = volume  # on trial
        self.chosen = False  # by a hold. She keeps it if no other press follows.
        self._sounds = sounds
        self._taps = 0
        sounds.add("menu_open")
        if battery.pack_mv is None:
            sounds.add("refused")
        else:  # pips, because barks would be taken for a roll
            percent = min(battery.percent_left(battery.pack_mv), 99)
            sounds.add("pip", 1 + percent // PERCENT_PER_PIP)

    def takes_a_press(self) -> bool:
        """If not, it must be a child's."""
        return not self.chosen and self._taps <= MOST_TAPS

    def on_tap(self) -> None:
        """Go a step quieter, or from the quietest to the loudest."""
        self._taps += 1
        if self._sounds.playing != BARK and (BARK, False) not in self._sounds.waiting:
            self._sounds.interrupt()  # A long roll may outlast the knock, and must stay whole.
        self._sounds.add("accepted")
        self.volume = self.volume - 1 if self.volume > QUIETEST else LOUDEST

    def gives_up_ms(self, released_ms: int) -> "int | None":
        quiet_ms = max(self._sounds.ended_ms, released_ms)
        return quiet_ms + PATIENCE_MS if self._sounds.quiet() else None
