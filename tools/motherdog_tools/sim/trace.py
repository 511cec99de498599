"""A simulation, and what was seen at the pins."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TextIO

from motherdog.dog import REST_PACES
from motherdog.files import SETTINGS
from motherdog.settings import Settings
from motherdog_tools.host.progress import progress
from motherdog_tools.sim import runtimes
from motherdog_tools.sim.scenario import Scenario
from motherdog_tools.sim.tracebacks import explain
from motherdog_tools.virtual.parts.cells import PICOCOULOMBS_PER_MAH

if TYPE_CHECKING:
    from motherdog_tools.virtual.chip.supply import Reading
    from motherdog_tools.virtual.parts.analyser import Change
    from motherdog_tools.virtual.parts.sound.loudspeaker import Take

FORMAT = 1
NO_SCENARIO = Scenario("", [], [])
_LAST_WORD_US = 20_000_000  # This allows for a roll, its repeat, a whine, and the quiet after them.

Event = tuple[int, str, str]  # An event holds its time in microseconds, its kind, and a name.


def as_dicts(events: Iterable[Event]) -> Iterator[dict[str, Any]]:
    for time_us, event, name in events:
        yield {"t_ms": time_us // 1000, "event": event} | ({"name": name} if name else {})


@dataclass
class Trace:
    seed: int
    rolls: list[int]
    events: list[Event]
    end_us: int
    charge_mah: float | None  # The emulated chip's is not known.
    pack_mv: int
    failures: list[str]
    crashes: list[str]  # These are only the crashes that the scenario did not expect.
    faults: list[str]
    console: list[str]
    tape: "list[Take]" = field(repr=False)
    chart: "list[Reading]" = field(repr=False)
    changes: "list[Change]" = field(repr=False)
    screen: list[str] = field(repr=False)
    heap_peak_bytes: int | None = field(default=None, compare=False)  # Runtimes differ in it.

    def fields(self) -> dict[str, Any]:
        """Return all of its JSON but the events."""
        return {
            "format": FORMAT,
            "seed": self.seed,
            "rolls": self.rolls,
            "charge_mah": self.charge_mah and round(self.charge_mah, 9),
            "battery_v": self.pack_mv / 1000,
            "heap_peak_bytes": self.heap_peak_bytes,
            "end_ms": self.end_us // 1000,
            "failures": self.failures,
            "crashes": self.crashes,
            "faults": self.faults,
            "console": "".join(line + "\n" for line in self.console),
        }

    def write_json(self, out: TextIO, **more: object) -> None:
        """Write one object, an event at a time, since there may be millions."""
        out.write(json.dumps(self.fields() | more)[:-1] + ', "events": [')
        for index, (time_us, event, name) in enumerate(self.events):
            named = f', "name": {json.dumps(name)}' if name else ""
            out.write(
                f'{", " * bool(index)}{{"t_ms": {time_us // 1000}, "event": "{event}"{named}}}'
            )
        out.write("]}\n")


def longest_us(files: dict[str, bytes], scenario: Scenario, presses: int) -> int:
    """Estimate the longest that the run can take."""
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
    pins: bool = False,
    quiet: bool = False,
    strict: bool = False,
    **quirks: object,
) -> Trace:
    """Play the scenario and then the presses. The flags say what to keep, and to show no bar."""
    quirks = {"endless_cells": presses > 0, "sensor": scenario.needs_sensor()} | quirks
    if (wrap_ms := scenario.wrap_ms()) is not None:
        quirks["wrap_ms"] = wrap_ms
    order = {"seed": seed, "quirks": quirks, "tape": tape, "chart": chart, "pins": pins}
    order["strict"] = strict
    steps = len(scenario.actions) + presses
    flash, call = dict(files), runtimes.start(runtime, order, files, steps)
    call("start", scenario.actions, presses)
    kept: list[Event] = []
    news: dict[str, Any] = {}
    with progress(steps, " presses" if presses else " lines") as bar:
        bar.disable = bar.disable or quiet
        while "end_us" not in news:
            news = call("go_on")
            bar.update(min(news["done"], bar.total) - bar.n)
            if events:
                kept.extend(map(tuple, news["events"]))
    while kept and kept[-1][0] > news["end_us"]:  # The firmware ran on to its next sleep.
        kept.pop()
    crashes, too_many = call("unexpected_crashes")
    charge_pc = call("look", "charge_pc")
    return Trace(
        seed=seed,
        rolls=news["rolls"],
        events=kept,
        end_us=news["end_us"],
        charge_mah=charge_pc and charge_pc / PICOCOULOMBS_PER_MAH,
        pack_mv=call("look", "pack_mv"),
        failures=[scenario.failure(line, found) for line, found in news["failures"]],
        crashes=explain(crashes, too_many, flash),
        faults=call("look", "faults"),
        console=call("look", "console"),
        tape=takes(call),
        chart=[tuple(reading) for reading in call("look", "chart")],
        changes=call("look", "changes"),
        screen=call("look", "last_picture"),
        heap_peak_bytes=call("look", "heap_peak_bytes"),
    )


def takes(call: runtimes.Call) -> "list[Take]":
    texts, numbered = call("look", "tape")
    sounds = [bytes.fromhex(text) for text in texts]
    return [(time_us, hz, period, sounds[number]) for time_us, hz, period, number in numbered]
