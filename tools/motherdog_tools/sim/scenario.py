"""Scenario files: one `TIME VERB ARGS` a line."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from motherdog_tools.host.errors import BadInput
from motherdog_tools.host.userfiles import read_text
from motherdog_tools.image.voice import our_cues
from motherdog_tools.sim.expects import QUOTED, parse_expect
from motherdog_tools.sim.words import (
    LEVELS,
    MAX_HOURS,
    UNITS_MS,
    Arguments,
    Mistake,
    amount,
    choice,
    count_range,
    gpio_number,
    length_ms,
    level,
    nothing,
    shown,
)
from motherdog_tools.virtual.parts.colour import colour_sensor as sensor
from motherdog_tools.virtual.parts.colour import optics
from motherdog_tools.virtual.parts.colour.colour_chips import CHIPS
from motherdog_tools.virtual.parts.hand import PRESS_MS

FORMAT = 1
MAX_BYTES = 4_000_000
MAX_LINES = 100_000
MAX_ACTIONS = 200_000  # Each repeated press counts as one.
MAX_PACK_MV = 5500  # VSYS may not be given more than this.
MAX_PIN_MV = 3300
MAX_COUNT = 65_535
MAX_MM = 1000
MAX_LUX = 100_000  # Full sun is this bright.
# The gap between repeated presses covers a roll of three, her rest, and a second to spare.
TURN_MS = 3000
SENSOR_VERBS = ("bone", "colour", "sensor")  # Any of these verbs in a scenario fits a sensor.

_SPACE_BEFORE_UNIT = re.compile(
    r"(?<=[0-9]) (?=(?:[mu\u03bc]s|s|min|h|m?v|ohms?|mm|cm|lux)(?: |$))"
)
_PRINTED = re.compile(r"([^#]*\bexpect printed) (.*)")
_REPEATED = re.compile(r"(press\b.*?),? (?:(\S+) times?|x ?([0-9]+)|([0-9]+)x)(?:,? every (\S+))?")


class Scenario(NamedTuple):
    name: str
    # Each action holds the time in ms, the line number, the verb, and the verb's arguments.
    actions: list[Arguments]
    lines: list[str]
    seed: int = 0

    def ends(self) -> bool:
        return bool(self.actions) and self.actions[-1][2] == "end"

    def needs_sensor(self) -> bool:
        return any(action[2] in SENSOR_VERBS for action in self.actions)

    def wrap_ms(self) -> int | None:
        return next((action[0] for action in self.actions if action[2] == "ticks"), None)

    def injected(self) -> list[tuple[int, int]]:
        """List the time and line of each fault that the scenario causes."""
        return [
            action[:2]
            for action in self.actions
            if action[2] in ("power", "spike", "adc", "ticks")
            or (action[2] == "sensor" and action[3] != sensor.PLUG)
        ]

    def failure(self, line: int, found: str) -> str:
        """Line 0 is the check that --strict adds."""
        if not line:
            return f"{self.name or 'the run'}: --strict found {found}"
        said = " ".join(words_of(self.lines[line - 1]))
        return f"{self.name}, line {line}: `{said}` failed: found {found}"


def _moment_ms(word: str, before_ms: int) -> int:
    """A time with a + counts from the line before."""
    if not word.startswith("+"):
        return length_ms(word)
    return _within_limit(before_ms + length_ms(word[1:]), word)


def _within_limit(ms: int, word: str) -> int:
    if ms > MAX_HOURS * UNITS_MS["h"]:
        raise Mistake(f"{word} takes it past the limit of {MAX_HOURS} hours. Use a shorter time.")
    return ms


def _press(words: list[str]) -> Arguments:
    worn = words[-1:] == ["worn"]
    words = words[: len(words) - worn]
    if len(words) > 1 or (words and words[0].isdecimal() and int(words[0][:9])):
        raise Mistake(
            "a press takes one length with its unit, as in `press 120ms`. "
            "A scenario may repeat it, as in `press 100 times every 5s`."
        )
    ms = length_ms(words[0]) if words else PRESS_MS
    if not ms:
        raise Mistake("a press must last 1ms or more. Try `press 120ms`.")
    return ms, worn


def _spike(words: list[str]) -> Arguments:
    nothing(words[1:])
    us = amount(words[0].replace("\u03bc", "u"), {"us": 1, "ms": 1000}, "20us") if words else 20
    if not 1 <= us <= 1000:
        raise Mistake("a spike lasts from 1us to 1ms. For longer, use `press`.")
    return (us,)


def _adc(words: list[str]) -> Arguments:
    choice(words[:1], ("wild",), "adc")
    return count_range(words[1:], "adc wild")[:1] if words[1:] else (1,)


def _battery(words: list[str]) -> Arguments:
    if not 1 <= len(words) <= 2:
        raise Mistake("give the pack's voltage, as in `battery 3.3V` or `battery 4V 8ohm`.")
    mv = amount(words[0], {"v": 1000, "mv": 1, "": 1000}, "3.3V")
    if mv > MAX_PACK_MV:
        raise Mistake(f"{words[0]} would destroy a Pico. Give 0V to {MAX_PACK_MV / 1000}V.")
    return mv, amount(words[1], {"ohm": 1000, "ohms": 1000}, "8ohm") if words[1:] else None


def _usb(words: list[str]) -> Arguments:
    word = choice(words, ("on", "off", "suspend", "resume"), "usb")
    return ({"on": True, "off": False}.get(word, word),)


def _bone(words: list[str]) -> Arguments:
    surface = choice(words[:1], (*optics.SURFACES, "none"), "bone")
    nothing(words[2:])
    mm = amount(words[1], {"mm": 1, "cm": 10}, "15mm") if words[1:] else optics.USUAL_MM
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
    kind = choice(words[:1], tuple(optics.ROOMS), "room")
    nothing(words[2:])
    lux = amount(words[1], {"lux": 1}, "500lux") if words[1:] else optics.USUAL_LUX
    if lux > MAX_LUX:
        raise Mistake(f"{words[1]} is brighter than the sun. Give up to {MAX_LUX}lux.")
    return kind, lux


def _sensor(words: list[str]) -> Arguments:
    if words[:1] == [sensor.PLUG] and words[1:]:
        return sensor.PLUG, choice(words[1:], tuple(CHIPS), "sensor plug")
    return (choice(words, sensor.STATES, "sensor"),)


def pin_at(mv: int) -> tuple[int, int]:
    """Return what a digital input makes of this voltage, and the voltage."""
    return int(2 * mv > MAX_PIN_MV), mv


def _pin(words: list[str]) -> Arguments:
    gpio = gpio_number(words, "pin")
    if len(words) == 2 and words[1].endswith("v"):
        mv = amount(words[1], {"v": 1000, "mv": 1}, "1.2V")
        if mv > MAX_PIN_MV:
            raise Mistake(f"{words[1]} would harm the pin. Give 0V to {MAX_PIN_MV / 1000}V.")
        return gpio, *pin_at(mv)
    return gpio, LEVELS[level(words[1:], tuple(LEVELS), f"pin {gpio}")], None


VERBS: dict[str, Callable[[list[str]], Arguments]] = {
    "press": _press,
    "down": nothing,
    "up": nothing,
    "spike": _spike,
    "adc": _adc,
    "battery": _battery,
    "usb": _usb,
    "power": lambda words: (choice(words, ("cut", "off", "on"), "power"),),
    "bone": _bone,
    "colour": _colour,
    "room": _room,
    "sensor": _sensor,
    "pin": _pin,
    "ticks": lambda words: (choice(words, ("wrap",), "ticks"),),
    "interrupt": nothing,
    "expect": lambda words: parse_expect(words, our_cues()),
    "end": nothing,
}


def words_of(line: str) -> list[str]:
    """The text after `expect printed` is one word, and in quotation marks it may have a #."""
    if printed := _PRINTED.fullmatch(" ".join(line.lower().split())):
        quoted = QUOTED.match(printed[2])
        text = quoted[0] if quoted else printed[2].partition("#")[0].strip()
        return [*words_of(printed[1]), text, *words_of(printed[2].removeprefix(text))]
    plain = " ".join(unicodedata.normalize("NFKC", line.partition("#")[0]).lower().split())
    return _SPACE_BEFORE_UNIT.sub("", re.sub(r"^\+ ", "+", plain)).split()


