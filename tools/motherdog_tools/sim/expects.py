"""What may follow `expect` in a scenario."""

import difflib
import re
from collections.abc import Sequence

from motherdog_tools.sim.words import (
    LEVELS,
    Arguments,
    Mistake,
    bounds,
    choice,
    count_range,
    gpio_number,
    level,
    nothing,
)

_COUNTED = ("rolls", "barks", "last")
_SWITCHES = ("power", "led", "usb")
KINDS = (
    *_COUNTED,
    "cue",
    *_SWITCHES,
    "pin",
    "current",
    "delay",
    "printed",
    "fair",
    "faults",
    "promises",
)
_ALSO_CALLED = {"console": "printed", "output": "printed", "latency": "delay", "spread": "fair"}
_UNITS_UA = {"ua": 1, "ma": 1000, "a": 1_000_000}
_UNITS_US = {"ms": 1000, "s": 1_000_000}
QUOTED = re.compile(
    "[\"\u201c\u201e]([^\"\u201c\u201d]*)[\"\u201c\u201d]|['\u2018]([^'\u2019]*)['\u2019]"
)


def _printed(words: list[str]) -> Arguments:
    """The text is the first word, whatever is in it."""
    text = "".join(words[:1])
    if quoted := QUOTED.fullmatch(text):
        text = quoted[1] or quoted[2] or ""
    elif text.startswith(('"', "\u201c")):
        raise Mistake("the quotation mark is never closed. Add one after the text.")
    if not text.strip():
        raise Mistake('give the text, as in `expect printed "woof"`.')
    return *_times(words[1:], 'expect printed "woof"'), text


def _times(words: list[str], usage: str) -> Arguments:
    return (
        count_range(words[: 1 if words[1:] == ["times"] else None], usage) if words else (1, None)
    )


def parse_expect(words: list[str], cues: Sequence[str]) -> Arguments:
    what, rest = (words or [""])[0], words[1:]
    if what in _COUNTED:
        return (what, *count_range(rest, f"expect {what}"))
    if what in _SWITCHES:
        on = int(choice(rest, ("on", "off"), f"expect {what}") == "on")
        return what, on, on
    if what == "faults":
        return (what, *count_range(rest[:1], "expect faults"), " ".join(rest[1:]))
    if what == "current":
        return (what, *bounds(rest, _UNITS_UA, "expect current", "2mA"))
    if what == "delay":
        return (what, *bounds(rest, _UNITS_US, "expect delay", "15ms"), 1)
    if what == "printed":
        return (what, *_printed(rest))
    if what in ("promises", "fair"):
        return (what, *nothing(rest))
    if re.fullmatch("gp(io)?[0-9]+", what):
        what, rest = "pin", words
    if what == "pin":
        gpio = gpio_number(rest, "expect pin")
        return what, gpio, level(rest[1:], (*LEVELS, "pwm"), f"expect pin {gpio}")
    if what != "cue":
        close = difflib.get_close_matches(_ALSO_CALLED.get(what, what[:20]), KINDS, 1)
        raise Mistake(
            f"expect {', '.join(KINDS[:-1])} or {KINDS[-1]}, as in `expect rolls 2`."
            + "".join(f" Did you mean {kind}?" for kind in close)
        )
    if not rest or rest[0] not in cues:
        raise Mistake(f"name the cue, which is one of {', '.join(cues)}.")
    return (f"cue {rest[0]}", *_times(rest[1:], f"expect cue {rest[0]}"))
