"""The bought box, and where each hole and part goes, in millimetres.

The lid is her floor. Each face is seen from outside, with x and y from its middle, and y down.
"""

import math
from dataclasses import dataclass

from motherdog_tools.printing import bought

NAME = "Hammond 1591XXDBK"
OUTSIDE_MM = (152.4, 82.4, 47.75)  # The box is measured at the rim, without the lid.
# These give the largest board that the box takes, and the height under the lid.
INSIDE_MM = (145, 75, 46.5)
TOP_MM = (149, 79)  # The walls lean inwards.
WALL_MM = 2
LID_POSTS_MM = (114.75, 54.25)  # The shelf rests on these.
SHELF_MM = (124, 72, 3)

M2_DRILL, M3_DRILL, TIE_DRILL, BUTTON_DRILL = 2, 3, 5, 12
BUTTON_RIM_MM = 18
WASHER_MM = 9
GRILLE_PITCH_MM = 5.2


@dataclass(frozen=True)
class Hole:
    x: float
    y: float
    drill_mm: int


@dataclass(frozen=True)
class Place:
    """A part on the shelf."""

    name: str
    x: float
    y: float
    across: float
    down: float


@dataclass(frozen=True)
class Tie:
    """A cable tie, which comes up through one hole in the shelf and goes down through another."""

    x: float
    y: float
    span: float
    upright: bool
    drill_mm: int = M3_DRILL

    def holes(self) -> list[Hole]:
        x, y = (0.0, self.span / 2) if self.upright else (self.span / 2, 0.0)
        return [Hole(self.x + way * x, self.y + way * y, self.drill_mm) for way in (-1, 1)]


def _corners(x: float, y: float, across: float, down: float, drill_mm: int) -> list[Hole]:
    return [Hole(x + a * across / 2, y + b * down / 2, drill_mm) for a in (-1, 1) for b in (-1, 1)]


def _grille() -> list[Hole]:
    """Lay out a honeycomb of holes that stays inside the speaker's rim."""
    steps = range(-6, 7)
    points = [(a + b / 2, b * math.sqrt(3) / 2) for a in steps for b in steps]
    holes = [Hole(x * GRILLE_PITCH_MM, y * GRILLE_PITCH_MM, M3_DRILL) for x, y in points]
    most = (bought.SPEAKER_BASKET_MM[0] - M3_DRILL) / 2
    return [hole for hole in holes if math.hypot(hole.x, hole.y) <= most]


BUTTON = Hole(22, 0, BUTTON_DRILL)  # The button is on the top, whose left end is her front.

# The grille is on the front. Each screw's washer laps the speaker's rim, and stops short of its
# basket.
GRILLE = _grille()
_REACH_MM, _ANGLE = (bought.SPEAKER_BASKET_MM[0] + WASHER_MM) / 2 + 0.3, math.radians(30)
SPEAKER_SCREWS = _corners(
    0, 0, 2 * _REACH_MM * math.cos(_ANGLE), 2 * _REACH_MM * math.sin(_ANGLE), M3_DRILL
)

# The slide switch is screwed to the back.
SLIDE_SCREWS = [Hole(way * bought.SLIDE_HOLES_MM / 2, 0, M2_DRILL) for way in (-1, 1)]

HOLDER = Place("BT1", -24, 0, *bought.HOLDER_MM[:2])
PICO = Place("Pico", 25, -9, *bought.PICO_MM[1::-1])  # Its socket is at the edge, to clear a plug.
R3 = Place("R3", 44, 0, 5, 12)
FUSE = Place("F1", 30, 27, 14, 8)
DIODE = Place("D4", 56, -10, 3, 14)
TRANSISTOR = Place("Q6", 56, 11, 3, 18)
PLACES = (HOLDER, PICO, R3, FUSE, DIODE, TRANSISTOR)

SHELF_SCREWS = _corners(0, 0, 92, 62, M3_DRILL)
PICO_SCREWS = _corners(PICO.x, PICO.y, *bought.PICO_HOLES_MM[::-1], M2_DRILL)
HOLDER_TIES = (
    *(Tie(HOLDER.x + x, 0, HOLDER.down + TIE_DRILL, True, TIE_DRILL) for x in (-12, 12)),
    Tie(HOLDER.x, 0, HOLDER.across + TIE_DRILL, False, TIE_DRILL),
)
SMALL_TIES = (
    *(Tie(R3.x, R3.y + way * bought.R3_TIES_MM / 2, 6, False) for way in (-1, 1)),
    Tie(DIODE.x, DIODE.y, 6, False),
    Tie(TRANSISTOR.x, TRANSISTOR.y, 6, False),
    Tie(FUSE.x - 12, FUSE.y, 6, True),
    Tie(0, -30, 6, True),  # This tie holds the wires that go to the box.
)
SHELF_HOLES = [
    *SHELF_SCREWS,
    *PICO_SCREWS,
    *(hole for tie in (*HOLDER_TIES, *SMALL_TIES) for hole in tie.holes()),
]
