"""The board for the 3D-printed pieces: in tiles to tape together, or whole for a print shop."""

from itertools import product

from reportlab.lib.units import mm

from motherdog_tools.art import pieces
from motherdog_tools.art.big_garden import HOLE, SQUARE_MM, big_garden
from motherdog_tools.art.outlines import box, oval, polygon
from motherdog_tools.art.palette import EARTH, GRASS, INK, SAND, WHITE
from motherdog_tools.art.shapes import Group, Label, Part, Picture, Shape, line, patch, placed
from motherdog_tools.games.board import BONES_EACH, GameBoard
from motherdog_tools.games.rules import COLOURS
from motherdog_tools.printing import rules
from motherdog_tools.printing.sheet import Sheets, cut_round

TITLE = "Diggity Dog: the big board"
# A tile fits a sheet turned sideways, and no join crosses a square.
TILE_MM = (3 * SQUARE_MM, 2 * SQUARE_MM)
BLEED_MM = 3  # Grass runs beyond the cut, so that a cut that is a little out leaves no white.
LOOK = "Push your puppy's nose into it, lift it, and look underneath."


def whole(board: GameBoard) -> bytes:
    picture = big_garden(board)
    width, height = picture.width, picture.height
    sheets = Sheets((width + 2 * BLEED_MM, height + 2 * BLEED_MM), TITLE)
    trim = (BLEED_MM, BLEED_MM, BLEED_MM + width, BLEED_MM + height)
    sheets.canvas.setTrimBox([edge * mm for edge in trim])
    sheets.draw(Group(_with_bleed(picture), -width / 2, -height / 2))
    sheets.next_page()
    return sheets.finish()


def tiled(paper: str, board: GameBoard, toy: rules.ToyFeatures = rules.SIMPLE_TOY) -> bytes:
    sheets = Sheets(paper, TITLE)
    rules.add_page(sheets, rules.diggity(LOOK, toy))
    picture = big_garden(board)
    lefts = range(0, int(picture.width), TILE_MM[0])
    tops = range(0, int(picture.height), TILE_MM[1])
    marks = _joining_marks(board)
    for (row, top), (column, left) in product(enumerate(tops, 1), enumerate(lefts, 1)):
        width = min(TILE_MM[0], picture.width - left)
        height = min(TILE_MM[1], picture.height - top)
        # The bleed at the ends is shorter, to stay within Letter's margins.
        window = box(left - 1, top - BLEED_MM, width + 2, height + 2 * BLEED_MM)
        drawing = (*_with_bleed(picture), *marks)
        title = (
            f"Row {row} of {len(tops)}, sheet {column} of {len(lefts)}. Cut along the grey line, "
            "match the numbered circles, and tape the back. "
            f"At actual size, the long side is {max(width, height):g} mm."
        )
        tile = (
            Group(drawing, -left - width / 2, -top - height / 2, clip=window),
            cut_round(0, 0, width, height),
            Label(title, 0, -TILE_MM[1] / 2 - 7, 3),
        )
        sheets.draw(Group(tile, degrees=90))
        sheets.next_page()
    sheets.heading("Kennels: cut out one for each player's bones.")
    for colour in range(len(COLOURS)):
        sheets.draw(Group(_kennel(colour), (colour % 2 - 0.5) * 90, (colour // 2 - 0.5) * 124 + 2))
    sheets.next_page()
    return sheets.finish()


def _with_bleed(picture: Picture) -> tuple[Part, ...]:
    width, height = picture.width + 2 * BLEED_MM, picture.height + 2 * BLEED_MM
    return (patch(box(-BLEED_MM, -BLEED_MM, width, height), GRASS), *picture.parts)


def _joining_marks(board: GameBoard) -> list[Part]:
    """Return a circle wherever the corners of four squares meet on a join."""
    corners = product(range(1, board.rows), range(1, board.columns))
    points = [(column * SQUARE_MM, row * SQUARE_MM) for row, column in corners]
    joins = [(x, y) for x, y in points if x % TILE_MM[0] == 0 or y % TILE_MM[1] == 0]
    marks: list[Part] = []
    for number, (x, y) in enumerate(joins, 1):
        marks.append(Shape(oval(x, y, 5), WHITE, INK, 0.3))
        marks += [
            line(polygon([(x - a, y - b), (x + a, y + b)]), INK, 0.2) for a, b in ((5, 0), (0, 5))
        ]
        # The number goes in every quarter, so that each sheet keeps it once it is cut.
        marks += [Label(str(number), x + a, y + b, 2.4) for a, b in product((-2, 2), (-1, 2.7))]
    return marks


def _kennel(colour: int) -> tuple[Part, ...]:
    bed = (Group((Shape(HOLE, SAND, EARTH, 0.5),), 0, -22), placed(pieces.bone(colour), 0, 0, 44))
    beds = [Group(bed, 0, -20 + 32 * n) for n in range(BONES_EACH)]
    return (placed(pieces.kennel(colour), 0, -48.5, 25), *beds, cut_round(0, 0, 90, 124))
