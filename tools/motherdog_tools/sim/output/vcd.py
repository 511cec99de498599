"""The pins and the supply as a Value Change Dump, for GTKWave or PulseView."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING

from vcd import VCDWriter

from motherdog import VERSION
from motherdog_tools.host.errors import BadInput
from motherdog_tools.host.userfiles import replacing
from motherdog_tools.virtual.chip.wire import GPIOS

if TYPE_CHECKING:
    from motherdog_tools.virtual.chip.supply import Reading
    from motherdog_tools.virtual.chip.wire import Signal
    from motherdog_tools.virtual.parts.analyser import Change

MAX_PRESSES = 10_000
FASTEST_HZ = 2000  # A faster PWM is shown as high, since its edges would swamp the file.
_MOST_PULSES = 100_000  # After this many pulses, the rest of a steady PWM is shown as high too.

# Each holds the time in microseconds, the signal's name, and its value.
Value = tuple[int, str, int | float | str]


def check(presses: int) -> None:
    if presses > MAX_PRESSES:
        raise BadInput(f"--vcd takes up to {MAX_PRESSES:,} presses. Give fewer, or leave it out.")


def _pin(name: str, changes: "list[tuple[int, Signal]]", end_us: int) -> Iterator[Value]:
    for (start_us, signal), (stop_us, _) in pairwise([*changes, (end_us, None)]):
        if signal is None or isinstance(signal, int):
            yield start_us, name, "z" if signal is None else signal
            continue
        high, period, count_hz = signal
        if high is not None and count_hz <= FASTEST_HZ * period:
            for pulse in range(_MOST_PULSES):
                for counts, level in ((pulse * period, 1), (pulse * period + high, 0)):
                    if (edge_us := start_us + round(1e6 * counts / count_hz)) < stop_us:
                        yield edge_us, name, level
                if edge_us >= stop_us:
                    break
            else:
                yield edge_us + 1, name, 1
        else:
            yield start_us, name, 1


def _supply(chart: "Sequence[Reading]") -> Iterator[Value]:
    for time_us, pack_mv, pack_ua, vsys_mv in chart:
        yield time_us, "battery_V", pack_mv / 1000
        yield time_us, "current_mA", pack_ua / 1000
        yield time_us, "VSYS_V", vsys_mv / 1000


def write_vcd(
    path: Path, changes: "Sequence[Change]", chart: "Sequence[Reading]", end_us: int
) -> None:
    """Time zero is the scenario's. What happened before it gives the first values."""
    by_pin: dict[str, list[tuple[int, Signal]]] = {f"GP{gpio}": [] for gpio in range(GPIOS)}
    for time_us, gpio, signal in changes:
        by_pin[f"GP{gpio}"].append((time_us, signal))
    streams = [_pin(name, seen, end_us) for name, seen in by_pin.items()] + [_supply(chart)]
    with replacing(path) as draft, draft.open("w", encoding="ascii", newline="\n") as file:
        writer = VCDWriter(file, "1 us", date="", version=f"Mother Dog {VERSION}, simulated")
        signals = {name: writer.register_var("pico", name, "wire", 1, "z") for name in by_pin}
        for name in ("battery_V", "VSYS_V", "current_mA") if chart else ():
            signals[name] = writer.register_var("pico", name, "real")
        for time_us, name, value in heapq.merge(*streams, key=itemgetter(0)):
            if time_us <= end_us:
                writer.change(signals[name], max(0, time_us), value)
        writer.close(end_us)
