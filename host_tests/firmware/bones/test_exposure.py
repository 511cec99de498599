"""When she lights the lamp, and at what gain she counts."""

import pytest

from motherdog.bones.exposure import Exposure, Sight

NOSE = (0, 0, 0)


def grey(clear):
    return (clear // 3,) * 3 + (clear,)


def look(exposure, dark, lit, now_ms=0):
    assert exposure.on_counts(now_ms, dark, True, NOSE) is None
    assert (exposure.lit, exposure.due_ms) == (True, now_ms)
    return exposure.on_counts(now_ms, lit, True, NOSE)


def lights_the_lamp(room, then, after_ms=150):
    """After a look at nothing in this room, whether this count in the dark earns another."""
    exposure = Exposure(True)
    look(exposure, (0, 0, 0, room), (0, 0, 0, room))
    exposure.on_counts(after_ms, (0, 0, 0, then), False, NOSE)
    assert exposure.due_ms == after_ms + (0 if exposure.lit else 150)
    return exposure.lit


def test_a_look_takes_the_rooms_light_from_the_lamps_and_then_she_rests():
    exposure = Exposure(True)
    sight = look(exposure, (10, 20, 30, 60), (310, 220, 130, 660), now_ms=1000)
    assert (sight.light, sight.room, sight.level) == ((1200, 800, 400), 240, 2400)
    assert (exposure.lit, exposure.due_ms) == (False, 1150)


def test_with_no_lamp_each_exposure_is_a_whole_look():
    sight = Exposure(False).on_counts(0, (300, 200, 100, 600), False, NOSE)
    assert (sight.light, sight.room) == ((1200, 800, 400), 0)


def test_a_change_of_more_than_a_twelfth_is_a_shadow():
    assert [lights_the_lamp(600, then) for then in (549, 550, 650, 651)] == [1, 0, 0, 1]


def test_in_a_room_too_dim_for_shadows_she_always_uses_the_lamp():
    assert [lights_the_lamp(room, room) for room in (23, 24)] == [True, False]


def test_with_no_shadow_she_still_uses_the_lamp_every_two_seconds():
    assert [lights_the_lamp(600, 600, ms) for ms in (1999, 2000)] == [False, True]


def test_after_an_interruption_she_starts_in_the_dark_and_then_takes_a_whole_look():
    exposure = Exposure(True)
    look(exposure, grey(600), grey(600))
    exposure.on_counts(0, grey(600), True, NOSE)
    exposure.start_again()
    assert not exposure.lit
    assert exposure.on_counts(0, grey(600), False, NOSE) is None
    assert exposure.lit


@pytest.mark.parametrize(("peak", "gain"), [(149, 3), (150, 2), (599, 2), (600, 1), (3071, 1)])
def test_the_gain_rises_while_there_is_room_for_four_times_the_counts(peak, gain):
    exposure = Exposure(True)
    look(exposure, grey(0), grey(peak))
    assert exposure.gain == gain


def test_the_gain_stops_at_the_chips_highest_and_rests_when_the_bone_has_gone():
    exposure = Exposure(True)
    assert look(exposure, grey(0), grey(21)).light == (28, 28, 28)
    assert exposure.gain == 3
    assert look(exposure, grey(0), grey(336)).light == (28, 28, 28)
    look(exposure, grey(0), grey(3))
    assert exposure.gain == 1


def test_a_saturated_look_is_taken_again_at_the_lowest_gain_and_then_is_glare():
    exposure = Exposure(True)
    assert look(exposure, grey(0), grey(3072)) is None
    assert (exposure.gain, exposure.lit) == (0, False)
    assert not look(exposure, grey(0), grey(3071)).glare
    assert look(exposure, grey(0), grey(3072)).glare


def test_in_sunlight_the_lamp_would_show_nothing_and_stays_out():
    exposure = Exposure(True)
    for _ in range(2):
        exposure.on_counts(0, grey(3072), True, NOSE)
    assert not exposure.lit


@pytest.mark.parametrize(("room", "nose", "least"), [(0, 0, 80), (800, 0, 200), (800, 400, 700)])
def test_a_reflection_must_stand_out_from_the_room_and_her_own_nose(room, nose, least):
    sights = [Sight((red, 0, 0), room, (nose, 0, 0)) for red in (least - 1, least)]
    assert [sight.faint for sight in sights] == [True, False]


@pytest.mark.parametrize(("shaded", "again"), [(549, True), (550, False), (900, False)])
def test_a_look_on_which_a_shadow_fell_is_taken_again(shaded, again):
    exposure = Exposure(True)
    for clear in (600, shaded):
        look(exposure, (0, 0, 0, clear), (0, 0, 0, clear))
    exposure.on_counts(150, (0, 0, 0, shaded), False, NOSE)
    assert exposure.lit == again
