"""Polly Pudel's cards. Each dog is drawn whole across two cards, so its halves join up."""

from motherdog_tools.art.coats import COATS, Coat
from motherdog_tools.art.heads import head
from motherdog_tools.art.motifs import motif
from motherdog_tools.art.outlines import Outline, box, curve, oval, shaggy
from motherdog_tools.art.palette import CREAM, GRASS, INK, PAINTS, SKY, SUNSHINE, WHITE
from motherdog_tools.art.shapes import Group, Label, Part, Picture, Shape, inked, line, patch
from motherdog_tools.games.dogs import DOGS, PATTERNS, Dog

CARD = 100
_FRAME = box(1, 1, CARD - 2, CARD - 2, 8)
_BACK_COLOUR = "#f2994a"

_CHEST = curve("M36 46 L66 44 L66 77 L50 77 C36 77 30 62 36 46 Z")
_RUMP = curve("M132 44 L152 44 C167 44 174 53 173 64 C172.5 72 170 76 170 82 C170 86 171 91 165 91 "
              "L155 91 C150 91 150 85 155 84 C155 81 153 79 150 77 L132 77 Z")  # fmt: skip
_LEG = curve("M0 0 L12 0 L12 19 C12 23 10 24 7 24 L-1 24 C-6 24 -6 17.5 0 17 Z")
_JUMPER = curve("M58 42.5 L134 42.5 C138 53 138 68 134 79 L63 79 C55 72 52 55 58 42.5 Z")
_RUMP_STRIPES = (
    "M141 41 L147 41 C148 50 146 58 143 64 Z M152 41 L158 42 C158 51 155 59 151 65 Z "
    "M163 44 L169 48 C166 55 163 59 159 63 Z M176 58 L176 64 L161 68 Z M174 71 L173 77 L158 76 Z"
)
_RUMP_MARKS = [
    (146, 51),
    (156, 50),
    (165, 57),
    (155, 61),
    (144, 63),
    (164, 69),
    (151, 71),
    (163, 80),
]


def portrait(dog: int) -> Picture:
    """Return the face of a portrait card."""
    return _card(dog, 0, SUNSHINE, Label(DOGS[dog].name, 81, 95.3, 6.5))


def hind(dog: int) -> Picture:
    return _card(dog, CARD, SKY)


def hind_back(dog: int) -> Picture:
    """Return what a hind card shows when turned over: the front, under the hinds' blue sky."""
    return _card(dog, 0, SKY, Label(DOGS[dog].name, 81, 95.3, 6.5))


def portrait_back() -> Picture:
    corners = [
        motif("bone", x, y, 8, CREAM, 45 if x != y else -45) for x in (16, 84) for y in (16, 84)
    ]
    paw: list[Part] = [patch(oval(50, 50, 33), CREAM), motif("paw", 50, 50, 22, INK)]
    return Picture(CARD, CARD, (inked(_FRAME, _BACK_COLOUR, [*corners, *paw]),))


def _card(dog: int, left: float, sky: str, *labels: Label) -> Picture:
    scene: list[Part] = [
        patch(box(0, 83, CARD, 17), GRASS),
        Group(tuple(_whole(DOGS[dog], dog)), -left),
        *labels,
    ]
    return Picture(CARD, CARD, (inked(_FRAME, sky, scene),))


def _whole(dog: Dog, number: int) -> list[Part]:
    coat = COATS[dog.fur]
    mood = (number + number // len(PATTERNS)) % 5
    return [
        _leg(coat, 53, 65, far=True),
        _leg(coat, 138, 65, far=True),
        *_tail(coat, dog.tail),
        coat.over(_RUMP, _RUMP_MARKS, _RUMP_STRIPES),
        Group(_paw(coat), 156, 67),
        _leg(coat, 38.5, 67),
        coat.over(_CHEST, [(42, 66), (51, 70)], "M30 62 L47 65 L33 68 Z M56 62 L46 72 L60 70 Z"),
        inked(_JUMPER, PAINTS[dog.colour], _pattern(dog.pattern)),
        Group((head(coat, dog.ears, mood),), 40, 37.5, 1.02, (-7, 4, -3, -9, 6)[mood]),
    ]


def _leg(coat: Coat, x: float, y: float, far: bool = False) -> Group:
    stripes = "M14 10 L2 13 L14 15 Z"
    return Group((coat.over(_LEG, [(7, 15)], stripes, far=far), *_paw(coat)), x, y)


def _paw(coat: Coat) -> tuple[Part, ...]:
    toes = line(curve("M0 21 L0 23.5 M4 21 L4 23.5"), width=0.9)
    if coat.edge is shaggy:  # Tufts on a paw would look like claws.
        return (Shape(box(-5.5, 17.5, 20, 9, 4.5), coat.muzzle), Group((toes,), 0, 2))
    return (toes,)


def _tail(coat: Coat, tail: str) -> list[Part]:
    wag = line(
        curve("M187 20 C190 23 191.5 27 191.5 31 M191.5 17 C194 20 195.5 24 195.5 27"), width=0.9
    )
    if tail == "pompom":
        stalk = Shape(curve("M160 50 L170 28 L174.5 30 L166 53 Z"), coat.colour)
        return [stalk, coat.over(oval(173, 23, 9), [(169, 21), (176, 20), (174, 27)]), wag]
    if tail == "curled":
        ring = curve("M156 48 C144 42 146 22 162 21 C180 21 184 44 168 54 Z")
        tip = patch(oval(157, 38, 9, 8), coat.muzzle)
        swirl = line(curve("M163 46 C171 41 169 30 162 31 C157 32 157 38 161 38.5"))
        return [inked(ring, coat.colour, [tip]), swirl, Group((wag,), -7, 2)]
    outlines: dict[str, Outline] = {
        "thin": curve(
            "M160 48 C172 42 175 30 174 16 C174 12 178 12 179.5 16 C184 32 180 48 168 56 Z"
        ),
        "feathery": curve("M158 48 C166 40 162 26 171 13 C186 22 186 46 168 56 Z"),
        "stubby": curve(
            "M157 48 C163 43 165 37 167 31 C169 25 177 27 177 33 C177 42 174 50 168 56 Z"
        ),
    }
    marks = [(177.5, 22.0), (176.0, 34.0), (171.0, 45.0)]
    stripes = "M160 30 L180 34 L180 38 Z M180 41 L178 46 L160 39 Z"
    return [
        coat.over(outlines[tail], marks, stripes),
        Group((wag,), -4, 8) if tail == "stubby" else wag,
    ]


def _pattern(pattern: str) -> list[Part]:
    """Return the knitting, bold enough to tell apart on a phone."""
    if pattern == "stripes":
        return [patch(box(x - 2.8, 40, 5.6, 42), WHITE) for x in range(58, 140, 12)]
    if pattern == "checks":
        cells = [(column, row) for column in range(10) for row in range(4) if (column + row) % 2]
        return [patch(box(54.4 + c * 9.12, 42.5 + r * 9.12, 9.12, 9.12), WHITE) for c, r in cells]
    name = pattern.removesuffix("s")
    spots = [(x, 52.5) for x in (77, 91.5, 109.5, 126)] + [(x, 69.5) for x in (72, 89, 109.5, 126)]
    return [motif(name, x, y, 6.6, WHITE) for x, y in spots]
