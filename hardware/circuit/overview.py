"""The guide's table of builds, and the simple toy's shopping list."""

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
        "| Name | What it is | Parts | US$, with no body | In the box | In the kennel | Files |",
        "|---|---|--:|--:|--:|--:|---|",
    ]
    for name, named in BUILDS.items():
        files = {"wiring": "wiring.png", "parts": "parts.csv", "settings": "settings.txt"}
        links = ", ".join(f"[{text}](builds/{name}/{file})" for text, file in files.items())
        bare = dollars(named, CIRCUIT, ASSEMBLER)
        whole = (
            f"{bare + dollars(named, b):.0f}" if b in named.baskets else "" for b in (BOX, KENNEL)
        )
        costs = " | ".join([f"{bare:.0f}", *whole])
        lines.append(f"| `{name}` | {named.summary} | {len(named.parts)} | {costs} | {links} |")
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
            rows.append(f"| {line.count} | {part} | {line.item.number} | {line.item.substitute} |")
        tables.append("\n".join(rows))
    return "\n\n".join(tables)
