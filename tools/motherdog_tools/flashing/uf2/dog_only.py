"""A UF2 of the dog alone, to drag onto a board that has MicroPython. It replaces every file.

Both boot ROMs write a UF2's blocks wherever they say, leave the rest of the flash alone, and
restart after the last (virtual_disk.c for the RP2040, usb_virtual_disk.c for the RP2350).
"""

from motherdog.boards import BOARDS, Board
from motherdog_tools.flashing.uf2 import uf2_format
from motherdog_tools.flashing.uf2.merge import file_system

# The sizes are PICO_FLASH_SIZE_BYTES, from the pico-sdk's header for each board.
_FLASH_MIB = {"pico": 2, "pico-w": 2, "pico2": 4, "pico2-w": 4, "rp2040-zero": 2, "xiao-rp2040": 2}
NAMED_BOARDS = tuple(board for board in BOARDS if board.key in _FLASH_MIB)


def drive(board: Board) -> range:
    """MicroPython keeps its files at the end of the flash (ports/rp2/rp2_flash.c)."""
    end = uf2_format.FLASH_START + (_FLASH_MIB[board.key] << 20)
    return range(end - 1024 * board.files_kib, end)


def family(board: Board) -> int:
    """Absolute blocks suit MicroPython for Arm and for RISC-V, and need no block against E10."""
    return uf2_format.ABSOLUTE if board.rp2350 else uf2_format.RP2040


def file_name(board: Board) -> str:
    return f"dog-only-{board.key}.uf2"


def uf2(board: Board, files: dict[str, bytes]) -> bytes:
    pages = file_system(board, drive(board), files)
    return uf2_format.serialise(uf2_format.Uf2(family(board), pages))
