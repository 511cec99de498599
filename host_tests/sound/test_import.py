"""`mother-dog sound import`, as a family uses it."""

import json
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile

from motherdog import woof
from motherdog_tools.cli import main
from motherdog_tools.image.voice import read_voice
from motherdog_tools.sound.levels import decode, heard
from motherdog_tools.sound.measure import loudness_db, measure


def test_three_barks_become_a_voice_with_previews(studio):
    path = studio.save()
    assert "bark3.woof: 1.70 to 1.87 s" in studio.imports(path, path)
    pitches_hz = [measure(*heard(file)).pitch_hz for file in read_voice(str(studio.out)).values()]
    assert pitches_hz == pytest.approx([500, 520, 540], rel=0.015)
    assert soundfile.info(studio.out / "preview.wav").duration == pytest.approx(2.5, abs=0.1)
    assert studio.stored()["preview.png"].startswith(b"\x89PNG")


def test_wildcards_are_expanded_and_clutter_is_left_out(studio):
    studio.save(name="Rex [1].wav")
    for name in ("._Rex [1].wav", "Thumbs.db"):
        (studio.folder / name).write_bytes(b"\0\5\26\7")
    assert "no file matches" in studio.refuses(studio.folder / "*.mp3")
    report = studio.imports(studio.folder / "*.wav", studio.folder / "Thumbs.db")
    assert "Thumbs.db: it is no recording" in report
    for name in ("._bark1.woof", "~$bark1.woof", "bark1.woof~", "desktop.ini"):
        (studio.out / name).write_bytes(b"\0\5\26\7")
    assert len(read_voice(str(studio.out))) == 3


def test_only_the_loudest_of_many_barks_are_kept(studio):
    wave = studio.wave(0.4 * np.arange(18), gains=[0.3, 0.3] + [1] * 16)
    report = studio.imports(studio.save(wave))
    assert "Kept the loudest 16 of 18" in report and "bark1.woof: 0.80" in report
    assert len(read_voice(str(studio.out))) == woof.MAX_BARKS


def test_a_big_dog_can_be_counted_at_the_quickest_pace(studio, capfd):
    memo = studio.encode("rex.m4a", "aac", studio.wave([0.3, 1.3], 0.5), studio.RATE_HZ)
    assert studio.imports(memo).count("made quicker") == 2
    settings, wav = studio.folder / "settings.txt", studio.folder / "rex.wav"
    settings.write_text("pace_ms = 400\n")
    flags = ("--presses", 3, "--seed", 1, "--voice", studio.out, "--settings", settings)
    assert main(["sim", *map(str, flags), "--wav", str(wav), "--json"]) == 0
    rolls = json.loads(capfd.readouterr().out)["rolls"]
    loudness = loudness_db(*soundfile.read(wav))
    starts = np.diff((loudness > loudness.max() - 15).astype(int)) == 1
    assert starts.sum() == sum(rolls) > len(rolls)


def test_a_refused_woof_woof_gets_its_reason(studio):
    path = studio.save(studio.wave([0.3, 0.435]))
    assert "no gap to split at" in studio.refuses(path)
    assert "no gap to split at" in studio.imports(path, studio.save(name="good.wav"))


def test_cues_join_a_voice_and_nothing_is_overwritten(studio):
    dog, word = studio.save(), studio.save(studio.wave([1], length_s=0.5), "rot.wav")
    studio.imports(word, "--cue", "Bone-Red")
    studio.imports(dog)
    assert "already has bark1.woof" in studio.refuses(dog)
    assert "already has bone_red.woof" in studio.refuses(word, "--cue", "bone_red")
    voice = read_voice(str(studio.out))
    assert list(voice) == ["bark1.woof", "bark2.woof", "bark3.woof", "bone_red.woof"]
    assert len(decode(voice["bone_red.woof"])[0]) == pytest.approx(0.53 * 16000, rel=0.05)


def test_a_long_cue_gets_a_lower_rate_and_keeps_its_pitch(studio):
    studio.imports(studio.save(studio.wave([0.5], length_s=1.98)), "--cue", "celebrate")
    wave, rate_hz = heard(read_voice(str(studio.out))["celebrate.woof"])
    assert (rate_hz, measure(wave, rate_hz).pitch_hz) == (8000, 500)


