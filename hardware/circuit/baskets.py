"""What a builder buys that no schematic shows: each thing, and how many."""

from collections import Counter
from dataclasses import replace

from hardware.circuit import stock, toy
from hardware.circuit.parts import Build, find
from hardware.circuit.stages import CAP, SPARE_CAPS, is_in_series, power_resistor, precise_resistor
from hardware.circuit.stock import Item, resistor, sundry

Basket = dict[Item, int]

# These name the baskets. A builder takes one body or the other.
CIRCUIT, KENNEL, BOX, ASSEMBLER, TOOLS = "circuit", "kennel", "box", "assembler", "tools"


def screw(size: str, head: str) -> Item:
    number, other = {"pan-head": ("7045", "7985"), "countersunk": ("7046", "965")}[head]
    return sundry(f"{size} {head} screw", f"ISO {number}", f"DIN {other}", 0.1)


def spare_caps(stage: Build) -> Basket:
    """A correct build with a loud speaker can fail the sound meter's check, and then needs one."""
    fitted = find(stage, CAP)
    like_it = power_resistor if is_in_series(stage) else precise_resistor
    spares = [like_it(ohms) for ohms in SPARE_CAPS[fitted.item.value]]
    if fitted in toy.CARRIER:
        spares = [toy.in_0805(replace(fitted, item=item)).item for item in spares]
    return {replace(item, name=f"{item.name}, a spare {CAP}"): 1 for item in spares}


def plug(name: str) -> Item:
    size = toy.SOCKETS[name].item.name.removesuffix(" socket")
    housing = size.replace("XH-", "XHP-").replace("PH-", "PHR-")
    return sundry(f"{size} plug with 20 cm wires", f"JST {housing}, ready wired", "any copy", 0.6)


M2_SCREW = sundry("M2 x 8 pan-head screw", "JIS B 1111", "any with a head of 3.8 mm or less", 0.1)
M2_NUT = sundry("M2 nut", "ISO 4032", "DIN 934", 0.1)
LOCK_NUT = sundry("M3 lock nut", "DIN 985", "ISO 10511", 0.1)
TIE = sundry("cable tie", "2.5 x 100 mm", "any up to 2.5 mm wide", 0.05)
FOAM_TAPE = sundry("double-sided foam tape, 15 cm", "about 1 mm thick", "any maker's", 0.5)

HAND_WIRED = {stock.AA_CELL: 3, stock.WIRE: 1, stock.SLEEVING: 1, TIE: 10, FOAM_TAPE: 1}
IN_A_SHOP_TOY = {**HAND_WIRED, M2_SCREW: 2, M2_NUT: 2, stock.USB_C: 1}

ANY_KENNEL = {
    sundry("PLA filament, 1 kg, white", "1.75 mm", "PETG; more colours save painting", 20): 1,
    sundry(
        "paints, a brush and sandpaper",
        "acrylic, toy-safe to EN 71-3",
        "none that is not toy-safe",
        12,
    ): 1,
    sundry("compression spring", "0.6 x 10 x 25 mm, stainless", "any of 6 to 12 turns", 0.5): 1,
    screw("M3 x 16", "countersunk"): 8,
    screw("M3 x 10", "countersunk"): 2,
    sundry("M3 nut", "ISO 4032", "DIN 934", 0.1): 1,
    LOCK_NUT: 1,
}
CARRIERS_KENNEL = {**ANY_KENNEL, screw("M3 x 6", "pan-head"): 6}
SIMPLE_KENNEL = {
    replace(toy.BACK_SWITCH, name="key switch, as SW1"): 1,
    **ANY_KENNEL,
    screw("M3 x 6", "pan-head"): 2,
    M2_SCREW: 6,
    M2_NUT: 2,
}
BOUGHT_BOX = {
    stock.BUTTON: 1,
    sundry("ABS box, 152 x 82 x 50 mm", "Hammond 1591XXDBK", "1591XXDSBK", 9): 1,
    sundry("plywood, 124 x 72 mm", "birch, 3 mm", "any larger piece", 2): 1,
    screw("M3 x 16", "pan-head"): 4,
    screw("M3 x 10", "pan-head"): 4,
    LOCK_NUT: 8,
    sundry("M3 nylon washer", "DIN 9021", "any nylon one, 9 mm across", 0.1): 8,
    M2_SCREW: 6,
    M2_NUT: 6,
    sundry("releasable cable tie", "4.8 x 250 mm", "any that holds 18 kg", 0.2): 3,
}

CARRIERS_LEADS = {
    **Counter(map(plug, toy.LEADS)),
    sundry("white LED, the OPT4048's lamp", "3 mm, neutral white", "any maker's", 0.2): 1,
    replace(resistor(100), name="100 Ω, for that lamp"): 1,
    stock.SLEEVING: 1,
    FOAM_TAPE: 1,
    stock.MICRO_USB: 1,
    stock.AA_CELL: 3,
}


def fee(name: str, dollars: float) -> Item:
    return sundry(name, "JLCPCB", "none, if you solder the board yourself", dollars)


# The fees are those of JLCPCB's assembly FAQ. Which parts are "extended" changes with its stock.
ASSEMBLED = {
    **Counter(part.item for part in toy.SOLDERED),
    toy.PICO_SOCKET: 2,
    sundry("five bare boards, the least order", "carrier/order/gerbers.zip", "any maker's", 4): 1,
    sundry("postage and duty", "JLCPCB", "any maker's", 20): 1,
    fee("set-up, stencil and soldering", 16): 1,
    fee("loading one kind of extended part", 3): 10,
    fee("parts for a second board, the least order", 6): 1,
}

ANY_TOOLS = {
    sundry("multimeter", "with ranges for diodes, ohms and mA", "borrow one", 15): 1,
    sundry("sound level meter", "dB(A), with a fast setting", "borrow one; not a phone", 20): 1,
    sundry("soldering iron and solder", "fine tip, lead-free", "borrow them", 25): 1,
    sundry("wire cutters and strippers", "small", "borrow them", 8): 1,
}
BODY_TOOLS = {
    **ANY_TOOLS,
    sundry("screwdrivers and pliers", "cross-head, sizes 0 and 1", "borrow them", 8): 1,
    sundry("glue", "any that holds a nut", "nail varnish", 3): 1,
}
SIMPLE_TOOLS = {
    **BODY_TOOLS,
    sundry(
        "for the box: drill, clamp, file and small saw",
        "2, 3 and 5 mm, and a step drill to 12",
        "borrow them",
        40,
    ): 1,
    sundry(
        "card, scissors, glue stick and clear tape", "10 sheets, A4 or Letter", "thick paper", 5
    ): 1,
}
CARRIERS_TOOLS = {**BODY_TOOLS, sundry("hot glue and a drill bit", "5 mm", "borrow them", 10): 1}
