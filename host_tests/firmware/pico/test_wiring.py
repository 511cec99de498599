"""What comes before everything else, and how she starts on weak cells."""

import pytest

from toybox import analysed, names, patched, play

BUTTON, LATCH, AMPLIFIER = 2, 3, 17


def test_the_latch_and_the_amplifier_are_on_and_the_lamp_is_out_before_the_rest_is_loaded():
    look = "from machine import Pin\nprint(Pin(3).value(), Pin(17).value(), Pin(6))"
    assert play("1s press", flash=patched("drivers/button.py", look), starts_off=True).console == [
        "1 1 Pin(GPIO6, mode=OUT)"
    ]


@pytest.mark.parametrize("board", ["pico", "pico-w"])
@pytest.mark.parametrize(("volts", "at_once"), [(2.2, False), (2.3, True)])
def test_the_amplifier_starts_with_the_latch_only_if_vsys_is_over_2_2_volts(board, volts, at_once):
    _, edges_ms = analysed(f"0 battery {volts}V 0.1ohm; 1s press", board=board, starts_off=True)
    assert any(ms < edges_ms[LATCH, 1][0] + 5 for ms in edges_ms[AMPLIFIER, 1]) == at_once


def test_an_adc_that_fails_does_not_hold_back_the_amplifier():
    flash = patched("__init__.py", "import machine\nmachine.ADC = None")
    story = "1s press; 4s expect rolls 1; 4s expect faults 1 TypeError"
    _, edges_ms = analysed(story, flash=flash, starts_off=True)
    assert edges_ms[AMPLIFIER, 1][0] < edges_ms[LATCH, 1][0] + 5


def test_cells_that_dip_as_she_starts_still_give_the_roll():
    story = "0 battery 2.1V; 1s press; 1.6s battery 4.5V; 9s expect rolls 1"
    assert not names(play(story, starts_off=True), "noise")


def test_cells_that_the_press_has_knocked_get_600_ms():
    toy, edges_ms = analysed("0 battery 2.1V; 1s press", starts_off=True)
    drivers_ms = edges_ms[BUTTON, 1][0]  # Its pull-up shows that the drivers have been made.
    assert edges_ms[LATCH, 0][-1] - drivers_ms == pytest.approx(610, abs=15)
    assert toy.ear.rolls == []
    play(
        f"0 battery 2.1V; 1s press; {drivers_ms + 490:.0f}ms battery 4.5V; 9s expect rolls 1",
        starts_off=True,
    )


def test_the_latch_is_held_without_a_glitch_until_bedtime():
    _, edges_ms = analysed("1s press; 3min end", starts_off=True)
    (held_ms,) = edges_ms[LATCH, 1]
    assert [ms for ms in edges_ms[LATCH, 0] if ms >= held_ms] == []