def parse_action(words: list[str], cues: Sequence[str] = ()) -> Arguments:
    """Return the verb and its arguments, or raise Mistake. `cues` are those that she has."""
    if not words:
        raise Mistake("a verb must follow the time, as in `1s press`.")
    if words[0] not in VERBS:
        close = difflib.get_close_matches(words[0][:20], VERBS, 1)
        fix = f"Did you mean {close[0]}?" if close else f"Use one of {', '.join(VERBS)}."
        raise Mistake(f"{shown(words[0])} is not a verb. {fix}")
    if words[0] == "expect":
        return ("expect", *parse_expect(words[1:], cues or our_cues()))
    return (words[0], *VERBS[words[0]](words[1:]))


def _repeats(words: list[str]) -> tuple[list[str], int, int]:
    """Return the action, how many times it is done, and how many milliseconds each turn takes."""
    match = _REPEATED.fullmatch(" ".join(words))
    if match is None:
        return words, 1, 0
    count = re.sub("[,_](?=[0-9]{3}$)", "", match[2] or match[3] or match[4])
    if not re.fullmatch("[0-9]{1,9}", count) or not 1 <= int(count) <= MAX_LINES:
        raise Mistake(f"press from 1 to {MAX_LINES:,} times, as in `press 100 times`.")
    words, turn_ms = match[1].split(), length_ms(match[5]) if match[5] else TURN_MS
    if turn_ms <= parse_action(words)[1]:
        raise Mistake("each press must end before the next. Give a longer turn, as in `every 9s`.")
    return words, int(count), turn_ms


def _check_order(time_ms: int, before: Arguments) -> None:
    if before[2] == "end":
        raise Mistake(f"this comes after the `end` on line {before[1]}. Move or delete one.")
    if time_ms < before[0]:
        raise Mistake(
            f"its time is earlier than line {before[1]}'s, which acts at {before[0] / 1000}s. "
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
    seed = end_ms = 0
    presses = 1  # It counts the presses on the latest line that has any.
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
                time_ms = _moment_ms(words[0], end_ms)
                words, times, turn_ms = _repeats(words[1:])
                action = parse_action(words, cues)
                if actions:
                    _check_order(time_ms, actions[-1])
                if action[0] == "ticks" and any(each[2] == "ticks" for each in actions):
                    raise Mistake("the ticks can be set to wrap only once. Delete this line.")
                if action[0] in ("press", "down"):
                    presses = times
                elif action[:2] == ("expect", "delay"):
                    action = (*action[:-1], presses)
                end_ms = _within_limit(time_ms + times * turn_ms, f"{times:,} times")
                if len(actions) + times > MAX_ACTIONS:
                    raise Mistake(
                        f"that makes over {MAX_ACTIONS:,} actions, the limit. Use --presses."
                    )
                actions += [(time_ms + n * turn_ms, number, *action) for n in range(times)]
        except Mistake as mistake:
            raise BadInput(f"{name}, line {number}: {mistake}")
    return Scenario(name, actions, lines, seed)


def read(path: Path, cues: Sequence[str] = ()) -> Scenario:
    return parse(read_text(path, "scenario", MAX_BYTES), str(path), cues)
