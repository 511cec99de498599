"""A connected Pico, on which we run Python through mpremote."""

import argparse
import ast
import io
import re
import struct
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from motherdog import boards
from motherdog_tools.flashing import models, ports
from motherdog_tools.host.errors import BadInput, CheckFailed
from motherdog_tools.host.terminal import printable
from motherdog_tools.image import shipped

PATIENCE_S = 10.0  # We wait this long for the board to answer.
OPEN_WAITS_S = (0, 0.1, 0.5)  # The system may itself be probing a port that has just appeared.
KNOCK_S = 2.0  # Each try at stopping the running program may take this long.
KNOCKS = 3  # A Ctrl-C is lost if it comes while MicroPython starts, or lands in a bare `except`.
LISTEN_S = 3.0  # We listen this long for a program that prints unasked.
START_S = 1.5  # She is up within half a second, so by now a crash would have shown.
SOURCE_SLOWER = 4  # She takes seconds to compile herself.

_KEPT = "The files on the Pico are kept."
_BACK_UP = "On this board that can damage a file, so run `mother-dog backup` first."
_PROMPT = b">>> "
_REBOOT = b"soft reboot\r\n"
_VALUE = re.compile(r"^<value>(.*)</value>$", re.MULTILINE)
_PLACE = re.compile(r'File "/?([^"<]+)", (line \d+)')
_MUDDLES = (TransportError, struct.error)  # mpremote unpacks short reads unchecked.
_CORRUPT = (": 84", "EILSEQ")  # MicroPython reports littlefs's LFS_ERR_CORRUPT in these ways.
# A file such as /hashlib.py would be imported in place of MicroPython's own module.
_OWN_MODULES_ONLY = """import sys
sys.path[:] = ['.frozen']
for name in 'binascii', 'deflate', 'hashlib', 'io', 'os', 'rp2', 'vfs':
    if hasattr(sys.modules.get(name), '__file__'):
        del sys.modules[name]
import os
"""
_HAS_SOURCE = f"""try:
    open({shipped.INIT!r}).close()
    source = True
except OSError:
    source = False
"""


def _last_words(printed: str) -> str:
    """Return a traceback's error and its place, which a SyntaxError does not name itself."""
    places = [f" ({path}, {line})" for path, line in _PLACE.findall(printed)]
    return printed.strip().splitlines()[-1] + "".join(places[-1:])


class BoardError(CheckFailed):
    """Python on the board raised. `reason` is the last line of its traceback."""

    def __init__(self, traceback: str) -> None:
        self.reason = traceback.strip().splitlines()[-1]
        self.last_words = _last_words(traceback)
        self.proves_damage = self.reason.endswith(_CORRUPT)
        super().__init__(
            f"the Pico said `{self.reason}`. Run `mother-dog flash` to bring her up to date."
        )


class Unplugged(CheckFailed):
    """The port has gone."""


class Unanswered(CheckFailed):
    """The port is there, but no proper answer came."""


class _Transport(SerialTransport):  # type: ignore[misc]
    def read_until(
        self, _least: int, ending: bytes, timeout: float = PATIENCE_S, **options: Any
    ) -> bytes:
        """Time out even while bytes keep arriving, which mpremote's own method does not."""
        deadline = time.monotonic() + (options.get("timeout_overall") or timeout)
        data = bytearray()
        while not data.endswith(ending) and time.monotonic() < deadline:
            data += self.serial.read(1)
        return bytes(data)


def _open(port: str) -> _Transport:
    for wait_s in OPEN_WAITS_S:
        time.sleep(wait_s)
        with suppress(TransportError, ValueError):
            return _Transport(port, timeout=KNOCK_S)
    raise ports.why_it_will_not_open(port)


