"""`mother-dog uf2`: one file that takes a new Pico from its box to a barking dog."""

import argparse
from pathlib import Path

from motherdog import VERSION, files
from motherdog_tools.flashing import ports, wiring
from motherdog_tools.flashing.models import pins_to_name
from motherdog_tools.flashing.uf2.merge import check_bytecode, merge, read_micropython
from motherdog_tools.host.errors import BadInput
from motherdog_tools.host.userfiles import expand_one, replacing, same_file
from motherdog_tools.image import imports
from motherdog_tools.image.contents import add_contents_arguments, gather_as_asked

# These match the names that micropython.org gives its files.
DOWNLOADED = ("RPI_PICO*.uf2", "*-20??????-v*.uf2")
WARNING = """This replaces ALL the files on the Pico: settings, voice, extras, calibration, edits.
To keep them, run `mother-dog backup` first and `mother-dog restore` after.
To update only her, use `mother-dog flash`."""
EXAMPLES = f"""Download MicroPython for your board from {ports.DOWNLOADS}
{WARNING}

examples:
  mother-dog uf2 RPI_PICO-20251209-v1.27.0.uf2     writes mother-dog-pico.uf2
  mother-dog uf2 RPI_PICO2_W-20251209-v1.27.0.uf2 --build simple --voice small
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    parser.add_argument(
        "micropython",
        nargs="?",
        type=Path,
        metavar="MICROPYTHON.uf2",
        help="MicroPython for your board (default: the one that is in this folder)",
    )
    parser.add_argument(
        "--out", type=Path, metavar="FILE", help="where to write (default: mother-dog-BOARD.uf2)"
    )
    add_contents_arguments(parser)


def run(args: argparse.Namespace) -> int:
    source = expand_one(args.micropython) if args.micropython else _downloaded()
    micropython = read_micropython(source)
    out = args.out or Path(f"mother-dog-{micropython.model.key}.uf2")
    for given in (source, args.settings, args.extras):
        if given and same_file(given, out):
            raise BadInput(f"this would overwrite {given}. Give another name with --out.")
    contents = gather_as_asked(args, bool(args.source))
    check_bytecode(micropython, contents)
    flash = contents.on_a_new_board(micropython.model)
    merged = merge(micropython, flash)
    with replacing(out) as draft:
        draft.write_bytes(merged)
    print(
        f"Wrote {out}: Mother Dog {VERSION} and MicroPython {micropython.version} "
        f"for the {micropython.model.name}.\n"
        f"Now {ports.INTO_BOOTSEL}, then drag the file onto the new drive.\n{WARNING}"
    )
    if advice := pins_to_name(flash[files.SETTINGS], micropython.model):
        print(advice)
    elif not args.build:
        print(wiring.assumed(flash[files.SETTINGS], micropython.model))
    for warning in imports.warnings(flash.get(files.EXTRAS, b""), flash, micropython.model):
        print(warning)
    return 0


def _downloaded() -> Path:
    found = sorted({path for pattern in DOWNLOADED for path in Path().glob(pattern)})
    if len(found) == 1:
        return found[0]
    if found:
        names = ", ".join(f'"{path}"' for path in found)
        raise BadInput(f"there are {len(found)} UF2s here. Name the one for your board: {names}")
    raise BadInput(
        f"this needs MicroPython. Download the UF2 for your board from {ports.DOWNLOADS} "
        "and give its path: mother-dog uf2 FILE.uf2"
    )
