"""`mother-dog backup`: save all that is the family's from a connected Pico."""

import argparse
import datetime
import itertools
import os
from pathlib import Path

from motherdog_tools.flashing import archive
from motherdog_tools.flashing.backup import fetch
from motherdog_tools.flashing.board import add_port_argument, connect
from motherdog_tools.host.errors import BadInput
from motherdog_tools.host.terminal import printable

EXAMPLES = """It saves her settings, voice, calibration, volume, game, extras and edits, and any
other file of yours, in a plain zip. Do it before `mother-dog uf2`, and before you upgrade
MicroPython.

examples:
  mother-dog backup                  writes mother-dog-backup-DATE.zip
  mother-dog backup --out rex.zip    never overwrites a file
  mother-dog restore rex.zip         puts it all back
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    add_port_argument(parser)
    parser.add_argument(
        "--out",
        type=Path,
        default=Path(),
        metavar="FILE",
        help="a new .zip, or a folder to put one in (default: the current folder)",
    )


def run(args: argparse.Namespace) -> int:
    out = _free_name(args.out) if args.out.is_dir() or not args.out.suffix else args.out
    if out.suffix.lower() != ".zip":
        raise BadInput(f"a backup is a zip, and {out} is not. Give --out a folder or a .zip file.")
    if os.path.lexists(out):
        raise BadInput(f"{out} exists, and was not overwritten. Give --out another name.")
    with connect(args.port, any_version=True) as board:
        saved = fetch(board)
    archive.write(out, saved, f"{board.model.name}, MicroPython {board.micropython}")
    names = sorted({"".join(path[1:].partition("/")[:2]) for path in saved})
    print(f"Saved: {printable(', '.join(names)) or 'nothing, as the board has no file of yours'}")
    print(f"Wrote {out}, verified by hash. `mother-dog restore` puts it back.")
    return 0


def _free_name(folder: Path) -> Path:
    stem = f"mother-dog-backup-{datetime.date.today()}"
    names = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.zip" for n in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))
