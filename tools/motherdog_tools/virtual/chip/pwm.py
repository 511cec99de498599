"""A PWM slice: one counter, and a compare register for each of its two channels."""

from motherdog_tools.virtual.chip.gpio import PWM_FUNCTION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.virtual.chip.cpu import Cpu
    from motherdog_tools.virtual.chip.gpio import Gpio
    from motherdog_tools.virtual.chip.wire import Signal, Stream

SLICES = 8  # The RP2350's other four slices reach no pin of a Pico.
SLICE_BYTES = 20
DIV, CC, TOP = 4, 12, 16
_LOW = [0, 0]


class Slice:
    def __init__(self, cpu: "Cpu", gpios: "list[Gpio]") -> None:
        self.enabled = False
        self.clocked = True
        self.sixteenths = 16  # The clock divider is counted in sixteenths.
        self.period = 0x10000  # The period is the TOP register plus 1.
        self.compare = [0, 0]
        self.inverted = [False, False]
        self.stream: Stream | None = None
        self._cpu = cpu
        self._gpios = gpios
        self._signals = (lambda: self._signal(0), lambda: self._signal(1))

    def count_hz(self) -> int:
        return (16 * self._cpu.clock_hz + self.sixteenths // 2) // self.sixteenths

    def level(self, channel: int) -> int:
        compare = self.compare[channel]
        return compare if self.stream is None else self.stream.level(compare)

    def outputs(self) -> "list[Gpio]":
        return [gpio for gpio in self._gpios if gpio.mode == PWM_FUNCTION]

    def show(self) -> None:
        """Tell its wires what is on them now."""
        for gpio in self.outputs():
            wire, channel = gpio.wire, gpio.number & 1
            wire.output, wire.pwm = None, self._signals[channel]
            if self.stream is not None and self.enabled:
                for listener in wire.listeners:
                    listener.on_stream(self.stream, self.period, self.count_hz())
                continue
            high = self._high(channel)
            if self.enabled and self.clocked:
                for listener in wire.listeners:
                    listener.on_pwm(high, self.period, self.count_hz())
            else:  # A stopped slice holds its output, so take the worst: high, unless it never was.
                wire.show(int(high > 0))

    def set_top(self, top: int) -> None:
        self.period = (top & 0xFFFF) + 1
        if self.stream is not None or self._pulsing():
            self.show()

    def set_divider(self, register: int) -> None:
        """The divider has eight whole bits and four of fraction. A whole part of 0 means 256."""
        self.sixteenths = (register - 16) % 4096 + 16
        self.set_top(self.period - 1)

    def set_clock(self, running: bool) -> None:
        self.clocked = running
        if self._pulsing():
            self.show()

    def end_stream(self, whole: bool) -> None:
        self.compare, self.stream = [self.level(0), self.level(1)], None
        if not (whole and self.enabled):
            self.show()
            return
        for gpio in self.outputs():
            for listener in gpio.wire.listeners:
                listener.on_stream_end()

    def _high(self, channel: int) -> int:
        high = min(self.level(channel), self.period)
        return self.period - high if self.inverted[channel] else high

    def _signal(self, channel: int) -> "Signal":
        high = None if self.stream is not None else self._high(channel)
        if high is None or 0 < high < self.period:
            return high, self.period, self.count_hz()
        return int(high > 0)

    def _pulsing(self) -> bool:
        return self.enabled and (self.compare != _LOW or self.inverted != _LOW)
