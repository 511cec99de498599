"""Draw the breadboard from above, with every part in its holes."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hardware.circuit import breadboard
from hardware.circuit.breadboard import Layout, position, strip
from hardware.circuit.joins import nets_at
from hardware.circuit.parts import Build, Part, find, leg_name
from hardware.diagrams.part_pictures import colour_of, disc, slab, two_legged, write


def dot(axes: Axes, hole: str, colour: str = "silver") -> None:
    disc(axes, position(hole), 0.22, colour)


def blank_board(axes: Axes) -> None:
    slab(axes, (15.5, 0), (32, 20), "#f7f7f2", 0)
    columns = range(1, breadboard.COLUMNS + 1)
    for row, y in breadboard.ROWS.items():
        axes.plot(columns, [y] * len(columns), "o", ms=4, color="#999", zorder=2)
        for x in (0.05, 30.95):
            write(axes, (x, y), row, 10, weight="bold", zorder=2)
        if len(row) == 2:
            axes.plot((1, 30), (y, y), color="#f3c4c4" if "+" in row else "#c4d4f3", lw=9, zorder=1)
    for column in columns:
        for side in (-1, 1):
            axes.plot((column, column), (1.5 * side, 5.5 * side), color="#e6e2d4", lw=9, zorder=1)
            write(axes, (column, 9.45 * side), str(column), zorder=2)


def draw_part(axes: Axes, part: Part, holes: dict[str, str]) -> None:
    spots = {pin: position(hole) for pin, hole in holes.items()}
    if part.item.kind == "pico":
        slab(axes, (10.5, 0), (20.1, 8.2), "#2e8b57")
        slab(axes, (1.1, 0), (1.8, 2.4), "silver", 4)
        write(axes, (1, 0), "USB")
        write(axes, (10.5, 0), "U1  Raspberry Pi Pico", 13, color="white")
        for hole, pin in breadboard.PICO_HOLES.items():
            x, y = position(hole)
            dot(axes, hole)
            write(axes, (x, y * 0.66), pin, 7.5, color="white", rotation=90)
    elif part.item.kind == "amplifier":
        x, y = spots["SD"]
        slab(axes, (x, y + 3.9), (5.3, 9), "#2f5fb3", 6)
        write(axes, (x, y + 4.5), "U2\namplifier", 11, color="white")
        write(axes, (x, y + 7.4), "+       \N{MINUS SIGN}\nto the speaker", 9, color="white")
        for pin, (x, y) in spots.items():
            write(axes, (x, y + 1), pin, color="white", rotation=90)
    else:
        (x1, y1), (x2, y2) = spots.values()
        two_legged(axes, part, (x1, y1), (x2, y2))
        past_bands = 0.65 if part.item.kind == "resistor" else 0
        share = 0.5 + past_bands / abs(x2 - x1 + y2 - y1)
        at = (x1 + (x2 - x1) * share, y1 + (y2 - y1) * share)
        write(axes, at, part.ref, 8.5, rotation=90 if x1 == x2 else 0, weight="bold")
    for hole in holes.values():
        dot(axes, hole)


def draw_lead(axes: Axes, hole: str, part: Part, pin: str) -> None:
    x, y = position(hole)
    colour = colour_of(part.nets[pin])
    # It leaves between two columns, so that it hides no hole.
    axes.plot((x, x + 0.5, x + 0.5), (y, y - 0.5, -10.6), color=colour, lw=2.2, zorder=6.5)
    dot(axes, hole, colour)
    write(axes, (x + 0.5, -10.8), f"{part.ref}\n{leg_name(part, pin)}", 9, va="top")


def draw(build: Build, layout: Layout) -> Figure:
    breadboard.check_layout(build, layout)
    figure = Figure(figsize=(13.5, 9.6), dpi=100)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(-1.5, 37), ylim=(-13, 14.5), aspect="equal")
    axes.axis("off")
    blank_board(axes)
    nets = nets_at(build, layout.links())
    for ref, holes in layout.parts.items():
        draw_part(axes, find(build, ref), holes)
    for wire in layout.wires:
        colour = colour_of(nets[strip(wire[0])])
        axes.plot(*zip(*map(position, wire)), color=colour, lw=3, zorder=6.5)
        for hole in wire:
            dot(axes, hole, colour)
    for hole, lead in layout.leads.items():
        ref, pin = lead.split(".")
        draw_lead(axes, hole, find(build, ref), pin)
    key = [f"{ref}  {find(build, ref).item.name}" for ref in sorted(layout.parts) if ref[0] != "U"]
    write(axes, (31.9, 0), "\n".join(key), 10, ha="left", linespacing=1.6)
    return figure
