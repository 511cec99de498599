"""She referees a game."""

from pathlib import Path

import pytest

from firmware.bones.sniffing import said, sniff, steps
from motherdog.bones.colours import COLOURS
from motherdog.bones.referee import FILE as GAME
from motherdog_tools.image.assembly import flash_image
from toybox import faults, knock, names, new_toy, play

FORMAT_1 = Path(__file__).with_name("format1_game.txt").read_bytes()
REFEREE = "referee = yes\nidle_minutes = 0.5"


class Table:
    def __init__(self, *players, game=b""):
        self.toy = new_toy(REFEREE, flash=flash_image() | {GAME: game}, sensor=True)
        self.writes = 0
        assert self.do(*players) == " ".join(f"{player} accepted" for player in players)

    def do(self, *actions):
        """Return what she says."""
        self.toy.events.clear()
        now_s = self.toy.timeline.now_us // 1_000_000
        play(steps(*actions, "end", from_s=now_s + 1, every_s=4), self.toy)
        self.writes += names(self.toy, "write").count(GAME)
        return " ".join(said(self.toy))

    def knock(self, wait_s):
        self.toy.events.clear()
        return " ".join(said(play(knock(self.toy.timeline.now_us // 10**6 + wait_s + 1), self.toy)))

    def go_to_lunch(self):
        self.toy.run_until(self.toy.timeline.now_us + 3_600_000_000)
        assert self.toy.chip is None


def test_she_does_not_referee_unless_asked():
    toy = sniff(steps("red", "press", "red", "expect rolls 1") + "; 1h end")
    assert (said(toy), names(toy, "write")) == (["red", "red"], [])


def test_a_whole_game_and_the_next():
    table = Table("blue", "red")
    assert table.do("press", "blue") == "blue blue cheer"
    assert table.do("press", "blue") == "red blue sigh"
    assert table.do("press", "green") == "blue green sigh"
    assert table.do("press", "red") == "red red cheer"
    assert table.do("press", "blue") == "blue blue cheer"
    assert table.do("press") == "red"
    assert table.do("press", "blue") == "blue blue celebrate"
    assert table.do("blue", "press") == "blue"  # showing it off joins no game
    assert table.do("green", "blue", "press") == "green accepted blue accepted green"


def test_playing_alone():
    assert Table("red").do(*["press", "red"] * 3) == "red cheer red cheer red celebrate"


def test_a_bone_shown_twice_counts_once():
    table = Table("red", "blue")
    assert table.do("red") == "red"
    assert table.do("press", "red", "red", "red") == "red red cheer red red"
    assert table.do("press", "red", "blue") == "blue red sigh blue"


def test_a_finger_does_not_use_up_the_turn():
    assert Table("red").do("press", "finger", "red") == "unknown red cheer"


def test_a_stray_press_is_heard_and_put_right_by_pressing_on():
    table = Table("red", "blue", "green")
    assert table.do("press", "press") == "red blue"
    assert table.do("press", "press", "red") == "green red red cheer"


def test_mashing_and_a_repeat_are_not_turns():
    table = Table("red", "blue", "green")
    play(
        "20s press 8s; 29s expect cue repeat; 30s press; 30.3s press; 30.6s press; 33s end",
        table.toy,
    )
    assert table.do("blue", "press") == "blue cheer green"


def test_a_game_goes_on_after_she_has_switched_off():
    table = Table("red", "blue", "green")
    table.do("press", "red", "press", "press", "press", "red", "press")
    table.go_to_lunch()
    assert table.do("press", "press", "red") == "green red red celebrate"


def test_a_power_cut_loses_no_bone():
    table = Table("red", "blue")
    table.do("press", "red", "press", "press", "red", "power cut")
    assert table.do("press", "press", "red") == "blue red red celebrate"


def test_a_game_won_on_low_cells_does_not_come_back():
    table = Table("red")
    table.do("press", "red", "press", "red", "battery 3.3V")
    assert table.do("press", "press", "red").endswith("red celebrate")
    table.go_to_lunch()
    assert table.do("press", "press", "red") == "battery_low red accepted"


def test_a_bone_left_at_her_nose_is_not_found_again_when_she_wakes():
    table = Table("red")
    assert table.do("press", "bone red") == "red cheer"
    table.go_to_lunch()
    assert table.do("press") == "red"


def test_a_child_who_shows_all_four_colours_keeps_the_score():
    table = Table("red", "blue")
    table.do("press", "red", "press")
    assert table.do(*COLOURS) == "red sigh yellow green blue"
    table.go_to_lunch()
    assert b"found = 1 0" in table.toy.files[GAME]


@pytest.mark.parametrize(("shown", "wait_s"), [(COLOURS, 25), (COLOURS[:3], 0)])
def test_the_knock_keeps_the_score_unless_it_follows_all_four_at_once(shown, wait_s):
    table = Table("red", "blue")
    table.do("press", "red", "press", *shown)
    assert "menu_close" in table.knock(wait_s)
    table.go_to_lunch()
    assert b"found = 1 0" in table.toy.files[GAME]


def test_all_four_colours_and_then_the_knock_start_again():
    table = Table("red", "blue")
    table.do("press", "red", "press", *COLOURS)
    assert table.knock(0).endswith("accepted")
    table.go_to_lunch()
    assert table.do("press", "green", "red", "press") == "green accepted red accepted green"


def test_players_who_never_rolled_are_forgotten():
    table = Table("red", "blue")
    table.go_to_lunch()
    assert table.do("press") == ""


def test_turns_are_counted_while_the_sensor_is_out():
    table = Table("red", "blue", "green")
    assert table.do("sensor unplug", "press", "press") == ""
    assert table.do("sensor plug", "blue") == "blue blue cheer"


def test_flash_is_written_for_the_start_and_for_found_bones_only():
    table = Table("red", "blue")
    table.do(*["press", "green"] * 6, "press", "red")
    assert table.writes == 2


def test_format_1_opens():
    assert Table(game=FORMAT_1).do("red", "press", "red") == "red red red celebrate"


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (b"format = 1", b"format = 2", "newer"),
        (b"1 2", b"1 3", "damaged"),
        (b"1 2", b"1", "damaged"),
        (b"green red", b"green green", "damaged"),
        (b"turn = green", b"turn = blue", "damaged"),
    ],
)
def test_a_game_that_she_cannot_read_is_logged_and_a_new_one_begins(old, new, reason):
    table = Table("yellow", game=FORMAT_1.replace(old, new))
    assert reason in faults(table.toy)[0]
