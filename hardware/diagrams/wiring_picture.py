"""Draw a simple toy's parts and wires, with each join numbered and spelt out underneath."""

import math
import textwrap
from collections import Counter
from collections.abc import Callable

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hardware.circuit import pinouts
from hardware.circuit.builds import NamedBuild
from hardware.circuit.joins import nets_at
from hardware.circuit.parts import Build, Part, leg_name
from hardware.diagrams.part_pictures import Point, colour_of, disc, leg, slab, two_legged, write
from hardware.diagrams.wiring_layouts import Join, Layout, PlacedBoard, check_layout, joins

PIXELS_A_UNIT = 25
LINE = 0.95  # of the key
Pins = dict[str, Point]


def name(axes: Axes, at: Point, part: Part, between: str = "\n", **style: object) -> None:
    write(axes, at, f"{part.ref}{between}{part.item.name}", 10, **style)


def pad_name(board: PlacedBoard, at: Point) -> str:
    """A Pico's pins are counted from 1, down the left side and up the right."""
    pin = board.pads()[at]
    if board.pinout == pinouts.PICO:
        row = round(at[1] - board.first[1])
        return f"{row + 1 if at[0] == board.first[0] else 40 - row} {pin}"
    return board.pinout.marks.get(pin, pin)


def draw_board(axes: Axes, board: PlacedBoard, wired: set[Point]) -> None:
    (left, top), pads = board.first, board.pads()
    middle, bottom = left + board.width / 2, max(y for _, y in pads)
    slab(axes, (middle, (top + bottom) / 2), (board.width + 1, bottom - top + 1.2), "#23704a")
    slab(axes, (middle, top - 1), (2, 1.4), "silver", 4)
    write(axes, (middle, top - 1), "USB")
    title = f"U1  {board.pinout.name}"
    write(axes, (middle, (top + bottom) / 2 - 0.5), title, 11, color="white", rotation=90)
    for (x, y), pin in pads.items():
        used = (x, y) in wired
        disc(axes, (x, y), 0.25, "gold" if used else "#9db8a8")
        style = {"color": "white" if used else "#a9cdb9", "weight": "bold" if used else "normal"}
        label = pad_name(board, (x, y))
        if x == left:
            write(axes, (x + 0.45, y), label, 8, ha="left", **style)
        elif x == left + board.width:
            write(axes, (x - 0.45, y), label, 8, ha="right", **style)
        else:
            write(axes, (x, y - 0.6), label.removeprefix("GP"), 8, **style)
        if pin == "VIN":
            write(axes, (x + 0.4, y + 1.3), "two pads on the back", 9, ha="left")


def draw_cells(axes: Axes, part: Part, pins: Pins) -> None:
    x, y = pins["1"][0], (pins["1"][1] + pins["2"][1]) / 2
    slab(axes, (x + 3.3, y), (6.6, 4.4), "#333")
    for row in (-1, 0, 1):
        slab(axes, (x + 3.8, y + 1.35 * row), (4.8, 1.1), "#d9a441", 4)
    for (_, down), sign in zip(pins.values(), "+\N{MINUS SIGN}"):
        write(axes, (x + 0.8, down), sign, 11, color="white", weight="bold")
    name(axes, (x + 3.3, y - 3), part, "  ")


def draw_slide(axes: Axes, part: Part, pins: Pins) -> None:
    x, y = pins["1"]
    slab(axes, (x, y - 1.5), (4.2, 1.4), "silver", 5)
    slab(axes, (x - 0.8, y - 2.5), (0.9, 1), "#222")
    for offset in (-1.5, 0, 1.5):
        leg(axes, (x + offset, y - 1), (x + offset, y))
    name(axes, (x, y - 3.7), part, "  ")


def draw_fuse(axes: Axes, part: Part, pins: Pins) -> None:
    (x1, y), (x2, _) = pins.values()
    for x in (x1, x2):
        leg(axes, (x, y), (x, y - 2))
    disc(axes, ((x1 + x2) / 2, y - 2.2), 1.15, "#f2c53d", 5)
    name(axes, ((x1 + x2) / 2, y - 4.4), part)


def draw_button(axes: Axes, part: Part, pins: Pins) -> None:
    (x1, y1), (x2, y2) = pins.values()
    centre = ((x1 + x2) / 2, (y1 + y2) / 2)
    for x, y in ((x1, y1), (x2, y2)):
        leg(axes, (x, y), centre)
    disc(axes, centre, 1.6, "#bbb", 5)
    disc(axes, centre, 1.1, "#222", 6)
    write(axes, centre, part.ref, 9, color="white")
    write(axes, (centre[0], max(y1, y2) + 0.9), part.job, 10)


def draw_speaker(axes: Axes, part: Part, pins: Pins) -> None:
    x, y = pins["1"][0] + 2.3, (pins["1"][1] + pins["2"][1]) / 2
    for radius, colour in ((2.5, "#999"), (2.1, "#444"), (0.8, "#222")):
        disc(axes, (x, y), radius, colour, 5)
    name(axes, (x + 0.4, y + 3.4), part)


