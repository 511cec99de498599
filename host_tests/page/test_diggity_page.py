import math

import pytest

from motherdog_tools.games import boardfile
from motherdog_tools.games.diggers import play_turn
from motherdog_tools.games.rules import COLOURS
from motherdog_tools.page import pictures
from motherdog_tools.play.setup import PERSON, DiggitySetup
from motherdog_tools.testing import VirtualDog
from page.visitor import BACK

SEED_WITH_A_CHOICE = 3  # on the first turn
NO_LAWN = "format 1\nR.Y\nO.O\nO.O\nOOO\nO.O\nOOO\nB.G\n"


def on_cpython(*seats, board=boardfile.RING, puppies_each=1):
    setup = DiggitySetup(
        1, seats, boardfile.parse(board), puppies_each, lambda s: VirtualDog(s).roll
    )
    return setup.deal()


def squares_in(labels):
    return [int(label.split()[3].rstrip(":")) for label in labels]


def test_a_child_plays_a_whole_game_by_touch_and_it_is_the_game_that_cpython_plays(visit):
    game, computers, roll = on_cpython(PERSON, "memory")
    table = game.table
    child = visit("--seed", 1)
    child.start("Diggity Dog", "person", "clever")
    rolls = []
    while table.winner is None:
        rolls.append(roll())
        ends = [route[-1] for route in game.bark(rolls[-1])]
        if table.seat in computers:
            square = computers[table.seat].choose(table)
        else:
            child.wait_for(".mother.inviting")
            assert child.sees(".buried") == len(table.buried)
            assert child.sees(".hoard span img:not(.missing)") == sum(table.found)
            child.tap(BACK)
            child.wait_for(".offer")
            child.tap(BACK)  # a second roll is not to be had
            assert squares_in(child.labels(".offer")) == ends
            square = ends[table.turns // 2 % len(ends)]
            child.tap(f"Go to square {square}:")
        computers[1].watch(game.move(square))
    child.wait_for(".ending")
    assert child.rolls() == rolls
    winner = COLOURS[table.winner].title()
    assert child.texts("main h2") == [f"{winner} wins!"]
    assert child.texts("main p") == [f"{winner} was the first to find all 3 bones."]
    assert child.texts(".final") == [str(found) for found in table.found]
    assert child.stored()["game"] is None

    child.tap("Play again")
    assert child.sees(".buried") == 12


def test_computers_play_two_puppies_each_on_a_familys_own_board(visit, tmp_path):
    game, computers, roll = on_cpython("memory", "memory", board=NO_LAWN, puppies_each=2)
    turns = []
    while game.table.winner is None:
        turns.append(play_turn(game, list(computers.values()), roll()))
    (tmp_path / "board.txt").write_text(NO_LAWN)
    child = visit("--seed", 1, "--board", tmp_path / "board.txt")
    child.choose("Diggity Dog", "clever", "clever")
    assert not child.sees(".rules")
    child.tap("Two puppies each")
    [rules] = child.texts(".rules")
    assert "six bones" in rules
    assert child.told()[-1] == f"2 players, with two puppies each. {rules}"
    assert child.sees(".chair .team img") == 4
    child.tap("Start the game")
    assert child.sees(".side .mother")
    child.wait_for(".ending", 20 * len(turns))
    assert child.told(r"goes to square (\d+)") == [str(turn.square) for turn in turns]
    sent_home = [COLOURS[turn.sent_home] for turn in turns if turn.sent_home is not None]
    assert child.told(r"The (\w+) puppy goes back") == sent_home != []
    assert child.texts(".final")[game.table.winner] == "6"
    assert child.sees(".winner") == 2
    table = game.table
    resting = [n for n, found in enumerate(table.found) if found == 3 and n != turns[-1].puppy]
    said = child.told(r"The (\w+) puppy has all its bones, and goes home")
    assert sorted(said) == sorted(COLOURS[n] for n in resting) != []


@pytest.mark.essential
def test_turns_can_be_played_by_keyboard_alone_and_the_focus_stays_in_the_game(visit):
    child = visit("--seed", SEED_WITH_A_CHOICE)
    for label in ("Diggity Dog", "Start the game"):
        child.focus(label)
        child.press("Enter")
    child.press("Space")
    child.wait_for(".offer")
    child.mouse((5, 690), "pointerDown", "pointerUp")
    child.press("ArrowRight")
    chosen = squares_in([child.focused()])
    assert chosen == squares_in(child.labels(".offer"))[1:]
    child.press("Enter")
    assert child.focused() == BACK
    child.wait_for(".dug")
    assert child.told(r"Red goes to square (\d+)") == [str(chosen[0])]


def test_the_board_turns_with_the_tablet_and_is_not_mirrored(visit):
    child = visit("--seed", 1, size=(1024, 768))
    child.start("Diggity Dog", *["person"] * 4)

    def clockwise_from_the_top_left():
        x, y = child.middle(".garden")
        assert child.middle(".lawn") == pytest.approx((x, y), abs=1)
        places = [child.middle((".puppy", colour)) for colour in range(4)]
        return sorted(range(4), key=lambda n: math.atan2(places[n][1] - y, places[n][0] - x))

    assert clockwise_from_the_top_left() == [0, 1, 2, 3]
    child.resize(768, 1024)
    assert clockwise_from_the_top_left() == [3, 0, 1, 2]
    assert pictures.turned(boardfile.parse(boardfile.RING)).kennels == [
        (3, 0),
        (3, 5),
        (0, 5),
        (0, 0),
    ]


@pytest.mark.parametrize("key", ["Space", "Enter"])
def test_a_key_held_on_her_back_repeats_the_count_and_chooses_no_square(visit, key):
    child = visit("--seed", 1)
    child.start("Diggity Dog", "person", "clever")
    child.hold(key, 4)
    assert child.sees(".offer")
    assert child.told("She says: (.*)") == ["repeat."]


def test_a_key_that_comes_up_after_the_focus_has_left_her_ends_the_hold(visit):
    child = visit("--seed", 1)
    child.start("Diggity Dog", "person", "clever")
    child.hold("Enter", 2)
    assert child.focused().startswith("Go to square")
    child.wait(5)
    assert child.told("She says") == []


def test_a_finger_held_on_her_repeats_the_count_and_the_next_turn_waits_for_that(visit):
    child = visit("--seed", 1)
    child.start("Diggity Dog", "person", "person")
    child.wait(1)
    child.mouse(BACK, "pointerDown")
    child.wait_for(".bubble .icon", 10)
    child.mouse("pointerUp")
    child.tap(".offer", at_once=True)
    child.wait_for(".mother.inviting")
    child.wait(3)
    assert (len(child.rolls()), child.sees(".bubble img")) == (1, 0)


def test_leaving_asks_first_and_then_really_ends_the_game(visit):
    child = visit("--seed", 1)
    child.start("Diggity Dog", "clever", "clever")
    child.tap("Leave the game")
    child.wait(10)
    assert child.rolls() == []
    child.tap("Keep playing")
    child.wait_for(".dug")
    child.leave()
    assert child.sees(".home") and child.stored()["game"] is None
    story = child.told()
    child.wait(20)
    assert child.told() == story
