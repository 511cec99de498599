import pytest

from motherdog_tools.games import boardfile
from motherdog_tools.games.diggers import play_turn
from motherdog_tools.games.rules import COLOURS
from motherdog_tools.play.setup import PERSON, DiggitySetup
from motherdog_tools.testing import VirtualDog

BACK = "Press Mother dog's back"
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
            assert child.sees(".buried:visible") == len(table.buried)
            assert child.sees(".hoard span img:not(.missing)") == sum(table.found)
            child.tap(BACK)
            child.wait_for(".offer")
            child.tap(BACK)  # a second roll is not to be had
            offers = child.page.eval_on_selector_all(".offer", "all => all.map(b => b.ariaLabel)")
            assert squares_in(offers) == ends
            square = ends[table.turns // 2 % len(ends)]
            child.tap(f"Go to square {square}:")
        computers[1].watch(game.move(square))
    child.wait_for(".ending")
    assert child.rolls() == rolls
    assert child.page.text_content("main h2") == f"{COLOURS[table.winner].title()} wins!"

    child.tap("Play again")
    assert child.sees(".buried:visible") == 12


def test_computers_play_two_puppies_each_on_a_familys_own_board(visit, tmp_path):
    game, computers, roll = on_cpython("memory", "memory", board=NO_LAWN, puppies_each=2)
    turns = []
    while game.table.winner is None:
        turns.append(play_turn(game, list(computers.values()), roll()))
    (tmp_path / "board.txt").write_text(NO_LAWN)
    child = visit("--seed", 1, "--board", tmp_path / "board.txt")
    child.choose("Diggity Dog", "clever", "clever")
    child.tap("Two puppies each")
    assert child.sees(".chair .team img") == 4
    child.tap("Start the game")
    assert child.button(BACK).is_visible()
    child.wait_for(".ending", 20 * len(turns))
    assert child.told(r"goes to square (\d+)") == [str(turn.square) for turn in turns]
    sent_home = [COLOURS[turn.sent_home] for turn in turns if turn.sent_home is not None]
    assert child.told(r"The (\w+) puppy goes back") == sent_home != []


def test_a_turn_can_be_played_by_keyboard_alone(visit):
    child = visit("--seed", 1)
    keys = child.page.keyboard
    child.button("Diggity Dog").press("Enter")
    child.button("Start the game").press("Enter")
    keys.press("Space")
    child.wait_for(".offer")
    keys.press("ArrowRight")
    chosen = squares_in([child.page.evaluate("document.activeElement.ariaLabel")])
    keys.press("Enter")
    child.wait_for(".dug")
    assert child.told(r"Red goes to square (\d+)") == [str(chosen[0])]


@pytest.mark.parametrize("key", ["Space", "Enter"])
def test_a_key_held_on_her_back_does_not_go_on_to_choose_a_square(visit, key):
    child = visit("--seed", 1)
    child.start("Diggity Dog", "person", "clever")
    child.hold(key, 4)
    assert child.sees(".offer")


def test_leaving_asks_first_and_then_really_ends_the_game(visit):
    child = visit("--seed", 1)
    child.start("Diggity Dog", "clever", "clever")
    child.tap("Leave the game")
    child.wait(10)
    assert child.rolls() == []
    child.tap("Keep playing")
    child.wait_for(".dug")
    child.tap("Leave the game", child.page.get_by_role("dialog").get_by_label("Leave the game"))
    child.page.wait_for_selector(".home")
    story = child.told()
    child.wait(20)
    assert child.told() == story
