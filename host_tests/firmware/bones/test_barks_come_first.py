"""Whatever the sensor does, the rolls and their timing are as they are without it."""

import errno

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from firmware.bones.sniffing import said, sniff
from motherdog import files
from motherdog_tools.virtual.chip.cpu import AWAKE
from motherdog_tools.virtual.parts.colour.colour_sensor import STATES
from toybox import faults, gaps, names, new_toy, patched, play, spoiled, times_ms

NO_PINS = "sda_pin = none\nscl_pin = none\nlamp_pin = none"
# A bark may come sooner, by the wait for her clocks if she was already awake, and by rounding.
SOONER_MS, LATER_MS = 2.5, 2
FAULTY = [state for state in STATES if state != "plug"]


def timeline(*timed):
    return ";".join(f"{ms}ms {action}" for ms, action in sorted(timed))


def assert_same_barks(toy, bare):
    assert toy.ear.rolls == bare.ear.rolls
    pairs = zip(times_ms(toy, "bark"), times_ms(bare, "bark"), strict=True)
    moved_ms = [with_sensor - without for with_sensor, without in pairs]
    rolled = len(moved_ms) - toy.counts.get("cue repeat", 0) * toy.ear.rolls[-1]
    assert all(-SOONER_MS <= ms <= LATER_MS for ms in moved_ms[:rolled])
    # A repeat is timed from the sounds before it. Each may round by a millisecond, which adds up.
    repeat_ms = moved_ms[rolled:]
    assert all(abs(ms) <= SOONER_MS + len(repeat_ms) + 1 for ms in repeat_ms[:1])
    assert all(abs(ms) <= 1.1 for ms in gaps(repeat_ms))


@settings(max_examples=15, phases=[Phase.generate])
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
def test_a_press_at_any_moment_of_her_looking(state):
    """She is pressed every 50 ms, and every half millisecond while she is busy."""
    bare = play("1s press; 1.1s end", settings=NO_PINS)
    usual_ms = times_ms(bare, "bark")[0] - 1000
    scene, end_ms = f"0 room dark; 0 sensor {state}", 1200 if state == "plug" else 1450
    toy, busy_ms = new_toy(sensor=True), []
    for us in range(1_000_000, 1000 * end_ms, 500):
        toy.timeline.at(us, lambda ms: toy.chip.state == AWAKE and busy_ms.append(ms), us / 1000)
    play(f"{scene}; {end_ms}ms end", toy)
    assert busy_ms
    for ms in (*busy_ms, *range(1000, 1200, 50)):
        toy = sniff(f"{scene}; {ms}ms press; {ms + 30}ms end")
        (bark_ms,) = times_ms(toy, "bark")
        assert -SOONER_MS <= bark_ms - ms - usual_ms <= LATER_MS


@pytest.mark.parametrize("state", FAULTY)
def test_she_finds_it_when_it_returns(state):
    toy = sniff(f"1s sensor {state}; 2s bone red; 10s sensor plug; 11s end")
    assert said(toy) == ["red"]
    assert times_ms(toy, "cue")[0] > 10_000


@pytest.mark.parametrize("state", FAULTY)
def test_one_that_was_bad_from_the_start_is_found_too(state):
    lines = f"0 sensor {state}; 1s press; 20s sensor plug; 23s bone blue"
    assert names(sniff(lines, starts_off=True), "cue") == ["sniff", "bone_blue"]


def test_eio_on_the_bus(monkeypatch):
    def fail(*_):
        raise OSError(errno.EIO)

    toy = sniff("1s end")
    with monkeypatch.context() as patch:
        patch.setattr(toy.sensor, "write", fail)
        play("2s bone red; 3s press; 6s end", toy)
    assert_same_barks(toy, play("3s press"))
    assert said(play("7s end", toy)) == ["red"]
    assert not faults(toy)


def test_a_press_cuts_short_whatever_she_is_saying():
    bare = play("1s press")
    for ms in range(1050, 2000, 70):
        toy = sniff(f"1s bone red; {ms}ms press")
        assert toy.ear.rolls == bare.ear.rolls
        assert times_ms(toy, "bark")[0] - ms < 15
        assert "noise" not in toy.counts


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
    toy = new_toy("idle_minutes = 0.5", flash=patched(*BUGS[bug]), sensor=True)
    assert_same_barks(
        play("1s bone red; 2s bone none;" + presses, toy, crashes=True), play(presses)
    )
    assert not toy.sensor.optics.lit or bug == "at bedtime"
    play("1min expect power off; 1min expect faults 1", toy)
    assert len(faults(toy)) == 1
    assert names(toy, "write").count(files.FAULTS) <= 1
