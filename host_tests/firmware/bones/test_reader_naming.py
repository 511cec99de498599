"""A child holds things to her nose."""

import pytest

from firmware.bones.sniffing import said, sniff, steps
from motherdog.bones.colours import COLOURS
from motherdog_tools.virtual.chip.cpu import DORMANT
from motherdog_tools.virtual.parts import circuit
from motherdog_tools.virtual.script import perform
from toybox import faults, names, new_toy, play, spoiled, times_ms

MODELS = ("tcs34725", "apds9960", "opt4048")  # A TCS34727 differs only in its ID.
PLAIN = {
    "red": (900, 300, 250, 1500),
    "yellow": (900, 800, 250, 2000),
    "green": (300, 900, 250, 1500),
    "blue": (250, 300, 900, 1500),
}


@pytest.mark.parametrize("room", ["dark", "daylight 1000lux", "warm 1000lux"])
@pytest.mark.parametrize("chip", MODELS)
def test_she_sniffs_and_names_each_bone_within_half_a_second(chip, room):
    toy = sniff(f"0 sensor plug {chip}; 0 room {room}; 1.9s end")
    assert not said(toy)  # A light that comes on in the middle of a look may get a sniff.
    toy.events.clear()
    play(steps(*COLOURS, from_s=2), toy)
    assert names(toy, "cue") == [cue for name in COLOURS for cue in ("sniff", f"bone_{name}")]
    for index, name in enumerate(COLOURS):
        assert 0 < times_ms(toy, "cue", f"bone_{name}")[0] - (2000 + 3000 * index) < 500
    assert not spoiled(toy) + faults(toy)


@pytest.mark.parametrize("chip", MODELS)
def test_one_bone_straight_after_another_is_the_one_named_at_any_moment(chip):
    for at_ms in range(1400, 1620, 9):  # The step is less than an exposure.
        toy = sniff(
            f"0 sensor plug {chip}; 0.5s bone red; {at_ms}ms bone green; {at_ms + 500}ms end"
        )
        assert said(toy) == ["red", "green"]  # and never the yellow of the two blended


@pytest.mark.parametrize("chip", MODELS)
def test_in_a_bright_room_a_bone_is_named_whenever_in_a_look_it_arrives(chip):
    toy = sniff(f"0 sensor plug {chip}; 0 room daylight 1000lux; 1.9s end")
    for turn in range(30):
        toy.events.clear()
        at_ms = 2000 + 2107 * turn
        play(f"{at_ms}ms bone blue; {at_ms + 900}ms bone none; {at_ms + 2000}ms end", toy)
        assert said(toy) == ["blue"]


@pytest.mark.parametrize("times", [0.1, 1, 10])
@pytest.mark.parametrize("name", PLAIN)
def test_raw_counts_are_named_at_any_brightness(name, times):
    counts = " ".join(str(round(count * times)) for count in PLAIN[name])
    assert said(sniff(f"1s colour {counts}; 1.5s end")) == [name]


@pytest.mark.parametrize(
    ("thing", "answer"),
    [
        ("bone finger", ["unknown"]),
        ("bone finger 0mm", ["unknown"]),
        ("bone table", ["unknown"]),
        ("bone plain", ["unknown"]),
        ("colour 500 500 500 1500", ["unknown"]),
        ("colour 65535 65535 65535 65535", ["unknown"]),
        ("colour 65535 20000 15000 65535", ["unknown"]),
        ("colour 0 0 0 0", []),
        ("colour 9 3 2 15", []),
        ("colour 900 300 250 0", []),  # more red than there is light
        ("colour 0 0 900 100", []),
        ("bone red 20cm", []),
        ("room dark", []),
        ("room warm 5000lux", []),
        ("room daylight 100000lux", []),
    ],
)
def test_she_never_guesses_and_nothing_but_a_bone_keeps_her_up(thing, answer):
    toy = sniff(f"27s {thing}; 31s end", settings="idle_minutes = 0.5")
    assert said(toy) == answer
    assert toy.chip is None


def test_room_light_is_taken_away():
    assert said(sniff("0 room warm 3000lux; 1s bone blue 15mm")) == ["blue"]


