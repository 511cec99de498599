"""How the bench is wired. It never follows the firmware's defaults, which may be what is wrong."""

from motherdog.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The build guide's full toy, under the names that settings.txt gives each thing.
GUIDE: "dict[str, Any]" = {
    "cells": "alkaline",
    "usb_sense": True,
    "diode_drop_volts": 0,
    "button_pin": 2,
    "speaker_pin": 16,
    "amplifier_pin": 17,
    "led_pin": 15,
    "hold_pin": 3,
    "usb_pin": 22,
    "sda_pin": 4,
    "scl_pin": 5,
    "lamp_pin": 6,
}


def wired_as(data: bytes) -> "dict[str, Any]":
    """Return the guide's wiring, with the changes that a file in the form of settings.txt names."""
    named = Settings(data)
    return {key: named.values[key] if key in named.lines else GUIDE[key] for key in GUIDE}
