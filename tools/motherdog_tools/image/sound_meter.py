"""What a sound level meter reads of a .woof file. `sound_limit.py` limits that reading.

A reading is A-weighted and fast (IEC 61672-1), in decibels above an endless full-scale sine at
1 kHz. hardware/docs/loudness.md turns it into dB(A) at a child's ear.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from motherdog import woof
from motherdog_tools.image import sound_limit
from motherdog_tools.image.sound_limit import BARK_LIMIT_DB as BARK_LIMIT_DB
from motherdog_tools.image.sound_limit import CUE_LIMIT_DB as CUE_LIMIT_DB
from motherdog_tools.image.sound_limit import MID_LEVEL as MID_LEVEL

Wave = NDArray[np.float64]
Response = Callable[[Wave], Wave]  # A response gives the gain at each frequency.

SPEAKER_CORNER_HZ = 400  # A 28-40 mm speaker gives little below its resonance.
FAST_S = 0.125
_ALONE_S = 3  # This outlasts any sound and the fall of the needle.
_TABLE_STEP_HZ = 10


def a_weighting(hz: Wave) -> Wave:
    low, bass, middle, high = (hz**2 + pole**2 for pole in (20.6, 107.7, 737.9, 12194))
    return np.asarray(10 ** (2 / 20) * 12194**2 * hz**4 / (low * np.sqrt(bass * middle) * high))


def small_speaker(hz: Wave, corner_hz: float = SPEAKER_CORNER_HZ) -> Wave:
    """Model the speaker as a second-order high-pass."""
    return np.asarray(hz**2 / np.sqrt(hz**4 + corner_hz**4))


def needle(pin: Wave, rate_hz: int, response: Response = small_speaker) -> Wave:
    """Return the power that the meter shows at each sample, while the levels play in a loop."""
    hz = np.fft.rfftfreq(len(pin), 1 / rate_hz).astype(float)
    spectrum = np.fft.rfft(pin / MID_LEVEL) * response(hz) * a_weighting(hz)
    power = 2 * np.fft.irfft(spectrum, len(pin)) ** 2
    return np.fft.irfft(np.fft.rfft(power) / (1 + 2j * np.pi * hz * FAST_S), len(pin))


def reading_db(file: bytes, response: Response = small_speaker, from_db: float = -200) -> float:
    """Return the highest reading for one playing, if the needle starts at `from_db`."""
    levels, rate_hz = unpack(file)
    own = needle(np.pad(levels, (0, _ALONE_S * rate_hz - len(levels))), rate_hz, response)
    earlier = 10 ** (from_db / 10) * np.exp(-np.arange(len(own)) / rate_hz / FAST_S)
    return float(10 * np.log10((own + earlier).max()))


def meter(file: bytes, from_db: float | None) -> float:
    """This is the `sound_limit.Meter` of a computer."""
    if from_db is not None:
        return reading_db(file, from_db=from_db)
    return float(10 * np.log10(max(needle(*unpack(file)).max(), 1e-20)))


def as_data() -> dict[str, object]:
    """Return what the page's `meter.js` needs, to read a file as `meter` does."""
    hz = np.arange(0, woof.MAX_RATE_HZ / 2 + 2 * _TABLE_STEP_HZ, _TABLE_STEP_HZ, dtype=float)
    gains = small_speaker(hz) * a_weighting(hz) / MID_LEVEL
    return {"fastS": FAST_S, "stepHz": _TABLE_STEP_HZ, "gains": gains.round(10).tolist()}


def excess_db(name: str, file: bytes) -> float:
    return sound_limit.excess_db(name, file, meter)


def within_limit(name: str, file: bytes) -> bytes:
    return sound_limit.within_limit(name, file, meter)


def unpack(file: bytes) -> tuple[Wave, int]:
    levels, rate_hz = sound_limit.unpack(file)
    return np.array(levels, float), rate_hz
