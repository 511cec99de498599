"""A backup as it is stored: a zip of the board's files, and a list of their SHA-256 hashes."""

import io
import json
import os
import zipfile
import zlib
from pathlib import Path

from motherdog import VERSION
from motherdog_tools.host.errors import BadInput, CheckFailed
from motherdog_tools.host.userfiles import is_clutter, read_bytes, replacing
from motherdog_tools.image.room import folders_of
from motherdog_tools.image.shipped import digest

FORMAT = 1
INDEX = "mother-dog-backup.json"
FILES = "files"
MAX_FILES = 1000
MAX_BYTES = 4 * 1024 * 1024  # The files together may fill a Pico 2's whole flash.

_MAX_INDEX_BYTES = 1_000_000
MAX_ZIP_BYTES = 2 * MAX_BYTES
_MAX_NAME_BYTES = 255  # This is littlefs's limit.
# zipfile would unpack the other methods without a limit.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_NO_BACKUP = "it is damaged, or it is no backup. Give a zip that `mother-dog backup` made."
# zipfile raises RuntimeError for a password, and json for deep nesting.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)

Entry = Path | zipfile.Path


class _Refusal(Exception):
    """Why a backup cannot be used, and the fix."""


def write(path: Path, files: dict[str, bytes], board: str) -> None:
    """Store the files, which are keyed by their path on the board, and read them back."""
    hashes = {name[1:]: digest(data) for name, data in sorted(files.items())}
    index = {"format": FORMAT, "mother_dog": VERSION, "board": board, "sha256": hashes}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(INDEX, json.dumps(index, indent=2, ensure_ascii=False) + "\n")
        for name, data in sorted(files.items()):
            archive.writestr(FILES + name, data)
    with replacing(path) as draft:
        with draft.open("wb") as file:
            file.write(packed.getvalue())
            file.flush()
            os.fsync(file.fileno())  # The next thing that people do is to wipe the board.
        if read(draft) != files:
            raise CheckFailed(f"{path} did not read back as it was written. Choose another disk.")


def read(path: Path) -> dict[str, bytes]:
    """Return the checked files of a backup, zipped or unpacked, by their path on the board."""
    try:
        if path.is_dir():
            return _read_files(_top(path))
        with zipfile.ZipFile(io.BytesIO(read_bytes(path, "backup", MAX_ZIP_BYTES))) as archive:
            if any(entry.compress_type not in _METHODS for entry in archive.infolist()):
                raise _Refusal(_NO_BACKUP)
            _mend_slashes(archive)
            return _read_files(_top(zipfile.Path(archive)))
    except _Refusal as refusal:
        raise BadInput(f"cannot use {path}: {refusal}")
    except _DAMAGE:
        raise BadInput(f"cannot use {path}: {_NO_BACKUP}")


def _mend_slashes(archive: zipfile.ZipFile) -> None:
    """Windows PowerShell parts a zip's folders with backslashes."""
    if not any("/" in name for name in archive.namelist()):
        for entry in archive.infolist():
            entry.filename = entry.filename.replace("\\", "/")
            archive.NameToInfo[entry.filename] = entry


def _top(root: Entry) -> Entry:
    """Unpacking a zip and packing it again puts everything one folder deeper."""
    if (root / INDEX).exists():
        return root
    inside = [entry for entry in root.iterdir() if not is_clutter(entry.name)]
    if len(inside) != 1 or not (inside[0] / INDEX).exists():
        raise _Refusal(_NO_BACKUP)
    return inside[0]


def _read_files(top: Entry) -> dict[str, bytes]:
    files, room = {}, MAX_BYTES
    for name, wanted in _hashes(_content(top / INDEX, _MAX_INDEX_BYTES)).items():
        entry = top / FILES / name
        if not entry.is_file():
            raise _Refusal(f"{FILES}/{name} is missing. Give the zip as it was made.")
        data = files[f"/{name}"] = _content(entry, room)
        room -= len(data)
        if digest(data) != wanted:
            raise _Refusal(
                f"{FILES}/{name} is damaged or edited. Restore the zip as it was made, "
                "and then give your changes to `mother-dog flash`."
            )
    return files


def _content(entry: Entry, limit_bytes: int) -> bytes:
    with entry.open("rb") as file:
        data: bytes = file.read(limit_bytes + 1)
    if len(data) > limit_bytes:
        raise _Refusal("it holds more than fits on any Pico. Check that it is the right file.")
    return data


def _hashes(text: bytes) -> dict[str, str]:
    match json.loads(text):
        case {"format": int(newer)} if newer > FORMAT:
            raise _Refusal(f"it has format {newer}, from a newer release. Update Mother Dog.")
        case {"format": 1, "sha256": dict(hashes)} if len(hashes) <= MAX_FILES:
            if all(map(_is_plain, hashes)) and not folders_of(hashes) & set(hashes):
                return hashes
    raise _Refusal(_NO_BACKUP)


def _is_plain(name: str) -> bool:
    """No name may lead out of the backup's folder, or be another name for one of her files."""
    return all(
        part not in ("", ".", "..") and len(part.encode()) <= _MAX_NAME_BYTES
        for part in name.split("/")
    ) and not (os.name == "nt" and ("\\" in name or Path(name).drive))
