"""What a release holds. Each function writes some of it into a folder."""

import contextlib
import io
import subprocess
import sys
import zipfile
from importlib import metadata
from pathlib import Path

from motherdog_tools import cli
from motherdog_tools.flashing.uf2 import dog_only
from motherdog_tools.host.errors import BadInput, CheckFailed
from motherdog_tools.host.userfiles import is_hidden
from motherdog_tools.image import builds
from motherdog_tools.image.contents import gather

ROOT = Path(__file__).parents[3]
# Each zip holds a committed folder, and must have a file with one of these endings.
ZIPS = {
    "printable-parts.zip": ("hardware/meshes", (".stl", ".3mf")),
    "carrier-board.zip": ("hardware/carrier/order", (".zip",)),
}
TOOLS = ("hatchling", "mpy-cross", "reportlab")  # Another version of one gives other bytes.

_ZIP_DATE = (1980, 1, 1, 0, 0, 0)  # A zip cannot hold an earlier date.
_UNIX, _READABLE = 3, 0o100644 << 16


def zips(out: Path) -> None:
    for name, (folder, endings) in ZIPS.items():
        inside = files_in(ROOT / folder)
        if not any(path.endswith(endings) for path in inside):
            raise BadInput(
                f"{folder}/ has no {' or '.join(endings)} file for {name}. "
                f"Put it back with: git restore {folder}"
            )
        inside["LICENSE"] = ROOT / "LICENSE"
        with zipfile.ZipFile(out / name, "w") as archive:
            for inner, path in inside.items():
                entry = zipfile.ZipInfo(inner, _ZIP_DATE)
                entry.create_system, entry.external_attr = _UNIX, _READABLE
                archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)


def uf2s(out: Path) -> None:
    """A board that has only one build gets that build's settings, and a Pico gets the defaults."""
    for board in dog_only.NAMED_BOARDS:
        its_builds = [name for name in builds.names() if board.key in builds.find(name).boards]
        contents = gather(build=its_builds[0] if len(its_builds) == 1 else None)
        uf2 = dog_only.uf2(board, contents.on_a_new_board(board))
        (out / dog_only.file_name(board)).write_bytes(uf2)


def page(out: Path) -> None:
    _mother_dog("page", "--out", str(out))


def pdfs(out: Path) -> None:
    _mother_dog("print", "--out", str(out))


def wheel(out: Path) -> None:
    command = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", out]
    built = subprocess.run(list(map(str, command)), cwd=ROOT, capture_output=True, text=True)
    if built.returncode:
        raise CheckFailed(f"hatchling could not build the wheel:\n{built.stderr.strip()}")


def tool_versions(out: Path) -> None:
    pins = "".join(f"{tool}=={metadata.version(tool)}\n" for tool in TOOLS)
    (out / "built-with.txt").write_bytes(pins.encode())


STEPS = (zips, uf2s, page, pdfs, wheel, tool_versions)


def files_in(folder: Path) -> dict[str, Path]:
    """Return its files by their paths within it, in an order that no file system changes."""
    found = {path.relative_to(folder): path for path in folder.rglob("*") if path.is_file()}
    kept = {name.as_posix(): found[name] for name in found if not any(map(is_hidden, name.parts))}
    return dict(sorted(kept.items()))


def _mother_dog(*arguments: str) -> None:
    with contextlib.redirect_stdout(io.StringIO()):  # It would name the draft folder.
        status = cli.main(arguments)
    if status:
        raise CheckFailed(f"`mother-dog {arguments[0]}` failed, for the reason above.")
