import json

import pytest

from motherdog_tools.cli import main
from motherdog_tools.games import boardfile
from motherdog_tools.play import battery
from motherdog_tools.testing import VirtualDog


@pytest.fixture
def play(capsys):
    """Runs the command. pytest fails any attempt to read the keyboard."""

    def run(words, *paths):
        assert main(["play", *words.split(), *map(str, paths), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.mark.parametrize("game", ["diggity", "polly"])
@pytest.mark.parametrize("strategy", ["random", "memory", "forgetful"])
def test_json_has_games_mean_turns_and_a_count_of_wins_for_each_seat(play, game, strategy):
    report = play(f"{game} --games 10 --players 3 --strategy {strategy} --seed 1")
    assert (report["games"], len(report["wins"])) == (10, 3)
    assert report["min_turns"] <= report["mean_turns"] <= report["max_turns"]
    assert sum(report["wins"]) >= 10 + report.get("shared_wins", 0)


@pytest.mark.parametrize("game", ["diggity", "polly"])
def test_json_alone_plays_one_game_and_its_seed_replays_it(play, game):
    report = play(game)
    assert report["games"] == 1
    assert play(f"{game} --seed {report['seed']}") == report


def test_two_puppies_each_make_a_longer_game_for_two(play):
    teams = play("diggity --games 50 --puppies 2 --seed 1")
    assert len(teams["wins"]) == 2
    assert teams["mean_turns"] > 2 * play("diggity --games 50 --players 2 --seed 1")["mean_turns"]


def test_a_board_saved_by_notepad_plays_like_the_default(play, tmp_path):
    board = tmp_path / "board.txt"
    board.write_text(boardfile.RING, encoding="utf-16", newline="\r\n")
    assert play("diggity --games 99 --seed 1 --board", board) == play("diggity --games 99 --seed 1")


def test_on_request_every_roll_is_a_press_of_the_virtual_pico(play, monkeypatch):
    presses, roll = [], VirtualDog.roll
    monkeypatch.setattr(VirtualDog, "roll", lambda dog: presses.append(1) or roll(dog))
    play("diggity --strategy memory --seed 1")
    for_the_battery = len(presses)
    presses.clear()
    report = play("diggity --strategy memory --seed 1 --pico")
    assert len(presses) == for_the_battery + report["mean_turns"]
    assert play("diggity --strategy memory --seed 1 --pico") == report


def test_battery_per_game_matches_a_whole_game_played_on_the_virtual_pico():
    dog = VirtualDog(seed=2)
    for _ in range(48):
        dog.roll()
        dog.wait(battery.PAUSE_S)
    dog.wait(battery.TAIL_S)
    assert battery.measure().game_mah(48) == pytest.approx(dog.charge_mah, rel=0.1)


def test_firmware_that_will_not_roll_fails_the_battery_check_and_does_not_hang(monkeypatch):
    monkeypatch.setattr(VirtualDog, "roll", lambda dog: 0)
    assert main(["play", "diggity", "--json"]) == 1


@pytest.mark.parametrize(("game", "line"), [("diggity", "mAh a game"), ("polly", "shared")])
def test_the_table_and_the_plot(capsys, tmp_path, game, line):
    plot = tmp_path / "wins.PNG"
    assert main(["play", game, "--games", "40", "--seed", "1", "--plot", str(plot)]) == 0
    table = capsys.readouterr().out
    assert line in table
    assert table.count("% to ") == 4
    assert plot.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("chess", "invalid choice"),
        ("diggity --games 0", "--games 1 to"),
        ("diggity --games 999999999999", "--games 1 to"),
        ("diggity --players 1", "2 to 4 players"),
        ("polly --players 5", "1 to 4 players"),
        ("diggity --strategy hopeless", "Choose from random, memory, child"),
        ("diggity --json --players 3 --strategy child,memory", "one for each"),
        ("diggity --players 3 --puppies 2", "--players 2"),
        ("diggity --players 2 --people 3", "3 people"),
        ("diggity --json --people 1", "Leave out --people"),
        ("diggity --plot a.png", "Add --games"),
        ("diggity --games 1 --plot a.doc", ".png"),
        ("diggity --board nowhere.txt", "cannot read the board"),
        (f"diggity --seed {2**64}", "smaller --seed"),
        ("polly --pico", "for Diggity Dog"),
    ],
)
def test_bad_input_gets_one_plain_message(capsys, words, complaint):
    assert main(["play", *words.split()]) == 2
    said = capsys.readouterr()
    assert complaint in said.err
    assert (said.out, said.err.count("\n")) == ("", 1)
