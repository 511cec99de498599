"""The USB console: `print`, `sys.stdout` and `sys.print_exception`."""

import sys
from io import StringIO

from motherdog_tools.virtual.runtime.lacking import lacks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from motherdog_tools.virtual.chip.pico import Pico

_host: "Any" = sys


class Console:
    def __init__(self, pico: "Pico") -> None:
        self.paths: dict[str, str] = {}  # in her flash, by the name that each was compiled under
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
        """As MicroPython lays it out, with only the lines that are in her flash."""
        places = []
        for place in _places(error):
            before, name, after = place.split('"', 2)
            if name in self.paths:
                places.append(f'{before}"{self.paths[name]}"{after}')
        lines = ["Traceback (most recent call last):"] * bool(places) + places
        self.print("\n".join(lines + [f"{type(error).__name__}: {error}"]), file=file)


def _places(error: "Any") -> "list[str]":
    if sys.implementation.name == "micropython":
        text = StringIO()
        _host.print_exception(error, text)
        return [line for line in text.getvalue().split("\n") if line.startswith('  File "')]
    places, trace = [], error.__traceback__
    while trace is not None:
        code = trace.tb_frame.f_code
        places.append(f'  File "{code.co_filename}", line {trace.tb_lineno}, in {code.co_name}')
        trace = trace.tb_next
    if isinstance(error, SyntaxError):
        places.append(f'  File "{error.filename}", line {error.lineno}')
    return places
