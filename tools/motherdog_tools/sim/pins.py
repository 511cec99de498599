"""A tester's hold on one pin: what the chip has put on it, and a way to drive it."""

from typing import NamedTuple

from motherdog_tools.virtual.chip.pico import REFERENCE_MV, Pico
from motherdog_tools.virtual.chip.wire import Listener, Stream


class Pwm(NamedTuple):
    """To four figures."""

    hz: float
    high_us: float | None  # None while DMA changes it at each sample, as in a bark


Output = int | Pwm | None  # None: the chip does not drive the pin


def _rounded(number: float) -> float:
    return float(f"{number:.4g}")


class PinTap(Listener):
    def __init__(self, gpio: int) -> None:
        self.gpio = gpio
        self.history: list[tuple[float, Output]] = []  # (ms, output); she starts up before 0 ms

    @property
    def output(self) -> Output:
        """What the chip puts on the pin now: 0, 1, a Pwm, or None."""
        return self.history[-1][1] if self.history else None

    def drive(self, level: int | None) -> None:
        """Pull the pin to 0 or 1, as a switch would, or with None let go."""
        if level not in (0, 1, None):
            raise ValueError(f"drive a pin with 0, 1 or None, not {level!r}")
        self._wire.outside_mv = None
        self._wire.drive(None if level is None else int(level))

    def drive_volts(self, volts: float) -> None:
        """Hold the pin at a voltage, for the ADC."""
        if not 0 <= volts <= 3.3:
            raise ValueError(f"a pin takes 0 to 3.3 volts, not {volts}")
        self._wire.outside_mv = round(1000 * volts)
        self._wire.drive(int(2000 * volts > REFERENCE_MV))

    def attach(self, pico: Pico) -> None:
        self._timeline, self._wire = pico.timeline, pico.wires[self.gpio]
        self._wire.listeners.append(self)

    def on_level(self, level: int | None) -> None:
        self._note(level)

    def on_pwm(self, high: int, period: int, count_hz: int) -> None:
        pulses = Pwm(_rounded(count_hz / period), _rounded(1e6 * high / count_hz))
        self._note(pulses if 0 < high < period else int(high > 0))

    def on_stream(self, stream: Stream, period: int, count_hz: int) -> None:
        self._stream, self._period, self._count_hz = stream, period, count_hz
        self._note(Pwm(_rounded(count_hz / period), None))

    def on_stream_end(self) -> None:
        self.on_pwm(self._stream.level(0), self._period, self._count_hz)

    def _note(self, output: Output) -> None:
        if output != self.output:
            self.history.append((self._timeline.now_us / 1000, output))
