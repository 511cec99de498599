"""A family's own barks and words, from the microphone or a phone's file to the board."""

import json
import time

import numpy as np
import pytest
import soundfile

from motherdog import files, woof
from motherdog_tools.cli import main
from motherdog_tools.games.rules import COLOURS
from motherdog_tools.image import sound_limit, sound_meter
from motherdog_tools.image.voice import read_voice
from page.parent import recorder
from sound.conftest import Studio

BARKS = recorder("bark")
RATE_HZ = 48000
# Firefox's pretend microphone has only a steady tone, so it is switched on and off.
WATCH_MICROPHONE = """
const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async (wishes) => {
  const stream = await ask(wishes);
  [window.track] = stream.getTracks();
  let beat = 0;
  if (/Firefox/.test(navigator.userAgent)) setInterval(() => (track.enabled = beat++ % 4 < 1), 150);
  return stream;
};
"""


@pytest.fixture
def studio(tmp_path):
    return Studio(tmp_path, None)


def voice_in(found):
    return {path.split("/")[-1]: found[path] for path in found if path.startswith(files.VOICE)}


def pitch_hz(file):
    levels, rate_hz = sound_meter.unpack(file)
    spectrum = np.abs(np.fft.rfft(levels, rate_hz))
    return 300 + int(np.argmax(spectrum[300:]))


def rolls_in(wav):
    """Count by loudness alone: barks are half a second apart, and rolls over a second."""
    samples, rate_hz = soundfile.read(wav)
    loud_s = np.flatnonzero(np.abs(samples) > 0.2 * np.abs(samples).max()) / rate_hz
    gaps_s = np.diff(loud_s, prepend=-9)
    onsets_s = loud_s[gaps_s > 0.05]
    firsts = np.flatnonzero(np.diff(onsets_s, prepend=-9) > 0.75)
    return np.diff([*firsts, len(onsets_s)]).tolist()


