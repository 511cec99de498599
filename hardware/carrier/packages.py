"""What each part of the circuit is on the board: its footprint, its pads and its label.

circuit/toy.py gives the source of each pin order, and a test holds them to KiCad's symbols.
"""

from dataclasses import dataclass, field

from hardware.circuit import pinouts
from hardware.circuit.parts import Build, Part
from hardware.circuit.stock import Item
from hardware.circuit.toy import CARRIER, SOCKETS

HEADER = [*pinouts.PICO.left, *reversed(pinouts.PICO.right)]


@dataclass(frozen=True)
class Package:
    footprint: str  # in KiCad's library
    size: str  # as a shop names it
    pins: list[str] = field(default_factory=lambda: ["1", "2"])  # the part's pin on each pad


SOT_23 = "Package_TO_SOT_SMD:SOT-23_Handsoldering"
CATHODE_FIRST = ["2", "1"]
PACKAGES = {
    "resistor": Package("Resistor_SMD:R_0805_2012Metric_Pad1.20x1.40mm_HandSolder", "0805"),
    "capacitor": Package("Capacitor_SMD:C_0805_2012Metric_Pad1.18x1.45mm_HandSolder", "0805"),
    "fuse": Package("Fuse:Fuse_1812_4532Metric_Pad1.30x3.40mm_HandSolder", "1812"),
    "diode": Package("Diode_SMD:D_SOD-123", "SOD-123", CATHODE_FIRST),
    "schottky": Package("Diode_SMD:D_SOD-323_HandSoldering", "SOD-323", CATHODE_FIRST),
    "pfet": Package(SOT_23, "SOT-23", ["G", "S", "D"]),
    "npn": Package(SOT_23, "SOT-23", ["B", "E", "C"]),
    "pam8302a": Package(
        "Package_SO:SOIC-8_3.9x4.9mm_P1.27mm",
        "SO-8",
        ["SD", "NC", "IN+", "IN-", "OUT+", "VDD", "GND", "OUT-"],
    ),
    "pico": Package("Module:RaspberryPi_Pico_Common_THT", "2.54 mm", HEADER),
    "test point": Package("TestPoint:TestPoint_THTPad_D2.0mm_Drill1.0mm", "hole", ["1"]),
}
CANS = {"C4": "6.3x7.7", "C5": "5x5.4"}

# These are the assembler's numbers, checked against a public copy of JLCPCB's parts library and
# others' parts lists. Stock is not checked.
LCSC = {
    "Uni-Royal 0805W8F680JT5E": "C17802",  # this and the next two: R3 for other speakers
    "Uni-Royal 0805W8F1000T5E": "C17408",
    "Uni-Royal 0805W8F1800T5E": "C25270",
    "Uni-Royal 0805W8F2700T5E": "C17590",
    "Uni-Royal 0805W8F3300T5E": "C17630",
    "Uni-Royal 0805W8F4700T5E": "C17710",
    "Uni-Royal 0805W8F1001T5E": "C17513",
    "Uni-Royal 0805W8F2201T5E": "C17520",
    "Uni-Royal 0805W8F3301T5E": "C26010",
    "Uni-Royal 0805W8F2202T5E": "C17560",
    "Uni-Royal 0805W8F1003T5E": "C149504",
    "Uni-Royal 0805W8F2203T5E": "C17556",
    "Uni-Royal 0805W8F4703T5E": "C17709",
    "Uni-Royal 0805W8F2204T5E": "C26113",
    "Samsung CL21B223KBANNNC": "C1729",
    "Samsung CL21B473KBCNNNC": "C53134",
    "Yageo CC0805KRX7R9BB104": "C49678",
    "Samsung CL21B224KBFNNNE": "C5378",
    "Samsung CL21B474KBFNNNE": "C13967",
    "Samsung CL21B105KBFNNNE": "C28323",
    "Samsung CL21A225KBQNNNE": "C377773",
    "Honor RVT1C221M0607": "C3342",
    "Honor RVT1E220M0505": "C15848",
    "Bourns MF-MSMF075-2": "C84140",
    "Alpha & Omega AO3401A": "C15127",
    "BC847B": "C20069135",
    "1N4148W": "C81598",
    "BAT54WS": "C7502694",
    "Diodes PAM8302AADCR": "C112137",
    "JST B2B-XH-A": "C158012",
    "JST B2B-PH-K-S": "C131337",
    "JST B3B-PH-K-S": "C131339",
    "JST B4B-PH-K-S": "C131334",
    "JST B5B-PH-K-S": "C157993",
    "JST B6B-PH-K-S": "C131342",
    "Kinghelm KH-2.54FH-1X20P-H8.5": "C2905423",
}

PROBED = "GND FUSED VB GATE VSYS 3V3 PRESS TAP AUDIO OUT_P OUT_N"  # none is before the fuse
TEST_POINT = Item("test point", "test point", "", "", 0)
TEST_POINTS = [
    Part(f"TP{n}", TEST_POINT, {"1": net}, "takes a meter's probe")
    for n, net in enumerate(PROBED.split(), 1)
]
ON_BOARD: Build = (*CARRIER, *TEST_POINTS)
SOCKET_NAMES = {part.ref: name for name, part in SOCKETS.items()}


def package(part: Part) -> Package:
    item = part.item
    if part.ref in CANS:
        return Package(f"Capacitor_SMD:CP_Elec_{CANS[part.ref]}", CANS[part.ref])
    if part.ref in SOCKET_NAMES:
        series, model = item.name[:2], item.number.removeprefix("JST ").removesuffix("-S")
        pitch = {"XH": "2.50", "PH": "2.00"}[series]
        name = f"JST_{series}_{model}_1x{len(item.pins):02}_P{pitch}mm_Vertical"
        return Package(f"Connector_JST:{name}", f"{pitch} mm", list(item.pins))
    return PACKAGES[item.kind]


def pad_nets(part: Part) -> dict[str, str]:
    """The net on each pad that has one."""
    pads = enumerate(package(part).pins, 1)
    return {str(pad): part.nets[pin] for pad, pin in pads if pin in part.nets}


def label(part: Part) -> str:
    """The value that is printed beside a part."""
    if part.item == TEST_POINT:
        return part.nets["1"]
    short = part.item.name.removesuffix(" fuse").replace("kΩ", "k").replace("MΩ", "M")
    return SOCKET_NAMES.get(part.ref, short.replace(" ", ""))


def fields(part: Part) -> dict[str, str]:
    """What KiCad's symbol and footprint say of a part."""
    return {"Value": label(part), "Part": part.item.number}
