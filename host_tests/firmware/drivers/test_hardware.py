"""The drivers that the settings and the board call for, and the pins that they leave."""

import pytest

from toybox import analysed, faults, play, spoiled, times_ms

AMPLIFIER, REGULATOR = 17, 23


@pytest.mark.parametrize(
    ("stage", "gpios"),
    [("amplifier", {16, 17}), ("transistor", {16}), ("i2s", {16, 17, 18, 19})],
)
def test_each_speaker_stage_barks_on_its_own_pins_and_takes_no_other(stage, gpios):
    toy = play("1s press; 4s end", settings=f"speaker = {stage}")
    driven = {gpio for gpio in range(16, 22) if toy.pico.wires[gpio].chips_signal() is not None}
    assert (driven, len(toy.ear.rolls), spoiled(toy)) == (gpios, 1, [])


def test_the_amplifier_that_start_up_switched_on_stays_on_and_is_not_waited_for_again():
    toy, edges_ms = analysed("1s press", starts_off=True)
    (on_ms,) = edges_ms[AMPLIFIER, 1]
    assert times_ms(toy, "bark")[0] - on_ms < 150


def test_gp23_is_the_regulators_on_a_plain_board_and_is_left_to_the_radio_on_a_w():
    toys = [play("1s end", board=board) for board in ("pico", "pico-w")]
    assert [toy.pico.wires[REGULATOR].chips_signal() for toy in toys] == [0, None]


@pytest.mark.parametrize("story", ["1s press; 10min end", "0 usb on; 1s press; 1.1s interrupt"])
def test_at_bedtime_and_at_the_prompt_every_load_is_off(story):
    wires = play(story, latch=False).pico.wires
    assert [wires[gpio].signal() for gpio in (3, 15, 16, 17, 23, 25)] == [0] * 6


def test_a_mistake_in_the_settings_is_logged_with_the_files_name():
    assert faults(play("1s press", settings="repeat = maybe")) == [
        "/settings.txt: line 1: repeat cannot be 'maybe'. Make it yes or no."
    ]


def test_a_battery_pin_that_shows_nothing_is_named_in_the_log():
    assert faults(play("0 pin 26 0V; 1s press", settings="battery_pin = 26")) == [
        "GP26 does not show the cells, so she cannot warn. Set cells = none."
    ]
