"""What goes into a Pico's flash, real or virtual: the firmware, and the family's own files."""

import argparse
import functools
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from motherdog import files
from motherdog.boards import BOARDS, PICO, Board
from motherdog_tools.host import paths
from motherdog_tools.host.errors import BadInput
from motherdog_tools.host.userfiles import is_hidden, read_bytes, read_text
from motherdog_tools.image import builds, settings_file
from motherdog_tools.image.settings_file import SettingsFile
from motherdog_tools.image.typography import plain_python
from motherdog_tools.image.voice import read_voice

MAIN = "/main.py"
MAX_EXTRAS_BYTES = 32_768  # The Pico compiles extras.py at each start, in what is left of its heap.
MAX_FILES = 500
LARGEST_FLASH_BYTES = 1024 * max(board.files_kib for board in BOARDS)
_FOLDERS = {"motherdog": files.PACKAGE, "lib": "/lib", "voice": files.VOICE}


@dataclass(frozen=True)
class Family:
    """The files that a family gave us, checked. Each is None if they gave none."""

    settings: SettingsFile | None = None
    voice: dict[str, bytes] | None = None  # The keys are paths. The default voice has no files.
    extras: bytes | None = None

    def files(self) -> dict[str, bytes]:
        texts = {
            files.SETTINGS: self.settings.data if self.settings else None,
            files.EXTRAS: self.extras,
        }
        return (self.voice or {}) | {path: data for path, data in texts.items() if data is not None}


def add_family_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--settings", type=Path, metavar="FILE", help="your own settings.txt")
    add("--voice", help="default, big, small, or a folder made by `mother-dog sound import`")
    add("--extras", type=Path, metavar="FILE", help="your own parts, which become her extras.py")


def add_build_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--build",
        metavar="NAME",
        help="a build from the guide, whose settings --settings may change: "
        f"{', '.join(builds.names())}",
    )


def read_family(
    settings: Path | None = None,
    voice: str | None = None,
    extras: Path | None = None,
    build: str | None = None,
    board: Board | None = None,
) -> Family:
    checked = read_settings(settings, build)
    if checked:
        checked.check(board)
    sounds = None if voice is None else read_voice(voice)
    return Family(
        checked,
        None if sounds is None else {f"{files.VOICE}/{name}": sounds[name] for name in sounds},
        None if extras is None else _read_extras(extras),
    )


def read_settings(
    given: Path | Mapping[str, object] | None, build: str | None = None
) -> SettingsFile | None:
    """Return the user's file as it is, or the build's with the user's values, not yet judged."""
    own = None if given is None else settings_file.read(given)
    if build is None:
        return own
    ready = settings_file.of_build(build)
    return own.over(ready) if own else ready


class Source(bytes):
    """A file's bytes and where they came from, so that debuggers and coverage.py can find it."""

    origin: str


def _from(path: Path, data: bytes) -> Source:
    source = Source(data)
    source.origin = os.path.realpath(path)
    return source


def _read_source(path: Path, what: str, limit_bytes: int) -> Source:
    """MicroPython reads only UTF-8, and stumbles over a byte-order mark."""
    return _from(path, read_text(path, what, limit_bytes).encode())


def _read_extras(path: Path) -> Source:
    try:
        return _from(path, plain_python(read_text(path, "extras file", MAX_EXTRAS_BYTES)).encode())
    except ValueError as error:
        raise BadInput(f"{path}, {error}.")


def read_files(given: Path | Mapping[str, bytes | str], room_bytes: int) -> dict[str, bytes]:
    """Return a folder's files, or a dict's, by their paths in her flash."""
    found: dict[str, bytes] = {}
    for name, data in _walk(given, room_bytes) if isinstance(given, Path) else given.items():
        found["/" + name.lstrip("/")] = data.encode() if isinstance(data, str) else data
        if sum(map(len, found.values())) > room_bytes or len(found) > MAX_FILES:
            raise BadInput(
                f"{given if isinstance(given, Path) else 'that'} holds more than fits in her flash "
                f"({room_bytes // 1024} KiB, and {MAX_FILES} files). Take some files out."
            )
    return found


def _walk(folder: Path, limit_bytes: int) -> Iterator[tuple[str, bytes]]:
    try:
        inside = sorted(folder.iterdir())
    except OSError as error:
        raise BadInput(f"cannot read the folder {folder}: {error.strerror}. Check the path.")
    for path in inside:
        if is_hidden(path.name):
            continue
        if path.is_dir():
            yield from ((f"{path.name}/{name}", data) for name, data in _walk(path, limit_bytes))
        elif path.suffix == ".py":
            yield path.name, _read_source(path, "source file", limit_bytes)
        elif path.is_file():
            yield path.name, read_bytes(path, "file in her flash", limit_bytes)


def read_firmware(folder: Path) -> dict[str, bytes]:
    """Return the flash for a folder laid out like firmware/. None of it is imported or run."""
    if not (folder / MAIN[1:]).is_file():
        raise BadInput(f"{folder} has no main.py. Name a copy of the folder firmware/.")
    flash: dict[str, bytes] = {}
    for path in sorted(folder.glob("[!.]*")):
        if path.is_dir() and path.name in _FOLDERS:
            inside = read_files(path, LARGEST_FLASH_BYTES)
            flash |= {_FOLDERS[path.name] + name: data for name, data in inside.items()}
        elif path.suffix == ".py":
            flash["/" + path.name] = _read_source(path, "source file", LARGEST_FLASH_BYTES)
        elif "/" + path.name == files.SETTINGS:
            flash[files.SETTINGS] = read_bytes(path, "settings file", files.MAX_BYTES)
    return flash


def _shipped(path: Path) -> bytes:
    return _from(path, path.read_bytes()) if path.suffix == ".py" else path.read_bytes()


@functools.cache
def _firmware() -> dict[str, bytes]:
    ours = {f"{files.PACKAGE}/{name}": path for name, path in paths.package_files().items()}
    ours[MAIN] = paths.MAIN
    return {name: _shipped(path) for name, path in ours.items()}


def flash_image(
    settings: Path | None = None, voice: str | None = None, extras: Path | None = None
) -> dict[str, bytes]:
    """Return a virtual Pico's files by their paths. The firmware is there as source."""
    return _firmware() | read_family(settings, voice, extras, board=PICO).files()
