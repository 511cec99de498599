"""Gauges for meshes: collisions, supports, what a wire can reach and what a child can swallow."""

import numpy as np
import trimesh
from manifold3d import CrossSection, Manifold, Mesh
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.spatial.transform import Rotation

from motherdog_tools.host.errors import CheckFailed

TOUCHING_MM3 = 0.05  # OpenSCAD rounds to six digits, so faces that touch overlap a little

# The small-parts cylinder of 16 CFR 1501.4 and EN 71-1. Its floor slopes at 45 degrees.
CYLINDER_MM = 31.7
DEEP_SIDE_MM = 57.1
ATTEMPTS = 16

LAYER_MM = 0.25
LEAN_MM = 1.5  # how far a print may lean out in each millimetre of height: 56 degrees


def solid(mesh: trimesh.Trimesh) -> Manifold:
    made = Manifold(Mesh(np.array(mesh.vertices, np.float32), np.array(mesh.faces, np.uint32)))
    if made.is_empty():  # and so would collide with nothing
        raise CheckFailed(f"The mesh is not a closed solid: {made.status()}")
    return made


def collide(one: Manifold, other: Manifold) -> bool:
    return bool((one ^ other).volume() > TOUCHING_MM3)


def free_travel_mm(moving: Manifold, fixed: Manifold, way: tuple[int, int, int]) -> float:
    """How far a part moves before it hits another, in steps of 0.05 mm, up to 5 mm."""
    for step in range(1, 101):
        if collide(moving.translate([step * 0.05 * along for along in way]), fixed):
            return (step - 1) * 0.05
    return 5


def unsupported_mm2(on_the_bed: Manifold) -> float:
    """The largest patch that would be printed on air. A bridge between two edges does not count."""
    worst, below = 0.0, on_the_bed.slice(0.05)
    for z in np.arange(1.05, on_the_bed.bounding_box()[5], 1):
        layer = on_the_bed.slice(z)
        for patch in (layer - below.offset(LEAN_MM)).decompose():
            piers: CrossSection = below ^ layer ^ patch.offset(2 * LEAN_MM)
            worst = max(worst, (patch - piers.hull().offset(LEAN_MM)).area())
        below = layer
    return worst


def starts_in_the_air(on_the_bed: Manifold) -> list[float]:
    """The heights at which some part, however small, begins with nothing under it."""
    heights, below = [], on_the_bed.slice(LAYER_MM / 2)
    for z in np.arange(1.5 * LAYER_MM, on_the_bed.bounding_box()[5], LAYER_MM):
        layer = on_the_bed.slice(z)
        if any((island ^ below).is_empty() for island in layer.decompose()):
            heights.append(float(z))
        below = layer
    return heights


def within_reach(walls: Manifold, parts: dict[str, Manifold], wire_mm: float) -> set[str]:
    """The parts that a wire of this thickness can touch from outside, however it is bent.

    The air is cut into layers, and the wire goes on wherever one layer's air meets the next's.
    """
    left, front, foot, right, rear, top = walls.bounding_box()
    world = CrossSection.square((right - left + 4, rear - front + 4))
    world = world.translate((left - 2, front - 2))
    heights = np.arange(foot - LAYER_MM / 2, top + LAYER_MM, LAYER_MM)
    air = [(world - walls.slice(z).offset(wire_mm / 2)).decompose() for z in heights]
    touched: set[str] = set()
    reached = [(0, air[0].pop())]
    while reached:
        layer, patch = reached.pop()
        touched |= {n for n, part in parts.items() if _meet(patch, part.slice(heights[layer]))}
        for beside in {max(layer - 1, 0), min(layer + 1, len(air) - 1)}:
            for other in [other for other in air[beside] if _meet(patch, other)]:
                air[beside].remove(other)
                reached.append((beside, other))
    return touched


def _meet(one: CrossSection, other: CrossSection) -> bool:
    return not (one ^ other).is_empty()


def sticks_out_mm(mesh: trimesh.Trimesh) -> float:
    """How far a piece overlaps the cylinder's wall or rim at best. Under 0 it is a small part.

    This is a search from many starts: a fit that it finds is certain, and a miss is very likely.
    """
    hull = mesh.convex_hull
    points = np.asarray(hull.vertices) - hull.centroid
    radius = CYLINDER_MM / 2

    def room(pose: NDArray[np.float64]) -> NDArray[np.float64]:
        x, y, z = (Rotation.from_rotvec(pose[:3]).apply(points) + pose[3:6]).T
        floor = (z + DEEP_SIDE_MM - radius - x) / np.sqrt(2)
        return np.array([(radius - np.hypot(x, y)).min(), -z.max(), floor.min()])

    def settle(turn: NDArray[np.float64]) -> float:
        start = np.array([*turn, 0, 0, -20, 30])  # the last is the overlap, which is minimised
        limits = {"type": "ineq", "fun": lambda pose: room(pose) + pose[6]}
        best = minimize(lambda pose: pose[6], start, constraints=limits, method="SLSQP")
        return float(-room(best.x).min())

    turns = Rotation.from_quat(np.random.default_rng(0).normal(size=(ATTEMPTS, 4))).as_rotvec()
    return min(settle(turn) for turn in turns)
