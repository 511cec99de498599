"""Which of a scenario's lines the emulated chip can play. Whatever is not named here, it cannot."""

from collections.abc import Iterable, Sequence
from typing import Any

VERBS = (
    *("press", "down", "up", "spike", "pin", "adc", "battery", "power", "usb", "interrupt"),
    *("bone", "colour", "room", "sensor", "end"),
)
EXPECTS = (
    *("rolls", "barks", "last", "cue", "fair", "delay", "power", "led", "usb", "pin"),
    *("printed", "faults", "promises"),
)


def refusal(actions: Iterable[Sequence[Any]]) -> str:
    """Name the first that it cannot play, if there is one. Each is a verb and its arguments."""
    for verb, *args in actions:
        name, known = (args[0].split()[0], EXPECTS) if verb == "expect" else (verb, VERBS)
        if name not in known:
            said = f"expect {name}" if verb == "expect" else name
            return f"--runtime chip cannot model `{said}`. Leave that out, or use another runtime."
    return ""