class ConnectedBoard:
    """Made by `connect`, which stops her and starts her again afterwards."""

    model: boards.Board
    micropython: str  # This is a version number.

    def __init__(self, port: str) -> None:
        self.port = port
        self._stopped = False
        self._transport = _open(port)
        self._serial = self._transport.serial
        self._serial.write_timeout = PATIENCE_S

    def __str__(self) -> str:
        return f"a {self.model.name} with MicroPython {self.micropython} on {self.port}"

    def run(self, code: str, seconds: float = 0) -> str:
        """Run statements that may take this long, and return what they print. Names stay set."""
        with self._line():
            printed, traceback = self._transport.exec_raw(code, timeout=seconds + PATIENCE_S)
            if traceback and b"Traceback" not in traceback and b"Error" not in traceback:
                raise TransportError  # Another thread has printed where a traceback belongs.
        if traceback:
            raise BoardError(traceback.decode(errors="replace"))
        return str(printed.decode(errors="replace").replace("\r\n", "\n"))

    def value(self, expression: str, seconds: float = 0) -> Any:
        """Return the value of an expression, which must be made of Python's plain types."""
        printed = self.run(f"print('\\n<value>' + repr({expression}) + '</value>')", seconds)
        with self._line():
            try:
                return ast.literal_eval(_VALUE.findall(printed)[-1])
            except (IndexError, SyntaxError, ValueError):
                raise TransportError

    def has_source(self) -> bool:
        """Return whether she is installed as source."""
        self.run(_HAS_SOURCE)
        return bool(self.value("source"))

    def forget(self) -> None:
        """Start Python afresh without main.py, which also leaves the heap in one piece."""
        with self._line():
            self._transport.enter_raw_repl(timeout_overall=PATIENCE_S)

    def restart(self) -> str | None:
        """Run main.py afresh. Return None if it keeps running, or else its last words."""
        seconds = START_S * (SOURCE_SLOWER if self.has_source() else 1)
        with self._line():
            self._reboot()
            self._transport.read_until(1, _REBOOT, timeout_overall=PATIENCE_S)
            printed = self._listen(seconds, _PROMPT)
        if not printed.endswith(_PROMPT):
            return None
        words = printed.decode(errors="replace").rpartition("MicroPython ")[0].strip()
        return _last_words(words) if words else "main.py ended"

    def _listen(self, seconds: float, ending: bytes) -> bytes:
        self._serial.timeout = 0.05
        return self._transport.read_until(1, ending, seconds)

    def _reboot(self) -> None:
        self._stopped = False
        self._serial.write(b"\x03")  # This is Ctrl-C, in case our own code is still running.
        self._transport.exit_raw_repl()
        self._transport.read_until(1, _PROMPT, timeout_overall=KNOCK_S)
        self._serial.write(b"\x04")

    def _stop(self) -> None:
        for _ in range(KNOCKS):
            with self._line(), suppress(TransportError):
                self._transport.enter_raw_repl(timeout_overall=KNOCK_S)
                self._stopped = True
                return
        raise BadInput(
            self._chatter()
            or f"MicroPython does not answer on {self.port}. Close Thonny if it is open, take her "
            "cells out, plug the Pico in again and retry. If that fails, a program on the Pico "
            'ignores Ctrl-C: see "If a command fails" in tools/docs/flashing.md.'
        )

    def _chatter(self) -> str:
        """Return the advice if the board prints unasked, as a thread or a timer can."""
        with self._line():
            self._serial.write(b"\x03")
            self._listen(LISTEN_S / 3, b"\0")  # This discards the rest of the last answer.
            heard = self._listen(LISTEN_S, b"\n").decode(errors="replace")
        return heard and (
            f"a program on the Pico keeps printing (`{printable(heard.strip()[:40])}`), which "
            "garbles its answers. Look in its boot.py for a thread or a timer. Take that out in "
            "Thonny, and run this again. Its files are unharmed."
        )

    def _identify(self) -> None:
        self.run(_OWN_MODULES_ONLY)
        self.micropython, machine = self.value(
            "(os.uname().release, os.uname().machine) if hasattr(os, 'uname') else ('', 'computer')"
        )
        if "RP2040" not in machine and "RP2350" not in machine:
            raise BadInput(
                f"the board on {self.port} calls itself `{machine}`, and she runs on a Pico or "
                "another board with an RP2040 or RP2350."
            )
        self.model = boards.identify(machine)

    def _check_version(self) -> None:
        if not models.new_enough(self.micropython):
            raise BadInput(
                f"the {self.model.name} has MicroPython {self.micropython}, and she needs "
                f"{models.NEEDED}. Get the UF2 from {models.download_page(self.model)}, "
                f"{ports.INTO_BOOTSEL}, and drag the UF2 onto the new drive. "
                + (_BACK_UP if models.upgrade_erases_a_sector(self.model) else _KEPT)
            )

    def _close(self) -> None:
        with suppress(OSError, *_MUDDLES):
            if self._stopped:
                self._reboot()
        self._serial.close()  # mpremote's own close fails once the cable is out.

    @contextmanager
    def _line(self) -> Iterator[None]:
        try:
            with redirect_stdout(io.StringIO()):  # mpremote prints raw bytes when it fails.
                yield
        except OSError:
            self._stopped = False
            raise Unplugged(
                f"lost the Pico on {self.port}. Plug it in again and run the same command: "
                "it finishes the job."
            )
        except _MUDDLES:
            raise Unanswered(
                self._chatter()
                or f"the Pico on {self.port} did not answer as it should. Close Thonny if it is "
                "open, and run the same command: it finishes the job."
            )


@contextmanager
def connect(port: str | None = None, any_version: bool = False) -> Iterator[ConnectedBoard]:
    """Find the Pico, stop its program and check its model. Its program restarts afterwards."""
    board = ConnectedBoard(ports.plain_name(port) if port else ports.find_port())
    try:
        board._stop()
        board._identify()
        if not any_version:
            board._check_version()
        yield board
    finally:
        board._close()


def add_port_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", help="the Pico's serial port, such as COM3 or /dev/ttyACM0 (default: find it)"
    )
