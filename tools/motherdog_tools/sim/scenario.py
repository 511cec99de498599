"""Scenario files: one `TIME VERB ARGS` a line."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from motherdog_tools.errors import BadInput
from motherdog_tools.userfiles import read_text
from motherdog_tools.virtual.chip.wire import GPIOS
from motherdog_tools.virtual.parts import colour_sensor as sensor
from motherdog_tools.virtual.parts import optics
from motherdog_tools.virtual.parts.colour_chips import CHIPS
from motherdog_tools.virtual.parts.hand import PRESS_MS
from motherdog_tools.virtual.parts.probe import FLOATING
from motherdog_tools.voice import our_cues

FORMAT = 1
MAX_BYTES = 4_000_000
MAX_LINES = 100_000
MAX_HOURS = 10_000
MAX_PACK_MV = 5500  # the most that VSYS may be given
MAX_PIN_MV = 3300
MAX_COUNT = 65_535
MAX_MM = 1000
MAX_LUX = 100_000  # full sun
SENSOR_VERBS = ("bone", "colour", "sensor")  # any of these fits one

_UNITS_MS = {"ms": 1, "s": 1000, "min": 60_000, "h": 3_600_000}
_NUMBER = r"([0-9]{1,12}(?:[.,][0-9]{1,9})?|[.,][0-9]{1,9})"
_SPACE_BEFORE_UNIT = re.compile(
    r"(?<=[0-9]) (?=(?:[mu\u03bc]s|s|min|h|m?v|ohms?|mm|cm|lux)(?: |$))"
)
_LEVELS = {"low": 0, "high": 1, FLOATING: None}
_LEVEL_WORDS = {"0": "low", "off": "low", "1": "high", "on": "high"}
_COUNTED = ("rolls", "barks", "last")

Arguments = tuple[Any, ...]


class Scenario(NamedTuple):
    name: str
    actions: list[Arguments]  # milliseconds, line number, verb, and the verb's arguments
    lines: list[str]
    seed: int = 0

    def ends(self) -> bool:
        return bool(self.actions) and self.actions[-1][2] == "end"

    def needs_sensor(self) -> bool:
        return any(action[2] in SENSOR_VERBS for action in self.actions)

    def injected(self) -> list[tuple[int, int]]:
        """The time and line of each fault that it causes."""
        return [
            action[:2]
            for action in self.actions
            if action[2] in ("power", "spike", "adc")
            or (action[2] == "sensor" and action[3] != sensor.PLUG)
        ]

    def failure(self, line: int, found: str) -> str:
        said = " ".join(words_of(self.lines[line - 1]))
        return f"{self.name}, line {line}: `{said}` failed: found {found}"


class Mistake(Exception):
    """What is wrong with one line, and how to put it right."""


def _shown(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:40] + "...")


def _amount(word: str, units: dict[str, int], example: str) -> int:
    match = re.fullmatch(_NUMBER + "([a-z]*)", word)
    if match is None or match[2] not in units:
        listed = ", ".join(unit for unit in units if unit)
        raise Mistake(f"{_shown(word)} is not a number with a unit ({listed}). Try {example}.")
    if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", match[1]) and "v" not in units:
        whole, decimal = match[1].replace(",", ""), match[1].replace(",", ".")
        raise Mistake(f"{_shown(word)} could mean {whole} or {decimal}. Write one of those.")
    return round(Decimal(match[1].replace(",", ".")) * units[match[2]])


def _time_ms(word: str) -> int:
    ms = 0 if word == "0" else _amount(word, _UNITS_MS, "120ms or 1.5s")
    if ms > MAX_HOURS * _UNITS_MS["h"]:
        raise Mistake(f"{word} is past the limit of {MAX_HOURS} hours. Use a shorter time.")
    return ms


def _moment_ms(word: str, before_ms: int) -> int:
    """A time with a + counts from the line before."""
    if not word.startswith("+"):
        return _time_ms(word)
    ms = before_ms + _time_ms(word[1:])
    if ms > MAX_HOURS * _UNITS_MS["h"]:
        raise Mistake(f"{word} takes it past the limit of {MAX_HOURS} hours. Use a shorter time.")
    return ms


def _choice(words: list[str], choices: tuple[str, ...], usage: str) -> str:
    if len(words) != 1 or words[0] not in choices:
        raise Mistake(f"write {' or '.join(f'`{usage} {choice}`' for choice in choices)}.")
    return words[0]


def _nothing(words: list[str]) -> Arguments:
    if words:
        raise Mistake(f"nothing may follow this verb. Delete {_shown(' '.join(words))}.")
    return ()


def _press(words: list[str]) -> Arguments:
    worn = words[-1:] == ["worn"]
    words = words[: len(words) - worn]
    if len(words) > 1:
        raise Mistake("a press takes one length, as in `press 120ms`.")
    ms = _time_ms(words[0]) if words else PRESS_MS
    if not ms:
        raise Mistake("a press must last 1ms or more. Try `press 120ms`.")
    return ms, worn


def _spike(words: list[str]) -> Arguments:
    _nothing(words[1:])
    us = _amount(words[0].replace("\u03bc", "u"), {"us": 1, "ms": 1000}, "20us") if words else 20
    if not 1 <= us <= 1000:
        raise Mistake("a spike lasts from 1us to 1ms. For longer, use `press`.")
    return (us,)


def _adc(words: list[str]) -> Arguments:
    _choice(words[:1], ("wild",), "adc")
    return _range(words[1:], "adc wild")[:1] if words[1:] else (1,)


def _battery(words: list[str]) -> Arguments:
    if not 1 <= len(words) <= 2:
        raise Mistake("give the pack's voltage, as in `battery 3.3V` or `battery 4V 8ohm`.")
    mv = _amount(words[0], {"v": 1000, "mv": 1, "": 1000}, "3.3V")
    if mv > MAX_PACK_MV:
        raise Mistake(f"{words[0]} would destroy a Pico. Give 0V to {MAX_PACK_MV / 1000}V.")
    return mv, _amount(words[1], {"ohm": 1000, "ohms": 1000}, "8ohm") if words[1:] else None


def _usb(words: list[str]) -> Arguments:
    word = _choice(words, ("on", "off", "suspend", "resume"), "usb")
    return ({"on": True, "off": False}.get(word, word),)


def _bone(words: list[str]) -> Arguments:
    surface = _choice(words[:1], (*optics.SURFACES, "none"), "bone")
    _nothing(words[2:])
    mm = _amount(words[1], {"mm": 1, "cm": 10}, "15mm") if words[1:] else optics.USUAL_MM
    if mm > MAX_MM:
        raise Mistake(f"{words[1]} is past the limit of {MAX_MM}mm. Write `bone none`.")
    return surface, mm


def _colour(words: list[str]) -> Arguments:
    words = " ".join(words).replace(",", " ").split()
    counts = [int(word) for word in words if re.fullmatch("[0-9]{1,5}", word)]
    if not len(counts) == len(words) == 4 or max(counts) > MAX_COUNT:
        raise Mistake(
            f"give red, green, blue and clear counts from 0 to {MAX_COUNT}, "
            "as in `colour 900 300 250 1500`."
        )
    return tuple(counts)


def _room(words: list[str]) -> Arguments:
    kind = _choice(words[:1], tuple(optics.ROOMS), "room")
    _nothing(words[2:])
    lux = _amount(words[1], {"lux": 1}, "500lux") if words[1:] else optics.USUAL_LUX
    if lux > MAX_LUX:
        raise Mistake(f"{words[1]} is brighter than the sun. Give up to {MAX_LUX}lux.")
    return kind, lux


def _sensor(words: list[str]) -> Arguments:
    if words[:1] == [sensor.PLUG] and words[1:]:
        return sensor.PLUG, _choice(words[1:], tuple(CHIPS), "sensor plug")
    return (_choice(words, sensor.STATES, "sensor"),)


def pin_at(mv: int) -> tuple[int, int]:
    """Return what a digital input makes of this voltage, and the voltage."""
    return int(2 * mv > MAX_PIN_MV), mv


def _gpio(words: list[str], usage: str) -> int:
    match = re.fullmatch(r"(?:gp|gpio)?([0-9]{1,2})", "".join(words[:1]))
    if match is None or int(match[1]) >= GPIOS:
        raise Mistake(f"name a GPIO from 0 to {GPIOS - 1}, as in `{usage} 9 low`.")
    return int(match[1])


def _level(words: list[str], choices: tuple[str, ...], usage: str) -> str:
    return _choice([_LEVEL_WORDS.get(word, word) for word in words], choices, usage)


def _pin(words: list[str]) -> Arguments:
    gpio = _gpio(words, "pin")
    if len(words) == 2 and words[1].endswith("v"):
        mv = _amount(words[1], {"v": 1000, "mv": 1}, "1.2V")
        if mv > MAX_PIN_MV:
            raise Mistake(f"{words[1]} would harm the pin. Give 0V to {MAX_PIN_MV / 1000}V.")
        return gpio, *pin_at(mv)
    return gpio, _LEVELS[_level(words[1:], tuple(_LEVELS), f"pin {gpio}")], None


def _range(words: list[str], usage: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,9})(?:\.\.([0-9]{1,9}))?", " ".join(words))
    if match is None or int(match[2] or match[1]) < int(match[1]):
        raise Mistake(f"give a count or a range, as in `{usage} 2` or `{usage} 1..3`.")
    return int(match[1]), int(match[2] or match[1])


def _expect(words: list[str], cues: Sequence[str] = ()) -> Arguments:
    what, rest = (words or [""])[0], words[1:]
    if what in _COUNTED:
        return (what, *_range(rest, f"expect {what}"))
    if what in ("power", "led", "usb"):
        on = int(_choice(rest, ("on", "off"), f"expect {what}") == "on")
        return what, on, on
    if what == "faults":
        return (what, *_range(rest[:1], "expect faults"), " ".join(rest[1:]))
    if what == "promises":
        return (what, *_nothing(rest))
    if re.fullmatch("gp(io)?[0-9]+", what):
        what, rest = "pin", words
    if what == "pin":
        gpio = _gpio(rest, "expect pin")
        return what, gpio, _level(rest[1:], (*_LEVELS, "pwm"), f"expect pin {gpio}")
    if what != "cue":
        raise Mistake(
            "expect rolls, barks, last, cue, power, led, usb, pin, faults or promises, "
            "as in `expect rolls 2`."
        )
    if not rest or rest[0] not in cues:
        raise Mistake(f"name the cue, which is one of {', '.join(cues)}.")
    times = _range(rest[1:], f"expect cue {rest[0]}") if rest[1:] else (1, None)
    return (f"cue {rest[0]}", *times)


VERBS: dict[str, Callable[[list[str]], Arguments]] = {
    "press": _press,
    "down": _nothing,
    "up": _nothing,
    "spike": _spike,
    "adc": _adc,
    "battery": _battery,
    "usb": _usb,
    "power": lambda words: (_choice(words, ("cut", "off", "on"), "power"),),
    "bone": _bone,
    "colour": _colour,
    "room": _room,
    "sensor": _sensor,
    "pin": _pin,
    "interrupt": _nothing,
    "expect": _expect,
    "end": _nothing,
}


def words_of(line: str) -> list[str]:
    plain = " ".join(unicodedata.normalize("NFKC", line.partition("#")[0]).lower().split())
    return _SPACE_BEFORE_UNIT.sub("", re.sub(r"^\+ ", "+", plain)).split()


def parse_action(words: list[str], cues: Sequence[str] = ()) -> Arguments:
    """Return the verb and its arguments, or raise Mistake. `cues` are those that she has."""
    if not words:
        raise Mistake("a verb must follow the time, as in `1s press`.")
    if words[0] not in VERBS:
        close = difflib.get_close_matches(words[0][:20], VERBS, 1)
        fix = f"Did you mean {close[0]}?" if close else f"Use one of {', '.join(VERBS)}."
        raise Mistake(f"{_shown(words[0])} is not a verb. {fix}")
    if words[0] == "expect":
        return ("expect", *_expect(words[1:], cues or our_cues()))
    return (words[0], *VERBS[words[0]](words[1:]))


def _check_order(time_ms: int, before: Arguments) -> None:
    if before[2] == "end":
        raise Mistake(f"this comes after the `end` on line {before[1]}. Move or delete one.")
    if time_ms < before[0]:
        raise Mistake(
            f"its time is earlier than line {before[1]}'s. "
            "Times count from the start, so put the lines in order, or write one like +1s."
        )


def parse(text: str, name: str = "scenario", cues: Sequence[str] = ()) -> Scenario:
    cues = cues or our_cues()
    lines = text.removesuffix("\n").split("\n")
    if len(lines) > MAX_LINES:
        raise BadInput(
            f"{name} has over {MAX_LINES:,} lines, the limit. Split it, or use --presses."
        )
    actions: list[Arguments] = []
    seed = 0
    for number, line in enumerate(lines, 1):
        words = words_of(line)
        try:
            if words[:1] == ["format"]:
                if words[1:] != [str(FORMAT)]:
                    raise Mistake(
                        f"this Mother Dog reads `format {FORMAT}`. Update it for a newer."
                    )
            elif words[:1] == ["seed"]:
                if not re.fullmatch("[0-9]{1,20}", " ".join(words[1:])):
                    raise Mistake("give a whole number, as in `seed 7`.")
                seed = int(words[1])
            elif words:
                if words[0] in VERBS:
                    raise Mistake(f"the time is missing. Start with it, as in `1s {words[0]}`.")
                time_ms = _moment_ms(words[0], actions[-1][0] if actions else 0)
                action = parse_action(words[1:], cues)
                if actions:
                    _check_order(time_ms, actions[-1])
                actions.append((time_ms, number, *action))
        except Mistake as mistake:
            raise BadInput(f"{name}, line {number}: {mistake}")
    return Scenario(name, actions, lines, seed)


def read(path: Path, cues: Sequence[str] = ()) -> Scenario:
    return parse(read_text(path, "scenario", MAX_BYTES), str(path), cues)
