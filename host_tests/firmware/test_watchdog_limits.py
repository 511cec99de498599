"""When the watchdog is fed, and what it does at each of its stages."""

from unittest.mock import Mock

import pytest

from drivers import driver
from motherdog.boards import BOARDS, USB_FRAME

PICO = BOARDS[0]
STOPPED = {USB_FRAME: 0, PICO.watchdog + 0x3000: 1 << 30}  # CTRL's ENABLE bit, cleared


class Rig:
    def __init__(self):
        self.chips, self.timers, self.registers = Mock(), Mock(), {USB_FRAME: 0}
        self.timer = self.timers.return_value
        module = driver("watchdog", WDT=self.chips, Timer=self.timers, mem32=self.registers)
        self.watchdog = module.Watchdog(PICO, self.timer)

    def feeds(self, *times_ms):
        return [self.watchdog.feed(ms, False) or self.chips.call_count for ms in times_ms]


def test_it_is_fed_once_a_second_and_at_once_after_a_stop():
    rig = Rig()
    assert rig.feeds(0, 999, 1000) == [1, 1, 2]
    rig.watchdog.stop()
    assert rig.registers == STOPPED
    assert rig.feeds(0) == [3]


def test_the_timer_that_can_log_comes_two_seconds_before_the_chips_own():
    rig = Rig()
    rig.feeds(0)
    timer = rig.timer.init.call_args.kwargs
    assert (timer["period"], timer["mode"]) == (6000, rig.timers.ONE_SHOT)
    rig.chips.assert_called_once_with(timeout=8000)


@pytest.mark.parametrize("fed_first", [False, True])
def test_on_usb_only_the_timer_runs_and_it_waits_for_as_long_as_a_computer_is_there(fed_first):
    rig = Rig()
    rig.feeds(*[0] * fed_first)
    rig.watchdog.feed(1, True)
    assert (rig.registers, rig.chips.call_count) == (STOPPED, fed_first)
    rig.registers[USB_FRAME] = 5
    rig.timer.init.call_args.kwargs["callback"](rig.timer)
    assert rig.timer.init.call_args.kwargs["period"] == 1000
