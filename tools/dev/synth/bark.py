"""The bark synthesiser: a rough voice and a breath, through a mouth that opens and shuts."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage, optimize, signal

from motherdog_tools.image.sound_meter import reading_db
from motherdog_tools.sound.levels import BARK_RATE_HZ, Wave, encode, scaled

# A step is about one period, since each beat of the vocal folds differs from the last.
JITTER_STEP_S = 0.002
TREBLE_HZ = 6000  # Barks have next to nothing above this.
# A bark needs this reading on the sound meter to reach 68 dB(A) at the default volume.
LEAST_DB = -7.4
LIMITER_S = 0.001  # It is shorter than a period, so that only a beat's highest peak is held down.
MOST_GAIN = 3


@dataclass(frozen=True)
class Bark:
    """One bark. A share is a fraction of its length."""

    seed: int
    length_s: float
    pitch_hz: float  # The pitch rises to this, and then falls.
    pitch_start: float  # The start and the end are fractions of pitch_hz.
    pitch_end: float
    pitch_top_share: float
    jitter: float  # The pitch wanders at random by this fraction.
    growl: float  # Alternate periods differ in strength by this much.
    breath: float  # The noise is this strong, relative to the voice.
    onset: float  # The bark starts at this fraction of its peak.
    attack_s: float
    decay_share: float
    decay_power: float  # A higher power takes the tail out of hearing sooner.
    formants_hz: tuple[float, float, float]  # They reach these values when the mouth is wide open.
    formant_gains: tuple[float, float, float]
    formant_width: float  # It scales FORMANT_WIDTHS_HZ.
    mouth_start: float  # The formants start at this fraction of their open values.
    mouth_end: float
    drive: float  # A higher drive pushes the bark further into soft clipping.


FORMANT_WIDTHS_HZ = (455, 592, 819)


def synthesise(bark: Bark) -> Wave:
    # RandomState's stream is frozen, so any numpy makes the same bark.
    random = np.random.RandomState(bark.seed)
    t = np.arange(round(bark.length_s * BARK_RATE_HZ)) / BARK_RATE_HZ
    share = t / bark.length_s

    source = _source(bark, t, random)
    mouth = _arch(share, bark.pitch_top_share, bark.mouth_start, bark.mouth_end)
    voiced = np.zeros(len(t))
    for hz, width_hz, gain in zip(bark.formants_hz, FORMANT_WIDTHS_HZ, bark.formant_gains):
        voiced += gain * _resonate(source, hz * mouth, width_hz * bark.formant_width)

    attack = bark.onset + (1 - bark.onset) * np.minimum(1, t / bark.attack_s) ** 2
    decay = np.minimum(1, (1 - share) / bark.decay_share) ** bark.decay_power
    loud = np.tanh(bark.drive * scaled(voiced * attack * decay))
    treble_cut = signal.butter(2, TREBLE_HZ, fs=BARK_RATE_HZ, output="sos")
    return _loud_enough(scaled(signal.sosfilt(treble_cut, loud)))


def _loud_enough(wave: Wave) -> Wave:
    """Return the wave, turned up just as far as it needs, with its peaks still within 1."""

    def spare_db(gain: float) -> float:
        return reading_db(encode(_limit(gain * wave), BARK_RATE_HZ)) - LEAST_DB

    return wave if spare_db(1) >= 0 else _limit(optimize.brentq(spare_db, 1, MOST_GAIN) * wave)


def _limit(wave: Wave) -> Wave:
    """Turn the wave down smoothly around each peak over 1. Clipping sounds less like a dog."""
    window = np.hanning(round(LIMITER_S * BARK_RATE_HZ) | 1)
    excess = np.maximum(1, ndimage.maximum_filter1d(np.abs(wave), len(window)))
    return np.asarray(wave / ndimage.convolve1d(excess, window / window.sum()))


def _arch(share: Wave, top_share: float, start: float, end: float) -> Wave:
    """Return two half-parabolas: from `start` up to 1, then down to `end`."""
    rising = (1 - start) * (1 - share / top_share) ** 2
    falling = (1 - end) * ((share - top_share) / (1 - top_share)) ** 2
    return 1 - np.where(share < top_share, rising, falling)


def _source(bark: Bark, t: Wave, random: np.random.RandomState) -> Wave:
    """Return the sound at the vocal folds: an unsteady sawtooth, and breath."""
    knots = np.arange(0, bark.length_s + JITTER_STEP_S, JITTER_STEP_S)
    wander = np.interp(t, knots, random.standard_normal(len(knots)))
    arch = _arch(t / bark.length_s, bark.pitch_top_share, bark.pitch_start, bark.pitch_end)
    periods = np.cumsum(bark.pitch_hz * arch * (1 + bark.jitter * wander)) / BARK_RATE_HZ
    strength = np.where(periods % 2 < 1, 1 + bark.growl, 1 - bark.growl)
    voice = (2 * (periods % 1) - 1) * strength
    return np.asarray(voice + bark.breath * random.standard_normal(len(t)))


def _resonate(source: Wave, centre_hz: Wave, width_hz: float) -> Wave:
    """Return the source through a band-pass whose centre moves."""
    # Shift the moving centre down to 0 Hz, smooth there, and shift back.
    turn = np.exp(2j * np.pi * np.cumsum(centre_hz) / BARK_RATE_HZ)
    pole = np.exp(-np.pi * width_hz / BARK_RATE_HZ)
    return np.asarray(2 * (signal.lfilter([1 - pole], [1, -pole], source / turn) * turn).real)
