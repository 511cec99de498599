"""How long ten presses take on the emulated chip, and on the quick runtime."""

import os
import subprocess
import sys
from collections.abc import Iterator

from bench.figure import Figure

PRESSES = 10
TARGET_S = 60


def _cpu_s(*flags: str) -> float:
    command = [sys.executable, "-m", "motherdog_tools", "sim", "--presses", str(PRESSES), *flags]
    before = os.times()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])  # the children's user and system times


def figures() -> Iterator[Figure]:
    name = f"`sim --presses {PRESSES}`"
    method = "CPU time of the whole command, start-up included."
    yield Figure(f"{name} on the quick runtime", f"{_cpu_s():.1f} s", "host", method=method)
    name += " on the emulated chip"
    if uf2 := os.environ.get("UF2"):
        seconds = _cpu_s("--runtime", "chip", "--uf2", uf2)
        yield Figure(name, f"{seconds:.1f} s", "host", f"{TARGET_S} s", seconds <= TARGET_S, uf2)
    else:
        yield Figure(name, "not measured", "host", method="Name a UF2: make bench UF2=FILE")
