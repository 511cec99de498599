"""`machine.bitstream`, and the `neopixel` module that the rp2 port builds on it."""

from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.chip.gpio import OUTPUT
from motherdog_tools.virtual.runtime.arguments import whole
from motherdog_tools.virtual.runtime.peripherals.pin import find_gpio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from motherdog_tools.virtual.chip.chip import Chip
    from motherdog_tools.virtual.runtime.peripherals.pin import Pin

_AT_800_KHZ_NS = (400, 850, 800, 450)


def bitstream(
    chip: "Chip", pin: object, encoding: int, timing_ns: "Sequence[int]", data: "bytes | bytearray"
) -> None:
    if encoding != 0:
        raise ValueError("encoding")
    gpio = find_gpio(chip, pin)
    gpio.drive(OUTPUT, 0)
    chip.stall(costs.CALL_US + 8 * len(data) * (timing_ns[0] + timing_ns[1]) // 1000)
    for listener in gpio.wire.listeners:
        listener.on_bits(bytes(data), timing_ns)
    chip.pico.check_load()


class NeoPixel:
    ORDER = (1, 0, 2, 3)  # Red, green, blue and white go at these places in each pixel's bytes.
    chip: "Chip"

    def __init__(self, pin: "Pin", n: int, bpp: int = 3, timing: "int | Sequence[int]" = 1) -> None:
        if isinstance(timing, int):
            timing = tuple(ns if timing else 2 * ns for ns in _AT_800_KHZ_NS)
        self.pin, self.n, self.bpp, self.timing = pin, n, bpp, timing
        self.buf = bytearray(n * bpp)
        pin.init(pin.OUT)

    def __len__(self) -> int:
        return self.n

    def __getitem__(self, index: int) -> "tuple[int, ...]":
        return tuple(self.buf[at] for at in self._places(index))

    def __setitem__(self, index: int, colour: "Sequence[int]") -> None:
        for channel, at in enumerate(self._places(index)):
            # MicroPython's bytearray wraps a value that is too large.
            self.buf[at] = whole(colour[channel]) & 0xFF

    def fill(self, colour: "Sequence[int]") -> None:
        for index in range(self.n):
            self[index] = colour

    def write(self) -> None:
        bitstream(self.chip, self.pin, 0, self.timing, self.buf)

    def _places(self, index: int) -> "list[int]":
        return [index * self.bpp + offset for offset in self.ORDER[: self.bpp]]
