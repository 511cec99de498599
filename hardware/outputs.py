"""Everything that is generated, each under its path within this folder."""

from functools import partial
from pathlib import Path

from hardware.carrier import kicad, leads
from hardware.carrier.drawings import relabelled
from hardware.carrier.outputs import CARRIER
from hardware.circuit import breadboard, lists, overview, settings_files
from hardware.circuit.builds import BREADBOARD, BUILDS
from hardware.circuit.stages import STAGES
from hardware.circuit.toy import LATCH, SUPPLY
from hardware.diagrams import breadboard_picture, shop_toy_pictures, wiring_layouts, wiring_picture
from hardware.generated import Output, Pdf, Picture, Table, Text, from_figure, stamp, wiring_of
from hardware.shapes import outputs as shapes
from hardware.simulation import figures, fuse, loudness_tables, simple_power, spice
from motherdog_tools.games import boardfile
from motherdog_tools.host.errors import BadInput
from motherdog_tools.printing import PAPERS_MM, big_board, diggity, rules

LISTS = [
    Text(f"lists/{name}.cir", partial(spice.netlist_file, name, b.parts))
    for name, b in BUILDS.items()
]

# A builder with no Python gets these, which `mother-dog print` writes for the simple toy.
GAME_SHEETS = [
    Pdf(f"sheets/{name}-{paper}.pdf", partial(make, paper, boardfile.parse(), rules.ToyFeatures()))
    for name, make in (("diggity-dog", diggity.pdf), ("big-board", big_board.tiled))
    for paper in PAPERS_MM
]

BUILD_TEXTS = {
    "settings.txt": settings_files.settings_txt,
    "wiring.txt": settings_files.wiring_txt,
    "parts.csv": lists.parts_csv,
    "about.json": lists.about_json,
}

BUILD_FILES: list[Output] = [
    Table("README.md", overview.builds_table, stamp(data=overview.builds_table())),
    Table(
        "docs/simple.md",
        partial(overview.shopping_tables, "simple"),
        stamp(data=overview.shopping_tables("simple")),
    ),
    *(
        Text(f"builds/{name}/{file}", partial(make, named))
        for name, named in BUILDS.items()
        for file, make in BUILD_TEXTS.items()
    ),
    *(
        Picture(
            f"builds/{name}/wiring.png",
            partial(from_figure, wiring_picture.draw, BUILDS[name], layout),
            stamp(
                "diagrams/wiring_*.py",
                "diagrams/part_pictures.py",
                "circuit/parts.py",
                data=(BUILDS[name].title, wiring_of(BUILDS[name].parts), layout),
            ),
        )
        for name, layout in wiring_layouts.LAYOUTS.items()
    ),
    Text("builds/breadboard/holes.csv", lists.holes_csv),
    Picture(
        "builds/breadboard/wiring.png",
        partial(from_figure, breadboard_picture.draw, BREADBOARD, breadboard.LAYOUT),
        stamp("*/breadboard*.py", "diagrams/part_pictures.py", data=wiring_of(BREADBOARD)),
    ),
    Picture(
        "builds/toy/wiring.png",
        partial(from_figure, leads.draw),
        stamp("carrier/leads.py", data=relabelled(kicad.BOARD)),
    ),
]

PICTURES = [
    *(
        Picture(
            f"pictures/shop_toy_{draw.__name__}.png",
            partial(from_figure, draw),
            stamp(
                "diagrams/shop_toy_pictures.py", "diagrams/part_pictures.py", "circuit/pinouts.py"
            ),
        )
        for draw in (
            shop_toy_pictures.inside,
            shop_toy_pictures.meter_tests,
            shop_toy_pictures.sizes,
        )
    ),
    *shapes.PICTURES,
]

FIGURES = [
    Table(
        "docs/loudness.md",
        loudness_tables.tables,
        stamp(
            *(f"simulation/{name}.py" for name in ("loudness*", "sound", "corners")),
            *(f"simulation/{name}.lib" for name in ("models", "stages")),
            data=(loudness_tables.sources(), [*map(wiring_of, STAGES.values())]),
        ),
    ),
    Table(
        "docs/supply.md",
        lambda: f"{fuse.tables()}\n\n{simple_power.table()}",
        stamp(
            *(f"simulation/{name}.py" for name in ("simple_power", "fuse", "corners")),
            *(f"simulation/{name}.lib" for name in ("models", "simple", "stages")),
            data=[wiring_of(build) for build in simple_power.SIMPLE_BUILDS.values()],
        ),
    ),
    Table(
        "docs/circuit.md",
        figures.table,
        stamp(
            *(f"simulation/{name}.py" for name in ("figures", "power", "corners")),
            "simulation/models.lib",
            data=wiring_of((*SUPPLY, *LATCH)),
        ),
    ),
]

OUTPUTS: dict[str, list[Output]] = {
    "builds": BUILD_FILES,
    "lists": [*LISTS, *GAME_SHEETS],
    "pictures": [*PICTURES],
    "carrier": CARRIER,
    "figures": [*FIGURES],
    "meshes": [*shapes.MESHES],
}


def every_output() -> list[Output]:
    return [output for outputs in OUTPUTS.values() for output in outputs]


def named(word: str) -> list[Output]:
    """A kind of output, or a file, or all the files in a folder."""
    path = Path(word.removeprefix("hardware/"))
    chosen = OUTPUTS.get(word) or [o for o in every_output() if Path(o.name).is_relative_to(path)]
    if not chosen:
        raise BadInput(
            f"There is nothing called {word!r}. Choose from: {', '.join(OUTPUTS)}; "
            "or name a generated file, such as pictures/carrier.png."
        )
    return chosen