def test_mistakes_are_refused_and_write_nothing(studio):
    dog, speech = studio.save(), studio.save(studio.wave([0.5], length_s=3), "speech.wav")
    assert "a cue takes" in studio.refuses(speech, "--cue", "cheer")
    assert "bone_red" in studio.refuses(dog, "--cue", "bone_rde")
    assert "may start with bark" in studio.refuses(dog, "--cue", "bark2")
    assert "letters, digits" in studio.refuses(dog, "--cue", "../growl")
    assert "one file" in studio.refuses(dog, dog, "--cue", "cheer")
    assert "limit of 64" in studio.refuses(*[dog] * 65)
    assert "missing.wav" in studio.refuses(dog, "missing.wav")
    assert "needs a folder" in studio.refuses(dog, "--out", dog)
    assert not studio.out.exists()


def test_a_full_disk_leaves_no_half_voice(studio, monkeypatch):
    dog, real_open = studio.save(studio.wave([0.3])), Path.open

    def open_until_full(path, *args, **options):
        if path.name == "preview.wav":
            raise OSError(28, "No space left on device")
        return real_open(path, *args, **options)

    monkeypatch.setattr(Path, "open", open_until_full)
    assert "No space left" in studio.refuses(dog)


def test_replace_swaps_all_the_barks_and_keeps_the_cues(studio):
    dog = studio.save()
    studio.imports(dog, "--replace")
    studio.imports(dog, "--cue", "cheer")
    (studio.out / "bark2.woof").rename(studio.out / "Bark9.WOOF")
    before = studio.stored()
    assert "add --replace" in studio.refuses(dog)
    report = studio.imports(dog, "--from", "1,5s", "--replace")
    assert "to 1.87 s" in report and "Replaced Bark9.WOOF, bark1.woof, bark3.woof" in report
    after = studio.stored()
    for name in ("Bark9.WOOF", "bark1.woof", "bark3.woof", "preview.wav", "preview.png"):
        assert after.pop(name + ".bak") == before[name]
    assert set(read_voice(str(studio.out))) == {name for name in after if name.endswith(".woof")}
    assert set(before) - set(after) == {"Bark9.WOOF", "bark3.woof"} and set(after) < set(before)
    assert after["cheer.woof"] == before["cheer.woof"]


@pytest.mark.parametrize("failing", ["open", "rename"])
def test_a_failed_replace_loses_nothing(studio, monkeypatch, failing):
    dog, real = studio.save(studio.wave([0.3, 1])), getattr(Path, failing)
    studio.imports(dog)
    assert "is silent" in studio.refuses(dog, "--to", "0.2", "--replace")
    assert "in the way" in studio.refuses(studio.out / "preview.wav", "--replace")

    def refuse(path, *args, **options):  # a full disk, or Windows with the picture open
        if path.name == "preview.png" and (failing == "rename" or args == ("xb",)):
            raise PermissionError(13, "It is in use")
        return real(path, *args, **options)

    monkeypatch.setattr(Path, failing, refuse)
    assert "in use" in studio.refuses(dog, "--from", "0.9", "--replace")


@pytest.mark.parametrize("time", ["0.9", ".9", "0,9", "0.9 S", "0:00.9", "0:00:00,9"])
def test_a_time_as_people_type_it(studio, time):
    dog = studio.save()
    assert "later than" in studio.refuses(dog, "--from", time, "--to", "0.9")
    assert "lasts only 20 ms" in studio.refuses(dog, "--from", time, "--to", "0.92")


def test_only_the_chosen_part_is_used_and_its_times_are_the_whole_files(studio):
    report = studio.imports(studio.save(), "--from", "0.9", "--to", "1.5")
    assert report.startswith("bark1.woof: 0.99 to 1.17") and "bark2" not in report


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        *((f"--from={time}", "is no time") for time in ("-1", "nan", "1:5", "1:75", "1e9", "")),
        ("--from 2 --to 1", "later than"),
        ("--from 1:00", "lasts only 2.36 s"),
        ("--from 0.3 --to 0.31", "that part of"),
        ("--colours --cue cheer", "not allowed"),
    ],
)
def test_a_part_that_cannot_be(studio, flags, cause):
    assert cause in studio.refuses(studio.save(), *flags.split())


def test_a_folder_named_like_a_shipped_voice(studio, monkeypatch):
    monkeypatch.chdir(studio.folder)
    assert "--voice ./big" in studio.imports(studio.save(), "--out", "big")
    assert len(read_voice("./big")) == 3


@pytest.mark.parametrize(("system", "typed"), [("linux", "'our dog'"), ("win32", '"our dog"')])
def test_the_next_command_can_be_pasted(studio, monkeypatch, system, typed):
    monkeypatch.chdir(studio.folder)
    monkeypatch.setattr("motherdog_tools.commands.sound.sys", SimpleNamespace(platform=system))
    assert studio.imports(studio.save(studio.wave([0.3])), "--out", "our dog").endswith(
        f"--voice {typed}\n"
    )
