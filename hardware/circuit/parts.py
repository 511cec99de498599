"""The words in which a circuit is described: parts, and the nets that their pins join."""

from dataclasses import dataclass, replace

from hardware.circuit import stock
from hardware.circuit.stock import Item


@dataclass(frozen=True)
class Part:
    ref: str
    item: Item
    nets: dict[str, str]  # pin: net
    job: str


Build = tuple[Part, ...]

# A net is named for the firmware's pin. The numbers are written out because the board layout
# depends on them; a test holds them to motherdog.settings.
GPIO_NETS = {
    "GP2": "BUTTON",
    "GP3": "HOLD",
    "GP4": "SDA",
    "GP5": "SCL",
    "GP6": "LAMP",
    "GP15": "LED",
    "GP16": "SPEAKER",
    "GP17": "AMPLIFIER",
    "GP22": "USB",
}

LEG_NAMES = {
    **dict.fromkeys(("diode", "rectifier"), ("plain end", "banded end")),
    "led": ("long leg", "short leg"),
    "cells": ("red lead", "black lead"),
    "slide": ("middle leg", "outer leg"),
    **dict.fromkeys(("button", "ptc"), ("one leg", "other leg")),
    "speaker": ("one terminal", "other terminal"),
}


def two_legs(ref: str, item: Item, first: str, second: str, job: str) -> Part:
    """Leg 1 is the anode, or the + side, of a part that has one."""
    return Part(ref, item, {"1": first, "2": second}, job)


def pico(*nets: str) -> Part:
    pins = {"VBUS": "VBUS", "VSYS": "VSYS", "3V3": "3V3", "GND": "GND", **GPIO_NETS}
    return Part("U1", stock.PICO, {p: n for p, n in pins.items() if n in nets}, "runs the firmware")


def find(build: Build, ref: str) -> Part:
    return next(part for part in build if part.ref == ref)


def swap(build: Build, ref: str, item: Item | None) -> Build:
    """The same build with another item in one place, or with nothing there."""
    find(build, ref)
    if item is None:
        return tuple(part for part in build if part.ref != ref)
    return tuple(replace(part, item=item) if part.ref == ref else part for part in build)


def leg_name(part: Part, pin: str) -> str:
    """How a builder tells this leg from the others. It is "" if either leg will do."""
    return dict(zip("12", LEG_NAMES.get(part.item.kind, ("", "")))).get(pin, pin)
