"""Runs a Job on CPython, on MicroPython's unix port as a child process, or on the emulated chip."""

import json
import os
import signal
import subprocess
import tempfile
import threading
import weakref
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from motherdog_tools.host import micropython, paths
from motherdog_tools.host.errors import BadInput, CheckFailed
from motherdog_tools.virtual import job
from motherdog_tools.virtual.runtime.memory.survey import survey
from motherdog_tools.virtual.timeline import TRY_THE_CHIP, Misuse

if TYPE_CHECKING:
    from motherdog_tools.virtual.toy import Accessory

Order = dict[str, Any]
Call = Callable[..., Any]  # It takes the name of one of Job's methods, and that method's arguments.

_HEAP_BYTES = 64_000_000
_HEAP_BYTES_PER_STEP = 500
_HEAP_BYTES_PER_RECORDED_STEP = 20_000
_LAST_CHANCE_S = 10  # A hung child process has this long to answer Ctrl-C.


class MicroPythonProcess:
    """A MicroPython program that reads its order with `read_order`, and prints lines of JSON."""

    def __init__(self, program: Path, order: Order, files: dict[str, bytes], heap: int) -> None:
        folder = tempfile.TemporaryDirectory()
        path = Path(folder.name, "order.json")
        surveys = {name: survey(name, data) for name, data in files.items() if name.endswith(".py")}
        sizes = [(name, len(data)) for name, data in files.items()]
        path.write_text(json.dumps(order | {"files": sizes, "surveys": surveys}))
        Path(f"{path}.flash").write_bytes(b"".join(files.values()))
        search = os.pathsep.join({str(paths.PACKAGE.parent), str(paths.TOOLS.parent)})
        self._process = subprocess.Popen(
            [micropython.find(), "-X", f"heapsize={heap}", program, path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"MICROPYPATH": search},
            encoding="utf-8",
            errors="replace",
        )
        weakref.finalize(self, _dismiss, self._process, folder)

    def __call__(self, method: str, *args: object) -> Any:
        assert self._process.stdin is not None
        print(json.dumps([method, args]), file=self._process.stdin, flush=True)
        return self.answer()

    def answer(self) -> Any:
        last_chance = None
        try:
            while "stuck" in (message := self._message()):
                self._process.send_signal(signal.SIGINT)
                if last_chance is not None:
                    last_chance.cancel()
                last_chance = threading.Timer(_LAST_CHANCE_S, self._process.kill)
                last_chance.start()
        finally:
            if last_chance is not None:
                last_chance.cancel()
        if "misuse" in message:
            raise Misuse(message["misuse"])
        return message["answer"]

    def _message(self) -> dict[str, Any]:
        complaint = ""
        for line in self._process.stdout or ():
            if line.startswith("{"):
                return dict(json.loads(line))
            complaint += line
        if self._process.wait() == -signal.SIGSEGV:
            complaint = f"it crashed, as when viper code points at a register. {TRY_THE_CHIP}"
        raise CheckFailed(f"MicroPython stopped: {complaint.strip() or 'the firmware hangs'}")


def _dismiss(process: "subprocess.Popen[str]", folder: "tempfile.TemporaryDirectory[str]") -> None:
    with process, folder:
        process.kill()


def start(
    runtime: str,
    order: Order,
    files: dict[str, bytes],
    steps: int = 0,
    accessories: "Iterable[Accessory]" = (),
) -> Call:
    """Start her up. `steps` is about how many lines and presses she must remember."""
    if runtime != "micropython":
        make_job: Callable[..., job.Job] = job.Job
        if runtime == "chip":
            from motherdog_tools.emulated.toy import EmulatedJob as make_job
        here = make_job(order, files, accessories)
        return lambda method, *args: getattr(here, method)(*args)
    if list(accessories):
        raise BadInput(
            "attached devices run on CPython or the chip only. Leave out one or the other."
        )
    recorded = any(order.get(record) for record in ("tape", "chart", "pins"))
    each = _HEAP_BYTES_PER_RECORDED_STEP if recorded else _HEAP_BYTES_PER_STEP
    child = MicroPythonProcess(Path(job.__file__), order, files, _HEAP_BYTES + each * steps)
    child.answer()
    return child