def draw_transistor(axes: Axes, part: Part, pins: Pins) -> None:
    x, y = pins["B"]
    slab(axes, (x, y - 2.7), (2.2, 2), "#222", 5)
    for pin, (across, _) in pins.items():
        root = x + (across - x) * 0.45
        leg(axes, (root, y - 2), (root, y - 1.2), (across, y - 0.6), (across, y))
        write(axes, (root, y - 2.2), pin, 9, color="white")
    name(axes, (x + 1.4, y - 3.2), part, " ", ha="left")
    write(axes, (x + 1.4, y - 2.1), "flat face\ntowards you", 9, ha="left")


def draw_module(axes: Axes, part: Part, pins: Pins) -> None:
    xs, ys = zip(*pins.values())
    centre = ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)
    slab(axes, centre, (max(xs) - min(xs) + 1.6, max(ys) - min(ys) + 1.2), "#2f5fb3")
    name(axes, (centre[0], centre[1] - 0.3), part, color="white")
    for pin, (x, y) in pins.items():
        write(axes, (x, y + (0.8 if y < centre[1] else -0.8)), pin, 9, color="white")


def draw_two_legs(axes: Axes, part: Part, pins: Pins) -> None:
    (x1, y1), (x2, y2) = pins["1"], pins["2"]
    two_legged(axes, part, pins["1"], pins["2"])
    if x1 == x2:
        name(axes, (x1 + 0.6, (y1 + y2) / 2), part, ha="left")
    else:
        name(axes, ((x1 + x2) / 2, y1 - 0.6), part, va="bottom")


DRAWERS: dict[str, Callable[[Axes, Part, Pins], None]] = {
    "cells": draw_cells,
    "ptc": draw_fuse,
    "slide": draw_slide,
    "button": draw_button,
    "speaker": draw_speaker,
    "bc337": draw_transistor,
    "amplifier": draw_module,
    "max98357a": draw_module,
}


def badge(axes: Axes, at: Point, number: int, net: str) -> None:
    disc(axes, at, 0.42, colour_of(net), 8)
    write(axes, at, str(number), 8, color="white", weight="bold")


def in_words(build: Build, layout: Layout, join: Join) -> str:
    pads = [
        f"U1 pin {pad_name(layout.board, at)}" for at in layout.board.pads() if at in join.places
    ]
    legs = [
        f"{part.ref} {leg_name(part, pin)}".strip()
        for part in build[1:]
        for pin, at in layout.parts[part.ref].items()
        if at in join.places
    ]
    return ",  ".join([*pads, *legs])


def draw_wires(axes: Axes, build: Build, layout: Layout) -> None:
    nets = nets_at(build, layout.links())
    steps = layout.steps()
    for one, other in steps:
        upright = one[0] == other[0]
        if upright:  # a white edge shows that it passes over the wires that lie across
            top, bottom = sorted((one[1], other[1]))
            edge = (one[0], one[0]), (top + 0.65, max(top + 0.65, bottom - 0.65))
            axes.plot(*edge, color="white", lw=8, zorder=3.6, solid_capstyle="butt")
        axes.plot(*zip(one, other), color=colour_of(nets[one]), lw=3, zorder=3.5 + upright / 5)
    meeting = Counter(at for step in steps for at in step)
    meeting.update(at for pins in layout.parts.values() for at in pins.values())
    for at, count in meeting.items():
        if count > 2 or at in layout.pins():
            disc(axes, at, 0.24, colour_of(nets[at]), 7.5)
    for number, join in enumerate(joins(build, layout), 1):
        mine = [step for step in steps if step[0] in join.places]
        # Two legs that are soldered straight together have no wire.
        mine = mine or [(at, at) for at in meeting if at in join.places]
        (x1, y1), (x2, y2) = max(mine, key=lambda step: math.dist(*step))
        badge(axes, (0.55 * x1 + 0.45 * x2, 0.55 * y1 + 0.45 * y2), number, join.net)


def draw_key(axes: Axes, at: Point, build: Build, layout: Layout) -> None:
    x, y = at
    rules = "Wires that cross without a dot do not touch."
    write(axes, at, f"Join these. {rules}", 10, ha="left")
    y += 0.3
    for number, join in enumerate(joins(build, layout), 1):
        badge(axes, (x + 0.4, y + LINE), number, join.net)
        for line in textwrap.wrap(in_words(build, layout, join), 125):
            y += LINE
            write(axes, (x + 1.3, y), line, 10, ha="left")


def draw(named: NamedBuild, layout: Layout) -> Figure:
    build = named.parts
    check_layout(build, layout)
    xs, ys = zip(*(at for wire in layout.wires for at in wire))
    left, top, right, bottom = min(xs) - 2, -9, 40, max(ys) + 24
    inches = PIXELS_A_UNIT / 100
    figure = Figure(figsize=((right - left) * inches, (bottom - top) * inches), dpi=100)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(left, right), ylim=(bottom, top))
    axes.axis("off")
    write(axes, (left + 1, -5.5), f"{named.title}\n", 14, ha="left", weight="bold")
    write(axes, (left + 1, -4.9), "Seen from above. Not to scale.", 10, ha="left")
    draw_board(axes, layout.board, set(zip(xs, ys)))
    for part in build[1:]:
        DRAWERS.get(part.item.kind, draw_two_legs)(axes, part, layout.parts[part.ref])
    draw_wires(axes, build, layout)
    draw_key(axes, (left + 1, max(ys) + 2.5), build, layout)
    return figure
