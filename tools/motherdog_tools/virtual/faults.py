"""Her faults, as her own log and the simulator's tracebacks tell of them together."""

from motherdog.faults import MAX_CHARACTERS, lines_of
from motherdog.files import FAULTS
from motherdog_tools.virtual.chip.crashes import cause_of, place_of

_ALIKE = 100  # Only this many characters are compared, since she cuts a long fault short.


def tells_of(fault: str, traceback: str) -> bool:
    return cause_of(traceback)[:_ALIKE] in fault and place_of(traceback) in fault


def faults_of(files: "dict[str, bytes]", tracebacks: "list[str]") -> "list[str]":
    """Return her faults.txt, and then any crash that is not in it."""
    lines = lines_of(files.get(FAULTS, b""))
    for traceback in tracebacks:
        if not any(tells_of(line, traceback) for line in lines):
            cause, place = cause_of(traceback)[:MAX_CHARACTERS], place_of(traceback)
            lines.append(f"{cause} ({place})" if place else cause)
    return lines
