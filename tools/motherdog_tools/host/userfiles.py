"""Reading the files that users give us, and writing the ones they ask for."""

import codecs
import glob
import os
import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from motherdog_tools.host.errors import BadInput, advice

_LOCK_WAITS_S = (0.1, 0.2, 0.4)
_CLUTTER = re.compile(
    r"""
      \._.* | \.DS_Store | __MACOSX | Icon\r | \.localized | \.AppleDouble     # macOS
    | \.Trashes | \.Spotlight-V100 | \.fseventsd | \.TemporaryItems
    | (eh)?Thumbs\.db | desktop\.ini | .*[:\uf03a]Zone\.Identifier             # Windows
    | \$RECYCLE\.BIN | System\ Volume\ Information
    | \.directory | \.Trash-\d+                                                # Linux
    | .*~ | .*\.bak\d* | .*\.orig | \..*\.sw[op] | \#.*\# | \.\#.*             # editors
    | ~\$.* | \.~lock\..* | __pycache__
    """,
    re.VERBOSE | re.IGNORECASE,
)
# UnicodeDammit would print a warning for these, or take the byte-order mark for two letters.
_EMPTY_FILES = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# Python's own Windows-1252 refuses five bytes, and UnicodeDammit would then guess. This takes all.
_WINDOWS = codecs.CodecInfo(
    codecs.getencoder("cp1252"),
    lambda data, errors="": codecs.getdecoder("cp1252")(data, "replace"),
    name="lenient_cp1252",
)
codecs.register({_WINDOWS.name: _WINDOWS}.get)


def is_clutter(name: str) -> bool:
    """Return whether a system or an editor, and not a person, made the file or folder."""
    return _CLUTTER.fullmatch(name) is not None


def is_hidden(name: str) -> bool:
    """Return whether to pass over it when reading a whole folder."""
    return name.startswith(".") or is_clutter(name)


def as_meant(arguments: list[str]) -> list[str]:
    """Undo what Windows' shells do to paths. They leave ~ as it is, and take the last two
    characters of "my dog\\", as the Tab key completes a folder's name, for a quote in the name.
    """
    if sys.platform != "win32":
        return arguments
    words = (word.removesuffix('"') for word in arguments)
    return [str(Path.home()) + w[1:] if w[:2] in ("~", "~/", "~\\") else w for w in words]


def same_file(one: Path, other: Path) -> bool:
    """Names that differ only in case are one file on macOS, and realpath does not know it."""
    if one.exists() and other.exists():
        return one.samefile(other)
    return os.path.realpath(one) == os.path.realpath(other)


def expand(paths: Iterable[Path]) -> list[Path]:
    """Replace each path that has * or ? with the files it matches, as Windows' shells do not.

    A file that has that very name wins. Brackets mean themselves, and clutter never matches.
    """
    expanded = []
    for path in paths:
        if os.path.lexists(path) or not {"*", "?"} & set(str(path)):
            expanded.append(path)
            continue
        found = sorted(map(Path, glob.glob(str(path).replace("[", "[[]"))))
        matches = [match for match in found if not match.is_dir() and not _by_chance(match, path)]
        if not matches:
            raise BadInput(f"no file matches {path}. Check the folder and the name's ending.")
        expanded += matches
    return expanded


def _by_chance(match: Path, pattern: Path) -> bool:
    """Return whether a wildcard led to clutter, or through a folder that is."""
    return any(is_clutter(part) and part not in pattern.parts for part in match.parts)


def expand_one(path: Path) -> Path:
    """Work as `expand` does, where only one file can be used."""
    first, *others = expand([path])
    if others:
        raise BadInput(f"{path} matches {len(others) + 1} files, such as {first}. Name one.")
    return first


def read_bytes(path: Path, what: str, limit_bytes: int) -> bytes:
    """Return the file, refusing one past the limit without reading the rest."""
    try:
        with path.open("rb") as file:
            data = file.read(limit_bytes + 1)
    except OSError as error:
        # Windows says "permission denied" of a folder.
        fix = (
            "Give a file, not a folder." if os.path.isdir(path) else advice(error, _near_miss(path))
        )
        raise BadInput(f"cannot read the {what} {path}: {error.strerror}. {fix}")
    if data.startswith(rb"{\rtf"):
        raise BadInput(
            f"{path} is rich text (RTF). Save it as plain text: in TextEdit, choose Format > "
            "Make Plain Text; in WordPad, save it as a Text Document."
        )
    if len(data) > limit_bytes:
        raise BadInput(
            f"{path} is over {limit_bytes:,} bytes, the limit for a {what}. "
            "Check that it is the right file, or shorten it."
        )
    return data


def _near_miss(path: Path) -> str:
    """Editors add an ending to a name, and Windows and macOS then hide it."""
    for near in (f"{path}.txt", f"{path}.rtf", f"{os.path.splitext(path)[0]}.rtf"):
        if os.path.isfile(near):
            return f"There is a {near}, whose ending may be hidden. Give that name."
    return "Check the path."


def read_text(path: Path, what: str, limit_bytes: int) -> str:
    """Return the text, however an editor saved it, with plain newlines."""
    from bs4 import UnicodeDammit  # It takes 0.1 s to load, and `--help` must stay quick.

    data = read_bytes(path, what, limit_bytes)
    if data in _EMPTY_FILES:
        return ""
    text = UnicodeDammit(data, user_encodings=["utf-8", _WINDOWS.name]).unicode_markup or ""
    if "\0" in text:
        raise BadInput(f"{path} is not a text file. Save the {what} as plain text (UTF-8).")
    return re.sub("\r\n?|[\u2028\u2029]", "\n", text)  # TextEdit writes the last two.


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft to write, which takes the place of `path` only once it is whole."""
    if path.is_dir():
        raise BadInput(f"cannot write {path}: it is a folder. Give a file name.")
    # A link, a pipe or a device must be written through, never replaced.
    special = path.exists() and not path.is_file()
    target = path if special else Path(os.path.realpath(path))
    draft = target if special else target.with_name(f".mother-dog-{os.getpid()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield draft
            if not special:
                _rename(draft, target)
        finally:
            if not special:
                draft.unlink(missing_ok=True)
    except OSError as error:
        fix = advice(error, "Choose another place.")
        raise BadInput(f"cannot write {path}: {error.strerror or error}. {fix}")


def _rename(draft: Path, target: Path) -> None:
    """On Windows a virus scanner or OneDrive holds each new file open for a moment."""
    for wait_s in _LOCK_WAITS_S if sys.platform == "win32" else ():
        try:
            draft.replace(target)
            return
        except PermissionError:
            time.sleep(wait_s)
    draft.replace(target)
