"""Says where her files are in the Pico's flash, and reads their `key = value` lines."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# An update replaces these.
PACKAGE = "/lib/motherdog"
BARKS = PACKAGE + "/barks"
SOUNDS = PACKAGE + "/sounds"  # Each cue has the name of its file here.

# These are the family's, and an update keeps them.
SETTINGS = "/settings.txt"
EXTRAS = "/extras.py"
VOICE = "/voice"  # Barks here replace all of hers. A cue replaces the one of its name.
VOLUME = "/volume.txt"
FAULTS = "/faults.txt"

# These are her own notes, which are of no use on another board.
HANGS = "/extras.hung"
SLOW = "/extras.slow"  # It has the checksum of an extras.py that cannot load between two barks.
STARTS = "/starts.unasked"
DRAFT = "/draft.tmp"
NOTES = (HANGS, SLOW, STARTS, DRAFT)

MAX_BYTES = 8192  # No text file may be longer.
_HASH = 35
_CHUNK_BYTES = 1024  # Splitting thousands of short lines at once would fill the heap.
# Editors add spaces and quotes. The last six bytes of _PADDING are what curly quotes leave in
# UTF-16. _CURLY_QUOTES has what any language's quotes leave in UTF-8 and Windows-1252.
_PADDING = b" \t\v\f\"'`\x18\x19\x1a\x1c\x1d\x1e"
_CURLY_QUOTES = (
    b"\xe2\x80\x98\x99\x9a\x9c\x9d\x9e\x82\x84\x91\x92\x93\x94\xc2\xab\xbb\xb9\xba\x8b\x9b"
)
# These are narrow and no-break spaces.
_ODD_SPACES = (b"\xe2\x80\xaf", b"\xe2\x80\x89", b"\xc2\xa0", b"\xa0")


def read(path: str) -> bytes:
    """Return nothing if it cannot be read, and one byte past the limit if it is too long."""
    try:
        with open(path, "rb") as file:
            size = min(file.seek(0, 2), MAX_BYTES + 1)
            file.seek(0)
            return bytes(file.read(size))
    except OSError:
        return b""


def entries(data: bytes) -> "Iterator[tuple[int, str, str | None]]":
    """Yield (line number, key, value) in lower case. With no equals sign, the value is None."""
    for mark in (b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"):  # These are byte-order marks.
        if data.startswith(mark):
            # Keys and values are ASCII, and ASCII in UTF-16 is the same bytes between zeros.
            data = data[len(mark) :].replace(b"\0", b"")
    number = 0
    while data:
        end = data.find(b"\n", _CHUNK_BYTES) + 1 or data.find(b"\r", _CHUNK_BYTES) + 1 or len(data)
        for line in data[:end].splitlines():
            number += 1
            if not line or line[0] == _HASH:
                continue
            line = line.partition(b"#")[0]
            if max(line) >= 127:
                line = _ascii(line)
            key, equals, value = line.lower().partition(b"=")
            key = key.strip(_PADDING)
            if key or equals:
                yield number, key.decode(), value.strip(_PADDING).decode() if equals else None
        data = data[end:]


def _ascii(line: bytes) -> bytes:
    for space in _ODD_SPACES:
        line = line.replace(space, b" ")
    line = b"=".join(side.strip(_CURLY_QUOTES + _PADDING) for side in line.split(b"="))
    return bytes(byte if byte < 127 else 63 for byte in line)
