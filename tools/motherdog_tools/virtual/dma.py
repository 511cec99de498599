"""DMA from memory into a PWM slice, and `rp2.DMA`. Follows ports/rp2/rp2_dma.c in MicroPython."""

import sys
from array import array

from motherdog_tools.virtual import costs
from motherdog_tools.virtual.ear import same
from motherdog_tools.virtual.pwm import CC, SLICE_BYTES, SLICES
from motherdog_tools.virtual.timeline import Misuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from motherdog_tools.virtual.chip import Chip
    from motherdog_tools.virtual.pwm import Slice

CHANNELS = 12
TREQ_TIMER0, TREQ_PERMANENT = 59, 63
_EBUSY = 16

# Each field of CTRL: its shift on the RP2040 and on the RP2350, its width, and its default.
_FIELDS = {
    "enable": (0, 0, 1, 1),
    "high_pri": (1, 1, 1, 0),
    "size": (2, 2, 2, 2),
    "inc_read": (4, 4, 1, 1),
    "inc_write": (5, 6, 1, 1),
    "treq_sel": (15, 17, 6, TREQ_PERMANENT),
    "irq_quiet": (21, 23, 1, 1),
}

_references: "Any" = getattr(sys, "getrefcount", None)  # only CPython can tell what is freed


class Transfer:
    """One run of a channel: the 16-bit levels that reach the compare register, and how fast."""

    def __init__(self, chip: "Chip", levels: bytes, rate_hz: int) -> None:
        self.levels = levels
        self.rate_hz = rate_hz
        self._timeline = chip.timeline
        self._since_us = chip.timeline.now_us
        self._before = 0

    def done(self) -> int:
        since = (self._timeline.now_us - self._since_us) * self.rate_hz // 1_000_000
        return min(len(self.levels) // 2, self._before + since)

    def end_us(self) -> int:
        left = len(self.levels) // 2 - self._before
        return self._since_us + (left * 1_000_000 + self.rate_hz - 1) // self.rate_hz

    def level(self, before: int) -> int:
        at = 2 * self.done()
        return self.levels[at - 2] | self.levels[at - 1] << 8 if at else before

    def pace(self, rate_hz: int) -> None:
        self._before, self._since_us, self.rate_hz = self.done(), self._timeline.now_us, rate_hz


class Channel:
    def __init__(self, chip: "Chip") -> None:
        self.read: Any = None
        self.write = self.count = self.ctrl = 0
        self.transfer: Transfer | None = None
        self._chip = chip
        self._slice: Slice = chip.slices[0]
        self._treq = 0
        self._source = b""
        self._decoded = (-1, 0, 0, 0, 0, 0)

    def start(self) -> None:
        if self._decoded[0] != self.ctrl:
            names = ("enable", "size", "inc_read", "inc_write", "treq_sel")
            self._decoded = (self.ctrl,) + tuple(self._field(name) for name in names)  # type: ignore[assignment]
        _, enabled, size, inc_read, inc_write, self._treq = self._decoded
        if self.transfer is not None or not enabled or not self.count:
            return  # the chip ignores such a trigger
        chip = self._chip
        number, register = divmod(self.write - chip.model.pwm_base, SLICE_BYTES)
        if not 0 <= number < SLICES or register != CC:
            raise Misuse(f"DMA writes to {self.write:#x}, which is no PWM compare register")
        if inc_write:
            raise Misuse("DMA writes on past the compare register, since inc_write is set")
        self._source = chip.toy.ear.copy_of(self.read)
        self._slice = chip.slices[number]
        transfer = Transfer(chip, self._levels(1 << size, inc_read), self._rate_hz())
        self.transfer = self._slice.transfer = transfer
        if self._slice.sounding():
            chip.toy.loudspeaker.start(transfer, self._slice.period, chip.clock_hz)
        self._plan_end(transfer)

    def repace(self) -> None:
        if self.transfer is not None:
            self.transfer.pace(self._rate_hz())
            self._slice.retuned()
            self._plan_end(self.transfer)

    def abort(self) -> None:
        if self.transfer is not None:
            self._stop(self.transfer)
            self._slice.show()

    def _plan_end(self, transfer: Transfer) -> None:
        if transfer.rate_hz:
            self._chip.timeline.at(transfer.end_us(), self._end, transfer)

    def _end(self, transfer: Transfer) -> None:
        chip = self._chip
        if transfer is self.transfer and chip.alive and transfer.end_us() <= chip.timeline.now_us:
            self._stop(transfer)
            if self._slice.sounding():
                chip.toy.loudspeaker.stop(True)

    def _stop(self, transfer: Transfer) -> None:
        self._slice.compare = transfer.level(self._slice.compare)
        self.transfer = self._slice.transfer = None
        source, self._source = self._source, b""
        if not same(self.read, source):
            raise Misuse("DMA's buffer was overwritten while it played")
        # Our own reference and getrefcount's argument make two, and so do a view's and ours.
        if _references and _references(self.read) <= 2:
            owner = getattr(self.read, "obj", None)
            if owner is None or _references(owner) <= 3:
                raise Misuse("DMA's buffer was freed while it played")

    def _levels(self, size: int, inc_read: int) -> bytes:
        source = self._source if inc_read else self._source[:size] * self.count
        if len(source) < size * self.count:
            raise Misuse("DMA reads past the end of its buffer")
        if len(source) > size * self.count:
            source = source[: size * self.count]
        if size == 1:  # the bus repeats a narrow write across the whole register
            return bytes(array("H", [byte * 257 for byte in source]))
        if size == 4:  # channel A takes the low half and B the high
            halves = array("H", source)
            first = self._chip.toy.speaker_gpio & 1
            return bytes(array("H", [halves[i] for i in range(first, len(halves), 2)]))
        return source

    def _rate_hz(self) -> int:
        """0 if the request that paces the channel never comes."""
        chip, treq = self._chip, self._treq
        if treq == TREQ_PERMANENT:
            return chip.clock_hz
        if treq >= TREQ_TIMER0:
            x, y = divmod(chip.dma_timers[treq - TREQ_TIMER0], 0x10000)
            return chip.clock_hz * min(x, y) // y if y else 0
        number = treq - chip.model.treq_pwm_wrap0
        if 0 <= number < SLICES and chip.slices[number].enabled:
            return chip.clock_hz // chip.slices[number].period
        return 0

    def _field(self, name: str) -> int:
        field = _FIELDS[name]
        return self.ctrl >> field[self._chip.model.rp2350] & (1 << field[2]) - 1


class DMA:
    chip: "Chip"

    def __init__(self) -> None:
        self._channel: Channel | None = None
        self.chip.spend(costs.CALL_US)
        if len(self.chip.channels) == CHANNELS:
            raise OSError(_EBUSY)
        self._channel = Channel(self.chip)
        self.chip.channels.append(self._channel)

    def pack_ctrl(self, **fields: int) -> int:
        if any(name not in _FIELDS for name in fields):
            raise TypeError
        value = 0
        for name, field in _FIELDS.items():
            setting = int(fields.get(name, field[3]))
            if setting >> field[2]:
                raise ValueError("bad field value")
            value |= setting << field[self.chip.model.rp2350]
        return value

    def config(self, *, trigger: bool = False, **registers: "Any") -> None:
        self.chip.spend(costs.CALL_US)
        channel = self._open()
        for name, value in registers.items():
            if name not in ("read", "write", "count", "ctrl"):
                raise TypeError("extra keyword arguments given")
            if name != "ctrl" and channel.transfer is not None:
                raise Misuse("DMA was given a new buffer in the middle of the last")
            setattr(channel, name, value)
        if trigger:
            channel.start()

    def active(self, value: object = None) -> bool:
        self.chip.spend(costs.CALL_US)
        channel = self._open()
        if value:
            channel.start()
        elif value is not None:
            if self.chip.model.rp2350 and channel.transfer is not None and channel.ctrl & 1:
                raise Misuse("DMA was aborted while enabled, and may restart (erratum RP2350-E5)")
            channel.abort()
        return channel.transfer is not None

    def close(self) -> None:
        channel, self._channel = self._channel, None
        if channel is not None and self.chip.alive:
            self.chip.channels.remove(channel)
            channel.abort()

    def __del__(self) -> None:
        self.close()

    def _open(self) -> Channel:
        if self._channel is None:
            raise ValueError("channel closed")
        return self._channel
