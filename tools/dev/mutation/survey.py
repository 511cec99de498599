"""Runs every test once on the unchanged firmware, to learn what it reaches and what it costs."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any

import coverage

from dev.mutation import places
from dev.mutation.runner import Runner, for_each


@dataclass(frozen=True)
class Test:
    name: str
    seconds: float  # This is CPU time, while coverage.py traces it.
    lines: dict[str, set[int]]  # Each module maps to the lines that the test ran.


@dataclass(frozen=True)
class Survey:
    tests: list[Test]  # Tests that start other programs are slow, and are left out.
    # Each module maps to how many of its branches were taken, and how many it has.
    branches: dict[str, tuple[int, int]]


def survey(cores: int) -> Survey:
    """A test file is run again only if it, its helpers or the firmware have changed."""
    helpers = [path for path in places.TESTS.rglob("*.py") if not path.name.startswith("test_")]
    helpers += (places.ROOT / "tools/motherdog_tools").rglob("*.py")
    shared = "".join([*places.sources().values(), *(path.read_text() for path in sorted(helpers))])
    kept = {}
    for file in places.test_files():
        digest = hashlib.sha256((shared + file).encode() + (places.ROOT / file).read_bytes())
        kept[file] = places.CACHE / f"survey-{digest.hexdigest()[:16]}.json"
    places.CACHE.mkdir(parents=True, exist_ok=True)
    for old in set(places.CACHE.glob("survey-*")) - set(kept.values()):
        old.unlink()

    def run(runner: Runner, file: str) -> None:
        kept[file].write_text(json.dumps(runner.survey(file)))

    for_each([file for file in kept if not kept[file].exists()], run, cores, "Test files")
    files = [json.loads(path.read_text()) for path in kept.values()]
    tests = [
        Test(name, test["seconds"], {module: set(run) for module, run in test["lines"].items()})
        for file in files
        for name, test in file["tests"].items()
        if not test["spawns"]
    ]
    return Survey(tests, _branches(files))


def _branches(files: list[dict[str, Any]]) -> dict[str, tuple[int, int]]:
    measure = coverage.Coverage(data_file=None, branch=True, config_file=False)
    measure.exclude("if TYPE_CHECKING:")
    for file in files:
        measure.get_data().add_arcs(
            {
                str(places.FIRMWARE / module): [tuple(arc) for arc in arcs]
                for module, arcs in file["arcs"].items()
            }
        )
    branches = {}
    for module in places.sources():
        exits = measure.branch_stats(str(places.FIRMWARE / module)).values()
        branches[module] = (sum(taken for _, taken in exits), sum(total for total, _ in exits))
    return branches
