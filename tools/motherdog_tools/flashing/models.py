"""The boards that she runs on, and the MicroPython that she needs on them."""

import re

from motherdog import OLDEST_MICROPYTHON
from motherdog.boards import BOARDS, Board, identify
from motherdog.settings import Settings
from motherdog_tools.flashing.ports import DOWNLOADS

NEEDED = ".".join(map(str, OLDEST_MICROPYTHON)) + " or later"


# MicroPython keeps each board in this folder. In lower case and without "RPI_", the name is the
# pico-sdk's PICO_BOARD.
_FOLDERS = {
    "pico": "RPI_PICO",
    "pico-w": "RPI_PICO_W",
    "pico2": "RPI_PICO2",
    "pico2-w": "RPI_PICO2_W",
    "rp2040-zero": "WAVESHARE_RP2040_ZERO",
    "xiao-rp2040": "SEEED_XIAO_RP2040",
}


def sdk_name(board: Board) -> str:
    """Return PICO_BOARD, as a UF2's binary info gives it. A generic board has none."""
    return _FOLDERS.get(board.key, "").removeprefix("RPI_").lower()


def from_sdk_name(name: str, rp2350: bool) -> Board:
    known = [board for board in BOARDS if name and sdk_name(board) == name]
    return known[0] if known else identify("RP2350" if rp2350 else "RP2040")


def download_page(board: Board) -> str:
    return DOWNLOADS + (f"{_FOLDERS[board.key]}/" if board.key in _FOLDERS else "?port=rp2")


def pins_to_name(settings: bytes, board: Board) -> str:
    """Return what to tell the owner of a generic board that cannot start yet, if anything."""
    unnamed = Settings(settings, board).unnamed_pins()
    return " and ".join(unnamed) and (
        f"She will not start until you name her pins, because any pin of a {board.name} board may "
        f"be in use. Write {' and '.join(unnamed)} in a file, like `button_pin = 2`, and run this "
        "again with --settings FILE. If she is wired as in the guide, use --build NAME."
    )


def upgrade_erases_a_sector(board: Board) -> bool:
    """See spare_sector.py."""
    return board.chip == "RP2350"


def new_enough(version: str) -> bool:
    """Judge a version as MicroPython writes it: `1.27.0`, `v1.28.0-preview.3` and the like."""
    numbers = re.match(r"v?(\d+)\.(\d+)", version)
    return numbers is not None and (int(numbers[1]), int(numbers[2])) >= OLDEST_MICROPYTHON
