"""From a waveform to a .woof file, and back to what the speaker makes of it."""

import numpy as np
from numpy.typing import NDArray
from scipy import signal

from motherdog import woof
from motherdog.sound_queue import BARK
from motherdog_tools.image.sound_meter import MID_LEVEL, unpack, within_limit
from motherdog_tools.image.sound_meter import SPEAKER_CORNER_HZ as SPEAKER_CORNER_HZ

Wave = NDArray[np.float64]

BARK_RATE_HZ = 22050
CUE_RATE_HZ = 16000  # At this rate a cue can last a second.
RISE_S = 0.008  # A quick rise makes a prompt bark, and the sound's own start covers it.
FALL_S = 0.020  # The fall is slower, because it has only silence to hide in.


def through_speaker(wave: Wave, rate_hz: int) -> Wave:
    """Return what a small speaker passes, modelled as a second-order high-pass."""
    high_pass = signal.butter(2, SPEAKER_CORNER_HZ, "high", fs=rate_hz, output="sos")
    return np.asarray(signal.sosfilt(high_pass, wave))


def fades(samples: int, rate_hz: int, rise_s: float, fall_s: float) -> Wave:
    """Return a gain that leaves 0 and returns to it along raised cosines."""
    t = np.arange(samples) / rate_hz
    ramp = np.minimum(1, np.minimum(t / rise_s, t[::-1] / fall_s))
    return np.asarray((1 - np.cos(np.pi * ramp)) / 2)


def scaled(wave: Wave, peak: float = 1) -> Wave:
    return np.asarray(wave * (peak / np.abs(wave).max()))


def encode(wave: Wave, rate_hz: int, rise_s: float = RISE_S) -> bytes:
    """Return the .woof file for a wave within -1 to 1, lifted from the pin's rest and back.

    A wave that is too loud even for a bark is turned down.
    """
    pedestal = fades(len(wave), rate_hz, rise_s, FALL_S)
    levels = np.rint(pedestal * MID_LEVEL * (1 + np.clip(wave, -1, 1)))
    return within_limit(BARK, woof.pack(levels.astype("<u2").tobytes(), rate_hz))


def decode(file: bytes) -> tuple[Wave, int]:
    """Return the pin's output, 0 at rest and 2 at full level, and its rate in Hz."""
    levels, rate_hz = unpack(file)
    return levels / MID_LEVEL, rate_hz


def heard(file: bytes) -> tuple[Wave, int]:
    """Return a .woof file as the speaker plays it, and its rate in Hz."""
    pin, rate_hz = decode(file)
    return through_speaker(pin, rate_hz), rate_hz
