"""`mother-dog restore`: put a backup back on a connected Pico."""

import argparse
from pathlib import Path

from motherdog_tools.flashing.board import add_port_argument, connect
from motherdog_tools.host.errors import CheckFailed
from motherdog_tools.host.terminal import printable
from motherdog_tools.host.userfiles import expand_one
from motherdog_tools.image.shipped import MEND_EDITS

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
    from motherdog_tools.flashing import archive
    from motherdog_tools.flashing.backup import restore

    saved = archive.read(expand_one(args.backup))
    with connect(args.port) as board:
        _say(f"Found a {board.model.name} with MicroPython {board.micropython} on {board.port}.")
        plan = restore(board, saved, _say)
        _say(
            f"Files: {len(plan.copies)} restored, {plan.unchanged} unchanged. All verified by hash."
        )
        if not board.value("'main.py' in os.listdir('/')"):
            _say("The board has no dog yet. Run `mother-dog flash`, which keeps these files.")
        elif last_words := board.restart():
            fix = MEND_EDITS if plan.edits else "Run `mother-dog flash`."
            raise CheckFailed(
                f"your files are in place, but she stopped as she started: `{last_words}`. {fix}"
            )
    return 0


def _say(news: str) -> None:
    print(printable(news), flush=True)
