import io
import re
from itertools import count

import pytest

from motherdog_tools.cli import main
from motherdog_tools.games import boardfile
from motherdog_tools.play import diggity_terminal, keyboard, polly_terminal, simulate
from motherdog_tools.play.setup import PERSON, DiggitySetup, PollySetup


@pytest.fixture
def typing(monkeypatch):
    return lambda text: monkeypatch.setattr("sys.stdin", io.StringIO(text))


def right_cards(setup):
    game, _ = setup.deal()
    while not game.table.winners:
        card = game.table.grid.index(game.turn_portrait())
        game.claim(0, card, 0)
        game.reveal()
        yield card + 1


@pytest.mark.parametrize("flags", [[], ["--people", "2", "--puppies", "2"]])
def test_people_play_a_whole_game_of_diggity_dog_despite_mistyping(typing, capsys, flags):
    typing("".join(f"{n * n // 7 % 13}\nwoof\n" for n in range(20_000)))
    assert main(["play", "diggity", "--seed", "1", *flags]) == 0
    said = capsys.readouterr().out
    assert int(re.search(r"wins?, after (\d+) presses!", said)[1]) == said.count(": Woof!")


def test_watching_shows_the_first_game_of_the_same_seed(capsys):
    setup = DiggitySetup(9, ("child", "memory"), boardfile.parse())
    diggity_terminal.play(setup)
    assert f"after {simulate.one_diggity(setup, 0)[0]} presses" in capsys.readouterr().out


def test_the_drawn_board_gives_no_bone_away():
    games = [DiggitySetup(seed, (PERSON,) * 4, boardfile.parse()).deal()[0] for seed in (1, 2)]
    one, other = (diggity_terminal.draw(game.table) for game in games)
    assert one == other
    assert one.count("(?)") == 12


@pytest.mark.parametrize(("thinking_s", "winner"), [(1, "Red"), (60, "Yellow")])
def test_a_person_races_the_computer_against_the_clock(typing, capsys, thinking_s, winner):
    setup = PollySetup(1, (PERSON, "memory"))
    typing("".join(f"\n{card}\n" + "\n" * (thinking_s > 1) for card in right_cards(setup)) * 9)
    polly_terminal.play(setup, count(0, thinking_s).__next__)
    said = capsys.readouterr().out
    assert f"{winner} wins" in said
    assert ("red is too slow" in said) == (winner == "Yellow")


def test_people_share_a_keyboard_by_their_colours(typing, capsys):
    setup = PollySetup(1, (PERSON, PERSON))
    card = next(right_cards(setup))
    typing(f"\n{card}\ng 3\ny 26\n!\nY{card}\nred {card}\nr\n")
    with pytest.raises(keyboard.Left):
        polly_terminal.play(setup)
    said = capsys.readouterr().out
    assert said.count("Waiting for red or yellow") == 4
    assert "red is too slow" in said
    assert "Yellow takes" in said


@pytest.mark.parametrize("game", ["diggity", "polly"])
@pytest.mark.parametrize("text", ["", "\n", "\n\nQ\n"])
def test_the_end_of_input_ends_the_game_cleanly(typing, capsys, game, text):
    typing(text)
    assert main(["play", game, "--seed", "1"]) == 0
    assert "The game stops here" in capsys.readouterr().out
