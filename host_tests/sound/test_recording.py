"""Recordings as recorders really save them."""

import os
import socket
import struct

import numpy as np
import pytest

from motherdog_tools.sound import decoder, limits
from motherdog_tools.sound.decoder import Part
from motherdog_tools.sound.finder import find_barks
from motherdog_tools.sound.recording import read_recording

FORMS = [
    *(("WAV", kind, 44100) for kind in ("PCM_U8", "PCM_24", "PCM_32", "FLOAT", "DOUBLE")),
    *(("WAV", kind, 8000) for kind in ("PCM_16", "ULAW", "ALAW", "IMA_ADPCM", "MS_ADPCM")),
    ("WAVEX", "PCM_24", 96000),
    ("RF64", "PCM_16", 11025),
    ("AIFF", "PCM_16", 44100),
    ("FLAC", "PCM_16", 48000),
    ("OGG", "VORBIS", 44100),
    ("OGG", "OPUS", 48000),
    ("MP3", "MPEG_LAYER_III", 44100),
]
PHONES = [
    ("memo.m4a", "aac", {}),
    ("lossless.m4a", "alac", {}),
    ("streamed.m4a", "aac", {"movflags": "frag_keyframe+empty_moov"}),
    ("message.opus", "libopus", {}),
    ("browser.webm", "libopus", {}),
    ("raw.aac", "aac", {}),
    ("memo.caf", "pcm_s16le", {}),
    ("clip.mp4", "aac", {"video_s": 4, "movflags": "faststart"}),
    ("clip.mov", "aac", {"video_s": 1}),
    ("clip.3gp", "aac", {"video_s": 1}),
    ("clip.avi", "pcm_s16le", {"video_s": 4}),
    ("memo.wma", "wmav2", {}),
    ("clip.mkv", "libopus", {"video_s": 4}),
]


def barks_s(wave):
    return [find.start_s for find in find_barks(wave) if find.file]


def starts_s(path):
    return barks_s(read_recording(path))


@pytest.mark.parametrize(("form", "kind", "rate_hz"), FORMS)
def test_every_form_gives_the_same_three_barks(studio, form, kind, rate_hz):
    path = studio.save(name="Bello bellt ü.dat", rate_hz=rate_hz, format=form, subtype=kind)
    assert starts_s(path) == pytest.approx([0.3, 1.0, 1.7], abs=0.02)


@pytest.mark.parametrize(("name", "codec", "options"), PHONES)
def test_a_phones_recording_or_video_is_read_whole_whatever_its_name(studio, name, codec, options):
    path = studio.encode(name, codec, **options)
    wave = read_recording(path)
    assert barks_s(wave) == pytest.approx([0.3, 1.0, 1.7], abs=0.06)
    assert len(wave) / 22050 == pytest.approx(2.36, abs=0.08)
    assert np.array_equal(read_recording(path.rename(path.with_name("100%d ü.png"))), wave)


@pytest.mark.parametrize(("name", "codec", "options"), [PHONES[n] for n in (0, 2, 3, 4, 7)])
def test_a_phones_recording_is_refused_when_cut_off(studio, name, codec, options):
    path = studio.encode(name, codec, **options)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 4 // 5])
    assert "cut off" in studio.refuses(path)


def test_what_is_left_of_a_cut_file_can_be_asked_for(studio):
    path = studio.save()
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 5])
    assert "--to 1." in studio.refuses(path)
    assert "bark1.woof: 0.30" in studio.imports(path, "--to", "1")


def test_a_damaged_file_may_point_far_outside_itself(studio):
    path = studio.encode("memo.caf", "pcm_s16le")
    data = path.read_bytes()
    at = data.index(b"chan") + 4
    path.write_bytes(data[:at] + struct.pack(">q", 1 << 62) + data[at + 8 :])
    status, _, error = studio.run(path)  # whether the seek fails depends on the file system
    assert (status, error) == (0, "") or (error.count("\n"), "damaged" in error) == (1, True)


def test_a_video_without_sound(studio):
    assert "has no sound" in studio.refuses(studio.encode("clip.mp4", None, video_s=9))


@pytest.mark.parametrize("lead", [bytes(700), bytes(100_000), b"junk" * 200], ids=len)
def test_an_mp3_with_padding_before_its_first_frame(studio, lead):
    path = studio.save(name="dog.mp3")
    path.write_bytes(lead + path.read_bytes())
    assert len(starts_s(path)) == 3


