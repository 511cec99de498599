"""The forces on her back: what presses it, what lifts it, and what a child's weight does."""

import numpy as np
from manifold3d import CrossSection, Manifold

from hardware.shapes.fit import solid
from hardware.shapes.meshes import PRINTED, size

GRAVITY = 9.81
PLA_KG_PER_MM3 = 1.24e-6
PLA_STRENGTH_MPA = 40  # assumed, along the layers
SKIN_MM = 1  # meshes/slicer.ini fills this much solid; the infill is given no strength
FRICTION = 0.5  # assumed, and high, for one print on another
CHILD_KG = 25

# Cherry MX Black. Each pair is the least and the most.
CLOSES_MM = (1.4, 2.6)
BOTTOMS_OUT_MM = 3.5
CLOSING_N = (0.4, 0.8)
RETURN_N = 0.27  # near the top of its stroke

SPRING_WIRE_MM, SPRING_OUTSIDE_MM = 0.6, 10
SPRING_TURNS = (12, 6)  # the weakest and the stiffest that are sold in this size
STAINLESS_SHEAR_MPA = 69_000


def spring_n(sunk_mm: float) -> tuple[float, float]:
    """The least and the most that the spring pushes, with her back this far down."""
    coil = SPRING_OUTSIDE_MM - SPRING_WIRE_MM
    one_turn = STAINLESS_SHEAR_MPA * SPRING_WIRE_MM**4 / (8 * coil**3)
    least, most = (one_turn / turns * (size("spring_preload") + sunk_mm) for turns in SPRING_TURNS)
    return least, most


def weight_n() -> float:
    """Of her back, if it were printed solid."""
    return float(PRINTED["back"].on_the_bed().volume) * PLA_KG_PER_MM3 * GRAVITY


def press_n() -> tuple[float, float]:
    """The least and the most that closes the switch, without friction."""
    soonest, latest = (size("back_slack") + mm for mm in CLOSES_MM)
    return (
        spring_n(soonest)[0] + CLOSING_N[0] - weight_n(),
        spring_n(latest)[1] + CLOSING_N[1],
    )


def least_lift_n() -> float:
    """What pushes her back up, at the point where the switch must open."""
    return spring_n(size("back_slack") + CLOSES_MM[0])[0] + RETURN_N


def rubbing() -> float:
    """The part of a press on its very end that friction takes. At 1 her back would jam."""
    back, dog = placed("back"), placed("dog")
    _, _, foot, _, rear, top = back.bounding_box()
    end = Manifold.cube((2, 1, 100)).translate((-1, rear - 1, foot))
    guide_mm = (dog ^ end).bounding_box()[5] - foot - 1
    reach_mm = back.slice(top - 0.1).bounds()[3] - size("back_y")
    return float(2 * FRICTION * reach_mm / guide_mm)


def stop_mpa() -> float:
    """The stress in the foot of her back, with a child standing on it."""
    back = placed("back")
    return CHILD_KG * GRAVITY / float(skin(back.slice(back.bounding_box()[2] + 4)).area())


def roof_mpa() -> float:
    """The stress in the roof, as a beam between the side walls with the child at its middle.

    Only the part under her back counts, and 10 mm at each end.
    """
    kennel = placed("kennel")
    _, front, _, _, rear, _ = placed("back").bounding_box()
    left, _, _, right, _, _ = kennel.bounding_box()
    across = kennel.rotate((0, 90, 0)).slice(0)  # its x is the height
    under = CrossSection.square((100, rear - front + 20)).translate((0, front - 10))
    moment = CHILD_KG * GRAVITY * (right - left - 2 * size("eave") - size("wall")) / 4
    return float(moment / section_modulus(skin(across) ^ under))


def section_modulus(section: CrossSection) -> float:
    """In mm³, for bending that stretches the section's greatest or least x."""
    area = first = second = 0.0
    for corners in section.to_polygons():
        (x, y), (next_x, next_y) = corners.T, np.roll(corners, -1, axis=0).T
        cross = x * next_y - next_x * y
        area += cross.sum() / 2
        first += (cross * (x + next_x)).sum() / 6
        second += (cross * (x**2 + x * next_x + next_x**2)).sum() / 12
    least, _, greatest, _ = section.bounds()
    middle = first / area
    return float((second - area * middle**2) / max(middle - least, greatest - middle))


def table() -> str:
    slack, child = size("back_slack"), f"with {CHILD_KG} kg on her back"
    rows = {
        "Travel to the stop": f"{slack + size('switch_push'):g} mm",
        "Travel until the switch closes": "{:g} to {:g} mm".format(*(slack + m for m in CLOSES_MM)),
        "Force that closes the switch": "{:.1f} to {:.1f} N".format(*press_n()),
        "Friction's share of a press on the very end (100% would jam)": f"{rubbing():.0%}",
        "Least force that lifts her back as the switch opens": f"{least_lift_n():.2f} N",
        "Least force that holds it at the top": f"{spring_n(0)[0]:.2f} N",
        "Its weight, even if printed solid": f"{weight_n():.2f} N",
        f"Stress in the stop, {child}": f"{stop_mpa():.1f} MPa",
        f"Stress in the roof, {child}": f"{roof_mpa():.0f} MPa",
    }
    return "\n".join(
        ["| Calculated | |", "|---|--:|", *(f"| {a} | {b} |" for a, b in rows.items())]
    )


def placed(part: str) -> Manifold:
    return solid(PRINTED[part].in_place())


def skin(section: CrossSection) -> CrossSection:
    return section - section.offset(-SKIN_MM)
