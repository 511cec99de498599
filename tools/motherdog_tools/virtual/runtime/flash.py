"""The file system. Like littlefs, it commits a file's contents on close and on rename."""

from io import BytesIO

from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.runtime.errors import EBADF, EISDIR, ENOENT, ENOSPC, os_error
from motherdog_tools.virtual.runtime.lacking import lacks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from motherdog_tools.virtual.chip.chip import Chip

BLOCK_BYTES = 4096
_FILE, _FOLDER = 0x8000, 0x4000


def _absolute(path: str) -> str:
    return path if path[:1] == "/" else "/" + (path[2:] if path[:2] == "./" else path)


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
        data = data.encode() if isinstance(data, str) else data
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
        if "r" in mode:
            return File(self, path, self._existing(path), mode)
        if self._names_in(path):
            raise os_error(EISDIR)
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
        return names

    def rename(self, old: str, new: str) -> None:
        self.commit(_absolute(new), self._existing(_absolute(old)))
        del self._files[_absolute(old)]

    def remove(self, path: str) -> None:
        self._existing(_absolute(path))
        self.chip.stall(costs.WRITE_US)
        del self._files[_absolute(path)]

    def make_room(self, size: int) -> None:
        sizes = [size] + [len(data) for data in self._files.values()]
        blocks = sum((size + BLOCK_BYTES - 1) // BLOCK_BYTES for size in sizes)
        if blocks * BLOCK_BYTES > self.chip.model.flash_bytes:
            raise os_error(ENOSPC)

    def commit(self, path: str, data: bytes) -> None:
        self.chip.stall(costs.WRITE_US)
        self._files[path] = data
        self.chip.pico.note("write", path)

    def _existing(self, path: str) -> bytes:
        if path not in self._files:
            raise os_error(ENOENT)
        return self._files[path]

    def _names_in(self, folder: str) -> "list[str]":
        start = folder.rstrip("/") + "/"
        return sorted({p[len(start) :].split("/")[0] for p in self._files if p.startswith(start)})
