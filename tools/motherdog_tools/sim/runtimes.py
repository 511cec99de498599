"""Runs one job on CPython, here, or on a real MicroPython, as a child process."""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from motherdog.files import PACKAGE
from motherdog_tools import micropython, paths
from motherdog_tools.bytecode import compile_module
from motherdog_tools.errors import CheckFailed
from motherdog_tools.virtual import job as job_module
from motherdog_tools.virtual.timeline import Misuse

Job = dict[str, Any]
Report = dict[str, Any]

_HEAP_BYTES = 16_000_000
_HEAP_BYTES_PER_PRESS = 500
_HEAP_BYTES_PER_RECORDED_PRESS = 20_000
_HEAP_PROGRAM_BYTES = 3_000_000


@contextmanager
def _micropython_on(
    job: Job, files: dict[str, bytes], program: Path, heap: int
) -> Iterator[Iterator[Report]]:
    """Run a program that reads the job with `read_job`; yield the JSON lines that it prints."""
    search = os.pathsep.join({str(paths.PACKAGE.parent), str(paths.TOOLS.parent)})
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "job.json")
        path.write_text(json.dumps(job | {"files": [(k, len(v)) for k, v in files.items()]}))
        Path(f"{path}.flash").write_bytes(b"".join(files.values()))
        with subprocess.Popen(
            [micropython.find(), "-X", f"heapsize={heap}", program, path],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"MICROPYPATH": search},
            text=True,
        ) as child:
            try:
                yield _json_lines(child)
            finally:
                child.kill()


def _json_lines(child: "subprocess.Popen[str]") -> Iterator[Report]:
    complaint = ""
    for line in child.stdout or ():
        if line.startswith("{"):
            yield json.loads(line)
        else:
            complaint += line
    if child.wait():
        raise CheckFailed(f"MicroPython stopped: {complaint.strip()}")


def _on_micropython(job: Job, files: dict[str, bytes]) -> Iterator[Report]:
    tape = []
    shared: dict[str, bytes] = {}
    each = _HEAP_BYTES_PER_RECORDED_PRESS if job["tape"] or job["chart"] else _HEAP_BYTES_PER_PRESS
    heap = _HEAP_BYTES + each * (job["presses"] + len(job["actions"]))
    with _micropython_on(job, files, Path(job_module.__file__), heap) as lines:
        for line in lines:
            if "take" in line:
                *timing, levels = line["take"]
                tape.append((*timing, shared.setdefault(levels, bytes.fromhex(levels))))
            elif "misuse" in line:
                raise Misuse(line["misuse"])
            else:
                yield line | {"tape": tape}


def heap_checks(files: dict[str, bytes], presses: int, **quirks: object) -> list[Report]:
    """Return the rolls, heap used and largest free block, after each tenth of the presses."""
    job = {"seed": 0, "presses": presses, "quirks": {"endless_cells": True} | quirks}
    program = Path(job_module.__file__).with_name("heap.py")
    with tempfile.TemporaryDirectory() as folder:
        for path, source in files.items():
            if path.startswith(PACKAGE) and path.endswith(".py"):
                name = path.removeprefix("/lib/")
                compiled = Path(folder, name).with_suffix(".mpy")
                compiled.parent.mkdir(parents=True, exist_ok=True)
                compiled.write_bytes(compile_module(name, source))
        with _micropython_on(
            job | {"bytecode": folder}, files, program, _HEAP_PROGRAM_BYTES
        ) as lines:
            return list(lines)


RUNTIMES = {"cpython": job_module.reports, "micropython": _on_micropython}
