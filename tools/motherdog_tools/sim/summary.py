"""A run, told in plain lines."""

from collections import Counter
from collections.abc import Iterator, Sequence

from motherdog_tools.host.terminal import printable
from motherdog_tools.sim.scenario import Scenario, words_of
from motherdog_tools.sim.trace import Trace

_ROLLS_LISTED = 60
_LINES_LISTED = 40
_CHANGES_LISTED = 4
_MISHAPS = {
    "brown_out": "Brown-out",
    "reset": "Reset by her code",
    "watchdog": "Reset by the chip's watchdog",
    "lock_up": "Locked up",
    "cut": "Broken off",
    "noise": "Wrong sound",
    "overflow": "Lost interrupt",
}


def summary(trace: Trace, scenario: Scenario) -> Iterator[str]:
    rolls, tally = trace.rolls, Counter(trace.rolls)
    listed = " ".join(map(str, rolls[:_ROLLS_LISTED])) + " ..." * (len(rolls) > _ROLLS_LISTED)
    yield f"Rolls: {listed or 'none'}"
    if len(rolls) > _ROLLS_LISTED:
        counts = ", ".join(f"{tally[n]:,} of {n}" for n in sorted(tally))
        yield f"  {len(rolls):,} in all: {counts}"
    if cues := Counter(name for _, event, name in trace.events if event == "cue"):
        yield "Cues: " + ", ".join(name + f" x{n}" * (n > 1) for name, n in cues.items())
    for label, items in _happenings(trace, scenario).items():
        yield f"{label}: {_first(items)}"
    for line in trace.console[:_LINES_LISTED]:
        yield f"Printed: {printable(line)}"
    if len(trace.console) > _LINES_LISTED:
        yield f"  and {len(trace.console) - _LINES_LISTED:,} more lines, which --json gives"
    for fault in trace.faults:
        yield f"Fault: {printable(fault)}"
    kind = "emulated" if trace.charge_mah is None else "simulated"
    if trace.heap_peak_bytes is not None:
        yield f"Heap: {trace.heap_peak_bytes / 1024:.0f} KB at its peak ({kind})"
    if trace.charge_mah is None:
        yield f"Time: {trace.end_us / 1e6:,.1f} s (emulated, with no measure of the charge)"
    else:
        yield f"Charge: {trace.charge_mah:.4f} mAh in {trace.end_us / 1e6:,.1f} s (simulated)"


def _happenings(trace: Trace, scenario: Scenario) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for time_ms, line in scenario.injected():
        said = " ".join(words_of(scenario.lines[line - 1])[1:])
        found.setdefault("Injected", []).append(f"{said} at {time_ms / 1000:,.3f} s")
    for time_us, event, name in trace.events:
        if event == "pin":
            pin, _, what = name.partition(" ")
            found.setdefault(pin, []).append(what)
        elif event in _MISHAPS:
            found.setdefault(_MISHAPS[event], []).append(
                f"{name} at {time_us / 1e6:,.3f} s".strip()
            )
    return found


def _first(items: Sequence[str]) -> str:
    more = len(items) - _CHANGES_LISTED
    return ", ".join(items[:_CHANGES_LISTED]) + f" and {more:,} more" * (more > 0)
