"""The one rule for whether her files fit in a board's flash. The page runs it on MicroPython."""

from motherdog import files, woof
from motherdog_tools.host.errors import BadInput

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

BLOCK_BYTES = 4096  # littlefs gives a file whole flash sectors.
POINTER_BYTES = 8  # Pointers take this much of each block, on average (littlefs DESIGN.md).
FOLDER_BLOCKS = 2
# This holds her compiled code twice, because an update's copy waits beside the old one.
CODE_BLOCKS = 48
# This room is for the small files in the top folder: her settings, and what she and her parts save.
NOTE_BLOCKS = 10


def folders_of(paths: "Iterable[str]") -> set[str]:
    return {path[:end] for path in paths for end in range(1, len(path)) if path[end] == "/"}


def blocks(sizes: "Iterable[int]") -> int:
    return sum(-(-size // (BLOCK_BYTES - POINTER_BYTES)) for size in sizes)


def is_code(path: str) -> bool:
    return path.startswith(f"{files.PACKAGE}/") and not path.endswith(woof.SUFFIX)


def lacking_kib(sizes: "Mapping[str, int]", flash_bytes: int) -> int:
    """Return by how much files of these sizes are too many. It is negative if they fit."""
    code = blocks(size for path, size in sizes.items() if is_code(path))
    notes = sum(path.count("/") == 1 and blocks([size]) == 1 for path, size in sizes.items())
    spare = max(0, CODE_BLOCKS - code) + max(0, NOTE_BLOCKS - notes)
    needed = blocks(sizes.values()) + FOLDER_BLOCKS * (1 + len(folders_of(sizes))) + spare
    return (needed * BLOCK_BYTES - flash_bytes) // 1024


def check(flash: "Mapping[str, bytes]", flash_bytes: int) -> None:
    sizes = {path: len(data) for path, data in flash.items()}
    if (lacking := lacking_kib(sizes, flash_bytes)) > 0:
        raise BadInput(
            f"her files do not fit in this board's {flash_bytes // 1024} KB, with room to save "
            f"and to be updated. Take out {lacking} KB, such as some of her voice's sounds."
        )
