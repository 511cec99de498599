"""The boards that she runs on, and the MicroPython that she needs on them."""

import re

from motherdog import OLDEST_MICROPYTHON
from motherdog.boards import BOARDS, Board
from motherdog_tools.flashing.ports import DOWNLOADS

ALL_NAMES = ", ".join(board.name for board in BOARDS[:-1]) + " or " + BOARDS[-1].name
NEEDED = ".".join(map(str, OLDEST_MICROPYTHON)) + " or later"


def sdk_name(board: Board) -> str:
    """PICO_BOARD, as a UF2's binary info gives it."""
    return board.key.replace("-", "_")


def download_page(board: Board) -> str:
    return f"{DOWNLOADS}RPI_{sdk_name(board).upper()}/"


def upgrade_erases_a_sector(board: Board) -> bool:
    """See spare_sector.py."""
    return board.chip == "RP2350"


def new_enough(version: str) -> bool:
    """Judge a version as MicroPython writes it: `1.27.0`, `v1.28.0-preview.3` and the like."""
    numbers = re.match(r"v?(\d+)\.(\d+)", version)
    return numbers is not None and (int(numbers[1]), int(numbers[2])) >= OLDEST_MICROPYTHON
