"""A .woof sound file has a header, and then levels that DMA can feed straight to the PWM.

A level is a little-endian 16-bit word from 0 to FULL_LEVEL. A sound glides up from 0 to the
middle level as it starts and back as it ends, so the pin rests low and never clicks.
"""

import struct
from binascii import crc32

SUFFIX = ".woof"
FORMAT = 1
FULL_LEVEL = 255
# These are the PWM's periods for volumes 1 to 5. A longer one is quieter, by 3 to 5 dB a step.
PERIODS = (1850, 1100, 600, 350, FULL_LEVEL + 1)
MAX_SAMPLES = 16384  # One 32 KB buffer then holds any sound whole.
MIN_RATE_HZ = 8000
MAX_RATE_HZ = 24000
MAX_BARK_MS = 300  # This leaves a gap to count by, even at the quickest pace.
MAX_BARKS = 16

_MAGIC = b"WOOF"
_HEADER = "<4sHHII"  # It has the magic, format, rate in Hz, samples, and the levels' CRC-32.
HEADER_BYTES = struct.calcsize(_HEADER)


def pack(levels: bytes, rate_hz: int) -> bytes:
    """Return the whole file for these levels."""
    return struct.pack(_HEADER, _MAGIC, FORMAT, rate_hz, len(levels) // 2, crc32(levels)) + levels


def check(header: bytes, levels: "bytes | memoryview") -> int:
    """Return the sound's rate in Hz, or raise ValueError to say how the file is damaged."""
    if len(header) != HEADER_BYTES or header[:4] != _MAGIC:
        raise ValueError("not a .woof sound")
    _, version, rate_hz, samples, crc = struct.unpack(_HEADER, header)
    if version != FORMAT:
        raise ValueError("made by a newer Mother Dog")
    if not (MIN_RATE_HZ <= rate_hz <= MAX_RATE_HZ and 0 < samples <= MAX_SAMPLES):
        raise ValueError("its rate or length is out of range")
    if len(levels) != 2 * samples or crc32(levels) != crc:
        raise ValueError("cut short or damaged")
    return int(rate_hz)
