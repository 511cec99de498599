"""What a sound must be before she is given it. The page runs this file too, on MicroPython.

The limits are readings of `sound_meter.py`'s meter. The caller brings that meter, because its
arithmetic needs numpy on a computer and JavaScript in the page.
"""

import math
from array import array

from motherdog import woof
from motherdog.sound_queue import BARK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    # A meter gives a file's highest reading. It plays the file once with the needle at the given
    # start, or in a loop if there is none.
    Meter = Callable[[bytes, "float | None"], float]

BARK_LIMIT_DB = -4.6  # This keeps every build under 80 dB(A), with every tolerance against her.
CUE_LIMIT_DB = -7.5  # This is lower, because cues may run into each other and into a bark.
MID_LEVEL = woof.FULL_LEVEL / 2
GLIDE_S = 0.008
_SPARE_DB = 0.05  # This allows for the rounding to whole levels.


def unpack(file: bytes) -> "tuple[array[int], int]":
    """Return a .woof file's levels, and its rate in Hz."""
    levels = file[woof.HEADER_BYTES :]
    rate_hz = woof.check(file[: woof.HEADER_BYTES], levels)
    return array("H", levels), rate_hz


def check(name: str, file: bytes) -> None:
    """Raise ValueError to say why she should not play this file at any volume."""
    levels, rate_hz = unpack(file)
    if max(levels) > woof.FULL_LEVEL or levels[0] or levels[-1]:
        raise ValueError("its levels would make the speaker click")
    if name.startswith(BARK) and len(levels) * 1000 > woof.MAX_BARK_MS * rate_hz:
        raise ValueError(f"it is over {woof.MAX_BARK_MS} ms, too long for a bark")


def excess_db(name: str, file: bytes, meter: "Meter") -> float:
    """Return how far a sound is over its limit: a bark straight after a cue, or a cue in a loop."""
    if name.startswith(BARK):
        return meter(file, CUE_LIMIT_DB) - BARK_LIMIT_DB
    return meter(file, None) - CUE_LIMIT_DB


def within_limit(name: str, file: bytes, meter: "Meter") -> bytes:
    """Return the file as it is, or turned down to its limit if it is over."""
    levels, rate_hz = unpack(file)
    gain = 1.0
    while (over_db := excess_db(name, file, meter)) > 0:
        gain *= 10 ** (-(over_db + _SPARE_DB) / 20)
        # Shrink it towards a silent sound, so that it still glides to the middle level and back.
        pairs = zip(levels, _silence(len(levels), rate_hz))
        shrunk = array("H", [round(quiet + (level - quiet) * gain) for level, quiet in pairs])
        file = woof.pack(bytes(shrunk), rate_hz)
    return file


def _silence(samples: int, rate_hz: int) -> "list[float]":
    levels, glide = [MID_LEVEL] * samples, GLIDE_S * rate_hz
    for n in range(min(math.ceil(glide), (samples + 1) // 2)):
        levels[n] = levels[-1 - n] = MID_LEVEL * math.sin(math.pi / 2 * n / glide) ** 2
    return levels
