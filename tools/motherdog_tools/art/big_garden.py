"""The Diggity Dog board for the 3D-printed pieces, in millimetres."""

from motherdog_tools.art.garden import CELL, centre, garden
from motherdog_tools.art.motifs import motif
from motherdog_tools.art.outlines import box, oval
from motherdog_tools.art.palette import CREAM, EARTH, PIT, SAND
from motherdog_tools.art.shapes import Group, Part, Picture, Shape, patch
from motherdog_tools.games.board import GameBoard

SQUARE_MM = 84

# Each counts from the middle of its square.
STONE = box(-40.5, -40.5, 81, 81, 10)
PUPPY_PLACE = oval(0, -17, 22)
HOLE = box(-34, 6.5, 68, 31, 13)

_UNITS = CELL / SQUARE_MM  # This many of `garden`'s units make a millimetre.


def big_garden(board: GameBoard) -> Picture:
    small = garden(board, with_mother=True, draw_square=_square)
    parts = (Group(small.parts, scale=1 / _UNITS),)
    return Picture(board.columns * SQUARE_MM, board.rows * SQUARE_MM, parts)


def _square(cell: tuple[int, int], has_hole: bool) -> list[Part]:
    parts: list[Part] = [Shape(STONE, SAND, EARTH, 1.2)]
    if has_hole:
        parts += [patch(PUPPY_PLACE, CREAM), Shape(HOLE, PIT, EARTH, 2)]
    parts.append(motif("paw", 0, -17 if has_hole else 0, 14, EARTH))
    return [Group(tuple(parts), *centre(cell), _UNITS)]
