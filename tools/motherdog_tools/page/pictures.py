"""The page's pictures as SVG, and where things go on the board."""

from dataclasses import replace
from typing import Any

from motherdog_tools.art import cards, garden, pieces
from motherdog_tools.art.motifs import motif
from motherdog_tools.art.palette import INK
from motherdog_tools.art.shapes import Picture
from motherdog_tools.art.svg import svg
from motherdog_tools.games.board import GameBoard
from motherdog_tools.games.dogs import DOGS
from motherdog_tools.games.rules import COLOURS

# On a smaller lawn she would be too small to pat, so she lies beside the board.
_SMALLEST_LAWN_CELLS = 2


def turned(board: GameBoard) -> GameBoard:
    """Return the board after a quarter turn clockwise, for a screen held the other way."""
    squares, kennels = (
        [(board.rows - 1 - row, column) for column, row in cells]
        for cells in (board.squares, board.kennels)
    )
    return GameBoard(squares, board.holes, kennels)


def _wide(board: GameBoard) -> GameBoard:
    return board if board.columns >= board.rows else turned(board)


def layout(board: GameBoard) -> dict[str, Any]:
    """Return the cell of each thing, on a wide screen. The lawn is known by its top left cell."""
    wide = _wide(board)
    x, y, side = (length / garden.CELL for length in garden.lawn(wide) or (0, 0, 0))
    return {
        "columns": wide.columns,
        "rows": wide.rows,
        "squares": wide.squares,
        "kennels": wide.kennels,
        "lawn": (x - side / 2, y - side / 2) if side >= _SMALLEST_LAWN_CELLS else None,
    }


def pictures(board: GameBoard) -> dict[str, str]:
    calm, barking, asleep = pieces.mother(), pieces.mother(barking=True), pieces.mother(asleep=True)
    drawn = {
        # Her tail is drawn first. As a picture of its own, it can wag.
        "tail": replace(calm, parts=calm.parts[:1]),
        "mother": replace(calm, parts=calm.parts[1:]),
        "mother-barking": replace(barking, parts=barking.parts[1:]),
        "mother-asleep": replace(asleep, parts=asleep.parts[1:]),
        "garden-wide": garden.garden(_wide(board)),
        "garden-tall": garden.garden(turned(_wide(board))),
        "bone": pieces.bone(),
        "paw": Picture(24, 24, (motif("paw", 12, 12, 11, INK),)),
        "pile": cards.portrait_back(),
    }
    for colour in range(len(COLOURS)):
        for piece in (pieces.bone, pieces.puppy, pieces.kennel):
            drawn[f"{piece.__name__}-{colour}"] = piece(colour)
    for dog in range(len(DOGS)):
        drawn[f"portrait-{dog}"] = cards.portrait(dog)
        drawn[f"hind-{dog}"] = cards.hind(dog)
        drawn[f"front-{dog}"] = cards.hind_back(dog)
    return {name: svg(picture) for name, picture in drawn.items()}
