"""With no latch to cut the power, no load may reset her again and again."""

import pytest

from motherdog import files
from motherdog_tools.testing import PixelStrip
from motherdog_tools.virtual.parts.analyser import Analyser
from motherdog_tools.virtual.promises import broken_promise
from toybox import at_rest, names, new_build, play, spoiled

SENSOR = {"sensor": True, "settings": {"sda_pin": 4, "scl_pin": 5, "lamp_pin": 6}}
GREEDY = """
from machine import Pin
from neopixel import NeoPixel
from motherdog import Part
class Greedy(Part):
    def __init__(self):
        print("started")
        self.due_ms = self.dog.now_ms() + {after_ms}
    def step(self, now_ms):
        if now_ms < self.due_ms:
            return self.due_ms
        strip = NeoPixel(Pin(10), 4)
        strip.fill((255, 255, 255))
        strip.write()
    def off(self):
        NeoPixel(Pin(10), 4).write()
PARTS = [Greedy()]"""


@pytest.fixture
def greedy(tmp_path):
    def build(after_ms=0, name="simple"):
        (tmp_path / "extras.py").write_text(GREEDY.format(after_ms=after_ms))
        return new_build(name, PixelStrip(10, 4), extras=tmp_path / "extras.py")

    return build


@pytest.mark.parametrize("cells", ["3.1V 15ohm", "3.6V 22ohm", "4.5V 36ohm"])
def test_the_sensors_lamp_does_not(cells):
    toy = play(f"1s battery {cells}; +0s press; +10min end", new_build("simple", **SENSOR))
    assert 1 <= len(names(toy, "brown_out")) <= 3
    assert broken_promise(toy) is None


@pytest.mark.parametrize("after_ms", [0, 60_000])
@pytest.mark.parametrize("build", ["simple", "simple-amplifier", "zero"])
def test_a_familys_load_does_not_though_the_cells_seem_good(greedy, build, after_ms):
    toy = play("0 battery 4.7V 14ohm; 0 power cut; 20min end", greedy(after_ms, build))
    assert 1 <= len(names(toy, "brown_out")) <= 3
    assert broken_promise(toy) is None
    play("+21min battery 4.5V; +0s press; +5s expect rolls 1; +2min end", toy)
    assert toy.console[-1] == "started" and files.STARTS not in toy.files


@pytest.mark.parametrize("settings", [{}, {"cells": "none"}])
@pytest.mark.parametrize("ohms", [16, 17])
def test_the_boards_own_led_does_not(settings, ohms):
    story = f"2s press; 5s battery 3.1V {ohms}ohm; +1s press; +60s expect promises"
    assert len(names(play(story, new_build("simple", settings=settings)), "brown_out")) <= 3


@pytest.mark.parametrize(
    ("build", "cells"), [("breadboard", "2.7V 15ohm"), ("simple-amplifier", "4.7V 46ohm")]
)
def test_the_amplifier_does_not_and_a_press_starts_it(build, cells):
    toy = play(
        f"0 battery {cells}; 4min expect promises; +0s battery 4.5V; +1s press", new_build(build)
    )
    assert len(names(toy, "brown_out")) <= 3
    assert (len(toy.ear.rolls), spoiled(toy)[-1][1]) == (1, "brown_out")


def test_with_the_latch_a_roll_that_the_cells_cut_off_at_once_is_made_anew():
    story = "0 press; 0 battery 2.5V; 9ms battery 2.0V; 10ms battery 4.5V; 20s expect promises"
    assert len(play(story, new_build("toy")).ear.rolls) == 2


def test_parts_that_waited_do_not_start_in_her_sleep(greedy):
    toy = play("0 battery 3.3V; 1s power cut; 5min usb on; +20s usb off; +1min end", greedy())
    assert toy.console == ["started"]  # That was before the cut.


def test_the_promise_notices_endless_resets(greedy):
    toy = greedy()
    toy.files["/lib/motherdog/recovery/weak_cells.py"] += b"\n_count_this_start = lambda _: True"
    toy.first_files = dict(toy.files)
    play("0 battery 4.7V 14ohm; 0 power cut; 10s end", toy)
    assert "resetting again and again" in broken_promise(toy)


def test_on_good_cells_her_parts_start_at_each_switch_on(greedy):
    toy = play("+5s power off; +1s power on; +2s press;" * 5, greedy())
    assert toy.console == ["started"] * 6


def test_after_two_starts_with_no_press_they_wait_for_one(greedy):
    toy = play("+1s power off; +1s power on;" * 3 + "+5s end", greedy())
    assert toy.console == ["started"] * 3
    assert play("20s press", toy).console == ["started"] * 4


def test_a_dog_with_no_parts_writes_nothing_at_switch_on():
    assert names(play("1s power off; 2s power on; 5s press", new_build("simple")), "write") == []


@pytest.mark.parametrize("board", ["pico", "pico-w"])
@pytest.mark.parametrize("volts", [2.6, 2.9, 3.05, 3.3])
def test_weak_cells_give_no_reset_loop(board, volts):
    for ohms in range(6, 30, 3):
        toy = play(f"1s battery {volts}V {ohms}ohm; 2s press; 5min end", board=board, latch=False)
        assert toy.counts.get("power_on", 0) <= 3  # at most one for each thing that happens to her
        assert at_rest(toy)


def test_on_weak_cells_she_warns_if_she_can():
    toy = play("1s battery 3.05V 15ohm; 2s press; 2min end", latch=False)
    assert (names(toy, "cue"), at_rest(toy)) == (["battery_empty"], True)


@pytest.mark.parametrize(("settings", "blinks"), [({}, 2), ({"cells": "none"}, 0)])
def test_after_too_many_starts_she_still_blinks_if_a_reading_vouches_for_it(settings, blinks):
    toy = new_build("simple", settings=SENSOR["settings"] | settings, sensor=True)
    play("+1s power off; +1s power on;" * 3 + "+2s end", toy)
    (analyser := Analyser()).attach(toy.pico)
    play("10s power off; 11s power on; 14s end", toy)
    assert [change[1:] for change in analyser.changes].count((25, 1)) == blinks
