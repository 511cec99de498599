"""How still, how near and how different a bone must be for her to learn it."""

from types import SimpleNamespace

import pytest

from motherdog.bones.lesson import Lesson


def sight(level=1000, tint=(500, 0), faint=False, light=None):
    light = light or (level, 0, 0)
    return SimpleNamespace(light=light, level=level, tint=tint, faint=faint, glare=False)


CLEAR = sight(10, faint=True)


def held(lesson, from_ms, seen):
    return lesson.saw(from_ms, seen) + lesson.saw(from_ms + 700, seen)


def asking_for_red():
    lesson = Lesson(0, sight())
    assert held(lesson, 0, CLEAR) == ["pip", "bone_red"]
    return lesson


def test_she_waits_20_s_for_each_step():
    lesson = Lesson(1000, sight())
    assert (lesson.give_up_ms, lesson.empty) == (21_000, (0, 0, 0))
    assert asking_for_red().give_up_ms == 20_700


@pytest.mark.parametrize(("level", "gone"), [(500, True), (501, False)])
def test_her_nose_is_clear_once_half_the_light_has_gone(level, gone):
    assert bool(held(Lesson(0, sight(1000)), 0, sight(level))) == gone


def test_a_bone_is_learnt_after_700_ms_and_she_asks_for_the_next():
    lesson = asking_for_red()
    said = [lesson.saw(ms, sight()) for ms in (1000, 1699, 1700)]
    assert said == [[], [], ["pip", "bone_yellow"]]


@pytest.mark.parametrize(
    ("moved", "still"),
    [
        (sight(1250), True),
        (sight(1251), False),
        (sight(tint=(560, 0)), True),
        (sight(tint=(561, 0)), False),
        (sight(faint=True), False),
    ],
)
def test_a_bone_that_moves_must_be_held_still_afresh(moved, still):
    lesson = asking_for_red()
    lesson.saw(1000, sight())
    lesson.saw(1300, moved)
    assert bool(lesson.saw(1700, sight())) == still


@pytest.mark.parametrize(("change", "another"), [(149, False), (150, True)])
def test_a_bone_that_stays_is_not_learnt_as_the_next_colour(change, another):
    lesson = asking_for_red()
    held(lesson, 1000, sight())
    assert bool(held(lesson, 2000, sight(tint=(500, change)))) == another


def test_the_dimmest_sight_of_nothing_is_kept_as_her_empty_nose():
    lesson = asking_for_red()
    for light in ((5, 9, 0), (8, 0, 0)):
        held(lesson, 1000, sight(faint=True, light=light))
    assert lesson.empty == (8, 0, 0)
