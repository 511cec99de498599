"""In the printed kennel nothing live can be reached, and nothing comes loose."""

import math

import pytest
from manifold3d import Manifold

from hardware.shapes import assembled, drop
from hardware.shapes.fit import collide, free_travel_mm, within_reach

PIN_MM = 0.5  # thinner than a dressmaker's pin or a paper clip
WAYS = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]
SIMPLE_LIVE = {"holder", "pico", "slide_legs", "joints", "hot_parts"}
FULL_LIVE = {"holder", "carrier"}
# She is tried with her body off, and with no colour sensor, which shows in her mouth.
LEFT_OFF = {"dog", "back", "usb_plug", "strip", "tcs34725", "opt4048"}


def together(toy, names):
    return sum((toy[name] for name in names), Manifold())


def touched(toy, live, without=()):
    walls = together(toy, set(toy) - live - LEFT_OFF - set(without))
    return within_reach(walls, {name: toy[name] for name in live}, PIN_MM)


@pytest.fixture(scope="module")
def toy():
    return assembled.simple_toy()


def test_no_pin_reaches_live_metal_in_either_toy(toy):
    assert touched(toy, SIMPLE_LIVE) == set()
    assert touched(assembled.full_toy(), FULL_LIVE) == set()


@pytest.mark.parametrize("part", ["cover", "door", "slide", "speaker", "switch"])
def test_a_pin_gets_in_once_a_part_is_missing(toy, part):
    assert "holder" in touched(toy, SIMPLE_LIVE, without=[part])


def test_a_bent_wire_finds_a_slot_that_is_wider_than_itself():
    coin = {"coin": Manifold.cube((2, 2, 2), center=True).translate((5, 0, 0))}
    case = Manifold.cube((20, 20, 20), center=True) - Manifold.cube((16, 16, 16), center=True)
    slotted = case - Manifold.cube((1.2, 13, 5), center=True).translate((-5, 0, 9))
    assert within_reach(case, coin, PIN_MM) == set()
    assert within_reach(slotted, coin, PIN_MM) == {"coin"}
    assert within_reach(slotted, coin, 1.3) == set()


@pytest.mark.parametrize(
    ("build", "live"), [(assembled.simple_toy, SIMPLE_LIVE), (assembled.full_toy, FULL_LIVE)]
)
def test_no_metal_that_a_child_can_touch_comes_near_anything_live(build, live):
    toy = build()
    outside = together(toy, {"screws", "door_screw", "cover_screws", "slide_screws"} & set(toy))
    assert outside.min_gap(together(toy, live), 5) > 1


def test_the_cover_lies_flat_and_swings_clear_of_a_plug(toy):
    assert free_travel_mm(toy["cover"], toy["kennel"], (1, 0, 0)) == 0
    assert free_travel_mm(toy["cover"], toy["cover_screws"], (-1, 0, 0)) == 0
    _, front, low, _, rear, high = toy["cover_screws"].decompose()[0].bounding_box()
    y, z = (front + rear) / 2, (low + high) / 2
    swung = toy["cover"].translate((0, -y, -z)).rotate((math.copysign(45, y), 0, 0))
    assert not collide(swung.translate((0, y, z)), toy["kennel"] + toy["usb_plug"])
    assert free_travel_mm(toy["usb_plug"], toy["pico"], (1, 0, 0)) == 0


@pytest.mark.parametrize(("part", "held_by", "play_mm"), [
    ("holder", "floor_simple door", 3.5),
    ("pico", "floor_simple pico_screws", 0.3),
    ("slide", "floor_simple slide_screws", 0.3),
])  # fmt: skip
def test_with_no_glue_or_tape_each_part_is_held_every_way(toy, part, held_by, play_mm):
    holding = together(toy, held_by.split())
    assert max(free_travel_mm(toy[part], holding, way) for way in WAYS) <= play_mm


def test_each_tie_goes_through_its_saddle_and_round_a_joint(toy):
    ties = toy["ties"].decompose()
    assert len(ties) == 6
    for tie in ties:
        assert free_travel_mm(tie, toy["floor_simple"], (0, 0, 1)) < 1
        assert collide(tie.hull(), toy["joints"])


@pytest.mark.parametrize(("screws", "part", "count", "depth_mm"), [
    ("pico_screws", "floor_simple", 4, 6), ("cover_screws", "kennel", 2, 3.5),
])  # fmt: skip
def test_each_screw_cuts_a_thread(toy, screws, part, count, depth_mm):
    threads = (toy[screws].translate((0, 0.3, 0)) ^ toy[part]).decompose()
    boxes = [thread.bounding_box() for thread in threads]
    assert [max(b[3] - b[0], b[5] - b[2]) > depth_mm for b in boxes] == [True] * count


def test_r3_and_the_fuse_hang_clear_of_all_plastic(toy):
    plastic = together(toy, ("floor_simple", "kennel", "clamp", "ties", "pico"))
    assert toy["hot_parts"].min_gap(plastic, 10) > 5


def test_the_slide_switchs_knob_is_sunk_and_a_fingertip_reaches_it(toy):
    left, front, tip, right, rear, _ = toy["slide"].bounding_box()
    assert tip > 0.3
    finger = Manifold.sphere(7).translate(((left + right) / 2, (front + rear) / 2, tip - 5))
    assert collide(finger, toy["slide"])
    assert not collide(finger, toy["floor_simple"])


def test_only_the_holders_leads_can_come_into_the_bay(toy):
    _, front, _, _, rear, top = toy["holder"].bounding_box()
    side = toy["floor_simple"].rotate((0, 90, 0)).slice(toy["holder"].bounding_box()[3] + 2)
    holes = [hole for hole in (side.hull() - side).decompose() if hole.bounds()[2] < top + 2]
    holes = [hole for hole in holes if front - 2 < hole.bounds()[1] < hole.bounds()[3] < rear + 2]
    assert len(holes) >= 2
    assert all(hole.offset(-2).is_empty() for hole in holes)


def test_nothing_breaks_in_a_drop():
    stresses = drop.stresses()
    assert {what: s.mpa for what, s in stresses.items() if not 0 < s.mpa < s.breaks_at_mpa} == {}


def test_her_tail_takes_twice_the_pull(toy):
    assert drop.post_mpa(drop.tail(toy["dog"]), 2 * drop.PULL_N) < drop.ACROSS_LAYERS_MPA


def test_the_stress_in_a_known_post_and_a_known_door():
    assert drop.post_mpa(Manifold.cube((2, 6, 50)), 1) == pytest.approx(50 / 4, rel=0.01)
    hole = Manifold.cube((0.1, 0.1, 10), center=True).translate((0, -24, 0))
    plank = Manifold.cube((60, 52, 2), center=True) - hole
    moment = drop.landing_n(drop.CELLS_KG) * 48 / 8
    assert drop.door_mpa(plank) == pytest.approx(moment / (60 * 2**2 / 6), rel=0.01)
