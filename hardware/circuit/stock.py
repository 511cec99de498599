"""What can be bought. Prices are rough and unverified, in US dollars, for one."""

from dataclasses import dataclass, field

PREFIXES = ((1e6, "M"), (1e3, "k"), (1, ""), (1e-6, "µ"), (1e-9, "n"))


@dataclass(frozen=True)
class Item:
    kind: str  # chooses the symbol and the simulation model
    name: str
    number: str
    substitute: str
    dollars: float
    value: float = 0  # ohms or farads
    # This is the simulated spread, with ageing and temperature. It makes no other thing to buy.
    tolerance: float = field(default=0, compare=False)
    pins: tuple[str, ...] = ()  # in its model's order, if spice.py does not know its kind


def with_prefix(value: float) -> str:
    size, prefix = next(pair for pair in PREFIXES if value >= pair[0])
    return f"{value / size:g} {prefix}"


def resistor(ohms: float) -> Item:
    digits, prefix = with_prefix(ohms).split(" ")
    whole, _, tenths = digits.partition(".")
    code = f"{whole}{prefix.upper() or 'R'}{tenths}"  # 2.2 k is 2K2
    name = f"{with_prefix(ohms)}Ω"
    return Item("resistor", name, f"Yageo CFR-25JB-52-{code}", "any 5%, 1/4 W", 0.1, ohms, 0.05)


def ceramic(farads: float, number: str) -> Item:
    substitute = "any X7R or film, 10%, 25 V or more; not Y5V or electrolytic"
    return Item("capacitor", f"{with_prefix(farads)}F", number, substitute, 0.3, farads, 0.2)


def electrolytic(farads: float, number: str) -> Item:
    substitute = "any electrolytic, 10 V or more, up to 12 mm tall"
    return Item("electrolytic", f"{with_prefix(farads)}F", number, substitute, 0.3, farads, 0.2)


# Its pins and its least supply are from the datasheets and picozero's pinout. Its holes and its USB
# socket are from two other projects' drawings, and the antenna's place from KiCad's footprint.
PICO = Item("pico", "Pico", "Raspberry Pi SC0917 (Pico H)", "Pico W, 2 or 2 W, with headers", 5)
# Both boards' outlines are from Adafruit's board files, the OPT4048's as another project quotes it.
# The height of their parts is not checked, nor how well an LED lights a bone from her mouth.
SENSOR = Item(
    "sensor",
    "OPT4048 board",
    "Adafruit 6335",
    "a TCS34725 board (Adafruit 1334), which has its own lamp but is discontinued",
    8,
)
BUTTON = Item("button", "push switch", "PBS-33B", "any momentary panel button with a nut", 0.5)
LED = Item("led", "red LED", "Kingbright WP7113ID", "any 5 mm red, amber or yellow LED", 0.2)
CELLS = Item("cells", "3 x AA holder", "Pololu 142", "open, with leads, 58 x 48 x 17 mm", 2)
DIODE = Item("diode", "1N4148", "onsemi 1N4148", "1N914; not a Schottky diode", 0.1)


def sundry(name: str, number: str, substitute: str, dollars: float) -> Item:
    return Item("sundry", name, number, substitute, dollars)


BREADBOARD = sundry("breadboard", "BusBoard BB400", "any with 30 columns", 5)
JUMPERS = sundry("jumper wires, a pack", "Adafruit 1956", "offcuts of solid wire", 2)
MICRO_USB = sundry("micro-USB cable", "Adafruit 592", "any that carries data", 3)
USB_C = sundry("USB-C cable", "USB 2.0, A to C", "any that carries data", 3)
WIRE = sundry("wire, 3 m", "26 AWG, stranded, insulated", "24 to 30 AWG", 1.5)
SLEEVING = sundry("heat-shrink sleeve, 1 m", "3 mm, 2:1", "insulating tape", 1)
AA_CELL = sundry("AA cell", "IEC LR6", "see hardware/docs/safety.md; never 3.7 V 14500 cells", 0.5)
