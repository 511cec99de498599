"""A family's recording, as one channel that is ready to search."""

import sys
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from scipy import ndimage

from motherdog_tools.host.errors import BadInput
from motherdog_tools.host.terminal import printable
from motherdog_tools.sound.decoder import Channels, Part, Track, decode
from motherdog_tools.sound.levels import BARK_RATE_HZ, Wave
from motherdog_tools.sound.shape import cut_bass

SILENCE = 10 ** (-60 / 20)  # A peak below this is a muted microphone.
SHORTEST_S = 0.04
WHOLE = Part()

_FRAME = BARK_RATE_HZ // 50  # A frame has the samples of one cycle of 50 Hz hum.
_HELD_FRAMES = 4  # This many frames outlast a click.
_QUIET_ENOUGH = 1e-3  # Noise below this share of the loudest sound's power is no further advantage.


def read_recording(path: Path, part: Part = WHOLE) -> Wave:
    """Return the clearest channel of the clearest track, at BARK_RATE_HZ, without its bass."""
    waves: dict[int, Wave] = {}
    longest_s = 0.0
    for track in decode(path, part):
        for note in track.notes:
            _note(note)
        length_s = len(track.channels) / BARK_RATE_HZ
        longest_s = max(longest_s, length_s)
        if length_s >= SHORTEST_S:
            waves[track.number] = _clearest_channel(path, track)
    if not waves:
        raise BadInput(
            f"{name_of(path, part)} lasts only {1000 * longest_s:.0f} ms. "
            f"Give a recording of at least {1000 * SHORTEST_S:.0f} ms."
        )
    number = list(waves)[_clearest(waves.values())]
    if track.out_of > 1 and part.track is None:
        _note(
            f"{path} has {track.out_of} sound tracks. Only track {number} is used: "
            "the clearest that can be read. To choose another, give --track."
        )
    if np.abs(waves[number]).max() < SILENCE:
        fix = "Check the microphone, and record again." if part == WHOLE else "Choose another."
        raise BadInput(f"{name_of(path, part)} is silent. {fix}")
    return waves[number]


def name_of(path: Path, part: Part) -> str:
    return str(path) if part == WHOLE else f"that part of {path}"


def _without_bass(channel: Channels) -> Wave:
    wave = channel.astype(float)
    return cut_bass(wave - wave.mean(), BARK_RATE_HZ)


def _note(text: str) -> None:
    print(f"Note: {printable(text)}", file=sys.stderr)


def _clearest_channel(path: Path, track: Track) -> Wave:
    """Mixing would cancel two channels that are wired in opposite phase."""
    if not np.isfinite(track.channels).all():
        raise BadInput(f"{path} holds samples that are not numbers. Export it again.")
    return _without_bass(track.channels[:, _clearest(map(_without_bass, track.channels.T))])


def _clearest(waves: Iterable[Wave]) -> int:
    """Return which wave's sounds stand highest above its steady hum or hiss."""
    rises, floors = np.array([_rise_and_floor(wave) for wave in waves]).T
    return int(np.argmax(rises / (floors + _QUIET_ENOUGH * rises.max() + SILENCE**4)))


def _rise_and_floor(wave: Wave) -> tuple[float, float]:
    power = np.mean(wave[: len(wave) // _FRAME * _FRAME].reshape(-1, _FRAME) ** 2, axis=1)
    floor = float(np.percentile(power, 10))
    return float(ndimage.minimum_filter1d(power, _HELD_FRAMES).max()) - floor, floor
