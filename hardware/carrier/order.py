"""What KiCad exports for a builder, from the schematic and the board."""

import importlib.util
import io
import shutil
import zipfile

from PIL import Image

from hardware import programs
from hardware.carrier import kicad
from motherdog_tools.host.errors import BadInput

LAYERS = "F.Cu,B.Cu,F.Mask,B.Mask,F.SilkS,B.SilkS,F.Paste,Edge.Cuts"
MAPPER = "InteractiveHtmlBom"
KICAD_PYTHON = "/usr/bin/python3"  # the one that has KiCad's module, on Linux


def gerber_files() -> dict[str, bytes]:
    """The copper, masks, silkscreens, stencil, outline and holes."""
    board = kicad.FILES / kicad.BOARD
    plain = "--no-x2 --no-netlist --disable-aperture-macros --use-drill-file-origin"
    with kicad.scratch() as folder:
        kicad.run(f"pcb export gerbers --layers {LAYERS} {plain}", board, folder)
        kicad.run("pcb export drill --drill-origin plot --excellon-separate-th", board, folder)
        return {p.name: p.read_bytes() for p in sorted(folder.iterdir()) if p.suffix != ".gbrjob"}


def gerbers_zip(mark: bytes) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = mark
        for name, content in gerber_files().items():
            archive.writestr(name, content)
    return data.getvalue()


def schematic_pdf(mark: bytes) -> bytes:
    command = "sch export pdf --no-background-color --exclude-pdf-property-popups"
    body, end, rest = kicad.export(command, kicad.FILES / kicad.SCHEMATIC).rpartition(b"startxref")
    return body + b"% " + mark + b"\n" + end + rest


def parts_map(mark: bytes) -> bytes:
    """A page that shows where each part goes, with a box to tick."""
    mapper = importlib.util.find_spec(MAPPER)
    if not (mapper and mapper.submodule_search_locations):
        raise BadInput(f"The parts map needs {MAPPER}. Run: pip install --no-deps {MAPPER}")
    options = "--no-browser --highlight-pin1 all --layer-view F --checkboxes Done"
    options += " --blacklist TP*,H* --show-fields Value,Part --extra-data-file"
    with kicad.scratch() as folder:
        # Alone in a folder, so that KiCad's Python sees none of our other packages.
        shutil.copytree(mapper.submodule_search_locations[0], folder / MAPPER)
        board = shutil.copy(kicad.FILES / kicad.BOARD, folder)
        programs.run(
            *("env", "INTERACTIVE_HTML_BOM_NO_DISPLAY=1", "INTERACTIVE_HTML_BOM_CLI_MODE=1"),
            *(KICAD_PYTHON, "-m", f"{MAPPER}.generate_interactive_bom"),
            *(*options.split(), board, board),
            folder=folder,
        )
        return (folder / "bom/ibom.html").read_bytes() + b"<!-- " + mark + b" -->\n"


def render() -> Image.Image:
    """Tilted and dimly lit, so that the white sockets' slots show. Needs KiCad's 3D models."""
    command = "pcb render --width 1100 --height 1250 --zoom 0.95 --background transparent"
    command += " --rotate 347,350,0 --light-top 0 --light-camera 0.1 --light-side 0.35"
    board = Image.open(io.BytesIO(kicad.export(command, kicad.FILES / kicad.BOARD, "top.png")))
    return Image.alpha_composite(Image.new("RGBA", board.size, "white"), board.convert("RGBA"))