@pytest.mark.parametrize(("name", "codec"), [("dog.mp3", "libmp3lame"), ("dog.aac", "aac")])
def test_recordings_joined_end_to_end_are_read_whole(studio, name, codec):
    first = studio.encode(name, codec).read_bytes()
    path = studio.encode(name, codec, np.outer(studio.wave(), [1, 1]), 44100)
    path.write_bytes(first + path.read_bytes())
    assert len(starts_s(path)) == 6


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:3\n#EXTINF:3,\n{}\n#EXT-X-ENDLIST\n"),
        ("list.m4a", "ffconcat version 1.0\nfile {}\n"),
        ("list.m3u", "{}\n"),
    ],
)
def test_a_playlist_opens_nothing_else(studio, monkeypatch, name, text):
    monkeypatch.chdir(studio.folder)
    studio.encode("dog.aac", "aac")
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        url = f"http://127.0.0.1:{server.getsockname()[1]}/dog.aac"
        for target in ("dog.aac", url):
            (studio.folder / name).write_text(text.format(target))
            assert "not a playlist" in studio.refuses(name)
        for link in (url, "file:dog.aac", "concat:dog.aac|dog.aac"):
            assert "cannot read the recording" in studio.refuses(link)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_long_recording_is_refused_before_decoding_and_a_part_of_it_is_not(studio):
    path = studio.save(studio.wave([1, 305, 306], rate_hz=4000), "walk.flac", rate_hz=4000)
    assert "bark2.woof: 306.00" in studio.imports(path, "--from", "5:04")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 3])  # Decoding would notice this.
    assert "5 minutes. Choose a part with --from" in studio.refuses(path, "--replace")


def test_one_that_states_no_length_is_stopped_at_the_limit(studio):
    path = studio.encode("dog.aac", "aac", np.zeros(10 * 8000), 8000)
    path.write_bytes(path.read_bytes() * 31)
    assert "past the limit of 5 minutes" in studio.refuses(path)


def test_a_huge_file_is_refused_unread(studio):
    path = studio.save()
    os.truncate(path, limits.MAX_FILE_BYTES + 1)
    assert "limit of 4 GB" in studio.refuses(path)
    path.unlink()


@pytest.mark.parametrize("part", [Part(0.9), Part(0, 1.1), Part(0.25, 0.5), Part(1, 99)])
def test_a_part_is_exactly_those_samples(studio, part):
    path = studio.encode("dog.m4a", "aac")
    (whole,), (some,) = decoder.decode(path, Part()), decoder.decode(path, part)
    first, last = (round(22050 * at_s) for at_s in (part.from_s, min(part.to_s, 9)))
    assert np.array_equal(some.channels, whole.channels[first:last])


@pytest.mark.parametrize("other", ["hum", "buzz", "hiss", "click", "barks under hiss"])
def test_the_dog_is_preferred_to_a_noisy_channel(studio, other):
    dog = 0.5 * studio.wave(tail_s=30, rate_hz=22050)
    phase, hiss = 50 * np.arange(len(dog)) / 22050, np.random.default_rng(0).normal(size=len(dog))
    noise = {
        "hum": 0.04 * np.sin(2 * np.pi * phase),
        "buzz": 0.8 * (phase % 1 - 0.5),
        "hiss": 0.2 * hiss,
        "click": hiss.clip(-1, 1) * (np.abs(phase - 200) < 0.5),
        "barks under hiss": 1.2 * dog + 0.1 * hiss,
    }[other]
    left, right = (
        read_recording(studio.save(np.column_stack(channels), rate_hz=22050))
        for channels in ([dog, noise], [noise, dog])
    )
    assert len(barks_s(left)) == 3
    assert np.array_equal(left, right)


@pytest.mark.parametrize(("form", "kind", "rate_hz"), FORMS)
def test_every_form_is_refused_when_cut_off(studio, form, kind, rate_hz):
    path = studio.save(rate_hz=rate_hz, format=form, subtype=kind)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 4 // 5])
    assert "cut off" in studio.refuses(path)


@pytest.mark.parametrize("gains", [(1, 1), (0, 1), (1, -1), (0, 0, 0, 1, 0, 0), (0,) * 11 + (1,)])
def test_the_dog_is_found_on_any_channel(studio, gains):
    assert len(starts_s(studio.save(np.outer(studio.wave(), gains)))) == 3


