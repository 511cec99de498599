import string
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from motherdog_tools.games import diggers
from motherdog_tools.games.board import KENNEL
from motherdog_tools.games.boardfile import RING, BadBoard, parse
from motherdog_tools.games.chance import Chance
from motherdog_tools.games.diggity import Diggity

FROZEN = Path(__file__).with_name("format1_board.txt").read_text()
KEYS = string.printable + "\0\x85\xa0\xb2\xdf\u0130\u0663\u2026\u2028\ufeff\U0001f415"


def test_the_default_board_is_a_ring_of_twelve_squares_each_with_a_hole():
    ring = parse()
    assert ring.holes == list(range(12))
    assert [set(beside) for beside in ring.neighbours] == [
        {(square - 1) % 12, (square + 1) % 12} for square in range(12)
    ]


def test_a_format_1_board_still_opens():
    board = parse(FROZEN)
    assert (len(board.squares), board.columns, board.rows) == (17, 7, 5)
    assert board.holes == [0, 2, 3, 4, 5, 7, 8, 10, 11, 12, 14, 15]
    assert board.doors == [0, 4, 7, 12]


def test_a_fork_offers_every_way_and_a_dead_end_is_no_place_to_turn_round():
    board = parse(FROZEN)
    fork, dead_end = board.squares.index((3, 3)), board.squares.index((3, 4))
    assert len(board.routes(0, fork, 1)) == 4
    assert dead_end in [route[-1] for route in board.routes(0, fork, 1)]
    assert all(dead_end not in route for route in board.routes(0, fork, 2))


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + RING.replace("\n", "\r\n"),
        RING.replace("\n", "\r"),
        RING.lower(),
        RING.replace(" ", ""),
        RING.replace(" ", "\t"),
        RING.replace(" ", "\u00a0"),
        RING.replace("O", "0"),
        RING.replace("format 1", "Format: 1"),
        RING.replace("\n", "  \n\n   "),
        RING.replace("\nR O", "\n......\nR O") + "\u2026\u2026",
    ],
)
def test_a_board_reads_the_same_however_it_was_saved(saved):
    assert vars(parse(saved)) == vars(parse())


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "no map"),
        ("format 1", "no map"),
        (RING.replace("format 1", ""), "starts with `format 1`"),
        (RING.replace("format 1", "format 2"), "Update Mother Dog"),
        (RING.replace("B O O", "B X O"), "line 9: 'X' is not a mark"),
        (RING.replace(". O . . O .", "  O     O"), "line 7: this row has 2 marks"),
        (RING.replace("B O O", ". O O"), "0 blue kennels"),
        (RING.replace("B O O", "R O O"), "2 red kennels"),
        (RING.replace("B O O", "B . O"), "blue kennel touches 0 squares"),
        (RING.replace(". O . . O .\nB", "+ O . . O .\nB"), "blue kennel touches 2 squares"),
        (RING.replace("B O O", "B + O"), "11 holes for 12 bones"),
        (RING.replace(". O . . O .", ". O O . O ."), "14 holes for 12 bones"),
        ("format 1\nROOO.OOOY\nBOOO.OOOG", "line 2, mark 6: no path .* cannot be won"),
        ("format 1\n" + "." * 13, "at most 12"),
        ("format 1\n" + ".\n" * 13, "at most 12"),
    ],
)
def test_a_malformed_or_unwinnable_board_gets_a_clear_error(text, complaint):
    with pytest.raises(BadBoard, match=complaint):
        parse(text)


@given(st.integers(0, len(RING)), st.text(KEYS, max_size=3))
def test_a_slip_of_the_keyboard_never_crashes(at, typed):
    try:
        assert len(parse(RING[:at] + typed + RING[at + 1 :]).holes) == 12
    except BadBoard as error:
        assert str(error).endswith(".")


@given(st.randoms(use_true_random=True), st.integers(12, 30), st.sampled_from(["memory", "child"]))
def test_every_board_that_opens_has_a_move_for_every_roll_and_can_be_won(random, size, strategy):
    cells, sides = [(6, 6)], [(0, 1), (1, 0), (0, -1), (-1, 0)]
    while len(cells) < size:
        (x, y), (across, down) = random.choice(cells), random.choice(sides)
        if 0 < x + across < 11 and 0 < y + down < 11 and (x + across, y + down) not in cells:
            cells.append((x + across, y + down))
    marks = dict.fromkeys(cells, "+") | dict.fromkeys(random.sample(cells, 12), "O")
    (left, *_, right), (top, *_, foot) = sorted(cells), sorted(cells, key=lambda cell: cell[1])
    marks[left[0] - 1, left[1]], marks[right[0] + 1, right[1]] = "RY"
    marks[top[0], top[1] - 1], marks[foot[0], foot[1] + 1] = "GB"
    rows = ["".join(marks.get((x, y), ".") for x in range(12)) for y in range(12)]
    board = parse("\n".join(["format 1", *rows]))
    for place in [KENNEL, *range(size)]:
        for barks in (1, 2, 3):
            assert {len(route) for route in board.routes(0, place, barks)} == {barks}
    chance = Chance(size)
    game, players = Diggity(board, 2, chance), [diggers.STRATEGIES[strategy](chance) for _ in "ry"]
    while game.table.winner is None:
        diggers.play_turn(game, players, chance.roll())
        assert game.table.turns < 20_000
