"""The speaker stages: all that lies between the board's pins and the sound.

In every stage R3 caps the loudness. docs/loudness.md says which R3 goes with which speaker.
"""

from dataclasses import replace

from hardware.circuit import stock
from hardware.circuit.parts import Build, Part, find, two_legs
from hardware.circuit.stock import Item, ceramic, resistor
from motherdog_tools.host.errors import CheckFailed

CAP = "R3"
SPEAKER_DB = 83  # at 1 W and 1 m
# Each listed cap's spares are the next two rows of that page's table, in ohms.
SPARE_CAPS: dict[float, tuple[float, float]] = {270: (180, 100), 8.2: (15, 33), 10: (15, 27)}

# Its size is from Visaton's drawing as two other projects quote it, and its 83 dB, 520 Hz and 1 W
# from the datasheet as only one quotes it.
SPEAKER = Item(
    "speaker",
    "8 Ω speaker",
    "Visaton K 40, 8 Ohm (2840)",
    f"any small 8 Ω speaker, with the {CAP} that hardware/docs/loudness.md gives for it",
    5,
    8,
)
# Both boards' input parts, pull-ups and pins are from Adafruit's schematics. Not checked are
# copies, which way the trimmer turns, and which of the MAX98357A's terminals is on the left.
AMPLIFIER_BOARD = Item(
    "amplifier", "PAM8302A board", "Adafruit 2130", "a copy with the same pins", 4
)
# Its figures and pins are from Diodes' datasheet DS41333, which gives no start-up time.
AMPLIFIER_CHIP = Item(
    "pam8302a",
    "PAM8302A",
    "Diodes PAM8302AADCR",
    "none: the other packages do not fit",
    0.6,
    pins=("IN+", "IN-", "SD", "VDD", "GND", "OUT+", "OUT-"),
)
# The chip's figures are from Maxim's datasheet, revision 7.
I2S_BOARD = Item(
    "max98357a",
    "MAX98357A board",
    "Adafruit 3006",
    "a copy with the same pins",
    6,
    pins=("LRC", "BCLK", "DIN", "GAIN", "SD", "GND", "VIN", "+", "-"),
)
# Its figures and pins are from onsemi's datasheet, which gives no storage time.
TRANSISTOR = Item(
    "bc337",
    "BC337-25",
    "onsemi BC33725TA",
    "BC337-40, BC338-25; not a BC547 or 2N3904, which are too small",
    0.2,
    pins=("C", "B", "E"),
)
ONE_MICROFARAD = ceramic(1e-6, "TDK FG28X7R1E105KRT06")


def precise_resistor(ohms: float) -> Item:
    plain = resistor(ohms)
    number = plain.number.replace("CFR-25JB-52", "MFR-25FBF52")
    return replace(
        plain, name=f"{plain.name} 1%", number=number, substitute="any 1%, 1/4 W", tolerance=0.01
    )


def power_resistor(ohms: float) -> Item:
    plain = resistor(ohms)
    number = plain.number.replace("CFR-25JB", "FMP100JR")
    return replace(
        plain,
        name=f"{plain.name} 1 W",
        number=number,
        substitute="any 5%, 1 W or more",
        dollars=0.2,
    )


# Its resistances are small beside an amplifier's input, which therefore hardly alters the level.
FILTER = (
    two_legs("C1", ceramic(220e-9, "Kemet C320C224K5R5TA"), "SPEAKER", "AC", "blocks the thump"),
    two_legs("R1", precise_resistor(2.2e3), "AC", "SMOOTH", "first filter stage"),
    two_legs("C2", ceramic(47e-9, "Vishay K473K15X7RF5TH5"), "SMOOTH", "GND", "first filter stage"),
    two_legs("R2", precise_resistor(2.2e3), "SMOOTH", "AUDIO", "second filter stage"),
    two_legs("C3", ceramic(1e-7, "Vishay K104K15X7RF5TH5"), "AUDIO", "GND", "second filter stage"),
    two_legs(CAP, precise_resistor(270), "AUDIO", "GND", "caps the loudness"),
)


def speaker(plus: str, minus: str) -> Part:
    return two_legs("LS1", SPEAKER, plus, minus, "barks")


