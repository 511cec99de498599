"""Plants each bug of planted.toml in a copy of the firmware, and has `mother-dog fuzz` find it."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import tomlkit

from dev.figure import Figure
from motherdog_tools.host import paths
from motherdog_tools.sim.fuzz import cores

BUGS = tomlkit.parse(Path(__file__).with_suffix(".toml").read_text("utf-8")).unwrap()


def edit(name: str) -> tuple[Path, str]:
    """Return the file that the bug is in, within the firmware, and its new text."""
    old, new = BUGS[name]["old"], BUGS[name]["new"]
    texts = {path: path.read_text("utf-8") for path in paths.PACKAGE.rglob("*.py")}
    places = [path for path, text in texts.items() for _ in range(text.count(old))]
    if len(places) != 1:
        raise ValueError(f"{name}: {old!r} is in {len(places)} places, not one. Mend planted.toml.")
    return places[0].relative_to(paths.MAIN.parent), texts[places[0]].replace(old, new)


def _hunt(name: str) -> Figure:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "firmware")
        shutil.copytree(paths.MAIN.parent, copy, ignore=shutil.ignore_patterns("__pycache__"))
        path, text = edit(name)
        (copy / path).write_text(text, "utf-8")
        command = [sys.executable, "-m", "motherdog_tools", "fuzz", "--firmware", "firmware"]
        # The cores are shared out among the bugs, which changes no finding.
        done = subprocess.run([*command, "--jobs", "1", "--json"], cwd=folder, capture_output=True)
    if not done.stdout:
        raise RuntimeError(f"{name}: {done.stderr.decode(errors='replace')}")
    failure = json.loads(done.stdout)["failure"]
    if failure is None:
        return Figure(name, "not caught", "simulated", "caught", False)
    found = (failure.get("crashes") or failure["failures"])[0].split("\n")[-1]
    return Figure(name, "caught", "simulated", "caught", True, found.rpartition("failed: ")[2])


def figures() -> Iterator[Figure]:
    start_s, caught = time.perf_counter(), 0
    with ThreadPoolExecutor(cores()) as pool:
        for figure in pool.map(_hunt, BUGS):
            caught += bool(figure.met)
            yield figure
    seconds = time.perf_counter() - start_s
    value = f"{caught} of {len(BUGS)}"
    yield Figure("Planted bugs that `fuzz` catches", value, "simulated", "all", caught == len(BUGS))
    yield Figure(f"Time on {cores()} cores", f"{seconds:.0f} s", "host", "300 s", seconds < 300)
