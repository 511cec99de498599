"""What goes into a Pico's flash, real or virtual: the firmware, and the family's own files."""

import argparse
import functools
from dataclasses import dataclass
from pathlib import Path

from motherdog import files
from motherdog.settings import Settings
from motherdog_tools import paths
from motherdog_tools.errors import BadInput
from motherdog_tools.userfiles import read_bytes, read_text
from motherdog_tools.voice import read_voice

MAIN = "/main.py"
MAX_EXTRAS_BYTES = 32_768  # the Pico compiles it at each start, in what is left of its heap
_SHOWN_PROBLEMS = 10


@dataclass(frozen=True)
class Family:
    """The files that a family gave us, checked. Each is None if they gave none."""

    settings: bytes | None = None
    voice: dict[str, bytes] | None = None  # by path; the default voice has no files
    extras: bytes | None = None

    def files(self) -> dict[str, bytes]:
        texts = {files.SETTINGS: self.settings, files.EXTRAS: self.extras}
        return (self.voice or {}) | {path: data for path, data in texts.items() if data is not None}


def add_family_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--settings", type=Path, metavar="FILE", help="your own settings.txt")
    add("--voice", help="default, big, small, or a folder made by `mother-dog sound import`")
    add("--extras", type=Path, metavar="FILE", help="your own parts, which become her extras.py")


def read_family(
    settings: Path | None = None, voice: str | None = None, extras: Path | None = None
) -> Family:
    sounds = None if voice is None else read_voice(voice)
    return Family(
        None if settings is None else _read_settings(settings),
        None if sounds is None else {f"{files.VOICE}/{name}": sounds[name] for name in sounds},
        # MicroPython reads only UTF-8, and stumbles over a byte-order mark.
        None if extras is None else read_text(extras, "extras file", MAX_EXTRAS_BYTES).encode(),
    )


def _read_settings(path: Path) -> bytes:
    """Return the file as it is, or refuse it: only the toy falls back to defaults."""
    data = read_bytes(path, "settings file", files.MAX_BYTES)
    if problems := Settings(data).problems:
        raise BadInput("\n  ".join(f"{path}: {problem}" for problem in problems[:_SHOWN_PROBLEMS]))
    return data


class Source(bytes):
    """A file's bytes and where they came from, so that debuggers and coverage.py can find it."""

    origin: str


def _from(path: Path, data: bytes) -> Source:
    source = Source(data)
    source.origin = str(path.resolve())
    return source


@functools.cache
def _firmware() -> dict[str, bytes]:
    ours = {f"{files.PACKAGE}/{name}": path for name, path in paths.package_files().items()}
    ours[MAIN] = paths.MAIN
    return {name: _from(path, path.read_bytes()) for name, path in ours.items()}


def flash_image(
    settings: Path | None = None, voice: str | None = None, extras: Path | None = None
) -> dict[str, bytes]:
    """Return a virtual Pico's files by their paths. The firmware is there as source."""
    return _firmware() | read_family(settings, voice, extras).files()
