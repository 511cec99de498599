"""The test bench: which firmware runs, what is on her flash, and how she is wired."""

import argparse
import os
import shlex
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any

from motherdog import files as paths
from motherdog.boards import PICO, Board
from motherdog.settings import Settings
from motherdog_tools.emulated.limits import refusal
from motherdog_tools.host.errors import BadInput
from motherdog_tools.image import assembly, builds, room, settings_file
from motherdog_tools.image.settings_file import SettingsFile
from motherdog_tools.virtual.toy import BOARDS_BY_KEY
from motherdog_tools.virtual.wiring import wired_as

RUNTIMES = ("cpython", "micropython", "chip")


@dataclass(frozen=True)
class Bench:
    """Each field is a flag of `mother-dog sim`, and an option of VirtualDog."""

    firmware: Path | None = None
    settings: Path | Mapping[str, object] | None = None
    wiring: Path | Mapping[str, object] | None = None
    files: Path | Mapping[str, bytes | str] | None = None
    extras: Path | None = None
    voice: str | None = None
    board: str | None = None  # None means the build's board, or else a Pico.
    no_latch: bool = False
    sensor: bool = False
    runtime: str = "cpython"
    build: str | None = None
    uf2: Path | None = None
    no_display: bool = False
    strict: bool = False

    def __post_init__(self) -> None:
        for what, choices in (("board", BOARDS_BY_KEY), ("runtime", RUNTIMES)):
            if getattr(self, what) not in (None, *choices):
                listed = ", ".join(choices)
                raise BadInput(f"there is no {what} {getattr(self, what)!r}. Choose from {listed}.")
        if self.runtime == "chip" and self.uf2 is None:
            raise BadInput(
                "--runtime chip needs --uf2 FILE: MicroPython for a Pico or Pico 2, from "
                "https://micropython.org/download/"
            )
        if self.runtime != "chip" and self.uf2 is not None:
            raise BadInput("--uf2 is for the emulated chip. Add --runtime chip.")

    @cached_property
    def model(self) -> Board:
        if self.uf2 is not None:
            from motherdog_tools.emulated.image import board_of

            return board_of(self.uf2, self.board)
        usual = PICO.key if self.build is None else builds.find(self.build).boards[0]
        return BOARDS_BY_KEY[self.board or usual]

    @classmethod
    def from_arguments(cls, args: argparse.Namespace) -> "Bench":
        return cls(**{field.name: getattr(args, field.name) for field in fields(cls)})

    def flash(self) -> dict[str, bytes]:
        """Return a fresh copy of her files at the start."""
        return dict(self._flash)

    def quirks(self) -> dict[str, Any]:
        options = {"board": self.model.key, "latch": not self.no_latch, "sensor": self.sensor}
        options |= {"display": False} if self.no_display else {}
        return options | {"wiring": self._wiring} | ({"uf2": self.uf2} if self.uf2 else {})

    def refusal(self, actions: Iterable[Sequence[Any]]) -> str:
        """Say why its runtime cannot do one of these, each a verb and its arguments, if so."""
        return refusal(actions) if self.runtime == "chip" else ""

    def command(self, scenario: object, seed: int) -> str:
        """Return the command that plays this scenario on this bench."""
        words = ["mother-dog", "sim", *([str(scenario)] if scenario else []), "--seed", str(seed)]
        for field in fields(self):
            if (value := getattr(self, field.name)) != field.default:
                words += ["--" + field.name.replace("_", "-"), *[str(value)] * (value is not True)]
        return command_line(words)

    @cached_property
    def _firmware(self) -> dict[str, bytes]:
        return (
            assembly.flash_image()
            if self.firmware is None
            else assembly.read_firmware(self.firmware)
        )

    @cached_property
    def _settings(self) -> SettingsFile | None:
        # Their firmware may know settings that ours does not. Then it is the judge, as on the toy.
        parser = paths.PACKAGE + "/settings.py"
        ours = self._firmware.get(parser) == assembly.flash_image()[parser]
        settings = assembly.read_settings(self.settings, self.build)
        if settings and ours:
            settings.check(self.model)
        return settings

    @cached_property
    def _wiring(self) -> dict[str, Any]:
        wires = self._settings
        if self.wiring is not None:
            wires = settings_file.read(self.wiring, "wiring")
            wires.check(self.model)
        elif self.build is not None:
            wires = None if self.settings is None else settings_file.read(self.settings)
        if self.build is not None:
            built = settings_file.read(builds.find(self.build).wiring, "wiring")
            wires = wires.over(built) if wires else built
        data = wires.data if wires else b""
        if unnamed := Settings(data, self.model).unnamed_pins():
            raise BadInput(
                f"a {self.model.name} board has no default pins. Name {' and '.join(unnamed)} "
                "in a file for --settings, or choose a --build."
            )
        return wired_as(data, self.model)

    @cached_property
    def _flash(self) -> dict[str, bytes]:
        room_bytes = self.model.files_kib * 1024
        given = {} if self.files is None else assembly.read_files(self.files, room_bytes)
        family = assembly.read_family(None, self.voice, self.extras).files()
        settings = {} if self._settings is None else {paths.SETTINGS: self._settings.data}
        # The virtual Pico runs her source, where a real one has it compiled.
        installed = {path: data for path, data in self._firmware.items() if not room.is_code(path)}
        folder = given if isinstance(self.files, Path) else {}  # A test's dict may fill her flash.
        room.check(installed | folder | family | settings, room_bytes)
        return self._firmware | given | family | settings


def command_line(words: list[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def add_bench_arguments(parser: argparse.ArgumentParser) -> None:
    assembly.add_build_argument(parser)
    assembly.add_family_arguments(parser)
    add = parser.add_argument
    add("--firmware", type=Path, metavar="DIR", help="run your changed copy of firmware/")
    add("--wiring", type=Path, metavar="FILE", help="the bench's wires, in settings.txt's form")
    add("--files", type=Path, metavar="DIR", help="start with this folder's files on her flash")
    add("--board", choices=list(BOARDS_BY_KEY), help="default: the build's, or pico")
    add("--no-latch", action="store_true", help="leave the soft latch out of the circuit")
    add("--no-display", action="store_true", help="leave out the display that framebuf code gets")
    add("--sensor", action="store_true", help="fit the colour sensor")
    add("--strict", action="store_true", help="fail on any unexpected fault or broken promise")
    add("--runtime", choices=RUNTIMES, default="cpython")
    add("--uf2", type=Path, metavar="FILE", help="MicroPython, for --runtime chip")
