"""settings.txt, read by this same code on the toy and on the host."""

from motherdog.files import MAX_BYTES, entries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Parser = Callable[[str], Any]  # raises ValueError with what the value should be

QUIETEST, LOUDEST = 1, 5
_MOST_PROBLEMS = 12
_MOST_ENTRIES = 200  # the latch would let go before she had read thousands
_LONGEST_VALUE = 40  # no good one comes near it


def number(least: float, most: int, unit: str = "", whole: bool = True) -> "Parser":
    def parse(text: str) -> float:
        value = int(text) if text.isdigit() else _decimal(text, unit)
        if not least <= value <= most:
            raise ValueError(f"a number from {least} to {most}")
        if whole and value % 1:
            raise ValueError(f"a whole number from {least} to {most}")
        return int(value) if whole else value

    return parse


def _decimal(text: str, unit: str) -> float:
    """Read "0.3", "0,3" or "0.3 v". Return -1 for what is no number."""
    if unit and text.endswith(unit):
        text = text[: -len(unit)].strip()
    units, _, decimals = text.replace(",", ".").partition(".")
    return float(units + "." + decimals[:3]) if (units + decimals).isdigit() else -1


def one_of(*choices: str) -> "Parser":
    def parse(text: str) -> str:
        if text.replace("-", "") not in choices:
            raise ValueError("one of " + ", ".join(choices))
        return text.replace("-", "")

    return parse


def yes_or_no(text: str) -> bool:
    if text in ("yes", "on", "true", "1"):
        return True
    if text in ("no", "off", "false", "0"):
        return False
    raise ValueError("yes or no")


def pin(text: str) -> int:
    digits = text.lstrip("gpio ")
    gpio = int(digits) if digits.isdigit() else -1
    if not (0 <= gpio <= 22 or 26 <= gpio <= 28):
        raise ValueError("a GPIO on the Pico's edge: 0 to 22, or 26 to 28")
    return gpio


def pin_or_none(text: str) -> "int | None":
    return None if text == "none" else pin(text)


def version(text: str) -> int:
    if text not in ("1", "1.0", "1,0"):
        raise ValueError("1, or update Mother Dog if this file is from a newer one")
    return 1


# Each setting's default and parser. settings.txt says what they mean.
TABLE: "dict[str, tuple[Any, Parser]]" = {
    "format": (1, version),
    "volume": (4, number(QUIETEST, LOUDEST)),
    "pace_ms": (500, number(400, 1000, "ms")),  # real dogs leave about 480 ms from onset to onset
    "most_barks": (3, number(1, 6)),
    "repeat": (True, yes_or_no),
    "referee": (False, yes_or_no),
    "menu": (True, yes_or_no),
    "cells": ("alkaline", one_of("alkaline", "lithium", "nimh", "none")),
    "usb_sense": (True, yes_or_no),
    "diode_drop_volts": (0, number(0, 1, "v", whole=False)),
    "idle_minutes": (3, number(0.5, 60, "min", whole=False)),
    "button_pin": (2, pin),  # low while pressed
    "speaker_pin": (16, pin),  # PWM, through a filter, to the amplifier
    "amplifier_pin": (17, pin_or_none),  # high enables it
    "led_pin": (15, pin_or_none),
    "hold_pin": (3, pin_or_none),  # high keeps the soft latch on
    "usb_pin": (22, pin_or_none),  # VBUS through a divider, on a board that cannot sense it itself
    "sda_pin": (4, pin_or_none),
    "scl_pin": (5, pin_or_none),
    "lamp_pin": (6, pin_or_none),  # high lights the colour sensor's lamp
}


class Settings:
    """Each key of the table is an attribute. A bad line keeps its default, and joins `problems`."""

    def __init__(self, data: bytes = b"") -> None:
        self.problems: list[str] = []
        self.values = {key: row[0] for key, row in TABLE.items()}
        if len(data) > MAX_BYTES:
            self.problems.append(f"only its first {MAX_BYTES} bytes were read. Shorten it.")
            data = data[: max(0, data.rfind(b"\n", 0, MAX_BYTES))]
        lines: dict[str, int] = {}
        self.lines = lines  # of each key that the file sets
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
                    self.values[key], lines[key] = TABLE[key][1](text), line
                except ValueError as wanted:
                    self._refuse(line, f"{key} cannot be {text!r}. Make it {wanted}.")
        self._untangle(lines)

    def __getattr__(self, key: str) -> "Any":
        if key not in TABLE:
            raise AttributeError(f"there is no setting called {key}")
        return self.values[key]

    def pins(self) -> "dict[str, int]":
        """Return the GPIO of each pin setting that is not none."""
        return {
            k: gpio for k, gpio in self.values.items() if gpio is not None and k.endswith("_pin")
        }

    def _refuse(self, line: int, problem: str) -> None:
        if len(self.problems) < _MOST_PROBLEMS:
            self.problems.append(f"line {line}: {problem}")

    def _untangle(self, lines: "dict[str, int]") -> None:
        """Put parts that share a pin back on their own, the latest line first."""
        pins = self.pins()
        while len(set(pins.values())) < len(pins):
            line, key, other = max(
                (lines[key], key, other)
                for key in pins
                for other in pins
                if key != other and pins[key] == pins[other] != TABLE[key][0]
            )
            fix = "Give each part its own pin, or none."
            self._refuse(line, f"{key} is {pins[key]}, and so is {other}. {fix}")
            self.values[key] = pins[key] = TABLE[key][0]
