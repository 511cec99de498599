import math
import re

import av
import numpy as np
import pytest
import soundfile

from motherdog_tools.cli import main
from motherdog_tools.sound.decoder import Part
from motherdog_tools.sound.finder import find_barks
from motherdog_tools.sound.recording import read_recording


class Studio:
    """Makes recordings of a pretend dog, and imports them as a user would."""

    RATE_HZ = 44100

    def __init__(self, folder, capfd):
        self.folder, self.out, self._capfd = folder, folder / "rex", capfd

    @staticmethod
    def wave(starts_s=(0.3, 1.0, 1.7), length_s=0.16, gains=None, rate_hz=RATE_HZ, tail_s=0.5):
        """Return one arched, harmonic woof at each start, each higher than the last."""
        wave = np.zeros(round((max(starts_s) + length_s + tail_s) * rate_hz))
        t = np.arange(round(length_s * rate_hz)) / rate_hz
        for n, start_s in enumerate(starts_s):
            voice = sum(np.sin(2 * np.pi * k * (500 + 20 * n) * t) / k for k in (1, 2, 3))
            woof = 0.4 * (gains[n] if gains else 1) * voice * np.sin(np.pi * t / length_s)
            wave[round(start_s * rate_hz) :][: len(t)] += woof
        return wave

    def save(self, wave=None, name="dog.wav", rate_hz=RATE_HZ, **options):
        wave = self.wave(rate_hz=rate_hz) if wave is None else wave
        soundfile.write(self.folder / name, wave, rate_hz, **options)
        return self.folder / name

    def encode(self, name, codec, wave=None, rate_hz=48000, video_s=0, **options):
        """Save it as a phone would, in the container that the name's ending chooses.

        A list of waves makes a track of each. `keep` chooses packets by their time.
        """
        wave = self.wave(rate_hz=rate_hz) if wave is None else wave
        waves = [] if not codec else wave if isinstance(wave, list) else [wave]
        keep, tags = options.pop("keep", lambda at_s: True), options.pop("tags", {})
        with av.open(str(self.folder / name), "w", options=options) as box:
            box.metadata.update(tags)
            video = video_s and box.add_stream("mpeg4", rate=5, width=32, height=32)
            layouts = [{1: "mono", 2: "stereo", 6: "5.1"}[each.size // len(each)] for each in waves]
            sounds = [box.add_stream(codec, rate=rate_hz, layout=layout) for layout in layouts]
            for sound in sounds:
                sound.codec_context.bit_rate = 96_000
            for sound, each, layout in zip(sounds, waves, layouts):
                frame = av.AudioFrame.from_ndarray(each.reshape(1, -1).astype("f4"), "flt", layout)
                frame.rate, frame.pts = rate_hz, 0
                packets = sound.encode(frame) + sound.encode(None)
                box.mux([packet for packet in packets if keep(packet.pts / rate_hz)])
            for _ in range(5 * video_s):
                box.mux(video.encode(av.VideoFrame.from_ndarray(np.zeros((32, 32, 3), "u1"))))
        return self.folder / name

    def run(self, *words):
        status = main(["sound", "import", "--out", str(self.out), *map(str, words)])
        report, error = self._capfd.readouterr()
        return status, report, re.sub(r"\r *\d+%.*\n?", "", error)  # a slow computer shows a bar

    def imports(self, *words):
        status, report, error = self.run(*words)
        assert (status, error) == (0, "")
        return report

    def notes(self, *words):
        """Return the notes of an import that succeeds."""
        status, _, notes = self.run(*words)
        assert status == 0
        return notes

    def finds(self, path, from_s=0, to_s=math.inf):
        """Return when each bark starts, and the notes. It stores nothing, and so draws nothing."""
        finds = find_barks(read_recording(path, Part(from_s, to_s)), from_s)
        return [find.start_s for find in finds if find.file], self._capfd.readouterr().err

    def refuses(self, *words):
        """Return the one-line message, having checked that the folder is as it was."""
        before = self.stored()
        status, report, error = self.run(*words)
        assert (status, report, error.count("\n")) == (2, "", 1)
        assert self.stored() == before
        return error

    def stored(self):
        return {path.name: path.read_bytes() for path in self.out.glob("*")}


@pytest.fixture
def studio(tmp_path, capfd):
    return Studio(tmp_path, capfd)


@pytest.fixture(scope="session")
def woofs():
    return Studio.wave
