"""The set-up screen's words for each setting. Limits and choices are in the firmware's table."""

from dataclasses import dataclass, field

from motherdog.settings import LOUDEST, QUIETEST

# A setting is shown in one of these places. SPARE is for the parts that a build does not have.
VOICE, PLAY, CELLS, WIRING, SPARE = "voice", "play", "cells", "wiring", "spare"


@dataclass(frozen=True)
class Label:
    place: str
    text: str
    hint: str = ""
    # These name the choices that are not plain already.
    names: dict[str, str] = field(default_factory=dict)
    needs: str = ""  # A build that lacks this setting's part has no use for it.


def _part(text: str, hint: str = "") -> Label:
    return Label(WIRING, text, hint, {"none": "Not fitted"})


# `format` and `board_model` have no label, because the build's own file sets them.
LABELS = {
    "volume": Label(
        VOICE,
        "Volume",
        names={f"{QUIETEST}": f"{QUIETEST}, quietest", f"{LOUDEST}": f"{LOUDEST}, loudest"},
    ),
    "pace_ms": Label(PLAY, "Time from bark to bark", "A longer time is easier to count."),
    "most_barks": Label(PLAY, "Most barks in a roll", "Diggity Dog needs 3, and dice games 6."),
    "repeat": Label(PLAY, "Repeat the count", "She says it again if she is kept pressed."),
    "referee": Label(PLAY, "Follow the game", "She keeps count of the bones.", needs="sda_pin"),
    "menu": Label(PLAY, "Grown-ups' menu", "A secret knock lets you set the volume on the toy."),
    "idle_minutes": Label(PLAY, "Time until she sleeps", "A press wakes her again."),
    "cells": Label(
        CELLS,
        "Kind of cells (batteries)",
        "She warns you when they run low. Never fit LiPo or Li-ion cells.",
        {
            "alkaline": "Alkaline, the usual kind",
            "lithium": "Lithium, 1.5 V",
            "nimh": "Rechargeable (NiMH)",
            "none": "Do not watch the cells",
        },
    ),
    "cell_count": Label(WIRING, "Number of cells", needs="cells"),
    "diode_drop_volts": Label(WIRING, "Voltage lost in the cells' diode", needs="cells"),
    "usb_sense": Label(WIRING, "The board can sense USB"),
    "speaker": Label(
        WIRING,
        "What drives the speaker",
        names={
            "amplifier": "A PAM8302A amplifier",
            "transistor": "One transistor",
            "i2s": "A MAX98357A amplifier",
        },
    ),
    "button_pin": Label(WIRING, "Button"),
    "speaker_pin": Label(WIRING, "Sound output"),
    "amplifier_pin": _part("Amplifier's SD pin"),
    "i2s_clock_pin": _part("MAX98357A's BCLK", "Its LRC takes the next GPIO."),
    "led_pin": _part("LED"),
    "hold_pin": _part("Power latch"),
    "usb_pin": _part("USB voltage divider"),
    "battery_pin": _part("Cells' voltage divider"),
    "sda_pin": _part("Colour sensor's SDA"),
    "scl_pin": _part("Colour sensor's SCL"),
    "lamp_pin": _part("Colour sensor's lamp"),
}
UNITS = {"ms": "milliseconds", "min": "minutes", "v": "volts"}
VOICES = {"default": "Her usual bark", "big": "A big dog", "small": "A small dog"}

# These boards are marked differently from a Pico.
BOOT_BUTTONS = {"rp2040-zero": "BOOT", "xiao-rp2040": "B"}
_XIAO_GPIOS = (26, 27, 28, 29, 6, 7, 0, 1, 2, 4, 3)
PIN_MARKS = {"xiao-rp2040": {gpio: f"D{number}" for number, gpio in enumerate(_XIAO_GPIOS)}}
