"""A build's settings.txt and wiring.txt, read off its netlist."""

from hardware import FOLDER
from hardware.circuit import simple
from hardware.circuit.builds import NamedBuild
from hardware.circuit.parts import Build, find
from motherdog.boards import PICO

DEFAULT_SETTINGS = FOLDER.parent / "firmware" / "settings.txt"
STAGES = {"bc337": "transistor", "max98357a": "i2s"}  # any other is an amplifier
PIN_NETS = "BUTTON SPEAKER AMPLIFIER I2S_CLOCK LED HOLD USB BATTERY SDA SCL LAMP"
HINTS = {
    "cells": 'alkaline, nimh or lithium (1.5 V); "none" if she cannot read them',
    "cell_count": "3, or 2 on a Pico",
    "battery_pin": "the supply through two equal resistors; a Pico needs none",
}


def wiring(build: Build) -> dict[str, object]:
    """A net that goes to a GPIO is named for that pin's setting."""
    board, kinds = find(build, "U1"), {part.item.kind for part in build}
    gpios = {net: int(pin[2:]) for pin, net in board.nets.items() if pin.startswith("GP")}
    pins = {f"{net.lower()}_pin": gpios.get(net, "none") for net in PIN_NETS.split()}
    if "I2S_CLOCK" not in gpios:
        del pins["i2s_clock_pin"]  # it has no "none": only speaker = i2s uses it
    is_pico = "pico" in board.item.kind  # only a Pico has its own wires to VSYS and VBUS
    return {
        "speaker": next((STAGES[kind] for kind in kinds & STAGES.keys()), "amplifier"),
        "cells": "alkaline" if "cells" in kinds and (is_pico or "BATTERY" in gpios) else "none",
        "cell_count": 3,
        "diode_drop_volts": simple.DIODE_DROP_VOLTS if simple.SUPPLY_DIODE.kind in kinds else 0,
        "usb_sense": "yes" if is_pico else "no",
        **pins,
    }


def wiring_txt(named: NamedBuild) -> str:
    lines = [f"{key} = {value}" for key, value in wiring(named.parts).items()]
    return "\n".join([f"# {named.title}, as wired: for sim --wiring.", *lines, ""])


def settings_txt(named: NamedBuild) -> str:
    wired = wiring(named.parts)
    if named.boards[0] != PICO.key:  # It may be running the Pico's MicroPython.
        wired = {"board_model": named.boards[0]} | wired
    usual = DEFAULT_SETTINGS.read_text(encoding="utf-8").splitlines()
    keyed = {line.partition(" ")[0]: line for line in usual if line[:1].isalpha()}
    del keyed["board_model"]
    choices = [line for key, line in keyed.items() if key not in wired and "_pin" not in key]
    if wired["hold_pin"] == "none":  # only the latch can switch her off
        choices = [line.replace("she switches off", "on cells, she sleeps") for line in choices]
    fixed = [
        f"{f'{key} = {value}':24}# {HINTS[key]}" if key in HINTS else f"{key} = {value}"
        for key, value in wired.items()
    ]
    return "\n".join(
        [
            f"# {named.title}: her settings. Change a value, save, and restart her.",
            *choices,
            "",
            "# These match the wiring picture. The pins are GPIO numbers.",
            *fixed,
            "",
        ]
    )
