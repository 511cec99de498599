"""Updating a connected Pico so that a pulled cable does no harm.

Changed files first go to a staging folder, while the old dog stays whole. Only when all are there
and verified does one short burst of renames put them in place. Each plan is made from what is on
the board now, so the same command finishes an update that was cut short anywhere.
"""

import base64
import zlib
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from motherdog import files
from motherdog_tools import room
from motherdog_tools.errors import BadInput, CheckFailed
from motherdog_tools.flashing import models, spare_sector
from motherdog_tools.flashing.board import Board, BoardError
from motherdog_tools.flashing.contents import PACK_SUFFIX, Contents, wrong_compiler
from motherdog_tools.flashing.plan import SHADOWS, Plan, Survey, digest, is_within, make_plan
from motherdog_tools.image import MAIN
from motherdog_tools.progress import progress

STAGING = "/motherdog-update"
PIECE_BITS = 12  # 4 KB a piece, which with its zlib window fits even a fragmented heap
STEP_S = 0.5  # allowed for each rename: a sector erase takes up to 400 ms (W25Q16JV)
HASHING_S = 20  # allowed for a folder that fills a Pico 2

_ON_BOARD = Path(__file__).with_name("on_board.py")
_SURVEYED = (MAIN, files.SETTINGS, files.EXTRAS, files.VOICE, STAGING, *SHADOWS)  # and backups
_LIB = files.PACKAGE.rpartition("/")[0]


def update(board: Board, contents: Contents, say: Callable[[str], None]) -> Plan:
    """Bring the board's files up to date, check them by hash, and return what was done."""
    if board.value("__import__('sys').implementation._mpy & 0xFF") != contents.bytecode_version:
        raise wrong_compiler(board.micropython)

    def planner(found: Survey) -> Plan:
        plan = make_plan(contents, found, board.model)
        if lacking := lacking_kib(board, plan):
            raise _full(board, f"the Pico's flash is too full, by {lacking} KB")
        return plan

    plan = carry_out(board, _SURVEYED, planner, say)
    if board.value("'boot.py' in os.listdir('/')"):
        say("The board has a boot.py, which runs before her. If she is slow or silent, remove it.")
    return plan


def compare(board: Board, contents: Contents) -> Plan:
    """Return what an update would do, and do none of it."""
    return make_plan(contents, survey(board, _SURVEYED), board.model)


def carry_out(
    board: Board,
    beginnings: tuple[str, ...],
    planner: Callable[[Survey], Plan],
    say: Callable[[str], None],
) -> Plan:
    """Stage and swap what the planner asks for, and check that it then asks for nothing."""
    try:
        found = survey(board, beginnings)
        plan = planner(found)
        exposed = models.upgrade_erases_a_sector(board.model) and not spare_sector.reserve(board)
        staged = _stage(board, plan, found)
        for path, backup in plan.backups.items():
            say(f"Keeping the board's {path[1:]} as {backup[1:]}.")
        _swap(board, plan, staged)
        if exposed and not spare_sector.reserve(board):  # the swap may have freed the sector
            say(spare_sector.TAKEN)
        left = planner(_survey(board, beginnings))
    except BoardError as error:
        if error.reason.endswith(("OSError: 28", "ENOSPC")):
            raise _full(board, "the Pico's flash is full")
        raise failure(error)
    if wrong := [*left.copies, *left.removals]:
        raise miscopied(wrong[0])
    return plan


def survey(board: Board, beginnings: tuple[str, ...]) -> Survey:
    """Send on_board.py. Hash her package, and all in the top folder whose path begins so."""
    board.run(_ON_BOARD.read_text(encoding="utf-8"))
    return _survey(board, beginnings)


def _survey(board: Board, beginnings: tuple[str, ...]) -> Survey:
    top = [f"/{name}" for name in board.value("os.listdir('/')")]
    if STAGING in top:
        board.run(f"settle({STAGING!r})")
    roots = [path for path in top if path.startswith(beginnings)]
    if _LIB in top and _LIB not in roots:
        if not board.value(f"is_folder({_LIB!r})"):
            roots.append(_LIB)
        elif board.value(f"{Path(files.PACKAGE).name!r} in os.listdir({_LIB!r})"):
            roots.append(files.PACKAGE)
    found: Survey = {}
    for root in roots:
        found |= board.value(f"survey({root!r}, {{}})", seconds=HASHING_S)
    return found


