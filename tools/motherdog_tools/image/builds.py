"""The guide's builds by name. `make hardware` writes their folders from the circuit."""

import json
from dataclasses import dataclass
from pathlib import Path

from motherdog_tools.host import paths
from motherdog_tools.host.errors import BadInput

_ABOUT = "about.json"


@dataclass(frozen=True)
class Build:
    name: str
    title: str
    summary: str
    boards: list[str]  # It suits the boards with these keys, and the usual one comes first.
    settings: Path
    wiring: Path
    picture: Path


def names() -> list[str]:
    return sorted(about.parent.name for about in paths.BUILDS.glob(f"*/{_ABOUT}"))


def find(name: str) -> Build:
    if name not in names():
        raise BadInput(f"there is no build {name!r}. Choose from {', '.join(names())}.")
    folder = paths.BUILDS / name
    about = json.loads((folder / _ABOUT).read_text(encoding="utf-8"))
    files = (folder / file for file in ("settings.txt", "wiring.txt", "wiring.png"))
    return Build(name, about["title"], about["summary"], about["boards"], *files)
