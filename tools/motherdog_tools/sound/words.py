"""Finding spoken words among taps, breaths and noise. It goes by shape, so any language will do.

A syllable is a peak of loudness that lasts; a tap is one that does not. Syllables that are close
together make a word, which reaches outwards over its soft consonants.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import signal

from motherdog_tools.sound.denoise import QUIET_PERCENTILE
from motherdog_tools.sound.levels import BARK_RATE_HZ, Wave
from motherdog_tools.sound.measure import loudness_db
from motherdog_tools.sound.shape import CUE_RANGE_DB, sounding

SMOOTHING_S = 0.02
RISE_DB = 6  # A rise of this much makes a peak.
BODY_DB = 10  # A peak's body is the part within this much of it.
LONGEST_TAP_MS = 70  # A tap's body is no longer than this.
SUDDEN_MS = 26  # A tap is at its loudest at once, but for the smoothing.
# A soft sound this close before a short peak, such as an "s", shows the peak to be a vowel.
LEAD_IN_MS = 90
SHORTEST_VOWEL_MS = 45
PAUSE_MS = 300  # A pause this long parts two words. A stop inside a word is shorter.
STOP_MS = 120  # This allows for the hush before the release of a final "t" or "k".
CONSONANTS_MS = 300  # A word reaches no further than this beyond its syllables.
BACKGROUND_DB = 15  # A sound this much weaker than the strongest is not one of the words.
CLEAR_WIN_DB = 6  # The wanted words must be this much stronger than any other sound.
UNVOICED_DB = 12  # This counts against a sound with no pitch, such as a breath or a rustle.
VOICED = 0.55  # A voiced sound repeats at its pitch by at least this share.
TRIMMED_S = 1
PITCH_HZ = (70, 700)

# Loudness is followed in steps of this many samples, about once a millisecond.
_STEP = BARK_RATE_HZ // 1000


@dataclass(frozen=True)
class _Peak:
    start: int  # The peak's body starts and ends at these milliseconds.
    end: int
    level_db: float
    lasts: bool  # It says whether the peak lasts as long as a syllable.


def find_words(wave: Wave, wanted: int) -> list[slice]:
    """Return the words in order: as many as are wanted if those stand out, or else all of them."""
    loudness, peaks = _survey(wave)
    strengths = {peak: _strength_db(wave, peak) for peak in peaks if peak.lasts}
    least_db = max(strengths.values(), default=0) - BACKGROUND_DB
    words = _group([peak for peak in strengths if strengths[peak] > least_db])
    strong_db = [max(strengths[peak] for peak in word) for word in words]
    ranked = sorted(strong_db, reverse=True)
    if len(words) > wanted and ranked[wanted - 1] - ranked[wanted] >= CLEAR_WIN_DB:
        words = [word for word, db in zip(words, strong_db) if db > ranked[wanted]]
    noise_db = _noise_db(loudness, [peak for word in words for peak in word])
    return [_reach(loudness, word, noise_db) for word in words]


def find_sound(wave: Wave) -> slice:
    """Return all of a tune, a cheer or a phrase, without the taps that stand apart from it."""
    loudness, peaks = _survey(wave)
    least_db = max((peak.level_db for peak in peaks if peak.lasts), default=0) - BACKGROUND_DB
    groups = _group([peak for peak in peaks if peak.level_db > least_db])
    sound = [peak for group in groups if any(each.lasts for each in group) for peak in group]
    return (
        _reach(loudness, sound, _noise_db(loudness, sound))
        if sound
        else sounding(wave, BARK_RATE_HZ)
    )


def _survey(wave: Wave) -> tuple[Wave, list[_Peak]]:
    """Return the loudness at each millisecond, and its peaks."""
    loudness = loudness_db(wave, BARK_RATE_HZ, SMOOTHING_S)[::_STEP]
    floor_db = float(np.percentile(loudness, QUIET_PERCENTILE))
    if len(wave) < TRIMMED_S * BARK_RATE_HZ:  # It may have no pause to measure.
        floor_db = min(floor_db, loudness.max() - 3 * RISE_DB)
    return loudness, _peaks(loudness, floor_db)


def _peaks(loudness: Wave, floor_db: float) -> list[_Peak]:
    padded = np.pad(loudness, 1, constant_values=loudness.min() - RISE_DB)
    least_db = max(floor_db + 2 * RISE_DB, loudness.max() - CUE_RANGE_DB)
    tops = signal.find_peaks(padded, height=least_db, prominence=RISE_DB)[0] - 1
    dips = [int(a + np.argmin(loudness[a:b])) for a, b in pairwise(tops)]
    peaks = []
    for left, top, right in zip([0, *dips], tops, [*dips, len(loudness)]):
        quiet = left + np.flatnonzero(loudness[left:right] < loudness[top] - BODY_DB)
        start, end = quiet[quiet < top].max(initial=left), quiet[quiet > top].min(initial=right)
        lead_in = loudness[max(0, start - LEAD_IN_MS) : start]
        soft_db = max(floor_db + RISE_DB, loudness[top] - CUE_RANGE_DB)
        led_in = (
            len(lead_in) == LEAD_IN_MS
            and np.median(lead_in) > soft_db
            and lead_in.max() < loudness[top] - RISE_DB
        )
        gentle = led_in or top - start >= SUDDEN_MS
        lasts = end - start >= (SHORTEST_VOWEL_MS if gentle else LONGEST_TAP_MS)
        peaks.append(_Peak(int(start), int(end), float(loudness[top]), bool(lasts)))
    return peaks


def _strength_db(wave: Wave, peak: _Peak) -> float:
    body = wave[peak.start * _STEP : peak.end * _STEP]
    size = 3 * BARK_RATE_HZ // PITCH_HZ[0]  # A frame must fit within the shortest vowel.
    frames = np.lib.stride_tricks.sliding_window_view(body, size)[:: size // 4]
    window = np.hanning(size)

    def autocorrelation(x: Wave) -> Wave:
        return np.fft.irfft(np.abs(np.fft.rfft(x, 2 * size)) ** 2)[..., : size // 3]

    alike = autocorrelation(frames * window) / autocorrelation(window)
    repeating = alike[:, BARK_RATE_HZ // PITCH_HZ[1] :].max(axis=1).sum() / alike[:, 0].sum()
    return float(10 * np.log10(np.mean(body**2))) - UNVOICED_DB * bool(repeating < VOICED)


def _group(syllables: list[_Peak]) -> list[list[_Peak]]:
    groups: list[list[_Peak]] = []
    for peak in syllables:
        if not groups or peak.start - groups[-1][-1].end >= PAUSE_MS:
            groups.append([])
        groups[-1].append(peak)
    return groups


def _noise_db(loudness: Wave, syllables: list[_Peak]) -> float:
    """Return the level that the noise between the words seldom passes."""
    between = np.ones(len(loudness), bool)
    for peak in syllables:
        between[max(0, peak.start - CONSONANTS_MS) : peak.end + CONSONANTS_MS] = False
    if between.sum() < CONSONANTS_MS:  # The recording is already trimmed, so keep its soft parts.
        return -np.inf
    low_db, usual_db = np.percentile(loudness[between], [QUIET_PERCENTILE, 50])
    return float(min(usual_db + RISE_DB + 2 * (usual_db - low_db), usual_db + 2 * RISE_DB))


def _reach(loudness: Wave, group: list[_Peak], noise_db: float) -> slice:
    """Return where the word's consonants start and end. A louder sound after a hush is a tap."""
    top_db = max(peak.level_db for peak in group)
    quiet_db = max(top_db - CUE_RANGE_DB, noise_db)

    def outwards(beyond: Wave) -> int:
        reached = 0
        heard = np.flatnonzero(beyond[: 2 * CONSONANTS_MS] > quiet_db)
        for run in np.split(heard, 1 + np.flatnonzero(np.diff(heard) > 1)):
            if not len(run) or run[0] - reached > STOP_MS or run[0] > CONSONANTS_MS:
                break
            if run[0] and beyond[run].max() > top_db:
                break
            reached = int(run[-1]) + 1
        return min(reached, CONSONANTS_MS)

    start, end = group[0].start, group[-1].end
    start, end = start - outwards(loudness[:start][::-1]), end + outwards(loudness[end:])
    return slice(start * _STEP, end * _STEP)
