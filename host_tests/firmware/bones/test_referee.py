"""The referee by herself: when game.txt is written, and what she makes of one."""

import pytest

from motherdog.bones.referee import Referee

GAME = b"format = 1\nplayers = red blue\nfound = 2 0\nturn = blue\n"


def recalled(data=GAME):
    referee = Referee()
    referee.recall(data)
    return referee


def saved(referee):
    """What is written now, if anything."""
    return referee.remember() if referee.unsaved else None


def test_the_game_is_written_at_the_first_roll_each_found_bone_and_bedtime_only():
    referee = Referee()
    assert [referee.shown(0, colour) for colour in ("red", "blue")] == ["accepted"] * 2
    assert saved(referee) is None
    referee.rolled()
    assert saved(referee) == b"format = 1\nplayers = red blue\nfound = 0 0\nturn = red\n"
    referee.rolled()
    assert saved(referee) is None
    assert referee.shown(0, "blue") == "cheer"
    referee.rolled()
    assert saved(referee) == b"format = 1\nplayers = red blue\nfound = 0 1\nturn = red\n"
    referee.bedtime()
    assert saved(referee)


def test_only_the_first_bone_of_a_turn_is_judged():
    referee = recalled()
    assert referee.shown(0, "blue") is None
    referee.rolled()
    assert [referee.shown(0, colour) for colour in ("blue", "red")] == ["sigh", None]


def test_a_win_clears_the_game_and_the_winner_may_join_the_next_after_ten_seconds():
    referee = recalled()
    referee.rolled()
    assert referee.shown(5000, "red") == "celebrate"
    assert saved(referee) == b"format = 1\n"
    assert [referee.shown(6000, "blue") for _ in range(2)] == ["accepted", None]
    assert [referee.shown(ms, "red") for ms in (14_999, 15_000)] == [None, "accepted"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"players = red blue", b""),
        (b"found = 2 0", b""),
        (b"turn = blue", b"turn"),
        (b"2 0", b"3 0"),
        (b"red", b"blue"),
    ],
)
def test_a_damaged_game_is_refused(old, new):
    with pytest.raises(ValueError, match=r"^it is damaged$"):
        recalled(GAME.replace(old, new))


@pytest.mark.parametrize(
    ("shown", "menu_ms", "restarts"), [(4, 30_999, True), (4, 31_000, False), (3, 1000, False)]
)
def test_all_four_colours_and_then_the_menu_within_30_s_start_a_new_game(shown, menu_ms, restarts):
    referee = recalled()
    assert not referee.menu_opened(0)
    for colour in ("red", "yellow", "green", "blue")[:shown]:
        referee.shown(1000, colour)
    assert referee.menu_opened(menu_ms) == restarts
    assert saved(referee) == (b"format = 1\n" if restarts else None)
    assert not referee.menu_opened(0)


def test_a_game_with_no_format_is_refused():
    with pytest.raises(ValueError, match="not format 1"):
        recalled(GAME.replace(b"format = 1", b""))
