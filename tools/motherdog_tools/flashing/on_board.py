"""The board's half of an update or a backup. It is sent as text, and runs in memory."""

import binascii
import hashlib
import io
import os

_FOLDER = 0x4000
_NOT_THERE = (2, 20)  # These are ENOENT and ENOTDIR.


def is_folder(path: str) -> bool:
    return bool(os.stat(path)[0] & _FOLDER)


def digest(path: str) -> str:
    sha = hashlib.sha256()
    try:
        with open(path, "rb") as file:
            while piece := file.read(1024):
                sha.update(piece)
    except OSError as error:
        raise OSError(path + ": " + str(error))
    return binascii.hexlify(sha.digest()).decode()


def survey(path: str, found: "dict[str, str | None]") -> "dict[str, str | None]":
    """Add the hash of each file at or under the path, and None for each folder."""
    if is_folder(path):
        found[path] = None
        for name in os.listdir(path):
            survey(path + "/" + name, found)
    else:
        found[path] = digest(path)
    return found


def size(path: str) -> int:
    """Return 0 for a folder, and for what is not there."""
    try:
        return 0 if is_folder(path) else os.stat(path)[6]
    except OSError as error:
        if error.args[0] not in _NOT_THERE:
            raise
        return 0


def sizes(folder: str, found: "dict[str, int]") -> "dict[str, int]":
    """Add the size of each file under the folder, whose name ends with a slash."""
    for name in os.listdir(folder):
        if is_folder(folder + name):
            sizes(folder + name + "/", found)
        else:
            found[folder + name] = size(folder + name)
    return found


def settle(folder: str) -> None:
    """Make littlefs finish a rename that lost power. Until a write, it misreads that folder."""
    try:
        os.mkdir(folder)
    except OSError:
        pass  # The folder exists, but the attempt is enough.


def piece(path: str, start: int, count: int) -> str:
    with open(path, "rb") as file:
        file.seek(start)
        return binascii.b2a_base64(file.read(count)).decode()


def unpack(text: bytes) -> bytes:
    import deflate  # It is imported here because a backup must also work before MicroPython 1.21.

    packed = io.BytesIO(binascii.a2b_base64(text))
    return bytes(deflate.DeflateIO(packed, deflate.ZLIB).read())


def remove(path: str) -> None:
    if is_folder(path):
        for name in os.listdir(path):
            remove(path + "/" + name)
        os.rmdir(path)
    else:
        os.remove(path)


def move(source: str, target: str) -> None:
    """Rename, making folders as needed. littlefs replaces a file whole or not at all."""
    folder = ""
    for name in target.split("/")[1:-1]:
        there = name in os.listdir(folder or "/")
        folder += "/" + name
        if not there:
            os.mkdir(folder)
    os.rename(source, target)
