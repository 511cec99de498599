"""The self-test names the chip, and takes the look that `mother-dog calibrate` asks for."""

import pytest

from motherdog.bones.calibration import Calibration
from motherdog.bones.colours import tint
from toybox import new_toy, play


def look(lines, **options):
    toy = play(f"0 usb on; 1s interrupt; {lines}; 2s end", sensor=True, **options)
    toy.timeline.horizon_us += 1_000_000
    toy.interpreter.run_source("from motherdog.pico.selftest import *; seen = SelfTest().look()")
    assert toy.sensor.optics.lit == (toy.settings.lamp_pin is None)
    return toy.interpreter.main["seen"]


def test_it_gives_the_bones_light_apart_from_the_rooms():
    light, room = look("1.5s bone blue")
    assert Calibration().palette.name(tint(light)) == "blue"
    assert 0 < room < sum(light)


def test_with_no_pin_for_the_lamp_all_light_is_taken_for_the_bones():
    assert look("1.5s bone blue", settings="lamp_pin = none")[1] == 0


@pytest.mark.parametrize("trouble", ["sensor unplug", "sensor rubbish", "sensor stuck"])
def test_it_gives_nothing_if_she_cannot_see(trouble):
    assert look(f"1.5s {trouble}") is None


@pytest.mark.parametrize(
    ("state", "chip"),
    [
        ("plug tcs34727", "TCS34725"),
        ("plug apds9960", "APDS-9960"),
        ("plug opt4048", "OPT4048"),
        ("stuck", None),
    ],
)
def test_the_self_test_names_the_chip(state, chip):
    toy = play(f"0 sensor {state}; 0 usb on; 1s interrupt; 2s end", new_toy(sensor=True))
    toy.interpreter.run_source(
        "from motherdog.pico.selftest import SelfTest\nfacts = SelfTest().facts()"
    )
    assert toy.interpreter.main["facts"]["sensor"] == chip
    assert not toy.sensor.optics.lit
