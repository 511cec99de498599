"""Whatever the sensor does, the rolls and their timing are as they are without it."""

import errno

import pytest
from hypothesis import given
from hypothesis import strategies as st

from motherdog import files
from motherdog_tools.virtual.parts.colour.colour_sensor import STATES
from motherdog_tools.virtual.runtime.peripherals.i2c import SoftI2C
from sensor.sniffing import said, sniff
from toybox import faults, names, new_toy, patched, play, spoiled, times_ms

NO_PINS = "sda_pin = none\nscl_pin = none\nlamp_pin = none"
FAULTY = [state for state in STATES if state != "plug"]


def timeline(*timed):
    return ";".join(f"{ms}ms {action}" for ms, action in sorted(timed))


def assert_same_barks(toy, bare):
    assert toy.ear.rolls == bare.ear.rolls
    # It may come sooner, by the wait for her clocks if she was already awake, and by rounding.
    pairs = zip(times_ms(toy, "bark"), times_ms(bare, "bark"), strict=True)
    assert all(-2.5 <= with_sensor - without <= 2 for with_sensor, without in pairs)


@given(
    seed=st.integers(0, 999),
    late_ms=st.lists(st.integers(0, 1000), min_size=4, max_size=4),
    mishaps=st.lists(st.tuples(st.integers(0, 20_000), st.sampled_from(STATES)), max_size=12),
    starts_off=st.booleans(),
)
def test_a_sensor_that_fails_and_returns_at_any_moment(seed, late_ms, mishaps, starts_off):
    presses = [(1000 + 4000 * turn + ms, "press") for turn, ms in enumerate(late_ms)]
    presses[-1] = (presses[-1][0], "press 6s")  # and its repeat
    faulting = [(ms, f"sensor {state}") for ms, state in mishaps]
    toy = sniff(timeline(*presses, *faulting), seed=seed, starts_off=starts_off)
    bare = play(timeline(*presses), seed=seed, starts_off=starts_off)
    assert_same_barks(toy, bare)
    assert said(toy) == ["repeat"]
    assert not names(toy, "write") + spoiled(toy)


@pytest.mark.parametrize("state", STATES)
def test_a_press_at_each_millisecond_of_her_looking(state):
    bare = play("1s press; 1.1s end", settings=NO_PINS)
    usual_ms = times_ms(bare, "bark")[0] - 1000
    for ms in range(1000, 1450 if state == "stuck" else 1200, 1 if state == "plug" else 3):
        toy = sniff(f"0 room dark; 0 sensor {state}; {ms}ms press; {ms + 30}ms end")
        assert times_ms(toy, "bark") == pytest.approx([ms + usual_ms], abs=2)


@pytest.mark.parametrize("state", FAULTY)
def test_she_finds_it_when_it_returns(state):
    toy = sniff(f"1s sensor {state}; 2s bone red; 30s sensor plug; 31s end")
    assert said(toy) == ["red"]
    assert times_ms(toy, "cue")[0] > 30_000


@pytest.mark.parametrize("state", FAULTY)
def test_one_that_was_bad_from_the_start_is_found_too(state):
    lines = f"0 sensor {state}; 1s press; 100s sensor plug; 103s bone blue"
    assert names(sniff(lines, starts_off=True), "cue") == ["sniff", "bone_blue"]


def test_eio_on_the_bus(monkeypatch):
    def fail(*_):
        raise OSError(errno.EIO)

    toy = sniff("1s end")
    with monkeypatch.context() as patch:
        patch.setattr(SoftI2C, "_call", lambda *args, **_: fail())
        play("2s bone red; 3s press; 6s end", toy)
    assert_same_barks(toy, play("3s press"))
    assert said(play("7s end", toy)) == ["red"]
    assert not faults(toy)


def test_a_press_cuts_short_whatever_she_is_saying():
    bare = play("1s press")
    for ms in range(1050, 2000, 30):
        toy = sniff(f"1s bone red; {ms}ms press")
        assert toy.ear.rolls == bare.ear.rolls
        assert times_ms(toy, "bark")[0] - ms < 15
        assert "noise" not in toy.counts


def test_no_part_is_loaded_before_the_first_bark_and_no_bones_without_a_sensor():
    def loaded(toy, word):
        return [name for name in toy.interpreter.modules if word in name]

    toy, at_first_bark = new_toy(sensor=True, starts_off=True), []
    bark_ms = times_ms(sniff("1s press", starts_off=True), "bark")[0]
    toy.timeline.at(int(bark_ms * 1000), lambda _: at_first_bark.extend(loaded(toy, "motherdog")))
    play("1s press; 5s end", toy)
    assert "motherdog.dog" in at_first_bark
    assert not [name for name in at_first_bark if "part" in name or "colour" in name]
    assert "motherdog.bones.reader" in loaded(toy, "bones")
    assert "motherdog.bones.referee" not in loaded(toy, "bones")
    assert loaded(play("1s press; 1min end"), "bones") == []


BUGS = {
    "in an import": ("bones/sensor.py", "class Broken"),
    "in a later import": ("bones/detector.py", "class Broken"),
    "in the driver": ("bones/chips.py", "RgbChip.read = lambda _: 1 / 0"),
    "with the lamp lit": (
        "bones/chips.py",
        "read = RgbChip.read\nRgbChip.read = lambda chip: 1 / (1 - Pin(6)()) and read(chip)",
    ),
    "in naming": ("bones/colours.py", "Palette.name = lambda *_: 1 / 0"),
    "at bedtime": ("bones/reader.py", "BoneReader.on_bedtime = lambda *_: 1 / 0"),
}


@pytest.mark.parametrize("bug", BUGS)
def test_a_bug_in_her_nose_is_logged_once_and_she_barks_on(bug):
    presses = "3s press; 8s press; 13s press; 18s press; 23s press; 30s end"
    settings = "idle_minutes = 0.5"
    toy = new_toy(settings, flash=patched(*BUGS[bug]), sensor=True)
    assert_same_barks(
        play("1s bone red; 2s bone none;" + presses, toy, crashes=True), play(presses)
    )
    assert not toy.sensor.optics.lit or bug == "at bedtime"
    play("1min expect power off; 1min expect faults 1", toy)
    assert len(faults(toy)) == 1
    assert names(toy, "write").count(files.FAULTS) <= 1
