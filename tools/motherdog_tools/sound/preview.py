"""A WAV and a picture of newly made sounds, to check before they go on the toy."""

import io
import wave

import numpy as np
from matplotlib.figure import Figure

from motherdog_tools.sound.levels import BARK_RATE_HZ, heard
from motherdog_tools.sound.shape import resample

GAP_S = 0.5
HEADROOM = 0.6  # The speaker's high-pass overshoots full scale.
COLUMNS = 4


def preview_wav(files: list[bytes]) -> bytes:
    """Return the sounds in turn, as the small speaker plays them."""
    gap = np.zeros(round(GAP_S * BARK_RATE_HZ))
    parts = [gap]
    for file in files:
        parts += [resample(*heard(file), BARK_RATE_HZ), gap]
    wav = io.BytesIO()
    samples = np.rint(0x7FFF * np.clip(HEADROOM * np.concatenate(parts), -1, 1))
    with wave.open(wav, "wb") as writer:
        writer.setparams((1, 2, BARK_RATE_HZ, 0, "NONE", ""))
        writer.writeframes(samples.astype(np.int16).tobytes())
    return wav.getvalue()


def preview_png(files: dict[str, bytes]) -> bytes:
    """Return each sound's waveform under its title."""
    columns = min(COLUMNS, len(files))
    rows = -(-len(files) // columns)
    figure = Figure(figsize=(max(6, 3 * columns), 0.5 + 2 * rows), layout="constrained")
    sounds = {title: heard(file) for title, file in files.items()}
    longest_ms = max(1000 * len(sound) / rate_hz for sound, rate_hz in sounds.values())
    for n, (title, (sound, rate_hz)) in enumerate(sounds.items(), 1):
        axes = figure.add_subplot(rows, columns, n)
        axes.plot(1000 * np.arange(len(sound)) / rate_hz, HEADROOM * sound, "saddlebrown", lw=0.5)
        axes.set(title=title, xlim=(0, longest_ms), ylim=(-1, 1), yticks=[])
    figure.supxlabel("milliseconds")
    png = io.BytesIO()
    figure.savefig(png, format="png")
    return png.getvalue()
