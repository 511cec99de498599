"""Telling somebody's edit of her package from a file that is as we shipped it."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from contextlib import suppress

from motherdog import files
from motherdog_tools.image.assembly import MAIN, flash_image

# It holds the hash of each source file and sound, as they were shipped.
LISTING = f"{files.PACKAGE}/shipped.json"
# This copy tells our main.py from somebody else's.
MAIN_AS_SHIPPED = f"{files.PACKAGE}/main.shipped"
INIT = f"{files.PACKAGE}/__init__.py"  # She runs from source exactly when this is there.
PACK_SUFFIX = ".pack"
# This ends the name of the copy of each changed module that --firmware has put in the pack.
GIVEN = ".given"
# MicroPython looks in / before /lib, so a copy of the package there would run instead of ours.
SHADOWS = ("/motherdog", "/motherdog.py", "/motherdog.mpy")
MOST_UNLISTED_EDITS = 3
MEND_EDITS = "Mend your edits, or set them aside with `mother-dog flash --no-source`."

Hashes = Mapping[str, str]  # The keys are paths.
# A file's path maps to its SHA-256, and a folder's path maps to None.
Survey = dict[str, str | None]


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def ours() -> dict[str, str]:
    return {path: digest(data) for path, data in flash_image().items() if path != MAIN}


def listing(hashes: Hashes) -> bytes:
    return json.dumps(dict(hashes), separators=(",", ":")).encode()  # Spaces would take a block.


def read_listing(data: bytes) -> Hashes:
    with suppress(ValueError, RecursionError):
        if isinstance(hashes := json.loads(data), dict):
            return hashes
    return {}


def baseline(listed: bytes, found: Survey) -> Hashes:
    """Return what her package held when it was installed, if that can be known.

    Thonny and mip leave no listing. If they gave her all of our files and only a few differ,
    those are edits. Otherwise they may be another release's, which would not work beside ours.
    """
    if hashes := read_listing(listed):
        return hashes
    hashes = ours()
    differing = [path for path in hashes if found.get(path) != hashes[path]]
    few = len(differing) <= MOST_UNLISTED_EDITS and INIT not in differing
    return hashes if few and all(path in found for path in differing) else {}


def named(paths: Iterable[str]) -> str:
    """List files of her package for a message."""
    return ", ".join(path.removeprefix(f"{files.PACKAGE}/") for path in paths)


def is_generated(path: str) -> bool:
    compiled = path.startswith(f"{files.PACKAGE}/") and path.endswith((".mpy", PACK_SUFFIX))
    return compiled or path in (LISTING, MAIN_AS_SHIPPED)


def edits(found: Survey, installed: Hashes) -> list[str]:
    """Return the files in her package that somebody has changed or added."""
    current = ours()
    return [
        path
        for path in sorted(found)
        if path.startswith(f"{files.PACKAGE}/")
        and found[path] not in (None, installed.get(path), current.get(path))
        and not is_generated(path)
    ]
