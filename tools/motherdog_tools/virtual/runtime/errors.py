"""OSError, as MicroPython raises it."""

import sys

ENOENT, EIO, EBADF, EBUSY, ENODEV, EISDIR, ENOSPC, ETIMEDOUT = 2, 5, 9, 16, 19, 21, 28, 110
_NAMES = {2: "ENOENT", 5: "EIO", 9: "EBADF", 19: "ENODEV", 21: "EISDIR", 110: "ETIMEDOUT"}


def os_error(number: int) -> OSError:
    error = OSError(number)
    if sys.implementation.name != "micropython":
        error.errno = number
        if number in _NAMES:  # MicroPython has no name for the others either
            error.strerror = _NAMES[number]
    return error
