"""Long runs of `mother-dog fuzz`, on every build."""

import time
from collections.abc import Iterator

from dev.figure import Figure
from motherdog_tools.image import builds
from motherdog_tools.sim.bench import Bench
from motherdog_tools.sim.fuzz import cores, search

RUNS, SEED = 1000, 1
_TIMED_RUNS = 200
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


def _speed(jobs: int) -> Figure:
    start_s = time.perf_counter()
    if search(Bench(), _TIMED_RUNS, 0, "failure.scenario", jobs):
        raise RuntimeError("a story failed, so the run that was to be timed was cut short")
    return Figure(
        f"`fuzz --jobs {jobs}`",
        f"{_TIMED_RUNS / (time.perf_counter() - start_s):.1f} stories a second",
        "host",
        method=f"{_TIMED_RUNS} stories, by the clock, with the two long ones and the start-up",
    )


def figures() -> Iterator[Figure]:
    yield from map(_speed, sorted({1, cores()}))
    benches = {name: Bench(build=name) for name in builds.names()}
    benches["simple, on a Pico W"] = Bench(build="simple", board="pico-w")
    benches["simple, with a sensor"] = Bench(build="simple", settings=_SENSOR)
    yield from map(_fuzz, benches, benches.values())
