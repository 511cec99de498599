"""When she gives up: after faults, and on cells that cannot start her."""

from unittest.mock import Mock

import pytest

from drivers import driver
from toybox import patched, play


def start(*readings_mv):
    hardware, sleep_ms = Mock(), Mock()
    hardware.usb.poll.return_value, hardware.speaker.ready_ms = False, None
    hardware.gauge.pack_mv.side_effect = readings_mv
    hardware.button.presses = 0
    driver("supervisor", reset_cause=Mock(), sleep_ms=sleep_ms).Supervisor(hardware, 2200)
    waited_ms = sum(each.args[0] for each in sleep_ms.call_args_list)
    return waited_ms, hardware.button.presses, hardware.switch_off.called


@pytest.mark.parametrize("recovered_mv", [2200, None])
def test_cells_that_the_press_has_knocked_get_600_ms_to_recover(recovered_mv):
    assert start(*[2199] * 5, recovered_mv) == (500, 1, False)
    assert start(*[2199] * 6, recovered_mv) == (600, 0, True)


@pytest.mark.parametrize("latch", [True, False])
def test_she_tries_four_times_for_each_press(latch):
    bug = "def step(self):\n print('try')\n raise OSError\nLoop.step = step"
    flash = patched("pico/loop.py", bug)
    toy = play(
        "1s press; 9s press; 20s end", flash=flash, starts_off=True, latch=latch, crashes=True
    )
    assert toy.console.count("try") == 4 * (
        2 if latch else 3
    )  # fitting the cells is one more start
