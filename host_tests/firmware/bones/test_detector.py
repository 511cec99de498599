"""One answer for each thing that is shown to her, however the sights of it wobble."""

from types import SimpleNamespace

import pytest

from motherdog.bones.calibration import Calibration
from motherdog.bones.detector import SOMETHING, UNSURE, BoneDetector

PALETTE = Calibration().palette


def sight(tint, level=1000, faint=False, glare=False):
    return SimpleNamespace(tint=tint, level=level, faint=faint, glare=glare)


RED, BLUE, GREY = (360, 100), (-150, -280), (40, 100)
NOTHING = sight(GREY, 0, faint=True)


class Nose:
    def __init__(self, first=NOTHING):
        self.detector, self.now_ms = BoneDetector(), 0
        self.first_news = self.show(first)

    def show(self, seen, for_ms=1000):
        """Return each piece of news, and how long she took over it."""
        news = {}
        for ms in range(for_ms):
            if answer := self.detector.saw(self.now_ms + ms, seen, PALETTE):
                news[answer] = ms
        self.now_ms += for_ms
        return news


def test_she_sniffs_at_once_names_a_bone_in_65_ms_and_gives_fingers_700():
    assert Nose().show(sight(RED)) == {SOMETHING: 0, "red": 65}
    assert Nose().show(sight(GREY)) == {SOMETHING: 0, UNSURE: 700}
    assert Nose().show(sight(RED, glare=True)) == {SOMETHING: 0, UNSURE: 700}


def test_she_is_eager_from_the_sniff_to_the_answer_or_for_1200_ms():
    nose = Nose()
    assert nose.detector.eager_until_ms == 0
    nose.show(sight(GREY), 100)
    assert nose.detector.eager_until_ms == 1000 + 1200
    nose.show(sight(GREY))
    assert nose.detector.eager_until_ms == 0


def test_the_lamp_is_wanted_until_nothing_has_been_there_for_65_ms():
    assert BoneDetector().curious
    nose = Nose(sight(RED))
    assert nose.detector.curious
    nose.show(NOTHING, 65)
    assert nose.detector.curious
    nose.show(NOTHING, 1)
    assert not nose.detector.curious


@pytest.mark.parametrize(("drift", "named_ms"), [(60, 15), (61, 65)])
def test_a_bone_whose_tint_is_still_changing_is_not_named_yet(drift, named_ms):
    nose = Nose()
    nose.show(sight(RED), 50)
    assert nose.show(sight((RED[0] + drift, RED[1]))) == {"red": named_ms}


def test_a_finger_that_changes_tint_is_still_answered_on_time():
    nose = Nose()
    nose.show(sight(GREY), 500)
    assert nose.show(sight((GREY[0] + 70, GREY[1]))) == {UNSURE: 200}


def test_what_was_there_when_she_woke_is_ignored_unless_it_is_a_bone():
    assert Nose(sight(GREY)).first_news == {}
    assert "red" in Nose(sight(RED)).first_news


@pytest.mark.parametrize(("level", "new"), [(2000, False), (2001, True)])
def test_a_nameless_thing_is_new_only_if_it_is_over_twice_as_bright_as_the_last(level, new):
    woke_to_it, answered_it = Nose(sight(GREY, 1000)), Nose()
    answered_it.show(sight(GREY, 1000))
    for nose in (woke_to_it, answered_it):
        assert bool(nose.show(sight(GREY, level))) == new


@pytest.mark.parametrize(
    ("between", "for_ms", "greeted"),
    [
        (NOTHING, 65, False),
        (NOTHING, 66, True),
        (sight(RED, 500, faint=True), 999, False),
        (sight(RED, 499, faint=True), 999, True),
        (sight(RED, 100), 999, False),
        (sight((RED[0], RED[1] + 150)), 999, False),
        (sight((RED[0], RED[1] + 151)), 999, True),
        (sight(GREY, glare=True), 999, False),
    ],
)
def test_a_bone_is_greeted_again_only_if_it_really_went_away(between, for_ms, greeted):
    nose = Nose(sight(RED))
    assert nose.show(between, for_ms) == {}
    assert ("red" in nose.show(sight(RED))) == greeted


def test_one_bone_straight_after_another_is_named():
    assert "blue" in Nose(sight(RED)).show(sight(BLUE))


@pytest.mark.parametrize(("level", "passed_by"), [(499, True), (500, False)])
def test_a_thing_that_only_passed_by_gets_a_sniff_and_no_answer(level, passed_by):
    nose = Nose()
    nose.show(sight(GREY, 1000), 100)
    assert nose.show(sight(GREY, level, faint=True)) == {}
    assert (nose.detector.eager_until_ms == 0) == passed_by
    assert (SOMETHING in nose.show(sight(RED))) == passed_by


def test_only_a_sniff_comes_before_the_first_answer_and_before_each_later_one():
    detector = BoneDetector()
    news = [detector.saw(ms, sight(RED), PALETTE) for ms in (0, 30, 70)]
    assert news == [SOMETHING, None, "red"]
    assert detector.saw(80, sight(BLUE), PALETTE) == SOMETHING
