"""OSError, as MicroPython raises it."""

import sys

ENOENT, EIO, EBADF, EBUSY, EEXIST, ENODEV, EISDIR = 2, 5, 9, 16, 17, 19, 21
ENOSPC, ENOTEMPTY, ETIMEDOUT = 28, 39, 110
_NAMES = {ENOENT: "ENOENT", EIO: "EIO", EBADF: "EBADF", EEXIST: "EEXIST", ENODEV: "ENODEV"}
_NAMES.update({EISDIR: "EISDIR", ETIMEDOUT: "ETIMEDOUT"})


def os_error(number: int) -> OSError:
    error = OSError(number)
    if sys.implementation.name != "micropython":
        error.errno = number
        if number in _NAMES:  # MicroPython has no name for the others either.
            error.strerror = _NAMES[number]
    return error
