"""What the display showed, as a PNG."""

import struct
import zlib
from collections.abc import Sequence
from pathlib import Path

from motherdog_tools.host.userfiles import replacing
from motherdog_tools.virtual.parts.display import DARK, LIT, ROWS, WIDTH

SCALE = 4
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BIT_GREY = bytes([8, 0, 0, 0, 0])


def write_screen(path: Path, rows: Sequence[str]) -> None:
    """With no rows it is dark."""
    rows = rows or [DARK * WIDTH] * ROWS
    lines = (bytes(255 * (pixel == LIT) for pixel in row for _ in range(SCALE)) for row in rows)
    chunks = (
        b"IHDR" + struct.pack(">II", SCALE * WIDTH, SCALE * len(rows)) + _EIGHT_BIT_GREY,
        b"IDAT" + zlib.compress(b"".join((b"\0" + line) * SCALE for line in lines)),
        b"IEND",
    )
    framed = (struct.pack(f">I{len(c)}sI", len(c) - 4, c, zlib.crc32(c)) for c in chunks)
    with replacing(path) as draft:
        draft.write_bytes(_SIGNATURE + b"".join(framed))
