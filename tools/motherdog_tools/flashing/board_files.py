"""Looking at a connected Pico's files, and saying what it means when that fails."""

import base64
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from motherdog import files
from motherdog_tools.flashing.board import BoardError, ConnectedBoard
from motherdog_tools.flashing.plan import is_within
from motherdog_tools.host.errors import BadInput, CheckFailed
from motherdog_tools.image import shipped
from motherdog_tools.image.shipped import Hashes, Survey, digest

STAGING = "/motherdog-update"
PIECE_BYTES = 3072
HASHING_S = 20  # This is enough for a folder that fills a Pico 2.

_ON_BOARD = Path(__file__).with_name("on_board.py")
_LIB = files.PACKAGE.rpartition("/")[0]


@contextmanager
def opened(board: ConnectedBoard) -> Iterator[None]:
    """Send on_board.py, which the functions here need, and explain the board's errors."""
    try:
        if not board.value("'sizes' in globals()"):
            board.run(_ON_BOARD.read_text(encoding="utf-8"))
        if board.value(f"{STAGING[1:]!r} in os.listdir('/')"):
            board.run(f"settle({STAGING!r})")
        yield
    except BoardError as error:
        if error.reason.endswith(("OSError: 28", "ENOSPC")):
            raise full(board, "the Pico's flash is full")
        if error.proves_damage:  # Damage is the only reason to wipe a board.
            raise CheckFailed(
                f"the Pico's file system is damaged (`{error.reason}`). If that names a file, "
                "delete it in Thonny and run this again. If not, copy what you can with Thonny. "
                "Then `mother-dog uf2` gives it a new file system, which erases every file."
            )
        raise CheckFailed(
            f"the Pico said `{error.reason}`. Run this again. If it says the same and has a "
            "boot.py, rename that in Thonny."
        )


def survey(board: ConnectedBoard, beginnings: tuple[str, ...]) -> Survey:
    """Hash her package, and all in the top folder whose path begins so."""
    top = [f"/{name}" for name in board.value("os.listdir('/')")]
    roots = [path for path in top if path.startswith(beginnings)]
    found: Survey = {}
    if _LIB in top and _LIB not in roots:
        if not board.value(f"is_folder({_LIB!r})"):
            roots.append(_LIB)
        elif board.value(f"{Path(files.PACKAGE).name!r} in os.listdir({_LIB!r})"):
            roots.append(files.PACKAGE)
            found[_LIB] = None
    for root in roots:
        found |= board.value(f"survey({root!r}, {{}})", seconds=HASHING_S)
    return found


def sizes(board: ConnectedBoard) -> dict[str, int]:
    """Return each file's size by its path, leaving out those that only wait to be put in place."""
    found = board.value("sizes('/', {})", seconds=HASHING_S)
    return {path: size for path, size in found.items() if not is_within(path, STAGING)}


def read(board: ConnectedBoard, path: str, advance: Callable[[int], object] = int) -> bytes:
    """Return nothing if there is no such file."""
    data, size = b"", board.value(f"size({path!r})")
    for start in range(0, size, PIECE_BYTES):
        with suppress(ValueError):  # The hash will show it.
            data += base64.b64decode(board.value(f"piece({path!r}, {start}, {PIECE_BYTES})"))
        advance(min(PIECE_BYTES, size - start))
    if size and digest(data) != board.value(f"digest({path!r})", seconds=HASHING_S):
        raise miscopied(path)
    return data


def staged_name(path: str) -> str:
    return f"{STAGING}/{digest(path.encode())[:12]}"


def settings(board: ConnectedBoard) -> bytes:
    """A power cut in an update can leave them waiting, with the old ones already moved aside."""
    return read(board, files.SETTINGS) or read(board, staged_name(files.SETTINGS))


def baseline(board: ConnectedBoard, found: Survey) -> Hashes:
    if found.get(shipped.LISTING) == digest(shipped.listing(ours := shipped.ours())):
        return ours
    return shipped.baseline(read(board, shipped.LISTING), found)


def full(board: ConnectedBoard, what: str) -> BadInput:
    theirs: Counter[str] = Counter()
    ours = shipped.ours()
    for path, size in sizes(board).items():
        if path not in ours and not shipped.is_generated(path):
            # To name a folder in which she lives would advise removing her, and any edits.
            theirs[path[1:] if is_within(path, _LIB) else path.split("/")[1]] += size
    largest = ", ".join(f"{name} ({size // 1024} KB)" for name, size in theirs.most_common(3))
    return BadInput(
        f"{what}. The largest things of yours on it: {largest or 'none'}. Give her fewer sounds, "
        "or run `mother-dog backup` and remove what you can spare, in Thonny or with "
        "`mpremote rm -r :NAME`. Then run this again."
    )


def miscopied(path: str) -> CheckFailed:
    """USB checks and resends each packet, so this is never the cable."""
    return CheckFailed(
        f"{path} arrived damaged. Run this again. If it happens again, a program on the Pico is "
        "changing its files, or its flash is worn."
    )
