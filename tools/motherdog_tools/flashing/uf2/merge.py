"""Merging a MicroPython UF2 with a littlefs image of the dog."""

from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from motherdog.boards import Board
from motherdog_tools.flashing import models, ports, spare_sector
from motherdog_tools.flashing.uf2 import littlefs_image, uf2_format
from motherdog_tools.flashing.uf2.binary_info import read_binary_info
from motherdog_tools.flashing.uf2.uf2_format import FLASH_END, FLASH_START, SECTOR_BYTES
from motherdog_tools.host.errors import BadInput
from motherdog_tools.host.userfiles import read_bytes
from motherdog_tools.image import room
from motherdog_tools.image.contents import Contents, wrong_compiler

MAX_UF2_BYTES = 9_000_000  # A Pico 2 has 4 MB of flash, and the UF2 format doubles that.
USUAL_BYTECODE = 6  # MPY_VERSION in py/persistentcode.h has been this since MicroPython 1.19.

GET_ONE = f"Download MicroPython for your board from {ports.DOWNLOADS}"


@dataclass(frozen=True)
class MicroPython:
    uf2: uf2_format.Uf2
    model: Board
    version: str
    drive: range  # Its file system lies at these addresses.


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
    model = models.from_sdk_name(info.board, uf2.family != uf2_format.RP2040)
    version = info.version.removeprefix("v")
    if not models.new_enough(version):
        raise BadInput(
            f"{path} is MicroPython {version}, and she needs {models.NEEDED}. "
            f"Download it from {models.download_page(model)}"
        )
    return MicroPython(uf2, model, version, drive)


def check_bytecode(micropython: MicroPython, contents: Contents) -> None:
    """A UF2 does not say what it loads. All 1.x so far take version 6; else trust only a twin."""
    series = micropython.version.split(".")[:2]
    if contents.bytecode_version is None:
        return
    usual = series[0] == "1" and contents.bytecode_version == USUAL_BYTECODE
    if not usual and metadata.version("mpy-cross").split(".")[:2] != series:
        raise wrong_compiler(micropython.version)


def merge(micropython: MicroPython, files: dict[str, bytes]) -> bytes:
    """Return a UF2 of MicroPython with a file system that holds just these files."""
    uf2, drive = micropython.uf2, micropython.drive
    pages = {at: page for at, page in uf2.pages.items() if at not in drive}
    pages |= file_system(micropython.model, drive, files)
    return uf2_format.serialise(uf2_format.Uf2(uf2.family, pages, uf2.absolute_block))


def spare_file(board: Board) -> dict[str, bytes]:
    """Return the file that must lie in the board's last sector, if it needs one."""
    return {spare_sector.FILE: spare_sector.DATA} if models.upgrade_erases_a_sector(board) else {}


def file_system(board: Board, drive: range, files: dict[str, bytes]) -> dict[int, bytes]:
    """Return the flash pages that hold these files, by address."""
    spare = spare_file(board)
    room.check(files | spare, len(drive))
    return littlefs_image.pages(files | spare, drive, next(iter(spare), None))
