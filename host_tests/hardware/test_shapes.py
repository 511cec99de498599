"""The committed meshes of Mother dog and her kennel, tried against the bought parts."""

import math
import shutil
from itertools import combinations

import pytest
import trimesh
from manifold3d import CrossSection, Manifold

from hardware import FOLDER, generated
from hardware.shapes import assembled, forces, meshes
from hardware.shapes.fit import (
    CYLINDER_MM,
    DEEP_SIDE_MM,
    collide,
    free_travel_mm,
    solid,
    starts_in_the_air,
    sticks_out_mm,
    unsupported_mm2,
)

FLOORS = ("floor_simple", "floor_carrier")
UP, DOWN, FORWARDS, BACKWARDS = (0, 0, 1), (0, 0, -1), (0, -1, 0), (0, 1, 0)
PRINT_ERROR_MM = 0.3


@pytest.fixture(scope="module")
def toy():
    return assembled.every_part()


@pytest.mark.parametrize("name", meshes.PRINTED)
def test_each_stl_is_one_watertight_piece_that_prints_without_support(name):
    stl = meshes.PRINTED[name].on_the_bed()
    assert stl.is_volume
    assert stl.body_count == 1
    assert stl.extents.max() < 120
    assert stl.area_faces[stl.triangles[:, :, 2].max(axis=1) < 0.01].sum() > 150
    assert unsupported_mm2(solid(stl)) < 2
    assert starts_in_the_air(solid(stl)) == []


def test_the_support_gauge_on_known_pieces():
    leg, beam = Manifold.cube((5, 5, 10)), Manifold.cube((30, 5, 3)).translate((0, 0, 10))
    assert unsupported_mm2(leg + beam) > 100
    assert unsupported_mm2(leg + beam + leg.translate((25, 0, 0))) == 0
    assert unsupported_mm2(Manifold.cylinder(10, 5, 15)) == 0
    assert unsupported_mm2(Manifold.cylinder(10, 5, 25)) > 10
    ear = Manifold.cube((1, 1, 4)).translate((20, 0, 7))
    assert starts_in_the_air(leg + beam) == []
    assert starts_in_the_air(leg + beam + ear) == [7.125]


def test_the_folder_holds_each_mesh_and_no_other_and_is_small():
    files = list((FOLDER / "meshes").glob("*.stl"))
    assert set(files) == {FOLDER / printed.name for printed in meshes.PRINTED.values()}
    assert sum(file.stat().st_size for file in files) < 3_500_000


def test_a_mesh_can_still_be_made_and_goes_stale_with_its_sources(tmp_path, monkeypatch):
    clamp = meshes.PRINTED["clamp"]
    assert not clamp.is_current(tmp_path)
    clamp.write(tmp_path)
    assert clamp.is_current(tmp_path)
    assert clamp.in_place(tmp_path).bounds == pytest.approx(meshes.mesh("clamp").bounds, abs=0.01)
    assert clamp.on_the_bed(tmp_path).volume == pytest.approx(clamp.on_the_bed().volume, rel=0.01)
    shutil.copytree(meshes.SOURCES, tmp_path / "shapes/scad")
    monkeypatch.setattr(generated, "FOLDER", tmp_path)
    assert clamp.is_current(tmp_path)
    with open(tmp_path / "shapes/scad/sizes.scad", "a") as sizes:
        sizes.write("gap = 0.5;\n")
    assert not clamp.is_current(tmp_path)


@pytest.mark.parametrize(
    ("build", "meant"), [(assembled.simple_toy, []), (assembled.full_toy, ["tcs34725 opt4048"])]
)
def test_everything_fits_together(build, meant):
    parts = build()
    assert len(parts) > 20
    pairs = combinations(parts, 2)
    clashes = {f"{one} {other}" for one, other in pairs if collide(parts[one], parts[other])}
    assert clashes == {"cover usb_plug", *meant}


@pytest.mark.parametrize("floor", FLOORS)
def test_a_bigger_holder_would_not_fit(toy, floor):
    assert collide(toy["holder"].scale((1.05, 1, 1)), toy[floor])


def test_she_lies_wholly_on_the_roof(toy):
    roof_z = toy["kennel"].bounding_box()[5]
    assert (toy["dog"].slice(roof_z + 0.1) - toy["kennel"].slice(roof_z - 0.1).hull()).is_empty()


