"""The board for the 3D-printed pieces. `host_tests/hardware/test_pieces.py` tries them on it."""

import io
import re

import pytest
from pypdf import PdfReader

from motherdog_tools.cli import main
from motherdog_tools.games import boardfile
from motherdog_tools.printing import PAPERS_MM, big_board
from printing.pdf_page import MM, on_paper, operations, text

WIDE_BOARD = "format 1\nROOOOOOY\n" + ".+....+.\n" * 3 + "BOOOOOOG"


def cut_line(page):
    """Return the left, foot, right and top of the last outline drawn, in millimetres."""
    points = []
    for operator, numbers, matrix in operations(page):
        if operator == "m":
            points.clear()
        if operator in ("m", "l"):
            points.append((*numbers, matrix))
    xs, ys = zip(*(on_paper(*point) for point in points))
    return min(xs), min(ys), max(xs), max(ys)


def numbers_kept(page):
    """Return the joining marks' numbers that are left once the tile is cut out."""
    left, foot, right, top = cut_line(page)
    labels = [(shown[0], *on_paper(0, 0, at)) for op, shown, at in operations(page) if op == "Tj"]
    return {int(label[1:-1]) for label, x, y in labels if left < x < right and foot < y < top}


def tiles(pdf):
    """Return each tile's page, by its row and its place in the row."""
    pages = PdfReader(io.BytesIO(pdf)).pages
    titles = (re.search(r"Row (\d+) of \d+, sheet (\d+)", text(page)) for page in pages)
    return {(int(t[1]), int(t[2])): page for t, page in zip(titles, pages) if t}


def test_only_the_big_board_is_written_when_it_is_named(tmp_path):
    assert main(["print", "big-board", "--paper", "a4", "--out", str(tmp_path)]) == 0
    names = {f"diggity-dog-big-board-{paper}.pdf" for paper in ("a4", "whole")}
    assert {file.name for file in tmp_path.iterdir()} == names


def test_the_whole_board_is_one_page_that_fits_a2(folder):
    [page] = PdfReader(folder / "diggity-dog-big-board-whole.pdf").pages
    assert (page.trimbox.width / MM, page.trimbox.height / MM) == pytest.approx((504, 336))
    assert (page.mediabox.width / MM, page.mediabox.height / MM) == pytest.approx((510, 342))


@pytest.mark.parametrize("paper", PAPERS_MM)
def test_four_tiles_keep_clear_of_the_papers_edge(folder, paper):
    pages = tiles((folder / f"diggity-dog-big-board-{paper}.pdf").read_bytes())
    assert len(pages) == 4
    for page in pages.values():
        left, foot, right, top = cut_line(page)
        assert (top - foot, right - left) == pytest.approx((252, 168), abs=0.01)
        width, height = PAPERS_MM[paper]
        assert min(left, foot, width - right, height - top) > 12


def test_the_tiles_of_any_board_add_up_and_every_join_has_a_mark_of_its_own():
    board = boardfile.parse(WIDE_BOARD)
    pages = tiles(big_board.tiled("a4", board))
    [whole] = PdfReader(io.BytesIO(big_board.whole(board))).pages
    areas = [
        (right - left) * (top - foot) for left, foot, right, top in map(cut_line, pages.values())
    ]
    assert sum(areas) == pytest.approx(whole.trimbox.width * whole.trimbox.height / MM**2, rel=1e-4)
    kept = {place: numbers_kept(page) for place, page in pages.items()}
    for (row, sheet), numbers in kept.items():
        for (other_row, other_sheet), others in kept.items():
            apart = abs(row - other_row), abs(sheet - other_sheet)
            if sum(apart) == 1:
                assert numbers & others
            elif max(apart) > 1:
                assert not numbers & others


def test_the_rules_say_how_a_puppy_picks_up_a_bone(folder):
    assert "nose into it" in text(PdfReader(folder / "diggity-dog-big-board-a4.pdf").pages[0])
