"""What a picture is made of. x runs right and y runs down."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from motherdog_tools.art.outlines import Outline
from motherdog_tools.art.palette import INK

LINE = 1.3  # Everything is outlined with a pen of this width.


@dataclass(frozen=True)
class Shape:
    outline: Outline
    fill: str | None = None
    stroke: str | None = INK
    width: float = LINE


@dataclass(frozen=True)
class Label:
    """Bold text, centred on x, standing on y."""

    text: str
    x: float
    y: float
    size: float
    fill: str = INK


@dataclass(frozen=True)
class Group:
    """Parts that are clipped, mirrored, scaled, turned clockwise and moved, in that order."""

    parts: tuple[Part, ...]
    x: float = 0
    y: float = 0
    scale: float = 1
    degrees: float = 0
    mirrored: bool = False
    clip: Outline | None = None


Part = Shape | Label | Group


@dataclass(frozen=True)
class Picture:
    width: float
    height: float
    parts: tuple[Part, ...]


def patch(outline: Outline, fill: str) -> Shape:
    """Return colour with no line round it."""
    return Shape(outline, fill, None)


def line(outline: Outline, stroke: str = INK, width: float = LINE) -> Shape:
    return Shape(outline, None, stroke, width)


def inked(outline: Outline, fill: str, markings: Iterable[Part]) -> Group:
    """Return a shape with markings that stay inside its line."""
    return Group((patch(outline, fill), Group(tuple(markings), clip=outline), line(outline)))


def both_sides(*parts: Part) -> Group:
    """Return the parts with their mirror image across x = 0."""
    return Group((*parts, Group(parts, mirrored=True)))


def placed(picture: Picture, x: float, y: float, width: float, degrees: float = 0) -> Group:
    """Return the picture at this width, with its centre on x and y."""
    centred = Group(picture.parts, -picture.width / 2, -picture.height / 2)
    return Group((centred,), x, y, width / picture.width, degrees)
