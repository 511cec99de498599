"""The board's own LED tells firmware, button and speaker apart, with no computer."""

from itertools import pairwise

import pytest

from motherdog_tools.testing import VirtualDog
from toybox import analysed, gaps, names, new_build, play, seed_for, times_ms

SWITCH_ON = ("power off", "power on")
LAMP = """
from machine import Pin
from motherdog import Part
class Lamp(Part):
    def __init__(self): Pin({}, Pin.OUT, value=1)
PARTS = [Lamp()]"""


def blinks(dog, *lines, seconds=4):
    """Return how long each blink lasts, in ms, after these scenario lines."""
    before = len(dog.pin(25).history)
    for line in lines:
        dog.do(line)
    dog.wait(seconds)
    changes = dog.pin(25).history[before:]
    return [end - start for (start, level), (end, _) in pairwise(changes) if level == 1]


@pytest.mark.parametrize("board", ["pico", "pico2"])
def test_she_blinks_twice_at_switch_on_and_makes_no_sound(board):
    dog = VirtualDog(build="simple", board=board)
    assert blinks(dog, *SWITCH_ON) == pytest.approx([100, 100], abs=20)
    assert (dog.barks, dog.cues) == (0, [])


@pytest.mark.parametrize("build", ["simple", "simple-i2s", "toy"])
def test_she_blinks_once_for_each_bark(build):
    dog = VirtualDog(build=build, seed=1)
    assert [len(blinks(dog, "press")) for _ in range(6)] == dog.rolls
    assert len(set(dog.rolls)) > 1


def test_it_is_lit_for_the_whole_of_each_bark():
    toy, edges_ms = analysed("5s press", seed=seed_for(3))
    assert edges_ms[25, 1][-3:] == pytest.approx(times_ms(toy, "bark"), abs=10)
    assert edges_ms[25, 0][-3:] == pytest.approx(times_ms(toy, "led_off"), abs=1)


def test_she_blinks_though_the_speaker_is_on_the_wrong_pin():
    dog = VirtualDog(build="simple", wiring={"speaker_pin": 10}, settings={"most_barks": 1})
    assert (len(blinks(dog, "press")), dog.barks) == (1, 0)


def test_a_press_that_gives_no_roll_still_blinks():
    dog = VirtualDog(build="simple", settings={"most_barks": 1})
    blinks(dog, "press", seconds=0.5)
    assert (blinks(dog, "press"), dog.rolls) == (pytest.approx([100], abs=20), [1])


@pytest.mark.parametrize("last", ["press", "down"])
def test_it_is_dark_in_sleep(last):
    toy = play(f"1s {last}; 5min expect pin 25 low; +0s end", new_build("simple"))
    assert toy.supply.total_uw == 4500


def test_it_stays_dark_on_cells_that_it_might_overload():
    dog = VirtualDog(build="simple")
    assert blinks(dog, "battery 2.8V", *SWITCH_ON) == blinks(dog, "press") == []


@pytest.mark.parametrize("name", ['"LED"', "25"])
def test_a_part_that_opens_it_has_it_to_itself(tmp_path, name):
    (tmp_path / "extras.py").write_text(LAMP.format(name))
    toy = new_build("simple", extras=tmp_path / "extras.py")
    play("1s press; 5s press; 10min expect pin 25 high; +0s power cut; +3s end", toy)
    assert (names(toy, "pin"), toy.faults()) == (["GP25 floating", "GP25 high"], [])


def test_her_own_blinks_are_no_events():
    toy = play("1s power cut; 3s press", new_build("simple"))
    assert names(toy, "pin") == names(toy, "led_on") == []


def test_a_w_board_shows_nothing_because_its_led_is_on_the_radio():
    dog = VirtualDog(build="simple", board="pico-w")
    assert max(blinks(dog, "press")) < 2  # GP25 connects the gauge.


def test_the_greeting_is_two_blinks_of_100_ms():
    _, edges_ms = analysed("1s power cut; 3s end", settings="hold_pin = none\nsda_pin = none")
    on_ms = edges_ms[25, 1][-2:]
    edges = sorted(on_ms + [ms for ms in edges_ms[25, 0] if ms > on_ms[0]])
    assert gaps(edges) == pytest.approx([101] * 3, abs=2)
