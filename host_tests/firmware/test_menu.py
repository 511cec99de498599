"""The menu, to the millisecond."""

import pytest

from motherdog.battery import Battery
from motherdog.dog import Dog
from motherdog.knock import TAP
from motherdog.menu import Menu
from motherdog.settings import Settings
from motherdog.sound_queue import SoundQueue
from toybox import KNOCK


def opened(mv=4500):
    sounds, battery = SoundQueue(500), Battery("alkaline")
    battery.on_rest(0, mv)
    return Menu(sounds, battery, 2), sounds


def open_menu():
    dog = Dog(0, Settings(), 4, lambda: 0)
    for at_ms, down_ms in KNOCK:
        dog.on_press(at_ms, 1)
        dog.on_release(now_ms := at_ms + down_ms)
    for ms in (now_ms, now_ms + 1000, now_ms + 2000):
        dog.on_tick(ms)
        dog.sounds.interrupt()
        dog.sounds.on_end(ms)
    assert dog.state == "menu"
    return dog, now_ms + 2000


@pytest.mark.parametrize(("mv", "pips"), [(3000, 1), (3449, 1), (3450, 2), (4050, 5), (5000, 5)])
def test_she_pips_once_for_each_fifth_of_the_charge_that_is_begun(mv, pips):
    assert [name for name, _ in opened(mv)[1].waiting].count("pip") == pips


def test_ten_taps_go_twice_round_the_volumes_and_leave_room_for_the_hold():
    menu, _ = opened()
    assert [menu.on_release(TAP) or menu.volume for _ in range(10)] == [1, 5, 4, 3, 2] * 2
    assert [menu.takes_a_press(), menu.on_release(TAP) or menu.takes_a_press()] == [True, False]


def test_it_gives_up_four_seconds_after_the_last_sound_or_press():
    menu, sounds = opened()
    assert menu.due_ms(False, 0) is None
    sounds.interrupt()
    sounds.on_end(2000)
    assert (menu.due_ms(False, 0), menu.due_ms(False, 3000)) == (6000, 7000)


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
    assert (states, dog.sound_due(now_ms + closes_ms), dog.volume()) == (
        ["menu", "ready"],
        cue,
        volume,
    )
