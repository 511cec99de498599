"""Her heap, and how near the simulator's figure is to a real MicroPython's.

`make bench PARTS=heap UF2=FILE` measures on the emulated chip. Without a UF2, it compares with
the values that were measured last.
"""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from dev.figure import Figure
from dev.heap_programs import HELD_OUT, TUNED_ON
from motherdog_tools.image.assembly import flash_image
from motherdog_tools.sim.bench import Bench
from motherdog_tools.sim.scenario import parse
from motherdog_tools.sim.trace import simulate

HERS = "hers"
PROGRAMS = {HERS: ""} | TUNED_ON | HELD_OUT
TOLERANCE = 0.15
# `gc.mem_alloc` gave these bytes on the official MicroPython 1.27.0 for the Pico, emulated.
MEASURED = {
    HERS: 129_184,
    "buffers": 49_232,
    "small objects": 45_184,
    "strings": 38_736,
    "dicts": 29_056,
    "much code": 18_304,
    "a scoreboard": 24_144,
    "a light show": 23_872,
    "a jukebox": 30_096,
}

# The program comes first, while a real heap is still in one piece.
_BOOT = """
import gc
gc.collect()
before = gc.mem_alloc()
import program
gc.collect()
program.took = gc.mem_alloc() - before
"""
_EXTRAS = """
import gc, program
gc.collect()
print(gc.mem_alloc(), program.took)
PARTS = []
"""
_ON_USB = parse("0 usb on\n3s end")


def heap_bytes(name: str, **options: Any) -> int:
    """Return what a program takes. For her it is the whole heap, as she loads a family's parts."""
    files = {"boot.py": _BOOT, "extras.py": _EXTRAS, "program.py": PROGRAMS[name]}
    bench = Bench(files=files, no_latch=True, **options)
    quirks = bench.quirks() | {"starts_off": True}
    trace = simulate(bench.flash(), _ON_USB, runtime=bench.runtime, quiet=True, **quirks)
    whole, its_own = map(int, trace.console[-1].split())
    return whole if name == HERS else its_own


def _level() -> Figure:
    first, last = (
        simulate(flash_image(), presses=presses, quiet=True).heap_peak_bytes or 0
        for presses in (100, 1000)
    )
    return Figure(
        "Heap after 1,000 rolls",
        f"{last / 1024:.0f} KB, {last - first:+} bytes since roll 100",
        "simulated",
        "under 100 KB, and level",
        last < 100 * 1024 and last - first < 2048,
        "The peak of all that is in use, without garbage, as a Pico lays it out.",
    )


def figures() -> Iterator[Figure]:
    yield _level()
    uf2 = os.environ.get("UF2")
    for name in PROGRAMS:
        real = heap_bytes(name, runtime="chip", uf2=Path(uf2)) if uf2 else MEASURED[name]
        ours = heap_bytes(name)
        yield Figure(
            f"The heap's model, on {name}" + ", which it was not tuned on" * (name in HELD_OUT),
            f"{ours:,} bytes for {real:,}{'' if uf2 else ' as last measured'}, "
            f"{ours / real - 1:+.1%}",
            "emulated",
            f"within {TOLERANCE:.0%}",
            abs(ours / real - 1) <= TOLERANCE,
        )
