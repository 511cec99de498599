"""`mother-dog restore`: put a backup back on a connected Pico."""

import argparse
from pathlib import Path

from motherdog_tools.flashing import archive
from motherdog_tools.flashing.backup import restore
from motherdog_tools.flashing.board import add_port_argument, connect
from motherdog_tools.flashing.update import check_that_she_starts
from motherdog_tools.host.terminal import say
from motherdog_tools.host.userfiles import expand_one

EXAMPLES = """Nothing on the Pico is deleted: a file that differs from the backup's stays as .bak.
A backup has your edits of her firmware, and not the rest; `mother-dog flash` installs that.

examples:
  mother-dog restore mother-dog-backup-2026-05-01.zip
  mother-dog restore rex --port COM4      a backup that was unpacked into a folder
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    parser.add_argument("backup", type=Path, metavar="BACKUP", help="made by `mother-dog backup`")
    add_port_argument(parser)


def run(args: argparse.Namespace) -> int:
    saved = archive.read(expand_one(args.backup))
    with connect(args.port) as board:
        say(f"Found {board}.")
        plan = restore(board, saved, say)
        say(
            f"Files: {len(plan.copies)} restored, {plan.unchanged} unchanged. All verified by hash."
        )
        if not board.value("'main.py' in os.listdir('/')"):
            say("The board has no dog yet. Run `mother-dog flash`, which keeps these files.")
        else:
            check_that_she_starts(board, plan, "your files", "Run `mother-dog flash`.")
    return 0
