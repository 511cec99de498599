"""Turn a build into a SPICE netlist, and run it in ngspice."""

import tempfile
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from hardware import programs
from hardware.circuit.parts import GPIO_NETS, Build, Part
from hardware.simulation.corners import TYPICAL, Corner
from motherdog_tools.host.errors import CheckFailed

Wave = NDArray[np.float64]
Span = tuple[float, float]  # from and until, in seconds

MODELS = Path(__file__).parent  # every .lib file here is included
AWAKE_WATTS = 0.1  # a Pico running MicroPython takes about 20 mA at 5 V
EDGE_S = 20e-6

PIN_ORDER = {
    "pico": ("VBUS", "VSYS", "3V3", "GND", *GPIO_NETS),
    "amplifier": ("A+", "A-", "SD", "VIN", "GND", "+", "-"),
    "sensor": ("VIN", "GND", "SDA", "SCL", "LED"),
    "pfet": ("D", "G", "S"),
    "npn": ("C", "B", "E"),
}
PRIMITIVES = {"npn": "bc547b", "diode": "d1n4148", "schottky": "bat85", "led": "red_led"}


def card(part: Part, corner: Corner) -> str:
    item = part.item
    pins = item.pins or PIN_ORDER.get(item.kind, ("1", "2"))
    nets = {"VBUS": "VBUS", **part.nets}  # the cable reaches it, whether or not a wire does
    nodes = " ".join(nets.get(pin, f"unused_{pin}") for pin in pins)  # ngspice knows GND
    if item.tolerance:
        value = item.value * (1 + item.tolerance * corner.leanings.get(part.ref, 0))
        if item.kind == "electrolytic":
            return f"X{part.ref} {nodes} electrolytic farads={value:.4g}"
        return f"{part.ref} {nodes} {value:.4g}"
    if item.kind in PRIMITIVES:
        return f"{part.ref} {nodes} {PRIMITIVES[item.kind]}"
    return f"X{part.ref} {nodes} {item.kind}"


def netlist(build: Build, corner: Corner = TYPICAL, models: str = ".") -> str:
    numbers = {k: v for k, v in asdict(corner).items() if isinstance(v, int | float)}
    lines = [f".param {name}={value:g}" for name, value in numbers.items()]
    lines.append(f".temp {corner.celsius}")
    lines += [f'.include "{models}/{path.name}"' for path in sorted(MODELS.glob("*.lib"))]
    return "\n".join([*lines, *(card(part, corner) for part in build)]) + "\n"


def during(*spans: Span) -> str:
    """A source that is 1 during these spans and 0 otherwise."""
    points = [f"{a:.7f} 0 {a + EDGE_S:.7f} 1 {b:.7f} 1 {b + EDGE_S:.7f} 0" for a, b in spans]
    return f"pwl(0 0 {' '.join(points)})"


@dataclass(frozen=True)
class World:
    """What the child, the cable and the firmware do, each as a SPICE source."""

    finger: str = "0"
    cable: str = "0"
    slide: str = "1"  # the simple toy's switch
    want_hold: str = "0"
    want_amplifier: str = "0"
    want_led: str = "0"
    pwm: str = "0"
    watts: str = str(AWAKE_WATTS)
    usb_volts: str = "5.25"  # the most that a port may give

    def cards(self) -> str:
        sources = [f"V{name} {name} 0 {source}" for name, source in asdict(self).items()]
        return "\n".join([*sources, "Bcable usb_volts VBUS i = v(cable) * v(usb_volts, VBUS) * 5"])


class Trace:
    """Probed values against time, or against frequency."""

    def __init__(self, probes: Sequence[str], table: Wave) -> None:
        self.axis: Wave = table[:, 0]
        self._waves = dict(zip(probes, table[:, 1:].T))

    def __getitem__(self, probe: str) -> Wave:
        wave: Wave = self._waves[probe]
        return wave

    def at(self, probe: str, when: float) -> float:
        return float(np.interp(when, self.axis, self[probe]))

    def within(self, probe: str, start: float, end: float) -> Wave:
        """Evenly spaced, so that a mean is a mean over time."""
        return np.asarray(np.interp(np.linspace(start, end, 20_001), self.axis, self[probe]))

    def falls(self, probe: str, level: float, after: float) -> float:
        """When the probe is first under the level; infinity if it never is."""
        under = np.flatnonzero((self.axis > after) & (self[probe] < level))
        return float(self.axis[under[0]]) if len(under) else np.inf


def simulate(build: Build, corner: Corner, world: World, analysis: str, *probes: str) -> Trace:
    deck = [
        "Mother Dog",
        netlist(build, corner, str(MODELS)),
        world.cards(),
        ".options method=gear itl4=200 abstol=1e-8 rshunt=1e12",
        ".control",
        "set num_threads=1 wr_singlescale",
        analysis,
        *(f"let probe{n} = {probe}" for n, probe in enumerate(probes)),
        "wrdata trace " + " ".join(f"probe{n}" for n in range(len(probes))),
        "quit",
        ".endc",
        ".end",
    ]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "deck.cir").write_text("\n".join(deck), encoding="utf-8")
        said = programs.run("ngspice", "-n", "-b", "deck.cir", folder=folder)
        # ngspice exits with 0 even when it gave up halfway.
        if "aborted" in said or "error" in said.lower() or not (folder / "trace").exists():
            raise CheckFailed(f"ngspice gave up on the {corner.name} corner:\n{said[-2000:]}")
        return Trace(probes, np.loadtxt(folder / "trace", ndmin=2))


def netlist_file(name: str, build: Build) -> str:
    """The text of a build's file in lists/."""
    title = f"* Mother Dog's {name} build, for ngspice. Made from circuit/builds.py: do not edit.\n"
    return title + netlist(build, models="../simulation")
