"""Live mode: the virtual Pico in real time, with the space bar as her back."""

import itertools
import os
import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from motherdog_tools.sim.output import audio
from motherdog_tools.sim.output.player import find_player
from motherdog_tools.sim.tracebacks import fail_on_crashes
from motherdog_tools.virtual.toy import Toy

HELP = "Space presses her back, h holds it down or lets go, and q quits."
_TICK_S = 0.01
_QUIT = ("q", "\x03", "\x04")
# Arrows and the like come as a prefix and a letter, which can be an H or a Q.
_WINDOWS_PREFIXES = ("\x00", "\xe0")
_ESCAPE = re.compile(rb"\x1b[\[O][0-9;]*[@-~]")
_SCRATCH_FILES = 4  # A player may still have the last one or two open.


@contextmanager
def _keyboard() -> Iterator[Callable[[], str]]:
    """Yield a function that waits one tick at most, and returns the key pressed, if any."""
    if sys.platform == "win32":
        import msvcrt

        def poll() -> str:
            time.sleep(_TICK_S)
            key = msvcrt.getwch() if msvcrt.kbhit() else ""
            if key in _WINDOWS_PREFIXES:
                msvcrt.getwch()  # kbhit does not always know that the letter is waiting.
                return ""
            return key

        yield poll
    else:
        import select
        import termios
        import tty

        def poll() -> str:
            if waiting:
                return waiting.pop(0)
            if not select.select([terminal], [], [], _TICK_S)[0]:
                return ""
            typed = os.read(terminal, 64)
            waiting.extend(_ESCAPE.sub(b"", typed).decode(errors="ignore") if typed else _QUIT[0])
            return ""

        terminal = sys.stdin.fileno()
        waiting: list[str] = []
        saved = termios.tcgetattr(terminal)
        try:
            tty.setcbreak(terminal)
            yield poll
        finally:
            termios.tcsetattr(terminal, termios.TCSADRAIN, saved)


def _show(toy: Toy) -> None:
    for _, event, name in toy.events:
        if event == "press":
            print("\n*", end=" ")
        elif event == "bark":
            print("Woof!", end=" ")
        elif event in ("cue", "power_on", "power_off", "brown_out", "reset", "watchdog"):
            print(f"({(name or event).replace('_', ' ')})", end=" ")
        elif event == "pin":
            print(f"({name})", end=" ")
    for line in toy.console:
        print(f"\n{line}", end=" ")
    toy.events.clear()
    toy.console.clear()
    sys.stdout.flush()


def play_live(toy: Toy) -> None:
    play = find_player()
    tape = toy.loudspeaker.tape = []
    held = False
    with _keyboard() as poll, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        print(HELP if play else f"{HELP}\nNo sound device was found, so she barks in writing.")
        scratch = itertools.cycle(Path(folder, f"{n}.wav") for n in range(_SCRATCH_FILES))
        start_s = time.monotonic()
        while (key := poll().lower()) not in _QUIT:
            toy.run_until(round((time.monotonic() - start_s) * 1e6))
            if key == " ":
                toy.hand.press()
            elif key == "h":
                held = not held
                toy.hand.lean(held)
            _show(toy)
            fail_on_crashes(toy)
            if play and tape and tape[-1][1]:
                _, rate_hz, period, levels = tape[-1]
                path = next(scratch)
                length_us = len(levels) // 2 * 1_000_000 // rate_hz
                audio.write_wav(path, [(0, rate_hz, period, levels)], length_us + 50_000)
                if not play(path):
                    print("\nThe sound device failed, so she barks in writing.", end=" ")
                    play = None
            tape.clear()
    print()
