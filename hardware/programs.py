"""Run the outside programs, and say how to install one that is missing."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from motherdog_tools.host.errors import BadInput, CheckFailed

# Each program comes from these packages, in Debian and in Homebrew.
PACKAGES = {
    "ngspice": ("ngspice", "ngspice"),
    "openscad": ("openscad", "openscad"),
    "kicad-cli": ("kicad", "kicad"),
    "xvfb-run": ("xvfb xauth libgl1-mesa-dri", ""),  # only Linux without a display needs it
}
LONGEST_RUN_S = 600  # the slowest mesh takes under a minute


def needs_virtual_display() -> bool:
    return sys.platform == "linux" and not os.environ.get("DISPLAY")


def require(*programs: str) -> None:
    """Refuse, naming every one of these programs that is not installed."""
    missing = [program for program in programs if not shutil.which(program)]
    if missing:
        debian, homebrew = (" ".join(names) for names in zip(*(PACKAGES[p] for p in missing)))
        on_macos = f" On macOS: brew install {homebrew.strip()}" if homebrew.strip() else ""
        raise BadInput(
            f"Cannot find {', '.join(missing)}. "
            f"On Debian or Ubuntu: sudo apt install {debian}\n{on_macos.strip()}".strip()
        )


def run(program: str, *arguments: str | Path, folder: Path | None = None) -> str:
    """Run a program and return all that it printed."""
    require(program)
    done = subprocess.run(
        [program, *arguments], cwd=folder, capture_output=True, text=True, timeout=LONGEST_RUN_S
    )
    said = done.stdout + done.stderr
    if done.returncode:
        raise CheckFailed(f"{program} failed:\n{said[-2000:]}")
    return said
