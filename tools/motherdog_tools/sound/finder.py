"""Finding single barks in a recording. A doubtful one is left out: a child would miscount it."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from scipy import ndimage, signal

from motherdog import woof
from motherdog_tools.sound.levels import BARK_RATE_HZ, Wave, encode, fades, heard
from motherdog_tools.sound.measure import loudness_db
from motherdog_tools.sound.shape import BARK_LOUDNESS_DB, level, quicken

SMOOTHING_S = 0.025  # This evens out a growl's pulses, but not the gap in "woof-woof".
RANGE_DB = 20  # Anything this far below the loudest sound is background.
NEW_SOUND_DB = 6  # A rise of this much is heard as another sound.
# A finished bark must pass a stricter test: it may have no second swell.
SWELL_DB, SWELL_APART_MS = 4, 70
CLEAN_SPLIT_DB = 12  # A bark needs a dip this deep on each side.
BODY_DB = 10  # A bark's body is the part within this much of its peak.
BODY_MS = (45, 560)  # Real barks have quartiles of 104 and 138 ms, and a big dog's last up to 500.
SHORT_CLIP_MS = 320
HEAD_DB, TAIL_DB = 26, 35  # A bark is trimmed where it is this far below its peak.
LONGEST_HEAD_MS = 50  # More sound before the body would make her slow to answer.
FADE_MS = 30  # The fade hides the cut through a room's echo.

# Loudness is followed in steps of this many samples, about once a millisecond.
_STEP = BARK_RATE_HZ // 1000
_LONGEST = woof.MAX_BARK_MS * _STEP  # The length is in samples.


@dataclass(frozen=True)
class Find:
    start_s: float
    end_s: float
    peak_db: float
    file: bytes = b""  # If the find is one clean bark, this is its .woof file.
    fault: str = ""  # This says why it is not one clean bark.
    quickened: bool = False  # A long bark is sped up to fit woof.MAX_BARK_MS.


def find_barks(wave: Wave, from_s: float = 0) -> list[Find]:
    """Return every loud sound in a recording at BARK_RATE_HZ, in order. It begins at `from_s`."""
    loudness = _follow(wave)
    # A thumb on the phone can be far louder than the dog, who must not pass for background.
    lasting_db = ndimage.minimum_filter1d(loudness, BODY_MS[0]).max() + NEW_SOUND_DB
    peaks = _peaks(loudness, RANGE_DB + max(0, loudness.max() - lasting_db), NEW_SOUND_DB)
    dips = [int(a + np.argmin(loudness[a:b])) for a, b in pairwise(peaks)]
    edges = [0, *dips, len(loudness) - 1]
    finds = [_cut(wave, loudness, *span) for span in zip(edges, peaks, edges[1:])]
    return [
        replace(each, start_s=from_s + each.start_s, end_s=from_s + each.end_s) for each in finds
    ]


def _follow(wave: Wave) -> Wave:
    return loudness_db(wave, BARK_RATE_HZ, SMOOTHING_S)[::_STEP]


def _peaks(loudness: Wave, range_db: float, rise_db: float) -> list[int]:
    # The tilt breaks ties: equal peaks would each count as standing clear of the other.
    tilted = loudness - 1e-9 * np.arange(len(loudness))
    padded = np.pad(tilted, 1, constant_values=-np.inf)
    peaks, _ = signal.find_peaks(padded, height=loudness.max() - range_db, prominence=rise_db)
    return [int(peak) - 1 for peak in peaks]


def _cut(wave: Wave, loudness: Wave, left: int, peak: int, right: int) -> Find:
    """Take the sound that peaks between two dips."""
    peak_db = float(loudness[peak])

    def within(range_db: float) -> tuple[int, int]:
        quiet = left + np.flatnonzero(loudness[left:right] < peak_db - range_db)
        before, after = quiet[quiet < peak], quiet[quiet > peak]
        return int(before.max(initial=left)), int(after.min(initial=right))

    body_start, body_end = within(BODY_DB)
    start = max(within(HEAD_DB)[0], body_start - LONGEST_HEAD_MS)
    end = within(TAIL_DB)[1]
    # A clip that somebody has already trimmed to one bark has no quiet around it.
    longest_ms = BODY_MS[1] if start == 0 else SHORT_CLIP_MS
    trimmed = left == 0 and right == len(loudness) - 1 and len(loudness) <= longest_ms
    dips_db = [loudness[peak : right + 1].min(), *([loudness[left:peak].min()] if left else [])]
    file, quickened = b"", body_end - start > woof.MAX_BARK_MS
    if body_end - body_start > BODY_MS[1]:
        fault = "too long for one bark"
    elif body_end == len(loudness) - 1 and not trimmed:
        fault = "the recording stops in the middle of it"
    elif peak_db - max(dips_db) < CLEAN_SPLIT_DB and not trimmed:
        fault = "it runs into another bark or noise, with no gap to split at"
    elif body_end - body_start < BODY_MS[0]:
        fault = "too short for a bark"
    else:
        end = min(end, body_end + FADE_MS if quickened else start + woof.MAX_BARK_MS)
        bark = wave[start * _STEP : end * _STEP]
        file = _bark_file(quicken(bark, BARK_RATE_HZ, _LONGEST) if quickened else bark)
        # Levelling lifts the quiet parts, so count again in what she would really play.
        # Quickening blurs a dip, so count before that too.
        single = _swells(heard(file)[0]) == 1 and not (quickened and _swells(bark) > 1)
        fault = "" if single else "it could be heard as two barks"
    step_s = _STEP / BARK_RATE_HZ
    return Find(start * step_s, end * step_s, peak_db, b"" if fault else file, fault, quickened)


def _swells(wave: Wave) -> int:
    loudness = _follow(wave)
    swells = _peaks(loudness, HEAD_DB, SWELL_DB)
    return 1 + sum(later - earlier >= SWELL_APART_MS for earlier, later in pairwise(swells))


def _bark_file(wave: Wave) -> bytes:
    # Smoothing sees a sudden bark coming: drop the hush before it, so that she answers at once.
    size = np.abs(wave)
    wave = wave[np.argmax(size >= size.max() * 10 ** (-HEAD_DB / 20)) :]
    fall_s = min(FADE_MS / 1000, len(wave) / BARK_RATE_HZ / 3)
    faded = wave * fades(len(wave), BARK_RATE_HZ, 0.001, fall_s)
    return encode(level(faded, BARK_RATE_HZ, BARK_LOUDNESS_DB), BARK_RATE_HZ)
