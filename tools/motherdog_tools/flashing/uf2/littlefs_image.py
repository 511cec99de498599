"""Laying files out as a new littlefs, the file system that MicroPython keeps in flash.

The format is littlefs's SPEC.md, disk version 2.1. The page runs this file too, on MicroPython,
where littlefs's own C code cannot go. Each folder is written once, as a single commit with no
file's data in it, so a Pico has the least to read when it looks for a file.
"""

import struct
from binascii import crc32

from motherdog_tools.flashing.uf2.uf2_format import PAGE_BYTES, SECTOR_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    Folder = dict[str, "Folder | bytes"]
    # A tag holds its type, the number of the entry that it is about, and its data.
    Tag = tuple[int, int, bytes]

# MicroPython reformats a file system that is newer than its own, or that has larger limits.
_DISK_VERSION = 0x00020001
_LIMITS = (255, 0x7FFFFFFF, 1022)  # A name, a file and an attribute may have this many bytes.

_FILE_NAME, _FOLDER_NAME, _SUPERBLOCK = 0x001, 0x002, 0x0FF
_FOLDER_AT, _INLINE, _FILE_AT = 0x200, 0x201, 0x202
_CRC, _NEXT_FOLDER, _SAME_FOLDER = 0x500, 0x600, 0x601
_NO_ENTRY = 0x3FF
_ENTRY_BYTES = 16  # Besides its name, an entry holds two tags and the place of its contents.
_ALL_ONES = 0xFFFFFFFF


class NoRoom(Exception):
    pass


def pages(files: "dict[str, bytes]", drive: range, last: "str | None" = None) -> "dict[int, bytes]":
    """Return the flash pages, by address, that make `drive` hold these files and no others.

    Free sectors are left out, since littlefs erases one before it uses it. The file that `last`
    names, in the top folder and of one sector, is put in the drive's last sector.
    """
    found = {}
    for number, sector in _Image(files, len(drive) // SECTOR_BYTES, last).sectors.items():
        sector += b"\xff" * (SECTOR_BYTES - len(sector))
        for at in range(0, SECTOR_BYTES, PAGE_BYTES):
            found[drive.start + number * SECTOR_BYTES + at] = sector[at : at + PAGE_BYTES]
    return found


class _Image:
    def __init__(self, files: "dict[str, bytes]", count: int, last: "str | None") -> None:
        self.sectors: dict[int, bytes] = {}
        self._count, self._last = count, last
        self._taken = 0
        # Each entry holds a pair's first sector, the link to it, and its tags.
        self._pairs: list[tuple[int, int, list[Tag]]] = []
        self._add_folder("", _tree(files))
        # All the pairs form one list, which littlefs walks to find the sectors that are in use.
        for index, (sector, _, tags) in enumerate(self._pairs):
            for following, link, _ in self._pairs[index + 1 : index + 2]:
                tags.append((link, _NO_ENTRY, _words(following, following + 1)))
            self.sectors[sector] = _commit(tags)

    def _take(self) -> int:
        if self._taken == self._count - (self._last is not None):
            raise NoRoom
        self._taken += 1
        return self._taken - 1

    def _add_pair(self, link: int) -> "list[Tag]":
        """A folder lives in a pair of sectors, and littlefs believes the newer of the two.

        So the second is written too, as erased: on a used Pico it may hold an old folder.
        """
        self._pairs.append((self._take(), link, []))
        self.sectors[self._take()] = b""
        return self._pairs[-1][2]

    def _add_folder(self, path: str, folder: "Folder") -> int:
        """Return its first sector."""
        first, tags = self._taken, self._add_pair(_NEXT_FOLDER)
        if not path:
            sizes = _words(_DISK_VERSION, SECTOR_BYTES, self._count, *_LIMITS)
            tags += [(_SUPERBLOCK, 0, b"littlefs"), (_INLINE, 0, sizes)]
        # A folder's pairs must follow each other in the list, so they are all made first.
        places, used = [], 0
        # The key sorts "ab" before "a".
        for name in sorted(folder, key=lambda name: name.encode() + b"\xff"):
            size = _ENTRY_BYTES + len(name.encode())
            # littlefs also splits here, to leave room for changes.
            if used + size > SECTOR_BYTES // 2:
                tags, used = self._add_pair(_SAME_FOLDER), 0
            used += size
            places.append((name, tags))
        for name, tags in places:
            inside, entry = folder[name], len(tags) // 2
            if isinstance(inside, dict):
                sector = self._add_folder(f"{path}/{name}", inside)
                kind, contents = _FOLDER_NAME, (_FOLDER_AT, entry, _words(sector, sector + 1))
            elif inside:
                sector = self._add_file(f"{path}/{name}", inside)
                kind, contents = _FILE_NAME, (_FILE_AT, entry, _words(sector, len(inside)))
            else:
                kind, contents = _FILE_NAME, (_INLINE, entry, b"")
            tags += [(kind, entry, name.encode()), contents]
        return first

    def _add_file(self, path: str, data: bytes) -> int:
        """Return its last sector. Sector n points back 1, 2, 4... sectors, while that divides n."""
        chain: list[int] = []
        done = 0
        while done < len(data):
            pointers, back = b"", 1
            while chain and len(chain) % back == 0:
                pointers += _words(chain[-back])
                back *= 2
            chain.append(self._count - 1 if path == self._last else self._take())
            room = SECTOR_BYTES - len(pointers)
            self.sectors[chain[-1]] = pointers + data[done : done + room]
            done += room
        return chain[-1]


def _tree(files: "dict[str, bytes]") -> "Folder":
    top: Folder = {}
    for path, data in files.items():
        *folders, name = path.strip("/").split("/")
        folder = top
        for step in folders:
            folder = folder.setdefault(step, {})  # type: ignore[assignment]
        folder[name] = data
    return top


def _words(*words: int) -> bytes:
    return struct.pack(f"<{len(words)}I", *words)


def _commit(tags: "list[Tag]") -> bytes:
    """Nothing marks the rest of the sector as erased, so littlefs's first change rewrites it."""
    log, before = _words(1), _ALL_ONES  # The log starts with its revision, which is 1.
    for kind, entry, data in tags + [(_CRC, _NO_ENTRY, _words(0))]:
        tag = kind << 20 | entry << 10 | len(data)
        log += struct.pack(">I", tag ^ before) + data
        before = tag
    log = log[:-4]
    return log + _words(crc32(log) ^ _ALL_ONES)
