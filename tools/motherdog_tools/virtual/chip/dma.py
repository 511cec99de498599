"""A DMA channel, from memory into a PWM slice."""

import sys
from array import array

from motherdog_tools.virtual.chip.pwm import CC, SLICE_BYTES, SLICES
from motherdog_tools.virtual.chip.wire import Stream
from motherdog_tools.virtual.timeline import TRY_THE_CHIP, Misuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from motherdog_tools.virtual.chip.cpu import Cpu
    from motherdog_tools.virtual.chip.pwm import Slice

CHANNELS = 12
TREQ_TIMER0, TREQ_PERMANENT = 59, 63

# Each field of CTRL has a shift on the RP2040, a shift on the RP2350, a width and a default.
FIELDS = {
    "enable": (0, 0, 1, 1),
    "high_pri": (1, 1, 1, 0),
    "size": (2, 2, 2, 2),
    "inc_read": (4, 4, 1, 1),
    "inc_write": (5, 6, 1, 1),
    "treq_sel": (15, 17, 6, TREQ_PERMANENT),
    "irq_quiet": (21, 23, 1, 1),
}

_references: "Any" = getattr(sys, "getrefcount", None)  # Only CPython can tell what is freed.


def same(view: "bytes | memoryview", data: bytes) -> bool:
    """CPython is quicker with a copy. MicroPython must not make one, for her heap's sake."""
    return (view if sys.implementation.name == "micropython" else bytes(view)) == data


class Channel:
    def __init__(self, cpu: "Cpu", slices: "list[Slice]", timers: "list[int]") -> None:
        self.read: Any = None
        self.write = self.count = self.ctrl = 0
        self.stream: Stream | None = None
        self._cpu = cpu
        self._slices = slices
        self._timers = timers
        self._slice = slices[0]
        self._treq = 0
        self._source = b""
        self._decoded = (-1, 0, 0, 0, 0, 0)

    def start(self) -> None:
        if self._decoded[0] != self.ctrl:
            names = ("enable", "size", "inc_read", "inc_write", "treq_sel")
            self._decoded = (self.ctrl,) + tuple(self._field(name) for name in names)  # type: ignore[assignment]
        _, enabled, size, inc_read, inc_write, self._treq = self._decoded
        if self.stream is not None or not enabled or not self.count:
            return  # The chip ignores such a trigger.
        cpu = self._cpu
        number, register = divmod(self.write - cpu.model.pwm_base, SLICE_BYTES)
        if not 0 <= number < SLICES or register != CC:
            raise Misuse(
                f"DMA writes to {self.write:#x}, which is no PWM compare register. "
                f"The simulator lacks every other use of DMA. {TRY_THE_CHIP}"
            )
        if inc_write:
            raise Misuse("DMA writes on past the compare register, since inc_write is set")
        self._source = cpu.pico.copy_of(self.read)
        self._slice = self._slices[number]
        stream = Stream(cpu.timeline, self._levels(1 << size, inc_read), self._rate_hz())
        self.stream = self._slice.stream = stream
        self._go_on(stream)

    def repace(self) -> None:
        if self.stream is not None:
            self.stream.pace(self._rate_hz())
            self._go_on(self.stream)

    def abort(self) -> None:
        if self.stream is not None:
            self._stop(False)

    def _go_on(self, stream: Stream) -> None:
        self._slice.show()
        if stream.rate_hz:
            self._cpu.timeline.at(stream.end_us(), self._end, stream)

    def _end(self, stream: Stream) -> None:
        cpu = self._cpu
        if stream is self.stream and cpu.alive and stream.end_us() <= cpu.timeline.now_us:
            self._stop(True)

    def _stop(self, whole: bool) -> None:
        self.stream = None
        source, self._source = self._source, b""
        if not same(self.read, source):
            raise Misuse("DMA's buffer was overwritten while it played")
        # Our own reference, or a view's, and getrefcount's argument make two. No local variable
        # may hold the buffer: from Python 3.14, passing one adds no reference.
        if _references and _references(self.read) <= 2:
            is_view = isinstance(self.read, memoryview)
            if not is_view or _references(self.read.obj) <= 2:
                raise Misuse("DMA's buffer was freed while it played")
        self._slice.end_stream(whole)

    def _levels(self, size: int, inc_read: int) -> bytes:
        source = self._source if inc_read else self._source[:size] * self.count
        if len(source) < size * self.count:
            raise Misuse("DMA reads past the end of its buffer")
        if len(source) > size * self.count:
            source = source[: size * self.count]
        if size == 1:  # The bus repeats a narrow write across the whole register.
            return bytes(array("H", [byte * 257 for byte in source]))
        if size == 4:  # Channel A takes the low half, and B takes the high.
            halves = array("H", source)
            first = sum(gpio.number & 1 for gpio in self._slice.outputs()[:1])
            return bytes(array("H", [halves[i] for i in range(first, len(halves), 2)]))
        return source

    def _rate_hz(self) -> int:
        """Return 0 if the request that paces the channel never comes."""
        cpu, treq = self._cpu, self._treq
        if treq == TREQ_PERMANENT:
            return cpu.clock_hz
        if treq >= TREQ_TIMER0:
            x, y = divmod(self._timers[treq - TREQ_TIMER0], 0x10000)
            return cpu.clock_hz * min(x, y) // y if y else 0
        number = treq - cpu.model.treq_pwm_wrap0
        if 0 <= number < SLICES and self._slices[number].enabled:
            return self._slices[number].count_hz() // self._slices[number].period
        return 0

    def _field(self, name: str) -> int:
        field = FIELDS[name]
        return self.ctrl >> field[self._cpu.model.rp2350] & (1 << field[2]) - 1
