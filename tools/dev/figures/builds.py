"""Each speaker stage's delay and count, and each build's battery life."""

from collections.abc import Iterator

import numpy as np

from dev.figure import Figure
from dev.figures.toy import waits_ms
from motherdog_tools.image import builds
from motherdog_tools.sim import scenario
from motherdog_tools.sim.bench import Bench
from motherdog_tools.sim.life import Pattern, project
from motherdog_tools.sim.output import audio
from motherdog_tools.sim.trace import Trace, simulate

_MOST_MS = {"simple": 15, "simple-amplifier": 15, "simple-i2s": 25, "zero": 15, "xiao": 15}
_PRESSES = 200
_TURN_S = 5.3


def _counts_in_wav(trace: Trace) -> list[int]:
    """Count as a listener would, from the sound alone: a bark is a burst after 0.1 s of quiet."""
    wave = np.abs(audio.render(trace.tape, trace.end_us))
    loud = np.flatnonzero(wave > wave.max() / 10) / audio.RATE_HZ
    onsets = loud[np.diff(loud, prepend=-1) > 0.1]
    rolls = np.cumsum(np.diff(onsets, prepend=-9) > 1)
    return [int(count) for count in np.bincount(rolls)[1:]]


def _stage(name: str, most_ms: int) -> Iterator[Figure]:
    bench = Bench(build=name)
    game = "\n".join(f"{1 + _TURN_S * turn:.1f}s press" for turn in range(_PRESSES))
    trace = simulate(bench.flash(), scenario.parse(game), tape=True, **bench.quirks())
    waits = waits_ms(trace)
    yield Figure(
        f"{name}: press to first audible sample",
        f"{np.median(waits):.1f} ms, at worst {max(waits):.1f}",
        "simulated",
        f"{most_ms} ms",
        max(waits) <= most_ms,
    )
    naps = scenario.parse("\n".join(f"{5 * turn}min press" for turn in range(1, 21)))
    slowest_ms = max(waits_ms(simulate(bench.flash(), naps, tape=True, **bench.quirks())))
    yield Figure(f"{name}: the same, after her bedtime", f"{slowest_ms:.0f} ms", "simulated")
    right = sum(heard == rolled for heard, rolled in zip(_counts_in_wav(trace), trace.rolls))
    yield Figure(
        f"{name}: rolls counted right from the WAV",
        f"{right} of {_PRESSES}",
        "simulated",
        "all",
        right == _PRESSES,
    )


def _life(name: str, settings: dict[str, object] | None = None) -> Figure:
    bench = Bench(build=name, settings=settings)
    wiring = bench.quirks()["wiring"]
    lives = []
    for used in [True, False] if wiring["hold_pin"] is None else [False]:
        for size in ("aa", "aaa"):
            pattern = Pattern(switched_off=used)
            life = project(bench.flash(), pattern, bench.model.key, wiring=wiring, cell_size=size)
            lives.append(f"{size.upper()}{', switch used' * used} {life.days:.0f}")
    return Figure(f"{name}{', two cells' * bool(settings)}: days", "; ".join(lives), "simulated")


def figures() -> Iterator[Figure]:
    for name, most_ms in _MOST_MS.items():
        yield from _stage(name, most_ms)
    yield from (_life(name) for name in builds.names() if name != "breadboard")
    yield _life("simple", {"cell_count": 2})
