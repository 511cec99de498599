"""Copying all that is the family's off a connected Pico, and putting it back."""

from collections.abc import Callable
from dataclasses import replace

from motherdog import files
from motherdog_tools.flashing import archive, board_files, spare_sector, update, wiring
from motherdog_tools.flashing.board import ConnectedBoard
from motherdog_tools.flashing.board_files import STAGING, opened, survey
from motherdog_tools.flashing.plan import BACKUP, Plan, is_within, make_restore_plan
from motherdog_tools.host import paths
from motherdog_tools.host.errors import BadInput
from motherdog_tools.host.progress import progress
from motherdog_tools.host.userfiles import is_clutter
from motherdog_tools.image import shipped
from motherdog_tools.image.assembly import MAIN
from motherdog_tools.image.contents import gather
from motherdog_tools.image.room import folders_of
from motherdog_tools.image.shipped import GIVEN, LISTING, MAIN_AS_SHIPPED, SHADOWS, digest

_EVERYTHING = ("/",)
# The fault log describes one board, and would mislead `doctor` on another.
_RECORDS = (LISTING, files.FAULTS, *files.NOTES, STAGING, spare_sector.FILE)
# The page uses this list, because it cannot install edits.
NOT_THEIRS = (files.PACKAGE, *SHADOWS, *_RECORDS)


def is_theirs(path: str) -> bool:
    """Parts choose their own files' names, so whatever is not ours is the family's."""
    ours = any(is_within(path, top) or is_within(top, path) for top in _RECORDS)
    clutter = any(is_clutter(name) and BACKUP not in name for name in path.split("/"))
    return not (ours or clutter or shipped.is_generated(path))


def fetch(board: ConnectedBoard) -> dict[str, bytes]:
    """Return the family's files by their paths, each checked against the board's own hash."""
    with opened(board):
        found = survey(board, _EVERYTHING)
        installed = board_files.baseline(board, found)
        edits = shipped.edits(found, installed)
        outside = [path for path in found if found[path] and not is_within(path, files.PACKAGE)]
        wanted = sorted(filter(is_theirs, outside + edits))
        if found.get(MAIN) in (found.get(MAIN_AS_SHIPPED, ""), digest(paths.MAIN.read_bytes())):
            wanted.remove(MAIN)
        sizes = board_files.sizes(board)
        total = sum(sizes[path] for path in wanted)
        if len(wanted) >= archive.MAX_FILES or total > archive.MAX_BYTES:
            raise BadInput(
                f"a backup takes {archive.MAX_FILES} files and {archive.MAX_BYTES >> 20} MB, and "
                "the board has more. Remove some, or copy them with `mpremote cp -r : FOLDER`."
            )
        with progress(total, "B", "Copying") as bar:
            fetched = {path: board_files.read(board, path, bar.update) for path in wanted}
    originals = {path: installed[path] for path in edits if path in installed}
    # The listing tells `restore` which release the edits were made to.
    if originals and shipped.INIT in found:
        fetched[LISTING] = shipped.listing(originals)
    return fetched


def restore(board: ConnectedBoard, saved: dict[str, bytes], say: Callable[[str], None]) -> Plan:
    """Put the files back as `flash` would, and return what was done."""
    theirs = {path: data for path, data in saved.items() if is_theirs(path)}
    ours, originals = shipped.ours(), shipped.read_listing(saved.get(LISTING, b""))
    edits = [path for path in theirs if path in ours or path in originals or _is_given(path)]
    running = [p for p in edits if p.endswith(".py") and originals.get(p) == ours.get(p, "")]
    # These may be from another release, or another project, and must not stop her starting.
    for top in (MAIN, *SHADOWS):
        if aside := _set_aside(theirs, top):
            say(f"The backup's own {top[1:]} goes back as {aside[1:]}. Rename it to use it.")
    if unused := [_set_aside(theirs, path) for path in edits if path not in running]:
        say(
            f"These go back to lib/motherdog, but she will not use them: {shipped.named(unused)}. "
            "Make your changes again in a copy of firmware/, and give it to `flash --firmware`."
        )
    if running:
        say("The backup has edits of her source, so she is installed as source first.")
        source = replace(gather(source=True), first_settings=theirs.get(files.SETTINGS))
        update.update(board, source, say)
    with opened(board):
        if files.SETTINGS in theirs and (old := board_files.settings(board)):
            theirs[files.SETTINGS] = wiring.keep(old, theirs[files.SETTINGS], board.model)
            if warning := wiring.rewired(old, theirs[files.SETTINGS], board.model):
                say(warning)
        found = survey(board, _EVERYTHING)
        plan = make_restore_plan(theirs, found)
        # A backup may be the only copy, so it goes back if it fits at all.
        if lacking := update.lacking_kib(board, plan):
            say(f"This leaves her {lacking} KB short of room to save and to be updated.")
        update.carry_out(board, plan, found, say)
        update.check_done(make_restore_plan(theirs, survey(board, _EVERYTHING)))
    return replace(plan, edits=running)


def _is_given(path: str) -> bool:
    return is_within(path, files.PACKAGE) and path.endswith(GIVEN)


def _set_aside(saved: dict[str, bytes], top: str) -> str:
    """Give a file or a folder a name under which it does not run. Return that, if it is there."""
    aside = top + BACKUP
    while aside in saved or aside in folders_of(saved):
        aside += BACKUP
    inside = [path for path in saved if is_within(path, top)]
    saved |= {aside + path.removeprefix(top): saved.pop(path) for path in inside}
    return aside if inside else ""
