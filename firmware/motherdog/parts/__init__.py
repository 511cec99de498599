"""The parts are the colour sensor, and whatever a family adds in extras.py.

This file chooses the moment to load them, so that they never delay a bark. Then loader.py makes
them, and runner.py calls their hooks.
"""

from motherdog.dog import ASLEEP, ROLLING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.dog import Deadlines, Dog, News
    from motherdog.drivers.hardware import Hardware
    from motherdog.parts.loader import Loader

# A dog who starts more slowly, as from source, could not load her parts between two barks.
_QUICK_START_MS = 400


class Parts:
    def __init__(self, hardware: "Hardware", dog: "Dog") -> None:
        self.news: News = []  # The parts have yet to hear this.
        self.roll_asked = False  # A part may set this in an interrupt.
        self.keep_clocks = False
        self._hardware, self._dog = hardware, dog
        self._loader: Loader | None = None
        self._tried = False

    def step(self, now_ms: int) -> "Deadlines":
        """Give them their turn, and return their deadlines."""
        hardware, dog = self._hardware, self._dog
        if hardware.button.unanswered():
            return ()  # A new press comes first.
        untried = hardware.loads_allowed and not self._tried
        if untried and not dog.cells_are_weak() and dog.state != ASLEEP:
            watching_cells = dog.next_reading_ms(now_ms) is not None
            if watching_cells or (dog.state == ROLLING and now_ms > _QUICK_START_MS):
                return ()
            now_ms = self._start()
        if self._loader is None:
            self.news.clear()
            return ()
        return self._loader.step(now_ms)

    def on_memory_error(self) -> None:
        if self._loader:
            self._loader.on_memory_error()

    def close(self) -> None:
        if self._loader:
            self._loader.close()

    def _start(self) -> int:
        """Load the parts, and return the time afterwards."""
        self._tried = True
        try:
            from motherdog.parts.loader import Loader

            self._loader = Loader(self._hardware, self._dog, self)
        except Exception as error:
            self._hardware.store.log_bug(error)
        return self._hardware.clock.now_ms()
