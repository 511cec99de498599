"""The full toy: the carrier board, and all that plugs into it.

It has cells, a latch by which she switches herself off, an amplifier and a colour sensor.
"""

from dataclasses import replace

from hardware.circuit import stock
from hardware.circuit.parts import GPIO_NETS, Build, Part, find, pico, two_legs
from hardware.circuit.stages import amplifier_chip_stage
from hardware.circuit.stock import Item, ceramic, electrolytic, resistor, sundry, with_prefix
from motherdog_tools.host.errors import BadInput

# These parts' figures and pins are from their makers' datasheets, except as noted.
FUSE = Item("fuse", "0.75 A fuse", "Bourns MF-MSMF075-2", "any 1812 resettable, 0.75 A hold", 0.3)
# The pins' numbers are from Kexin's AO3401A. The substitute's pins are not checked.
P_FET = Item("pfet", "AO3401A", "Alpha & Omega AO3401A", "DMG2305UX", 0.2)
# NXP's datasheet gives no gain at microamps, where the latch works.
NPN = Item("npn", "BC847B", "BC847B", "any maker's, in SOT-23; MMBT3904", 0.1)
# Its band is from the datasheet of its smaller twin, the 1N4148WS.
DIODE = Item("diode", "1N4148W", "1N4148W", "any maker's, in SOD-123; not a Schottky diode", 0.1)
SCHOTTKY = Item("schottky", "BAT54WS", "BAT54WS", "any maker's, in SOD-323; BAT43WS", 0.1)
# The cans' sizes and + pads are from KiCad's footprints and others' lists, not their datasheets.
BULK = replace(
    electrolytic(220e-6, "Honor RVT1C221M0607"), substitute="any 6.3 x 7.7 mm SMD, 10 V or more"
)
DELAY = replace(
    electrolytic(22e-6, "Honor RVT1E220M0505"), substitute="any 5 x 5.4 mm SMD, 10 V or more"
)
# Its size and gold contacts are from Cherry's page for developers, and its force and travel from
# shops' listings. The tolerances follow the MX Blue's datasheet as a review quotes it, and the
# returning force is from ThereminGoat's curve of one switch. Its least current is not known.
BACK_SWITCH = Item(
    "button", "key switch", "Cherry MX1A-11NN", "any plate-mount MX-style linear, 60 cN, 4 mm", 1
)
CERAMICS_0805 = {
    22e-9: "Samsung CL21B223KBANNNC",
    47e-9: "Samsung CL21B473KBCNNNC",
    100e-9: "Yageo CC0805KRX7R9BB104",
    220e-9: "Samsung CL21B224KBFNNNE",
    470e-9: "Samsung CL21B474KBFNNNE",
    1e-6: "Samsung CL21B105KBFNNNE",
    2.2e-6: "Samsung CL21A225KBQNNNE",
}

# These are for extras.py. The first two are the pins of firmware/examples/.
EXTRA_NETS = {"GP10": "SERVO", "GP11": "PIXELS", "GP12": "GP12", "GP13": "GP13", "GP27": "GP27"}


def in_0805(part: Part) -> Part:
    """The same part in the carrier's size. The tolerance that is simulated stays."""
    item = part.item
    if item.kind == "resistor":
        digits, exponent = f"{item.value:.2e}".replace(".", "").split("e")
        zeros = {0: "K", 1: "J"}.get(int(exponent), int(exponent) - 2)
        number = f"Uni-Royal 0805W8F{digits}{zeros}T5E"  # 2.2 k is 2201, and 68 is 680J
        name, substitute = f"{with_prefix(item.value)}Ω", "any 0805, 1%"
    elif item.kind == "capacitor":
        if item.value not in CERAMICS_0805:
            raise BadInput(f"{part.ref} has no part number. Add {item.name} to toy.CERAMICS_0805.")
        name, number = item.name, CERAMICS_0805[item.value]
        substitute = "any 0805, X7R or X5R, 10%, 25 V or more"
    else:
        return part
    small = replace(item, name=name, number=number, substitute=substitute, dollars=0.05)
    return replace(part, item=small)


def npn(ref: str, collector: str, base: str, job: str) -> Part:
    return Part(ref, NPN, {"C": collector, "B": base, "E": "GND"}, job)


def socket(ref: str, series: str, nets: tuple[str, ...], job: str) -> Part:
    """An upright JST socket, with its nets from pin 1 on. An empty name leaves a pin unused."""
    ways, pins = len(nets), tuple(str(n + 1) for n in range(len(nets)))
    number = f"JST B{ways}B-{'XH-A' if series == 'XH' else 'PH-K-S'}"
    name = f"{series}-{ways} socket"
    item = Item(f"socket{ways}", name, number, "any upright copy", 0.15, pins=pins)
    return Part(ref, item, {pin: net for pin, net in zip(pins, nets) if net}, job)


