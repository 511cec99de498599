"""The safe boot, and how the prompt is kept from draining the cells."""

import pytest

from motherdog_tools.virtual.toy import PICOS
from toybox import analysed, at_rest, faults, play, times_ms

LATCH = 3


def test_usb_with_the_button_held_is_a_safe_boot():
    toy = play("0 usb on; 0 down; 3s up; 4s press", starts_off=True)
    assert toy.at_prompt
    assert "safe boot" in toy.console[0]
    assert toy.ear.rolls == []


def test_a_safe_boot_says_how_to_leave_it():
    toy = play("0 battery 0V; 1s down; 2s usb on; 5s end", starts_off=True)
    assert toy.console == ["Mother Dog: safe boot. Restart her with the button up to play."]


def test_a_safe_boot_takes_two_seconds_of_holding():
    toy, edges_ms = analysed("0 usb on; 0 down; 5s end", starts_off=True)
    (started_ms,) = edges_ms[LATCH, 1]
    assert times_ms(toy, "prompt") == [pytest.approx(started_ms + 2005, abs=5)]
    story = f"0 usb on; 0 down; {started_ms + 1900:.0f}ms up; 5s press; 9s expect rolls 1"
    assert not play(story, starts_off=True).at_prompt


def test_a_press_as_usb_arrives_is_no_safe_boot():
    play("0s battery 0V; 1s press 600ms; 1.1s usb on; 5s press; 10s press; 15s expect rolls 2")


def test_a_lean_on_a_charger_is_no_safe_boot():
    toy = play("0 battery 0V; 1s press 5s; 1.1s end")
    toy.usb(True, computer=False)
    play("10s press; 15s expect rolls 1", toy)


@pytest.mark.parametrize("board", PICOS)
@pytest.mark.parametrize("way_there", ["2s interrupt", "0 power cut; 0 down; 5s up"])
def test_unplugged_at_the_prompt_with_no_latch_she_sleeps_and_then_plays(board, way_there):
    toy = play(f"0 usb on; {way_there}; 2min end", board=board, latch=False)
    assert toy.at_prompt
    play("3min usb off; 190s end", toy)
    assert (at_rest(toy), faults(toy)) == (True, [])
    rolls = len(toy.ear.rolls)
    play(f"4min press; 5min expect rolls {rolls + 1}", toy)


def test_at_the_prompt_she_looks_for_usb_every_second_and_a_half():
    toy = play("0 usb on; 2s interrupt; 4s usb off; 9s end", latch=False)
    assert times_ms(toy, "reset") == [pytest.approx(5000, abs=10)]
