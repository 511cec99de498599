"""Turning down the steady noise behind a recorded word: a fan, a fridge, hiss or hum."""

import numpy as np
from scipy import ndimage, signal

from motherdog_tools.sound.levels import BARK_RATE_HZ, Wave

MOST_CUT_DB = 18  # With a deeper cut, what is left of the noise warbles.
OVER_SUBTRACT = 2.5  # Noise is often this much above its own mean.
QUIET_PERCENTILE = 20
STEADY_DB = 3
LEAST_NOISE_S = 0.25  # With less, the quietest stretch may be a soft consonant.

_WINDOW, _HOP = 512, 256
_SMOOTHING = (3, 5)  # The smoothing spans this many bins and frames.


def denoise(wave: Wave) -> Wave:
    """Subtract the noise's spectrum. A recording with no steady pause is returned as it is."""
    if len(wave) < LEAST_NOISE_S * BARK_RATE_HZ:
        return wave
    spectrum = signal.stft(wave.astype(np.float32), nperseg=_WINDOW, noverlap=_WINDOW - _HOP)[2]
    power = ndimage.uniform_filter(np.abs(spectrum) ** 2, _SMOOTHING).clip(1e-20)
    level_db = 10 * np.log10(power.sum(axis=0))
    floor_db = np.percentile(level_db, QUIET_PERCENTILE)
    pauses = np.abs(level_db - floor_db) < STEADY_DB
    too_few = pauses.sum() * _HOP < LEAST_NOISE_S * BARK_RATE_HZ
    if too_few or level_db.max() < floor_db + 2 * STEADY_DB:
        return wave
    noise = np.median(power[:, pauses], axis=1, keepdims=True)
    gain = np.sqrt((1 - OVER_SUBTRACT * noise / power).clip(10 ** (-MOST_CUT_DB / 10)))
    cleaned = signal.istft(gain * spectrum, nperseg=_WINDOW, noverlap=_WINDOW - _HOP)[1]
    return np.asarray(cleaned[: len(wave)], float)
