"""What she writes down about a hang, and whom she blames."""

from unittest.mock import Mock

import pytest

from drivers import driver
from motherdog import files
from motherdog.boards import BOARDS, USB_FRAME

ADVICE = ", so the watchdog reset her. Look for a loop that does not end."
SCRATCH4, SDK_MAGIC = BOARDS[0].watchdog + 0x1C, 0x6AB73121


class Rig:
    def __init__(self, extras=b"PARTS = []"):
        self.flash, self.registers = {files.EXTRAS: extras}, {USB_FRAME: 0, SCRATCH4: SDK_MAGIC}
        self.store = Mock(write_later=self.flash.__setitem__, write_one=lambda: False)
        disk = Mock(EXTRAS=files.EXTRAS, HANGS=files.HANGS, read=lambda at: self.flash.get(at, b""))
        self.hangs = driver(
            "hangs",
            files=disk,
            Store=lambda: self.store,
            mem32=self.registers,
            reset=Mock(),
            computer_is_there=Mock(return_value=False),
        )

    def logged(self):
        return [each.args[0] for each in self.store.log.call_args_list]


def test_a_part_is_left_out_after_two_hangs():
    rig = Rig()
    left_out = [rig.hangs.log_and_reset("Tail") or rig.hangs.left_out("Tail") for _ in range(2)]
    assert (left_out, rig.hangs.left_out("Collar")) == ([False, True], False)
    assert rig.flash[files.HANGS] == rig.hangs.checksum() + b"\nTail\nTail\n"
    assert rig.logged() == ["Tail hung" + ADVICE] * 2


def test_a_hang_outside_any_part_is_her_own():
    rig = Rig()
    rig.hangs.log_and_reset("")
    assert (rig.logged(), files.HANGS in rig.flash) == (["her own code hung" + ADVICE], False)


@pytest.mark.parametrize(("extras", "blamed"), [(b"PARTS = []", [b"extras.py"]), (b"", [])])
def test_the_chips_own_time_out_is_put_down_to_extras_py_if_there_is_one(extras, blamed):
    rig = Rig(extras)
    rig.hangs.log_if_the_chip_timed_out(BOARDS[0], rig.store)
    assert rig.logged() == ["a callback hung, or interrupts were left off" + ADVICE]
    assert rig.flash.get(files.HANGS, b"").split()[1:] == blamed


def test_her_own_reset_and_a_computers_are_no_time_out():
    hers, theirs = Rig(), Rig()
    hers.registers[SCRATCH4] = 0
    theirs.hangs.computer_is_there.return_value = True
    for rig in (hers, theirs):
        rig.hangs.log_if_the_chip_timed_out(BOARDS[0], rig.store)
        assert rig.logged() == []
