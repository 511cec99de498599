"""The bought box's plan and its sleeve, tried against the parts."""

from itertools import combinations

import pytest
from manifold3d import CrossSection, Manifold

from hardware import FOLDER
from hardware.shapes import drop
from hardware.shapes.fit import collide
from hardware.shapes.forces import GRAVITY
from hardware.shapes.symbols import polygons
from motherdog_tools.printing import bought
from motherdog_tools.printing.box import plan, sleeve

HEAD_MM, NUT_MM = {2: 3.8, 3: 5.6}, 6.4  # a screw's head by its drill, and an M3 nut's corners
POST_MM = 6  # the most that the lid's posts are taken to lift the shelf
TIE_KG = 18


def circle(at, diameter):
    return CrossSection.circle(diameter / 2, 32).translate((at.x, at.y))


def outline(place):
    return CrossSection.square((place.across, place.down), center=True).translate(
        (place.x, place.y)
    )


def together(sections):
    return sum(sections, CrossSection())


def window(drawn):
    [corners] = polygons(drawn)
    return (CrossSection([corners]) + CrossSection([corners[::-1]])).mirror((0, 1))


def test_the_shelfs_parts_lie_on_it_and_apart():
    shelf = CrossSection.square(plan.SHELF_MM[:2], center=True)
    taken = [*map(outline, plan.PLACES), *(circle(h, plan.WASHER_MM) for h in plan.SHELF_SCREWS)]
    assert (together(taken) - shelf).is_empty()
    assert all((one.offset(1) ^ other).is_empty() for one, other in combinations(taken, 2))


def test_there_is_wood_round_every_hole_in_the_shelf_and_none_is_over_a_post():
    shelf = CrossSection.square(plan.SHELF_MM[:2], center=True)
    holes = [circle(hole, hole.drill_mm) for hole in plan.SHELF_HOLES]
    assert (together(holes).offset(1.4) - shelf).is_empty()
    assert all((one.offset(1.4) ^ other).is_empty() for one, other in combinations(holes, 2))
    assert all(post + 6 < mm for post, mm in zip(plan.LID_POSTS_MM, plan.SHELF_MM))


def test_the_screws_that_a_child_can_touch_keep_clear_of_every_part():
    nuts = together(circle(hole, NUT_MM) for hole in plan.SHELF_SCREWS)
    assert (nuts.offset(3) ^ together(map(outline, plan.PLACES))).is_empty()


def test_a_usb_plug_clears_the_shelf():
    socket_y = outline(plan.PICO).bounds()[1] - 1.3
    assert socket_y + plan.SHELF_MM[1] / 2 < 0.5


@pytest.mark.parametrize("degrees", [0, 180])
def test_the_lid_closes_whichever_way_round_it_is(degrees):
    long, wide, high = plan.INSIDE_MM
    room = Manifold.cube((long, wide, high)).translate((-long / 2, -wide / 2, 0))
    shelf = CrossSection.square(plan.SHELF_MM[:2], center=True).extrude(POST_MM + 3 + 12)
    cells = outline(plan.HOLDER).offset(5).extrude(POST_MM + 3 + bought.HOLDER_MM[2] + 3)
    on_the_lid = (shelf + cells).rotate((0, 0, degrees))
    assert (on_the_lid - room).is_empty()
    button = circle(plan.BUTTON, plan.BUTTON_RIM_MM).extrude(15).translate((0, 0, high - 15))
    assert not collide(button, on_the_lid)
    at_the_ends_mm = (bought.SLIDE_BODY_MM[2], sum(bought.SPEAKER_BASKET_MM[1:]) + 1.3, 10)
    assert max(at_the_ends_mm) < (long - plan.SHELF_MM[0]) / 2
    assert bought.SPEAKER_MM[0] + 2 * 1.5 < plan.OUTSIDE_MM[2] - 2 * plan.WALL_MM


def test_each_washer_laps_the_speakers_rim_and_the_screws_fence_it_in():
    middle = plan.Hole(0, 0, 0)
    rim, basket = (circle(middle, mm[0]) for mm in (bought.SPEAKER_MM, bought.SPEAKER_BASKET_MM))
    for screw in plan.SPEAKER_SCREWS:
        assert (circle(screw, plan.WASHER_MM) ^ rim).area() > 5
        assert (circle(screw, plan.WASHER_MM) ^ basket).is_empty()
    shanks = together(circle(screw, 3) for screw in plan.SPEAKER_SCREWS)
    assert (rim ^ shanks).is_empty()
    for slip in ((3, 0), (-3, 0), (0, 3), (0, -3)):
        assert not (rim.translate(slip) ^ shanks).is_empty()


def test_the_speaker_and_the_slide_switch_close_their_holes():
    grille = together(circle(hole, hole.drill_mm) for hole in plan.GRILLE)
    cone = circle(plan.Hole(0, 0, 0), bought.SPEAKER_BASKET_MM[0])
    assert (grille - cone).is_empty()
    assert grille.area() > cone.area() / 4
    assert all(s + 2 < plate for s, plate in zip(bought.SLIDE_SLOT_MM, bought.SLIDE_PLATE_MM))


def test_the_sleeve_covers_no_hole_switch_or_screw():
    def heads(screws):
        return together(circle(screw, HEAD_MM[screw.drill_mm]) for screw in screws)

    grille = together(circle(hole, hole.drill_mm) for hole in plan.GRILLE)
    slot = CrossSection.square(bought.SLIDE_SLOT_MM, center=True)
    assert ((grille + heads(plan.SPEAKER_SCREWS)).offset(1) - window(sleeve.DOORWAY)).is_empty()
    assert ((slot + heads(plan.SLIDE_SCREWS)).offset(1) - window(sleeve.SLIDE_WINDOW)).is_empty()
    assert (circle(plan.BUTTON, plan.BUTTON_RIM_MM) - window(sleeve.BUTTON_WINDOW)).is_empty()
    assert plan.OUTSIDE_MM[2] > sleeve.HIGH  # the lid's screws are underneath


def test_the_ties_hold_the_cells_in_a_drop_as_the_page_says():
    pull_n, rated_n = drop.landing_n(drop.CELLS_KG), len(plan.HOLDER_TIES) * TIE_KG * GRAVITY
    assert pull_n < rated_n
    page = (FOLDER / "docs/methods.md").read_text(encoding="utf-8")
    assert all(f"{round(newtons, -1):.0f} N" in page for newtons in (pull_n, rated_n))
    assert plan.NAME in (FOLDER / "docs/box.md").read_text(encoding="utf-8")
