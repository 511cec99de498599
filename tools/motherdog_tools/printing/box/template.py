"""The box's drilling template, at true size: its top and both ends, and the shelf."""

from collections.abc import Iterable

from motherdog_tools.art.outlines import Outline, box, curve, oval
from motherdog_tools.art.palette import BLUSH, GRASS, INK, SAND, SKY, SUNSHINE, TRACK, WHITE
from motherdog_tools.art.shapes import Group, Label, Part, Picture, Shape, line, patch
from motherdog_tools.printing import bought
from motherdog_tools.printing.box import plan
from motherdog_tools.printing.sheet import cut_round, fold_across

RULER_MM = 80
TEXT_MM = 3
FINE_MM = 0.2
PAINTS = {plan.HOLDER: SKY, plan.PICO: GRASS, plan.FUSE: SUNSHINE}


def template() -> Picture:
    """Return the whole page."""
    strip, shelf = Group(_strip(), 42, 127, degrees=90), Group(_shelf(), 136, 82, degrees=90)
    notes = (
        f"Check that both rulers are {RULER_MM} mm long.",
        "Cut out both parts along the grey lines.",
        "Each number is a drill's size in mm.",
        f"For the box {plan.NAME}.",
    )
    return Picture(
        182,
        254,
        (
            strip,
            shelf,
            Label("The shelf, from above", 136, 16, 4),
            *(Label(note, 136, 170 + 6 * row, TEXT_MM) for row, note in enumerate(notes)),
            Group(_ruler(), 89, 200, degrees=90),
            Group(_ruler(), 136, 240),
        ),
    )


def _ruler() -> tuple[Part, ...]:
    half = RULER_MM / 2
    ticks = " ".join(f"M{x - half} 0 L{x - half} -2" for x in range(0, RULER_MM + 1, 10))
    return (line(curve(f"M{-half} 0 L{half} 0 {ticks}"), INK, FINE_MM),)


def _marks(holes: Iterable[plan.Hole]) -> list[Part]:
    """Return each hole at its size, with a cross to prick through."""
    marks: list[Part] = []
    for hole in holes:
        radius = hole.drill_mm / 2
        cross = curve(f"M{-radius} 0 L{radius} 0 M0 {-radius} L0 {radius}")
        mark = (Shape(oval(0, 0, radius), WHITE, INK, FINE_MM), line(cross, INK, FINE_MM))
        marks.append(Group(mark, hole.x, hole.y))
    return marks


def _strip() -> tuple[Part, ...]:
    """Return the top, with an end to fold down on either side of it."""
    (long, wide), high = plan.TOP_MM, plan.OUTSIDE_MM[2]
    front = (
        *_marks((*plan.GRILLE, *plan.SPEAKER_SCREWS)),
        Label(f"Speaker: all {plan.M3_DRILL}", 0, 21.5, TEXT_MM),
    )
    back = (
        *_marks(plan.SLIDE_SCREWS),
        Shape(_centred(0, 0, *bought.SLIDE_SLOT_MM), WHITE, INK, FINE_MM),
        Label(f"Slide switch: {plan.M2_DRILL}. Drill and file the slot.", 0, 9, TEXT_MM),
    )
    return (
        cut_round(0, 0, long + 2 * high, wide),
        *(Group((fold_across(0, y, wide),), degrees=90) for y in (-long / 2, long / 2)),
        *_marks([plan.BUTTON]),
        _words(f"Button: {plan.BUTTON_DRILL}", plan.BUTTON.x + 11, 0, TEXT_MM),
        _words("The box, with its lid underneath", -20, 0, 4),
        Group(front, -(long + high) / 2, degrees=-90),
        Group(back, (long + high) / 2, degrees=-90),
    )


def _shelf() -> tuple[Part, ...]:
    parts: list[Part] = [patch(_centred(0, 0, *plan.SHELF_MM[:2]), SAND)]
    for place in plan.PLACES:
        outline = _centred(place.x, place.y, place.across, place.down)
        parts.append(Shape(outline, PAINTS.get(place, BLUSH), INK, FINE_MM))
    for tie in (*plan.HOLDER_TIES, *plan.SMALL_TIES):
        one, other = tie.holes()
        parts.append(line(curve(f"M{one.x} {one.y} L{other.x} {other.y}"), TRACK, tie.drill_mm - 1))
    pico, holder = plan.PICO, plan.HOLDER
    names = [(p.name, p.x, p.y) for p in (pico, plan.R3, plan.FUSE)]
    names += [(p.name, p.x + 3.8, p.y + 5) for p in (plan.DIODE, plan.TRANSISTOR)]
    names += [
        (f"{holder.name}: its ties, {plan.TIE_DRILL}", holder.x - 22, -12),
        (f"its screws, {plan.M2_DRILL}", pico.x + 4, pico.y),
        (f"Other holes: {plan.M3_DRILL}", holder.x - 22, 12),
        ("USB", pico.x, pico.y - pico.down / 2 + 7),
        ("wires", -5, -30),
    ]
    words = [_words(name, x, y, 2.4) for name, x, y in names]
    return (*parts, *_marks(plan.SHELF_HOLES), *words, cut_round(0, 0, *plan.SHELF_MM[:2]))


def _words(text: str, x: float, y: float, size: float) -> Group:
    """Return words that are turned, to be read with the page upright."""
    return Group((Label(text, 0, size / 3, size),), x, y, degrees=-90)


def _centred(x: float, y: float, across: float, down: float) -> Outline:
    return box(x - across / 2, y - down / 2, across, down)
