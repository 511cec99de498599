"""The simple toy: a board, the button, a speaker stage, cells, a fuse, a switch and a diode."""

from hardware.circuit import stock
from hardware.circuit.parts import Build, Part, two_legs
from hardware.circuit.stages import precise_resistor
from hardware.circuit.stock import Item

# The fuse and the diode lose this while she is awake and silent, which is when she reads her cells.
DIODE_DROP_VOLTS = 0.25

PICO = Item(
    "bare_pico",
    "Pico",
    "Raspberry Pi SC0915, with no headers",
    "Pico 2; a W board shows no light",
    4,
    pins=("VBUS", "VSYS", "3V3", "GND", "GP2", "GP16", "GP17", "GP18", "GP19"),
)
# Both small boards have linear regulators, so their 3.3 V falls once the cells are below 3.6 V, and
# their flash needs 2.7 V. Their pins and sizes are from the makers' drawings, and their supplies
# from others' readings of the schematics. On both, the 5V pin is USB's own supply.
# The Zero's RT9013 takes 25 µA and drops 0.25 V at 500 mA (Richtek's datasheet). Some have an
# ME6217, which takes 100 µA, and the dark RGB LED takes 0.6 to 1 mA (both second-hand).
ZERO = Item(
    "zero",
    "RP2040-Zero",
    "Waveshare RP2040-Zero",
    "a copy with the same pins",
    4,
    pins=("5V", "3V3", "GND", "GP2", "GP14", "GP26"),
)
# Its RS3236 drops up to 0.55 V at 300 mA (second-hand). No current was found for it, or for the
# power LED that is always lit.
XIAO = Item(
    "xiao",
    "XIAO RP2040",
    "Seeed 102010428",
    "no other XIAO",
    5,
    pins=("VIN", "3V3", "GND", "GP2", "GP3", "GP26"),
)
# Its size is from a seller's drawing as another project quotes it. That project only estimates the
# distance between its holes, and its knob's travel.
SLIDE_SWITCH = Item(
    "slide",
    "slide switch",
    "SS12F15",
    "any on-off switch with screw lugs or a nut, 0.3 A or more",
    0.3,
)
# The fuse's and the diode's ratings are from their datasheets. The diode's promises only a leak
# under 1 mA at 40 V, so its leak at 5 V is from a widely used SPICE model.
FUSE = Item("ptc", "0.5 A fuse", "Bourns MF-R050", "any resettable, 0.5 A hold, with legs", 0.5)
SUPPLY_DIODE = Item(
    "rectifier", "1N5819", "Diodes 1N5819-T", "1N5817, 1N5818; not a 1N4148 or BAT85", 0.2
)

BUTTON = two_legs("SW1", stock.BUTTON, "BUTTON", "GND", "her back")

# Everything else hangs on VSYS, so the one diode guards it all.
SUPPLY = (
    two_legs("BT1", stock.CELLS, "CELLS", "GND", "holds the cells"),
    two_legs("F1", FUSE, "CELLS", "FUSED", "cuts the current in a short circuit"),
    two_legs("SW2", SLIDE_SWITCH, "FUSED", "SWITCHED", "switches her on and off"),
    two_legs("D4", SUPPLY_DIODE, "SWITCHED", "VSYS", "blocks USB and reversed cells"),
)

# With 5% resistors, good NiMH cells could read as empty.
DIVIDER = (
    two_legs("R18", precise_resistor(47e3), "VSYS", "BATTERY", "optional: lets her read her cells"),
    two_legs("R19", precise_resistor(47e3), "BATTERY", "GND", "optional: lets her read her cells"),
)


def simple_toy(board: Item, pins: dict[str, str], *more: Part) -> Build:
    """Those of the board's pins are wired whose nets the other parts have."""
    parts = (BUTTON, *more, *SUPPLY)  # as the guide solders them, and so the joins are numbered
    nets = {net for part in parts for net in part.nets.values()}
    wired = {pin: net for pin, net in pins.items() if net in nets}
    return (Part("U1", board, wired, "runs the firmware"), *parts)


def on_pico(stage: Build) -> Build:
    power = {"VSYS": "VSYS", "3V3": "3V3", "GND": "GND"}
    sound = {"GP16": "SPEAKER", "GP17": "AMPLIFIER", "GP18": "I2S_CLOCK", "GP19": "I2S_WORD"}
    return simple_toy(PICO, {**power, "GP2": "BUTTON", **sound}, *stage)


def on_zero(stage: Build) -> Build:
    pins = {"5V": "VSYS", "GND": "GND", "GP2": "BUTTON", "GP14": "SPEAKER", "GP26": "BATTERY"}
    return simple_toy(ZERO, pins, *stage, *DIVIDER)


def on_xiao(stage: Build) -> Build:
    """Its 5V pin would lose as much again in the board's own diode, so the cells feed VIN."""
    pins = {"VIN": "VSYS", "GND": "GND", "GP2": "BUTTON", "GP3": "SPEAKER", "GP26": "BATTERY"}
    return simple_toy(XIAO, pins, *stage, *DIVIDER)
