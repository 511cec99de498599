"""Spoken colours, as a parent records them: with thumb taps, and with a fan running."""

import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from motherdog.bones.colours import COLOURS
from motherdog_tools.host.errors import BadInput
from motherdog_tools.image.voice import read_voice
from motherdog_tools.sound.colour_order import in_colour_order
from motherdog_tools.sound.denoise import denoise
from motherdog_tools.sound.levels import BARK_RATE_HZ as RATE_HZ
from motherdog_tools.sound.levels import heard
from motherdog_tools.sound.measure import measure
from motherdog_tools.sound.words import find_sound, find_words

PITCHES_HZ = (300, 340, 380, 420)  # tell the four words apart
VOWEL_RMS = 0.05


def times(length_s):
    return np.arange(round(length_s * RATE_HZ)) / RATE_HZ


def vowel(length_s=0.3, pitch_hz=300):
    t = times(length_s)
    voice = sum(np.sin(2 * np.pi * k * pitch_hz * t) / k for k in range(1, 7))
    voice *= np.sin(np.pi * t / length_s) ** 0.5
    return VOWEL_RMS * voice / voice.std()


def hiss(length_s, down_db, seed=0):
    noise = np.random.default_rng(seed).normal(size=len(times(length_s)))
    return VOWEL_RMS * 10 ** (-down_db / 20) * noise


def tap(up_db=15):
    return hiss(0.1, -up_db) * np.exp(-times(0.1) / 0.01)


def scene(sounds, length_s=3.5, noise_db=50, taps=True):
    """`sounds` are keyed by when they start."""
    wave = hiss(length_s, noise_db, seed=1)
    for start_s, sound in [*sounds.items(), *[(0.05, tap()), (length_s - 0.15, tap())] * taps]:
        wave[round(start_s * RATE_HZ) :][: len(sound)] += sound
    return wave


def four(**options):
    return scene({1 + n: vowel(0.3, hz) for n, hz in enumerate(PITCHES_HZ)}, 5.5, **options)


def spans_s(wave, wanted=1):
    return [at / RATE_HZ for w in find_words(denoise(wave), wanted) for at in (w.start, w.stop)]


def pitches_hz(studio):
    voice = read_voice(str(studio.out))
    return [measure(*heard(voice[f"bone_{colour}.woof"])).pitch_hz for colour in COLOURS]


@pytest.mark.parametrize("cue", ["bone_red", "cheer"])
@pytest.mark.parametrize(
    ("length_s", "noise_db", "taps"),
    [(3.5, 50, True), (1.9, 50, True), (3.5, 11, False), (3.5, 11, True)],
)
def test_the_word_alone_is_kept(studio, cue, length_s, noise_db, taps):
    path = studio.save(scene({0.8: vowel()}, length_s, noise_db, taps), rate_hz=RATE_HZ)
    report = studio.imports(path, "--cue", cue)
    assert list(map(float, re.findall(r"\d\.\d\d", report)[:2])) == pytest.approx(
        [0.8, 1.1], abs=0.04
    )
    wave, rate_hz = heard(read_voice(str(studio.out))[f"{cue}.woof"])
    assert len(wave) / rate_hz == pytest.approx(0.33, abs=0.06)


@given(
    syllables_s=st.lists(st.floats(0.1, 0.3), min_size=1, max_size=4),
    stop_s=st.floats(0, 0.15),
    pitch_hz=st.integers(85, 450),
    noise_db=st.integers(11, 60),
)
def test_a_word_of_any_shape_stays_whole(syllables_s, stop_s, pitch_hz, noise_db):
    starts_s = 0.8 + np.cumsum([0, *(length_s + stop_s for length_s in syllables_s)])
    wave = scene({at: vowel(s, pitch_hz) for at, s in zip(starts_s, syllables_s)}, 3.5, noise_db)
    assert spans_s(wave) == pytest.approx([0.8, starts_s[-1] - stop_s], abs=0.05)


def test_soft_consonants_and_a_final_stop_belong_to_the_word():
    six = {1: hiss(0.15, 22), 1.15: vowel(0.06), 1.3: hiss(0.05, 18)}
    assert spans_s(scene(six)) == pytest.approx([1, 1.35], abs=0.03)


def test_a_breath_a_distant_voice_and_a_near_tap_do_not():
    sounds = {0.4: hiss(0.3, 0), 1.3: vowel(), 1.7: tap(), 2.4: vowel() / 3}
    assert spans_s(scene(sounds)) == pytest.approx([1.3, 1.6], abs=0.03)


def test_a_word_that_is_already_trimmed_loses_nothing():
    word = np.concatenate([hiss(0.12, 25), vowel()])
    assert spans_s(word) == pytest.approx([0, 0.42], abs=0.01)


