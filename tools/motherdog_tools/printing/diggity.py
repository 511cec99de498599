"""Diggity Dog's sheets, printed on one side: the rules, the board and the pieces."""

import math

from motherdog_tools.art import pieces
from motherdog_tools.art.garden import BONE_WIDTH, CELL, garden
from motherdog_tools.art.outlines import box
from motherdog_tools.art.palette import PAINTS, PIT, SAND
from motherdog_tools.art.shapes import Group, Label, Part, patch, placed
from motherdog_tools.games.board import BONES, BONES_EACH, GameBoard
from motherdog_tools.games.rules import COLOURS
from motherdog_tools.printing import rules
from motherdog_tools.printing.sheet import Sheets, cut_round, fold_across

# Every board has squares of this size, so that the pieces fit. A big board takes more sheets.
SQUARE_MM = 41
SHEET_COLUMNS, SHEET_ROWS = 6, 4  # This many squares fit on a sheet turned sideways.
BONE_MM = SQUARE_MM * BONE_WIDTH / CELL
TILE_WIDTH_MM, TILE_HEIGHT_MM = 30, 17  # A tile is the piece of card round a bone.


def pdf(paper: str, board: GameBoard, toy: rules.ToyFeatures = rules.SIMPLE_TOY) -> bytes:
    sheets = Sheets(paper, "Diggity Dog")
    rules.add_page(sheets, rules.diggity(toy=toy))
    _add_board(sheets, board)
    sheets.heading("Cut along the solid lines, and fold along the dashed ones.")
    sheets.draw(Label("Puppies: fold into a tent, and glue the two flaps together.", 0, -118, 3.2))
    sheets.draw(
        Label("Bones: fold in half and glue, so that the colour is underneath.", 0, -22, 3.2)
    )
    sheets.draw(Label("Kennels: one for each player's bones.", 0, 57, 3.2))
    for colour in range(len(COLOURS)):
        sheets.draw(Group(_puppy(colour), (colour - 1.5) * 32, -72))
        sheets.draw(Group(_kennel(colour), (colour % 2 - 0.5) * 90, 77 + colour // 2 * 34))
    for bone in range(BONES):
        x, y = (bone % 6 - 2.5) * TILE_WIDTH_MM, -2 + bone // 6 * 2 * TILE_HEIGHT_MM
        sheets.draw(Group(_bone(bone // BONES_EACH), x, y))
    sheets.next_page()
    return sheets.finish()


def _add_board(sheets: Sheets, board: GameBoard) -> None:
    picture = garden(board, with_mother=True)
    across, down = math.ceil(board.columns / SHEET_COLUMNS), math.ceil(board.rows / SHEET_ROWS)
    for row in range(down):
        for column in range(across):
            left, top = column * SHEET_COLUMNS * CELL, row * SHEET_ROWS * CELL
            width = min(SHEET_COLUMNS * CELL, picture.width - left)
            height = min(SHEET_ROWS * CELL, picture.height - top)
            window = box(left, top, width, height)
            part = Group(picture.parts, -left - width / 2, -top - height / 2, clip=window)
            sheets.draw(Group((part,), scale=SQUARE_MM / CELL, degrees=90))
            if across * down > 1:
                sheets.heading(
                    f"The board: row {row + 1}, part {column + 1}. Trim and tape together."
                )
            sheets.next_page()


def _puppy(colour: int) -> tuple[Part, ...]:
    """Return a tent that folds along y = 0, with a flap at each end to stand on."""
    puppy = pieces.puppy(colour)
    folds = [fold_across(0, y, 32) for y in (-31, 0, 31)]
    return (
        placed(puppy, 0, 16, 28),
        placed(puppy, 0, -16, 28, 180),
        *folds,
        cut_round(0, 0, 32, 86),
    )


def _bone(colour: int) -> tuple[Part, ...]:
    """Return both faces. The dark one lets no colour through."""
    width, height = TILE_WIDTH_MM, TILE_HEIGHT_MM
    # The middle is left plain for her colour sensor, and a white rim keeps the colour off the edge.
    under = patch(box(1.5 - width / 2, 1.5, width - 3, height - 3, 3), PAINTS[COLOURS[colour]])
    return (
        patch(box(-width / 2, -height, width, height), PIT),
        placed(pieces.bone(), 0, -height / 2, BONE_MM),
        under,
        *(placed(pieces.symbol(colour), x, height / 2, 8) for x in (-9, 9)),
        fold_across(0, 0, width),
        cut_round(0, 0, width, 2 * height),
    )


def _kennel(colour: int) -> tuple[Part, ...]:
    beds = [patch(box(-10 + 17.7 * n, -15, 16.5, 30, 4), SAND) for n in range(BONES_EACH)]
    bones = [placed(pieces.bone(colour), -1.75 + 17.7 * n, 0, 18, 90) for n in range(BONES_EACH)]
    return (placed(pieces.kennel(colour), -27.5, 0, 31), *beds, *bones, cut_round(0, 0, 90, 34))
