"""Installs a program from conda-forge, on a computer that has no conda."""

import asyncio
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from motherdog_tools.host.errors import BadInput


def install(package: str, prefix: Path, otherwise: str) -> None:
    """`otherwise` tells the user how to get the program if this fails."""
    if find_spec("rattler") is None:
        raise BadInput(
            f"{package} is missing. To have it fetched for you, in the Mother Dog folder run: "
            f'pip install ".[micropython]". {otherwise}'
        )
    command = [sys.executable, "-m", __name__, package, str(prefix)]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        why = (done.stdout or done.stderr).strip()
        raise BadInput(f"could not get {package} from conda-forge ({why}). {otherwise}")


async def _solve_and_install(package: str, prefix: str) -> None:
    import rattler

    machine = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], [package], virtual_packages=machine)
    await rattler.install(records, prefix, show_progress=False)


if __name__ == "__main__":
    # rattler's threads can abort Python as it shuts down, so this process ends without doing that.
    try:
        asyncio.run(_solve_and_install(*sys.argv[1:]))
    except Exception as error:  # rattler's errors share no base class.
        print(error, flush=True)
        os._exit(1)
    os._exit(0)
