"""The edges of each colour's wedge, and of a set of bones that she can tell apart."""

import pytest

from motherdog.bones import colours
from motherdog.bones.calibration import Calibration, recall
from motherdog.bones.colours import Palette, less, tint

COMPASS = [(1000, 0), (0, 1000), (-1000, 0), (0, -1000)]
PLAIN = b"format = 1\nempty = 0 0 0\nred = 900 0 0\nyellow = 900 900 0\ngreen = 0 900 0\n"


@pytest.fixture
def palette(monkeypatch):
    """Makes a palette straight from four tints."""
    monkeypatch.setattr(colours, "tint", lambda given: given)
    return Palette


def test_a_tint_is_red_against_green_and_green_against_blue():
    assert tint((0, 0, 0)) == tint((500, 500, 500)) == (0, 0)
    assert tint((7999, 0, 0)) == (888, 0)
    assert tint((0, 3999, 4000)) == (-800, -1)
    assert tint((5, 2, 0)) == (375, 666)


def test_taking_away_more_light_than_there_is_leaves_none():
    assert less((5, 5, 5), (9, 9, 9)) == (0, 0, 0)
    assert less((50, 60, 70), (1, 2, 3)) == (49, 58, 67)


def test_a_colour_reaches_30_degrees_to_each_side(palette):
    names = [palette(COMPASS).name((1000, side)) for side in (-578, -577, 577, 578)]
    assert names == [None, "red", "red", None]


def test_a_colour_must_be_68_percent_as_strong_as_its_bone(palette):
    assert [palette(COMPASS).name((0, far)) for far in (679, 680)] == [None, "yellow"]


def test_between_two_close_bones_one_must_be_twice_as_near(palette):
    close = palette([(1000, 0), (800, 600), (-1000, 0), (-800, -600)])
    assert [close.name((1000, side)) for side in (224, 225)] == ["red", None]


def opposites(red, yellow):
    return [red, yellow, (-red[0], -red[1]), (-yellow[0], -yellow[1])]


@pytest.mark.parametrize(
    ("just_good", "just_bad", "flaw"),
    [
        (((1000, 0), (1000, 577)), ((1000, 0), (1000, 576)), "red and yellow look too alike"),
        (((999, 0), (0, 333)), ((999, 0), (0, 332)), "yellow looks too pale"),
        (
            ((300, 0), (0, 300)),
            ((299, 0), (0, 300)),
            "red looks too pale, and a finger would pass for it",
        ),
        (
            ((1, 999), (-999, 1)),
            ((0, 999), (-999, 1)),
            "the colours are not in the order red, yellow, green, blue",
        ),
    ],
)
def test_a_set_of_bones_is_refused_just_past_each_limit(palette, just_good, just_bad, flaw):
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
def test_bones_within_the_noise_of_each_other_are_alike(palette, size, flaw):
    assert palette(opposites((size, 0), (0, size))).flaw(palette(COMPASS)) == flaw


def test_uncalibrated_she_takes_her_nose_to_reflect_nothing():
    assert recall(b"").empty == Calibration().empty == (0, 0, 0)


def test_counts_may_have_commas_and_five_digits():
    assert recall(PLAIN + b"blue = 1, 2,99999").remember().endswith(b"blue = 1 2 99999\n")


@pytest.mark.parametrize("line", [b"blue = 0 0 100000", b"blue = 0 0 9 9", b"blue"])
def test_anything_else_is_not_three_counts(line):
    with pytest.raises(ValueError, match=r"^blue needs three counts$"):
        recall(PLAIN + line)
