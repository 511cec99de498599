"""A tester's hold on one pin: what has been on its wire, and a way to drive it."""

from typing import TYPE_CHECKING, NamedTuple

from motherdog_tools.sim.runtimes import Call
from motherdog_tools.sim.scenario import MAX_PIN_MV, pin_at

if TYPE_CHECKING:
    from motherdog_tools.virtual.chip.wire import Signal


class Pwm(NamedTuple):
    """To four figures."""

    hz: float
    high_us: float | None  # It is None while DMA changes it at each sample, as in a bark.


Level = int | Pwm | None  # None means that the pin floats.


def _rounded(number: float) -> float:
    return float(f"{number:.4g}")


def _level(signal: "Signal") -> Level:
    if signal is None or isinstance(signal, int):
        return signal
    high, period, count_hz = signal
    return Pwm(_rounded(count_hz / period), high and _rounded(1e6 * high / count_hz))


class PinTap:
    def __init__(self, gpio: int, call: Call) -> None:
        self.gpio = gpio
        self._call = call

    @property
    def history(self) -> list[tuple[float, Level]]:
        """List each change on the wire, whoever made it, with its time. She starts before 0 ms."""
        changes = self._call("look", "changes")
        return [(us / 1000, _level(signal)) for us, gpio, signal in changes if gpio == self.gpio]

    @property
    def level(self) -> Level:
        """Return what a probe would find now."""
        return next((level for _, level in reversed(self.history)), None)

    @property
    def output(self) -> Level:
        """Return what the chip itself puts on the pin now, or None if it does not drive it."""
        return _level(self._call("output", self.gpio))

    def drive(self, level: int | None) -> None:
        """Pull the pin to 0 or 1, as a switch would, or with None let go."""
        if level not in (0, 1, None):
            raise ValueError(f"drive a pin with 0, 1 or None, not {level!r}")
        self._call("do", "pin", (self.gpio, None if level is None else int(level), None))

    def drive_volts(self, volts: float) -> None:
        """Hold the pin at a voltage, for the ADC."""
        if not 0 <= volts <= MAX_PIN_MV / 1000:
            raise ValueError(f"a pin takes 0 to {MAX_PIN_MV / 1000} volts, not {volts}")
        self._call("do", "pin", (self.gpio, *pin_at(round(1000 * volts))))
