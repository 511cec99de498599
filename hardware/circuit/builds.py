"""The one description of the circuit. Every picture, list and simulation is made from it."""

from dataclasses import dataclass, replace

from hardware.circuit import stock
from hardware.circuit.stock import Item, ceramic, electrolytic, resistor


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


def two_legs(ref: str, item: Item, first: str, second: str, job: str) -> Part:
    """Leg 1 is the anode, or the + side, of a part that has one."""
    return Part(ref, item, {"1": first, "2": second}, job)


def npn(ref: str, collector: str, base: str, job: str) -> Part:
    return Part(ref, stock.NPN, {"C": collector, "B": base, "E": "GND"}, job)


def pico(*nets: str) -> Part:
    pins = {"VBUS": "VBUS", "VSYS": "VSYS", "3V3": "3V3", "GND": "GND", **GPIO_NETS}
    return Part("U1", stock.PICO, {p: n for p, n in pins.items() if n in nets}, "runs the firmware")


def amplifier(supply: str) -> Part:
    nets = {"A+": "AUDIO", "A-": "GND", "SD": "AMPLIFIER", "VIN": supply, "GND": "GND"}
    return Part("U2", stock.AMPLIFIER, {**nets, "+": "OUT_P", "-": "OUT_N"}, "drives the speaker")


VOICE = (
    two_legs("C1", ceramic(47e-9, "Vishay K473K15X7RF5TH5"), "SPEAKER", "AC", "blocks the thump"),
    two_legs("R1", resistor(10e3), "AC", "SMOOTH", "first filter stage"),
    two_legs(
        "C2", ceramic(4.7e-9, "Vishay K472K15X7RF5TH5"), "SMOOTH", "GND", "first filter stage"
    ),
    two_legs("R2", resistor(10e3), "SMOOTH", "AUDIO", "second filter stage"),
    two_legs("C3", ceramic(22e-9, "Vishay K223K15X7RF5TH5"), "AUDIO", "GND", "second filter stage"),
    two_legs("R3", resistor(1.5e3), "AUDIO", "GND", "caps the loudness"),
    two_legs("LS1", stock.SPEAKER, "OUT_P", "OUT_N", "barks"),
    two_legs("R4", resistor(470), "LED", "ANODE", "sets the LED's current"),
    two_legs("D1", stock.LED, "ANODE", "GND", "blinks with each bark"),
)

SUPPLY = (
    two_legs("BT1", stock.CELLS, "CELLS", "GND", "holds the cells"),
    two_legs("F1", stock.FUSE, "CELLS", "FUSED", "opens on a short circuit"),
    Part(
        "Q1", stock.P_FET, {"D": "FUSED", "G": "VBUS", "S": "VB"}, "blocks USB and reversed cells"
    ),
    Part("Q2", stock.P_FET, {"D": "VSYS", "G": "GATE", "S": "VB"}, "switches the power"),
    two_legs("R5", resistor(470e3), "VB", "GATE", "keeps Q2 off"),
    two_legs("C4", electrolytic(220e-6, "Panasonic ECA-1AM221"), "VSYS", "GND", "feeds a bark"),
    two_legs("R6", resistor(2.2e3), "VBUS", "USB", "senses USB"),
    two_legs("R7", resistor(3.3e3), "USB", "GND", "senses USB"),
    two_legs("C5", electrolytic(22e-6, "Panasonic ECA-1EM220"), "VBUS", "GND", "delays Q1"),
    two_legs("R8", resistor(100e3), "AMPLIFIER", "GND", "keeps the amplifier off at boot"),
)

# C6 passes only the start of a press, so a jammed button cannot keep the power on.
LATCH = (
    two_legs("SW1", stock.BUTTON, "VB", "PRESS", "her back"),
    two_legs("D3", stock.SCHOTTKY, "PRESS", "FEED", "stops C6 from drawing out a press"),
    two_legs("R9", resistor(470), "FEED", "EDGE", "spares the switch's contacts"),
    two_legs("R17", resistor(100e3), "EDGE", "GND", "empties C6 for the next press"),
    two_legs("C6", ceramic(2.2e-6, "TDK FG24X7R1E225KRT06"), "EDGE", "KICK", "passes one kick"),
    two_legs("R10", resistor(22e3), "KICK", "GND", "ends the kick"),
    two_legs("D2", stock.DIODE, "KICK", "TAP", "traps the kick in C7"),
    two_legs("C7", ceramic(1e-6, "TDK FG28X7R1E105KRT06"), "TAP", "GND", "remembers the tap"),
    two_legs("R11", resistor(2.2e6), "TAP", "GND", "forgets the tap"),
    two_legs("R12", resistor(2.2e6), "TAP", "BASE3", "feeds Q3"),
    npn("Q3", "GATE", "BASE3", "holds the power during boot"),
    two_legs("R13", resistor(100e3), "HOLD", "BASE4", "feeds Q4"),
    two_legs("R14", resistor(100e3), "BASE4", "GND", "keeps Q4 off"),
    npn("Q4", "GATE", "BASE4", "holds the power for the firmware"),
    two_legs("R15", resistor(220e3), "PRESS", "BASE5", "feeds Q5"),
    two_legs("R16", resistor(220e3), "BASE5", "GND", "keeps Q5 off"),
    npn("Q5", "BUTTON", "BASE5", "tells the Pico of a press, and cannot feed it"),
)

SENSOR = Part(
    "U3",
    stock.SENSOR,
    {"VIN": "3V3", "GND": "GND", "SDA": "SDA", "SCL": "SCL", "LED": "LAMP"},
    "optional: sniffs bones",
)

# On 3V3 the amplifier board's own pull-up cannot lift the GPIO too high, so it is used as sold.
BREADBOARD: Build = (
    pico("3V3", "GND", "BUTTON", "LED", "SPEAKER", "AMPLIFIER"),
    amplifier("3V3"),
    *VOICE,
    two_legs("SW1", stock.BUTTON, "BUTTON", "GND", "her back"),
)

TOY: Build = (
    pico("VBUS", "VSYS", "3V3", "GND", *GPIO_NETS.values()),
    amplifier("VSYS"),
    *VOICE,
    *SUPPLY,
    *LATCH,
    SENSOR,
)

BUILDS = {"breadboard": BREADBOARD, "toy": TOY}


def find(build: Build, ref: str) -> Part:
    return next(part for part in build if part.ref == ref)


def swap(build: Build, ref: str, item: Item | None) -> Build:
    """The same build with another item in one place, or with nothing there."""
    find(build, ref)
    if item is None:
        return tuple(part for part in build if part.ref != ref)
    return tuple(replace(part, item=item) if part.ref == ref else part for part in build)
