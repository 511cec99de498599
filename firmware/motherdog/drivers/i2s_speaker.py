"""Plays sound through a MAX98357A, which takes its samples over I2S. See speaker.py.

The bus and the amplifier run only while a sound does. MicroPython's I2S needs an interrupt every
32 samples, even in silence, so it could bear neither a sleep nor a flash write.
"""

import gc
from array import array
from struct import pack
from time import sleep_ms, sleep_us, ticks_diff, ticks_ms, ticks_us

from machine import I2S, Pin

from motherdog.drivers.outputs import Output
from motherdog.woof import FULL_LEVEL, PERIODS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.settings import Settings

# The chip takes any rate from this to 50.4 kHz, but not her 22.05, so samples are repeated.
_SLOWEST_HZ = 30_400
_CLOCKS_FIRST_US = 5000  # Otherwise it pops as it is enabled (Linux's notes on sdmode-delay).
_START_MS = 7  # The chip needs 7.5 ms of silence first, and DMA's buffers add at least 0.6.

_MIDDLE = FULL_LEVEL // 2
_RING_BYTES = 4096  # It holds over 40 ms, which outlasts a garbage collection.
_CHUNK_BYTES = 512
# I2S says when data is copied, not when it is played. Once this is copied, all else has been.
_FLUSH = bytes(_RING_BYTES + 512)
_LATE_MS = 80


def without_glides(levels: memoryview) -> memoryview:
    """The PWM's glide up from its rest and back would be a thump here, where rest is the middle."""
    start, end = 0, len(levels)
    while start < end and levels[start] < _MIDDLE:
        start += 2
    while start < end and levels[end - 2] < _MIDDLE:
        end -= 2
    return levels[start:end]


class I2sSpeaker:
    def __init__(self, settings: "Settings", amplifier_on: bool) -> None:
        self.ready_ms: int | None = 0 if amplifier_on else None
        self._amplifier = Output(settings.amplifier_pin)
        gpios = (settings.i2s_clock_pin, settings.i2s_clock_pin + 1, settings.speaker_pin)
        self._pins = [Pin(gpio, Pin.OUT, value=0) for gpio in gpios]
        self._bus: I2S | None = None
        self._levels = memoryview(b"")  # These are still to be sent.
        self._sending = b""  # I2S does not keep its source alive, so this does.
        self._samples: dict[int, bytes] = {}  # It has the bytes to send for each level.
        self._tabulated = (0, 0)
        self._started, self._length_ms = ticks_ms(), 0
        self._tabulate(settings.volume, 2)  # This takes 12 ms, so it is done before any press.

    def on(self, now_ms: int) -> None:
        self.ready_ms = now_ms

    def off(self) -> None:
        self._stop()
        self.ready_ms = None

    def play(self, levels: memoryview, rate_hz: int, volume: int) -> int:
        self.hush()
        repeats = _SLOWEST_HZ // rate_hz + 1
        clock, word, data = self._pins
        self._bus = bus = I2S(
            0,
            sck=clock,
            ws=word,
            sd=data,
            mode=I2S.TX,
            bits=16,
            format=I2S.MONO,
            rate=rate_hz * repeats,
            ibuf=_RING_BYTES,
        )
        since = ticks_us()
        self._levels = without_glides(levels)
        self._length_ms = _START_MS + len(self._levels) // 2 * 1000 // rate_hz
        self._tabulate(volume, repeats)
        sleep_us(max(0, _CLOCKS_FIRST_US - ticks_diff(ticks_us(), since)))
        self._amplifier.set(True)
        self._sending = bytes(2 * (_START_MS * rate_hz * repeats // 1000))
        bus.irq(self._send)
        bus.write(self._sending)
        self._started = ticks_ms()
        return self._length_ms + _CLOCKS_FIRST_US // 1000

    def playing(self) -> bool:
        # A part that fills the scheduler's queue can cost us a callback, and so the sound's end.
        if self._bus and ticks_diff(ticks_ms(), self._started) > self._length_ms + _LATE_MS:
            self._stop()
        return self._bus is not None

    def set_volume(self, volume: int) -> None:
        """Do nothing, because the loudest of this sound is in the ring buffer already."""

    def hush(self) -> None:
        """What the ring buffer holds cannot be taken back, so wait until it is played."""
        levels = self._levels
        if levels:
            glide = range(levels[0], _MIDDLE, 1 if levels[0] < _MIDDLE else -1)
            self._levels = memoryview(bytes(array("H", glide)))
        while self.playing():
            sleep_ms(1)

    def close(self) -> None:
        self.off()

    def _tabulate(self, volume: int, repeats: int) -> None:
        if (volume, repeats) != self._tabulated:
            gain = 0xFF00 // PERIODS[volume - 1]
            self._samples = {
                level: pack("<h", (level - _MIDDLE) * gain) * repeats
                for level in range(FULL_LEVEL + 1)
            }
            self._tabulated = (volume, repeats)

    def _send(self, bus: I2S) -> None:
        """I2S calls this for the next chunk. `join` and `map` are quicker than a Python loop."""
        levels = self._levels
        if levels:
            self._levels = levels[_CHUNK_BYTES:]
            chunk = array("H", bytes(levels[:_CHUNK_BYTES]))
            self._sending = b"".join(map(self._samples.__getitem__, chunk))
        elif self._bus and self._sending is not _FLUSH:
            self._sending = _FLUSH
        else:
            self._stop()
            gc.collect()  # Otherwise it might come in the next sound, before the ring has filled.
            return
        bus.write(self._sending)

    def _stop(self) -> None:
        bus, self._bus, self._levels = self._bus, None, memoryview(b"")
        # This comes first, since it puts out DC if only one clock stops.
        self._amplifier.set(False)
        if bus:
            bus.deinit()
            for pin in self._pins:
                pin.init(Pin.OUT, value=0)
