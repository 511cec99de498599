"""One stored bark is exactly one bark."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from motherdog import woof
from motherdog_tools.sound.finder import find_barks
from motherdog_tools.sound.levels import BARK_RATE_HZ, heard
from motherdog_tools.sound.measure import delay_ms, loudness_db, measure


@pytest.fixture(scope="session")
def find(woofs):
    def find(*starts_s, hiss=0, **options):
        wave = woofs(starts_s, rate_hz=BARK_RATE_HZ, **options)
        return find_barks(wave + hiss * np.random.default_rng(0).standard_normal(len(wave)))

    return find


def faults(finds):
    return [find.fault for find in finds]


def test_woof_woof_is_split(find):
    first, second = find(0.3, 0.47)
    assert first.file and second.file
    assert (first.start_s, first.end_s, second.end_s) == pytest.approx((0.3, 0.465, 0.63), abs=0.02)


def test_woof_woof_without_a_gap_is_refused(find):
    assert ["no gap" in fault for fault in faults(find(0.3, 0.435))] == [True, True]


def test_a_howl_and_a_click_are_refused(find):
    assert faults(find(0.3, length_s=0.9)) == ["too long for one bark"]
    assert faults(find(0.3, length_s=0.01)) == ["too short for a bark"]


@pytest.mark.parametrize("length_s", [0.4, 0.45, 0.5])
@pytest.mark.parametrize("flatness", [1, 4, 30])
@pytest.mark.parametrize("quiet_s", [0, 0.3])
def test_a_big_dogs_bark_is_kept_whole_at_its_pitch_and_fits(length_s, flatness, quiet_s):
    t = np.arange(round(length_s * BARK_RATE_HZ)) / BARK_RATE_HZ
    pitch_hz = np.where(t < 0.7 * length_s, 320, 400)  # so that its end can be told
    voice = sum(np.sin(2 * np.pi * k * np.cumsum(pitch_hz) / BARK_RATE_HZ) for k in (1, 2, 3))
    bark = 0.2 * voice * np.minimum(1, flatness * np.sin(np.pi * t / length_s))
    (found,) = find_barks(np.pad(bark, round(quiet_s * BARK_RATE_HZ)))
    wave, rate_hz = heard(found.file)
    assert 280 <= 1000 * len(wave) / rate_hz <= woof.MAX_BARK_MS
    halves = wave[: rate_hz // 7], wave[-rate_hz // 14 :]
    assert [measure(half, rate_hz).pitch_hz for half in halves] == pytest.approx([320, 400], 0.03)
    assert delay_ms(wave, rate_hz) <= 4


def test_a_long_sound_that_swells_twice_is_not_one_bark():
    t = np.arange(BARK_RATE_HZ // 2) / BARK_RATE_HZ
    dip = 1 - 0.55 * np.exp(-(((t - 0.25) / 0.02) ** 2))
    wave = np.pad(0.3 * np.sin(2 * np.pi * 400 * t) * dip, 5000)
    assert faults(find_barks(wave)) == ["it could be heard as two barks"]


def test_half_a_bark_is_refused(woofs):
    half = woofs([0.3], rate_hz=BARK_RATE_HZ)[: round(0.39 * BARK_RATE_HZ)]
    assert faults(find_barks(half)) == ["the recording stops in the middle of it"]


def test_a_bark_that_fills_its_file_is_kept(find):
    assert faults(find(0, tail_s=0)) == [""]


@pytest.mark.parametrize("trimmed_s", [0.005, 0.02, 0.04])
def test_a_clip_trimmed_close_to_its_one_bark_is_kept(woofs, trimmed_s):
    trimmed = round(trimmed_s * BARK_RATE_HZ)
    clip = woofs([0], rate_hz=BARK_RATE_HZ, tail_s=0)[trimmed:-trimmed]
    assert faults(find_barks(clip)) == [""]


def test_a_trimmed_woof_woof_is_still_refused(find):
    assert not any(each.file for each in find(0, 0.135, tail_s=0))


def test_barks_are_found_over_hiss_and_a_distant_dog_is_ignored(find):
    assert faults(find(0.3, 1, 2, gains=[1, 0.05, 1], hiss=0.01)) == ["", ""]


def test_a_thumb_on_the_phone_does_not_turn_the_dog_into_background(woofs):
    wave = 0.03 * woofs(rate_hz=BARK_RATE_HZ)
    wave[1000:1300] += np.random.default_rng(0).uniform(-1, 1, 300)
    assert faults(find_barks(wave)) == ["too short for a bark", "", "", ""]


def test_near_and_far_barks_end_up_equally_loud(find):
    near, far = (loudness_db(*heard(f.file), 0.1).max() for f in find(0.3, 1, gains=[1, 0.15]))
    assert near == pytest.approx(far, abs=0.3)


@given(
    length_s=st.floats(0.1, 0.3),  # two that are shorter, with no gap, are heard as one
    gaps_s=st.lists(st.floats(0, 0.4), min_size=1, max_size=3),
    gains=st.lists(st.floats(0.15, 1), min_size=4, max_size=4),
)
def test_however_she_barks_each_stored_bark_is_one(find, length_s, gaps_s, gains):
    starts_s = 0.2 + np.cumsum([0, *(length_s + gap_s for gap_s in gaps_s)])
    kept = [each for each in find(*starts_s, length_s=length_s, gains=gains) if each.file]
    assert len(kept) == len(starts_s) or min(gaps_s) < 0.03
    for each in kept:
        assert sum(each.start_s < middle < each.end_s for middle in starts_s + length_s / 2) == 1
        wave, rate_hz = heard(each.file)
        assert delay_ms(wave, rate_hz) <= 4
        assert len(wave) * 1000 <= woof.MAX_BARK_MS * rate_hz
