"""The stresses in what holds the cells and the board in a drop, and in her pulled tail."""

import math
from dataclasses import dataclass
from itertools import count

import numpy as np
from manifold3d import Manifold

from hardware.shapes.forces import GRAVITY, PLA_STRENGTH_MPA, placed, section_modulus, skin
from hardware.shapes.meshes import size
from motherdog_tools.printing.bought import HOLDER_MM

ACROSS_LAYERS_MPA = PLA_STRENGTH_MPA / 2  # assumed
DROP_MM, STOP_MM = 1000, 2  # it is assumed that she and the ground give this much between them
CELLS_KG = 0.08  # with their holder
PICO_KG = 0.005  # with its wires
CARRIER_KG = 0.04  # with its Pico
FLOOR_KG = 0.05 + CELLS_KG + CARRIER_KG
PULL_N = 70  # as in safety.md
HAUNCHES_MM = 20  # up to this height they brace her tail
POST_MM2 = 200  # no post covers more
HOOK_MM = 2  # the door bears this far from its far edge

# The greatest stress in a plate is this times the pressure times (span / thickness) squared. The
# first is for a nearly square plate, and the second for a long one that is fixed at both edges.
SQUARE_PLATE, LONG_PLATE = 0.38, 0.5


@dataclass(frozen=True)
class Stress:
    mpa: float
    breaks_at_mpa: float


def landing_n(kg: float) -> float:
    return kg * GRAVITY * DROP_MM / STOP_MM


def door_mpa(door: Manifold) -> float:
    """As a beam from its screw to its hook, under the cells, with no help from the ground."""
    screw = min(corners[:, 1].mean() for corners in door.project().to_polygons())  # its only hole
    beam = door.rotate((0, 0, -90)).rotate((0, -90, 0))  # its z is the length, and x the thickness
    hook, loaded = beam.bounding_box()[5] - HOOK_MM, HOLDER_MM[1]
    load_n, first = landing_n(CELLS_KG), -loaded / 2
    on_screw_n = load_n * hook / (hook - screw)

    def moment(at: float) -> float:
        return float(on_screw_n * (at - screw) - load_n * max(at - first, 0) ** 2 / (2 * loaded))

    places = np.arange(screw + 1, min(hook, -first) - 1, 0.5)
    return max(moment(at) / section_modulus(skin(beam.slice(at))) for at in places)


def post_mpa(post: Manifold, force_n: float) -> float:
    """The greatest stress in an upright post whose tip is pushed sideways, the weaker way."""
    _, _, foot, _, _, tip = post.bounding_box()
    return max(
        force_n * float(tip - z) / section_modulus(skin(post.slice(z)).rotate(degrees))
        for z in np.arange(foot + 0.1, tip - 1, 1)
        for degrees in (0, 90)
    )


def tail(dog: Manifold) -> Manifold:
    """All of her that is behind her back and above her haunches."""
    behind = dog.trim_by_plane((0, 1, 0), placed("back").bounding_box()[4])
    return behind.trim_by_plane((0, 0, 1), dog.bounding_box()[2] + HAUNCHES_MM)


def tallest_post(floor: Manifold) -> Manifold:
    """From the height at which it parts from the rest of the floor."""
    above = (floor.trim_by_plane((0, 0, 1), z) for z in count(0.1, 0.5))
    tallest = (max(part.decompose(), key=lambda piece: piece.bounding_box()[5]) for part in above)
    return next(piece for piece in tallest if piece.project().area() < POST_MM2)


def stresses() -> dict[str, Stress]:
    long, wide, high = HOLDER_MM
    cells_n = landing_n(CELLS_KG)
    ceiling = SQUARE_PLATE * cells_n / (long * wide) * ((wide + 4) / size("bay_ceiling")) ** 2
    wall = LONG_PLATE * cells_n / (wide * high) * ((high + 1.5) / size("bay_wall")) ** 2
    # Half of the plastic round each of the four screws is thread.
    threads_mm2 = 4 * math.pi * 3 * (size("screw_length") - size("floor_thickness")) / 2
    return {
        "The door, under the cells": Stress(door_mpa(placed("door")), PLA_STRENGTH_MPA),
        "The bay's ceiling, under the cells": Stress(ceiling, PLA_STRENGTH_MPA),
        "The bay's wall, beside the cells": Stress(wall, ACROSS_LAYERS_MPA),
        "The threads of the floor's screws": Stress(
            landing_n(FLOOR_KG) / threads_mm2, ACROSS_LAYERS_MPA
        ),
        "A pier, with the whole Pico on it": Stress(
            post_mpa(tallest_post(placed("floor_simple")), landing_n(PICO_KG)), ACROSS_LAYERS_MPA
        ),
        "A post, with a quarter of the carrier on it": Stress(
            post_mpa(tallest_post(placed("floor_carrier")), landing_n(CARRIER_KG) / 4),
            ACROSS_LAYERS_MPA,
        ),
        f"Her tail, pulled sideways at its tip with {PULL_N} N": Stress(
            post_mpa(tail(placed("dog")), PULL_N), ACROSS_LAYERS_MPA
        ),
    }


def table() -> str:
    rows = (f"| {what} | {s.mpa:.0f} | {s.breaks_at_mpa:.0f} |" for what, s in stresses().items())
    return "\n".join(["| Calculated | Stress, MPa | Breaks at |", "|---|--:|--:|", *rows])
