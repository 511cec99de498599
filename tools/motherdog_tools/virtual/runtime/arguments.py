"""Arguments, taken as MicroPython's own functions take them."""

from io import BytesIO

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def whole(number: "Any") -> int:
    if not isinstance(number, (int, bool)):  # On MicroPython a bool is no int.
        raise TypeError(f"can't convert {type(number).__name__} to int")
    return int(number)


def as_bytes(data: "Any") -> bytes:
    """Text, an array and a FrameBuffer can all be sent as they are."""
    data = getattr(data, "_frame_spec", (data,))[0]
    return data.encode() if isinstance(data, str) else bytes(memoryview(data))


def fill(buffer: "Any", data: bytes) -> int:
    """Copy bytes to the start of any kind of buffer, and return how many fitted."""
    return BytesIO(data).readinto(buffer)
