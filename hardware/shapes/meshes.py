"""The committed STL files, and the stand-ins for the bought parts, which are meshed when needed."""

import re
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import trimesh
from numpy.typing import NDArray

from hardware import FOLDER, programs
from hardware.generated import place, stamp
from hardware.shapes.fit import solid
from motherdog_tools.games.board import BONES_EACH
from motherdog_tools.games.rules import COLOURS
from motherdog_tools.host.errors import CheckFailed

SOURCES = Path(__file__).with_name("scad")
SHARED = ("sizes", "bought_sizes", "tools", "symbols")  # every part includes these
SLIVER_MM = 0.02  # an STL file would join corners this close, and so seem to leak
HEADER_BYTES = 80  # free text, at the start of a binary STL file


@dataclass(frozen=True)
class Printed:
    """An STL file, which lies as it should on the printer's bed.

    Its header holds a stamp of its sources, and how far it was moved from its place in the toy.
    """

    source: str
    roll_degrees: int = 0  # about x, from its place in the toy
    copies: int = 1
    player: str = ""
    tip_degrees: int = 0  # about y

    @property
    def part(self) -> str:
        return f"{self.source}_{self.player}".rstrip("_")

    @property
    def name(self) -> str:
        return f"meshes/{self.part}_x{self.copies}.stl"

    def is_current(self, folder: Path = FOLDER) -> bool:
        return (folder / self.name).exists() and self._header(folder)[0] == self._stamp()

    def write(self, folder: Path = FOLDER) -> Path:
        drawn = mesh(self.source, f'player="{self.player}"' if self.player else "")
        tidy = solid(drawn).as_original().simplify(SLIVER_MM).to_mesh()
        corners = np.clip(tidy.vert_properties, *drawn.bounds)  # so that its base stays flat
        part = trimesh.Trimesh(corners, tidy.tri_verts, process=False)
        part.apply_transform(self._roll())
        shift = -np.round([*part.bounds.mean(axis=0)[:2], part.bounds[0, 2]], 4)
        part.apply_translation(shift)
        header = " ".join([self._stamp(), *(f"{mm:.4f}" for mm in shift)])
        stl = trimesh.exchange.stl.export_stl(part)
        path = place(self.name, folder)
        path.write_bytes(header.encode().ljust(HEADER_BYTES) + stl[HEADER_BYTES:])
        return path

    def on_the_bed(self, folder: Path = FOLDER) -> trimesh.Trimesh:
        return trimesh.load_mesh(folder / self.name)

    def in_place(self, folder: Path = FOLDER) -> trimesh.Trimesh:
        part = self.on_the_bed(folder)
        part.apply_translation([-float(mm) for mm in self._header(folder)[1:]])
        part.apply_transform(self._roll().T)
        return part

    def _roll(self) -> NDArray[np.float64]:
        turns = np.radians([self.roll_degrees, self.tip_degrees, 0])
        return np.asarray(trimesh.transformations.euler_matrix(*turns)).round()

    def _header(self, folder: Path) -> list[str]:
        with open(folder / self.name, "rb") as file:
            return file.read(HEADER_BYTES).decode("ascii", "replace").split() or [""]

    def _stamp(self) -> str:
        own = (SOURCES / f"{self.source}.scad").read_text(encoding="utf-8")
        sources = [self.source, *SHARED, *re.findall(r"use <(\w+)\.scad>", own)]
        return stamp(*(f"shapes/scad/{name}.scad" for name in sources), data=self)


PRINTED = {
    printed.part: printed
    for printed in (
        Printed("kennel", roll_degrees=180),
        Printed("floor_simple"),
        Printed("floor_carrier"),
        Printed("door"),
        Printed("clamp", roll_degrees=90),
        Printed("cover", tip_degrees=90),
        Printed("dog"),
        Printed("back", roll_degrees=180),
        *(Printed("puppy", player=colour) for colour in COLOURS),
        *(Printed("bone", 180, BONES_EACH, colour) for colour in COLOURS),
    )
}
BOUGHT = tuple(re.findall(r'if \(name == "(\w+)"\)', (SOURCES / "bought.scad").read_text("utf-8")))


@cache
def mesh(source: str, setting: str = "") -> trimesh.Trimesh:
    """Run OpenSCAD on a part, where it sits in the toy."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "part.off"
        options = ("-D", setting) if setting else ()
        said = programs.run("openscad", "-o", path, *options, SOURCES / f"{source}.scad")
        if "WARNING" in said:
            raise CheckFailed(f"OpenSCAD has doubts about {source}.scad:\n{said}")
        return trimesh.load_mesh(path, process=False)


def bought(name: str) -> trimesh.Trimesh:
    return mesh("bought", f'name="{name}"')


def size(name: str) -> float:
    """A plain number from sizes.scad."""
    sizes = (SOURCES / "sizes.scad").read_text(encoding="utf-8")
    [number] = re.findall(rf"^{name} = ([\d.]+);", sizes, re.MULTILINE)
    return float(number)
