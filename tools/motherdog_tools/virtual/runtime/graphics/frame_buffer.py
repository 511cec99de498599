"""The `framebuf` module. It only takes the time: MicroPython's own module sets every pixel."""

import sys

from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.runtime.arguments import as_bytes
from motherdog_tools.virtual.runtime.graphics import drawing
from motherdog_tools.virtual.runtime.lacking import Module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from motherdog_tools.virtual.chip.chip import Chip

_METHODS = "blit ellipse fill fill_rect hline line pixel poly rect scroll text vline"
_FORMATS = ("MONO_VLSB", "RGB565", "GS4_HMSB", "MONO_HLSB", "MONO_HMSB", "GS2_HMSB", "GS8")


def framebuf_module(chip: "Chip") -> Module:
    draw = drawing.draw
    if sys.implementation.name != "micropython":
        from motherdog_tools.virtual.runtime.graphics.drawing_process import draw

    def method(name: str) -> "Callable[..., Any]":
        def call(self: "Any", *args: object) -> "Any":
            chip.spend(costs.CALL_US)
            buffer, *shape = self._frame_spec
            buffers = [buffer]
            return draw(buffers, [0] + shape, name, [_plain(arg, buffers) for arg in args])

        return call

    def start(self: "Any", buffer: object, *shape: int) -> None:
        self._frame_spec = (buffer,) + shape  # Drivers are subclasses, so the name must be rare.
        method("")(self)

    members = {name: method(name) for name in _METHODS.split()}
    frame_buffer = type("FrameBuffer", (), dict(members, __init__=start))
    formats: dict[str, Any] = {name: number for number, name in enumerate(_FORMATS)}
    return Module(
        "framebuf",
        FrameBuffer=frame_buffer,
        FrameBuffer1=lambda buffer, w, h, *stride: frame_buffer(buffer, w, h, 0, *stride),
        MVLSB=0,
        **formats,
    )


def _plain(arg: "Any", buffers: "list[Any]") -> "Any":
    """Return it in the form that drawing.py takes. Any buffer that it has joins the list."""
    frame = getattr(arg, "_frame_spec", arg)
    if isinstance(frame, (tuple, list)):
        if frame[0] is buffers[0]:
            return [0] + list(frame[1:])
        buffers.append(bytearray(as_bytes(frame[0])))
        return [len(buffers) - 1] + list(frame[1:])
    if type(arg).__name__ in ("array", "bytes", "bytearray", "memoryview"):
        return {"points": list(arg)}
    return arg
