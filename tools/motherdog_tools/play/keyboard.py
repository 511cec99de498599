"""Asking the people at the terminal."""

import sys

from motherdog_tools.host import console

LEAVE = ("q", "quit", "exit")


class Left(Exception):
    """The players have gone, or there was nobody at the keyboard."""


def ask(prompt: str) -> str:
    """Return the next line, trimmed and in lower case."""
    print(prompt, end=" ", flush=True)
    line = "" if console.unseen() else sys.stdin.readline(200)
    if not line or not sys.stdin.isatty():
        print()  # No Enter was echoed.
    answer = line.strip().lower()
    if not line or answer in LEAVE:
        raise Left
    return answer
