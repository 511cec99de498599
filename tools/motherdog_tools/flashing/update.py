"""Updating a connected Pico so that a pulled cable does no harm.

Changed files first go to a staging folder, while the old dog stays whole. Only when all are there
and verified does one short burst of renames put them in place. Each plan is made from what is on
the board now, so the same command finishes an update that was cut short anywhere.
"""

import base64
import zlib
from collections.abc import Callable

from motherdog import files
from motherdog_tools.flashing import board_files, models, spare_sector
from motherdog_tools.flashing.board import ConnectedBoard
from motherdog_tools.flashing.board_files import STAGING, full, miscopied, opened, survey
from motherdog_tools.flashing.plan import Plan, is_within, make_plan
from motherdog_tools.host.errors import CheckFailed
from motherdog_tools.host.progress import progress
from motherdog_tools.image import room
from motherdog_tools.image.assembly import MAIN
from motherdog_tools.image.contents import Contents, wrong_compiler
from motherdog_tools.image.shipped import MEND_EDITS, PACK_SUFFIX, SHADOWS, Survey, digest, named

PIECE_BITS = 12  # A piece of 4 KB, with its zlib window, fits even a fragmented heap.
STEP_S = 0.5  # Each rename may take this long, since a sector erase takes up to 400 ms (W25Q16JV).

# The survey also finds the backups of these.
_SURVEYED = (MAIN, files.SETTINGS, files.EXTRAS, files.VOICE, STAGING, *SHADOWS)


def update(board: ConnectedBoard, contents: Contents, say: Callable[[str], None]) -> Plan:
    """Bring the board's files up to date, check them by hash, and return what was done."""
    loadable = board.value("sys.implementation._mpy & 0xFF")
    if contents.bytecode_version not in (None, loadable):
        raise wrong_compiler(board.micropython)
    with opened(board):
        found, plan = compare(board, contents)
        if lacking := lacking_kib(board, plan):
            raise full(board, f"the Pico's flash is too full, by {lacking} KB")
        carry_out(board, plan, found, say)
        check_done(compare(board, contents)[1])
    if board.value("'boot.py' in os.listdir('/')"):
        say("The board has a boot.py, which runs before her. If she is slow or silent, remove it.")
    return plan


def compare(board: ConnectedBoard, contents: Contents) -> tuple[Survey, Plan]:
    """Return what is there and what an update would do, and do none of it."""
    tops = {"/" + path.split("/")[1] for path in contents.others}
    found = survey(board, (*_SURVEYED, *tops))
    return found, make_plan(contents, found, board.model, board_files.baseline(board, found))


def carry_out(board: ConnectedBoard, plan: Plan, found: Survey, say: Callable[[str], None]) -> None:
    exposed = models.upgrade_erases_a_sector(board.model) and not spare_sector.reserve(board)
    staged = _stage(board, plan, found)
    edits = [backup for backup in plan.backups.values() if is_within(backup, files.PACKAGE)]
    for path, backup in plan.backups.items():
        if backup not in edits:
            say(f"Keeping the board's {path[1:]} as {backup[1:]}.")
    if edits:
        say(
            "Edits, or another release's files, are kept in lib/motherdog and no longer run: "
            f"{named(edits)}."
        )
    _swap(board, plan, staged)
    if exposed and not spare_sector.reserve(board):  # The swap may have freed the sector.
        say(spare_sector.TAKEN)


def check_done(left: Plan) -> None:
    """A plan that is made afresh after the work must ask for nothing."""
    if wrong := [*left.copies, *left.removals]:
        raise miscopied(wrong[0])


def check_that_she_starts(board: ConnectedBoard, done: Plan, what: str, usual_fix: str) -> None:
    """Restart her. If she stops, the likeliest cause is any edit that the plan left in place."""
    if last_words := board.restart():
        fix = MEND_EDITS if done.edits else usual_fix
        raise CheckFailed(
            f"{what} are in place, but she stopped as she started: `{last_words}`. {fix}"
        )


