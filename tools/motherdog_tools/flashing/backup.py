"""Copying all that is the family's off a connected Pico, and putting it back."""

import base64
from collections.abc import Callable

from motherdog import files
from motherdog_tools import paths
from motherdog_tools.errors import BadInput
from motherdog_tools.flashing import archive, spare_sector
from motherdog_tools.flashing.board import Board, BoardError
from motherdog_tools.flashing.contents import MAIN_AS_SHIPPED
from motherdog_tools.flashing.plan import (
    BACKUP,
    SHADOWS,
    Plan,
    Survey,
    digest,
    is_within,
    make_restore_plan,
)
from motherdog_tools.flashing.update import (
    STAGING,
    carry_out,
    failure,
    lacking_kib,
    miscopied,
    sizes,
    survey,
)
from motherdog_tools.image import MAIN
from motherdog_tools.progress import progress
from motherdog_tools.userfiles import is_clutter

PIECE_BYTES = 3072

_EVERYTHING = ("/",)
# The fault log describes one board, and would mislead `doctor` on another.
NOT_THEIRS = (
    files.PACKAGE,
    *SHADOWS,
    files.FAULTS,
    *files.NOTES,
    STAGING,
    spare_sector.FILE,
)


def is_theirs(path: str) -> bool:
    """Parts choose their own files' names, so whatever is not ours is the family's."""
    ours = any(is_within(path, top) or is_within(top, path) for top in NOT_THEIRS)
    return not ours and not any(is_clutter(name) and BACKUP not in name for name in path.split("/"))


def fetch(board: Board) -> dict[str, bytes]:
    """Return the family's files by their paths, each checked against the board's own hash."""
    try:
        found = survey(board, _EVERYTHING)
        wanted = [path for path in sorted(found) if found[path] and is_theirs(path)]
        if found.get(MAIN) in (found.get(MAIN_AS_SHIPPED, ""), digest(paths.MAIN.read_bytes())):
            wanted.remove(MAIN)
        size = sizes(board)
        total = sum(size[path] for path in wanted)
        if len(wanted) > archive.MAX_FILES or total > archive.MAX_BYTES:
            raise BadInput(
                f"a backup takes {archive.MAX_FILES} files and {archive.MAX_BYTES >> 20} MB, and "
                "the board has more. Remove some, or copy them with `mpremote cp -r : FOLDER`."
            )
        with progress(total, "B", "Copying") as bar:
            bar.unit_scale = True
            fetched = {path: _read(board, path, size[path], bar.update) for path in wanted}
    except BoardError as error:
        raise failure(error)
    for path, data in fetched.items():
        if digest(data) != found[path]:
            raise miscopied(path)
    return fetched


def restore(board: Board, saved: dict[str, bytes], say: Callable[[str], None]) -> Plan:
    """Put the files back as `flash` would, and return what was done."""
    theirs = {path: data for path, data in saved.items() if is_theirs(path)}
    if MAIN in theirs:
        # It may be from another release, or another project, and must not stop her starting.
        aside = MAIN + BACKUP
        while aside in theirs:
            aside += BACKUP
        theirs[aside] = theirs.pop(MAIN)
        say(f"The backup's own {MAIN[1:]} goes back as {aside[1:]}. Rename it to use it.")

    def planner(found: Survey) -> Plan:
        plan = make_restore_plan(theirs, found)
        # A backup may be the only copy, so it goes back if it fits at all.
        if lacking := lacking_kib(board, plan):
            say(f"This leaves her {lacking} KB short of room to save and to be updated.")
        return plan

    return carry_out(board, _EVERYTHING, planner, say)


def _read(board: Board, path: str, size: int, advance: Callable[[int], None]) -> bytes:
    data = b""
    for start in range(0, size, PIECE_BYTES):
        text = board.value(f"piece({path!r}, {start}, {PIECE_BYTES})")
        try:
            data += base64.b64decode(text)
        except ValueError:
            break  # the hash will show it
        advance(min(PIECE_BYTES, size - start))
    return data