def test_a_tune_keeps_its_short_notes_and_a_clap_is_a_sound():
    tune = scene({0.8: vowel(0.04), 1: vowel(0.04), 1.2: vowel(0.5), 2.2: vowel(0.3) / 3})
    claps = scene({1: tap(), 1.5: tap()}, taps=False)
    for wave, wanted_s in ((tune, [0.8, 2.5]), (claps, [1, 1.55])):
        found = find_sound(denoise(wave))
        assert [found.start / RATE_HZ, found.stop / RATE_HZ] == pytest.approx(wanted_s, abs=0.04)


def test_the_noise_under_a_word_is_turned_down():
    clean = scene({1: vowel()}, noise_db=200, taps=False)
    noisy, word = clean + hiss(3.5, 11), slice(RATE_HZ, round(1.3 * RATE_HZ))
    assert np.std((denoise(noisy) - clean)[word]) < 0.5 * np.std((noisy - clean)[word])


def test_four_words_from_one_voice_memo(studio):
    memo = studio.encode("farben.m4a", "aac", four(noise_db=11), RATE_HZ)
    assert "red, yellow, green, blue, in that order" in studio.imports(memo, "--colours")
    assert pitches_hz(studio) == pytest.approx(PITCHES_HZ, rel=0.02)
    assert "already has bone_blue.woof" in studio.refuses(memo, "--colors")
    assert "Replaced bone_red" in studio.imports(memo, "--cue=bone_red", "--from=3.5", "--replace")
    assert pitches_hz(studio)[0] == pytest.approx(PITCHES_HZ[3], rel=0.02)


def four_files(studio, names):
    return [
        studio.save(scene({1: vowel(0.3, hz)}), f"{name}.wav", RATE_HZ)
        for name, hz in zip(names.split(","), PITCHES_HZ)
    ]


def test_a_wildcard_gives_each_colour_its_own_word(studio):
    four_files(studio, "rot,gelb,grün,blau")
    studio.imports(studio.folder / "*.wav", "--colours")
    assert pitches_hz(studio) == pytest.approx(PITCHES_HZ, rel=0.02)


def test_names_that_say_no_order_are_refused_from_a_wildcard_and_taken_as_typed(studio):
    paths = four_files(studio, "punainen,keltainen,vihreä,sininen")
    assert "Name the files red, yellow" in studio.refuses(*sorted(paths), "--colours")
    studio.imports(*paths, "--colours")
    assert pitches_hz(studio) == pytest.approx(PITCHES_HZ, rel=0.02)


@pytest.mark.parametrize("shell", [str, str.lower, lambda name: re.sub(r"\W", "", name.lower())])
@pytest.mark.parametrize(
    "names",
    [
        "Red 1,my_yellow,GREEN,blue",
        "Rot,gelb,gru\u0308n,Blau",  # as a Mac spells it
        "rouge,jaune,vert,bleu",
        "Memo,Memo 2,Memo 3,Memo 4",
        "Memo (9),Memo (10),Memo (11),Memo (12)",
        "take18,take19,take100,take101",
        "9-58-01,9-59-30,10-00-02,10-00-40",
        "1 punainen,2 keltainen,3 vihreä,4 sininen",
        "a,b,c,d",
    ],
)
def test_however_a_shell_sorts_them(names, shell):
    files = [f"2026/{name}.m4a" for name in names.split(",")]
    assert in_colour_order([*map(Path, sorted(files, key=shell))]) == [*map(Path, files)]


def test_numbers_that_were_typed_out_of_order_stay_so():
    typed = [Path(f"Memo {number}.m4a") for number in (3, 1, 2, 4)]
    assert in_colour_order(typed) == typed


@pytest.mark.parametrize(
    "names", ["gelb,rot,grün,bleau", "緑,赤,青,黄", "aka 1,ao 4,ki 2,midori 3"]
)
def test_an_order_in_doubt_is_refused(names):
    with pytest.raises(BadInput, match="which colour is which"):
        in_colour_order([Path(f"{name}.m4a") for name in names.split(",")])


def test_the_wrong_number_of_words_is_never_guessed_at(studio):
    def memo(*starts_s):
        wave = scene(dict.fromkeys(starts_s, vowel()), 6.5)
        return studio.save(wave, f"{len(starts_s)}.wav", RATE_HZ)

    assert "holds none" in studio.refuses(memo(), "--colours")
    assert "but holds 3: at " in studio.refuses(memo(1, 2, 3), "--colours")
    assert "but holds 5" in studio.refuses(memo(1, 2, 3, 4, 5), "--colours")
    assert "four different files" in studio.refuses(memo(1), memo(1, 2), "--colours")
    assert "four different files" in studio.refuses(*[memo(1)] * 4, "--colours")
    studio.imports(memo(1, 2, 3, 4, 5), "--colours", "--from", "1.6")
