"""When she gives up on a fault that keeps coming back."""

import pytest

from toybox import patched, play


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
