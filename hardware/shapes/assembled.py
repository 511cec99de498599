"""Each toy as solids, by name, where they sit once she is put together."""

from functools import cache

from manifold3d import Manifold

from hardware.shapes import meshes
from hardware.shapes.fit import solid

ONLY_SIMPLE = {
    *("floor_simple", "pico", "pico_screws", "slide", "slide_legs", "slide_screws"),
    *("joints", "hot_parts", "ties"),
}
ONLY_FULL = {"floor_carrier", "carrier", "led", "tcs34725", "opt4048"}


@cache
def every_part() -> dict[str, Manifold]:
    printed = {name: part for name, part in meshes.PRINTED.items() if not part.player}
    return {name: solid(part.in_place()) for name, part in printed.items()} | {
        name: solid(meshes.bought(name)) for name in meshes.BOUGHT
    }


def simple_toy() -> dict[str, Manifold]:
    return _without(ONLY_FULL)


def full_toy() -> dict[str, Manifold]:
    """Its builder drills the LED's hole through."""
    return _without(ONLY_SIMPLE) | {"kennel": every_part()["kennel"] - every_part()["drill"]}


def _without(names: set[str]) -> dict[str, Manifold]:
    return {name: part for name, part in every_part().items() if name not in {"drill", *names}}
