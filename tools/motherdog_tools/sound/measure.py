"""A bark's length, attack, pitch and noise, to hold against real dogs'."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from motherdog_tools.sound.levels import Wave

LOUDNESS_WINDOW_S = 0.010
PITCH_WINDOW_S = 0.020  # The window holds three periods of the lowest pitch.
PITCH_STEP_S = 0.005
PITCH_RANGE_HZ = (150, 1200)
OCTAVE_COST = 0.03  # Every multiple of a period also repeats, so favour the shortest.
AUDIBLE_DB = -40  # The level is relative to the peak.

# These are the lower and upper quartiles of 234 barks in the dog clips of ESC-10 (K. J. Piczak, CC
# BY 3.0).
REAL_QUARTILES = {
    "length_ms": (160, 212),
    "attack_ms": (29, 50),
    "pitch_hz": (431, 684),
    "harmonics_to_noise_db": (2.3, 7.4),
}


@dataclass(frozen=True)
class Measures:
    length_ms: float  # The sound stays within 20 dB of its peak for this long.
    attack_ms: float  # The sound takes this long to rise from -20 dB to -3 dB.
    pitch_hz: float  # This is the median within 10 dB of the peak.
    harmonics_to_noise_db: float  # This too is the median within 10 dB of the peak.


def measure(wave: Wave, rate_hz: int) -> Measures:
    """Measure a wave that holds one bark."""
    loudness = loudness_db(wave, rate_hz)
    loudness -= loudness.max()
    sounding = np.flatnonzero(loudness >= -20)
    loud = np.flatnonzero(loudness >= -10)
    pitch_hz, harmonic_share = _periodicity(wave, rate_hz, loud[:: round(PITCH_STEP_S * rate_hz)])
    return Measures(
        length_ms=float(1000 * (sounding[-1] - sounding[0]) / rate_hz),
        attack_ms=float(1000 * (np.argmax(loudness >= -3) - sounding[0]) / rate_hz),
        pitch_hz=pitch_hz,
        harmonics_to_noise_db=float(10 * np.log10(harmonic_share / (1 - harmonic_share))),
    )


def loudness_db(wave: Wave, rate_hz: int, window_s: float = LOUDNESS_WINDOW_S) -> Wave:
    """Return the mean power around each sample."""
    power = ndimage.uniform_filter1d(wave**2, round(window_s * rate_hz), mode="constant")
    return np.asarray(10 * np.log10(np.maximum(power, 1e-12)))


def delay_ms(wave: Wave, rate_hz: int) -> float:
    """Return the time until the first audible sample."""
    size = np.abs(wave)
    return float(1000 * np.argmax(size >= size.max() * 10 ** (AUDIBLE_DB / 20)) / rate_hz)


def _periodicity(wave: Wave, rate_hz: int, centres: "np.ndarray") -> tuple[float, float]:
    """Return the median pitch, and share of power that repeats, by Boersma's autocorrelation."""
    size = round(PITCH_WINDOW_S * rate_hz)
    window = np.hanning(size)
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(wave, size // 2 + 1), size)[centres]
    lags = np.arange(rate_hz // PITCH_RANGE_HZ[1], rate_hz // PITCH_RANGE_HZ[0] + 1)

    def autocorrelation(x: Wave) -> Wave:
        r = np.fft.irfft(np.abs(np.fft.rfft(x, 2 * size)) ** 2)
        return np.asarray(r[..., lags] / r[..., :1])

    repeats = autocorrelation(frames * window) / autocorrelation(window)
    best = np.argmax(repeats - OCTAVE_COST * np.log2(lags), axis=1)
    shares = np.clip(repeats[np.arange(len(best)), best], 1e-3, 1 - 1e-3)
    return float(np.median(rate_hz / lags[best])), float(np.median(shares))