# Q1 conducts only while the cells are the right way round and USB is out. C5 keeps it off as the
# cable comes out, until C4 has run down to the cells' voltage; meanwhile its body diode feeds her.
# R6 and R7 also pull VBUS down against the leak of the Pico's own diode, and R7 is low enough for
# the RP2350's erratum E9.
SUPPLY = (
    two_legs("F1", FUSE, "CELLS", "FUSED", "opens on a short circuit"),
    Part("Q1", P_FET, {"D": "FUSED", "G": "VBUS", "S": "VB"}, "blocks USB and reversed cells"),
    Part("Q2", P_FET, {"D": "VSYS", "G": "GATE", "S": "VB"}, "switches the power"),
    two_legs("R5", resistor(470e3), "VB", "GATE", "keeps Q2 off"),
    two_legs("C4", BULK, "VSYS", "GND", "feeds a bark"),
    two_legs("R6", resistor(2.2e3), "VBUS", "USB", "senses USB"),
    two_legs("R7", resistor(3.3e3), "USB", "GND", "senses USB"),
    two_legs("C5", DELAY, "VBUS", "GND", "delays Q1"),
)

# C6 passes only the start of a press, so a jammed button cannot keep the power on.
# Without D3, C6 would keep Q5 on, and a press would seem 0.1 to 0.2 s longer.
# What C6 and C7 lose under voltage is not checked: 20% is simulated in all.
LATCH = (
    two_legs("D3", SCHOTTKY, "PRESS", "FEED", "stops C6 from drawing out a press"),
    two_legs("R9", resistor(470), "FEED", "EDGE", "spares the switch's contacts"),
    two_legs("R17", resistor(100e3), "EDGE", "GND", "empties C6 for the next press"),
    two_legs("C6", ceramic(2.2e-6, ""), "EDGE", "KICK", "passes one kick"),
    two_legs("R10", resistor(22e3), "KICK", "GND", "ends the kick"),
    two_legs("D2", DIODE, "KICK", "TAP", "traps the kick in C7"),
    two_legs("C7", ceramic(1e-6, ""), "TAP", "GND", "remembers the tap"),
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

GUARDS = (
    two_legs("R4", resistor(470), "LED", "ANODE", "sets the LED's current"),
    two_legs("R18", resistor(1e3), "SERVO", "WAG", "guards the servo's pin"),
    two_legs("R19", resistor(330), "PIXELS", "DIN", "guards the first pixel"),
)

# Each has its name printed beside it. Only the cells have an XH plug, which is too big for the rest
# by JST's PH datasheet and KiCad's footprints. Nobody has tried to force one.
# The speaker has the outer pins of four, so that no smaller plug can join both outputs.
SOCKETS = {
    "CELLS": socket("J1", "XH", ("CELLS", "GND"), "takes the cells"),
    "BACK": socket("J2", "PH", ("VB", "PRESS"), "takes her back's switch"),
    "SPEAKER": socket("J3", "PH", ("OUT_N", "", "", "OUT_P"), "takes the speaker"),
    "SENSOR": socket("J4", "PH", ("3V3", "SDA", "SCL", "LAMP", "GND"), "takes the colour sensor"),
    "TAIL": socket("J5", "PH", ("WAG", "VSYS", "GND"), "takes a servo"),
    "COLLAR": socket("J6", "PH", ("DIN", "VSYS", "GND"), "takes NeoPixels"),
    "LED": socket("J7", "PH", ("ANODE", "GND"), "takes the LED"),
    "SPARE": socket("J8", "PH", ("GND", "VSYS", "3V3", "GP27", "GP12", "GP13"), "for extras.py"),
}

VOICE = amplifier_chip_stage("VSYS")

# What is at the far end of each socket's lead.
LEADS = {
    "CELLS": two_legs("BT1", stock.CELLS, "CELLS", "GND", "holds the cells"),
    "BACK": two_legs("SW1", BACK_SWITCH, "VB", "PRESS", "her back"),
    "SPEAKER": find(VOICE, "LS1"),
    "SENSOR": Part(
        "U3",
        stock.SENSOR,
        {"VIN": "3V3", "GND": "GND", "SDA": "SDA", "SCL": "SCL", "LED": "LAMP"},
        "optional: sniffs bones",
    ),
    "LED": two_legs("D1", stock.LED, "ANODE", "GND", "blinks with each bark"),
}

PICO = pico("VBUS", "VSYS", "3V3", "GND", *GPIO_NETS.values())

CARRIER: Build = (
    replace(PICO, nets={**PICO.nets, **EXTRA_NETS}),
    *(in_0805(part) for part in (*VOICE, *SUPPLY, *LATCH, *GUARDS) if part not in LEADS.values()),
    *SOCKETS.values(),
)

TOY: Build = (*CARRIER, *LEADS.values())

# The Pico is not soldered: a socket is, on each row of its pads.
SOLDERED = [part for part in CARRIER if part.ref != PICO.ref]
PICO_SOCKET = sundry("20-pin socket", "Kinghelm KH-2.54FH-1X20P-H8.5", "any 8.5 mm tall", 0.3)
