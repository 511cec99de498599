"""Firmware that cannot start does not drain the cells."""

import pytest

from motherdog_tools.virtual.chip.cpu import DORMANT
from toybox import at_rest, faults, patched, play, times_ms

SLEEPS = "time.sleep_ms(100)"


def test_a_start_that_fails_lets_go_of_the_latch():
    flash = patched("drivers/button.py", "1 / 0")
    play("1s press; 5s expect power off", flash=flash, starts_off=True, crashes=True)


@pytest.mark.parametrize("latch", [True, False])
@pytest.mark.parametrize(
    ("module", "stuck"), [("drivers/hardware.py", "Hardware.__init__"), ("roll.py", "roll")]
)
def test_a_hang_before_her_first_bark_is_logged_and_ends(latch, module, stuck):
    hang = f"import time\ndef _f(*_):\n while True: {SLEEPS}\n{stuck} = _f"
    toy = play("0 end", flash=patched(module, hang), latch=latch, starts_off=latch, crashes=True)
    play("1s press; 20s end", toy, crashes=True)
    assert at_rest(toy)
    assert faults(toy)[0].startswith("her own code hung")
    assert toy.loudspeaker.ready_us > toy.timeline.now_us  # the amplifier is off


def test_firmware_that_cannot_start_sleeps_unless_a_computer_is_there():
    flash = patched("drivers/hardware.py", "1 / 0")
    assert at_rest(play("10s end", flash=flash, latch=False, crashes=True))
    plugged = play("0 usb on; 0 power cut; 1min end", flash=flash, latch=False, crashes=True)
    assert (plugged.at_prompt, at_rest(plugged)) == (True, False)


def test_it_sleeps_when_no_computer_has_been_there_for_five_seconds():
    options = {"flash": patched("drivers/hardware.py", "1 / 0"), "latch": False, "crashes": True}
    toy = play("1s power cut; 30s end", **options)
    slept_ms = toy.chip.slept_us / 1000 - times_ms(toy, "prompt")[-1]
    assert (toy.chip.state, slept_ms) == (DORMANT, pytest.approx(5000, abs=5))
    chip = play("0 usb on; 0 power cut; 12s usb off; 30s end", **options).chip
    assert chip.state == DORMANT and 12_000_000 < chip.slept_us < 22_000_000
