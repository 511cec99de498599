"""The board's half of spare_sector.py. It is sent as text and runs in MicroPython's memory."""

import os

import vfs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BLOCK_COUNT, _BLOCK_ERASE = 4, 6  # MicroPython's extmod/vfs.h defines these.
_BAD_BLOCK = -84  # This is LFS_ERR_CORRUPT, which makes littlefs try the next free sector.
_PAGE_BYTES = 256  # MicroPython's ports/rp2/modules/_boot.py mounts it with this size.


class Steered:
    """The flash. While `steering`, every sector but the last claims to be bad."""

    def __init__(self, flash: "Any") -> None:
        self.flash = flash
        self.readblocks, self.writeblocks = flash.readblocks, flash.writeblocks
        self.last = flash.ioctl(_BLOCK_COUNT, 0) - 1
        self.steering = False

    def ioctl(self, operation: int, block: int) -> object:
        if self.steering and operation == _BLOCK_ERASE and block != self.last:
            return _BAD_BLOCK
        return self.flash.ioctl(operation, block)


def is_reserved(device: Steered, path: str, size: int) -> bool:
    """An upgrade changes what the file holds, so compare it with the sector itself."""
    if path[1:] not in os.listdir("/"):
        return False
    sector = bytearray(size)
    device.readblocks(device.last, sector, 0)
    with open(path, "rb") as file:
        return file.read(size + 1) == sector


def reserve(flash: "Any", path: str, data: bytes) -> bool:
    device = Steered(flash)
    if is_reserved(device, path, len(data)):
        return True
    steered = vfs.VfsLfs2(device, progsize=_PAGE_BYTES)
    try:
        if path[1:] in os.listdir("/"):
            steered.remove(path)
        with steered.open(path, "wb") as file:
            # Only opening and closing change the folder, whose own sectors must not seem bad.
            device.steering = True
            try:
                file.write(data)
            finally:
                device.steering = False
        return True
    except OSError:  # There is no space, since the last sector is in use.
        steered.remove(path)
        return False
    finally:
        fresh = vfs.VfsLfs2(flash, progsize=_PAGE_BYTES)  # The old mount is out of date.
        vfs.umount("/")
        vfs.mount(fresh, "/")
