"""Where rp2040py 0.3 departs from the RP2040 datasheet in ways that matter to the dog."""

import random
from typing import Any

from rp2040py.peripherals.dma import TIMER0, TREQ
from rp2040py.peripherals.peripheral import BasePeripheral
from rp2040py.peripherals.pwm import CHN_CC

CHORES_NS = 1e6
_ROSC_PAGE = 0x40060
_RANDOMBIT = 0x1C


def correct(chip: Any, seed: int) -> None:
    _pace_dma(chip)
    chip.peripherals[_ROSC_PAGE] = _RingOscillator(chip, seed)
    _wake_without_unmasking(chip)
    for channel in chip.pwm.channels:
        _skip_silent_periods(chip, channel)


def _every_millisecond(chip: Any, chore: Any) -> None:
    def again() -> None:
        chore()
        alarm.schedule(CHORES_NS)

    alarm = chip.clock.create_alarm(again)
    alarm.schedule(CHORES_NS)


def _pace_dma(chip: Any) -> None:
    """A pacing timer asks for X/Y transfers a clock (2.5.7, TIMER0). rp2040py inverts that."""

    def period_us(treq: int) -> float:
        if not TREQ.TIMER0 <= treq <= TREQ.TIMER3:
            return 0
        x, y = divmod(chip.dma.read_uint32(TIMER0 + 4 * (treq - TREQ.TIMER0)), 1 << 16)
        return float(y / x * 1e6 / chip.clk_sys) if x else 0

    chip.dma.get_timer = period_us


class _RingOscillator(BasePeripheral):
    """RANDOMBIT feeds os.urandom (2.17.5). rp2040py's is always 1, so every roll would be alike."""

    def __init__(self, chip: Any, seed: int) -> None:
        super().__init__(chip, "ROSC")
        self._noise = random.Random(seed)

    def read_uint32(self, offset: int) -> int:
        return self._noise.getrandbits(1) if offset == _RANDOMBIT else super().read_uint32(offset)


def _wake_without_unmasking(chip: Any) -> None:
    """A pending interrupt ends WFI even while masked, and its handler waits (ARMv6-M B1.5.19).

    rp2040py runs the handler at once, and sleeps through one that was pending beforehand.
    """
    core = chip.core

    def wake_if_pending(new: int = 0) -> None:
        if core.pm and (core.pending_interrupts | new) & core.enabled_interrupts:
            core.waiting = False

    def set_interrupt(irq: int, raised: bool) -> None:
        if raised:
            wake_if_pending(1 << irq)
        core.set_interrupt(irq, raised)

    chip.set_interrupt = set_interrupt
    _every_millisecond(chip, wake_if_pending)


def _skip_silent_periods(chip: Any, channel: Any) -> None:
    """Only for speed: a slice that compares with 0 stays low, so its periods need no events."""
    write = channel.write_register

    def follow(closely: bool) -> None:
        channel.alarm_a.enable = channel.alarm_b.enable = channel.alarm_bottom.enable = closely

    def write_register(offset: int, value: int) -> None:
        write(offset, value)
        if offset == CHN_CC and value:
            if not channel.alarm_bottom.enable:
                rest.schedule(CHORES_NS)
            follow(True)

    def rest_if_silent() -> None:
        if channel.cc or channel.cc_updated:
            rest.schedule(CHORES_NS)
        else:
            follow(False)

    rest = chip.clock.create_alarm(rest_if_silent)
    follow(False)
    channel.write_register = write_register
