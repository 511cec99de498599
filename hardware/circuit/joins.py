"""Check that a drawing or a board joins the pins that the circuit joins, and no others."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from hardware.circuit.parts import Build
from motherdog_tools.host.errors import CheckFailed


def islands(links: Iterable[tuple[Hashable, Hashable]]) -> list[set[Hashable]]:
    """Group the things that the links connect."""
    found: list[set[Hashable]] = []
    for link in links:
        touched = [island for island in found if island.intersection(link)]
        found = [island for island in found if island not in touched]
        found.append(set(link).union(*touched))
    return found


def pin_nets(build: Build) -> dict[Hashable, str]:
    return {f"{part.ref}.{pin}": net for part in build for pin, net in part.nets.items()}


def nets_at(build: Build, links: Iterable[tuple[Hashable, Hashable]]) -> dict[Hashable, str]:
    """The net of every pin, and of every place that the links join to one."""
    nets = pin_nets(build)
    return {
        place: nets[pin]
        for island in islands(links)
        for pin in island & nets.keys()
        for place in island
    }


def check_joins(build: Build, links: Iterable[tuple[Hashable, Hashable]]) -> None:
    """Links join places to each other and to pins, which are named like "Q3.B"."""
    nets = pin_nets(build)
    pieces = defaultdict(list)
    for island in islands([*links, *((pin, pin) for pin in nets)]):
        pins = sorted(str(pin) for pin in island if pin in nets)
        here = sorted({nets[pin] for pin in pins})
        if len(here) > 1:
            raise CheckFailed(f"{' and '.join(here)} are shorted, among {', '.join(pins)}")
        for net in here:
            pieces[net].append(", ".join(pins))
    for net, parts in pieces.items():
        if len(parts) > 1:
            raise CheckFailed(f"{net} is broken into: {'; '.join(parts)}")