def _stage(board: Board, plan: Plan, found: Survey) -> dict[str, str]:
    """Copy what an earlier try has not, and return each staged file's final path."""
    staged = {f"{STAGING}/{digest(path.encode())[:12]}": path for path in plan.copies}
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
        bar.unit_scale = True
        for draft, data in missing.items():
            if _copy(board, draft, data, bar.update) != digest(data):
                raise miscopied(staged[draft])
    return staged


def _copy(board: Board, path: str, data: bytes, advance: Callable[[int], None]) -> str:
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


def _swap(board: Board, plan: Plan, staged: dict[str, str]) -> None:
    """Send all the steps as one program, which the board finishes even if the host goes away."""
    old_packs = [path for path in plan.removals if path.endswith(PACK_SUFFIX)]
    steps = [f"remove({path!r})" for path in plan.removals if path not in old_packs]
    steps += [f"os.rename({path!r}, {backup!r})" for path, backup in plan.backups.items()]
    steps += [f"move({draft!r}, {path!r})" for draft, path in staged.items()]
    steps += [f"remove({path!r})" for path in old_packs]  # only now has the new loader taken over
    steps.append(f"if {STAGING[1:]!r} in os.listdir('/'): remove({STAGING!r})")
    board.run("\n".join(steps), seconds=STEP_S * len(steps))


def sizes(board: Board) -> dict[str, int]:
    """Return each file's size by its path, leaving out those that only wait to be put in place."""
    found = board.value("sizes('/', {})", seconds=HASHING_S)
    return {path: size for path, size in found.items() if not is_within(path, STAGING)}


def lacking_kib(board: Board, plan: Plan) -> int:
    """Return by how much the plan breaks the rule for room. One that takes no more never does."""
    before, flash_bytes = sizes(board), room.BLOCK_BYTES * board.value("os.statvfs('/')[2]")
    after = {path: size for path, size in before.items() if path not in plan.removals}
    for moved, backup in plan.backups.items():
        for path in [path for path in after if is_within(path, moved)]:
            after[backup + path.removeprefix(moved)] = after.pop(path)
    after |= {path: len(data) for path, data in plan.copies.items()}
    lacking = room.lacking_kib(after, flash_bytes)
    return lacking if lacking > max(0, room.lacking_kib(before, flash_bytes)) else 0


def _check_staging_room(board: Board, new_files: list[bytes], new_folders: int) -> None:
    blocks = room.blocks(map(len, new_files)) + room.FOLDER_BLOCKS * new_folders
    if (short := blocks - board.value("os.statvfs('/')[3]")) > 0:
        kib = short * room.BLOCK_BYTES // 1024
        raise _full(board, f"the Pico's flash is too full, by {kib} KB, to hold both old and new")


def _full(board: Board, what: str) -> BadInput:
    theirs: Counter[str] = Counter()
    for path, size in sizes(board).items():
        if not is_within(path, files.PACKAGE):
            theirs[path.split("/")[1]] += size
    largest = ", ".join(f"{name} ({size // 1024} KB)" for name, size in theirs.most_common(3))
    return BadInput(
        f"{what}. The largest things of yours on it: {largest or 'none'}. Give her fewer sounds, "
        "or run `mother-dog backup` and remove what you can spare, in Thonny or with "
        "`mpremote rm -r :NAME`. Then run this again."
    )


def failure(error: BoardError) -> CheckFailed:
    """Only littlefs's own word that it is corrupt is a reason to wipe a board."""
    if error.proves_damage:
        return CheckFailed(
            f"the Pico's file system is damaged (`{error.reason}`). If that names a file, "
            "delete it in Thonny and run this again. If not, copy what you can with Thonny. Then "
            "`mother-dog uf2` gives it a new file system, which erases every file."
        )
    return CheckFailed(
        f"the Pico said `{error.reason}`. Run this again. If it says the same and has a boot.py, "
        "rename that in Thonny."
    )


def miscopied(path: str) -> CheckFailed:
    """USB checks and resends each packet, so this is never the cable."""
    return CheckFailed(
        f"{path} arrived damaged. Run this again. If it happens again, a program on the Pico is "
        "changing its files, or its flash is worn."
    )
