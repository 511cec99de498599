"""The file system. Like littlefs, it commits a file's contents on close and on rename.

It holds only files, by their paths. A folder made with `mkdir` is an empty one that ends in `/`.
"""

from io import BytesIO

from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.runtime.arguments import as_bytes
from motherdog_tools.virtual.runtime.errors import (
    EBADF,
    EEXIST,
    EISDIR,
    ENOENT,
    ENOSPC,
    ENOTEMPTY,
    os_error,
)
from motherdog_tools.virtual.runtime.lacking import lacks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from motherdog_tools.virtual.chip.chip import Chip

BLOCK_BYTES = 4096
_LONGEST_NAME = 255
_FILE, _FOLDER = 0x8000, 0x4000


def _absolute(path: str) -> str:
    return path if path[:1] == "/" else "/" + (path[2:] if path[:2] in (".", "./") else path)


class File:
    def __init__(self, flash: "Flash", path: str, data: bytes, mode: str) -> None:
        self._flash = flash
        self._path = path
        self._data = data
        self._writing = "r" not in mode
        self._text = "b" not in mode
        self._at = 0

    def __enter__(self) -> "File":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __iter__(self) -> "Iterator[Any]":
        while self._at < len(self._data):
            yield self.readline()

    def seek(self, offset: int, whence: int = 0) -> int:
        if self._writing:
            raise lacks("seeking in a file that is being written")
        self._at = offset + (0, self._at, len(self._data))[whence]
        return self._at

    def tell(self) -> int:
        return len(self._data) if self._writing else self._at

    def read(self, count: int = -1) -> "Any":
        data = self._data[self._at :] if count < 0 else self._data[self._at : self._at + count]
        self._advance(len(data))
        return data.decode() if self._text else data

    def readline(self) -> "Any":
        end = self._data.find(b"\n", self._at)
        return self.read(-1 if end < 0 else end + 1 - self._at)

    def readlines(self) -> "list[Any]":
        return list(self)

    def readinto(self, buffer: "Any") -> int:
        from_here = BytesIO(self._data)
        from_here.seek(self._at)
        count: int = from_here.readinto(buffer)
        self._advance(count)
        return count

    def write(self, data: "bytes | str") -> int:
        if not self._writing:
            raise os_error(EBADF)
        data = as_bytes(data)
        self._flash.make_room(len(self._data) + len(data))
        self._data += data
        return len(data)

    def flush(self) -> None:
        if self._writing:
            self._flash.commit(self._path, self._data)

    def close(self) -> None:
        writing, self._writing = self._writing, False
        if writing:
            self._flash.commit(self._path, self._data)

    def _advance(self, count: int) -> None:
        if self._writing:
            raise os_error(EBADF)
        self._at += count
        self._flash.chip.spend(costs.CALL_US + count * costs.READ_NS_PER_BYTE // 1000)


class Flash:
    def __init__(self, chip: "Chip") -> None:
        self.chip = chip
        self._files = chip.pico.files

    def open(self, path: str, mode: str = "r", encoding: "str | None" = None) -> File:
        if mode.strip("bt") not in ("r", "w", "a"):
            raise lacks(f"the file mode {mode}")
        path = _absolute(path)
        self.chip.spend(costs.OPEN_US)
        if path not in self._files and self._names_in(path):
            raise os_error(EISDIR)
        if "r" in mode:
            return File(self, path, self._existing(path), mode)
        if not self._names_in(path.rpartition("/")[0]):
            raise os_error(ENOENT)
        old = self._files.setdefault(path, b"")
        return File(self, path, old if "a" in mode else b"", mode)

    def stat(self, path: str) -> "tuple[int, ...]":
        path = _absolute(path)
        self.chip.spend(costs.OPEN_US)
        if path not in self._files and self._names_in(path):
            return (_FOLDER,) + (0,) * 9
        return (_FILE, 0, 0, 0, 0, 0, len(self._existing(path)), 0, 0, 0)

    def listdir(self, folder: str = "/") -> "list[str]":
        self.chip.spend(costs.OPEN_US)
        names = self._names_in(_absolute(folder))
        if not names:
            raise os_error(ENOENT)
        return [name for name in names if name]

    def ilistdir(self, folder: str = "/") -> "Iterator[tuple[str, int, int, int]]":
        stats = [
            (name, self.stat(folder.rstrip("/") + "/" + name)) for name in self.listdir(folder)
        ]
        return iter([(name, stat[0], 0, stat[6]) for name, stat in stats])

    def statvfs(self, _path: str) -> "tuple[int, ...]":
        self.chip.spend(costs.OPEN_US)
        blocks = self.chip.model.flash_bytes // BLOCK_BYTES
        free = blocks - self._blocks_with(0)
        return (BLOCK_BYTES, BLOCK_BYTES, blocks, free, free, 0, 0, 0, 0, _LONGEST_NAME)

    def mkdir(self, folder: str) -> None:
        folder = _absolute(folder).rstrip("/")
        if folder in self._files or self._names_in(folder):
            raise os_error(EEXIST)
        if not self._names_in(folder.rpartition("/")[0]):
            raise os_error(ENOENT)
        self.commit(folder + "/", b"")

    def rename(self, old: str, new: str) -> None:
        if self._names_in(_absolute(old)):
            raise lacks("renaming a folder")
        self.commit(_absolute(new), self._existing(_absolute(old)))
        del self._files[_absolute(old)]

    def remove(self, path: str) -> None:
        """As in littlefs, it removes a file or an empty folder."""
        path = _absolute(path)
        if names := self._names_in(path):
            if names != [""]:
                raise os_error(ENOTEMPTY)
            path = path.rstrip("/") + "/"
        self._existing(path)
        self.chip.stall(costs.WRITE_US)
        del self._files[path]
        folder = path.rstrip("/").rpartition("/")[0]
        if not self._names_in(folder):
            self._files[folder + "/"] = b""

    def make_room(self, size: int) -> None:
        if self._blocks_with(size) * BLOCK_BYTES > self.chip.model.flash_bytes:
            raise os_error(ENOSPC)

    def commit(self, path: str, data: bytes) -> None:
        self.chip.stall(costs.WRITE_US)
        self._files[path] = data
        self.chip.pico.note("write", path)

    def _blocks_with(self, size: int) -> int:
        """Count the blocks in use, with one more file of this size."""
        sizes = [size] + [len(data) for data in self._files.values()]
        return sum((size + BLOCK_BYTES - 1) // BLOCK_BYTES for size in sizes)

    def _existing(self, path: str) -> bytes:
        if path not in self._files:
            raise os_error(ENOENT)
        return self._files[path]

    def _names_in(self, folder: str) -> "list[str]":
        start = folder.rstrip("/") + "/"
        return sorted({p[len(start) :].split("/")[0] for p in self._files if p.startswith(start)})
