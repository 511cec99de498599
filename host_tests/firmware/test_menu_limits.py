"""The knock and the menu, to the millisecond."""

import pytest

from motherdog.battery import Battery
from motherdog.dog import Dog
from motherdog.menu import Menu
from motherdog.settings import Settings
from motherdog.sound_queue import SoundQueue


def opened(mv=4500):
    sounds, battery = SoundQueue(500), Battery("alkaline")
    battery.on_rest(0, mv)
    return Menu(sounds, battery, 2), sounds


def knocked(tap_ms=100, long_ms=5000, hold_ms=1500, gap_ms=200, before=()):
    """Return the dog, and when she was last let go."""
    dog, now_ms = Dog(0, Settings(), 4, lambda: 0), 0
    for down_ms in (*before, *[tap_ms] * 4, long_ms, hold_ms, hold_ms):
        dog.on_press(now_ms + gap_ms, 1)
        now_ms += gap_ms + down_ms
        dog.on_release(now_ms)
    return dog, now_ms


def open_menu():
    dog, now_ms = knocked()
    for ms in (now_ms, now_ms + 1000, now_ms + 2000):
        dog.on_tick(ms)
        dog.sounds.interrupt()
        dog.sounds.on_end(ms)
    assert dog.state == "menu"
    return dog, now_ms + 2000


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ({"tap_ms": 600}, {"tap_ms": 601}),
        ({"hold_ms": 1000}, {"hold_ms": 999}),
        ({"hold_ms": 2500}, {"hold_ms": 2501}),
        ({"long_ms": 3500}, {"long_ms": 3499}),
        ({"long_ms": 7000}, {"long_ms": 7001}),
        ({"gap_ms": 999}, {"gap_ms": 1000}),
        ({}, {"before": [100]}),
    ],
)
def test_the_knock_opens_the_menu_a_second_later_and_a_near_miss_does_not(good, bad):
    for rhythm in (good, bad):
        dog, now_ms = knocked(**rhythm)
        menus = [dog.on_tick(now_ms + ms) or bool(dog.menu) for ms in (999, 1000)]
        assert menus == [False, rhythm is good]


def test_taps_that_the_loop_was_too_busy_to_tell_apart_still_count():
    dog = Dog(0, Settings(), 4, lambda: 0)
    for at_ms, times, down_ms in ((1000, 5, 5000), (6500, 1, 1500), (8500, 1, 1500)):
        dog.on_press(at_ms, times)
        dog.on_release(at_ms + down_ms)
    dog.on_tick(11_000)
    assert dog.menu


@pytest.mark.parametrize(("mv", "pips"), [(3000, 1), (3449, 1), (3450, 2), (4050, 5), (5000, 5)])
def test_she_pips_once_for_each_fifth_of_the_charge_that_is_begun(mv, pips):
    assert [name for name, _ in opened(mv)[1].waiting].count("pip") == pips


def test_ten_taps_go_twice_round_the_volumes_and_leave_room_for_the_hold():
    menu, _ = opened()
    assert [menu.on_tap() or menu.volume for _ in range(10)] == [1, 5, 4, 3, 2] * 2
    assert [menu.takes_a_press(), menu.on_tap() or menu.takes_a_press()] == [True, False]


def test_it_gives_up_four_seconds_after_the_last_sound_or_press():
    menu, sounds = opened()
    assert menu.gives_up_ms(0) is None
    sounds.interrupt()
    sounds.on_end(2000)
    assert (menu.gives_up_ms(0), menu.gives_up_ms(3000)) == (6000, 7000)


@pytest.mark.parametrize(
    ("down_ms", "closes_ms", "cue", "volume"),
    [(1500, 2500, "menu_close", 3), (800, 4800, "refused", 4), (None, 2600, "refused", 4)],
)
def test_only_a_hold_and_a_pause_keep_the_new_volume(down_ms, closes_ms, cue, volume):
    dog, now_ms = open_menu()
    for length_ms in (0, down_ms):
        dog.on_press(now_ms, 1)
        dog.on_tick(now_ms)
        if length_ms is not None:
            dog.on_release(now_ms + length_ms)
        dog.sounds.interrupt()
    states = [dog.on_tick(now_ms + closes_ms + ms) or dog.state for ms in (-1, 0)]
    assert (states, dog.sounds.waiting[0][0], dog.volume) == (["menu", "ready"], cue, volume)
