"""Experiments on the simple toy's fuse: what it does in a short, and what it costs a bark."""

from dataclasses import dataclass, replace

from hardware.circuit import simple
from hardware.circuit.parts import Build, two_legs
from hardware.circuit.stock import Item
from hardware.simulation.corners import LEAST_PTC_OHMS, MOST_PTC_OHMS, NO_PTC_OHMS, TYPICAL, Corner
from hardware.simulation.simple_power import DRAWN, SIMPLE_BUILDS, VSYS
from hardware.simulation.sound import BARK_HZ
from hardware.simulation.spice import World, simulate

SHORT = Item("resistor", "", "", "", 0, 0.1, 1)  # the holder's springs and leads
SHORT_S = 120
HOLD_AMPS = 0.5

# The ohms are those of the virtual toy's cells. Below this voltage she turns herself down.
TIRED = replace(TYPICAL, name="tired alkaline", cell_volts=3.45, cell_ohms=1.9)
PACKS = (
    replace(TYPICAL, name="new NiMH", cell_volts=4.2, cell_ohms=0.09),
    replace(TYPICAL, name="new lithium", cell_volts=5.4, cell_ohms=0.36),
    replace(TYPICAL, name="new alkaline", cell_volts=4.74, cell_ohms=0.45),
    TIRED,
)


@dataclass(frozen=True)
class Short:
    first_amps: float
    trip_s: float  # until the current is under what the fuse holds; infinity if it never is
    last_amps: float


def short_circuit(corner: Corner, net: str = "FUSED") -> Short:
    """Join that net to ground, for two minutes."""
    shorted = (*simple.SUPPLY, two_legs("Rshort", SHORT, net, "GND", ""))
    trace = simulate(shorted, corner, World(), f"tran 10m {SHORT_S} 0 50m uic", DRAWN)
    return Short(trace[DRAWN].max(), trace.falls(DRAWN, HOLD_AMPS, 0), trace.at(DRAWN, SHORT_S))


def least_supply_volts(build: Build, corner: Corner) -> float:
    """Under a full-scale tone at a bark's lowest pitch, which asks more of the cells than a bark.

    The transistor is on for half of each wave, which is more than its pulses add up to.
    """
    wave_s = 1 / BARK_HZ[0]
    square = f"pulse(0 1 0.02 10u 10u {wave_s / 2} {wave_s})"
    switched = any(part.ref == "Q6" for part in build)
    world = World(want_amplifier="1", pwm=square if switched else f"sin(0.5 0.5 {BARK_HZ[0]} 0.02)")
    booted = replace(corner, boot_s=0.01)
    return float(simulate(build, booted, world, "tran 20u 0.04 0.02 20u uic", VSYS)[VSYS].min())


def tables() -> str:
    lines = [
        "| Three cells, shorted | With no fuse, A | At first, A | F1 trips after, s | Then, A |",
        "|---|--:|--:|--:|--:|",
    ]
    for pack in PACKS:
        bare = short_circuit(pack, "CELLS")
        seen = [short_circuit(replace(pack, ptc_ohms=o)) for o in (LEAST_PTC_OHMS, MOST_PTC_OHMS)]
        lines.append(
            f"| {pack.name} | {bare.last_amps:.1f} | {max(s.first_amps for s in seen):.1f} "
            f"| {max(s.trip_s for s in seen):.0f} | {max(s.last_amps for s in seen):.2f} |"
        )
    fuses = {"With no fuse": NO_PTC_OHMS, "Typical F1": TYPICAL.ptc_ohms, "Worst F1": MOST_PTC_OHMS}
    lines += [
        "",
        f"| The board's least supply on tired cells, V | {' | '.join(fuses)} |",
        "|---|--:|--:|--:|",
    ]
    for name, build in SIMPLE_BUILDS.items():
        volts = (least_supply_volts(build, replace(TIRED, ptc_ohms=o)) for o in fuses.values())
        lines.append(f"| `{name}` | {' | '.join(f'{each:.2f}' for each in volts)} |")
    return "\n".join(lines)
