"""The safe boot, and how the prompt is kept from draining the cells."""

from unittest.mock import Mock

import pytest

from drivers import driver
from motherdog.boards import USB_FRAME


class Rig:
    def __init__(self, computer=False):
        self.now_ms, self.computer = 0, computer
        self.registers, self.chip = {USB_FRAME: 0}, Mock()
        self.prompt = driver(
            "prompt",
            mem32=self.registers,
            computer_is_there=lambda: self.computer,
            _timer=self.chip.timer,
            reset=self.chip.reset,
            lightsleep=self.chip.lightsleep,
        )

    def wait(self, ms):
        self.now_ms += ms
        self.registers[USB_FRAME] += ms * self.computer

    def next_check(self):
        timer = self.chip.timer.init.call_args.kwargs
        self.wait(timer["period"])
        timer["callback"](None)


@pytest.mark.parametrize(
    ("held_ms", "computer", "safe"), [(2000, True, True), (1999, True, False), (9000, False, False)]
)
def test_a_safe_boot_takes_two_seconds_of_holding_and_a_computer(held_ms, computer, safe):
    rig, hardware = Rig(computer), Mock()
    hardware.button.poll = lambda: (0, rig.now_ms <= held_ms)
    hardware.clock.now_ms = lambda: rig.now_ms
    hardware.wait = lambda deadlines, _: rig.wait(deadlines[0] - rig.now_ms)
    assert [rig.prompt.safe_boot(hardware) for _ in range(2)] == [None, safe]


def test_unplugged_at_the_prompt_she_restarts_at_her_next_look():
    rig, hardware = Rig(), Mock()
    rig.prompt.restart_when_unplugged(hardware)
    rig.next_check()
    assert not rig.chip.reset.called
    hardware.usb.poll.return_value = False
    rig.next_check()
    assert (rig.chip.reset.call_count, rig.now_ms) == (1, 3000)
    hardware.usb.poll.assert_called_with(hardware.clock.now_ms())


def test_firmware_that_cannot_start_sleeps_once_no_computer_has_been_there_for_five_seconds():
    rig = Rig(computer=True)
    rig.prompt.sleep_when_unplugged()
    rig.next_check()
    assert not rig.chip.lightsleep.called
    rig.computer = False
    rig.next_check()
    assert (rig.chip.lightsleep.call_count, rig.now_ms) == (1, 10_000)
