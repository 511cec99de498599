"""One whole simulation, described and answered in plain data so that any runtime can do it.

As a program, it reads a job from a JSON file and prints each report as a line of JSON.
"""

import json
import sys
from binascii import hexlify

from motherdog.files import FAULTS
from motherdog_tools.virtual.script import Script
from motherdog_tools.virtual.timeline import Misuse
from motherdog_tools.virtual.toy import Quirks, Toy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def reports(job: "dict[str, Any]", files: "dict[str, bytes]") -> "Iterator[dict[str, Any]]":
    """Yield what has happened since the last report. The final one also has `end_us`."""
    toy = Toy(files, job["seed"], Quirks(**job["quirks"]))
    toy.loudspeaker.tape = [] if job["tape"] else None
    toy.supply.chart = [] if job["chart"] else None
    toy.supply.plot()
    script = Script(toy, job["actions"], job["presses"])

    def report() -> "dict[str, Any]":
        events = list(toy.events)
        toy.events.clear()
        return {"events": events, "done": script.done + len(toy.ear.rolls) * bool(job["presses"])}

    for _ in script.run():
        yield report()
    toy.supply.refresh()
    last = report()
    last.update(
        end_us=script.end_us,
        rolls=toy.ear.rolls if script.rolls_at_end is None else script.rolls_at_end,
        failures=script.failures,
        charge_pc=toy.charge_pc(),
        pack_mv=toy.supply.rest_mv,
        console=toy.console,
        faults=toy.files.get(FAULTS, b"").decode(),
        tape=toy.loudspeaker.tape or [],
        chart=toy.supply.chart or [],
    )
    yield last


def read_job(path: str) -> "tuple[dict[str, Any], dict[str, bytes]]":
    with open(path) as text:
        job = json.load(text)
    files = {}
    with open(path + ".flash", "rb") as flash:
        for name, size in job["files"]:
            files[name] = flash.read(size)
    return job, files


def main(path: str) -> None:
    for report in reports(*read_job(path)):
        takes = report.pop("tape", ())
        for time_us, rate_hz, period, levels in takes:
            print(json.dumps({"take": [time_us, rate_hz, period, hexlify(levels).decode()]}))
        print(json.dumps(report))


if __name__ == "__main__":
    try:
        main(sys.argv[1])
    except Misuse as misuse:
        print(json.dumps({"misuse": str(misuse)}))
