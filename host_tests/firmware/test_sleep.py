"""How deeply she sleeps, for how long, and what may wake her."""

from unittest.mock import Mock

import pytest

from drivers import driver
from motherdog.boards import BOARDS

PICO = BOARDS[0]
LOW, HIGH = 1, 2  # of each GPIO's four bits in DORMANT_WAKE_INTE


class Rig:
    def __init__(self):
        self.registers, self.timer, self.lightsleep = {}, Mock(), Mock()
        self.enable_irq = Mock()
        self.timers = Mock(return_value=self.timer)
        module = driver(
            "sleep",
            mem32=self.registers,
            Timer=self.timers,
            lightsleep=self.lightsleep,
            idle=lambda: self.sleep.wake(None),
            disable_irq=lambda: "before",
            enable_irq=self.enable_irq,
        )
        self.sleep = module.Sleep(PICO)


@pytest.mark.parametrize(("ms", "period"), [(-5, 1), (9, 9)])
def test_a_wait_under_10_ms_keeps_the_clocks_and_ends_by_a_hard_timer(ms, period):
    rig = Rig()
    rig.sleep.light(ms)
    timer = rig.timer.init.call_args.kwargs
    assert (timer["period"], timer["hard"], rig.lightsleep.called) == (period, True, False)
    assert timer["mode"] is rig.timers.ONE_SHOT


def test_a_longer_one_clears_the_old_alarm_and_stops_them():
    rig = Rig()
    rig.sleep.light(10)
    rig.lightsleep.assert_called_once_with(10)
    assert rig.registers == {PICO.timer_intr: 0b10}


@pytest.mark.parametrize(("down", "level"), [(False, LOW), (True, HIGH)])
def test_dormant_she_wakes_only_when_the_button_moves_or_usb_arrives(down, level):
    rig = Rig()
    rig.sleep.dormant(7, down, 24)
    words = {PICO.dormant_wake_inte0 + 4 * n: w for n, w in enumerate((level << 28, 0, 0, HIGH))}
    assert rig.registers == words
    rig.lightsleep.assert_called_once_with()
    rig.enable_irq.assert_called_once_with("before")


def test_her_clock_starts_at_zero_and_runs_on_through_the_wrap_of_the_ticks():
    ticks = iter([2**30 - 5, 2**30 - 1, 3])
    clock = driver("sleep", ticks_ms=lambda: next(ticks)).Clock(2**30 - 5)
    assert [clock.now_ms() for _ in range(3)] == [0, 4, 8]
