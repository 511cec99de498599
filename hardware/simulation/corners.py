"""The spread of real parts, as sets of values to simulate."""

import random
from dataclasses import dataclass, field, replace

from hardware.circuit.toy import TOY

PACK_VOLTS = (2.7, 3.0, 3.6, 4.5, 5.0)


@dataclass(frozen=True)
class Corner:
    """Every number here is a parameter of models.lib."""

    name: str = "typical"
    celsius: float = 25
    cell_volts: float = 4.0  # three alkaline cells, about half used
    cell_ohms: float = 0.9
    fuse_ohms: float = 0.29  # the carrier's
    ptc_ohms: float = 0.59  # the simple toy's fuse: the middle of an MF-R050's range when new
    npn_gain: float = 290
    fet_threshold: float = 0.9
    fet_leak: float = 0.1e-6
    pull_up_ohms: float = 60e3
    amplifier_gain: float = 16
    speaker_ohms: float = 8
    boot_s: float = 0.4  # about twice what MicroPython needs
    brown_out_volts: float = 1.8  # the least VSYS in the Pico datasheet
    leanings: dict[str, int] = field(default_factory=dict)  # part: -1 or 1, its tolerance's end


TYPICAL = Corner()

LEAST_PTC_OHMS, MOST_PTC_OHMS = 0.41, 1.17  # the most is an hour after a trip
NO_PTC_OHMS = 1e-3  # as on USB, which does not pass through it

# Each range starts with the value that shortens a tap's hold or deepens a sag.
RANGES = {
    "celsius": (5, 40),
    "cell_ohms": (3, 0.1),  # nearly empty alkaline; fresh NiMH
    "fuse_ohms": (0.45, 0.11),  # MF-MSMF075: an hour after a trip; its least
    "npn_gain": (110, 450),  # takes in the A grade and the MMBT3904
    "fet_threshold": (1.3, 0.5),  # AO3401A
    "fet_leak": (1e-9, 1e-6),
    "pull_up_ohms": (30e3, 90e3),
    "amplifier_gain": (18.8, 13.3),  # 24 dB, give or take 1.5 dB
    "speaker_ohms": (6.8, 9.2),
}
RAISED_WHEN_WEAK = ("R3", "R6", "R7", "R9", "R13", "R15", "R17", "C1")


def at_ends(name: str, ends: dict[str, int], leanings: dict[str, int]) -> Corner:
    values = {key: RANGES[key][end] for key, end in ends.items()}
    return replace(TYPICAL, name=name, leanings=leanings, **values)


def extreme(name: str, end: int) -> Corner:
    sign = 1 if end else -1
    leanings = {p.ref: -sign if p.ref in RAISED_WHEN_WEAK else sign for p in TOY}
    return at_ends(name, dict.fromkeys(RANGES, end), leanings)


def shuffled(seed: int) -> Corner:
    """Each value at one end of its range, by chance: this finds what WEAK and STRONG overlook."""
    dice = random.Random(seed)
    ends = {key: int(dice.random() < 0.5) for key in RANGES}
    # Each part has dice of its own, so that adding a part moves no other.
    leanings = {p.ref: 1 if random.Random(f"{seed} {p.ref}").random() < 0.5 else -1 for p in TOY}
    return at_ends(f"mix {seed}", ends, leanings)


WEAK = extreme("weak", 0)
STRONG = extreme("strong", 1)

FLAT = replace(WEAK, cell_volts=PACK_VOLTS[0])
FRESH = replace(STRONG, cell_volts=PACK_VOLTS[-1])

CORNERS = [
    *(replace(c, cell_volts=volts) for c in (WEAK, TYPICAL, STRONG) for volts in PACK_VOLTS),
    *(replace(shuffled(n), cell_volts=PACK_VOLTS[-(n % 2)]) for n in range(16)),
]
