"""How the bench is wired. It never follows the firmware's defaults, which may be what is wrong."""

from motherdog.boards import PICO, Board
from motherdog.settings import Settings
from motherdog_tools.virtual.chip.pico import REGULATOR_MODE_GPIO, VBUS_GPIO, VSYS_GPIO, Model
from motherdog_tools.virtual.chip.pico import VSYS_ENABLE_GPIO as RADIO_GPIO

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# This is the build guide's full toy, under the names that settings.txt gives each thing.
GUIDE: "dict[str, Any]" = {
    "speaker": "amplifier",
    "cells": "alkaline",
    "cell_count": 3,
    "usb_sense": True,
    "diode_drop_volts": 0,
    "button_pin": 2,
    "speaker_pin": 16,
    "amplifier_pin": 17,
    "i2s_clock_pin": 18,
    "led_pin": 15,
    "hold_pin": 3,
    "usb_pin": 22,
    "battery_pin": None,
    "sda_pin": 4,
    "scl_pin": 5,
    "lamp_pin": 6,
}
_NO_PINS = {key: None for key in GUIDE if key.endswith("_pin")}
_OURS = ("button", "speaker", "amplifier", "i2s_clock", "led", "sda", "scl", "lamp")
_SMALL_BOARDS = {
    "rp2040-zero": (2, 14, 13, 11, 15, 4, 5, 6),
    "xiao-rp2040": (2, 3, 4, 0, 27, 6, 7, 28),
}


def wired_as(data: bytes, board: Board = PICO) -> "dict[str, Any]":
    """Return the guide's wiring, with the changes that a file in the form of settings.txt names."""
    wiring = dict(GUIDE)
    if not board.key.startswith("pico"):
        wiring.update(_NO_PINS)
        wiring.update(zip([name + "_pin" for name in _OURS], _SMALL_BOARDS.get(board.key, ())))
    named = Settings(data, board)
    wiring.update({key: named.values[key] for key in named.lines if key in wiring})
    return wiring


def gpios_in_use(wiring: "dict[str, Any]", model: Model) -> "list[int | None]":
    """Return the GPIOs that her wiring and the board take. The rest are free for a family."""
    stage = wiring["speaker"]
    used = {
        "usb_pin": model.wireless or not model.pico,
        "amplifier_pin": stage != "transistor",
        "i2s_clock_pin": stage == "i2s",
    }
    hers = [wiring[key] for key in wiring if key.endswith("_pin") and used.get(key, True)]
    if stage == "i2s":
        hers.append(wiring["i2s_clock_pin"] + 1)
    if model.pico:
        hers += [REGULATOR_MODE_GPIO, VBUS_GPIO, VSYS_GPIO] + [RADIO_GPIO] * model.wireless
    return hers
