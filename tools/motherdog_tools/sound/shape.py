"""Making a recorded sound fit the small speaker, and as loud as her own sounds."""

import math

import av
import numpy as np
from scipy import signal

from motherdog import woof
from motherdog_tools.image.sound_meter import within_limit
from motherdog_tools.sound.levels import (
    CUE_RATE_HZ,
    FALL_S,
    Wave,
    encode,
    fades,
    scaled,
    through_speaker,
)
from motherdog_tools.sound.measure import loudness_db

BASS_CUT_HZ = 250  # Anything lower only uses up levels and shakes the cone.
# The loudest 100 ms are this far below full scale, much as the shipped dogs' are.
BARK_LOUDNESS_DB = -8
CUE_LOUDNESS_DB = -11
MOST_DRIVE = 3  # Soft clipping past this is heard as distortion.
LONGEST_CUE_S = 2  # A cue of this length fills the buffer at the lowest rate.
CUE_RANGE_DB = 35  # The weakest consonants are about 30 dB below a vowel.


def resample(wave: Wave, from_hz: int, to_hz: int) -> Wave:
    common = math.gcd(from_hz, to_hz)
    return np.asarray(signal.resample_poly(wave, to_hz // common, from_hz // common))


def quicken(wave: Wave, rate_hz: int, samples: int) -> Wave:
    """Return all of the wave in that many samples, at the same pitch."""
    graph = av.filter.Graph()
    graph.link_nodes(
        graph.add_abuffer(format="dbl", sample_rate=rate_hz, layout="mono"),
        graph.add("atempo", str(len(wave) / samples)),
        graph.add("abuffersink"),
    ).configure()
    # The filter's length is only roughly right, so it gets some silence to spare.
    frame = av.AudioFrame.from_ndarray(np.pad(wave, (0, rate_hz))[None], "dbl", "mono")
    frame.sample_rate = rate_hz
    graph.push(frame)
    graph.push(None)
    quick = np.zeros(0)
    while len(quick) < samples:
        quick = np.append(quick, graph.pull().to_ndarray())
    return quick[:samples]


def cut_bass(wave: Wave, rate_hz: int) -> Wave:
    high_pass = signal.butter(4, BASS_CUT_HZ, "high", fs=rate_hz, output="sos")
    return np.asarray(signal.sosfilt(high_pass, wave))


def level(wave: Wave, rate_hz: int, target_db: float) -> Wave:
    """Return the wave at the target loudness, rounding off its peaks no more than it must."""
    wave = scaled(wave)
    for drive in np.linspace(0.1, MOST_DRIVE, 10):
        loud = scaled(np.tanh(drive * wave))
        spare_db = loudness_db(through_speaker(loud, rate_hz), rate_hz, 0.1).max() - target_db
        if spare_db >= 0:
            return np.asarray(loud * 10 ** (-spare_db / 20))
    return loud


def trim(wave: Wave, rate_hz: int) -> Wave:
    """Return the wave without the quiet, or the room's noise, before and after it."""
    return wave[sounding(wave, rate_hz)]


def sounding(wave: Wave, rate_hz: int) -> slice:
    loudness = loudness_db(wave, rate_hz, 0.02)
    # A recording that is already trimmed has no noise to measure: keep its soft parts.
    noise_db = min(np.percentile(loudness, 10), loudness.max() - 26)
    loud = np.flatnonzero(loudness > max(loudness.max() - CUE_RANGE_DB, noise_db + 6))
    return slice(loud[0], loud[-1] + 1)


def cue_file(wave: Wave, rate_hz: int) -> bytes:
    """Return the .woof file for a trimmed cue, at a lower rate if it is long."""
    # The pin glides up in a moment's quiet: under a soft first sound it would be heard as a "b".
    wave = np.pad(wave * fades(len(wave), rate_hz, 0.01, 0.02), (round(FALL_S * rate_hz), 0))
    fitting_hz = woof.MAX_SAMPLES * rate_hz // len(wave)
    cue_hz = min(CUE_RATE_HZ, fitting_hz // 1000 * 1000)
    loud = level(resample(wave, rate_hz, cue_hz), cue_hz, CUE_LOUDNESS_DB)
    return within_limit("cue", encode(loud, cue_hz, rise_s=FALL_S))
