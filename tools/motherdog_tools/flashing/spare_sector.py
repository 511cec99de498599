"""Keeping every file that matters out of an RP2350's last flash sector.

An RP2350 UF2 starts with a block for 0x10FFFF00, against erratum E10 (picotool's elf2uf2.cpp).
On a 4 MB flash that address wraps to the last sector, which MicroPython gives to littlefs, and
the A2 boot ROM erases it (usb_virtual_disk.c). So a file that nothing reads is made to lie there.
littlefs never moves or checks a file's data, and a file of one sector has no pointers in it.
"""

from pathlib import Path

from motherdog_tools.flashing.board import BoardError, ConnectedBoard

FILE = "/spare.sector"
# The text is padded, because littlefs keeps a file of up to 1022 bytes in its folder's sectors.
DATA = b"Keep this file. It lies in a sector that a MicroPython upgrade can erase.\n".ljust(1024)
TAKEN = (
    "Other data lies in the flash sector that a MicroPython upgrade can erase. "
    "Run `mother-dog backup` before you upgrade MicroPython."
)

_ON_BOARD = Path(__file__).with_name("on_board_spare.py")


def reserve(board: ConnectedBoard) -> bool:
    """Return whether the board's last sector now holds the spare file."""
    try:
        board.run(_ON_BOARD.read_text(encoding="utf-8"))
        board.run("import rp2")
        return bool(board.value(f"reserve(rp2.Flash(), {FILE!r}, {DATA!r})"))
    except BoardError:
        # It is another kind of file system, or a full one, which the update will report.
        return False
