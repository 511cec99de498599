"""`machine.I2S`, sending 16 bits. Follows extmod/machine_i2s.c and ports/rp2/machine_i2s.c.

`write` fills a ring buffer. DMA plays two small buffers in turn, and its interrupt refills the one
that has ended from the ring.
"""

from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.chip.cpu import DOZING, Interrupt
from motherdog_tools.virtual.chip.gpio import OUTPUT, PIO_FUNCTION
from motherdog_tools.virtual.runtime.arguments import whole
from motherdog_tools.virtual.runtime.lacking import lacking, lacks
from motherdog_tools.virtual.runtime.peripherals.pin import find_gpio
from motherdog_tools.virtual.timeline import Misuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from motherdog_tools.virtual.chip.chip import Chip
    from motherdog_tools.virtual.chip.gpio import Gpio

FRAMES = 32  # Each of DMA's buffers holds this many frames.
_HALF_BYTES = 4 * FRAMES
_COPY_BYTES = 4 * _HALF_BYTES  # Each interrupt copies this much of a non-blocking write.
_SILENCE = bytes(2 * FRAMES)


class I2S:
    RX, TX = 0, 1
    MONO, STEREO = 0, 1
    chip: "Chip"
    running: "dict[int, I2S]"
    readinto = lacking("I2S.readinto")
    shift = lacking("I2S.shift")

    def __init__(self, id: int, **options: "Any") -> None:
        if id not in (0, 1):
            raise ValueError("invalid id")
        self._id = id
        self._gpios: list[Gpio] = []
        self.init(**options)

    def init(
        self, *, sck: object, ws: object, sd: object, mode: int, bits: int, **more: int
    ) -> None:
        chip = self.chip
        if sorted(more) != ["format", "ibuf", "rate"]:
            raise TypeError("'format', 'rate' and 'ibuf' arguments required")
        self.running.get(self._id, self).deinit()
        gpios = [find_gpio(chip, pin) for pin in (sck, ws, sd)]
        if gpios[1].number != gpios[0].number + 1:
            raise ValueError("invalid ws (must be sck+1)")
        for name, good in (
            ("mode", mode in (self.RX, self.TX)),
            ("bits", bits in (16, 32)),
            ("format", more["format"] in (self.MONO, self.STEREO)),
            ("ibuf", more["ibuf"] > 0),
        ):
            if not good:
                raise ValueError("invalid " + name)
        if (mode, bits) != (self.TX, 16):
            raise lacks("any I2S but TX with 16 bits")
        chip.spend(costs.I2S_START_US)
        self._mono = more["format"] == self.MONO
        self._rate_hz, self._ring_bytes = whole(more["rate"]), more["ibuf"] - 1
        self._ring = self._waiting = b""
        self._irq: Interrupt | None = None
        self._next = _SILENCE  # This buffer waits while the other plays.
        self._started_us, self._turns, self._missed = chip.timeline.now_us, 0, False
        self._gpios, self.running[self._id] = gpios, self
        for gpio, high, period in zip(gpios, (1, FRAMES, None), (2, 2 * FRAMES, 2)):
            self._pulse(gpio, high, period)
        self._turn(gpios)

    def deinit(self) -> None:
        """What is queued is lost. The pins stay as they are, so take the worst: high."""
        self.chip.spend(costs.CALL_US)
        gpios, self._gpios = self._gpios, []
        for gpio in gpios:
            if gpio.mode == PIO_FUNCTION:
                gpio.drive(OUTPUT, 1)

    def irq(self, handler: "Callable[[I2S], object] | None") -> None:
        if handler is not None and not callable(handler):
            raise ValueError("invalid callback")
        self._irq = None if handler is None else Interrupt(handler, self, False)

    def write(self, data: "bytes | memoryview") -> int:
        data = bytes(data)
        self.chip.spend(costs.CALL_US)
        if not self._gpios:
            raise Misuse("I2S was written to after deinit, which has freed its ring buffer")
        self._waiting = data
        while self._irq is None and self._waiting:
            self._copy(self._ring_bytes - len(self._ring))
            if self._waiting:
                self.chip.spend(FRAMES * 1_000_000 // self._rate_hz)
        return len(data)

    def _pulse(self, gpio: "Gpio", high: "int | None", period: int) -> None:
        """Each count is half of a bit."""
        count_hz = 2 * FRAMES * self._rate_hz
        gpio.drive(PIO_FUNCTION, 0)
        gpio.wire.output, gpio.wire.pwm = None, lambda: (high, period, count_hz)
        for listener in gpio.wire.listeners:
            listener.on_pwm(high or 0, period, count_hz)

    def _copy(self, count: int) -> None:
        self._ring, self._waiting = self._ring + self._waiting[:count], self._waiting[count:]

    def _catch_up(self) -> None:
        self._missed = False

    def _turn(self, gpios: "list[Gpio]") -> None:
        """One of DMA's buffers has ended, and the other starts."""
        chip = self.chip
        if gpios is not self._gpios or not chip.alive:
            return
        if chip.state >= DOZING:
            raise Misuse("she slept while I2S ran, which stops its clocks. Call deinit first")
        if chip.masked and self._missed:
            raise Misuse(
                "I2S ran with interrupts off, as in a flash write, and so played whatever follows "
                "its buffer. Call deinit first"
            )
        self._missed = chip.masked
        if chip.masked:  # Its interrupt stays pending, and refills the buffer as soon as it may.
            chip.interrupt(Interrupt(I2S._catch_up, self, True))
        self._turns += 1
        end_us = self._started_us + self._turns * FRAMES * 1_000_000 // self._rate_hz
        chip.timeline.at(end_us, self._turn, gpios)
        playing, copied = self._next, self._refill()
        if all(gpio.mode == PIO_FUNCTION for gpio in gpios):
            for listener in gpios[2].wire.listeners:
                listener.on_frames(playing, self._rate_hz, gpios[0].number)
        if copied and self._irq is not None:
            chip.interrupt(self._irq)

    def _refill(self) -> bool:
        """Return whether the last of a non-blocking write has now been copied."""
        count = min(_COPY_BYTES, len(self._waiting)) if self._irq else 0
        copies = 0 < count <= self._ring_bytes - len(self._ring)
        if copies:
            self._copy(count)
        ring, self._next = self._ring, _SILENCE
        if len(ring) >= _HALF_BYTES:  # This holds even in mono, which takes only half as much.
            if self._mono:
                self._next, self._ring = ring[: _HALF_BYTES // 2], ring[_HALF_BYTES // 2 :]
            else:
                left = [ring[at : at + 2] for at in range(0, _HALF_BYTES, 4)]
                self._next, self._ring = b"".join(left), ring[_HALF_BYTES:]
        return copies and not self._waiting
