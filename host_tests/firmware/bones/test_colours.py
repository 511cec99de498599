"""The edges of each colour's wedge, and of a set of bones that she can tell apart."""

import pytest

from motherdog.bones.colours import Palette, less, tint

COMPASS = [(500, 0), (0, 500), (-500, 0), (0, -500)]


def light_of(wanted):
    """Return a light with this tint, by scaling its red and its blue in turn."""
    x, y = ((each + 0.5) / 1000 for each in wanted)
    red = green = blue = 1e7
    for _ in range(50):
        haze = (red + green + blue) / 8
        red, blue = (green + x * (green + haze)) / (1 - x), (green - y * (green + haze)) / (1 + y)
    light = round(red), round(green), round(blue)
    assert tint(light) == wanted
    return light


def palette(tints):
    return Palette([light_of(each) for each in tints])


def test_a_tint_is_red_against_green_and_green_against_blue():
    assert tint((0, 0, 0)) == tint((500, 500, 500)) == (0, 0)
    assert tint((7999, 0, 0)) == (888, 0)
    assert tint((0, 3999, 4000)) == (-800, -1)
    assert tint((5, 2, 0)) == (375, 666)


def test_taking_away_more_light_than_there_is_leaves_none():
    assert less((5, 5, 5), (9, 9, 9)) == (0, 0, 0)
    assert less((50, 60, 70), (1, 2, 3)) == (49, 58, 67)


def test_a_colour_reaches_30_degrees_to_each_side():
    names = [palette(COMPASS).name((1000, side)) for side in (-578, -577, 577, 578)]
    assert names == [None, "red", "red", None]


def test_a_colour_must_be_68_percent_as_strong_as_its_bone():
    assert [palette(COMPASS).name((0, far)) for far in (339, 340)] == [None, "yellow"]


def test_between_two_close_bones_one_must_be_twice_as_near():
    close = palette([(500, 0), (400, 300), (-500, 0), (-400, -300)])
    assert [close.name((1000, side)) for side in (224, 225)] == ["red", None]


def opposites(red, yellow):
    return [red, yellow, (-red[0], -red[1]), (-yellow[0], -yellow[1])]


@pytest.mark.parametrize(
    ("just_good", "just_bad", "flaw"),
    [
        (((500, 0), (435, 251)), ((500, 0), (520, 300)), "red and yellow look too alike"),
        (((600, 0), (0, 200)), ((600, 0), (0, 199)), "yellow looks too pale"),
        (
            ((300, 0), (0, 300)),
            ((299, 0), (0, 300)),
            "red looks too pale, and a finger would pass for it",
        ),
        (
            ((1, 500), (-500, 1)),
            ((0, 500), (-500, 1)),
            "the colours are not in the order red, yellow, green, blue",
        ),
    ],
)
def test_a_set_of_bones_is_refused_just_past_each_limit(just_good, just_bad, flaw):
    usual = palette(COMPASS)
    assert palette(opposites(*just_good)).flaw(usual) is None
    assert palette(opposites(*just_bad)).flaw(usual) == flaw


@pytest.mark.parametrize(
    ("size", "flaw"),
    [
        (39, "red and yellow look too alike"),
        (79, "red and yellow look too alike"),
        (80, "red looks too pale, and a finger would pass for it"),
    ],
)
def test_bones_within_the_noise_of_each_other_are_alike(size, flaw):
    assert palette(opposites((size, 0), (0, size))).flaw(palette(COMPASS)) == flaw
