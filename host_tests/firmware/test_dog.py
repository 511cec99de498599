"""The dog by herself, to the millisecond: her rests, her repeat, her bedtime and her warnings."""

import pytest

from motherdog.dog import ASLEEP, HELD, READY, RESTING, ROLLING, Dog
from motherdog.settings import Settings


def new_dog(mv=4500, settings=b""):
    """She always rolls one."""
    dog = Dog(0, Settings(settings), 4, lambda: 0)
    for ms in (-9000, -6000, 0):
        dog.on_cells(ms, 4500 if ms == -9000 else mv)
    return dog


def heard(dog, now_ms):
    """Play all that she has to say, as if it took no time."""
    dog.on_tick(now_ms)
    sounds = []
    while not dog.quiet():
        dog.on_sound_start(now_ms)
        sounds.append(dog.playing())
        dog.on_sound_end(now_ms)
        dog.on_tick(now_ms)
    return sounds


def tap(dog, now_ms):
    dog.on_press(now_ms, 1)
    dog.on_release(now_ms)
    return heard(dog, now_ms)


def states(dog, *times_ms):
    return [dog.on_tick(ms) or dog.state for ms in times_ms]


def next_ms(dog, now_ms):
    return min(ms for ms in dog.deadlines(now_ms) if ms is not None)


def test_she_starts_ready_and_untouched():
    dog = new_dog()
    assert (dog.state, dog.news, dog.pressed, dog.menu) == (READY, [], False, None)
    assert heard(dog, 0) == []


def test_she_rests_for_two_paces_from_her_last_bark():
    dog = new_dog()
    assert tap(dog, 1000) == ["bark"]
    assert next_ms(dog, 1000) == 2000
    assert states(dog, 1999, 2000) == [RESTING, READY]
    assert next_ms(dog, 2000) > 2000


def test_the_repeat_comes_two_seconds_after_the_roll():
    dog = new_dog()
    dog.on_press(1000, 1)
    heard(dog, 1000)
    assert next_ms(dog, 1000) == 3000
    assert states(dog, 2999, 3000) == [HELD, ROLLING]
    assert (heard(dog, 3000), dog.state) == (["repeat", "bark"], RESTING)
    assert dog.news.count(("on_roll", 1)) == 1


def test_bedtime_is_three_minutes_after_a_tap_or_20_s_into_a_jam():
    tapped, jammed = new_dog(), new_dog(settings=b"repeat = no")
    tap(tapped, 1000)
    jammed.on_press(1000, 1)
    heard(jammed, 1000)
    assert states(tapped, 180_999, 181_000) == [READY, ASLEEP]
    assert states(jammed, 20_999, 21_000) == [READY, ASLEEP]


def test_on_low_cells_she_whines_at_once_and_after_each_40_rolls():
    dog = new_dog(3300)
    assert heard(dog, 0) == ["battery_low"]
    assert [roll for roll in range(1, 90) if "battery_low" in tap(dog, 2000 * roll)] == [40, 80]


@pytest.mark.parametrize(("mv", "said"), [(1950, ["battery_empty"]), (1949, [])])
def test_she_does_not_warn_if_the_warning_would_reset_her(mv, said):
    dog = new_dog(mv)
    assert (heard(dog, 0), dog.state) == (said, ASLEEP)


def test_she_watches_the_cells_every_2_ms_while_a_bark_swells():
    dog = new_dog()
    dog.on_press(1000, 1)
    dog.on_tick(1000)
    dog.on_sound_start(1000)
    assert [dog.next_reading_ms(ms) for ms in (1000, 1119, 1120)] == [1002, 1121, None]


def test_kept_up_by_a_part_she_reads_the_cells_after_two_idle_times():
    dog = new_dog()
    assert [dog.next_reading_ms(ms) for ms in (360_000, 360_001)] == [None, 360_001]
    dog.on_usb(100_000)
    assert dog.next_reading_ms(460_000) is None


def test_a_cue_does_not_count_as_a_sagging_bark_or_as_rest():
    dog = new_dog()
    dog.on_cue_asked("pip", True)
    dog.on_tick(0)
    dog.on_sound_start(0)
    dog.on_cells(0, 2000)
    assert (dog.battery.pack_mv, dog.battery.loudest) == (4500, 5)


def test_a_roll_and_its_repeat_have_as_many_barks_as_she_drew():
    dog = Dog(0, Settings(), 4, lambda: 2)
    dog.on_press(0, 1)
    assert heard(dog, 0) + heard(dog, 2000) == ["bark"] * 3 + ["repeat"] + ["bark"] * 3


def test_parts_know_her_states_by_the_names_in_the_manual():
    dog = new_dog()
    dog.on_press(0, 1)
    seen = [dog.state, *states(dog, 0), heard(dog, 0) and dog.state]
    dog.on_release(0)
    seen += [dog.state, *states(dog, 180_000)]
    assert seen == ["ready", "rolling", "held", "resting", "asleep"]


def test_a_parts_cue_waits_for_the_roll_and_the_hold_to_end():
    dog = new_dog()
    dog.on_press(0, 1)
    dog.on_tick(0)
    dog.on_cue_asked("cheer", True)
    assert heard(dog, 0) == ["bark"]
    dog.on_release(100)
    assert heard(dog, 100) == ["cheer"]


def test_with_no_sound_and_no_hold_bedtime_is_her_only_deadline():
    dog = new_dog()
    assert set(dog.deadlines(0)) == {None, 180_000}
    dog.on_cue_asked("pip", True)
    dog.on_tick(0)
    dog.on_sound_start(0)
    assert set(dog.deadlines(0)) == {None}


def test_on_empty_cells_a_press_gets_the_long_whine_again_and_no_roll():
    dog = new_dog(2900)
    assert heard(dog, 0) == tap(dog, 5000) == ["battery_empty"]


def test_her_news_tells_of_each_roll_sound_and_state_in_order():
    dog = new_dog()
    tap(dog, 0)
    dog.on_cue_asked("cheer", True)
    heard(dog, 1000)
    assert dog.news == [
        ("on_roll", 1),
        ("on_state", "rolling"),
        ("on_bark",),
        ("on_state", "resting"),
        ("on_state", "ready"),
        ("on_cue", "cheer"),
    ]
