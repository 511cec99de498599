"""The carrier's generated files, in the order in which they must be made."""

from functools import partial

from hardware.carrier import assembly, kicad, order
from hardware.carrier.drawings import relabelled
from hardware.generated import Export, Output, Picture, Text, stamp


def stamp_of(drawing: str) -> str:
    return stamp("carrier/order.py", data=relabelled(drawing))


CARRIER: list[Output] = [
    *(Text(f"carrier/design/{n}", partial(relabelled, n)) for n in (kicad.SCHEMATIC, kicad.BOARD)),
    Text("carrier/order/parts.csv", assembly.parts_csv),
    Text("carrier/order/placement.csv", assembly.placement_csv),
    Export("carrier/order/gerbers.zip", order.gerbers_zip, stamp_of(kicad.BOARD)),
    Export("carrier/order/schematic.pdf", order.schematic_pdf, stamp_of(kicad.SCHEMATIC)),
    Export("carrier/order/parts-map.html", order.parts_map, stamp_of(kicad.BOARD)),
    Picture("pictures/carrier.png", order.render, stamp_of(kicad.BOARD)),
]
