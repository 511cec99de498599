"""`rp2.DMA` and `rp2.DMATimer`. Follows ports/rp2/rp2_dma.c in MicroPython."""

from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.chip.dma import CHANNELS, FIELDS, TREQ_TIMER0, Channel
from motherdog_tools.virtual.runtime.errors import EBUSY, os_error
from motherdog_tools.virtual.runtime.lacking import lacking
from motherdog_tools.virtual.timeline import Misuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from motherdog_tools.virtual.chip.chip import Chip


class DMA:
    chip: "Chip"
    irq = lacking("DMA.irq")
    unpack_ctrl = lacking("DMA.unpack_ctrl")

    def __init__(self) -> None:
        self._channel: Channel | None = None
        self.chip.spend(costs.CALL_US)
        if len(self.chip.channels) == CHANNELS:
            raise os_error(EBUSY)
        self._channel = Channel(self.chip, self.chip.slices, self.chip.dma_timers)
        self.chip.channels.append(self._channel)

    def pack_ctrl(self, **fields: int) -> int:
        if any(name not in FIELDS for name in fields):
            raise TypeError
        value = 0
        for name, field in FIELDS.items():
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
            if name != "ctrl" and channel.stream is not None:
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
            if self.chip.model.rp2350 and channel.stream is not None and channel.ctrl & 1:
                raise Misuse("DMA was aborted while enabled, and may restart (erratum RP2350-E5)")
            channel.abort()
        return channel.stream is not None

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


class DMATimer:
    """New in MicroPython 1.29. It knows only the claims that were made through it."""

    chip: "Chip"
    claimed: "set[int]"

    def __init__(self, *number: int, freq: int = 0, ratio: "tuple[int, int] | None" = None) -> None:
        timers = range(len(self.chip.dma_timers))
        if number and number[0] not in timers:
            raise ValueError("value out of range")
        free = [each for each in number or timers if each not in self.claimed]
        if not free:
            raise os_error(EBUSY)
        self._number, self._closed = free[0], False
        self.claimed.add(self._number)
        if ratio:
            self.ratio = ratio
        elif freq:
            self.freq = freq

    def __int__(self) -> int:
        return TREQ_TIMER0 + self._number

    @property
    def ratio(self) -> "tuple[int, int]":
        return divmod(self.chip.dma_timers[self._number], 0x10000)

    @ratio.setter
    def ratio(self, ratio: "tuple[int, int]") -> None:
        if not 1 <= ratio[0] <= ratio[1] <= 0xFFFF:
            raise ValueError("value out of range")
        self.chip.set_dma_timer(self._number, ratio[0] << 16 | ratio[1])

    @property
    def freq(self) -> int:
        return self.chip.clock_hz * self.ratio[0] // self.ratio[1]

    @freq.setter
    def freq(self, hz: int) -> None:
        """The real one searches for a slightly closer fraction."""
        ticks = max(1, 0xFFFF * hz // self.chip.clock_hz)
        self.ratio = (ticks, ticks * self.chip.clock_hz // max(1, hz))

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self.claimed.remove(self._number)
