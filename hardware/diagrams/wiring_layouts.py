"""Where the simple toys' parts and wires lie in their pictures.

A point is (across, down). A wire joins the pins and the other wires that meet its ends or corners.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from hardware.circuit import pinouts
from hardware.circuit.joins import check_joins, islands
from hardware.circuit.parts import Build, find
from motherdog_tools.host.errors import CheckFailed

Point = tuple[float, float]
Wire = tuple[Point, ...]


@dataclass(frozen=True)
class PlacedBoard:
    pinout: pinouts.Pinout
    first: Point  # its top left pin
    width: float
    pitch: float

    def pads(self) -> dict[Point, str]:
        (x, y), pins, pitch = self.first, self.pinout, self.pitch
        bottom_x = x + (self.width - pitch * (len(pins.bottom) - 1)) / 2
        bottom_y = y + pitch * len(pins.left)
        return {
            **{(x, y + n * pitch): pin for n, pin in enumerate(pins.left)},
            **{(x + self.width, y + n * pitch): pin for n, pin in enumerate(pins.right)},
            **{(bottom_x + n * pitch, bottom_y): pin for n, pin in enumerate(pins.bottom)},
        }


@dataclass(frozen=True)
class Layout:
    board: PlacedBoard
    parts: dict[str, dict[str, Point]]  # part: pin: place
    wires: tuple[Wire, ...]

    def pins(self) -> dict[Point, list[str]]:
        found = {at: [f"U1.{pin}"] for at, pin in self.board.pads().items()}
        for ref, pins in self.parts.items():
            for pin, at in pins.items():
                found.setdefault(at, []).append(f"{ref}.{pin}")
        return found

    def steps(self) -> list[tuple[Point, Point]]:
        return [step for wire in self.wires for step in pairwise(wire)]

    def links(self) -> Iterator[tuple[Hashable, Hashable]]:
        yield from ((pin, at) for at, pins in self.pins().items() for pin in pins)
        yield from self.steps()


@dataclass(frozen=True)
class Join:
    """All that one run of wire touches. A board's GND pins can share a net among several."""

    net: str
    places: set[Hashable]


def joins(build: Build, layout: Layout) -> list[Join]:
    """In the order of the build's parts."""
    legs = [(layout.parts[p.ref][pin], net) for p in build[1:] for pin, net in p.nets.items()]
    runs = islands([*layout.steps(), *((at, at) for at, _ in legs)])
    found: list[Join] = []
    for at, net in legs:
        if not any(at in join.places for join in found):
            found.append(Join(net, next(run for run in runs if at in run)))
    return found


def check_layout(build: Build, layout: Layout) -> None:
    """Refuse a picture that is not the circuit, or that could be read as another."""
    check_joins(build, layout.links())
    corners = {at for wire in layout.wires for at in wire}
    for at, pin in layout.board.pads().items():
        if at in corners and pin not in find(build, "U1").nets:
            raise CheckFailed(f"A wire goes to {pin}, which the circuit does not use")
    for one, other in layout.steps():
        if one[0] != other[0] and one[1] != other[1]:
            raise CheckFailed(f"The wire from {one} to {other} is aslant")
        (left, top), (right, bottom) = sorted((one, other))
        for x, y in (corners | layout.pins().keys()) - {one, other}:
            if left <= x <= right and top <= y <= bottom:
                raise CheckFailed(f"The wire from {one} to {other} runs over {x, y}")


def legs(first: Point, second: Point) -> dict[str, Point]:
    return {"1": first, "2": second}


def in_a_row(pins: str, x: float, y: float) -> dict[str, Point]:
    return {pin: (x + 1.5 * n, y) for n, pin in enumerate(pins.split())}


# The supply ends at (10, 1), with ground at (27, 2).
SUPPLY = {
    "BT1": legs((30, -1), (30, 2)),
    "F1": legs((27.5, -1), (26, -1)),
    "SW2": legs((20.5, -2), (19, -2)),
    "D4": legs((16, -1), (11, -1)),
}
SUPPLY_WIRES: tuple[Wire, ...] = (
    ((30, -1), (27.5, -1)),
    ((26, -1), (20.5, -1), (20.5, -2)),
    ((19, -2), (19, -1), (16, -1)),
    ((11, -1), (10, -1), (10, 1)),
    ((30, 2), (27, 2)),
)

# It takes the speaker pin at (9, 20), and ground at (22, 17).
TRANSISTOR = {
    **SUPPLY,
    "Q6": in_a_row("C B E", 19, 17),
    "R1": legs((9, 20), (15, 20)),
    "R3": legs((17, 7), (17, 12.5)),
    "D5": legs((12, 12.5), (12, 7)),
    "LS1": legs((20, 5), (20, 7)),
}
TRANSISTOR_WIRES: tuple[Wire, ...] = (
    *SUPPLY_WIRES,
    ((10, 1), (10, 5), (12, 5), (20, 5)),
    ((12, 5), (12, 7)),
    ((20, 7), (17, 7)),
    ((12, 12.5), (17, 12.5), (17, 17), (19, 17)),
    ((15, 20), (20.5, 20), (20.5, 17)),
)
EMITTER_TO_CELLS: Wire = ((22, 17), (27, 17), (27, 2))

PICO = PlacedBoard(pinouts.PICO, (0, 0), 7, 1)
PICO_BUTTON = {"SW1": legs((-3, 3), (-6, 7))}
PICO_WIRES: tuple[Wire, ...] = (
    ((10, 1), (7, 1)),
    ((27, 2), (7, 2)),
    ((0, 3), (-3, 3)),
    ((0, 7), (-6, 7)),
)

