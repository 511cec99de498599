"""Outlines: curves, circles, and the curly or shaggy edge of a coat."""

import math
import re
from itertools import pairwise

Point = tuple[float, float]
Step = tuple[str, tuple[float, ...]]  # As in SVG, a step is M, L, C or Z with its coordinates.
Outline = tuple[Step, ...]

_CLOSE: Step = ("Z", ())
_KAPPA = 0.5523  # A control point reaches this share of the radius, to draw a quarter circle.


def curve(text: str) -> Outline:
    """Read SVG path data that uses only M, L, C and Z."""
    steps = re.findall(r"([MLCZ])([^MLCZ]*)", text)
    return tuple((verb, tuple(map(float, numbers.split()))) for verb, numbers in steps)


def oval(x: float, y: float, across: float, down: float | None = None) -> Outline:
    """Return an ellipse, given its centre and its radii."""
    down = across if down is None else down
    return _rounded(x - across, y - down, x + across, y + down, across, down)


def box(x: float, y: float, width: float, height: float, radius: float = 0) -> Outline:
    if radius:
        return _rounded(x, y, x + width, y + height, radius, radius)
    return polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)])


def _rounded(left: float, top: float, right: float, foot: float, rx: float, ry: float) -> Outline:
    kx, ky = rx * (1 - _KAPPA), ry * (1 - _KAPPA)
    return (
        ("M", (left + rx, top)),
        ("L", (right - rx, top)),
        ("C", (right - kx, top, right, top + ky, right, top + ry)),
        ("L", (right, foot - ry)),
        ("C", (right, foot - ky, right - kx, foot, right - rx, foot)),
        ("L", (left + rx, foot)),
        ("C", (left + kx, foot, left, foot - ky, left, foot - ry)),
        ("L", (left, top + ry)),
        ("C", (left, top + ky, left + kx, top, left + rx, top)),
        _CLOSE,
    )


def polygon(points: list[Point]) -> Outline:
    return (("M", points[0]), *(("L", point) for point in points[1:]), _CLOSE)


def curly(outline: Outline, size: float = 6.5) -> Outline:
    """Return a clockwise outline with an edge like a cloud's."""
    points = _spaced(outline, size)
    steps: list[Step] = [("M", points[0])]
    for (x0, y0), (x1, y1) in pairwise(points):
        out_x, out_y = (y1 - y0) * 0.5, (x0 - x1) * 0.5
        steps.append(("C", (x0 + out_x, y0 + out_y, x1 + out_x, y1 + out_y, x1, y1)))
    return (*steps, _CLOSE)


def shaggy(outline: Outline, size: float = 9) -> Outline:
    """Return a clockwise outline with an edge of drooping tufts."""
    points = _spaced(outline, size)
    steps: list[Step] = [("M", points[0])]
    for (x0, y0), (x1, y1) in pairwise(points):
        out_x, out_y = (y1 - y0) * 0.3, (x0 - x1) * 0.3
        swell = ((x0 + x1) / 2 + out_x * 0.3, (y0 + y1) / 2 + out_y * 0.3)
        if y1 > y0:  # The tip is at the lower end.
            tip = (x1 + out_x, y1 + out_y + 0.5)
            steps += [("C", (*swell, *swell, *tip)), ("L", (x1, y1))]
        else:
            tip = (x0 + out_x, y0 + out_y + 0.5)
            steps += [("L", tip), ("C", (*swell, *swell, x1, y1))]
    return (*steps, _CLOSE)


def _spaced(outline: Outline, gap: float) -> list[Point]:
    """Return points about `gap` apart round a closed outline, ending where they start."""
    trail: list[complex] = []
    for verb, numbers in outline:
        points = [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2])] or [trail[0]]
        if verb == "M":
            trail += points
            continue
        a = trail[-1]
        b, c, d = points if verb == "C" else (a, points[0], points[0])
        for t in (step / 100 for step in range(1, 101)):
            trail.append((1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d)
    length = sum(abs(b - a) for a, b in pairwise(trail))
    count = math.ceil(length / gap)
    spaced, walked = [trail[0]], 0.0
    for a, b in pairwise(trail):
        walked += abs(b - a)
        if len(spaced) < count and walked >= len(spaced) * length / count:
            spaced.append(b)
    return [(point.real, point.imag) for point in [*spaced, trail[0]]]
