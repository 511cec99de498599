"""Run KiCad on the carrier's files."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hardware import programs
from motherdog_tools.host.errors import BadInput

FILES = Path(__file__).with_name("design")
SCHEMATIC, BOARD = "carrier.kicad_sch", "carrier.kicad_pcb"
OLDEST_VERSION = 9


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        yield Path(name)


def run(command: str, source: Path, output: Path) -> None:
    version = programs.run("kicad-cli", "version").split()[-1]
    if int(version.split(".")[0]) < OLDEST_VERSION:
        raise BadInput(
            f"KiCad {version} cannot open the carrier. Install KiCad {OLDEST_VERSION} or later: "
            "Debian 12 has it in bookworm-backports."
        )
    programs.run("kicad-cli", *command.split(), "--output", output, source)


def export(command: str, source: Path, name: str = "output") -> bytes:
    """The one file that a command writes."""
    with scratch() as folder:
        run(command, source, folder / name)
        return (folder / name).read_bytes()


def violations(files: Path = FILES) -> list[str]:
    """Every error and warning of the electrical and the design rule checks."""
    report = "--format json --severity-all"
    erc = json.loads(export(f"sch erc {report}", files / SCHEMATIC))
    drc = json.loads(export(f"pcb drc {report} --schematic-parity", files / BOARD))
    found = [violation for sheet in erc["sheets"] for violation in sheet["violations"]]
    found += drc["violations"] + drc["unconnected_items"] + drc["schematic_parity"]
    return [
        f"{violation['type']}: {'; '.join(item['description'] for item in violation['items'])}"
        for violation in found
    ]
