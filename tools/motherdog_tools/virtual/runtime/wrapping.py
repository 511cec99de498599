"""MicroPython cuts a number down to fit a buffer's item, where CPython refuses it. CPython only.

Drivers rely on that, as in `buffer[1] = word >> 8`. So their stores go through `wrapped`.
"""

import ast
import struct
from array import array
from pathlib import PurePath
from typing import Any

from motherdog_tools.virtual.runtime.lacking import lacks

NAME = "__wrapped__"  # It is what `wrapped` is called in their code.


def with_wrapping(text: str, origin: str) -> ast.Module:
    """Return the code with each `x[i] = v` changed to `wrapped(x)[i] = v`."""
    tree = _parse(text, origin)
    for node in ast.walk(tree):
        if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store):
            call = ast.Call(ast.Name(NAME, ast.Load()), [node.value], [])
            node.value = ast.copy_location(call, node.value)
    return ast.fix_missing_locations(tree)


def _parse(text: str, origin: str) -> ast.Module:
    """MicroPython allows mixed tabs and spaces, and `f(1, x for x in y)`. Neither is a mistake."""
    try:
        return ast.parse(text, origin)
    except SyntaxError as error:
        if isinstance(error, TabError) or error.msg.startswith("Generator expression must be"):
            raise lacks(f"the syntax of {PurePath(origin).name}, line {error.lineno}") from None
        raise


def wrapped(target: Any) -> Any:
    return _Wrapping(target) if isinstance(target, (bytearray, array, memoryview)) else target


class _Wrapping:
    def __init__(self, buffer: Any) -> None:
        self._buffer = buffer

    def __getitem__(self, index: Any) -> Any:
        return self._buffer[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        code = memoryview(self._buffer).format
        if isinstance(index, int) and isinstance(value, int) and code not in "fd":
            span = 1 << 8 * struct.calcsize("=" + code)
            least = -span // 2 if code.islower() else 0
            value = (value - least) % span + least
        self._buffer[index] = value
