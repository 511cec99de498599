"""The two lists from which JLCPCB assembles the board."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from hardware.carrier.drawings import Board, middle
from hardware.carrier.packages import LCSC, package
from hardware.circuit import lists
from hardware.circuit.parts import Part
from hardware.circuit.toy import PICO, PICO_SOCKET, SOLDERED

PICO_ROWS = {"U1A": ("1", "20"), "U1B": ("21", "40")}  # a socket's first and last pads

# JLCPCB's library draws these another way round than KiCad's does. The degrees are anticlockwise,
# by the start of the footprint's name. Nobody has tried them in an order.
# - SOT-23 is from Fabrication Toolkit's table. JLCKicadTools' has said 270 since 2024.
# - SOIC-8 and C4's can are in both tables, and C5's in the first. Cans are known to differ.
# - JST_PH is from two other projects' readings of the library's footprint.
# Neither table turns the diodes, and no source was found for the XH or the Pico's sockets.
TURNS = {"SOT-23": 180, "SOIC-8": 270, "CP_Elec": 180, "JST_PH": 180}


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    """With no byte-order mark, which could hide the first heading from an assembler's form."""
    return lists.as_csv(rows).removeprefix("\ufeff")


def in_order(ref: str) -> tuple[str, int]:
    letters, number, _ = re.split(r"(\d+)", ref)
    return letters, int(number)


def parts_csv() -> str:
    """In ASCII, and with the headings that an assembler's form looks for."""

    def kind(part: Part) -> tuple[str, str, str]:
        name = part.item.name.replace("µ", "u").replace("Ω", "ohm")
        return name, package(part).size, part.item.number

    refs = defaultdict(list)
    for part in sorted(SOLDERED, key=lambda part: in_order(part.ref)):
        refs[kind(part)].append(part.ref)
    refs[PICO_SOCKET.name, package(PICO).size, PICO_SOCKET.number] = [*PICO_ROWS]
    rows = [
        (name, ",".join(names), size, LCSC.get(number, ""), number, len(names))
        for (name, size, number), names in refs.items()
    ]
    head = ("Comment", "Designator", "Footprint", "LCSC Part #", "Part number", "Quantity")
    return as_csv([head, *rows])


def turn(part: Part) -> int:
    name = package(part).footprint.partition(":")[2]
    return next((degrees for start, degrees in TURNS.items() if name.startswith(start)), 0)


def placement_csv() -> str:
    footprints = Board().footprints
    spots = {
        p.ref: (footprints[p.ref].centre, (footprints[p.ref].degrees + turn(p)) % 360)
        for p in SOLDERED
    }
    for ref, ends in PICO_ROWS.items():
        spots[ref] = middle([footprints[PICO.ref].places[pad] for pad in ends]), 0
    rows = [
        (ref, f"{at.real:.3f}mm", f"{at.imag:.3f}mm", "Top", f"{degrees:g}")
        for ref, (at, degrees) in sorted(spots.items(), key=lambda spot: in_order(spot[0]))
    ]
    return as_csv([("Designator", "Mid X", "Mid Y", "Layer", "Rotation"), *rows])
