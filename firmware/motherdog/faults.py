"""faults.txt lists the last few things that went wrong, one to a line, for a person to read."""

import sys
from io import StringIO

from motherdog import files

MAX_CHARACTERS = 160
SETTING, SOUND, OTHER = range(3)

_CALLERS = ("parts/runner.py", "parts/loader.py")  # Their lines only call the code that failed.


def describe(prefix: str, fault: "str | BaseException") -> str:
    """Return a line for the log. A part's exception names its place in extras.py and a library."""
    place = ""
    if not isinstance(fault, str):
        trace = StringIO()
        sys.print_exception(fault, trace)  # type: ignore[attr-defined,unused-ignore]
        lines = [line.strip() for line in trace.getvalue().split("\n") if line[:7] == "  File "]
        lines = [line for line in lines if not any(file in line for file in _CALLERS)]
        own = [line for line in lines if "extras.py" in line][-1:]
        library = [line for line in lines if "motherdog/" not in line][-1:]
        shown = own + (library if library != own else []) if own else lines[-1:]
        place = "".join(f" ({line})" for line in shown)
        fault = f"{type(fault).__name__}: {fault}"
    return (prefix + fault).replace("\n", " ")[:MAX_CHARACTERS] + place


def lines_of(log: bytes) -> "list[str]":
    try:
        return [line for line in log.decode().split("\n") if line]
    except UnicodeError:
        return []


def kind_of(line: str) -> int:
    """Each kind has its own room, so that many bad lines or sounds cannot hide another fault."""
    return SETTING if line.startswith(files.SETTINGS) else SOUND if line[:1] == "/" else OTHER


def merge(log: bytes, faults: "list[str]", most_of_a_kind: int) -> bytes:
    """Return the log with these as its newest. One that recurs is kept once, to spare the flash."""
    kept = lines_of(log)
    # She meets damaged sounds by chance. If new ones pushed out old ones, the log would never rest.
    sounds = [line for line in kept if kind_of(line) == SOUND]
    room = most_of_a_kind - len(sounds)
    surplus = [line for line in faults if kind_of(line) == SOUND and line not in sounds][room:]
    faults = [line for line in faults if line not in surplus]
    if not all(line in kept for line in faults):
        kept = [line for line in kept if line not in faults] + faults
    kinds = [kind_of(line) for line in kept]
    newest = [line for n, line in enumerate(kept) if kinds[n:].count(kinds[n]) <= most_of_a_kind]
    return "".join(line + "\n" for line in newest).encode()