def test_her_back_closes_the_switch_and_lands_on_the_roof_before_it_bottoms_out(toy):
    slack_mm = free_travel_mm(toy["back"], toy["stem"], DOWN)
    assert slack_mm > PRINT_ERROR_MM
    stop_mm = free_travel_mm(toy["back"], toy["kennel"], DOWN)
    assert stop_mm == pytest.approx(
        meshes.size("back_slack") + meshes.size("switch_push"), abs=0.06
    )
    assert forces.CLOSES_MM[1] + PRINT_ERROR_MM < stop_mm - slack_mm
    assert stop_mm - slack_mm < forces.BOTTOMS_OUT_MM - PRINT_ERROR_MM
    rest = toy["dog"] + toy["switch"] + toy["screws"]
    assert free_travel_mm(toy["back"], rest, DOWN) > stop_mm + PRINT_ERROR_MM


def test_the_spring_holds_her_back_against_a_lip_that_it_cannot_pass(toy):
    assert free_travel_mm(toy["spring"], toy["back"], UP) == 0
    assert free_travel_mm(toy["spring"], toy["kennel"], DOWN) == 0
    assert toy["spring"].bounding_box()[3] * 2 == pytest.approx(forces.SPRING_OUTSIDE_MM)
    assert free_travel_mm(toy["back"], toy["dog"], UP) < 0.1
    assert (toy["back"].translate((0, 0, 5)) ^ toy["dog"]).volume() > 200


def test_her_back_is_light_to_press_and_always_comes_up():
    assert forces.press_n()[1] < 2.5
    assert forces.rubbing() < 0.7
    assert forces.least_lift_n() > 3 * forces.weight_n()
    assert forces.spring_n(0)[0] > forces.weight_n()


def test_the_stop_and_the_roof_take_twice_a_childs_weight():
    assert 2 * max(forces.stop_mpa(), forces.roof_mpa()) < forces.PLA_STRENGTH_MPA


def test_the_section_modulus_of_a_plank_and_a_tube():
    plank = CrossSection.square((4, 30)).translate((7, 2))
    assert forces.section_modulus(plank) == pytest.approx(30 * 4**2 / 6)
    tube = CrossSection.circle(10, 200) - CrossSection.circle(8, 200)
    assert forces.section_modulus(tube) == pytest.approx(math.pi * (10**4 - 8**4) / 40, rel=0.01)


def test_no_flat_lid_can_press_her_back(toy):
    assert (toy["back"] - (toy["dog"] + toy["kennel"]).hull()).is_empty()


@pytest.mark.parametrize(("parts", "way", "past"), [
    ("back", DOWN, "dog"), ("tcs34725", DOWN, "dog"), ("switch", UP, "kennel"),
    ("holder", DOWN, "floor_simple floor_carrier"), ("spring", DOWN, "back"),
    ("speaker clamp", BACKWARDS, "kennel"), ("floor_carrier carrier", DOWN, "kennel clamp speaker"),
    ("pico slide slide_legs", UP, "floor_simple"),
    ("floor_simple pico joints hot_parts ties", DOWN, "kennel clamp speaker"),
])  # fmt: skip
def test_each_part_has_a_straight_way_in(toy, parts, way, past):
    moving, fixed = (sum((toy[n] for n in names.split()), Manifold()) for names in (parts, past))
    for mm in range(1, 40, 2):
        assert not collide(moving.translate([mm * along for along in way]), fixed)


@pytest.mark.parametrize("floor", FLOORS)
def test_the_door_is_hooked_at_one_end_and_screwed_at_the_other(toy, floor):
    assert free_travel_mm(toy["door"], toy[floor], DOWN) < 0.6
    assert free_travel_mm(toy["door"], toy["door_screw"], DOWN) < 0.2
    assert free_travel_mm(toy["door"], toy["door_screw"], UP) < 1  # the lock nut: it is captive


@pytest.mark.parametrize("floor", FLOORS)
def test_the_door_cannot_slide_off_its_hook(toy, floor):
    hook = toy[floor].trim_by_plane((0, 1, 0), 0)
    slide_mm = free_travel_mm(toy["door"], toy[floor], FORWARDS) + 4 * PRINT_ERROR_MM
    assert free_travel_mm(toy["door"].translate((0, -slide_mm, 0)), hook, DOWN) < 2.5


