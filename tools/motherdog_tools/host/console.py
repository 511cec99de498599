"""Standard streams that cannot stop a command, whatever they are connected to.

A command that can no longer print still finishes its work, so its exit status stays true.
"""

import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO


class Output:
    """A text stream that notes its first failure, and discards everything from then on."""

    def __init__(self, stream: TextIO) -> None:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
        self._stream = stream
        self.failure: OSError | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._attempt(self._stream.write, text)
        return len(text)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def loss(self) -> OSError | None:
        """Return why wanted output was lost. A reader that left, like `head`, wanted no more."""
        self.flush()
        if self.failure is None or isinstance(self.failure, ConnectionError):
            return None
        # Windows reports a closed pipe as an invalid argument.
        closed = sys.platform == "win32" and self.failure.errno == errno.EINVAL
        return None if closed else self.failure

    def _attempt(self, action: Callable[..., object], *arguments: str) -> None:
        try:
            action(*arguments)
        except OSError as error:
            self.failure = self.failure or error
            # What is still buffered must go somewhere, or Python complains of it as it exits.
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())


@contextmanager
def guarded() -> Iterator[Output]:
    """Guard all three streams, and yield standard output."""
    with ExitStack() as stack:
        for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
            # The stream is closed. Opened in this order, each gets its own number back.
            if getattr(sys, name) is None:
                setattr(sys, name, stack.enter_context(open(os.devnull, mode)))
                stack.callback(setattr, sys, name, None)
        if isinstance(sys.stdin, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):  # A caller has already read from it.
                sys.stdin.reconfigure(errors="replace")
        output = stack.enter_context(redirect_stdout(Output(sys.stdout)))
        stack.callback(stack.enter_context(redirect_stderr(Output(sys.stderr))).flush)
        stack.callback(output.flush)
        yield output


def unseen() -> bool:
    """Return whether what is printed no longer reaches anyone."""
    return isinstance(sys.stdout, Output) and sys.stdout.failure is not None
