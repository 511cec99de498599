"""Her wordless cues. Each is pure, breathy or long, where a bark is rough, voiced and short."""

from collections.abc import Sequence

import numpy as np
from scipy import signal

from motherdog_tools.sound.levels import CUE_RATE_HZ, Wave, fades, scaled
from motherdog_tools.sound.shape import level

LOUDNESS_DB = -13  # A cue is gentler than a bark.

# The notes are in Hz, in equal temperament. All lie well above the speaker's corner.
C5, D5, E5, G5 = 523.3, 587.3, 659.3, 784.0
C6, D6, E6, G6, A6, C7 = 1046.5, 1174.7, 1318.5, 1568.0, 1760.0, 2093.0


def wordless_cues() -> dict[str, Wave]:
    waves = {
        # It is one quick sparkle, because separate notes would be counted along with the barks.
        "repeat": _chime(0.42, 0.035, [C6, D6, E6, G6, A6, C7]),
        "battery_low": _whine(0.45, [1250, 1650, 1700, 1350]),
        "battery_empty": _whine(1.0, [1450, 1700, 1450, 1150, 900, 750]),
        "menu_open": _chime(0.4, 0.09, [G5, C6, E6]),
        "menu_close": _chime(0.4, 0.09, [E6, C6, G5]),
        "pip": _tone(0.08, [E6], harmonics=[1]) * _swell(0.08, 0.01, 0.03),
        "accepted": _chime(0.3, 0.08, [E6, A6]),
        "refused": _chime(0.36, 0.14, [D5, C5]),
        "sniff": _sniff(),
        "bone_unknown": _hum(0.45, [540, 500, 520, 640, 860]),  # It rises, like "hmm?".
        "cheer": _chime(0.55, 0.07, [C6, E6, G6, E6, C7]),
        "sigh": _hum(0.65, [800, 740, 620, 520, 470]) + 0.1 * _breath(0.65, 900, 2600),
        "celebrate": _chime(1.0, 0.085, [C5, E5, G5, C6, G5, C6, E6, G6, C7], ring_s=0.14),
    }
    return {name: level(wave, CUE_RATE_HZ, LOUDNESS_DB) for name, wave in waves.items()}


def _times(length_s: float) -> Wave:
    return np.arange(round(length_s * CUE_RATE_HZ)) / CUE_RATE_HZ


def _swell(length_s: float, rise_s: float, fall_s: float) -> Wave:
    return fades(round(length_s * CUE_RATE_HZ), CUE_RATE_HZ, rise_s, fall_s)


def _tone(
    length_s: float, tune_hz: Sequence[float], harmonics: Sequence[float], vibrato: float = 0
) -> Wave:
    """Return a tone that slides evenly through the given pitches."""
    t = _times(length_s)
    pitch_hz = np.interp(t, np.linspace(0, length_s, len(tune_hz)), tune_hz)
    phase = 2 * np.pi * np.cumsum(pitch_hz * (1 + vibrato * np.sin(2 * np.pi * 7 * t)))
    partials = [gain * np.sin(n * phase / CUE_RATE_HZ) for n, gain in enumerate(harmonics, 1)]
    return np.asarray(np.sum(partials, axis=0))


def _chime(length_s: float, step_s: float, notes_hz: Sequence[float], ring_s: float = 0.09) -> Wave:
    """Return notes struck in turn, each left to ring."""
    t = _times(length_s)
    wave = np.zeros(len(t))
    for n, hz in enumerate(notes_hz):
        since = np.maximum(0, t - n * step_s)
        ring = np.minimum(1, since / 0.004) * np.exp(-since / ring_s)
        wave += ring * _tone(length_s, [hz], harmonics=[1, 0.2, 0.05])
    return wave * _swell(length_s, 0.004, 0.08)


def _whine(length_s: float, tune_hz: Sequence[float]) -> Wave:
    tone = _tone(length_s, tune_hz, harmonics=[1, 0.15, 0.04], vibrato=0.012)
    return tone * _swell(length_s, 0.06, length_s / 2)


def _hum(length_s: float, tune_hz: Sequence[float]) -> Wave:
    return _tone(length_s, tune_hz, harmonics=[1, 0.25]) * _swell(length_s, 0.05, length_s / 3)


def _breath(length_s: float, low_hz: float, high_hz: float) -> Wave:
    band = signal.butter(2, (low_hz, high_hz), "band", fs=CUE_RATE_HZ, output="sos")
    noise = np.random.RandomState(0).standard_normal(round(length_s * CUE_RATE_HZ))
    return scaled(signal.sosfilt(band, noise)) * _swell(length_s, length_s / 3, length_s / 3)


def _sniff() -> Wave:
    puffs = [(0.06, 2000, 0.7), (0.06, 2300, 0.8), (0.1, 2600, 1)]
    return np.concatenate([gain * _breath(length_s, hz, 2 * hz) for length_s, hz, gain in puffs])
