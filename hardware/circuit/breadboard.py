"""Where each leg and wire goes, on a breadboard of 30 columns.

A hole is a column and a row, such as "22c". Rows a to e of a column are joined, and so are f to j.
The rails are t- and t+ along the top, and b- and b+ along the bottom.
"""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from hardware.circuit import pinouts
from hardware.circuit.joins import check_joins
from hardware.circuit.parts import Build
from motherdog_tools.host.errors import CheckFailed

COLUMNS = 30
# Each row lies this many tenths of an inch from the centre line.
ROWS = {
    **{"t-": 8.5, "t+": 7.5, "b-": -7.5, "b+": -8.5},
    **{row: n + 1.5 for n, row in enumerate("fghij")},
    **{row: -n - 1.5 for n, row in enumerate("edcba")},
}
PICO_HOLES = {
    f"{column}{row}": pin
    for row, pins in (("c", pinouts.PICO.left), ("h", pinouts.PICO.right))
    for column, pin in enumerate(pins, 1)
}
SCREW_TERMINALS = (("U2.+", "LS1.1"), ("U2.-", "LS1.2"))


@dataclass(frozen=True)
class Layout:
    parts: dict[str, dict[str, str]]  # part: pin: hole
    wires: tuple[tuple[str, str], ...]
    leads: dict[str, str]  # hole: a pin off the board, such as "SW1.1"

    def links(self) -> Iterator[tuple[Hashable, Hashable]]:
        yield from SCREW_TERMINALS
        for ref, pins in self.parts.items():
            named = PICO_HOLES.items() if ref == "U1" else ((h, p) for p, h in pins.items())
            yield from ((f"{ref}.{pin}", strip(hole)) for hole, pin in named)
        yield from ((strip(one), strip(other)) for one, other in self.wires)
        yield from ((strip(hole), pin) for hole, pin in self.leads.items())


def row_and_column(hole: str) -> tuple[str, int]:
    match = re.fullmatch(r"(\d+)([a-j]|[tb][-+])", hole)
    if not match or not 1 <= int(match[1]) <= COLUMNS:
        raise CheckFailed(f"There is no hole {hole}")
    return match[2], int(match[1])


def position(hole: str) -> tuple[float, float]:
    row, column = row_and_column(hole)
    return column, ROWS[row]


def strip(hole: str) -> Hashable:
    """The copper that a hole belongs to."""
    row, column = row_and_column(hole)
    return row if len(row) == 2 else (column, ROWS[row] > 0)


def check_layout(build: Build, layout: Layout) -> None:
    """Refuse a layout that is not the circuit, or that cannot be built."""
    check_joins(build, layout.links())
    holes = [hole for ref, pins in layout.parts.items() if ref != "U1" for hole in pins.values()]
    holes += [*(hole for wire in layout.wires for hole in wire), *layout.leads]
    holes += [f"{column}{row}" for row in "cdefgh" for column in range(1, 21)]  # under the Pico
    for hole in holes:
        if holes.count(hole) > 1:
            raise CheckFailed(f"Hole {hole} is used twice, or covered")


def legs(first: str, second: str) -> dict[str, str]:
    return {"1": first, "2": second}


LAYOUT = Layout(
    {
        "U1": {pin: hole for hole, pin in reversed(PICO_HOLES.items())},
        "U2": {"A+": "26j", "A-": "27j", "SD": "28j", "VIN": "29j", "GND": "30j"},
        "C1": legs("20j", "22j"),
        "R1": legs("22g", "22e"),
        "C2": legs("22a", "22b-"),
        "R2": legs("22c", "26c"),
        "C3": legs("26a", "26b-"),
        "R3": legs("26h", "30h"),
        "R4": legs("20b", "24b"),
        "D1": legs("24a", "24b-"),
    },
    (
        ("3a", "3b-"),
        ("26e", "26f"),
        ("27g", "30g"),
        ("27f", "27b-"),
        ("19i", "28f"),
        ("23t+", "29f"),
        ("5j", "5t+"),
    ),
    {"4a": "SW1.1", "7b-": "SW1.2"},
)
