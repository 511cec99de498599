"""The bark and the beep that she makes without files."""

import zlib
from array import array

from motherdog import fallback_sounds, woof

MIDDLE = woof.FULL_LEVEL // 2


def test_the_yap_is_the_one_that_was_scored_as_a_dog():
    """It was scored with the YAMNet sound classifier. Score a new yap before it goes in."""
    sound = woof.pack(fallback_sounds.yap(), fallback_sounds.RATE_HZ)
    assert zlib.crc32(sound) == 0x6A126783


def test_the_yap_is_short_enough_to_count_and_within_range():
    levels = array("H", fallback_sounds.yap())
    assert 1000 * len(levels) / fallback_sounds.RATE_HZ <= woof.MAX_BARK_MS
    assert levels[0] == levels[-1] == 0
    assert max(levels) <= woof.FULL_LEVEL


def test_the_beep_is_a_tenth_of_a_second_of_a_pure_1_khz():
    levels = array("H", fallback_sounds.beep())
    assert len(levels) == fallback_sounds.RATE_HZ / 10
    steady = [level - MIDDLE for level in levels[80:-80]]
    period = steady[: fallback_sounds.RATE_HZ // 1000]
    assert steady == period * 80
    peak, slope = max(period), round(max(period) * 0.5**0.5)
    assert period == [0, slope, peak, slope, 0, -slope, -peak, -slope]
    assert peak > MIDDLE / 3
    assert levels[0] == levels[-1] == 0