def amplifier_stage(supply: str) -> Build:
    """The PAM8302A board as sold. It pulls SD up to its supply, so that must be 3V3."""
    nets = {"A+": "AUDIO", "A-": "GND", "SD": "AMPLIFIER", "VIN": supply, "GND": "GND"}
    return (
        Part("U2", AMPLIFIER_BOARD, {**nets, "+": "OUT_P", "-": "OUT_N"}, "drives the speaker"),
        *FILTER,
        speaker("OUT_P", "OUT_N"),
    )


def amplifier_chip_stage(supply: str) -> Build:
    """The bare PAM8302A. On the carrier it runs from VSYS, to spare the Pico's regulator."""
    nets = ("IN_P", "IN_N", "ENABLE", supply, "GND", "OUT_P", "OUT_N")
    return (
        Part("U2", AMPLIFIER_CHIP, dict(zip(AMPLIFIER_CHIP.pins, nets)), "drives the speaker"),
        *FILTER,
        two_legs("C8", ONE_MICROFARAD, "AUDIO", "IN_P", "passes the sound to the amplifier"),
        two_legs("C9", ONE_MICROFARAD, "IN_N", "GND", "grounds its other input"),
        two_legs("C10", ONE_MICROFARAD, supply, "GND", "steadies its supply"),
        two_legs("R8", resistor(100e3), "AMPLIFIER", "GND", "keeps the amplifier off at boot"),
        two_legs("R20", resistor(2.2e3), "AMPLIFIER", "ENABLE", "guards SD when the cells sag"),
        speaker("OUT_P", "OUT_N"),
    )


def transistor_stage(supply: str) -> Build:
    """A switch. The speaker cannot follow the carrier, and so plays its mean.

    It is quieter than the amplifiers, because a smaller R3 would overheat if the pin stuck high.
    """
    return (
        Part("Q6", TRANSISTOR, {"C": "COLLECTOR", "B": "BASE", "E": "GND"}, "switches the speaker"),
        two_legs("R1", resistor(330), "SPEAKER", "BASE", "limits the pin's current"),
        two_legs(CAP, power_resistor(10), "COIL", "COLLECTOR", "caps the loudness"),
        two_legs("D5", stock.DIODE, "COLLECTOR", supply, "takes the coil's kick"),
        speaker(supply, "COIL"),
    )


def i2s_stage(supply: str) -> Build:
    """The MAX98357A board as sold. SD may not rise above its supply, so that must be 3V3."""
    nets = ("I2S_WORD", "I2S_CLOCK", "SPEAKER", "GAIN", "AMPLIFIER", "GND", supply)
    pins = dict(zip(I2S_BOARD.pins, (*nets, "OUT_P", "OUT_N")))
    return (
        Part("U2", I2S_BOARD, pins, "drives the speaker"),
        two_legs("R1", resistor(100e3), "GAIN", supply, "chooses the lowest gain"),
        two_legs("R2", resistor(10e3), "AMPLIFIER", "GND", "keeps the amplifier off at boot"),
        two_legs(CAP, power_resistor(8.2), "OUT_P", "COIL", "caps the loudness"),
        speaker("COIL", "OUT_N"),
    )


STAGES = {
    "Carrier": amplifier_chip_stage("VSYS"),
    "PAM8302A board": amplifier_stage("3V3"),
    "MAX98357A board": i2s_stage("3V3"),
    "Transistor": transistor_stage("VSYS"),
}


def is_in_series(stage: Build) -> bool:
    """Whether the cap is in series with the speaker, so that more ohms are quieter."""
    return any("COIL" in part.nets.values() for part in stage)


def cap_of(stage: Build) -> float:
    return find(stage, CAP).item.value


def stage_name(build: Build) -> str:
    """Which stage the build has, with its parts' values and wiring unchanged."""

    def circuit(parts: Build) -> set[object]:
        return {
            (p.ref, p.item.kind, p.item.value, p.item.tolerance, *p.nets.items()) for p in parts
        }

    for name, stage in STAGES.items():
        if circuit(stage) <= circuit(build):
            return name
    raise CheckFailed("The build has none of the stages in stages.py, so its loudness is unknown.")
