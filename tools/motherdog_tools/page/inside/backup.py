"""The zip of `flashing/archive.py`, on MicroPython, which has no zipfile (PKWARE's APPNOTE 4.3)."""

import gzip
import io
import json
import struct
from binascii import crc32
from hashlib import sha256

from motherdog import VERSION

_LOCAL, _CENTRAL, _END = b"PK\3\4", b"PK\1\2", b"PK\5\6"
_STORED, _DEFLATED = 0, 8
_VERSION_NEEDED, _UTF8_NAMES, _NEW_YEAR_1980 = 20, 0x800, 0x21
_GZIP_HEADER = b"\x1f\x8b\x08" + bytes(7)
_MAX_NAME_BYTES = 255  # This is littlefs's limit.
_NO_BACKUP = "it is damaged, or it is no backup. Choose a zip that this page or the tools saved."


class Refusal(Exception):
    """Why a backup cannot be used, and the fix."""


class Backups:
    def __init__(
        self, format: int, index: str, folder: str, most_files: int, most_bytes: int
    ) -> None:
        self._format, self._index, self._folder = format, index, folder
        self._most_files, self._most_bytes = most_files, most_bytes

    def write(self, files: "dict[str, bytes]", board: str) -> bytes:
        hashes = {path[1:]: _digest(data) for path, data in files.items()}
        index = {"format": self._format, "mother_dog": VERSION, "board": board, "sha256": hashes}
        entries = [(self._index, json.dumps(index).encode())]
        return _zipped(entries + [(self._folder + path, files[path]) for path in sorted(files)])

    def read(self, data: bytes) -> "tuple[dict[str, bytes], str]":
        """Return the checked files by their paths on the board, and the board's name."""
        try:
            return self._read(_Zip(data))
        except Refusal:
            raise
        except Exception:  # The two Pythons raise many kinds of error for a damaged zip or index.
            raise Refusal(_NO_BACKUP)

    def _read(self, archive: "_Zip") -> "tuple[dict[str, bytes], str]":
        # Unpacking a zip and packing it again puts everything one folder deeper.
        indexes = [name for name in archive.names if name.split(b"/")[-1] == self._index.encode()]
        index_name = min(indexes, key=len)
        top = index_name[: -len(self._index)] + self._folder.encode()
        index = json.loads(archive.read(index_name, self._most_bytes).decode())
        if index["format"] > self._format:
            raise Refusal("it is from a newer Mother Dog. Open it in a newer page.")
        hashes, files, room = index["sha256"], {}, self._most_bytes
        if len(hashes) > self._most_files or not all(_is_plain(name, hashes) for name in hashes):
            raise Refusal(_NO_BACKUP)
        for name in sorted(hashes):
            data = files["/" + name] = archive.read(top + b"/" + name.encode(), room)
            room -= len(data)
            if _digest(data) != hashes[name]:
                raise Refusal(f"{name} in it is damaged or edited. Choose the zip as it was saved.")
        return files, str(index.get("board")).split(",")[0]


def _digest(data: bytes) -> str:
    return sha256(data).digest().hex()


def _is_plain(name: str, others: "dict[str, str]") -> bool:
    """Each step of the path is an ordinary name, and no folder on the way is also a file."""
    steps = name.split("/")
    return all(
        step not in ("", ".", "..")
        and len(step.encode()) <= _MAX_NAME_BYTES
        and "/".join(steps[:depth]) not in others
        for depth, step in enumerate(steps)
    )


class _Zip:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self.names: dict[bytes, int] = {}  # Each name maps to its place in the zip's directory.
        count, _, at = struct.unpack_from("<HII", data, data.rindex(_END) + 10)
        for _ in range(count):
            lengths = struct.unpack_from("<3H", data, at + 28)
            name = data[at + 46 : at + 46 + lengths[0]]
            self.names[name.replace(b"\\", b"/")] = at  # Windows PowerShell writes backslashes.
            at += 46 + sum(lengths)

    def read(self, name: bytes, limit_bytes: int) -> bytes:
        data, at = self._data, self.names[name]
        method, _, crc, packed_size, size = struct.unpack_from("<H4I", data, at + 10)
        if size > limit_bytes:
            raise Refusal("it holds more than fits on any Pico. Check that it is the right file.")
        (start,) = struct.unpack_from("<I", data, at + 42)
        start += 30 + sum(struct.unpack_from("<2H", data, start + 26))
        packed = data[start : start + packed_size]
        if method != _DEFLATED:
            return packed[:size]
        # Of the readers that both Pythons have, only gzip's stops at a given size.
        stream = io.BytesIO(_GZIP_HEADER + packed + struct.pack("<2I", crc, size))
        return bytes(gzip.GzipFile(fileobj=stream).read(size))


def _zipped(entries: "list[tuple[str, bytes]]") -> bytes:
    body, directory, at = [], b"", 0
    for text, data in entries:
        name = text.encode()
        facts = struct.pack("<5H", _VERSION_NEEDED, _UTF8_NAMES, _STORED, 0, _NEW_YEAR_1980)
        facts += struct.pack("<3I2H", crc32(data), len(data), len(data), len(name), 0)
        head = _LOCAL + facts + name
        body += [head, data]
        directory += _CENTRAL + facts[:2] + facts + bytes(10) + struct.pack("<I", at) + name
        at += len(head) + len(data)
    end = struct.pack("<4H2IH", 0, 0, len(entries), len(entries), len(directory), at, 0)
    return b"".join(body + [directory, _END, end])
