"""Finding a real MicroPython (the unix port) on this computer, or installing one."""

import functools
import os
import shutil
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

from motherdog import OLDEST_MICROPYTHON
from motherdog_tools.host import conda
from motherdog_tools.host.errors import BadInput

OVERRIDE = "MOTHER_DOG_MICROPYTHON"
_OLDEST = ".".join(map(str, OLDEST_MICROPYTHON))
_BY_HAND = (
    f"You can install its unix port, {_OLDEST} or later (on macOS: brew install micropython), "
    f"and set {OVERRIDE} to its path."
)


def _usable(program: str | Path) -> bool:
    check = f"import sys; print(sys.implementation.version[:2] >= {OLDEST_MICROPYTHON})"
    try:
        done = subprocess.run([program, "-c", check], capture_output=True, timeout=30, check=False)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return done.stdout.strip() == b"True"


@functools.cache
def find() -> Path:
    """Return the program named by the override, on the PATH, or installed in the user's cache."""
    if sys.platform == "win32":  # That port has no threads, and cannot be sent a Ctrl-C.
        raise BadInput(
            "the simulator cannot run on MicroPython for Windows. Leave out --runtime, "
            "or run it in WSL."
        )
    if chosen := os.environ.get(OVERRIDE):
        if not _usable(chosen):
            raise BadInput(f"{OVERRIDE} is {chosen}, which is no usable MicroPython. {_BY_HAND}")
        return Path(chosen)
    prefix = user_cache_path("mother-dog") / "micropython"
    cached = prefix / "bin" / "micropython"
    for program in (shutil.which("micropython"), cached):
        if program and _usable(program):
            return Path(program)
    print(f"Installing MicroPython from conda-forge into {prefix}", file=sys.stderr)
    conda.install(f"micropython>={_OLDEST}", prefix, _BY_HAND)
    if not _usable(cached):
        raise BadInput(f"the MicroPython in {prefix} does not run. {_BY_HAND}")
    return cached


if __name__ == "__main__":
    try:
        print(find())
    except BadInput as problem:
        raise SystemExit(str(problem))
