"""She never trusts a floating pin."""

import pytest

from motherdog import files
from motherdog_tools.virtual.chip.cpu import DORMANT
from motherdog_tools.virtual.toy import PICOS
from motherdog_tools.virtual.wiring import GUIDE
from toybox import at_prompt, faults, knock, names, new_toy, patched, play, spoiled

CLONE = GUIDE | {"cells": "none", "usb_sense": False}
TOLD = "cells = none\nusb_sense = no"
every_board = pytest.mark.parametrize("board", PICOS)


@every_board
@pytest.mark.parametrize("latch", [True, False])
@pytest.mark.parametrize("vsys_mv", [0, 2000, 2900, 3300, 4500, 9800])
def test_a_clone_plays_and_sleeps_with_no_setting(board, latch, vsys_mv):
    toy = new_toy(board=board, latch=latch, wiring=CLONE, starts_off=latch)
    toy.pico.floating_mv = vsys_mv // 3
    play("10s press; 20s press; 1h press; 2h expect rolls 3; 2h end", toy)
    assert toy.chip is None if latch else toy.chip.state == DORMANT
    assert (names(toy, "cue"), spoiled(toy)) == ([], [])
    assert [fault[-17:] for fault in faults(toy)] == ["Set cells = none."]


@every_board
@pytest.mark.parametrize("settings", ["", TOLD])
def test_a_clone_stays_on_usb(board, settings):
    options = {"board": board, "settings": settings, "wiring": CLONE, "starts_off": True}
    assert play("0 usb on; 1min press; 1h interrupt", **options).at_prompt


def test_the_settings_make_her_ignore_pins_that_are_wired_to_something_else():
    story = "0 pin 24 high; 0 pin 29 0.9V; 1s press; 9s expect rolls 1; 5min expect power off"
    toy = play(story, settings=TOLD)
    assert (names(toy, "cue"), faults(toy)) == ([], [])
    assert names(play(knock(1), settings=TOLD), "cue")[:2] == ["menu_open", "refused"]


@pytest.mark.parametrize("volts", [0.4, 2.0])
def test_a_reading_that_no_cells_could_give_is_not_believed(volts):
    toy = play(f"0 pin 29 {volts}V; 1s press; 9s expect rolls 1")
    assert "GP29" in faults(toy)[0]


@pytest.mark.parametrize("wild", [1, 2])
def test_a_wild_sample_changes_nothing(wild):
    for seed in range(8):
        toy = play(f"1s adc wild {wild}; 1s press; 5s adc wild {wild}; 5s press", seed=seed)
        assert (len(toy.ear.rolls), names(toy, "cue"), faults(toy)) == (2, [], [])
        woken = play(f"1s adc wild {wild}; 1s press", seed=seed, starts_off=True)
        assert (len(woken.ear.rolls), names(woken, "cue"), spoiled(woken)) == (1, [], [])


@pytest.mark.parametrize("board", ["pico-w", "pico2-w"])
def test_the_radios_floating_line_would_keep_waking_her(board):
    assert not play("0 end", board=board).chip.wakes_from_dormant()
    careless = patched("drivers/usb.py", "PAD_PULL_DOWN = _PAD_INPUT_ENABLE = 0")
    assert play("0 end", board=board, flash=careless).chip.wakes_from_dormant()


def test_a_pico_2_notices_that_usb_has_gone_in_spite_of_erratum_e9():
    story, options = "1s usb on; 1min usb off; 5min end", {"board": "pico2", "latch": False}
    assert play(story, **options).chip.state == DORMANT
    careless = patched("drivers/usb.py", "Usb._high = lambda usb: bool(usb._pin.value())")
    assert play(story, flash=careless, **options).chip.state != DORMANT


def test_a_bare_virtual_pin_reads_anything_and_a_pulled_one_does_not():
    code = "from machine import Pin\nprint(len({{Pin(9, Pin.IN, {}).value() for _ in range(40)}}))"
    for pull, levels in (("None", "2"), ("Pin.PULL_DOWN", "1")):
        assert at_prompt(code.format(pull)).console == [levels]


def test_what_a_mac_leaves_in_her_voice_is_ignored():
    toy = new_toy()
    toy.files[files.VOICE + "/._bark1.woof"] = b"\0\5\x16\7"
    toy = at_prompt(
        "from motherdog.pico.selftest import SelfTest; print(SelfTest().damaged_sounds())",
        flash=toy.files,
    )
    assert toy.console == ["[]"]
