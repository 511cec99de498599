"""How long the game set takes to print, by PrusaSlicer's estimate."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from dev.figure import Figure

MESHES = Path(__file__).parents[3] / "hardware" / "meshes"
MOST_HOURS = 20
PLA_GRAMS_PER_CM3 = 1.24
HOURS = {"d": 24, "h": 1, "m": 1 / 60, "s": 1 / 3600}


def sliced(stl: Path) -> tuple[float, float]:
    """Return the hours and the grams of one copy."""
    with tempfile.TemporaryDirectory() as folder:
        gcode = Path(folder) / "part.gcode"
        command = ["prusa-slicer", "--export-gcode", "--load", str(MESHES / "slicer.ini")]
        command += [f"--filament-density={PLA_GRAMS_PER_CM3}", "--output", str(gcode), str(stl)]
        subprocess.run(command, check=True, capture_output=True)
        notes = dict(
            re.findall(r"^; (.*?) = (.*)", gcode.read_text(encoding="utf-8"), re.MULTILINE)
        )
    spans = re.findall(r"(\d+)(\w)", notes["estimated printing time (normal mode)"])
    hours = sum(int(count) * HOURS[unit] for count, unit in spans)
    return hours, float(notes["total filament used [g]"])


def figures() -> Iterator[Figure]:
    name, target = "Printing the whole set", f"{MOST_HOURS} hours or less"
    if not shutil.which("prusa-slicer"):
        how = "Cannot find prusa-slicer. On Debian or Ubuntu: sudo apt install prusa-slicer"
        yield Figure(name, "not measured", "calculated", target, False, how)
        return
    all_hours = all_grams = 0.0
    for stl in sorted(MESHES.glob("*.stl")):
        if stl.name.startswith("floor_carrier"):  # A set has one floor.
            continue
        copies = int(stl.stem.rpartition("_x")[2])
        hours, grams = (copies * each for each in sliced(stl))
        all_hours, all_grams = all_hours + hours, all_grams + grams
        yield Figure(stl.name, f"{hours:.1f} hours, {grams:.0f} g", "calculated")
    yield Figure(
        name,
        f"{all_hours:.1f} hours, {all_grams:.0f} g",
        "calculated",
        target,
        0 < all_hours <= MOST_HOURS,
        "PrusaSlicer's default printer with hardware/meshes/slicer.ini, one piece at a time.",
    )
