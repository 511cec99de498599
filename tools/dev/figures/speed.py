"""How quickly `sim --presses` runs: beside an earlier release, and on the emulated chip."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from dev.figure import Figure

RELEASE, TIMES_AS_QUICK = "d6639fa", 1.5
MANY_PRESSES, ROUNDS = 20_000, 3
FEW_PRESSES, CHIP_TARGET_S = 10, 60

_CHECKOUT = Path(__file__).parents[3]


def _cpu_s(checkout: Path, presses: int, *flags: str) -> float:
    command = [sys.executable, "-m", "motherdog_tools", "sim", "--presses", str(presses), *flags]
    path = os.pathsep.join(str(checkout / folder) for folder in ("firmware", "tools"))
    before = os.times()
    subprocess.run(
        command, check=True, stdout=subprocess.DEVNULL, env=os.environ | {"PYTHONPATH": path}
    )
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])  # These are the children's user and system times.


def _beside_the_release() -> Figure:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=_CHECKOUT)
        subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
        rounds = [
            [_cpu_s(checkout, MANY_PRESSES) for checkout in (_CHECKOUT, Path(folder))]
            for _ in range(ROUNDS)
        ]
    ours, its = (MANY_PRESSES / min(times_s) for times_s in zip(*rounds))
    return Figure(
        f"`sim --presses {MANY_PRESSES}` beside {RELEASE}",
        f"{ours:,.0f} and {its:,.0f} presses/s: {ours / its:.2f} times as quick",
        "host",
        f"{TIMES_AS_QUICK} times",
        ours / its >= TIMES_AS_QUICK,
        f"CPU time of the whole command: the best of {ROUNDS} runs of each, taken in turn. "
        "That release has no memory check.",
    )


def figures() -> Iterator[Figure]:
    yield _beside_the_release()
    name = f"`sim --presses {FEW_PRESSES}`"
    method = "CPU time of the whole command."
    seconds = _cpu_s(_CHECKOUT, FEW_PRESSES)
    yield Figure(f"{name} on the quick runtime", f"{seconds:.1f} s", "host", method=method)
    name += " on the emulated chip"
    if uf2 := os.environ.get("UF2"):
        seconds = _cpu_s(_CHECKOUT, FEW_PRESSES, "--runtime", "chip", "--uf2", uf2)
        met = seconds <= CHIP_TARGET_S
        yield Figure(name, f"{seconds:.1f} s", "host", f"{CHIP_TARGET_S} s", met, uf2)
    else:
        yield Figure(name, "not measured", "host", method="Name a UF2: make bench UF2=FILE")