def _stage(board: ConnectedBoard, plan: Plan, found: Survey) -> dict[str, str]:
    """Copy what an earlier try has not, and return each staged file's final path."""
    staged = {board_files.staged_name(path): path for path in plan.copies}
    missing = {draft: plan.copies[path] for draft, path in staged.items()}
    for draft in sorted(found, reverse=True):
        if draft in missing and found[draft] == digest(missing[draft]):
            del missing[draft]
        elif draft.startswith(f"{STAGING}/"):
            board.run(f"remove({draft!r})")
    if missing:
        new_folders = room.folders_of([*plan.copies, *missing]) - set(found)
        _check_staging_room(board, list(missing.values()), len(new_folders))
        if STAGING not in found:
            board.run(f"os.mkdir({STAGING!r})")
    with progress(sum(map(len, missing.values())), "B", "Copying") as bar:
        for draft, data in missing.items():
            if _copy(board, draft, data, bar.update) != digest(data):
                raise miscopied(staged[draft])
    return staged


def _copy(board: ConnectedBoard, path: str, data: bytes, advance: Callable[[int], None]) -> str:
    """Write a file and return the hash that the board reads back.

    Deflated base64 is about a fifth as long on the wire as the escaped bytes of `mpremote cp`.
    """
    code = f"file = open({path!r}, 'wb')\n"
    for start in range(0, len(data), 1 << PIECE_BITS):
        piece = data[start : start + (1 << PIECE_BITS)]
        packer = zlib.compressobj(level=9, wbits=PIECE_BITS)
        text = base64.b64encode(packer.compress(piece) + packer.flush())
        code += f"file.write(unpack({text!r}))\n"
        if start + len(piece) < len(data):
            board.run(code)
            code = ""
        advance(len(piece))
    board.run(f"{code}file.close()")
    return str(board.value(f"digest({path!r})"))


def _swap(board: ConnectedBoard, plan: Plan, staged: dict[str, str]) -> None:
    """Send all the steps as one program, which the board finishes even if the host goes away."""
    old_packs = [path for path in plan.removals if path.endswith(PACK_SUFFIX)]
    steps = [f"remove({path!r})" for path in plan.removals if path not in old_packs]
    steps += [f"os.rename({path!r}, {backup!r})" for path, backup in plan.backups.items()]
    steps += [f"move({draft!r}, {path!r})" for draft, path in staged.items()]
    steps += [f"remove({path!r})" for path in old_packs]  # Only now has the new loader taken over.
    steps.append(f"if {STAGING[1:]!r} in os.listdir('/'): remove({STAGING!r})")
    board.run("\n".join(steps), seconds=STEP_S * len(steps))


def lacking_kib(board: ConnectedBoard, plan: Plan) -> int:
    """Return by how much the plan breaks the rule for room. One that takes no more never does."""
    before, flash_bytes = (
        board_files.sizes(board),
        room.BLOCK_BYTES * board.value("os.statvfs('/')[2]"),
    )
    after = {path: size for path, size in before.items() if path not in plan.removals}
    for moved, backup in plan.backups.items():
        for path in [path for path in after if is_within(path, moved)]:
            after[backup + path.removeprefix(moved)] = after.pop(path)
    after |= {path: len(data) for path, data in plan.copies.items()}
    lacking = room.lacking_kib(after, flash_bytes)
    return lacking if lacking > max(0, room.lacking_kib(before, flash_bytes)) else 0


def _check_staging_room(board: ConnectedBoard, new_files: list[bytes], new_folders: int) -> None:
    blocks = room.blocks(map(len, new_files)) + room.FOLDER_BLOCKS * new_folders
    if (short := blocks - board.value("os.statvfs('/')[3]")) > 0:
        kib = short * room.BLOCK_BYTES // 1024
        raise full(board, f"the Pico's flash is too full, by {kib} KB, to hold both old and new")
