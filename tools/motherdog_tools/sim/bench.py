"""The test bench: which firmware runs, what is on her flash, and how she is wired."""

import argparse
import os
import shlex
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any

from motherdog import files as paths
from motherdog.boards import BOARDS
from motherdog_tools import image
from motherdog_tools.errors import BadInput
from motherdog_tools.virtual.wiring import GUIDE, wired_as

RUNTIMES = ("cpython", "micropython")
_BOARDS = {board.key: board for board in BOARDS}


@dataclass(frozen=True)
class Bench:
    """Each field is a flag of `mother-dog sim`, and an option of VirtualDog."""

    firmware: Path | None = None
    settings: Path | Mapping[str, object] | None = None
    wiring: Path | Mapping[str, object] | None = None
    files: Path | Mapping[str, bytes | str] | None = None
    extras: Path | None = None
    voice: str | None = None
    board: str = "pico"
    no_latch: bool = False
    sensor: bool = False
    runtime: str = "cpython"

    def __post_init__(self) -> None:
        for what, choices in (("board", _BOARDS), ("runtime", RUNTIMES)):
            if getattr(self, what) not in choices:
                listed = ", ".join(choices)
                raise BadInput(f"there is no {what} {getattr(self, what)!r}. Choose from {listed}.")

    @classmethod
    def from_arguments(cls, args: argparse.Namespace) -> "Bench":
        return cls(**{field.name: getattr(args, field.name) for field in fields(cls)})

    def flash(self) -> dict[str, bytes]:
        """Return a fresh copy of her files at the start."""
        return dict(self._flash)

    def quirks(self) -> dict[str, Any]:
        options = {"board": self.board, "latch": not self.no_latch, "sensor": self.sensor}
        return options | {"wiring": self._wiring}

    def command(self, scenario: object, seed: int) -> str:
        """Return the command that plays this scenario on this bench."""
        words = ["mother-dog", "sim", *([str(scenario)] if scenario else []), "--seed", str(seed)]
        for field in fields(self):
            if (value := getattr(self, field.name)) != field.default:
                words += ["--" + field.name.replace("_", "-"), *[str(value)] * (value is not True)]
        return command_line(words)

    @cached_property
    def _firmware(self) -> dict[str, bytes]:
        return image.flash_image() if self.firmware is None else image.read_firmware(self.firmware)

    @cached_property
    def _settings(self) -> bytes | None:
        if self.settings is None:
            return None
        # Their firmware may know settings that ours does not. Then it is the judge, as on the toy.
        parser = paths.PACKAGE + "/settings.py"
        ours = self._firmware.get(parser) == image.flash_image()[parser]
        return image.read_settings(self.settings, check=ours)

    @cached_property
    def _wiring(self) -> dict[str, Any]:
        if self.wiring is not None:
            return wired_as(image.read_settings(self.wiring, "wiring"))
        return GUIDE if self._settings is None else wired_as(self._settings)

    @cached_property
    def _flash(self) -> dict[str, bytes]:
        room_bytes = _BOARDS[self.board].files_kib * 1024
        given = {} if self.files is None else image.read_files(self.files, room_bytes)
        family = image.read_family(None, self.voice, self.extras).files()
        settings = {} if self._settings is None else {paths.SETTINGS: self._settings}
        return self._firmware | given | family | settings


def command_line(words: list[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def add_bench_arguments(parser: argparse.ArgumentParser) -> None:
    image.add_family_arguments(parser)
    add = parser.add_argument
    add("--firmware", type=Path, metavar="DIR", help="run your changed copy of firmware/")
    add("--wiring", type=Path, metavar="FILE", help="the bench's wires, in settings.txt's form")
    add("--files", type=Path, metavar="DIR", help="start with this folder's files on her flash")
    add("--board", choices=list(_BOARDS), default="pico")
    add("--no-latch", action="store_true", help="leave the soft latch out of the circuit")
    add("--sensor", action="store_true", help="fit the colour sensor")
    add("--runtime", choices=RUNTIMES, default="cpython")
