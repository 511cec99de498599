"""What a Pico program says about itself (pico-sdk's pico/binary_info/defs.h and structure.h)."""

import re
import struct
from dataclasses import dataclass

from motherdog_tools.flashing.uf2.uf2_format import FLASH_START, SECTOR_BYTES, Uf2

# Two markers near the start enclose where the list of entries begins and ends, and one more word.
_HEADER = re.compile(rb"\xf2\xeb\x88\x71(.{8}).{4}\x90\xa3\x1a\xe7", re.DOTALL)
_MAX_LIST_BYTES = 4096  # MicroPython has under a hundred entries.
_MAX_TEXT_BYTES = 128
_TEXT, _BLOCK_DEVICE = 6, 7
_PROGRAM_NAME, _VERSION, _BOARD = 0x02031C86, 0x11A9BC3A, 0xB63CFFBB


@dataclass(frozen=True)
class BinaryInfo:
    program: str
    version: str
    board: str
    drives: dict[str, range]  # Each block device's name maps to its addresses.


def read_binary_info(uf2: Uf2) -> BinaryInfo:
    """Return what the program declares, with empty values for what it does not."""
    texts, drives = {}, {}
    header = _HEADER.search(uf2.read(FLASH_START, SECTOR_BYTES))
    start, end = struct.unpack("<2I", header[1]) if header else (0, 0)
    for pointer in range(start, min(end, start + _MAX_LIST_BYTES), 4):
        entry = uf2.read(int.from_bytes(uf2.read(pointer, 4), "little"), 16)
        kind, tag, first, second, third = struct.unpack("<H2s3I", entry)
        if kind == _TEXT and tag == b"RP":
            texts[first] = _text(uf2, second)
        elif kind == _BLOCK_DEVICE:
            drives[_text(uf2, first)] = range(second, second + third)
    program, version, board = (texts.get(key, "") for key in (_PROGRAM_NAME, _VERSION, _BOARD))
    return BinaryInfo(program, version, board, drives)


def _text(uf2: Uf2, address: int) -> str:
    text = uf2.read(address, _MAX_TEXT_BYTES).partition(b"\0")[0]
    return re.sub(rb"[^ -~]", b"", text).decode("ascii")
