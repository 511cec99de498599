"""Draw parts as they look on the bench. A unit is about the distance between two pins."""

import math

from matplotlib.axes import Axes
from matplotlib.patches import Circle, FancyBboxPatch

from hardware.circuit.parts import Part

Point = tuple[float, float]

BANDS = ("black", "#7b3f00", "red", "darkorange", "gold", "green", "blue", "violet", "grey", "w")
BODIES = {  # length, width and colour
    "resistor": (2.3, 0.7, "#e6c995"),
    "capacitor": (1.5, 0.75, "#f2b233"),
    "diode": (1.5, 0.55, "#f08a5d"),
    "rectifier": (2.2, 0.95, "#222"),
    "led": (1.2, 1.2, "#ff4040"),
}
WIRE_COLOURS = {
    "GND": "#111",
    **dict.fromkeys(("CELLS", "FUSED", "SWITCHED", "VSYS", "3V3"), "#d62020"),
    **dict.fromkeys(("BUTTON", "I2S_CLOCK"), "#1f66e0"),
    **dict.fromkeys(("AMPLIFIER", "COLLECTOR"), "#f08000"),
    **dict.fromkeys(("BATTERY", "I2S_WORD", "OUT_N"), "#8a2be2"),
    **dict.fromkeys(("COIL", "OUT_P", "GAIN"), "#8b5a2b"),
}


def colour_of(net: str) -> str:
    return WIRE_COLOURS.get(net, "#14963c")


def write(axes: Axes, at: Point, text: str, size: float = 8, **style: object) -> None:
    axes.text(*at, text, {"size": size, "ha": "center", "va": "center", "zorder": 9, **style})


def slab(axes: Axes, centre: Point, size: Point, colour: str, layer: float = 3) -> None:
    corner = (centre[0] - size[0] / 2, centre[1] - size[1] / 2)
    shape = "round,pad=0,rounding_size=0.25"
    axes.add_patch(FancyBboxPatch(corner, *size, shape, fc=colour, ec="#444", lw=0.6, zorder=layer))


def disc(axes: Axes, centre: Point, radius: float, colour: str, layer: float = 7) -> None:
    axes.add_patch(Circle(centre, radius, fc=colour, ec="#333", lw=0.6, zorder=layer))


def leg(axes: Axes, *points: Point) -> None:
    axes.plot(*zip(*points), color="#777", lw=2, zorder=4)


def resistor_bands(part: Part) -> list[str]:
    """A 1% resistor has three figures before its multiplier, and any other has two."""
    figures = 3 if part.item.tolerance <= 0.01 else 2
    mantissa, exponent = f"{part.item.value:.{figures - 1}e}".replace(".", "").split("e")
    zeros = int(exponent) - figures + 1
    return [*(BANDS[int(figure)] for figure in mantissa), BANDS[zeros] if zeros >= 0 else "#b8912f"]


def two_legged(axes: Axes, part: Part, first: Point, second: Point) -> None:
    (x1, y1), (x2, y2) = first, second
    span, upright = math.dist(first, second), x1 == x2
    length, width, colour = BODIES[part.item.kind]

    def along(offset: float) -> Point:
        share = 0.5 + offset / span
        return x1 + (x2 - x1) * share, y1 + (y2 - y1) * share

    def band(offset: float, shade: str) -> None:
        x, y = along(offset)
        dx, dy = (width / 2, 0) if upright else (0, width / 2)
        ends = (x - dx, x + dx), (y - dy, y + dy)
        axes.plot(*ends, color=shade, lw=3.5, zorder=6, solid_capstyle="butt")

    leg(axes, first, second)
    slab(axes, along(0), (width, length) if upright else (length, width), colour, 5)
    if part.item.kind == "resistor":
        for n, shade in enumerate(resistor_bands(part)):
            band(-0.9 + 0.28 * n, shade)
    if part.item.kind in ("diode", "rectifier"):
        band(length / 3, "black" if part.item.kind == "diode" else "white")
    if part.item.kind == "led":
        write(axes, (x1 - 0.55, y1), "+", 13, color="red", weight="bold")
