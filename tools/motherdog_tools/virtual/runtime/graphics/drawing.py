"""One call to MicroPython's own `framebuf`, described in plain data.

As a MicroPython program, it answers such calls for CPython, which has no such module.
"""

import builtins
import json
import sys
from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_import: "Any" = builtins.__import__  # While firmware runs, `import` looks on her flash.
LENGTH_BYTES = 4  # Each message starts with its length.


def draw(buffers: "list[Any]", frame: "list[int]", method: str, args: "list[Any]") -> "Any":
    """A frame is its buffer's index, and then its shape. With no method, it is only checked."""

    def real(value: "Any") -> "Any":
        if isinstance(value, list):
            return _import("framebuf").FrameBuffer(buffers[value[0]], *value[1:])
        return array("i", value["points"]) if isinstance(value, dict) else value

    target = real(frame)
    return getattr(target, method)(*[real(value) for value in args]) if method else None


def _serve(calls: "Any", answers: "Any") -> None:
    while length := calls.read(LENGTH_BYTES):
        sizes, *call = json.loads(calls.read(int.from_bytes(length, "big")))
        buffers = [bytearray(calls.read(size)) for size in sizes]
        try:
            answer = ["", draw(buffers, *call)]
        except Exception as error:
            answer = [type(error).__name__, str(error)]
        answers.write(json.dumps(answer).encode() + b"\n" + buffers[0])


if __name__ == "__main__":
    _serve(sys.stdin.buffer, sys.stdout.buffer)
