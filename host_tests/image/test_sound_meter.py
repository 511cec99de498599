"""The sound meter, and the limit that it holds every sound to."""

import numpy as np
import pytest

from motherdog import fallback_sounds, woof
from motherdog_tools.host import paths
from motherdog_tools.image.sound_meter import (
    BARK_LIMIT_DB,
    a_weighting,
    excess_db,
    needle,
    reading_db,
    within_limit,
)
from motherdog_tools.sound.levels import decode, encode
from motherdog_tools.sound.shape import cue_file

SHIPPED = [*paths.PACKAGE.glob(f"*/*{woof.SUFFIX}"), *paths.VOICES.glob(f"*/*{woof.SUFFIX}")]


def sine(hertz, seconds, rate_hz=16000):
    return np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate_hz)) / rate_hz)


def unchecked(wave, rate_hz=16000):
    """A file that no importer has turned down."""
    return woof.pack(np.rint(127.5 * (1 + np.r_[-1, wave, -1])).astype("<u2").tobytes(), rate_hz)


def levels_of(file):
    return np.frombuffer(file[woof.HEADER_BYTES :], "<u2").astype(int)


@pytest.mark.parametrize(("hertz", "db"), [(100, -19.1), (500, -3.2), (1000, 0), (2500, 1.3)])
def test_the_weighting_is_the_standards(hertz, db):
    assert 20 * np.log10(a_weighting(np.array(float(hertz)))) == pytest.approx(db, abs=0.1)


@pytest.mark.parametrize(("seconds", "db"), [(1, 0), (0.2, -1), (0.1, -2.6), (0.05, -4.8)])
def test_a_burst_reads_as_the_standard_says_for_a_fast_meter(seconds, db):
    def only_the_tone(hertz):
        return (hertz > 300) * 1.0

    assert reading_db(unchecked(sine(1000, seconds)), only_the_tone) == pytest.approx(db, abs=0.1)


def test_every_shipped_sound_is_within_its_limit():
    assert len(SHIPPED) > 30
    assert [path for path in SHIPPED if excess_db(path.name, path.read_bytes()) > 0] == []


@pytest.mark.parametrize(("name", "make"), [("bark", "yap"), ("cue", "beep")])
def test_so_are_the_sounds_that_she_makes_without_files(name, make):
    levels = getattr(fallback_sounds, make)()
    assert excess_db(name, woof.pack(levels, fallback_sounds.RATE_HZ)) <= 0


def test_a_sound_within_its_limit_is_left_as_it_is():
    file = unchecked(0.2 * sine(1000, 0.2))
    assert within_limit("bark1.woof", file) is file


@pytest.mark.parametrize("name", ["bark1.woof", "cheer.woof"])
@pytest.mark.parametrize("rate_hz", [8000, 24000])
def test_a_square_wave_is_turned_down_to_the_limit_and_still_rests_and_glides(name, rate_hz):
    loud = unchecked(np.sign(sine(1100, 0.29, rate_hz)), rate_hz)
    file = within_limit(name, loud)
    assert excess_db(name, loud) > 5
    assert -0.2 < excess_db(name, file) <= 0
    levels = levels_of(file)
    assert (len(file), decode(file)[1], levels[0], levels[-1]) == (len(loud), rate_hz, 0, 0)
    assert levels[len(levels) // 4 : -len(levels) // 4].mean() == pytest.approx(127.5, abs=2)


@pytest.mark.parametrize("seed", range(8))
def test_cues_run_together_and_then_a_bark_never_pass_the_limit(seed):
    dice = np.random.default_rng(seed)

    def loud(name):
        wave = np.sign(sine(dice.uniform(500, 4000), dice.choice([0.003, 0.03, 0.1, 0.29])))
        return levels_of(within_limit(name, unchecked(wave)))

    pin = np.concatenate([*(loud("cue") for _ in range(8)), loud("bark"), np.zeros(32000)])
    assert 10 * np.log10(needle(pin, 16000).max()) <= BARK_LIMIT_DB + 0.05


def test_the_importer_turns_down_a_whistle():
    assert -0.2 < excess_db("bark", encode(sine(2500, 0.3, 22050), 22050)) <= 0
    assert -0.2 < excess_db("cue", cue_file(sine(2500, 0.3, 22050), 22050)) <= 0
