"""The Diggity Dog board, and where on it the pieces go."""

from collections.abc import Callable

from motherdog_tools.art import pieces
from motherdog_tools.art.motifs import motif
from motherdog_tools.art.outlines import Outline, Point, box, curve, oval
from motherdog_tools.art.palette import EARTH, GRASS, LEAF, PAINTS, PIT, SAND, TRACK, WHITE
from motherdog_tools.art.shapes import Group, Part, Picture, Shape, line, patch, placed
from motherdog_tools.games.board import GameBoard

CELL = 100  # A square's side is this long, in the picture's units.
BONE_WIDTH = 64  # A bone this wide lies in a hole.


def centre(cell: tuple[int, int]) -> Point:
    """Return the middle of one of `board.squares` or `board.kennels`."""
    return (cell[0] + 0.5) * CELL, (cell[1] + 0.5) * CELL


def hole_centre(cell: tuple[int, int]) -> Point:
    x, y = centre(cell)
    return x, y + 18


def lawn(board: GameBoard) -> tuple[float, float, float] | None:
    """Return x, y and side of the biggest, most central patch of grass: Mother dog's place."""
    used = set(board.squares + board.kennels)
    for side in (2, 1):
        patches = [
            ((column + side / 2) * CELL, (row + side / 2) * CELL, side * CELL)
            for column in range(board.columns - side + 1)
            for row in range(board.rows - side + 1)
            if not any((column + x, row + y) in used for x in range(side) for y in range(side))
        ]
        if patches:
            middle = complex(board.columns, board.rows) * CELL / 2
            return min(patches, key=lambda found: abs(complex(*found[:2]) - middle))
    return None


def rug(x: float, y: float, side: float) -> Outline:
    """Return what Mother dog lies on, given her `lawn`."""
    return box(x - side * 0.46, y - side * 0.46, side * 0.92, side * 0.92, side * 0.15)


def garden(
    board: GameBoard,
    with_mother: bool = False,
    draw_square: Callable[[tuple[int, int], bool], list[Part]] | None = None,
) -> Picture:
    """Return the empty board: grass, path, holes and kennels."""
    width, height = board.columns * CELL, board.rows * CELL
    parts: list[Part] = [patch(box(0, 0, width, height, 14), GRASS)]
    used = board.squares + board.kennels
    for column in range(board.columns):
        parts += [_flowers((column, row)) for row in range(board.rows) if (column, row) not in used]
    joins = [(cell, board.squares[door]) for cell, door in zip(board.kennels, board.doors)]
    for cell, neighbours in zip(board.squares, board.neighbours):
        joins += [
            (cell, board.squares[other]) for other in neighbours if cell < board.squares[other]
        ]
    parts += [line((("M", centre(a)), ("L", centre(b))), TRACK, 34) for a, b in joins]
    for square, cell in enumerate(board.squares):
        parts += (draw_square or _square)(cell, square in board.holes)
    for colour, cell in enumerate(board.kennels):
        parts.append(placed(pieces.kennel(colour), *centre(cell), 92))
    if with_mother and (place := lawn(board)):
        x, y, side = place
        parts.append(patch(rug(x, y, side), "#dcf0c4"))
        parts.append(placed(pieces.mother(), x, y - side * 0.03, side * 0.8))
    return Picture(width, height, tuple(parts))


def _square(cell: tuple[int, int], has_hole: bool) -> list[Part]:
    x, y = centre(cell)
    stone = Shape(box(x - 45, y - 45, 90, 90, 22), SAND, EARTH, 2)
    if not has_hole:
        return [stone, motif("paw", x, y, 24, EARTH)]
    hole = Shape(oval(*hole_centre(cell), 36, 19), PIT, EARTH, 4)
    return [stone, motif("paw", x, y - 23, 15, EARTH), hole]


def _flowers(cell: tuple[int, int]) -> Group:
    petals = oval(0, -5, 3.4) + oval(4.8, -1.5, 3.4) + oval(3, 4, 3.4) + oval(-3, 4, 3.4)
    daisy = (patch(petals + oval(-4.8, -1.5, 3.4), WHITE), patch(oval(0, 0, 3), PAINTS["yellow"]))
    tuft = (line(curve("M-3 0 L-6 -7 M0 0 L0 -10 M3 0 L6 -7"), LEAF, 2),)
    parts = (
        Group(daisy, -20, -18),
        Group(tuft, 22, -12),
        Group(tuft, -14, 30),
        Group(daisy, 24, 22, 0.7),
    )
    return Group(parts, *centre(cell), mirrored=sum(cell) % 2 == 1)
