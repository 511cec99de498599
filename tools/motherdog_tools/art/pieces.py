"""Diggity Dog's pieces. A colour is 0 to 3, and always comes with its symbol."""

from motherdog_tools.art.coats import Coat
from motherdog_tools.art.heads import ASLEEP, head
from motherdog_tools.art.motifs import MOTIFS, motif
from motherdog_tools.art.outlines import box, curve, oval
from motherdog_tools.art.palette import CREAM, INK, PAINTS, PIT, SAND, WHITE
from motherdog_tools.art.shapes import (
    LINE,
    Group,
    Part,
    Picture,
    Shape,
    both_sides,
    inked,
    line,
    placed,
)
from motherdog_tools.games.rules import COLOURS, SYMBOLS

MOTHERS_BACK = (80, 45)  # The middle of the paw print is here in her picture.

_GOLDEN = Coat("#eebb77", "#d9a05b", "#a4652f", CREAM)
_EARS = {"red": "#a52820", "yellow": "#dd9a12", "green": "#17693a", "blue": "#1c4f96"}
_FURS = {"red": "#f26b5e", "yellow": "#ffd94f", "green": "#55bd7c", "blue": "#62a0ee"}


def _symbol(colour: int, x: float, y: float, radius: float) -> Group:
    """Return the symbol, to go on its own colour. White would not show on yellow."""
    return motif(SYMBOLS[colour], x, y, radius, INK if COLOURS[colour] == "yellow" else WHITE)


def symbol(colour: int) -> Picture:
    disc = Shape(oval(15, 15, 14), PAINTS[COLOURS[colour]])
    return Picture(30, 30, (disc, _symbol(colour, 15, 15, 9)))


def bone(colour: int | None = None) -> Picture:
    """Return a bone: colour-down if it has no colour."""
    fill = CREAM if colour is None else PAINTS[COLOURS[colour]]
    outline = curve(
        "M-14 -8.5 L14 -8.5 C18 -21 36.5 -12 26 0 C36.5 12 18 21 14 8.5 L-14 8.5 "
        "C-18 21 -36.5 12 -26 0 C-36.5 -12 -18 -21 -14 -8.5 Z"
    )
    mark = [] if colour is None else [_symbol(colour, 0, 0, 7)]
    return Picture(64, 32, (Group((Shape(outline, fill), *mark), 32, 16),))


def puppy(colour: int) -> Picture:
    name = COLOURS[colour]
    coat = Coat(_FURS[name], _FURS[name], _EARS[name], CREAM)
    tail = curve("M14 40 C24 38 27 31 27 24 C27 20 31 20 32 24 C34 36 28 46 16 48 Z")
    body = curve("M-12 12 L12 12 C19 24 21 38 19 50 L-19 50 C-21 38 -19 24 -12 12 Z")
    parts = (
        Shape(tail, coat.mark_colour),
        both_sides(Shape(oval(19, 48, 7, 4.5), coat.colour)),
        Shape(body, coat.colour),
        both_sides(Shape(oval(7.5, 49.5, 6.5, 4.5), CREAM)),
        placed(symbol(colour), 0, 32.5, 23),
        head(coat, "floppy", (0, 2, 0, 4)[colour]),
    )
    return Picture(80, 80, (Group(parts, 40, 23.5),))


def kennel(colour: int) -> Picture:
    paint = PAINTS[COLOURS[colour]]
    walls = curve("M11 36 L40 10 L69 36 L69 76 L11 76 Z")
    planks = [line(curve(f"M10 {y} L70 {y}"), "#dfc08a", 1) for y in range(26, 76, 10)]
    roof = curve("M40 3 L78 35 L72 42 L40 15 L8 42 L2 35 Z")
    door = curve("M26 76 L26 60 C26 42 54 42 54 60 L54 76 Z")
    parts = (inked(walls, SAND, planks), Shape(roof, paint), Shape(door, PIT))
    return Picture(80, 80, (*parts, placed(symbol(colour), 40, 32.5, 23)))


def mother(barking: bool = False, asleep: bool = False) -> Picture:
    """Return Mother dog, lying down. The paw print on her back is where to press."""
    coat = _GOLDEN
    tail = curve("M100 66 C110 62 112 52 110 42 C110 37 115 36 117 41 C122 56 118 72 104 78 Z")
    body = curve("M36 44 C56 36 84 34 98 44 C110 53 112 74 104 85 L30 85 C22 72 24 54 36 44 Z")
    haunch = curve("M104 85 L78 85 C72 85 72 77 79 76.5 L84 76.5 C78 68 84 61 92 61")
    button = (
        Shape(oval(*MOTHERS_BACK, 13, 11), PAINTS["red"]),
        motif("paw", *MOTHERS_BACK, 7.5, WHITE),
    )
    collar = Shape(curve("M20 56 C30 64 48 64 58 55 L59 62 C48 72 30 72 20 63 Z"), PAINTS["purple"])
    tag = Group((Shape(MOTIFS["bone"], PAINTS["yellow"], width=LINE * 1.6),), 39, 71, 0.55)
    parts: list[Part] = [
        Shape(tail, coat.mark_colour),
        Shape(body, coat.colour),
        line(haunch),
        *button,
    ]
    for x in (15, 42):
        toes = line(curve(f"M{x + 6} 82 L{x + 6} 86 M{x + 12} 82 L{x + 12} 86"), width=0.9)
        parts += [Shape(box(x, 76, 21, 10.5, 5.2), CREAM), toes]
    mood = ASLEEP if asleep else 2 if barking else 1
    parts += [collar, tag, Group((head(coat, "floppy", mood),), 39, 38, 1.12, -8 * barking)]
    if barking:
        parts.append(line(curve("M13 14 L7 8 M23 9 L20 2 M7 24 L1 21"), width=1.8))
    return Picture(124, 90, tuple(parts))
