"""What she writes down about a hang, and whom she blames."""

import pytest

from motherdog import files
from motherdog_tools.virtual.chip.watchdog import ENABLED_MAGIC
from motherdog_tools.virtual.toy import PICOS
from toybox import faults, new_toy, patched, play, resets_ms, with_extras

ADVICE = ", so the watchdog reset her. Look for a loop that does not end."
SLEEPS = "time.sleep_ms(100)"
HANGER = """
    import time
    class Tail(Part):
        def on_roll(self, count):
            while True: time.sleep_ms(100)
    class Collar(Part):
        def on_roll(self, count): print("collar")
    PARTS = [Collar(), Tail()]
"""


@pytest.mark.parametrize(("board", "latch"), list(zip(PICOS, (True, False, False, True))))
def test_a_part_that_hangs_twice_is_left_out_and_the_others_stay(board, latch):
    story = "1s press; 20s press; 40s press; 50s press; 60s expect rolls 4; 60s end"
    toy = play(story, flash=with_extras(HANGER), board=board, latch=latch, crashes=True)
    assert [ms // 10_000 for ms in resets_ms(toy)] == [0, 2]
    assert [fault.partition(",")[0] for fault in faults(toy)] == [
        "Tail hung",
        "Tail is dropped: it has hung twice. Change extras.py",
    ]
    assert toy.console.count("collar") == 4
    assert toy.files[files.HANGS].partition(b"\n")[2] == b"Tail\nTail\n"

    toy.files[files.EXTRAS] = toy.files[files.EXTRAS].replace(b"while True:", b"print('tail');")
    assert "tail" in play("61s power cut; 63s press", toy).console


def test_a_file_that_hangs_as_it_loads_is_left_out_whole():
    flash = with_extras(f"import time\nwhile True: {SLEEPS}")
    toy = play(
        "1s press; 20s press; 40s press; 50s end", flash=flash, starts_off=True, crashes=True
    )
    assert (len(resets_ms(toy)), toy.chip is None) == (2, False)
    assert "extras.py is dropped: it has hung twice" in faults(toy)[-1]


def test_a_long_file_that_is_mended_in_its_last_line_runs_again():
    padding = "# This line only takes up room.\n" * 280
    hanger = (
        "class Tail(Part):\n def on_roll(self, count):\n  while HANG: time.sleep(1)\n  print('wag')"
    )
    flash = with_extras(f"import time\n{padding}{hanger}\nPARTS = [Tail()]\nHANG = 1")
    toy = play("1s press; 20s press; 40s press; 50s end", flash=flash, crashes=True)
    assert "hung twice" in faults(toy)[-1]
    toy.files[files.EXTRAS] = toy.files[files.EXTRAS][:-1] + b"0"
    assert "wag" in play("61s power cut; 63s press", toy).console


def test_a_hang_outside_any_part_is_her_own_and_counts_against_nobody():
    flash = patched("roll.py", f"import time\ndef roll(*_):\n while True: {SLEEPS}")
    toy = play("1s press; 11s end", flash=flash, crashes=True)
    assert (faults(toy), files.HANGS in toy.files) == (["her own code hung" + ADVICE], False)


def started_by_the_chips_watchdog(flash=None):
    toy = new_toy(flash=flash, starts_off=True)
    toy.pico.was_reset, toy.pico.scratch4 = True, ENABLED_MAGIC
    return play("0 down; 5s end", toy)


@pytest.mark.parametrize(("extras", "blamed"), [("PARTS = []", [b"extras.py"]), (None, [])])
def test_the_chips_own_time_out_is_put_down_to_extras_py_if_there_is_one(extras, blamed):
    toy = started_by_the_chips_watchdog(extras and with_extras(extras))
    assert faults(toy) == ["a callback hung, or interrupts were left off" + ADVICE]
    assert (toy.files.get(files.HANGS, b"").split()[1:], toy.ear.rolls) == (blamed, [])


def test_a_reset_that_a_part_asks_for_is_no_time_out():
    part = "import machine\nclass A(Part):\n def on_roll(self, n): machine.reset()\nPARTS = [A()]"
    toy = play("1s press; 5s end", flash=with_extras(part), latch=False)
    assert (len(resets_ms(toy)), faults(toy)) == (1, [])
