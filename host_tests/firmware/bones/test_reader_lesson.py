"""Calibrating her on the toy, from the grown-ups' menu."""

from pathlib import Path

import pytest

from firmware.bones.sniffing import said, sniff, steps
from motherdog.bones.calibration import FILE as CALIBRATION
from motherdog.bones.calibration import recall
from motherdog.bones.colours import COLOURS
from motherdog_tools.image.assembly import flash_image
from toybox import faults, knock, new_toy, play, times_ms

OLD = Path(__file__).with_name("format1_calibration.txt").read_bytes()
OPEN = knock(1) + "; 11s bone plain; 13s bone none;"
ASKS = [cue for name in COLOURS for cue in ("pip", name)]
PASTELS = ["1300 560 640 2400", "2400 2100 1150 5600", "700 1000 620 2300", "480 620 720 1800"]


def lesson(lines):
    toy = sniff(OPEN + "13s end", flash=flash_image() | {CALIBRATION: OLD})
    toy.events.clear()
    return play(lines, toy)


def test_she_learns_bones_that_she_could_not_name_and_still_knows_them_tomorrow():
    pastels = [f"colour {counts}" for counts in PASTELS]
    apart = [action for pastel in pastels for action in (pastel, "bone none")]
    assert said(sniff(steps(*apart))) == ["red"] + ["unknown"] * 3
    toy = lesson(steps(*pastels, "bone none", from_s=16))
    assert said(toy)[:9] == [*ASKS, "accepted"]
    toy.events.clear()
    play("1h press;" + steps(*apart, "finger", from_s=3605), toy)
    assert said(toy) == [*COLOURS, "unknown"]


@pytest.mark.parametrize(
    "shown",
    [
        ("red", "red", "green", "blue"),
        ("red", "plain", "green", "blue"),
        ("yellow", "red", "green", "blue"),
        ("red", "yellow", "bone none"),  # and walks away
    ],
)
def test_a_bad_lesson_is_refused_and_the_old_colours_stay(shown):
    toy = lesson(steps(*shown, from_s=16, every_s=4) + "; 1min end")
    assert "refused" in said(toy)
    assert toy.files[CALIBRATION] == OLD


def test_a_press_ends_the_lesson_and_is_a_roll():
    toy = lesson("16s bone red; 18s bone none; 20s press")
    assert said(toy)[-1] == "refused"
    assert times_ms(toy, "bark")[0] < 20_015
    assert toy.files[CALIBRATION] == OLD


def test_what_she_accepts_on_low_cells_is_saved():
    toy = sniff("0 battery 3.3V;" + OPEN + steps(*COLOURS, from_s=16, every_s=4))
    assert {"battery_low", "accepted"} <= set(said(toy))
    assert CALIBRATION in toy.files


def test_a_finger_that_lingers_is_not_kept_as_her_empty_nose():
    toy = lesson("13.1s bone finger 30mm; 15s bone none;" + steps(*COLOURS, from_s=17, every_s=4))
    assert "accepted" in said(toy)
    assert sum(recall(toy.files[CALIBRATION]).empty) < 40


def test_she_learns_to_look_past_a_red_nose():
    toy = new_toy(sensor=True)
    toy.sensor.optics.stray = (900, 250, 200, 1300)
    play(OPEN.replace("plain", "yellow") + steps(*COLOURS, from_s=16, every_s=4) + "; 40s end", toy)
    toy.events.clear()
    assert said(play(steps(*COLOURS, from_s=41), toy)) == list(COLOURS)


def test_a_power_cut_while_she_saves_leaves_the_old_file_or_the_new():
    shown = steps("red", "yellow", "green", "bone blue", from_s=16, every_s=4)
    whole = lesson(shown)
    saved_ms = round(times_ms(whole, "write", CALIBRATION)[0])
    kept = {
        lesson(f"{shown}; {ms}ms power cut; {ms + 1}ms end").files[CALIBRATION]
        for ms in range(saved_ms - 130, saved_ms + 20, 15)
    }
    assert kept == {OLD, whole.files[CALIBRATION]}


def test_a_file_that_she_cannot_read_is_logged_and_left_and_the_defaults_work():
    toy = sniff("1s bone red", flash=flash_image() | {CALIBRATION: b"format = 2"})
    assert said(toy) == ["red"]
    assert "newer Mother Dog" in faults(toy)[0]
    assert toy.files[CALIBRATION] == b"format = 2"
