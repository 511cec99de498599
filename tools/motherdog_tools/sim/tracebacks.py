"""Turns the virtual Pico's tracebacks into ones that point at the real files."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from motherdog_tools.host.errors import CheckFailed
from motherdog_tools.host.terminal import printable
from motherdog_tools.virtual.chip.crashes import cause_of
from motherdog_tools.virtual.runtime.lacking import LACKS
from motherdog_tools.virtual.toy import Toy

_PLACE = re.compile(r'  File "(.*)", line (\d+)(.*)')


def explain(
    crashes: Iterable[tuple[int, str]], too_many: bool, flash: Mapping[str, bytes]
) -> list[str]:
    """Return one report for each different crash."""
    first_us: dict[str, int] = {}
    times: Counter[str] = Counter()
    for time_us, traceback in crashes:
        first_us.setdefault(traceback, time_us)
        times[traceback] += 1
    return [
        f"{_what_failed(traceback)} {_when(time_us)}"
        + _again(times[traceback] - 1)
        + "".join("\n" + _real(line, flash) for line in traceback.split("\n"))
        for traceback, time_us in first_us.items()
    ] + ["it failed so often that the run was stopped."] * too_many


def _what_failed(traceback: str) -> str:
    if LACKS in cause_of(traceback):
        return "the simulator could not do what the firmware asked"
    return "the firmware failed"


def _again(times: int) -> str:
    return {0: "", 1: ", and once more"}.get(times, f", and {times} times more")


def fail_on_crashes(toy: Toy) -> None:
    if toy.crashes.unexpected:
        raise CheckFailed("\n".join(explain(toy.crashes.unexpected, False, toy.files)))


def _when(time_us: int) -> str:
    return "as she started up" if time_us <= 0 else f"at {time_us / 1e6:,.3f} s"


def _real(line: str, flash: Mapping[str, bytes]) -> str:
    place = _PLACE.fullmatch(line)
    if place is None or place[1] not in flash:
        return printable(line)
    source, number = flash[place[1]], int(place[2])
    code = b"".join(source.splitlines()[number - 1 : number]).decode(errors="replace").strip()
    where = f'  File "{getattr(source, "origin", place[1])}", line {number}{place[3]}'
    return printable(where) + f"\n    {printable(code)}" * bool(code)
