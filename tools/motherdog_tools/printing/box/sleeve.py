"""The paper sleeve that makes the box her kennel. Each face is drawn round its middle."""

from motherdog_tools.art import pieces
from motherdog_tools.art.motifs import motif
from motherdog_tools.art.outlines import Outline, box, curve, oval
from motherdog_tools.art.palette import CREAM, EARTH, INK, LEAF, PAINTS, SAND, TRACK, WHITE
from motherdog_tools.art.shapes import Group, Label, Part, Picture, Shape, line, patch, placed
from motherdog_tools.games.rules import COLOURS
from motherdog_tools.printing import bought
from motherdog_tools.printing.box import plan
from motherdog_tools.printing.sheet import CUT_COLOUR, cut_round

LONG, WIDE = plan.TOP_MM
HIGH = plan.OUTSIDE_MM[2] - 1  # It stops short of the lid, which must come off.
ROUND_CORNER_MM = 3  # Each wall's paper stops this far from the box's rounded corner.
MOTHER_SCALE = 0.85  # The paw print on her back is then a little larger than the button.
ROOF, TILES = "#d8574a", "#b8423a"

# These shapes are cut out. The box is black, so the doorway is dark.
BUTTON_WINDOW = oval(plan.BUTTON.x, plan.BUTTON.y, plan.BUTTON_RIM_MM / 2 + 0.5)
DOORWAY = curve(
    "M-27 19 L-27 -4 C-27 -13 -20 -19.5 -11 -19.5 L11 -19.5 C20 -19.5 27 -13 27 -4 L27 19 Z"
)
SLIDE_WINDOW = box(-bought.SLIDE_HOLES_MM / 2 - 5, -5, bought.SLIDE_HOLES_MM + 10, 10, 3)


def top() -> tuple[Part, ...]:
    tile = curve("M-7.5 0 C-7.5 9 7.5 9 7.5 0")
    tiles = [
        Group((line(tile, TILES, 0.7),), 15 * column + 7.5 * (row % 2), 7 * row)
        for row in range(-7, 6)
        for column in range(-6, 6)
    ]
    roof = box(-LONG / 2, -WIDE / 2, LONG, WIDE)
    x, y = pieces.MOTHERS_BACK
    mother = Group(pieces.mother().parts, -x, -y)
    return (
        Group((patch(roof, ROOF), *tiles), clip=roof),
        Group((mother,), plan.BUTTON.x, plan.BUTTON.y, MOTHER_SCALE),
        _window(BUTTON_WINDOW),
    )


def front() -> tuple[Part, ...]:
    paws = [motif("paw", x, 0, 3, EARTH) for x in (-32.5, 32.5)]
    return (*_wall(WIDE), *paws, line(DOORWAY, EARTH, 3), _window(DOORWAY))


def back() -> tuple[Part, ...]:
    ends = [Label(word, x, 1.4, 4) for word, x in (("OFF", -19), ("ON", 18))]
    return (*_wall(WIDE), *ends, _window(SLIDE_WINDOW))


def side() -> tuple[Part, ...]:
    places = (-57, -34, 34, 57)
    puppies = [placed(pieces.puppy(n), places[n], 7, 28) for n in range(len(COLOURS))]
    board = Shape(box(-20, -8, 40, 12, 2), CREAM, INK, 0.5)
    bone = motif("bone", 0, 13, 9, EARTH)
    return (*_wall(LONG), *puppies, board, Label("Mother dog", 0, 0, 6, PAINTS["red"]), bone)


def sleeve() -> Picture:
    """Return the top with its four walls round it, upright on the page."""
    end, flank = (LONG + plan.OUTSIDE_MM[2]) / 2, (WIDE + plan.OUTSIDE_MM[2]) / 2
    faces = (
        Group(top()),
        Group(front(), -end, degrees=90),
        Group(back(), end, degrees=-90),
        Group(side(), y=flank),
        Group(side(), y=-flank, degrees=180),
    )
    width, height = WIDE + 2 * plan.OUTSIDE_MM[2], LONG + 2 * plan.OUTSIDE_MM[2]
    notes = ("Cut round the outside,", "and cut out the", "three white shapes.")
    return Picture(
        width,
        height,
        (
            Group(faces, width / 2, height / 2, degrees=90),
            *(Label(note, 22, 18 + 5 * row, 3.2) for row, note in enumerate(notes)),
        ),
    )


def _wall(length: float) -> tuple[Part, ...]:
    wide, eave = length - 2 * ROUND_CORNER_MM, -plan.OUTSIDE_MM[2] / 2
    left, foot = -wide / 2, eave + HIGH
    planks = [line(curve(f"M{left} {y} L{-left} {y}"), TRACK, 0.5) for y in range(-13, 20, 8)]
    return (
        patch(box(left, eave, wide, HIGH), SAND),
        *planks,
        patch(box(left, eave, wide, 2.5), TILES),
        patch(box(left, foot - 2, wide, 2), LEAF),
        cut_round(0, eave + HIGH / 2, wide, HIGH),
    )


def _window(outline: Outline) -> Shape:
    return Shape(outline, WHITE, CUT_COLOUR, 0.2)
