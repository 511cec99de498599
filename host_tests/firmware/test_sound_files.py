"""Which file she plays, and what she logs of one that she cannot."""

import pytest

from motherdog import files, woof
from motherdog.drivers.sound_files import SoundFiles, sounds_in

LEVELS = bytes([0, 0, 9, 0])


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("BARKS", "SOUNDS", "VOICE"):
        monkeypatch.setattr(files, name, name.lower())
        (tmp_path / name.lower()).mkdir()


def put(path, rate_hz=10_000, levels=LEVELS):
    with open(path, "wb") as file:
        file.write(woof.pack(levels, rate_hz))


def test_a_lone_bark_is_raised_by_4_percent_every_other_time():
    put("barks/bark1.woof")
    sounds = SoundFiles(pytest.fail)
    assert [sounds.bark(lambda: 0)[1] for _ in range(4)] == [10_000, 10_400, 10_000, 10_400]


def test_with_two_barks_she_takes_turns_and_raises_neither():
    put("barks/bark1.woof", 11_000)
    put("barks/bark2.woof", 12_000)
    sounds = SoundFiles(pytest.fail)
    assert [sounds.bark(lambda: 0)[1] for _ in range(3)] == [11_000, 12_000, 11_000]


def test_the_familys_cue_replaces_ours_and_a_macs_hidden_copies_are_passed_over():
    for path, rate_hz in (("sounds/pip", 8000), ("voice/pip", 9000), ("barks/bark1", 10_000)):
        put(path + woof.SUFFIX, rate_hz)
    put("barks/._bark1.woof")
    assert SoundFiles(pytest.fail).cue("pip")[1] == 9000
    assert sounds_in("barks") == ["bark1.woof"]


def test_the_longest_sound_fits():
    put("barks/bark1.woof", levels=bytes(2 * woof.MAX_SAMPLES))
    assert len(SoundFiles(pytest.fail).bark(lambda: 0)[0]) == 2 * woof.MAX_SAMPLES


def test_each_missing_or_damaged_sound_is_logged_with_its_remedy():
    log = []
    sounds = SoundFiles(log.append)
    put("barks/bark1.woof", rate_hz=1)
    sounds.load("barks", "bark1.woof")
    sounds.cue("yawn")
    assert log == [
        "barks: missing or empty. Flash her again.",
        "barks/bark1.woof: its rate or length is out of range. Flash her again.",
        "sounds/yawn.woof: missing or unreadable. Flash her again, with --voice if it is your own.",
    ]
