"""The emulated chip's flash: the user's MicroPython, and her files in its file system."""

from pathlib import Path

from motherdog import files as paths
from motherdog.boards import BOARDS, Board
from motherdog_tools.flashing.models import download_page
from motherdog_tools.flashing.uf2 import uf2_format
from motherdog_tools.flashing.uf2.merge import MicroPython, file_system, read_micropython
from motherdog_tools.flashing.uf2.uf2_format import FLASH_START, SECTOR_BYTES
from motherdog_tools.host.errors import BadInput
from motherdog_tools.image.assembly import MAIN
from motherdog_tools.image.contents import our_files
from motherdog_tools.image.shipped import INIT

Pages = dict[int, bytes]  # The keys are addresses.

PLAIN_BOARDS = {board.chip: board for board in BOARDS if board.plain_pico}
# It tells js/micropython.js where two functions and some bytes are, and then prints those bytes.
SURVEY = b"""
import os, sys
from machine import mem32
text = bytearray(77)
for word in mem32[id(os.urandom) + 4], mem32[id(sys.print_exception) + 8], mem32[id(text) + 12], 77:
    mem32[0x40FC0000] = word
sys.stdout.buffer.write(text)
"""


def read_uf2(path: Path) -> MicroPython:
    """Refuse a build that cannot be emulated."""
    micropython = read_micropython(path)
    plain = PLAIN_BOARDS[micropython.model.chip]
    if micropython.model.wireless:
        raise BadInput(
            f"{path} is for the {micropython.model.name}, whose radio chip is not emulated. "
            f"Download the {plain.name}'s UF2 from {download_page(plain)}"
        )
    if micropython.uf2.family == uf2_format.RP2350_RISCV:
        raise BadInput(
            f"{path} is a RISC-V build, and only the Arm cores are emulated. "
            f"Download the UF2 without RISCV in its name from {download_page(plain)}"
        )
    return micropython


def board_of(path: Path, key: str | None) -> Board:
    """Return the board that is to run this UF2: the one named, or else the UF2's own."""
    own = read_uf2(path).model
    board = next((board for board in BOARDS if board.key == key), own)
    if (board.chip, board.wireless) != (own.chip, False):
        raise BadInput(f"{path} is for the {own.name}, not the {board.name}. Leave out --board.")
    return board


def installed(flash: dict[str, bytes]) -> dict[str, bytes]:
    """Return the virtual Pico's files as `flash` would install them, with the firmware compiled."""
    firmware = {path: flash[path] for path in flash if path.startswith((MAIN, paths.PACKAGE + "/"))}
    if INIT not in firmware:
        return flash
    return {path: flash[path] for path in flash if path not in firmware} | our_files(firmware)


def pages(micropython: MicroPython, files: dict[str, bytes]) -> Pages:
    program = {
        at: page for at, page in micropython.uf2.pages.items() if at not in micropython.drive
    }
    return program | file_system(micropython.model, micropython.drive, files)


class Drive:
    """A copy of the file system's part of the flash, which littlefs's own code reads."""

    def __init__(self, addresses: range, flash: Pages) -> None:
        try:
            import littlefs
        except ModuleNotFoundError:
            raise BadInput(
                "--runtime chip needs the extra `emulator`. In the Mother Dog folder run: "
                'pip install ".[emulator]"'
            )
        self._littlefs = littlefs
        self._addresses = addresses
        self._context = littlefs.UserContext(len(addresses))
        for address, page in flash.items():
            self.write(address - FLASH_START, page)

    def write(self, offset: int, data: bytes) -> None:
        if FLASH_START + offset in self._addresses:
            at = FLASH_START + offset - self._addresses.start
            self._context.buffer[at : at + len(data)] = data

    def files(self) -> dict[str, bytes]:
        count = len(self._addresses) // SECTOR_BYTES
        drive = self._littlefs.LittleFS(
            self._context, mount=False, block_size=SECTOR_BYTES, block_count=count
        )
        found = {}
        try:
            drive.mount()
            for folder, _, names in drive.walk("/"):
                for path in (f"{folder.rstrip('/')}/{name}" for name in names):
                    with drive.open(path, "rb") as file:
                        found[path] = file.read()
        except self._littlefs.LittleFSError:
            pass  # MicroPython would find no more than this either, and would format it.
        return found
