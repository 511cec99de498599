"""Reads settings.txt. The toy and the tools on a computer both use this code."""

from motherdog.boards import BOARDS, FIRST_ADC_GPIO, PICO, Board
from motherdog.files import MAX_BYTES, entries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

QUIETEST, LOUDEST = 1, 5
_MOST_PROBLEMS = 12
_MOST_ENTRIES = 200  # The latch would let go before she had read thousands.
_LONGEST_VALUE = 40  # No good value comes near this length.


def number(text: str, least: float, most: int, unit: str = "", whole: bool = True) -> float:
    value = int(text) if text.isdigit() else _decimal(text, unit)
    thousands = len(text) > 4 and text[0] != "0" and text[1] in ",. '" and text[2:5].isdigit()
    if value < least and thousands:
        value = _decimal(text[0] + text[2:], unit)
    if not least <= value <= most:
        raise ValueError(f"a number from {least} to {most}")
    if whole and value % 1:
        raise ValueError(f"a whole number from {least} to {most}")
    return int(value) if whole else value


def _decimal(text: str, unit: str) -> float:
    """Read "0.3", "0,3" or "0.3 v". Return -1 for what is no number."""
    if unit and text.endswith(unit):
        text = text[: -len(unit)].strip()
    units, _, decimals = text.replace(",", ".").partition(".")
    return float(units + "." + decimals[:3]) if (units + decimals).isdigit() else -1


def one_of(text: str, *choices: str) -> str:
    if text not in choices:
        raise ValueError("one of " + ", ".join(choices))
    return text


def yes_or_no(text: str) -> bool:
    if text in ("yes", "on", "true", "1"):
        return True
    if text in ("no", "off", "false", "0"):
        return False
    raise ValueError("yes or no")


def chemistry(text: str, *choices: str) -> str:
    name = text.replace("-", "")
    if name in choices:
        return name
    wanted = "one of " + ", ".join(choices).replace("lithium", "lithium (1.5 V)")
    signs = ("lipo", "liion", "mion", "mpoly", "3.7", "3,7", "14500", "18650")
    if any(sign in name.replace(" ", "") for sign in signs):
        wanted += ". Do not fit a LiPo or Li-ion cell: she cannot charge or protect one"
    raise ValueError(wanted)


def pin(text: str) -> int:
    """Return -1 for what is no number. Which numbers will do depends on the board."""
    digits = text.lstrip("gpio ")
    return int(digits) if digits.isdigit() else -1


def pin_or_none(text: str) -> "int | None":
    return None if text == "none" else pin(text)


def version(text: str) -> int:
    if text not in ("1", "1.0", "1,0"):
        raise ValueError("1, or update Mother Dog if this file is from a newer one")
    return 1


# Each row has a setting's default on a Pico, its parser, and the parser's limits or choices.
# A parser raises ValueError with what the value should be. settings.txt says what they mean.
TABLE: "dict[str, tuple[Any, ...]]" = {
    "format": (1, version),
    "volume": (4, number, QUIETEST, LOUDEST),
    "pace_ms": (500, number, 400, 1000, "ms"),  # Real dogs bark about every 480 ms.
    "most_barks": (3, number, 1, 6),
    "repeat": (True, yes_or_no),
    "referee": (False, yes_or_no),
    "menu": (True, yes_or_no),
    "board_model": ("auto", one_of, "auto", "rp2040-zero", "xiao-rp2040"),
    "speaker": ("amplifier", one_of, "amplifier", "transistor", "i2s"),
    "cells": ("alkaline", chemistry, "alkaline", "lithium", "nimh", "none"),
    "cell_count": (3, number, 2, 3),
    "usb_sense": (True, yes_or_no),
    "diode_drop_volts": (0, number, 0, 1, "v", False),
    "idle_minutes": (3, number, 0.5, 60, "min", False),
    "button_pin": (2, pin),  # It is low while she is pressed.
    "speaker_pin": (16, pin),  # It carries the PWM, or I2S's data.
    "amplifier_pin": (17, pin_or_none),  # High enables the amplifier.
    "i2s_clock_pin": (18, pin),  # This is BCLK. MicroPython puts LRCLK on the next GPIO.
    "led_pin": (15, pin_or_none),
    "hold_pin": (3, pin_or_none),  # High keeps the soft latch on.
    "usb_pin": (22, pin_or_none),  # It senses VBUS through a divider, if the board cannot.
    "battery_pin": (None, pin_or_none),  # It sees half of the board's supply.
    "sda_pin": (4, pin_or_none),
    "scl_pin": (5, pin_or_none),
    "lamp_pin": (6, pin_or_none),  # High lights the colour sensor's lamp.
}


