"""The words of a scenario's line: numbers with units, ranges and choices."""

import re
from decimal import Decimal
from typing import Any

from motherdog_tools.virtual.chip.wire import GPIOS
from motherdog_tools.virtual.parts.probe import FLOATING

MAX_HOURS = 10_000
UNITS_MS = {"ms": 1, "s": 1000, "min": 60_000, "h": 3_600_000}
_NUMBER = r"([0-9]{1,12}(?:[.,][0-9]{1,9})?|[.,][0-9]{1,9})"
LEVELS = {"low": 0, "high": 1, FLOATING: None}
_LEVEL_WORDS = {"0": "low", "off": "low", "1": "high", "on": "high"}
_AT_MOST = ("<=", "\u2264", "atmost", "within", "upto", "max")
_AT_LEAST = (">=", "\u2265", "atleast", "min")
_UNDER = ("<", "under", "below", "lessthan")
_OVER = (">", "over", "above", "morethan")

Arguments = tuple[Any, ...]


class Mistake(Exception):
    """What is wrong with one line, and how to put it right."""


def shown(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:40] + "...")


def amount(word: str, units: dict[str, int], example: str) -> int:
    match = re.fullmatch(_NUMBER + "([a-z]*)", word)
    if match is None or match[2] not in units:
        listed = ", ".join(unit for unit in units if unit)
        raise Mistake(f"{shown(word)} is not a number with a unit ({listed}). Try {example}.")
    if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", match[1]) and "v" not in units:
        whole, decimal = match[1].replace(",", ""), match[1].replace(",", ".")
        raise Mistake(f"{shown(word)} could mean {whole} or {decimal}. Write one of those.")
    return round(Decimal(match[1].replace(",", ".")) * units[match[2]])


def length_ms(word: str) -> int:
    ms = 0 if word == "0" else amount(word, UNITS_MS, "120ms or 1.5s")
    if ms > MAX_HOURS * UNITS_MS["h"]:
        raise Mistake(f"{word} is past the limit of {MAX_HOURS} hours. Use a shorter time.")
    return ms


def choice(words: list[str], choices: tuple[str, ...], usage: str) -> str:
    if len(words) != 1 or words[0] not in choices:
        raise Mistake(f"write {' or '.join(f'`{usage} {each}`' for each in choices)}.")
    return words[0]


def nothing(words: list[str]) -> Arguments:
    if words:
        raise Mistake(f"nothing may follow this verb. Delete {shown(' '.join(words))}.")
    return ()


def gpio_number(words: list[str], usage: str) -> int:
    match = re.fullmatch(r"(?:gp|gpio)?([0-9]{1,2})", "".join(words[:1]))
    if match is None or int(match[1]) >= GPIOS:
        raise Mistake(f"name a GPIO from 0 to {GPIOS - 1}, as in `{usage} 9 low`.")
    return int(match[1])


def level(words: list[str], choices: tuple[str, ...], usage: str) -> str:
    return choice([_LEVEL_WORDS.get(word, word) for word in words], choices, usage)


def count_range(words: list[str], usage: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,9})(?:\.\.([0-9]{1,9}))?", " ".join(words))
    if match is None or int(match[2] or match[1]) < int(match[1]):
        raise Mistake(f"give a count or a range, as in `{usage} 2` or `{usage} 1..3`.")
    return int(match[1]), int(match[2] or match[1])


def bounds(words: list[str], units: dict[str, int], usage: str, example: str) -> Arguments:
    """Return the least and the most, or None, of `under 2mA`, `> 1mA` or `1..3mA`."""
    text = "".join(words).replace("\u03bc", "u")
    for sign in (*_AT_MOST, *_AT_LEAST, *_UNDER, *_OVER):
        if text.startswith(sign):
            limit = amount(text.removeprefix(sign), units, example)
            limit += (sign in _OVER) - (sign in _UNDER)
            return (0, limit) if sign in _AT_MOST + _UNDER else (limit, None)
    if match := re.fullmatch(r"([0-9.,]+?)([a-z]*?)(?:\.\.|to|-)([0-9.,]+)([a-z]*)", text):
        most = amount(match[3] + match[4], units, example)
        least = amount(match[1] + (match[2] or match[4]), units, example)
        if least <= most:
            return least, most
    raise Mistake(
        f"give a limit or a range, as in `{usage} under {example}`, `{usage} over {example}` "
        f"or `{usage} 1..{example}`."
    )
