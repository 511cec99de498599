"""A voice: a folder of .woof files that replace her barks and cues, or add new cues."""

import difflib
import re
import sys
from pathlib import Path

from motherdog import woof
from motherdog.sound_queue import BARK
from motherdog_tools.host import paths
from motherdog_tools.host.errors import BadInput
from motherdog_tools.host.terminal import printable
from motherdog_tools.host.userfiles import is_clutter, read_bytes
from motherdog_tools.image import sound_limit

DEFAULT = "default"
SHIPPED = ("big", "small")

_MAX_FILE_BYTES = woof.HEADER_BYTES + 2 * woof.MAX_SAMPLES
_BARK_NAME = re.compile(rf"{BARK}([1-9][0-9]*)")
_CUE_NAME = re.compile(r"[a-z][a-z0-9_]{0,31}")
_REMAKE = "Delete it, and make it again with `mother-dog sound import`."


def bark_file(number: int) -> str:
    return f"{BARK}{number}{woof.SUFFIX}"


def our_cues() -> list[str]:
    return list(sound_files(paths.SOUNDS))


def cues_in(flash: dict[str, bytes]) -> list[str]:
    """Return the cues that a dog with these files can play."""
    names = {Path(path).stem for path in flash if path.endswith(woof.SUFFIX)}
    return sorted(name for name in names if not name.startswith(BARK))


def check_cue_name(name: str) -> None:
    """A new name is a part's own cue. Raises ValueError, with the fix, if it cannot be one."""
    ours = our_cues()
    if name in ours:
        return
    if name.startswith(BARK):
        raise ValueError("only bark1, bark2 and so on may start with bark")
    if close := difflib.get_close_matches(name[:40], ours, 1, cutoff=0.8):
        raise ValueError(f"did you mean {close[0]}? A cue of your own needs a name less like hers")
    if not _CUE_NAME.fullmatch(name):
        raise ValueError("a cue's name is a letter and up to 31 more letters, digits or _")


def read_voice(name_or_folder: str) -> dict[str, bytes]:
    """Return a voice's checked files by name. The default voice replaces nothing.

    Its barks always come numbered from 1 without a gap, even if some have been deleted.
    A sound that is too loud comes turned down.
    """
    if name_or_folder == DEFAULT:
        return {}
    shipped = name_or_folder in SHIPPED
    folder = paths.VOICES / name_or_folder if shipped else Path(name_or_folder)
    barks: dict[int, bytes] = {}
    others: dict[str, bytes] = {}
    for stem, path in sound_files(folder).items():
        if bark := _BARK_NAME.fullmatch(stem):
            barks[int(bark[1])] = _read_sound(path)
            continue
        try:
            check_cue_name(stem)
        except ValueError as fix:
            raise BadInput(f"she has no sound called {path}: {fix}. Rename or remove it.")
        others[stem + woof.SUFFIX] = _read_sound(path)
    if len(barks) > woof.MAX_BARKS:
        raise BadInput(
            f"{folder} has {len(barks)} barks, and she takes {woof.MAX_BARKS}. Delete some."
        )
    if not barks and not others:
        raise BadInput(
            f"{folder} has no {woof.SUFFIX} sounds. "
            "Make a voice with `mother-dog sound import FILE --out FOLDER`."
        )
    return {bark_file(n): barks[old] for n, old in enumerate(sorted(barks), 1)} | others


def sound_files(folder: Path) -> dict[str, Path]:
    """Return the folder's sound files by lower-case name, without clutter or hidden files."""
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        raise BadInput(
            f"cannot read the voice {folder}: {error.strerror}. Give {DEFAULT}, "
            f"{', '.join(SHIPPED)} or a folder made by `mother-dog sound import`."
        )
    found: dict[str, Path] = {}
    for path in entries:
        if path.suffix.lower() != woof.SUFFIX or path.name.startswith(".") or is_clutter(path.name):
            continue
        if (twin := found.setdefault(path.stem.lower(), path)) != path:
            raise BadInput(f"{twin} and {path} name the same sound. Remove one.")
    return found


def _read_sound(path: Path) -> bytes:
    return checked_sound(path, read_bytes(path, "sound", _MAX_FILE_BYTES))


def checked_sound(path: Path, data: bytes) -> bytes:
    """Return the sound, turned down if it is too loud."""
    try:
        sound_limit.check(path.name.lower(), data)
    except ValueError as error:
        fix = "Update Mother Dog." if "newer" in str(error) else _REMAKE
        raise BadInput(f"cannot use {path}: {error}. {fix}")
    return _turned_down(path, data)


def _turned_down(path: Path, data: bytes) -> bytes:
    from motherdog_tools.image import sound_meter  # It needs numpy, which is slow to load.

    name = path.name.lower()
    if (excess_db := sound_meter.excess_db(name, data)) <= 0:
        return data
    note = f"{path} is too loud for a child, so her copy is {max(excess_db, 0.1):.1f} dB quieter"
    print(f"Note: {printable(note)}. Your file is unchanged.", file=sys.stderr)
    return sound_meter.within_limit(name, data)
