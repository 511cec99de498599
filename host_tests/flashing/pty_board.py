"""A board for tests: a real MicroPython, its own REPL and littlefs, behind a pseudo-terminal.

with PtyBoard(tmp_path) as pico:
    main(["flash", "--port", pico.port])
    assert "/main.py" in pico.files()
"""

import functools
import json
import os
import pty
import re
import select
import signal
import subprocess
import tempfile
import threading
import time
import tty
from contextlib import suppress
from pathlib import Path

from littlefs import LittleFS, UserContext

from motherdog_tools.host import micropython, paths
from motherdog_tools.image.bytecode import compile_source
from motherdog_tools.image.contents import gather

BLOCK_BYTES = 4096
PICO = "Raspberry Pi Pico with RP2040"
MAIN_STARTS, MAIN_ENDS = b"\x10", b"\x11"


def mount(flash):
    return LittleFS(
        UserContext(buffer=flash),
        block_size=BLOCK_BYTES,
        block_count=len(flash) // BLOCK_BYTES,
        prog_size=256,
    )


def read_files(flash):
    """Return every file in a littlefs image, by its path."""
    fs = mount(bytearray(flash))
    found = {}
    for folder, _, names in fs.walk("/"):
        for name in names:
            path = f"{folder.rstrip('/')}/{name}"
            with fs.open(path, "rb") as file:
                found[path] = file.read()
    return found


def flash_holding(files, blocks=352):
    flash = bytearray(b"\xff" * BLOCK_BYTES * blocks)
    fs = mount(flash)
    for path, data in files.items():
        if folder := path.rpartition("/")[0]:
            fs.makedirs(folder, exist_ok=True)
        with fs.open(path, "wb") as file:
            file.write(data)
    return bytes(flash)


def dog_flash(changes=None):
    """Return the flash of a newly flashed dog, with these files changed."""
    return flash_holding(gather().on_a_new_board() | (changes or {}))


@functools.cache
def _compiled_virtual_pico():
    """Return a folder of bytecode. Compiling it at each soft reset would take most of the time."""
    folder = tempfile.TemporaryDirectory()
    virtual = (paths.TOOLS / "virtual").rglob("*.py")
    for top, sources in (
        (paths.TOOLS.parent, [paths.TOOLS / "__init__.py", *virtual]),
        (paths.PACKAGE.parent, paths.PACKAGE.glob("*.py")),
    ):
        for source in sources:
            name = source.relative_to(top)
            path = Path(folder.name, name).with_suffix(".mpy")
            path.parent.mkdir(parents=True, exist_ok=True)
            with suppress(SyntaxError):  # A few modules are for CPython alone.
                path.write_bytes(compile_source(str(name), source.read_bytes()))
    return folder


