"""The guide's table of builds, and the simple toy's shopping list."""

import re

from hardware.circuit.baskets import ASSEMBLER, BOX, CIRCUIT, KENNEL, TOOLS
from hardware.circuit.builds import BUILDS, NamedBuild
from hardware.circuit.lists import shopping

HEADINGS = {
    CIRCUIT: "For either body",
    KENNEL: "With a 3D printer: the kennel",
    BOX: "Without one: the box",
    TOOLS: "Tools, if you buy them all",
}


def dollars(named: NamedBuild, *baskets: str) -> float:
    lines = shopping(named)
    return sum(line.item.dollars * line.count for name in baskets for line in lines.get(name, ()))


def builds_table() -> str:
    lines = [
        "| Name | What it is | US$, with no body | In the box | In the kennel |",
        "|---|---|--:|--:|--:|",
    ]
    for name, named in BUILDS.items():
        bare = dollars(named, CIRCUIT, ASSEMBLER)
        whole = (
            f"{bare + dollars(named, b):.0f}" if b in named.baskets else "" for b in (BOX, KENNEL)
        )
        costs = " | ".join([f"{bare:.0f}", *whole])
        lines.append(f"| [`{name}`](builds/{name}) | {named.summary} | {costs} |")
    return "\n".join(lines)


def shopping_tables(name: str) -> str:
    tables = []
    for basket, lines in shopping(BUILDS[name]).items():
        rows = [
            f"### {HEADINGS[basket]}, about US${dollars(BUILDS[name], basket):.0f}\n",
            "| Buy | Part | Ask for | Or use |",
            "|--:|---|---|---|",
        ]
        for line in lines:
            part = f"**{line.refs}** {line.item.name}" if line.refs else line.item.name
            # The spreadsheets name a page by its path, and here it can be a link.
            other = re.sub(r"hardware/docs/(\w+\.md)", r"[\1](\1)", line.item.substitute)
            rows.append(f"| {line.count} | {part} | {line.item.number} | {other} |")
        tables.append("\n".join(rows))
    return "\n\n".join(tables)
