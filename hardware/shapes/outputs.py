"""All that is generated from the drawings."""

import json
from functools import partial

from hardware.generated import Export, Output, Picture, Table, Text, stamp
from hardware.shapes import box_pictures, drop, forces, meshes, renders, symbols
from motherdog_tools.printing import PAPERS_MM, bought
from motherdog_tools.printing.box import sheets


def _bought_sizes() -> str:
    sizes = {name: mm for name, mm in vars(bought).items() if name.endswith("_MM")}
    lines = (f"{name[:-3].lower()} = {json.dumps(mm)};\n" for name, mm in sizes.items())
    return "// Generated from tools/motherdog_tools/printing/bought.py.\n" + "".join(lines)


GENERATED = {"symbols.scad": symbols.scad, "bought_sizes.scad": _bought_sizes}
_BOX_STAMP = stamp("shapes/box_pictures.py", data=box_pictures.sources())


def _stamp(*more: str) -> str:
    """Takes the generated drawings from their sources, as their files may be about to change."""
    drawings = sorted({path.name for path in meshes.SOURCES.glob("*.scad")} - set(GENERATED))
    generated = [make() for make in GENERATED.values()]
    sources = (*(f"scad/{name}" for name in drawings), *more)
    return stamp(*(f"shapes/{name}" for name in sources), data=generated)


def _box_sheets(paper: str, mark: bytes) -> bytes:
    return sheets.pdf(paper) + b"%" + mark + b"\n"


# They are made in this order, because each reads those before it.
MESHES: list[Output] = [
    *(Text(f"shapes/scad/{name}", make) for name, make in GENERATED.items()),
    *meshes.PRINTED.values(),
    *(  # for a builder with no Python
        Export(f"sheets/box-{paper}.pdf", partial(_box_sheets, paper), _BOX_STAMP)
        for paper in PAPERS_MM
    ),
    Table(
        "docs/methods.md",
        lambda: f"{forces.table()}\n\n{drop.table()}",
        _stamp("forces.py", "drop.py"),
    ),
]

PICTURES = [
    Picture(f"pictures/{scene}.png", partial(renders.render, scene), _stamp("renders.py"))
    for scene in renders.CAMERAS
] + [
    Picture(f"pictures/{name}.png", draw, _BOX_STAMP)
    for name, draw in box_pictures.PICTURES.items()
]