@pytest.mark.essential
def test_a_phones_video_becomes_barks_that_are_within_the_limit_and_can_be_counted(
    open_setup, studio, tmp_path, capsys
):
    # The second and third are a "woof-woof". After them come a whistle and a thumb's tap.
    wave = studio.wave((0.3, 1.0, 1.19, 2.0), rate_hz=RATE_HZ, tail_s=2)
    whistle = np.sin(2 * np.pi * 2500 * np.arange(RATE_HZ // 2) / RATE_HZ)
    wave[3 * RATE_HZ :][: len(whistle)] = 0.6 * whistle
    wave[-RATE_HZ // 4 :][:100] = 0.95
    wave += np.random.default_rng(1).normal(0, 0.004, len(wave))
    parent = open_setup()
    said = parent.give(BARKS, studio.encode("rex.mp4", "aac", wave, video_s=4))
    assert said == "Found 5 sounds. Hear each, and tick Keep if she should use it."
    parent.use("Hear bark 2")
    parent.wait(1)
    assert len(parent.heard()) == 1
    parent.use("Drop bark 1")
    parent.keep("bark 2", "bark 3", "bark 5")
    assert parent.values("voice") == ["own"]
    parent.roll()
    assert len(parent.heard()) == 1 + parent.rolls()[0]

    parent.reload()
    parent.choose(board="pico2")
    found = parent.her_files("pico2")
    voice = voice_in(found)
    assert [pitch_hz(voice[name]) for name in sorted(voice)] == pytest.approx(
        [520, 540, 2500], 0.01
    )
    excesses_db = [sound_meter.excess_db(name, voice[name]) for name in sorted(voice)]
    assert -4 < min(excesses_db) <= -0.2 < excesses_db[-1] <= 0

    (tmp_path / "rex").mkdir()
    for name, data in voice.items():
        (tmp_path / "rex" / name).write_bytes(data)
    assert read_voice(str(tmp_path / "rex")) == voice
    (tmp_path / "settings.txt").write_bytes(found[files.SETTINGS])
    capsys.readouterr()
    options = ["--voice", tmp_path / "rex", "--settings", tmp_path / "settings.txt"]
    options += ["--presses", 30, "--wav", tmp_path / "rolls.wav", "--json"]
    assert main(["sim", *map(str, options)]) == 0
    rolls = json.loads(capsys.readouterr().out)["rolls"]
    assert rolls_in(tmp_path / "rolls.wav") == rolls and len(rolls) == 30


@pytest.mark.essential
def test_the_formats_of_phones_and_messengers_give_the_same_barks(open_setup, studio):
    wave = studio.wave(rate_hz=RATE_HZ)
    opposed = np.stack([wave, -wave], axis=1)  # these cancel if they are mixed
    parent = open_setup()
    for file in (
        studio.encode("memo.m4a", "aac", opposed),
        studio.encode("iphone.mov", "aac", rate_hz=44100, video_s=3),
        studio.encode("message.opus", "libopus"),
        studio.encode("clip.webm", "libopus", wave / 2, live="1"),
        studio.encode("old.mp3", "libmp3lame"),
        studio.save(studio.wave(gains=(0.02, 0.01, 0.02)), "far away.wav"),
    ):
        assert parent.give(BARKS, file).startswith("Found 3 sounds"), file.name
    trimmed = studio.save(studio.wave((0,), tail_s=0), "one.wav")
    assert parent.give(BARKS, trimmed).startswith("Found one sound")

    parent.js("document.querySelectorAll('.sounds input').forEach((tick) => tick.click())")
    assert (len(parent.kept()), parent.problems()) == (16, ["She takes 16. Untick another first."])


@pytest.mark.essential
@pytest.mark.only_in("chromium", "firefox")
def test_the_microphone_gives_barks_and_is_let_go_afterwards(open_setup):
    parent = open_setup(script=WATCH_MICROPHONE)
    for ending, seconds in (("Stop", 3), ("Back to Mother dog", 0)):
        parent.tap("Record")
        parent.until("document.querySelector('.recording')")
        time.sleep(seconds)  # the microphone runs in real time
        parent.tap(ending)
        parent.until("track.readyState === 'ended'")
        if ending == "Stop":
            parent.ready()
            parent.keep("bark 1")
            (bark,) = voice_in(parent.her_files()).values()
            assert sound_meter.excess_db("bark", bark) <= 0


@pytest.mark.essential
def test_each_bad_recording_gets_its_message_and_loses_nothing(open_setup, studio, tmp_path):
    parent = open_setup()
    parent.give(BARKS, studio.save())
    parent.keep("bark 2")
    before = parent.record()

    (tmp_path / "notes.m4a").write_text("Not a sound")
    (tmp_path / "empty.wav").touch()
    with (tmp_path / "holiday.mov").open("wb") as film:
        film.truncate(4_000_000_000)
    noise = np.random.default_rng(1).normal(0, 0.1, 100_000)
    for file, words in (
        (tmp_path / "notes.m4a", "finds no sound in that"),
        (tmp_path / "empty.wav", "finds no sound in that"),
        (studio.save(np.zeros(0), "header.wav"), "finds no sound in that"),
        (studio.encode("mute.mp4", None, video_s=1), "finds no sound in that"),
        (studio.save(np.zeros(50_000), "silence.wav"), "is silent"),
        (studio.save(noise, "fan.wav"), "No single bark"),
        (tmp_path / "holiday.mov", "over 300 MB"),
        (studio.save(np.zeros(8000 * 3600, "i2"), "night.flac", 8000), "over 5 minutes"),
    ):
        assert words in parent.give(BARKS, file), file.name
    assert (parent.kept(), parent.record()) == (["bark 2"], before)


@pytest.mark.only_in("chromium")
def test_a_refused_microphone_gets_its_message_and_can_be_allowed_later(open_setup):
    parent = open_setup()
    parent.browser.microphone("denied")
    parent.use("Record")
    assert "may not use the microphone" in parent.problems()[0]
    parent.browser.microphone("granted")
    parent.tap("Record")
    parent.until("document.querySelector('.recording')")
    parent.use("Stop")


def test_each_colour_gets_its_own_word_and_she_says_it_for_that_bone(open_setup, studio):
    def word(pitch_hz):
        """Two syllables, with the hush of a consonant between them."""
        t = np.arange(RATE_HZ * 35 // 100) / RATE_HZ
        syllable = 0.3 * np.sin(2 * np.pi * pitch_hz * t) * np.sin(np.pi * t / t[-1])
        hush = np.zeros(RATE_HZ // 10)
        return np.concatenate([*[hush] * 6, syllable, hush, syllable, *[hush] * 6])

    parent = open_setup()
    parent.choose(build="toy", voice="big")
    parent.use(".setup #setup-words summary")
    pitches_hz = dict(zip(COLOURS, (600, 800, 1000, 2500)))
    for colour, hz in pitches_hz.items():
        said = parent.give(recorder(colour), studio.encode("word.m4a", "aac", word(hz)))
        assert said.startswith("Found one sound")
        parent.keep(f"{colour} 1")
    parent.give(recorder("red"), studio.encode("again.m4a", "aac", word(700)))
    parent.tap("Keep red 2")
    parent.until("document.querySelector('.kept [aria-label=\"Keep red 2\"]')")
    parent.use("Show her the green bone")
    parent.wait(4)
    assert parent.told("She says: (.*).") == ["sniff", "bone green"]
    assert parent.js("sounds.at(-1).buffer.duration") == pytest.approx(0.8, abs=0.06)

    voice = voice_in(parent.her_files())
    assert voice["bark1.woof"] == read_voice("big")["bark1.woof"]
    for colour, hz in (pitches_hz | {"red": 700}).items():
        file = voice[f"bone_{colour}.woof"]
        levels, rate_hz = sound_limit.unpack(file)
        assert len(levels) / rate_hz == pytest.approx(0.8, abs=0.06)
        assert pitch_hz(file) == pytest.approx(hz, abs=5)
        assert -1 < sound_meter.excess_db("bone", file) <= 0


@pytest.mark.essential
def test_the_pages_meter_reads_as_the_tools_does_and_never_less(open_setup):
    dice, cases = np.random.default_rng(1), []
    for _ in range(40):
        rate_hz = int(dice.integers(woof.MIN_RATE_HZ, woof.MAX_RATE_HZ + 1))
        t = np.arange(int(2 ** dice.uniform(1, 14))) / rate_hz
        tone = np.sin(2 * np.pi * 2 ** dice.uniform(7, np.log2(rate_hz / 2)) * t)
        wave = dice.choice([np.sign(tone), tone * t / t[-1], dice.uniform(-1, 1, len(t))])
        levels = np.rint(127.5 * (1 + np.r_[-1, wave[2:], -1])).astype("<u2").tobytes()
        cases += [(levels, rate_hz, from_db) for from_db in (None, sound_limit.CUE_LIMIT_DB)]
    script = """async (cases) => {
      const script = Object.assign(document.createElement("script"), { type: "module" });
      script.text = 'import { reading } from "meter.js"; lend(reading);';
      const lent = new Promise((resolve) => (window.lend = resolve));
      document.body.append(script);
      const reading = await lent;
      return cases.map((each) => reading(...each));
    }"""
    page_db = open_setup().js(script, [(levels.hex(), *rest) for levels, *rest in cases])
    tools_db = [sound_meter.meter(woof.pack(*case[:2]), case[2]) for case in cases]
    over_db = [page - tools for page, tools in zip(page_db, tools_db) if tools > -40]
    assert len(over_db) > 70 and 0 <= min(over_db) <= max(over_db) < 0.05