def test_a_light_switched_at_any_moment_is_no_bone():
    lines = [f"{1000 + 1007 * n}ms room {('warm 2000lux', 'dark')[n % 2]}" for n in range(60)]
    assert said(sniff(";".join(lines))) == []


def test_a_bone_that_comes_slowly_behind_a_finger_and_wobbles_is_named_once():
    near = [f"{1300 + 40 * n}ms bone blue {max(5, 60 - 4 * n) + n % 3 * 4}mm" for n in range(99)]
    assert said(sniff(";".join(["1s bone finger 30mm", *near, "6s bone finger"]))) == ["blue"]


@pytest.mark.parametrize("between", ["none", "table", "plain"])
def test_the_same_colour_shown_again_is_named_again(between):
    assert said(sniff(f"1s bone red; 2s bone {between}; 2.6s bone red")) == ["red", "red"]


@pytest.mark.parametrize(
    "edge", [("900 300 250 1500", "700 330 270 1400"), ("55 17 14 90", "45 14 12 75")]
)
def test_a_bone_at_the_edge_of_what_she_can_name_is_not_named_over_and_over(edge):
    assert said(sniff(f"1s colour {edge[1]}")) in ([], ["unknown"])
    lines = [f"{1 + n}s colour {edge[n % 2]}" for n in range(20)]
    assert said(sniff(";".join(lines))) == ["red"]


@pytest.mark.parametrize("latch", [True, False])
def test_a_bone_puts_off_bedtime_once_and_then_all_is_dark(latch):
    toy = sniff("20s bone red; 49s end", settings="idle_minutes = 0.5", latch=latch)
    assert toy.supply.total_ua >= circuit.AMPLIFIER_IDLE_UA  # she is still up
    play("52s bone green; 1h end", toy)
    assert said(toy) == ["red"]
    assert toy.chip is None if latch else toy.chip.state == DORMANT
    assert not toy.sensor.optics.lit
    assert latch or toy.sensor.chip.draw_ua() == toy.sensor.chip.ASLEEP_UA


def lit_share(toy, seconds):
    lit = []
    for ms in range(seconds * 1000):
        toy.timeline.at(
            toy.timeline.now_us + ms * 1000, lambda _: lit.append(toy.sensor.optics.lit)
        )
    toy.run_until(toy.timeline.now_us + seconds * 1_000_000)
    return sum(lit) / len(lit)


def test_the_lamp_is_nearly_always_out():
    assert 0 < lit_share(sniff("1s end"), 10) < 0.02
    assert 0.05 < lit_share(sniff("0 room dark; 1s end"), 10) < 0.12


def test_a_nose_that_reflects_its_own_lamp_is_no_bother():
    toy = new_toy(sensor=True, starts_off=True)
    toy.sensor.optics.stray = (150, 140, 110, 400)
    play("1s press;" + steps("red", "red", "blue", from_s=5), toy)
    assert said(toy) == ["red", "red", "blue"]


def test_a_bone_held_up_during_a_roll_is_named_after_it():
    toy = sniff("1s press; 1.1s bone green")
    assert said(toy) == ["green"]
    assert times_ms(toy, "cue")[0] >= times_ms(toy, "bark")[-1] + 595


def test_bones_in_a_flurry_do_not_leave_her_talking():
    toy = sniff(steps(*[f"bone {name}" for name in COLOURS] * 20, every_s=0.25))
    assert times_ms(toy, "cue")[-1] < 21_000 + 3000


@pytest.mark.parametrize(
    "settings", ["sda_pin = 27\nscl_pin = 10\nlamp_pin = 0", "lamp_pin = none"]
)
def test_other_wiring(settings):
    assert said(sniff(steps(*COLOURS), settings=settings)) == list(COLOURS)


def test_as_the_web_page_drives_her():
    toy = new_toy(sensor=True)
    for surface in ("red", "none", "red"):
        perform(toy, "bone", [surface])
        toy.run_until(toy.timeline.now_us + 1_500_000)
    assert said(toy) == ["red", "red"]
