"""The USB console: `print`, `sys.stdout` and `sys.print_exception`."""

import sys
from io import StringIO

from motherdog.files import PACKAGE
from motherdog_tools.virtual.runtime.lacking import lacks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from motherdog_tools.virtual.chip.pico import Pico

MAIN = "/main.py"
_host: "Any" = sys


class Console:
    def __init__(self, pico: "Pico") -> None:
        # The name that each file was compiled under maps to its path in her flash.
        self.paths: dict[str, str] = {}
        self._pico = pico
        self._line_is_open = False

    @property
    def buffer(self) -> None:
        raise lacks("sys.stdout.buffer")

    def write(self, text: str) -> int:
        """Even half a line is kept, since the power may go before the rest."""
        lines, console = text.split("\n"), self._pico.console
        if self._line_is_open and console:
            lines[0] = console.pop() + lines[0]
        self._line_is_open = bool(lines[-1])
        console.extend(lines if self._line_is_open else lines[:-1])
        return len(text)

    def print(self, *words: object, sep: str = " ", end: str = "\n", file: "Any" = None) -> None:
        (file or self).write(sep.join(str(word) for word in words) + end)

    def print_exception(self, error: BaseException, file: "Any" = None) -> None:
        """An exception that her own code catches and prints was not meant, so it is a crash."""
        if type(error).__name__ in ("BdbQuit", "Exit"):  # Somebody has left the debugger.
            raise KeyboardInterrupt
        traceback = self.traceback(error)
        self.print(traceback, file=file)
        catcher = (traceback + '""').split('"')[1]
        if file in (None, self) and (catcher == MAIN or catcher.startswith(PACKAGE)):
            self._pico.crash(traceback)

    def print_uncaught(self, error: BaseException) -> None:
        self.print(self.traceback(error))
        self._pico.crash(self.traceback(error))

    def traceback(self, error: BaseException, cause: str = "") -> str:
        """Lay it out as MicroPython does, with only the lines that are in her flash."""
        places = []
        for place in _places(error):
            before, name, after = place.split('"', 2)
            if name in self.paths:
                places.append(f'{before}"{self.paths[name]}"{after}')
        lines = ["Traceback (most recent call last):"] * bool(places) + places
        return "\n".join(lines + [cause or f"{type(error).__name__}: {error}"])


def _places(error: "Any") -> "list[str]":
    if sys.implementation.name == "micropython":
        text = StringIO()
        _host.print_exception(error, text)
        return [line for line in text.getvalue().split("\n") if line.startswith('  File "')]
    places, trace = [], error.__traceback__
    while trace is not None:
        code = trace.tb_frame.f_code
        # The jump at the end of a loop may have none.
        line = trace.tb_lineno or code.co_firstlineno
        places.append(f'  File "{code.co_filename}", line {line}, in {code.co_name}')
        trace = trace.tb_next
    if isinstance(error, SyntaxError):
        places.append(f'  File "{error.filename}", line {error.lineno}')
    return places
