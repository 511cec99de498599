"""The sounds that she ships with, and the two that she makes herself."""

from itertools import combinations

import numpy as np
import pytest

from dev.synth.words import WORDS
from motherdog import fallback_sounds as yap
from motherdog import woof
from motherdog.sound_queue import BARK
from motherdog_tools.host import paths
from motherdog_tools.image.voice import our_cues, read_voice
from motherdog_tools.sound.finder import find_barks
from motherdog_tools.sound.levels import decode, encode, heard, through_speaker
from motherdog_tools.sound.measure import REAL_QUARTILES, delay_ms, loudness_db, measure
from motherdog_tools.sound.shape import resample


def made_on_the_device(make):
    return woof.pack(make(), yap.RATE_HZ)


OWN = read_voice(str(paths.BARKS)) | read_voice(str(paths.SOUNDS))
DOGS = {
    "default": [file for name, file in OWN.items() if name.startswith(BARK)],
    "big": list(read_voice("big").values()),
    "small": list(read_voice("small").values()),
}
BARKS = {f"{dog}{n}": file for dog in DOGS for n, file in enumerate(DOGS[dog], 1)}
BARKS["yap"] = made_on_the_device(yap.yap)
CUES = {cue: OWN[cue + woof.SUFFIX] for cue in our_cues()} | {"beep": made_on_the_device(yap.beep)}
ALL = BARKS | CUES


def length_ms(file):
    pin, rate_hz = decode(file)
    return 1000 * len(pin) / rate_hz


def test_no_two_sounds_are_the_same():
    assert len(set(ALL.values())) == len(ALL)


@pytest.mark.parametrize("name", ALL)
def test_the_pin_glides_from_rest_and_back(name):
    pin, rate_hz = decode(ALL[name])
    half_a_ms = rate_hz // 2000
    assert pin[0] == pin[-1] == 0
    assert max(*pin[:half_a_ms], *pin[-half_a_ms:]) < 0.03
    assert pin.max() <= 2


def test_the_glide_alone_is_too_faint_to_be_a_click():
    glide, _ = heard(encode(np.zeros(4000), 22050))
    bare_step = through_speaker(np.ones(4000), 22050)
    assert np.abs(glide).max() < np.abs(bare_step).max() / 40


@pytest.mark.parametrize("name", BARKS)
def test_a_bark_is_one_prompt_short_sound(name):
    wave, rate_hz = heard(BARKS[name])
    assert delay_ms(wave, rate_hz) <= 4
    assert length_ms(BARKS[name]) <= woof.MAX_BARK_MS
    assert [find.fault for find in find_barks(resample(wave, rate_hz, 22050))] == [""]


@pytest.mark.parametrize("field", REAL_QUARTILES)
def test_her_barks_measure_like_real_ones(field):
    low, high = REAL_QUARTILES[field]
    for file in DOGS["default"]:
        assert low <= getattr(measure(*heard(file)), field) <= high


@pytest.mark.parametrize("dog", DOGS)
def test_each_dog_has_six_or_more_unlike_barks(dog):
    assert len(DOGS[dog]) >= 6
    for a, b in combinations((heard(file)[0] for file in DOGS[dog]), 2):
        assert np.correlate(a, b, "full").max() < 0.7 * np.linalg.norm(a) * np.linalg.norm(b)


def test_the_big_dog_is_deep_and_the_small_dog_shrill():
    hz = {dog: np.median([measure(*heard(file)).pitch_hz for file in DOGS[dog]]) for dog in DOGS}
    assert 1.2 * hz["big"] < hz["default"] < hz["small"] / 1.2


@pytest.mark.parametrize("cue", [cue for cue in our_cues() if cue not in WORDS])
def test_a_wordless_cue_is_gentler_than_any_bark(cue):
    def loudest_db(file):
        return loudness_db(*heard(file), 0.1).max()

    assert loudest_db(CUES[cue]) < min(map(loudest_db, BARKS.values()))


def test_the_beep_is_a_pure_tone_and_the_yap_is_rough():
    assert measure(*heard(CUES["beep"])).harmonics_to_noise_db > 20
    assert measure(*heard(BARKS["yap"])).harmonics_to_noise_db < 10


@pytest.mark.parametrize(("cue", "most_ms"), [("repeat", 500), ("sniff", 250), ("pip", 100)])
def test_cues_that_keep_a_child_waiting_are_short(cue, most_ms):
    assert length_ms(CUES[cue]) <= most_ms
