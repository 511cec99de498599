"""The kinds of generated file, and how each can tell that it is out of date.

A text is made again and compared. Pictures and simulated figures are slow to make and vary with
their programs' versions, so each carries a stamp of what it was made from.
"""

import hashlib
import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from matplotlib.figure import Figure
from PIL import Image, ImageChops, ImageOps
from PIL.PngImagePlugin import PngInfo
from pypdf import PdfReader

from hardware import FOLDER
from hardware.circuit.parts import Build
from motherdog_tools.host.errors import CheckFailed

MARGIN_PIXELS = 16
TABLE = re.compile(r"<!-- figures from (\w*) -->.*<!-- end of figures -->", re.DOTALL)


def stamp(*patterns: str, data: object = None) -> str:
    """Stands for the source files that match the patterns, and for the data."""
    found = {pattern: sorted(FOLDER.glob(pattern)) for pattern in patterns}
    if missing := [pattern for pattern, paths in found.items() if not paths]:
        raise CheckFailed(f"outputs.py names a source that is not there: {', '.join(missing)}")
    paths = [path for paths in found.values() for path in paths]
    text = "".join(path.read_text(encoding="utf-8") for path in paths) + repr(data)
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def wiring_of(build: Build) -> object:
    """What a drawing or a simulation knows of a build. A new price outdates neither."""
    return [(part.ref, part.item.kind, part.item.name, part.nets) for part in build]


def from_figure(draw: Callable[..., Figure], *what: object) -> Image.Image:
    png = io.BytesIO()
    draw(*what).savefig(png, format="png")
    return Image.open(png)


def place(name: str, folder: Path) -> Path:
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


@dataclass(frozen=True)
class Text:
    name: str
    make: Callable[[], str]

    def is_current(self, folder: Path = FOLDER) -> bool:
        path = folder / self.name
        return path.exists() and path.read_text(encoding="utf-8") == self.make()

    def write(self, folder: Path = FOLDER) -> Path:
        path = place(self.name, folder)
        path.write_text(self.make(), encoding="utf-8", newline="\n")
        return path


@dataclass(frozen=True)
class Picture:
    name: str
    draw: Callable[[], Image.Image]
    stamp: str

    def is_current(self, folder: Path = FOLDER) -> bool:
        if not (folder / self.name).exists():
            return False
        with Image.open(folder / self.name) as picture:
            return picture.info.get("sources") == self.stamp

    def write(self, folder: Path = FOLDER) -> Path:
        picture = self.draw().convert("RGB")
        paper = picture.getpixel((0, 0))
        blank = Image.new("RGB", picture.size, paper)
        picture = picture.crop(ImageChops.difference(picture, blank).getbbox())
        picture = ImageOps.expand(picture, MARGIN_PIXELS, paper)  # type: ignore[arg-type]
        notes = PngInfo()
        notes.add_text("sources", self.stamp)
        path = place(self.name, folder)
        picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2).save(
            path, optimize=True, pnginfo=notes
        )
        return path


@dataclass(frozen=True)
class Table:
    """The generated part of a written page, between two comments."""

    name: str
    make: Callable[[], str]
    stamp: str

    def is_current(self, folder: Path = FOLDER) -> bool:
        found = TABLE.search((folder / self.name).read_text(encoding="utf-8"))
        return found is not None and found[1] == self.stamp

    def write(self, folder: Path = FOLDER) -> Path:
        table = f"<!-- figures from {self.stamp} -->\n{self.make()}\n<!-- end of figures -->"
        path = folder / self.name
        page = TABLE.sub(lambda _: table, path.read_text(encoding="utf-8"))
        path.write_text(page, encoding="utf-8", newline="\n")
        return path


@dataclass(frozen=True)
class Export:
    """A file that another program writes, with the stamp of its sources in a comment."""

    name: str
    make: Callable[[bytes], bytes]
    stamp: str

    @property
    def mark(self) -> bytes:
        return f"sources {self.stamp}".encode()

    def is_current(self, folder: Path = FOLDER) -> bool:
        path = folder / self.name
        return path.exists() and self.mark in path.read_bytes()

    def write(self, folder: Path = FOLDER) -> Path:
        path = place(self.name, folder)
        path.write_bytes(self.make(self.mark))
        return path


@dataclass(frozen=True)
class Pdf:
    """It is made again, and its pages compared unpacked, because compressors vary."""

    name: str
    make: Callable[[], bytes]

    def is_current(self, folder: Path = FOLDER) -> bool:
        def pages(pdf: bytes) -> list[bytes]:
            contents = (page.get_contents() for page in PdfReader(io.BytesIO(pdf)).pages)
            return [content.get_data() for content in contents if content is not None]

        path = folder / self.name
        return path.exists() and pages(path.read_bytes()) == pages(self.make())

    def write(self, folder: Path = FOLDER) -> Path:
        path = place(self.name, folder)
        path.write_bytes(self.make())
        return path


class Output(Protocol):
    @property
    def name(self) -> str: ...

    def is_current(self, folder: Path = FOLDER) -> bool: ...

    def write(self, folder: Path = FOLDER) -> Path: ...
