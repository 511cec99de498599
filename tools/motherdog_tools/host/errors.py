"""Failures that the user can mend. Each message names the cause and the fix."""

import errno
import sys


class BadInput(Exception):
    """The command cannot work with what it was given: exit status 2."""


class CheckFailed(Exception):
    """The command ran, and what it checked is wrong: exit status 1."""


def advice(error: OSError, otherwise: str = "Check the path and its permissions.") -> str:
    """Return the fix for a failure of this computer's files."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return "Make room on the disk, or choose another."
    # Windows locks a file that is open.
    if sys.platform == "win32" and error.errno == errno.EACCES:
        return f"Close any program that has the file open. {otherwise}"
    if sys.platform == "darwin" and error.errno == errno.EPERM:
        return "Let Terminal use that folder, in System Settings > Privacy & Security."
    return otherwise
