"""A logic probe on a spare pin, so that a family's own part shows in the events."""

from binascii import hexlify

from motherdog_tools.virtual.chip.wire import Listener

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from motherdog_tools.virtual.chip.pico import Pico
    from motherdog_tools.virtual.chip.wire import Stream

FLOATING = "floating"


class Probe(Listener):
    def __init__(self, pico: "Pico", gpio: int, hers: "Callable[[], bool]" = bool) -> None:
        """It shows nothing while the pin is `hers`."""
        self._pico = pico
        self._hers = hers
        self._name = f"GP{gpio} "
        self._shown = FLOATING
        pico.wires[gpio].listeners.append(self)

    def on_level(self, level: "int | None") -> None:
        self._show(FLOATING if level is None else "high" if level else "low")

    def on_pwm(self, high: int, period: int, count_hz: int) -> None:
        if 0 < high < period:
            hz, us = (count_hz + period // 2) // period, (high * 10**6 + count_hz // 2) // count_hz
            self._show(f"PWM {hz} Hz {us} us")
        else:
            self.on_level(high > 0)

    def on_stream(self, stream: "Stream", period: int, count_hz: int) -> None:
        self._show("a sound")

    def on_stream_end(self) -> None:
        self._show("low")

    def on_bits(self, data: bytes, timing_ns: "Sequence[int]") -> None:
        self._pico.note("pin", self._name + "sends " + hexlify(data, " ").decode())

    def _show(self, what: str) -> None:
        if what != self._shown and not self._hers():
            self._shown = what
            self._pico.note("pin", self._name + what)
