"""Has a real MicroPython do what drawing.py describes. CPython only."""

import atexit
import builtins
import functools
import json
import os
import subprocess
import sys
from typing import Any

from motherdog_tools.host import micropython
from motherdog_tools.host.errors import BadInput
from motherdog_tools.virtual.runtime.graphics import drawing
from motherdog_tools.virtual.runtime.lacking import lacks
from motherdog_tools.virtual.timeline import Misuse

_HEAP_BYTES = 16_000_000


@functools.cache
def _process(_owner: int) -> Any:
    """A forked worker must not share its parent's, so there is one for each process's id."""
    if sys.platform == "win32":  # MicroPython for Windows is built without it.
        raise lacks("framebuf on Windows, except in WSL")
    try:
        program = micropython.find()
    except BadInput as problem:
        raise Misuse(f"framebuf needs a real MicroPython, and {problem}".rstrip("."))
    command = [str(program), "-X", f"heapsize={_HEAP_BYTES}", drawing.__file__]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    atexit.register(process.communicate)
    return process


def draw(buffers: list[Any], frame: list[int], method: str, args: list[Any]) -> Any:
    process = _process(os.getpid())
    views = [memoryview(buffer).cast("B") for buffer in buffers]
    if views[0].readonly:
        raise TypeError("object with buffer protocol required")
    call = json.dumps([[len(view) for view in views], frame, method, args]).encode()
    try:
        process.stdin.write(
            b"".join([len(call).to_bytes(drawing.LENGTH_BYTES, "big"), call, *views])
        )
        process.stdin.flush()
        error, answer = json.loads(process.stdout.readline())
        process.stdout.readinto(views[0])
    except BaseException:  # Half an answer would put every later call out of step.
        process.kill()
        _process.cache_clear()
        raise
    if error:
        raise getattr(builtins, error)(answer)
    return answer
