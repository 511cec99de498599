"""Merging a MicroPython UF2 with a littlefs image of the dog."""

import posixpath
from dataclasses import dataclass, replace
from importlib import metadata
from pathlib import Path
from typing import Any

from littlefs import LittleFS, LittleFSError, UserContext

from motherdog.boards import BOARDS, Board
from motherdog_tools.errors import BadInput
from motherdog_tools.flashing import models, ports, spare_sector, uf2_format
from motherdog_tools.flashing.binary_info import read_binary_info
from motherdog_tools.flashing.contents import Contents, wrong_compiler
from motherdog_tools.flashing.uf2_format import FLASH_END, FLASH_START, PAGE_BYTES, SECTOR_BYTES
from motherdog_tools.userfiles import read_bytes

MAX_UF2_BYTES = 9_000_000  # a Pico 2's whole 4 MB flash, which UF2 doubles
USUAL_BYTECODE = 6  # MPY_VERSION in py/persistentcode.h, since MicroPython 1.19
LITTLEFS_DISK_VERSION = 0x00020001  # MicroPython reformats a file system newer than its own
LITTLEFS_NAME_MAX = 255  # likewise if the image allows longer names than it does

GET_ONE = f"Download MicroPython for your board from {ports.DOWNLOADS}"


@dataclass(frozen=True)
class MicroPython:
    uf2: uf2_format.Uf2
    model: Board
    version: str
    drive: range  # the addresses of its file system


def read_micropython(path: Path) -> MicroPython:
    """Read a MicroPython UF2, which itself says where its file system lies."""
    try:
        uf2 = uf2_format.parse(read_bytes(path, "MicroPython UF2", MAX_UF2_BYTES))
    except ValueError as error:
        raise BadInput(f"cannot use {path}: {error}. {GET_ONE}")
    info = read_binary_info(uf2)
    drive = info.drives.get("MicroPython")
    if info.program != "MicroPython" or not drive:
        raise BadInput(f"cannot use {path}: it is not MicroPython. {GET_ONE}")
    in_flash = drive.start > FLASH_START and drive.stop <= FLASH_END
    if not in_flash or drive.start % SECTOR_BYTES or len(drive) % SECTOR_BYTES:
        raise BadInput(f"cannot use {path}: it is damaged. {GET_ONE}")
    known = [model for model in BOARDS if models.sdk_name(model) == info.board]
    if not known:
        raise BadInput(
            f"{path} is for the board `{info.board}`, and she runs on a {models.ALL_NAMES}. "
            + GET_ONE
        )
    version = info.version.removeprefix("v")
    if not models.new_enough(version):
        raise BadInput(
            f"{path} is MicroPython {version}, and she needs {models.NEEDED}. "
            f"Download it from {models.download_page(known[0])}"
        )
    return MicroPython(uf2, known[0], version, drive)


def check_bytecode(micropython: MicroPython, contents: Contents) -> None:
    """A UF2 does not say what it loads. All 1.x so far take version 6; else trust only a twin."""
    series = micropython.version.split(".")[:2]
    usual = series[0] == "1" and contents.bytecode_version == USUAL_BYTECODE
    if not usual and metadata.version("mpy-cross").split(".")[:2] != series:
        raise wrong_compiler(micropython.version)


def merge(micropython: MicroPython, files: dict[str, bytes]) -> bytes:
    """Return a UF2 of MicroPython with a file system that holds just these files."""
    drive = micropython.drive
    pages = {at: page for at, page in micropython.uf2.pages.items() if at not in drive}
    flash = _format_and_fill(len(drive), files, models.upgrade_erases_a_sector(micropython.model))
    for sector in flash.touched:
        for offset in range(sector * SECTOR_BYTES, (sector + 1) * SECTOR_BYTES, PAGE_BYTES):
            pages[drive.start + offset] = bytes(flash.buffer[offset : offset + PAGE_BYTES])
    return uf2_format.serialise(replace(micropython.uf2, pages=pages))


class _Flash(UserContext):
    """Notes the sectors that matter, so that the UF2 can leave out the free space.

    Sectors that were only read matter too. A folder lives in a pair of sectors, of which littlefs
    writes one; were the other left as it is on a used Pico, an old folder could come back.
    """

    def __init__(self, size: int) -> None:
        super().__init__(size)
        self.touched: set[int] = set()
        self.only: int | None = None  # if set, all other sectors claim to be bad

    def read(self, cfg: Any, block: int, off: int, size: int) -> bytearray:
        self.touched.add(block)
        return super().read(cfg, block, off, size)

    def erase(self, cfg: Any, block: int) -> int:
        if self.only not in (None, block):
            return int(LittleFSError.Error.LFS_ERR_CORRUPT)
        self.touched.add(block)
        return super().erase(cfg, block)


def _reserve_last_sector(fs: LittleFS, flash: _Flash) -> None:
    """As on_board_spare.py does on a board."""
    with fs.open(spare_sector.FILE, "wb", buffering=0) as file:
        flash.only = len(flash.buffer) // SECTOR_BYTES - 1
        file.write(spare_sector.DATA)
        flash.only = None


def _format_and_fill(size: int, files: dict[str, bytes], spare: bool) -> _Flash:
    flash = _Flash(size)

    def mount(program_bytes: int) -> LittleFS:
        return LittleFS(
            flash,
            block_size=SECTOR_BYTES,
            block_count=size // SECTOR_BYTES,
            prog_size=program_bytes,
            disk_version=LITTLEFS_DISK_VERSION,
            name_max=LITTLEFS_NAME_MAX,
        )

    try:
        fs = mount(1)
        if spare:
            _reserve_last_sector(fs, flash)
        for path, data in files.items():
            fs.makedirs(posixpath.dirname(path), exist_ok=True)
            with fs.open(path, "wb") as file:
                file.write(data)
        fs.unmount()
        # Finding a file reads each folder's whole log of changes, which slows her waking. A log
        # that does not end on a page cannot be added to, so littlefs now rewrites it without them.
        fs = mount(PAGE_BYTES)  # as ports/rp2/modules/_boot.py does
        fs.fs_gc()
        fs.unmount()
    except LittleFSError:
        raise BadInput(
            f"her files, {sum(map(len, files.values())) // 1024} KB, do not fit in this board's "
            f"{size // 1024} KB. Give her a voice with fewer sounds."
        )
    return flash