def test_chunks_around_the_data_change_nothing(studio):
    path = studio.save()
    plain, data = read_recording(path), path.read_bytes()
    title = b"LIST" + struct.pack("<I", 16) + b"INFOINAM" + struct.pack("<I", 4) + b"Rex\0"
    odd = b"note" + struct.pack("<I", 5) + b"data!\0"
    body = b"WAVE" + b"JUNK" + struct.pack("<I", 28) + bytes(28)
    body += data[12:36] + title + odd + data[36:] + title
    path.write_bytes(b"RIFF" + struct.pack("<I", len(body)) + body)
    assert np.array_equal(read_recording(path), plain)


def test_a_flac_with_a_tag_at_its_end_is_whole_or_noted(studio, capfd):
    path = studio.save(name="dog.flac")
    plain = read_recording(path)
    path.write_bytes(path.read_bytes() + b"TAG" + bytes(125))
    whole = np.array_equal(read_recording(path), plain)  # before PyAV 18, it loses its last frame
    assert whole != ("damaged" in capfd.readouterr().err)


def test_an_mp3_is_read_without_dropouts(studio):
    wave = studio.wave(0.2 * np.arange(30))
    mp3, wav = (read_recording(studio.save(wave, name)) for name in ("dog.mp3", "dog.wav"))
    assert np.abs(mp3 - wav).max() < 0.05


@pytest.mark.parametrize("header", [b"Info", bytes(4)])
def test_a_tagged_mp3_with_or_without_its_length(studio, header):
    path = studio.save(name="dog.mp3", bitrate_mode="CONSTANT", compression_level=0.5)
    tag = b"ID3\3\0\0\0\0\x10\0" + b"TIT2\0\0\0\5\0\0\0Info".ljust(2048, b"\0")
    path.write_bytes(tag + path.read_bytes().replace(b"Info", header, 1) + b"TAG" + bytes(125))
    assert len(starts_s(path)) == 3


def test_an_mp3_of_varying_bit_rate_is_read_to_its_end_without_a_stated_length(studio):
    path = studio.save(studio.wave([0, 4, 8]), "dog.mp3", bitrate_mode="VARIABLE")
    data = path.read_bytes()
    assert b"Xing" in data
    path.write_bytes(data.replace(b"Xing", bytes(4)))
    assert starts_s(path) == pytest.approx([0, 4, 8], abs=0.1)


@pytest.mark.parametrize("size", [0, 0x7FFFF000, 0xFFFFFFFF])
def test_a_streamed_wav_that_never_learnt_its_size(studio, size):
    path = studio.save()
    data, unknown = path.read_bytes(), struct.pack("<I", size)
    path.write_bytes(data[:4] + unknown + data[8:40] + unknown + data[44:])
    assert len(starts_s(path)) == 3


def test_the_tags_of_an_empty_wav_are_not_taken_for_sound(studio):
    path = studio.save(np.zeros(0))
    body = path.read_bytes()[8:] + b"id3 " + struct.pack("<I", 8000) + b"Rex!" * 2000
    path.write_bytes(b"RIFF" + struct.pack("<I", len(body)) + body)
    status, _, error = studio.run(path)  # FFmpeg cannot tell it from one that was streamed
    assert (status, "may be cut off or damaged" in error) == (2, True)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a sound file"),
        (b"Dear diary, the dog barked.\n" * 50, "not a sound file"),
        (b"\0\0\0\x20ftypM4A " + bytes(99), "cut off"),
    ],
)
def test_a_file_that_is_not_sound(studio, data, cause):
    (studio.folder / "dog.wav").write_bytes(data)
    assert cause in studio.refuses(studio.folder / "dog.wav")


@pytest.mark.parametrize(
    ("wave", "rate_hz", "cause"),
    [
        (np.zeros(8000), 8000, "is silent"),
        (np.full(8000, 0.5), 8000, "is silent"),
        (np.zeros(0), 8000, "lasts only 0 ms"),
        (np.full(8000, np.nan), 8000, "not numbers"),
        (np.zeros(8000), 1000, "outside the limits"),
        (np.zeros(301 * 4000), 4000, "limit of 5 minutes"),
        (np.random.default_rng(0).uniform(-1, 1, 16000), 8000, "found no single bark"),
    ],
)
def test_sound_that_is_of_no_use(studio, wave, rate_hz, cause):
    assert cause in studio.refuses(studio.save(wave, rate_hz=rate_hz, subtype="FLOAT"))
