"""Packs the firmware, the virtual Pico, the games and MicroPython into one HTML file."""

import base64
import gzip
import json
import re
from html import escape
from pathlib import Path
from typing import Any

from motherdog import VERSION
from motherdog.battery import battery_for
from motherdog.files import SETTINGS
from motherdog.settings import Settings
from motherdog_tools.art.palette import PAINTS
from motherdog_tools.games import diggity, polly
from motherdog_tools.games.board import BONES_EACH, KENNEL, GameBoard
from motherdog_tools.games.dogs import DOGS
from motherdog_tools.games.rules import COLOURS, MOST_PLAYERS
from motherdog_tools.host import paths
from motherdog_tools.page import pictures, setup, webassembly
from motherdog_tools.sim.output import audio

WEB = Path(__file__).parent / "web"
_SOURCES = (
    *("virtual/**/*.py", "games/**/*.py", "page/inside/**/*.py"),
    *("host/__init__.py", "host/errors.py"),
    *("image/__init__.py", "image/settings_text.py", "image/sound_limit.py", "image/room.py"),
    *("flashing/__init__.py", "flashing/uf2/__init__.py"),
    *("flashing/uf2/uf2_format.py", "flashing/uf2/littlefs_image.py"),
)
# Later ones win.
_STYLES = ("base", "mother", "home", "players", "games", "diggity", "polly", "setup")
_SLIDER_BELOW_EMPTY_MV = 300
_TWO_EACH_RULES = (
    "Red and green play against yellow and blue. Move your two puppies in turn. Each keeps only "
    "bones of its own colour, and rests once it has all three. The first with six bones wins."
)


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _read(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")


def filled(name: str, parts: dict[str, str]) -> str:
    """Return a file of `web/`, with a part in place of each {{slot}}."""
    return re.sub(r"\{\{(\w+)\}\}", lambda slot: parts[slot[1]], _read(name))


def _files(flash: dict[str, bytes]) -> dict[str, bytes]:
    """Return the page's file system: her flash, with the tools beside the firmware in /lib."""
    files = dict(flash)
    for pattern in _SOURCES:
        for source in sorted(paths.TOOLS.glob(pattern)):
            name = source.relative_to(paths.TOOLS.parent)
            files[f"/lib/{name.as_posix()}"] = source.read_bytes()
    return files


def _facts(flash: dict[str, bytes], board: GameBoard) -> dict[str, Any]:
    """Return the constants that the JavaScript needs, so that it keeps no copy of its own."""
    settings = Settings(flash.get(SETTINGS, b""))
    cells = battery_for(settings)
    return {
        "colours": COLOURS,
        "paints": [PAINTS[colour] for colour in COLOURS],
        "fewestPlayers": {"diggity": diggity.FEWEST_PLAYERS, "polly": polly.FEWEST_PLAYERS},
        "mostPlayers": MOST_PLAYERS,
        "twoEach": diggity.TWO_EACH,
        "twoEachRules": _TWO_EACH_RULES,
        "mostMisses": polly.MOST_MISSES,
        "mostBarks": settings.most_barks,
        "bonesEach": BONES_EACH,
        "kennel": KENNEL,
        "layout": pictures.layout(board),
        "gridColumns": polly.GRID_COLUMNS,
        "dogs": [
            {"name": dog.name, "portrait": dog.describe_portrait(), "hind": dog.describe_hind()}
            for dog in DOGS
        ],
        "cells": {
            "flatMv": cells.empty_mv - _SLIDER_BELOW_EMPTY_MV,
            "lowMv": cells.low_mv,
            "freshMv": cells.curve_mv[-1],
        },
        "couplingHz": audio.COUPLING_HZ,
        "fullScale": audio.FULL_SCALE,
    }


def _import_map(loader: bytes) -> str:
    """Each script stays a module of its own, which the others import by its file name."""
    modules = {path.name: path.read_bytes() for path in sorted(WEB.glob("*.js"))}
    imports = {
        name: "data:text/javascript;base64," + _base64(code + f"\n//# sourceURL={name}".encode())
        for name, code in (modules | {"micropython.mjs": loader}).items()
    }
    return json.dumps({"imports": imports}, indent=0)


def html(
    micropython: webassembly.Interpreter,
    flash: dict[str, bytes],
    board: GameBoard,
    seed: int | None = None,
    hosted_head: str = "",
) -> str:
    """Return the page. With no seed, it draws a new one each time that it is opened.

    Only with `hosted_head`, which links the files beside it, may it fetch anything.
    """
    bundle = {
        "wasm": _base64(micropython.wasm),
        "files": {path: _base64(data) for path, data in _files(flash).items()},
        "pictures": pictures.pictures(board),
        "facts": _facts(flash, board),
        "setup": setup.data(flash),
        "room": {
            "seed": None if seed is None else str(seed),
            "flash": list(flash),
            "board": {"squares": board.squares, "holes": board.holes, "kennels": board.kennels},
        },
    }
    parts = {
        "styles": "\n".join(_read(f"{name}.css") for name in _STYLES),
        "templates": _read("setup.html"),
        "icons": _read("icons.svg"),
        "licences": escape(_read("licences.txt")),
        "hostedHead": hosted_head,
        "hostedSources": " 'self'; manifest-src 'self'; worker-src 'self'" * bool(hosted_head),
        "twoEachRules": _TWO_EACH_RULES,
        "version": VERSION,
        "micropython": webassembly.VERSION,
        "imports": _import_map(micropython.loader),
        "bundle": _base64(gzip.compress(json.dumps(bundle).encode(), mtime=0)),
    }
    return filled("index.html", parts)