@pytest.mark.parametrize("floor", FLOORS)
def test_the_door_swings_open_as_its_screw_comes_out(toy, floor):
    *_, tip_y, tip_z = toy["door"].bounding_box()
    slide_mm = free_travel_mm(toy["door"], toy[floor], FORWARDS)
    for degrees in range(1, 8):  # the screw leaves its nut at 6
        swung = toy["door"].translate((0, -tip_y, -tip_z)).rotate((degrees, 0, 0))
        assert not collide(swung.translate((0, tip_y - slide_mm, tip_z)), toy[floor])


def test_the_clamp_presses_on_the_speakers_rim_and_on_nothing_else(toy):
    assert free_travel_mm(toy["speaker"], toy["kennel"], FORWARDS) == 0
    assert free_travel_mm(toy["clamp"], toy["speaker"], FORWARDS) == 0
    assert free_travel_mm(toy["clamp"], toy["kennel"], FORWARDS) > 2 * PRINT_ERROR_MM
    for way in (UP, DOWN, (1, 0, 0)):
        assert free_travel_mm(toy["speaker"], toy["clamp"], way) < 0.5
    threads = toy["screws"].translate((0.5, 0, 0)) ^ toy["clamp"]
    assert [round(t.bounding_box()[4] - t.bounding_box()[1]) for t in threads.decompose()] == [5, 5]


def test_a_third_of_the_grille_is_open_and_no_finger_goes_through(toy):
    wall, speaker = (toy[name].rotate((90, 0, 0)) for name in ("kennel", "speaker"))
    cone = speaker.project().offset(-2)
    holes = cone - wall.slice(speaker.bounding_box()[2] - 2)
    assert holes.area() > cone.area() / 3
    assert holes.offset(-1.5).is_empty()


def test_the_led_cannot_come_out_forwards():
    toy = assembled.full_toy()
    assert free_travel_mm(toy["led"], toy["kennel"], FORWARDS) < 0.2


# The chip and the LED, from the board's centre.
@pytest.mark.parametrize(("sensor", "places"), [("tcs34725", (0.3, -2.9)), ("opt4048", (0, 5.5))])
def test_each_sensor_stops_where_it_and_its_lamp_see_out_of_her_mouth(toy, sensor, places):
    _, _, low, _, back, high = toy[sensor].bounding_box()
    board = toy[sensor].trim_by_plane(BACKWARDS, back - 1)
    assert free_travel_mm(board, toy["dog"], UP) < 0.5
    assert free_travel_mm(board, toy["dog"], DOWN) == 5
    for x in places:
        beam = Manifold.cube((3, 40, 3), center=True).translate((x, back - 20, (low + high) / 2))
        assert not collide(beam, toy["dog"])
    left, _, _, right, _, _ = toy["tcs34725"].bounding_box()
    for x in (left - 1.5, right + 0.5):  # and its slot does not break through her cheeks
        cheek = Manifold.cube((1, 5, high - low)).translate((x, back - 5, low))
        assert (cheek - toy["dog"]).volume() < 0.05


@pytest.mark.parametrize("source", sorted({p.source for p in meshes.PRINTED.values()}))
def test_no_printed_piece_is_a_small_part(source):
    stl = next(p for p in meshes.PRINTED.values() if p.source == source).on_the_bed()
    longer_than_the_cylinder = stl.extents.max() > math.hypot(CYLINDER_MM, DEEP_SIDE_MM)
    assert longer_than_the_cylinder or sticks_out_mm(stl) > 1.5


@pytest.mark.parametrize(
    ("piece", "fits"),
    [
        (trimesh.creation.cylinder(10.5 / 2, 44.5), True),  # an AAA cell
        (trimesh.creation.cylinder(14.5 / 2, 60), False),
        (trimesh.creation.cylinder(0.5, 62), True),  # only on the slant
        (trimesh.creation.cylinder(0.5, 66), False),
        (trimesh.creation.icosphere(2, 31 / 2), True),
        (trimesh.creation.icosphere(2, 33 / 2), False),
    ],
)
def test_the_cylinder_gauge_on_known_pieces(piece, fits):
    assert (sticks_out_mm(piece) < 0) == fits
