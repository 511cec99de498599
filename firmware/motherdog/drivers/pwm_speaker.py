"""Plays sound on a PWM pin, which drives an amplifier or a transistor. See speaker.py.

DMA copies each level into the PWM's compare register, where it sets a pulse's width. The levels
are never rescaled. For a lower volume the PWM counts further, so a level fills less of its period.
"""

from array import array
from time import sleep_us

import rp2
from machine import PWM, Pin, freq, mem32

from motherdog.drivers.outputs import Output
from motherdog.woof import FULL_LEVEL, PERIODS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.settings import Settings

# The PAM8302A's datasheet gives no start-up time, so this is generous. It is too long to wait at
# each press, so the amplifier stays on through a game.
_START_MS = 100

# These are from the PWM and DMA chapters of the RP2040 datasheet, and the RP2350 has the same.
_SLICE_BYTES = 0x14
_DIV = 0x04
_CC = 0x0C
_TOP = 0x10
_HALFWORDS = 1
_TREQ_TIMER0 = 59
_GLIDE_STEP = 2  # A glide is a ramp that avoids a click. From the middle it takes 3 or 4 ms.
_POLL_US = 250
_GLIDE_POLLS = 80  # They take 20 ms, which outlasts the longest glide.


class PwmSpeaker:
    def __init__(self, settings: "Settings", amplifier_on: bool) -> None:
        self._transistor = settings.speaker == "transistor"
        board, gpio = settings.board, settings.speaker_pin
        amplifier_gpio = None if self._transistor else settings.amplifier_pin
        self._amplifier = Output(amplifier_gpio, amplifier_on)
        self._start_ms = 0 if amplifier_gpio is None else _START_MS + 1  # The clock rounds down.
        self.ready_ms: int | None = self._start_ms if amplifier_on else None
        self._gpio = gpio
        self._slice = board.pwm_base + (gpio >> 1 & 7) * _SLICE_BYTES  # Two GPIOs share a slice.
        # From MicroPython 1.29 a part can claim a DMA timer, so she must claim hers too.
        self._claim = rp2.DMATimer() if hasattr(rp2, "DMATimer") else None
        treq = _TREQ_TIMER0 if self._claim is None else int(self._claim)  # type: ignore[call-overload]
        self._timer = board.dma_timer0 + 4 * (treq - _TREQ_TIMER0)
        self._glide = memoryview(bytes(array("H", range(FULL_LEVEL - 1, -1, -_GLIDE_STEP))))
        self._levels = self._glide  # DMA does not keep its source alive, so this does.
        self._rate_hz = self._volume = 0
        self._dma = rp2.DMA()
        self._control = self._dma.pack_ctrl(size=_HALFWORDS, inc_write=False, treq_sel=treq)
        self._pwm = PWM(Pin(gpio), freq=100_000, duty_u16=0)

    def on(self, now_ms: int) -> None:
        self._amplifier.set(True)
        self.ready_ms = now_ms + self._start_ms

    def off(self) -> None:
        self._amplifier.set(False)  # This comes first, so that the rest makes no click.
        self.ready_ms = None
        if self.playing():
            self._abort()
            self._pwm.duty_u16(0)

    def play(self, levels: memoryview, rate_hz: int, volume: int) -> int:
        for _ in range(_GLIDE_POLLS):  # The glide that `hush` began must end first.
            if not self.playing():
                break
            sleep_us(_POLL_US)
        self._rate_hz, self._volume = rate_hz, 0
        self.set_volume(volume)
        self._start(levels)
        return len(levels) // 2 * 1000 // rate_hz + 1

    def playing(self) -> bool:
        return bool(self._dma.active())

    def set_volume(self, volume: int) -> None:
        if volume != self._volume:
            # Sleep resets the system clock, so read it afresh. A whole number of PWM pulses in
            # each sample keeps the two from beating against each other.
            sample_clocks = int(freq()) // self._rate_hz
            pulses = max(1, sample_clocks // PERIODS[0 if self._transistor else volume - 1])
            sixteenths = 16  # The counter's clock divider is set in sixteenths.
            if self._transistor:
                # A transistor turns off slowly, so every volume keeps the slowest carrier.
                sixteenths = max(16, 16 * sample_clocks // (pulses * PERIODS[volume - 1]))
                mem32[self._slice + _DIV] = sixteenths
            step = pulses * sixteenths
            period = (16 * sample_clocks + step // 2) // step
            mem32[self._slice + _TOP] = period - 1
            # DMA's timer takes a fraction, which here is one sample in so many clocks.
            mem32[self._timer] = 1 << 16 | period * step // 16
            self._volume = volume

    def hush(self) -> None:
        if self.playing():
            self._abort()
            # Join the downward glide at the level that the sound had reached.
            level = min(mem32[self._slice + _CC] & 0xFFFF, FULL_LEVEL - 1)
            self._start(self._glide[(FULL_LEVEL - 1 - level) // _GLIDE_STEP * 2 :])

    def close(self) -> None:
        self.off()
        self._dma.close()
        if self._claim is not None:
            self._claim.close()
        self._pwm.deinit()
        Pin(self._gpio, Pin.OUT, value=0)  # A stopped PWM holds whatever level it had.

    def _start(self, levels: memoryview) -> None:
        self._levels, count = levels, len(levels) // 2
        self._dma.config(
            read=levels, write=self._slice + _CC, count=count, ctrl=self._control, trigger=True
        )

    def _abort(self) -> None:
        self._dma.config(ctrl=0)  # Erratum RP2350-E5 says to disable the channel first.
        self._dma.active(False)
