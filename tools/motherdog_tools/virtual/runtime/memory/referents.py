"""What an object points to, where each host Python has its own way to tell."""

import gc
import struct
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

if sys.implementation.name == "micropython":
    # It shows nothing of a closure, a bound method or a memoryview, so their C structs are read:
    # see py/objclosure.c, py/objboundmeth.c and py/objarray.h.
    _bytes_at = __import__("uctypes").bytes_at

    def _word(thing: object, index: int, code: str = "P") -> "Any":
        size = struct.calcsize(code)
        return struct.unpack(code, _bytes_at(id(thing) + index * size, size))[0]

    def attributes(instance: object) -> "list[Any]":
        return list(instance.__dict__.values())

    def captured(thing: "Any") -> "list[Any]":
        kind = type(thing).__name__
        if kind == "function":
            return [getattr(thing, "__globals__", None)]
        if kind == "bound_method":
            return [_word(thing, 1, "O"), _word(thing, 2, "O")]
        if kind == "closure":
            cells = [_word(thing, 3 + index, "O") for index in range(_word(thing, 2))]
            return [_word(thing, 1, "O")] + [
                _word(cell, 1, "O") for cell in cells if _word(cell, 1)
            ]
        return []

    def storage(buffer: "Any") -> "tuple[int, Any]":
        return _word(buffer, 3), buffer

    def running_frames() -> "list[Any]":
        return []

else:

    def attributes(instance: object) -> "list[Any]":
        """Asking for `__dict__` would slow each later use. This may give the dict itself."""
        return [item for item in gc.get_referents(instance) if item is not type(instance)]

    def captured(thing: "Any") -> "list[Any]":
        kind = type(thing).__name__
        if kind == "function":
            cells = gc.get_referents(*thing.__closure__ or ())
            return cells + [thing.__globals__, thing.__defaults__]
        return gc.get_referents(thing) if kind in ("method", "generator", "coroutine") else []

    def storage(buffer: "Any") -> "tuple[int, Any]":
        """Return a key that all views of one buffer share, and as much of it as can be seen."""
        whole = buffer.obj if isinstance(buffer, memoryview) else buffer
        return id(whole), whole

    def running_frames() -> "list[Any]":
        frames: list[Any] = [sys._getframe(1)]
        while frames[-1].f_back:
            frames.append(frames[-1].f_back)
        return frames[2:]
