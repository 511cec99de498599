"""What the emulated MicroPython prints, and the crashes and prompts that are in it."""

import re
from collections.abc import Callable

from motherdog.files import PACKAGE
from motherdog_tools.image.assembly import MAIN
from motherdog_tools.virtual.chip.pico import Pico

_TRACEBACK = "Traceback (most recent call last):"
_PLACE = re.compile(r'(?<=^  File ")[^"]*')
_BANNER = ("MicroPython v", 'Type "help()"')
_PROMPT = b">>> "


class Console:
    def __init__(self, pico: Pico, on_prompt: Callable[[bool], None]) -> None:
        self.caught = False  # If it is set, the next traceback comes from sys.print_exception.
        self._pico = pico
        self._on_prompt = on_prompt
        self._line = b""
        self._line_is_shown = self._after_traceback = False
        self._traceback: list[str] = []

    def write(self, data: bytes) -> None:
        """Even half a line is kept, since the power may go before the rest."""
        console = self._pico.console
        if self._line_is_shown:
            console.pop()
        *lines, self._line = (self._line + data).split(b"\n")
        for line in lines:
            self._add(line.removesuffix(b"\r").decode(errors="replace"))
        if self._line == _PROMPT:
            self._line = b""
            self._on_prompt(self._after_traceback)
        self._line_is_shown = bool(self._line)
        if self._line:
            console.append(self._line.decode(errors="replace"))

    def _add(self, line: str) -> None:
        if line.startswith(_BANNER):
            return
        self._after_traceback = bool(self._traceback)
        if self._traceback or line == _TRACEBACK:
            line = _PLACE.sub(lambda name: self._path(name[0]), line)
            self._traceback.append(line)
            if not line.startswith((_TRACEBACK, "  ")):
                self._judge("\n".join(self._traceback))
                self._traceback, self.caught = [], False
        self._pico.console.append(line)

    def _path(self, name: str) -> str:
        """A module is named as it was compiled or found, and the bench names it by its path."""
        paths = ("/" + name.lstrip("/"), "/lib/" + name)
        return next((path for path in paths if path in self._pico.files), name)

    def _judge(self, traceback: str) -> None:
        """A part may print an exception that it has caught. Any other was not meant."""
        catcher = (traceback + '""').split('"')[1]
        hers = catcher == MAIN or catcher.startswith(PACKAGE)
        if (hers or not self.caught) and "\nKeyboardInterrupt" not in traceback:
            self._pico.crash(traceback)
