"""Times are a player's, and no sound is lost in silence."""

import re

import numpy as np
import pytest

from motherdog_tools.host.errors import BadInput
from motherdog_tools.sound.decoder import Part, decode

STARTS_S = (1, 3, 5)
WITH_A_CLOCK = [
    ("memo.m4a", "aac", {"movflags": "faststart"}),
    ("message.opus", "libopus", {}),
    ("browser.webm", "libopus", {"live": "1"}),
    ("clip.mkv", "libopus", {"video_s": 6}),
]
WITHOUT = [("raw.aac", "aac", {}), ("plain.mp3", "libmp3lame", {"write_xing": "0"})]


@pytest.fixture(scope="module")
def wave(woofs):
    barks = woofs(STARTS_S, rate_hz=48000)
    return barks + 0.003 * np.random.default_rng(0).normal(size=len(barks))


def near_a_bark(at_s):
    return any(-0.1 < at_s - start_s < 0.25 for start_s in STARTS_S)


def sparse(at_s):
    return near_a_bark(at_s) or at_s % 0.4 < 0.02 or at_s < 0.1


@pytest.mark.parametrize(
    ("name", "options"), [("a.webm", {}), ("a.mka", {}), ("a.opus", {"page_duration": "20000"})]
)
def test_a_recorder_that_sends_little_between_the_barks(studio, wave, name, options):
    path = studio.encode(name, "libopus", wave, keep=sparse, **options)
    assert studio.finds(path)[0] == pytest.approx(STARTS_S, abs=0.05)
    found_s, notes = studio.finds(path, 2.5, 4)
    assert found_s == pytest.approx([3], abs=0.05)
    assert bool(notes) == (name == "a.opus")


def test_gaps_inside_an_ogg_page_cannot_be_placed_and_that_is_said(studio, wave):
    path = studio.encode("a.opus", "libopus", wave, keep=sparse)
    assert "times may be wrong" in studio.notes(path, "--from", 2.5, "--to", 4)


@pytest.mark.parametrize("video_s", [0, 6])
def test_sound_that_starts_late(studio, wave, video_s):
    path = studio.encode("a.mkv", "libopus", wave, video_s=video_s, keep=near_a_bark)
    assert studio.finds(path)[0] == pytest.approx(STARTS_S, abs=0.05)
    assert "is silent" in studio.refuses(path, "--from", 1.5, "--to", 2.5)


@pytest.mark.parametrize(("name", "codec"), [("a.opus", "libopus"), ("a.ts", "aac")])
def test_a_clock_that_starts_again_loses_nothing(studio, wave, name, codec):
    path = studio.encode(name, codec, wave)
    path.write_bytes(path.read_bytes() + studio.encode(name, codec, 0.9 * wave).read_bytes())
    again_s = [start_s + len(wave) / 48000 for start_s in STARTS_S]
    found_s, notes = studio.finds(path)
    assert found_s == pytest.approx([*STARTS_S, *again_s], abs=0.1)
    assert "goes back at 5." in notes


@pytest.mark.parametrize("name", ["clip.mp4", "clip.mov"])
def test_the_barks_are_found_on_a_second_track(studio, wave, name):
    path = studio.encode(name, "aac", [0 * wave, wave], video_s=1)
    found_s, notes = studio.finds(path)
    assert found_s == pytest.approx(STARTS_S, abs=0.05)
    assert "has 2 sound tracks. Only track 2 is used" in notes
    assert "is silent" in studio.refuses(path, "--track", 1)
    assert "Give --track 1 or 2" in studio.refuses(path, "--track", 3)


def damaged(path):
    data = bytearray(path.read_bytes())
    size = len(data) // 20
    data[8 * size : 9 * size] = bytes(size)
    path.write_bytes(data)
    return path


@pytest.mark.parametrize(("name", "codec", "options"), WITH_A_CLOCK[:3])
def test_a_hole_is_refused_and_the_advice_works(studio, wave, name, codec, options):
    path = damaged(studio.encode(name, codec, wave, **options))
    refusal = studio.refuses(path)
    assert studio.refuses(path, "--to", 5.5) == refusal
    to_s, from_s = map(float, re.search(r"--to ([\d.]+),.* --from (\d+\.\d)", refusal).groups())
    assert studio.finds(path, 0, to_s) == (pytest.approx([1], abs=0.05), "")
    assert studio.finds(path, from_s)[0][-1] == pytest.approx(5, abs=0.05)


@pytest.mark.parametrize(("name", "codec", "options"), WITHOUT)
@pytest.mark.parametrize("part", [(), (3.5, 5.1)])
def test_damage_that_may_shift_the_times_is_noted(studio, wave, name, codec, options, part):
    path = damaged(studio.encode(name, codec, wave, **options))
    assert re.search(r"damaged at 2\.[1-4]\d s.*times may be early", studio.finds(path, *part)[1])


@pytest.mark.parametrize(
    ("name", "codec", "options"),
    [
        *WITH_A_CLOCK,
        *WITHOUT,
        ("memo.mp3", "libmp3lame", {}),
        ("memo.caf", "pcm_s16le", {}),
        ("memo.aiff", "pcm_s16be", {}),
        ("memo.flac", "flac", {}),
        ("memo.wma", "wmav2", {}),
        ("clip.avi", "libmp3lame", {"video_s": 6}),
    ],
)
def test_a_cut_is_never_passed_over(studio, wave, name, codec, options):
    path = studio.encode(name, codec, wave, **options)
    data = path.read_bytes()
    assert "damaged" not in "".join(note for t in decode(path, Part()) for note in t.notes)
    for share in (0.3, 0.61, 0.9, 0.96):
        path.write_bytes(data[: int(share * len(data))])
        try:
            (said,) = next(decode(path, Part())).notes
        except BadInput as refusal:
            said = str(refusal)
        assert "cut off" in said or "If you recorded more" in said


def test_a_wav_whose_header_stops_short_of_its_sound_is_noted(studio):
    path = studio.save()
    data = path.read_bytes()
    path.write_bytes(data[:40] + (2 * 39690).to_bytes(4, "little") + data[44:])
    assert "damaged at 0.90 s" in studio.finds(path)[1]


def test_a_few_missing_samples_are_noted(studio):
    path = studio.save(name="dog.aiff")
    path.write_bytes(path.read_bytes()[:-2000])
    assert "may be cut off or damaged at 2.34 s" in studio.finds(path)[1]


@pytest.mark.parametrize(("name", "codec"), [("a.m4a", "aac"), ("a.wav", "pcm_s16le")])
def test_a_tag_that_is_not_text(studio, name, codec):
    path = studio.encode(name, codec, tags={"title": "Rex barks"})
    data = path.read_bytes()
    assert b"Rex barks" in data
    path.write_bytes(data.replace(b"Rex barks", b"R\xe9x \xff\xfe\x80ks"))
    assert studio.finds(path) == (pytest.approx([0.3, 1, 1.7], abs=0.06), "")
