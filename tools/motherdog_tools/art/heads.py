"""A dog's head, seen from the front, drawn round the middle of the face."""

from motherdog_tools.art.coats import Coat
from motherdog_tools.art.outlines import curve, oval
from motherdog_tools.art.palette import BLUSH, INK, TONGUE, WHITE
from motherdog_tools.art.shapes import Group, Part, Shape, both_sides, inked, line, patch

_SKULL = curve("M0 -20 C13 -20 20 -12 21.5 0 C23 13 13 20 0 20 C-13 20 -23 13 -21.5 0 "
               "C-20 -12 -13 -20 0 -20 Z")  # fmt: skip
_MUZZLE = curve("M0 -1 C7 -1 12 4 12 10 C12 16 6 19 0 19 C-6 19 -12 16 -12 10 C-12 4 -7 -1 0 -1 Z")
_MASK = curve("M0 -6 C3 -6 3 3 9 3.5 C15 4 20 1 25 3 L25 25 L-25 25 L-25 3 C-20 1 -15 4 -9 3.5 "
              "C-3 3 -3 -6 0 -6 Z")  # fmt: skip
_STRIPES = (
    "M-2.3 -22 L2.3 -22 L0 -8 Z M-9.5 -22 L-5 -22 L-5.5 -11 Z M9.5 -22 L5 -22 L5.5 -11 Z "
    "M-24 -1 L-14 3 L-24 4 Z M24 -1 L14 3 L24 4 Z M-24 8 L-14 9 L-22 13 Z M24 8 L14 9 L22 13 Z"
)
_MARKS = [(-7.0, -13.5), (5.0, -12.0), (16.0, 11.0), (12.5, -15.0), (-16.5, 11.0)]
_FLOPPY_EAR = curve("M11 -18 C20 -23 29 -14 31 0 C32.5 12 25 17 21 10 C17.5 3 18 -10 11 -18 Z")
ASLEEP = 5  # In this mood the eyes are shut.


def head(coat: Coat, ears: str, mood: int = 0) -> Group:
    """`mood` picks one of five expressions, or is ASLEEP."""
    behind, in_front = _ears(coat, ears)
    pale = patch(_MASK if ears in ("pointed", "hairy") else _MUZZLE, coat.muzzle)
    if ears == "pompom":  # A poodle's face is clipped.
        skull = inked(_SKULL, coat.colour, [pale])
    elif ears == "hairy":
        skull = coat.over(_SKULL, [], "", pale)
    else:
        skull = coat.over(_SKULL, _MARKS, _STRIPES, pale)
    cheeks = [both_sides(patch(oval(14.5, 5.5, 3.2, 2.2), BLUSH))] * (not coat.stripes)
    return Group((*behind, skull, *cheeks, *_eyes(mood), *_mouth(mood), *in_front))


def _ears(coat: Coat, ears: str) -> tuple[list[Part], list[Part]]:
    """Return what goes behind the skull, and what goes in front of it."""
    if ears == "pompom":
        ear = coat.over(oval(25, 2, 7.5, 12), [(25, -4), (27, 3), (24, 9)])
        return [], [
            both_sides(ear),
            coat.over(oval(0, -19.5, 14, 7), [(-8, -19), (0, -21), (8, -19)]),
        ]
    if ears == "pointed":
        ear_outline = curve("M4 -18 C9 -26 15 -31 19 -31.5 C23 -26 23 -15 20 -6 Z")
        inside = curve("M10 -17 C12 -22 15 -25 17.8 -26 C19.5 -22 19.5 -17 18 -11 Z")
        brow = patch(oval(8.5, -10.5, 2.7, 1.7), coat.muzzle)
        return [both_sides(Shape(ear_outline, coat.colour), patch(inside, BLUSH))], [
            both_sides(brow)
        ]
    if ears == "hairy":
        fringe = curve(
            "M-17 -8 C-17 -18 -11 -23 -4 -23 L-7 -28 L0 -24.5 L4 -29.5 L5 -23 C12 -22 17 -17 17 -8 "
            "L11 -13 L8 -9 L3.5 -14 L0 -7.5 L-3.5 -14 L-8 -9 L-11 -13 Z"
        )
        lock = curve("M13 -18 C22 -21 29 -12 30 0 L33 11 L28 8.5 L26.5 16 L23 10 L19.5 13 "
                     "C19 2 18 -10 13 -18 Z")  # fmt: skip
        hairs = line(curve("M23 -8 C24 -4 24 0 24 4 M26.5 -3 L27.5 3"), coat.mark_colour, 1)
        return [], [Shape(fringe, coat.muzzle), both_sides(Shape(lock, coat.shade), hairs)]
    if ears == "folded":
        fold = curve("M9 -19 C15 -25 24 -24 29 -17 C30 -11 27 -5 23.5 -3 C18 -6 13 -12 9 -19 Z")
        return [], [both_sides(Shape(fold, coat.mark_colour))]
    return [], [both_sides(Shape(_FLOPPY_EAR, coat.mark_colour))]


def _eyes(mood: int) -> list[Part]:
    def eye(x: float) -> Group:
        glints = patch(oval(-1, -1.3, 1.25) + oval(1.1, 1.3, 0.55), WHITE)
        return Group((patch(oval(0, 0, 3.2, 3.7), INK), glints), x, -3.5)

    if mood == ASLEEP:
        return [both_sides(line(curve("M5 -4 C7 -0.5 10.5 -0.5 12.5 -4"), width=1.6))]
    wink = line(curve("M5.5 -2.5 C7 -6 10.5 -6 12 -2.5"), width=1.6)
    return [eye(-8.7), wink if mood == 3 else eye(8.7)]


def _mouth(mood: int) -> list[Part]:
    nose = curve("M0 2 C3 2 4.8 2.8 4.5 4.5 C4 6.5 1.5 8 0 8 C-1.5 8 -4 6.5 -4.5 4.5 "
                 "C-4.8 2.8 -3 2 0 2 Z")  # fmt: skip
    lips = "M-7 10 C-5.5 13 -1 13 0 9.5 C1 13 5.5 13 7 10"
    under = "M-4 12.2 C-2 12.2 -0.5 11.3 0 9.5 C0.5 11.3 2 12.2 4 12.2 "
    parts: list[Part] = []
    if mood in (0, 3):
        parts.append(Shape(curve(under + "C4.5 21 -4.5 21 -4 12.2 Z"), TONGUE, width=1))
        parts.append(line(curve("M0 12.5 L0 15.5"), width=0.7))
    elif mood in (2, 4):
        parts.append(Shape(curve(under + "C3.5 18.5 -3.5 18.5 -4 12.2 Z"), INK, width=1))
        parts.append(patch(oval(0, 15.2, 2.3, 1.5), TONGUE))
    shine = patch(oval(-1.3, 3.5, 1.4, 0.7), WHITE)
    return [*parts, line(curve("M0 7 L0 9.5 " + lips), width=1.1), patch(nose, INK), shine]
