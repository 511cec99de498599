"""Experiments on the simple toy's supply. Each returns what a meter would show."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from hardware.circuit.builds import BUILDS
from hardware.circuit.parts import Build, find
from hardware.simulation.corners import TYPICAL, Corner
from hardware.simulation.spice import Trace, World, during, simulate

SIMPLE_BUILDS = {
    name: named.parts
    for name, named in BUILDS.items()
    if any(part.item.kind == "slide" for part in named.parts)
}
DRAWN = "-i(v.xbt1.vcells)"
VSYS, RAIL = "v(VSYS)", "v(RAIL)"
SETTLED_S, END_S = 0.6, 1.0

# The diode leaks most when it is warm, and when it has the most volts across it.
WARM_AND_EMPTY = replace(TYPICAL, name="warm, empty", celsius=40, cell_volts=2.0)
WARM_AND_NEW = replace(TYPICAL, name="warm, new", celsius=40, cell_volts=5.4, cell_ohms=0.1)


def gpio_probes(build: Build) -> list[str]:
    return [f"v({net})" for pin, net in find(build, "U1").nets.items() if pin.startswith("GP")]


def watch(build: Build, corner: Corner, world: World, *probes: str) -> Trace:
    """Fit the cells, and wait. 3V3 becomes RAIL, because a probe cannot begin with a digit."""
    parts = tuple(
        replace(part, nets={pin: net.replace("3V3", "RAIL") for pin, net in nets.items()})
        for part in build
        for nets in [{"3V3": "3V3", **part.nets}]  # a board has that pin, wired or not
    )
    return simulate(parts, corner, world, f"tran {END_S / 200} {END_S} uic", *probes)


def charging_amps(build: Build, corner: Corner, switched_on: bool) -> float:
    """What USB drives into the cells."""
    trace = watch(build, corner, World(cable="1", slide=str(int(switched_on))), DRAWN)
    return float(-trace.within(DRAWN, SETTLED_S, END_S).min())


@dataclass(frozen=True)
class Reversed:
    amps: float
    supply_volts: float  # the lowest
    gpio_volts: float


def reversed_cells(build: Build, corner: Corner, cable: bool) -> Reversed:
    """Put the whole pack in backwards, switch her on, and press her."""
    world = World(finger=during((0.7, 0.9)), cable=str(int(cable)))
    gpios = gpio_probes(build)
    trace = watch(build, replace(corner, cell_volts=-corner.cell_volts), world, DRAWN, VSYS, *gpios)
    return Reversed(
        amps=abs(trace.within(DRAWN, SETTLED_S, END_S)).max(),
        supply_volts=trace[VSYS].min(),
        gpio_volts=min(trace[gpio].min() for gpio in gpios),
    )


@dataclass(frozen=True)
class Off:
    amps: float
    gpio_volts: float  # the highest


def switched_off(build: Build, corner: Corner) -> Off:
    """Leave the cells in, and press her."""
    gpios = gpio_probes(build)
    trace = watch(build, corner, World(slide="0", finger=during((0.7, 0.9))), DRAWN, *gpios)
    return Off(abs(trace[DRAWN]).max(), max(abs(trace[gpio]).max() for gpio in gpios))


def overshoot_volts(build: Build, corner: Corner, cable: bool) -> float:
    """The most by which a GPIO stands above 3V3 as she boots and runs. Over 0.3 V feeds it."""
    above = [f"{gpio} - {RAIL}" for gpio in gpio_probes(build)]
    trace = watch(build, corner, World(cable=str(int(cable))), *above)
    return float(max(trace.within(probe, 0.01, END_S).max() for probe in above))


@dataclass(frozen=True)
class Awake:
    lost_volts: float  # between the cells and the board
    rail_volts: float
    socket_volts: float  # on the empty USB socket


def awake(build: Build, corner: Corner) -> Awake:
    probes = ("v(CELLS) - v(VSYS)", RAIL, "v(VBUS)")
    trace = watch(build, corner, World(), *probes)
    return Awake(*(trace.at(probe, END_S) for probe in probes))


def divider_volts(build: Build, corner: Corner, cable: bool = False) -> float:
    trace = watch(build, corner, World(cable=str(int(cable))), "v(BATTERY)")
    return trace.at("v(BATTERY)", END_S)


def table() -> str:
    def row(name: str, worst: Corner, read: Callable[[Build, Corner], float], unit: str) -> str:
        scale = {"µA": 1e6, "V": 1}[unit]
        found = [
            max((read(b, c) for b in SIMPLE_BUILDS.values()), key=abs) for c in (TYPICAL, worst)
        ]
        cells = [f"{float(f'{round(value * scale, 2) + 0.0:.2g}'):g}" for value in found]
        return f"| {name} | {' | '.join(cells)} | {unit} |"

    empty, new = WARM_AND_EMPTY, WARM_AND_NEW
    lines = [
        "| Simulated, the worst of the five builds | 25 °C | 40 °C | Unit |",
        "|---|--:|--:|---|",
        row("USB into the cells, off", empty, lambda b, c: charging_amps(b, c, False), "µA"),
        row("USB into the cells, on", empty, lambda b, c: charging_amps(b, c, True), "µA"),
        row("Reversed pack: current", new, lambda b, c: reversed_cells(b, c, True).amps, "µA"),
        row(
            "Reversed pack: the board's supply pin",
            new,
            lambda b, c: reversed_cells(b, c, False).supply_volts,
            "V",
        ),
        row(
            "Reversed pack: lowest GPIO",
            new,
            lambda b, c: reversed_cells(b, c, False).gpio_volts,
            "V",
        ),
        row("Switched off: highest GPIO", new, lambda b, c: switched_off(b, c).gpio_volts, "V"),
        row("Lost in F1 and D4, awake", new, lambda b, c: awake(b, c).lost_volts, "V"),
    ]
    return "\n".join(lines)