class PtyBoard:
    """With `quirks`, a dict for virtual.toy.Quirks, the virtual Pico is its hardware.

    `setup` is MicroPython source that runs at each start. It sees `toy`, and `with_main`, which
    is false when a computer has taken over. The cable comes out after `pull_after` bytes,
    or when the computer sends the text `pull_at`.
    `chatter` is a line and a period in seconds, as from a thread that boot.py starts.
    """

    def __init__(
        self,
        folder,
        flash=None,
        *,
        machine=PICO,
        micropython="1.27.0",
        quirks=None,
        setup="",
        pull_after=None,
        pull_at=None,
        heap_kb=4096,
        chatter=None,
    ):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / "flash").write_bytes(flash or flash_holding({}))
        (self.folder / "journal").write_bytes(b"")
        path = [".frozen"] if quirks is None else [_compiled_virtual_pico().name, ".frozen"]
        board = {"machine": machine, "micropython": micropython, "quirks": quirks}
        board |= {"setup": setup, "path": path}
        (self.folder / "board.json").write_text(json.dumps(board))
        self.pull_after, self._pull_at, self._heard = pull_after, pull_at, b""
        self._heap = ["-X", f"heapsize={heap_kb}K"]
        self._chatter, self._chatter_due = chatter, 0
        self.received = 0
        self.printed = b""

    def __enter__(self):
        self._cable, self._socket = pty.openpty()
        tty.setraw(self._socket)
        os.set_blocking(self._cable, False)
        self.port = os.ttyname(self._socket)
        self._stdin, self._keys = os.pipe()
        self._plugged = True
        self._start(raw=False)
        self._thread = threading.Thread(target=self._carry, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._plugged = False
        self._thread.join()
        for descriptor in (self._socket, self._stdin, self._keys):
            os.close(descriptor)

    def flash(self):
        return (self.folder / "flash").read_bytes()

    def files(self):
        return read_files(self.flash())

    def events(self):
        """Return the names of the virtual Pico's events so far, over all its starts."""
        return (self.folder / "events").read_text().split()

    def wait_for(self, text):
        deadline = time.monotonic() + 30
        while text not in self.printed:
            assert time.monotonic() < deadline, f"the board printed only {self.printed}"
            time.sleep(0.01)

    def flash_writes(self):
        """Yield the address and data of each erase and write so far."""
        journal, at = (self.folder / "journal").read_bytes(), 0
        while at < len(journal):
            address, size = (int.from_bytes(journal[n : n + 4], "big") for n in (at, at + 4))
            yield address, journal[at + 8 : at + 8 + size]
            at += 8 + size

    def _start(self, raw):
        """A soft reset is a new process. Like a Pico, it skips main.py to stay in the raw REPL."""
        self._process = subprocess.Popen(
            [
                micropython.find(),
                *self._heap,
                "-i",
                "-c",
                f"__import__('pty_boot').start({not raw})",
            ],
            cwd=self.folder,
            stdin=self._stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={"MICROPYPATH": str(Path(__file__).parent)},
        )
        output = self._process.stdout.fileno()
        self._read_until(output, MAIN_STARTS)
        self._in_main = not raw
        if raw:
            os.write(self._keys, b"\x01")
            self._read_until(output, b">>> \r\n")

    def _read_until(self, output, ending):
        seen = b""
        while not seen.endswith(ending):
            byte = os.read(output, 1)
            assert byte, f"the board did not start: {seen.decode()}"
            seen += byte

    def _carry(self):
        try:
            while self._plugged:
                output = self._process.stdout.fileno()
                ready = select.select([output, self._cable], [], [], 0.02)[0]
                if self._chatter and time.monotonic() > self._chatter_due:
                    self._to_host(self._chatter[0] + b"\r\n")
                    self._chatter_due = time.monotonic() + self._chatter[1]
                if output in ready:
                    self._from_board(os.read(output, 65536))
                elif ready:
                    self._from_host(os.read(self._cable, 65536))
        finally:
            self._process.kill()
            self._process.communicate()
            os.close(self._cable)

    def _from_host(self, data):
        self.received += len(data)
        self._heard = self._heard[-100:] + data
        too_much = self.pull_after is not None and self.received > self.pull_after
        if too_much or (self._pull_at and self._pull_at in self._heard):
            self._plugged = False
            return
        if self._in_main and b"\x03" in data:
            self._process.send_signal(signal.SIGINT)
            data = data.rpartition(b"\x03")[2]
        os.write(self._keys, data)

    def _from_board(self, data):
        if not data:
            self._process.communicate()
            self._start(raw=self.printed.endswith(b"OK\r\n"))
            data = b"MPY: soft reboot\r\n"
        if self._in_main and MAIN_ENDS in data:
            self._in_main = False
            data = data.replace(MAIN_ENDS, b"")
        data = re.sub(rb"(?<!\r)\n", b"\r\n", data)
        self.printed += data
        self._to_host(data)

    def _to_host(self, data):
        while data and self._plugged:
            if select.select([], [self._cable], [], 0.02)[1]:
                data = data[os.write(self._cable, data) :]