LAYOUTS = {
    "simple": Layout(
        PICO,
        {**TRANSISTOR, **PICO_BUTTON},
        (
            *TRANSISTOR_WIRES,
            *PICO_WIRES,
            ((7, 19), (9, 19), (9, 20)),
            ((22, 17), (22, 21.5), (16, 21.5), (16, 17), (7, 17)),
        ),
    ),
    "simple-amplifier": Layout(
        PICO,
        {
            **SUPPLY,
            **PICO_BUTTON,
            "U2": {**in_a_row("A+ A- SD VIN GND", 20, 14), "+": (22, 8), "-": (24, 8)},
            "LS1": legs((30, 7), (30, 9)),
            "C1": legs((8.5, 21.5), (12.5, 21.5)),
            "R1": legs((12.5, 21.5), (16.5, 21.5)),
            "C2": legs((16.5, 21.5), (16.5, 25.5)),
            "R2": legs((16.5, 21.5), (20.5, 21.5)),
            "C3": legs((22, 21.5), (22, 25.5)),
            "R3": legs((26.5, 21.5), (26.5, 25.5)),
        },
        (
            *SUPPLY_WIRES,
            *PICO_WIRES,
            ((7, 19), (8.5, 19), (8.5, 21.5)),
            ((20.5, 21.5), (22, 21.5), (26.5, 21.5)),
            ((20, 14), (20, 19), (22, 19), (22, 21.5)),
            ((7, 18), (23, 18), (23, 14)),
            ((7, 4), (12, 4), (12, 15.5), (24.5, 15.5), (24.5, 14)),
            ((7, 17), (21.5, 17), (26, 17), (32, 17), (32, 25.5), (26.5, 25.5)),
            ((26.5, 25.5), (22, 25.5), (16.5, 25.5)),
            ((21.5, 17), (21.5, 14)),
            ((26, 17), (26, 14)),
            ((22, 8), (22, 5.5), (29, 5.5), (29, 7), (30, 7)),
            ((24, 8), (24, 6.5), (28, 6.5), (28, 9), (30, 9)),
        ),
    ),
    "simple-i2s": Layout(
        PICO,
        {
            **SUPPLY,
            **PICO_BUTTON,
            "U2": {
                **in_a_row("LRC BCLK DIN GAIN SD GND VIN", 13, 13),
                **{"-": (16.5, 7), "+": (18.5, 7)},
            },
            "LS1": legs((31, 8.5), (31, 10.5)),
            "R3": legs((25, 8.5), (29, 8.5)),
            "R1": legs((17.5, 21), (22, 21)),
            "R2": legs((24, 18.5), (29, 18.5)),
        },
        (
            *SUPPLY_WIRES,
            *PICO_WIRES,
            ((7, 15), (13, 15), (13, 13)),
            ((7, 16), (14.5, 16), (14.5, 13)),
            ((7, 19), (16, 19), (16, 13)),
            ((17.5, 13), (17.5, 21)),
            ((7, 18), (19, 18), (24, 18), (24, 18.5)),
            ((19, 18), (19, 13)),
            ((7, 17), (20.5, 17), (20.5, 15.5), (20.5, 13)),
            ((20.5, 15.5), (29, 15.5), (29, 18.5)),
            ((7, 4), (36.5, 4), (36.5, 14.5), (22, 14.5), (22, 13)),
            ((22, 14.5), (22, 21)),
            ((18.5, 7), (18.5, 5.8), (25, 5.8), (25, 8.5)),
            ((29, 8.5), (31, 8.5)),
            ((16.5, 7), (16.5, 5), (24, 5), (24, 10.5), (31, 10.5)),
        ),
    ),
    "zero": Layout(
        PlacedBoard(pinouts.ZERO, (-8, 4.5), 9, 1.5),
        {
            **TRANSISTOR,
            "SW1": legs((4, 7.5), (7, 3.5)),
            "R18": legs((-17, 6), (-17, 13.5)),
            "R19": legs((-12.5, 13.5), (-12.5, 6)),
        },
        (
            *TRANSISTOR_WIRES,
            EMITTER_TO_CELLS,
            ((10, 1), (-17, 1), (-17, 4.5), (-17, 6)),
            ((-17, 4.5), (-8, 4.5)),
            ((27, 2), (7, 2), (-10, 2), (-10, 6), (-8, 6)),
            ((-10, 6), (-12.5, 6)),
            ((7, 2), (7, 3.5)),
            ((1, 7.5), (4, 7.5)),
            ((-17, 13.5), (-12.5, 13.5), (-8, 13.5)),
            ((-8, 16.5), (-10, 16.5), (-10, 20), (9, 20)),
        ),
    ),
    "xiao": Layout(
        PlacedBoard(pinouts.XIAO, (-9, 4.5), 9, 1.5),
        {
            **TRANSISTOR,
            "SW1": legs((4.5, 12), (7.5, 8)),
            "R18": legs((-15, 11), (-15, 4.5)),
            "R19": legs((-11, 4.5), (-11, 0)),
        },
        (
            *TRANSISTOR_WIRES,
            EMITTER_TO_CELLS,
            ((10, 5), (10, 17), (-5.25, 17), (-15, 17), (-15, 11)),
            ((-5.25, 17), (-5.25, 15)),
            ((27, 2), (7.5, 2), (7.5, 6), (7.5, 8)),
            ((7.5, 6), (0, 6)),
            ((7.5, 2), (7.5, 0), (-11, 0)),
            ((0, 12), (4.5, 12)),
            ((-15, 4.5), (-11, 4.5), (-9, 4.5)),
            ((0, 9), (3.2, 9), (3.2, 20), (9, 20)),
        ),
    ),
}
