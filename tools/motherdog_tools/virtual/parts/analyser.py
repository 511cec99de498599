"""A logic analyser on every GPIO."""

from motherdog_tools.virtual.chip.wire import Listener

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.virtual.chip.pico import Pico
    from motherdog_tools.virtual.chip.wire import Signal, Stream

    # A change holds the time in microseconds, the GPIO, and what is on its wire from then on.
    Change = tuple[int, int, Signal]


class Analyser:
    def __init__(self) -> None:
        self.changes: list[Change] = []

    def attach(self, pico: "Pico") -> None:
        for gpio in range(len(pico.wires)):
            _Channel(pico, gpio, self.changes)


class _Channel(Listener):
    def __init__(self, pico: "Pico", gpio: int, changes: "list[Change]") -> None:
        self._timeline = pico.timeline
        self._gpio = gpio
        self._changes = changes
        self._seen: Signal = None
        self._wire = pico.wires[gpio]
        self._wire.listeners.append(self)
        self._wire.on_undriven = self._look
        pico.on_power.append(self._look)

    def on_level(self, level: "int | None") -> None:
        self._look()

    def on_pwm(self, high: int, period: int, count_hz: int) -> None:
        self._look()

    def on_stream(self, stream: "Stream", period: int, count_hz: int) -> None:
        self._look()

    def on_stream_end(self) -> None:
        self._look()

    def _look(self) -> None:
        signal = self._wire.signal()
        if signal != self._seen:
            self._seen = signal
            self._changes.append((self._timeline.now_us, self._gpio, signal))
