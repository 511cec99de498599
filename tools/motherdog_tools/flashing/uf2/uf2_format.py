"""Reading and writing UF2 files as the Picos' boot ROMs take them (pico-sdk's boot/uf2.h).

The page writes them with this file too, on MicroPython.
"""

import struct

BLOCK_BYTES = 512
PAGE_BYTES = 256  # The boot ROMs accept no other payload size.
SECTOR_BYTES = 4096
FLASH_START = 0x10000000
FLASH_END = 0x11000000

RP2040 = 0xE48BFF56
RP2350_ARM = 0xE48BFF59
RP2350_RISCV = 0xE48BFF5A
ABSOLUTE = 0xE48BFF57  # An RP2350 writes these blocks where they say, whatever runs on it.
_MAGICS = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_HAS_FAMILY = 0x2000
_NOT_FOR_FLASH = 0x0001
_BLOCK = "<8I476sI"


class Uf2:
    def __init__(self, family: int, pages: "dict[int, bytes]", absolute_block: bytes = b"") -> None:
        self.family = family
        self.pages = pages  # The keys are addresses.
        # An RP2350 program starts with a block of another family, which works round erratum E10.
        # It is numbered apart from the rest, and must stay first and unchanged.
        self.absolute_block = absolute_block

    def read(self, address: int, size: int) -> bytes:
        """Return flash as this file leaves it; what the file does not cover reads as erased."""
        skip = address % PAGE_BYTES
        starts = range(address - skip, address + size, PAGE_BYTES)
        whole = b"".join(self.pages.get(start, b"\xff" * PAGE_BYTES) for start in starts)
        return whole[skip : skip + size]


def parse(data: bytes) -> Uf2:
    """Return the file's pages, or raise ValueError to say what is wrong with it."""
    if data[:8] != struct.pack("<2I", *_MAGICS[:2]):
        raise ValueError("it is not a UF2 file")
    if len(data) % BLOCK_BYTES:
        raise ValueError("it is cut short")
    # The block of another family is recognised by the fields that picotool gives it.
    starts_apart = struct.unpack_from(_BLOCK, data)[6:8] == (2, ABSOLUTE)
    absolute_block = data[:BLOCK_BYTES] if starts_apart else b""
    pages, families, totals = {}, set(), set()
    for block in struct.iter_unpack(_BLOCK, data[len(absolute_block) :]):
        first, second, flags, address, size, _, total, family, payload, last = block
        if (first, second, last) != _MAGICS:
            raise ValueError("it is damaged")
        if family not in (RP2040, RP2350_ARM, RP2350_RISCV, ABSOLUTE) or not flags & _HAS_FAMILY:
            raise ValueError("it is not for a Pico")
        in_flash = FLASH_START <= address < FLASH_END and not flags & _NOT_FOR_FLASH
        if not in_flash or size != PAGE_BYTES or address % PAGE_BYTES:
            raise ValueError("it is not MicroPython")
        pages[address] = payload[:PAGE_BYTES]
        families.add(family)
        totals.add(total)
    if len(families) > 1:
        raise ValueError("it is for more than one kind of chip")
    if totals != {len(pages)}:
        raise ValueError("it is cut short or damaged")
    return Uf2(families.pop(), pages, absolute_block)


def serialise(uf2: Uf2) -> bytes:
    """Return the file, with every sector that it touches filled.

    The RP2040's boot ROM works out when to erase from a block's number, not from its address
    (erratum E14), so one partly filled sector would corrupt all those after it.
    """
    sectors = sorted({address - address % SECTOR_BYTES for address in uf2.pages})
    addresses = [start + skip for start in sectors for skip in range(0, SECTOR_BYTES, PAGE_BYTES)]
    blocks = [uf2.absolute_block]
    for number, address in enumerate(addresses):
        header = (_HAS_FAMILY, address, PAGE_BYTES, number, len(addresses), uf2.family)
        page = uf2.read(address, PAGE_BYTES)
        blocks.append(struct.pack(_BLOCK, *_MAGICS[:2], *header, page, _MAGICS[2]))
    return b"".join(blocks)