class Settings:
    """Each key of the table is an attribute. A bad line keeps its default, and joins `problems`."""

    def __init__(self, data: bytes = b"", board: Board = PICO) -> None:
        """`board` is what MicroPython says it is, and the Pico's MicroPython runs on others too."""
        self._read(data, board)
        for other in BOARDS:
            if board is PICO and other.key == self.values["board_model"]:
                self._read(data, other)

    def _read(self, data: bytes, board: Board) -> None:
        self.board = board
        self.problems: list[str] = []
        self.values = {key: row[0] for key, row in TABLE.items()}
        if not board.pico:
            self.values.update({k: board.pins.get(k[:-4]) for k in TABLE if k.endswith("_pin")})
        defaults = self.values.copy()
        if len(data) > MAX_BYTES:
            self.problems.append(f"only its first {MAX_BYTES} bytes were read. Shorten it.")
            data = data[: max(0, data.rfind(b"\n", 0, MAX_BYTES))]
        lines: dict[str, int] = {}
        self.lines = lines  # It has the line number of each key that the file sets.
        for _, (line, key, text) in zip(range(_MOST_ENTRIES), entries(data)):
            if key not in TABLE:
                key = "_".join(key.replace("-", " ").split())
            if text is None:
                self._refuse(line, "there is no = sign. Write it like: volume = 3")
            elif key not in TABLE:
                shown = repr(key[:_LONGEST_VALUE])
                self._refuse(line, f"there is no setting called {shown}. Check its spelling.")
            elif key in lines:
                self._refuse(
                    line, f"{key} is already set on line {lines[key]}. Delete one of them."
                )
            else:
                if len(text) > _LONGEST_VALUE:
                    text = text[:_LONGEST_VALUE]
                try:
                    self.values[key], lines[key] = self.parse(key, text), line
                except ValueError as wanted:
                    why = ", where ? is no plain letter or digit" * ("?" in text)
                    self._refuse(line, f"{key} cannot be {text!r}{why}. Make it {wanted}.")
        self._untangle(defaults)

    def __getattr__(self, key: str) -> "Any":
        if key not in TABLE:
            raise AttributeError(f"there is no setting called {key}")
        return self.values[key]

    def pins(self) -> "dict[str, int]":
        """Return each GPIO that she uses, by the setting that names it."""
        values = self.values
        pins = {k: gpio for k, gpio in values.items() if gpio is not None and k.endswith("_pin")}
        if values["speaker"] == "transistor":
            pins.pop("amplifier_pin", None)
        if values["speaker"] != "i2s":
            pins.pop("i2s_clock_pin", None)
        elif "i2s_clock_pin" in pins:
            pins["i2s_clock_pin + 1"] = pins["i2s_clock_pin"] + 1
        return pins

    def unnamed_pins(self) -> "list[str]":
        """Return the essential pins that are not set. A generic board has no defaults."""
        needed = ["button_pin", "speaker_pin"] + ["i2s_clock_pin"] * (self.speaker == "i2s")
        return [key for key in needed if self.values[key] is None]

    def parse(self, key: str, text: str) -> "Any":
        """Return the value, if it suits this board."""
        row, board = TABLE[key], self.board
        value = row[1](text, *row[2:])
        if key == "cell_count" and value < 3 and not board.pico:
            raise ValueError("3. Only a Pico can step two cells up to 3.3 V")
        if value is not None and key.endswith("_pin"):
            edge = board.edge
            if key == "battery_pin":
                edge = ((FIRST_ADC_GPIO, edge[-1][1]),)
            elif key == "i2s_clock_pin":
                edge = tuple((first, last - 1) for first, last in edge)
            for first, last in edge:
                if first <= value <= last:
                    return value
            runs = ", or ".join(f"{a} to {b}" if a < b else str(a) for a, b in edge)
            raise ValueError(f"a GPIO on the {'Pico' if board.pico else 'board'}'s edge: {runs}")
        return value

    def _refuse(self, line: int, problem: str) -> None:
        if len(self.problems) < _MOST_PROBLEMS:
            self.problems.append(f"line {line}: {problem}")

    def _untangle(self, defaults: "dict[str, Any]") -> None:
        """Put parts that share a pin back on their own, the latest line first."""
        pins = self.pins()
        while len(set(pins.values())) < len(pins):
            line, key, use, other = max(
                (self.lines[key], key, use, other)
                for use in pins
                for key in use.split()[:1]
                for other in pins
                if use != other and pins[use] == pins[other] and self.values[key] != defaults[key]
            )
            fix = "Give each part its own pin" + ", or none" * (TABLE[key][1] is pin_or_none)
            self._refuse(line, f"{use} is {pins[use]}, and so is {other}. {fix}.")
            self.values[key] = defaults[key]
            pins = self.pins()
