"""Reads the PDFs back, as a printer would."""

import io
import math
from itertools import combinations

import pytest
from pypdf import PdfReader

from motherdog_tools.cli import main
from motherdog_tools.games import boardfile
from motherdog_tools.printing import diggity
from printing.pdf_page import MM, on_paper, operations, text

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
CARD_START = [9, 1]  # the first point of a card's frame


def points(page):
    """Return each point drawn, as written and in millimetres on the paper."""
    return [
        ([*map(float, numbers[-2:])], *on_paper(*numbers[-2:], matrix))
        for operator, numbers, matrix in operations(page)
        if operator in ("m", "l", "c")
    ]


def cards_on(page):
    """Return the drawing on each card, by where the card's middle is."""
    cards, drawing, frames = {}, [], 0
    for written, x, y in points(page):
        if written == CARD_START:
            middle = (round(x + (50 - 9) * 0.57, 1), round(y - (50 - 1) * 0.57, 1))
            frames += 1  # a frame starts and ends here thrice: to fill, to clip the dog, to ink
            drawing = cards.setdefault(middle, []) if frames % 6 == 4 else []
        drawing.append(written)
    return cards


@pytest.mark.parametrize("paper", PAPERS)
def test_both_games_are_written_to_the_current_folder_with_one_page_of_rules(folder, paper):
    for name, count in (("diggity-dog", 3), ("polly-pudel", 11)):
        pages = PdfReader(folder / f"{name}-{paper}.pdf").pages
        assert len(pages) == count
        for page in pages:
            size = (page.mediabox.width / MM, page.mediabox.height / MM)
            assert size == pytest.approx(PAPERS[paper], abs=0.01)
        rules = text(pages[0 if name == "diggity-dog" else -1])
        assert "Who wins" in rules
        assert "Not for children under three" in rules


@pytest.mark.parametrize("paper", PAPERS)
def test_backs_line_up_when_the_sheet_is_flipped_on_its_long_edge(folder, paper):
    pages = PdfReader(folder / f"polly-pudel-{paper}.pdf").pages
    portraits, hinds = [], []
    for sheet in range(5):
        fronts, backs = cards_on(pages[2 * sheet]), cards_on(pages[2 * sheet + 1])
        assert len(fronts) == len(backs)
        for (x, y), front in fronts.items():
            [back] = [
                drawing
                for (back_x, back_y), drawing in backs.items()
                if abs(PAPERS[paper][0] - back_x - x) < 0.15 and abs(back_y - y) < 0.15
            ]
            # Both halves of a dog are cut from one drawing, so a hind's back repeats its points.
            (hinds if front == back else portraits).append(str(back))
    assert (len(portraits), len(set(portraits))) == (25, 1)
    assert (len(hinds), len(set(hinds))) == (25, 25)


@pytest.mark.parametrize("paper", PAPERS)
def test_the_board_and_the_pieces_keep_clear_of_the_edge_of_the_paper(folder, paper):
    width, height = PAPERS[paper]
    for page in PdfReader(folder / f"diggity-dog-{paper}.pdf").pages:
        assert all(10 < x < width - 10 and 10 < y < height - 10 for _, x, y in points(page))


def test_a_big_board_is_spread_over_more_sheets():
    board = boardfile.parse("format 1\nROOOOOOY\n" + ".+....+.\n" * 3 + "BOOOOOOG")
    pages = PdfReader(io.BytesIO(diggity.pdf("a4", board))).pages
    assert sum("tape together" in text(page) for page in pages) == 4


def test_one_game_on_one_paper_prints_the_same_every_time(folder, tmp_path):
    assert main(["print", "diggity", "--paper", "A4", "--out", str(tmp_path / "new")]) == 0
    [file] = (tmp_path / "new").iterdir()
    assert file.read_bytes() == (folder / "diggity-dog-a4.pdf").read_bytes()


def test_a_bad_board_or_folder_is_refused_and_nothing_is_written(tmp_path, capsys):
    board = tmp_path / "board.txt"
    board.write_text("format 1\nROY")
    assert main(["print", "--board", str(board), "--out", str(tmp_path)]) == 2
    assert "board.txt: the map has 0 green kennels" in capsys.readouterr().err
    assert main(["print", "--out", str(board)]) == 2
    assert list(tmp_path.iterdir()) == [board]


def test_with_no_game_named_the_big_board_is_written_too(folder):
    assert len(list(folder.glob("diggity-dog-big-board-*.pdf"))) == 3


@pytest.mark.parametrize(("options", "topics"), [
    ("diggity", ["switch to ON"]),
    ("big-board --build xiao --sensor", ["colour sensor", "referee = yes", "switch to ON"]),
    ("diggity --build toy", ["colour sensor", "referee = yes"]),
])  # fmt: skip
def test_the_rules_describe_only_what_the_build_has(tmp_path, options, topics):
    assert main(["print", "--paper", "letter", "--out", str(tmp_path), *options.split()]) == 0
    [pdf] = tmp_path.glob("*-letter.pdf")
    rules = " ".join(PdfReader(pdf).pages[0].extract_text().split())
    known = ("colour sensor", "referee = yes", "switch to ON", "strip")
    assert [topic for topic in known if topic in rules] == topics
    assert "her volume" in rules


@pytest.mark.parametrize(
    ("options", "cause"), [("--build simpel", "Choose from"), ("box --board x", "for the box")]
)
def test_an_unknown_build_or_a_board_for_the_box_is_refused(tmp_path, capsys, options, cause):
    assert main(["print", "--out", str(tmp_path), *options.split()]) == 2
    assert cause in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("paper", PAPERS)
def test_the_boxs_template_is_true_to_size_and_clear_of_the_edge_of_the_paper(folder, paper):
    page = PdfReader(folder / f"mother-dog-box-{paper}.pdf").pages[0]
    drawn = [(x, y) for _, x, y in points(page)]
    holes = [(x, y) for written, x, y in points(page) if written == [-1, 0]]  # of 2 mm
    apart = {round(math.dist(one, other), 1) for one, other in combinations(holes, 2)}
    assert {47, 11.4, 15} <= apart  # the Pico's holes, and the slide switch's
    width, height = PAPERS[paper]
    assert all(10 < x < width - 10 and 10 < y < height - 10 for x, y in drawn)


@pytest.mark.parametrize("paper", PAPERS)
def test_the_boxs_sleeve_is_true_to_size_and_clear_of_the_edge_of_the_paper(folder, paper):
    _, page = PdfReader(folder / f"mother-dog-box-{paper}.pdf").pages
    _, xs, ys = zip(*points(page))
    assert (max(xs) - min(xs), max(ys) - min(ys)) == pytest.approx((172.5, 242.5), abs=0.1)
    width, height = PAPERS[paper]
    assert min(*xs, *ys, width - max(xs), height - max(ys)) > 10
