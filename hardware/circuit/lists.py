"""A build's parts list and description, and the breadboard's holes, as text."""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from hardware.circuit import breadboard
from hardware.circuit.baskets import CIRCUIT
from hardware.circuit.builds import BREADBOARD, NamedBuild
from hardware.circuit.parts import Part, find, leg_name
from hardware.circuit.stock import Item


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    # A spreadsheet reads Ω and µ rightly only after a byte-order mark.
    return "\ufeff" + text.getvalue()


@dataclass(frozen=True)
class Line:
    item: Item
    count: int
    parts: list[Part]  # none, if no schematic shows it

    @property
    def refs(self) -> str:
        return " ".join(part.ref for part in self.parts)


def shopping(named: NamedBuild) -> dict[str, list[Line]]:
    """Each basket's lines, with the schematic's parts first."""
    alike: dict[Item, list[Part]] = defaultdict(list)
    for part in named.parts:
        alike[part.item].append(part)
    elsewhere = {item for basket in named.baskets.values() for item in basket}
    own = {item: len(parts) for item, parts in alike.items() if item not in elsewhere}
    baskets = {**named.baskets, CIRCUIT: {**own, **named.baskets[CIRCUIT]}}
    return {
        name: [Line(item, count, alike[item]) for item, count in basket.items()]
        for name, basket in baskets.items()
    }


def parts_csv(named: NamedBuild) -> str:
    head = (
        "part",
        "references",
        "quantity",
        "part number",
        "substitute",
        "USD each",
        "job",
        "basket",
    )
    rows: list[Sequence[object]] = [head]
    for basket, lines in shopping(named).items():
        for line in lines:
            item, jobs = line.item, "; ".join(dict.fromkeys(part.job for part in line.parts))
            price = f"{item.dollars:.2f}"
            rows.append(
                (
                    item.name,
                    line.refs,
                    line.count,
                    item.number,
                    item.substitute,
                    price,
                    jobs,
                    basket,
                )
            )
    return as_csv(rows)


def holes_csv() -> str:
    rows = [("reference", "part", "holes", "job")]
    for ref, holes in breadboard.LAYOUT.parts.items():
        part = find(BREADBOARD, ref)
        if ref == "U1":
            holes = {pin: holes[pin] for pin in ("GP0", "VBUS")}
        where = ", ".join(f"{leg_name(part, pin)} {hole}".strip() for pin, hole in holes.items())
        rows.append((ref, part.item.name, where, part.job))
    rows += [("", "wire", ", ".join(wire), "") for wire in breadboard.LAYOUT.wires]
    rows += [("", "lead", f"{hole}, to {pin}", "") for hole, pin in breadboard.LAYOUT.leads.items()]
    return as_csv(rows)


def about_json(named: NamedBuild) -> str:
    about = {"title": named.title, "summary": named.summary, "boards": named.boards}
    return json.dumps(about, indent=2) + "\n"
