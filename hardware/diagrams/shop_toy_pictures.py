"""The pictures for reviving a shop toy. They show a method, and no real toy."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

from hardware.circuit import pinouts
from hardware.diagrams.part_pictures import Point, disc, leg, slab, write

RED, BLACK, BLUE, BROWN = "#d62020", "#111", "#1f66e0", "#8b5a2b"
AA_MM = (14.5, 50.5)


def sheet(width: float, height: float, pixels_a_unit: float = 25) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(width * pixels_a_unit / 100, height * pixels_a_unit / 100), dpi=100)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.axis("off")
    return figure, axes


def wire(axes: Axes, colour: str, *points: Point) -> None:
    axes.plot(*zip(*points), color=colour, lw=3, zorder=3.5)


# Each of these has its two terminals at the bottom, a unit to each side of its middle.
def battery_bay(axes: Axes, x: float, y: float) -> None:
    slab(axes, (x, y - 2.6), (4.8, 5.2), "#333", 4)
    for column in (-1, 0, 1):
        slab(axes, (x + 1.45 * column, y - 3), (1.2, 3.8), "#d9a441", 5)
    for side, sign in ((-1, "+"), (1, "\N{MINUS SIGN}")):
        write(axes, (x + side, y - 0.6), sign, 11, color="white", weight="bold")


def speaker(axes: Axes, x: float, y: float) -> None:
    for radius, colour in ((2.4, "#999"), (2, "#444"), (0.8, "#222")):
        disc(axes, (x, y - 2.3), radius, colour, 5)


def switch(axes: Axes, x: float, y: float) -> None:
    slab(axes, (x, y - 1.6), (3.4, 1.6), "#bbb", 5)
    slab(axes, (x, y - 2.8), (1.2, 1.2), "#222", 4)
    for side in (-1, 1):
        leg(axes, (x + side, y - 1), (x + side, y))


def inside() -> Figure:
    figure, axes = sheet(36, 20)
    kept = (
        (battery_bay, 7, "Battery bay: keep it if it\ntakes AA or AAA cells", (RED, BLACK)),
        (switch, 18, "Switch under her back:\nkeep it", (BLUE, BLUE)),
        (speaker, 29, "Speaker: keep it if it\nis 4 Ω or more", (BROWN, BROWN)),
    )
    for n, (draw, x, caption, colours) in enumerate(kept):
        draw(axes, x, 8)
        write(axes, (x, 1.4), caption, 11)
        for side, colour in zip((-1, 1), colours):
            pad, turn = 14 + 4 * n + side * 0.7, 10.5 + side * (n - 1) * 0.5
            wire(axes, colour, (x + side, 8), (x + side, turn), (pad, turn + 1), (pad, 14.5))
            disc(axes, (pad, 14.5), 0.3, "silver")
    slab(axes, (18, 16), (12, 4), "#8a6d2f")
    disc(axes, (18, 16.4), 1, BLACK)
    axes.plot((11.5, 24.5), (13.2, 13.2), "--", color=RED, lw=2, zorder=8)
    write(axes, (25, 13.2), "Label each wire, and cut it here", 11, ha="left", color=RED)
    write(axes, (18, 18.8), "The old board, often with a black blob: take it out", 11)
    return figure


def meter_tests() -> Figure:
    figure, axes = sheet(39, 21)
    tests = (
        (switch, "1. The switch", "Ω", "Released: open, shown as OL or 1\nPressed: a low reading"),
        (speaker, "2. The speaker", "Ω", "A little under the ohms\nmarked on its back"),
        (
            battery_bay,
            "3. The bay, with new cells",
            "DC V",
            "About 1.5 V a cell. No minus\nsign: the red probe is on +",
        ),
    )
    for n, (draw, title, dial, expected) in enumerate(tests):
        x = 6.5 + 13 * n
        write(axes, (x, 1), title, 12, weight="bold")
        draw(axes, x, 7.5)
        slab(axes, (x, 14), (5, 6.4), "#f2c230")
        slab(axes, (x, 12.4), (3.8, 1.6), "#d6e2d0", 4)
        disc(axes, (x, 15), 1.3, "#333", 4)
        write(axes, (x, 15), dial, 11, color="white", weight="bold")
        for side, colour in ((-1, RED), (1, BLACK)):
            out = x + 3.8 * side
            wire(axes, colour, (x + 2.5 * side, 16.5), (out, 16.5), (out, 10), (x + side, 7.7))
            disc(axes, (x + side, 7.7), 0.28, colour)
        write(axes, (x, 18.8), expected, 11)
    return figure


def sizes() -> Figure:
    """In millimetres."""
    figure, axes = sheet(160, 78, 6)
    for n, pinout in enumerate((pinouts.PICO, pinouts.ZERO, pinouts.XIAO)):
        x, (across, along) = 20 + 40 * n, pinout.size_mm
        slab(axes, (x, 8 + along / 2), (across, along), "#23704a")
        slab(axes, (x, 10), (8, 6), "silver", 4)
        write(axes, (x, 10), "USB", 9)
        write(axes, (x, 14 + along), f"{pinout.name}\n{across:g} x {along:g} mm", 11)
    corner = (140 - AA_MM[0] / 2, 8)
    axes.add_patch(FancyBboxPatch(corner, *AA_MM, "round,pad=0,rounding_size=1.5", fc="#d9a441"))
    write(axes, (140, 14 + AA_MM[1]), "An AA cell,\nto the same scale", 11)
    return figure
