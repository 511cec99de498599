"""Runs on the board as the end of motherdog/__init__, and serves `import` from one file.

littlefs takes up to 30 ms to find a module, however small, which would keep a child waiting half
a second for the first bark. So the compiled modules travel as one pack, each after its length.
This mounts it as the package's folder. The call, with each module's place, is added by contents.py.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from io import BytesIO

LENGTH_BYTES = 4
FOLDER = -1  # This stands in place of a file's offset.

_ENOENT = 2


class _Pack:
    """As much of a read-only file system as importing, and a look from Thonny, need."""

    def __init__(self, path: str, places: "dict[bytes, int]") -> None:
        self._file = open(path, "rb")  # noqa: SIM115
        self._places = places

    def mount(self, _read_only: bool, _format: bool) -> None:
        pass

    def ilistdir(self, _path: str) -> object:
        return iter(())

    def stat(self, path: str) -> "tuple[int, ...]":
        place = self._places.get(path.encode())
        if place is None:
            raise OSError(_ENOENT)
        return (0x4000 if place == FOLDER else 0x8000, 0, 0, 0, 0, 0, 0, 0, 0, 0)

    def open(self, path: str, _mode: str) -> "BytesIO":
        self._file.seek(self._places[path.encode()])
        code = self._file.read(int.from_bytes(self._file.read(LENGTH_BYTES), "little"))
        return sys.modules["io"].BytesIO(code)  # type: ignore[no-any-return]


def mount_pack(path: str, places: "dict[bytes, int]") -> str:
    import vfs

    # Each import of one of these would first search flash for a replacement.
    search_path, sys.path = sys.path, []
    try:
        for name in ("array", "binascii", "io", "machine", "os", "struct", "time"):
            if name not in sys.modules:
                sys.modules[name] = __import__(name)
    finally:
        sys.path = search_path
    vfs.mount(_Pack(path, places), "/motherdog-modules")
    return "/motherdog-modules"
