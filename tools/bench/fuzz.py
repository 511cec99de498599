"""Long runs of `mother-dog fuzz`, on every build."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

from bench.figure import Figure
from motherdog_tools import builds
from motherdog_tools.sim.bench import Bench
from motherdog_tools.sim.fuzz import search

RUNS, SEED = 1000, 1
_SENSOR = {"sda_pin": 4, "scl_pin": 5, "lamp_pin": 6}


def _fuzz(name: str, bench: Bench) -> Figure:
    finding = search(bench, RUNS, SEED, "failure.scenario")
    return Figure(
        f"{name}: promises broken in {RUNS:,} stories",
        "none" if finding is None else finding.result.failures[0],
        "simulated",
        "none",
        finding is None,
        "" if finding is None else finding.text.replace("\n", "; "),
    )


def figures() -> Iterator[Figure]:
    benches = {name: Bench(build=name) for name in builds.names()}
    benches["simple, on a Pico W"] = Bench(build="simple", board="pico-w")
    benches["simple, with a sensor"] = Bench(build="simple", settings=_SENSOR)
    with ProcessPoolExecutor() as pool:
        yield from pool.map(_fuzz, benches, benches.values())
