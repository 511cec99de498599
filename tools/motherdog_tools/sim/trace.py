"""A simulation, and what was seen at the pins."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TextIO

from motherdog.dog import REST_PACES
from motherdog.files import SETTINGS
from motherdog.settings import Settings
from motherdog_tools.progress import progress
from motherdog_tools.sim.runtimes import RUNTIMES
from motherdog_tools.sim.scenario import Scenario
from motherdog_tools.virtual.parts.cells import PICOCOULOMBS_PER_MAH

if TYPE_CHECKING:
    from motherdog_tools.virtual.parts.loudspeaker import Take

FORMAT = 1
NO_SCENARIO = Scenario("", [], [])
_LAST_WORD_US = 20_000_000  # a roll, its repeat, a whine, and the quiet after them

Event = tuple[int, str, str]  # microseconds, event, name


def as_dicts(events: Iterable[Event]) -> Iterator[dict[str, Any]]:
    for time_us, event, name in events:
        yield {"t_ms": time_us // 1000, "event": event} | ({"name": name} if name else {})


@dataclass
class Trace:
    seed: int
    rolls: list[int]
    events: list[Event]
    end_us: int
    charge_mah: float
    pack_mv: int
    failures: list[str]
    faults: list[str]
    console: list[str]
    tape: "list[Take]" = field(repr=False)
    chart: list[tuple[int, int]] = field(repr=False)

    def write_json(self, out: TextIO) -> None:
        """Write one object, an event at a time, since there may be millions."""
        head = {
            "format": FORMAT,
            "seed": self.seed,
            "rolls": self.rolls,
            "charge_mah": round(self.charge_mah, 9),
            "battery_v": self.pack_mv / 1000,
            "end_ms": self.end_us // 1000,
            "failures": self.failures,
            "faults": self.faults,
            "console": "".join(line + "\n" for line in self.console),
        }
        out.write(json.dumps(head)[:-1] + ', "events": [')
        for index, (time_us, event, name) in enumerate(self.events):
            named = f', "name": {json.dumps(name)}' if name else ""
            out.write(
                f'{", " * bool(index)}{{"t_ms": {time_us // 1000}, "event": "{event}"{named}}}'
            )
        out.write("]}\n")


def longest_us(files: dict[str, bytes], scenario: Scenario, presses: int) -> int:
    """About the longest that the run can take."""
    last_ms = scenario.actions[-1][0] if scenario.actions else 0
    if scenario.ends():
        return int(last_ms) * 1000
    lifts_ms = [action[0] + action[3] for action in scenario.actions if action[2] == "press"]
    settings = Settings(files.get(SETTINGS, b""))
    turn_ms = (settings.most_barks + REST_PACES) * settings.pace_ms
    return int(max([last_ms, *lifts_ms]) + presses * turn_ms) * 1000 + _LAST_WORD_US


def simulate(
    files: dict[str, bytes],
    scenario: Scenario = NO_SCENARIO,
    presses: int = 0,
    *,
    seed: int = 0,
    runtime: str = "cpython",
    events: bool = True,
    tape: bool = False,
    chart: bool = False,
    **quirks: object,
) -> Trace:
    """Play the scenario and then the presses. `events`, `tape` and `chart` say what to keep."""
    job = {
        "seed": seed,
        "actions": scenario.actions,
        "presses": presses,
        "quirks": {"endless_cells": presses > 0, "sensor": scenario.needs_sensor()} | quirks,
        "tape": tape,
        "chart": chart,
    }
    kept: list[Event] = []
    with progress(len(scenario.actions) + presses, " presses" if presses else " lines") as bar:
        for report in RUNTIMES[runtime](job, files):
            bar.update(min(report["done"], bar.total) - bar.n)
            if events:
                kept.extend(map(tuple, report["events"]))
    end_us = report["end_us"]
    while kept and kept[-1][0] > end_us:  # the firmware ran on to its next sleep
        kept.pop()
    return Trace(
        seed=seed,
        rolls=report["rolls"],
        events=kept,
        end_us=end_us,
        charge_mah=report["charge_pc"] / PICOCOULOMBS_PER_MAH,
        pack_mv=report["pack_mv"],
        failures=[scenario.failure(line, found) for line, found in report["failures"]],
        faults=report["faults"].splitlines(),
        console=report["console"],
        tape=report["tape"],
        chart=[(time_us, mv) for time_us, mv in report["chart"]],
    )
