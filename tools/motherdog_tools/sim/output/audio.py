"""Turns what the speaker pin did into sound.

The signal is the pin's duty, less what lies below any small speaker's range: the amplifier's
coupling capacitors block that. A jump in the pin's level is heard as the click that it is.
I2S samples are scaled to match: their whole range is the whole of the duty's.
"""

import functools
import wave
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from motherdog_tools.host.errors import BadInput
from motherdog_tools.host.userfiles import replacing

if TYPE_CHECKING:
    from motherdog_tools.virtual.parts.sound.loudspeaker import Take

RATE_HZ = 22_050
MAX_MINUTES = 60
COUPLING_HZ = 150
FULL_SCALE = 1.5  # The pin's whole swing is 1, so this leaves room for the filter's overshoot.
_RING_S = 0.05  # The filter has died away by then.
_BLOCK_SAMPLES = 30 * RATE_HZ

Samples = NDArray[np.float64]


def check_length(time_us: int) -> None:
    if time_us > MAX_MINUTES * 60_000_000:
        raise BadInput(
            f"the WAV could last {time_us / 60e6:,.0f} minutes, and the limit is {MAX_MINUTES}. "
            "Shorten the run, or leave out --wav."
        )


@functools.lru_cache(maxsize=256)
def _heard(levels: bytes, period: int, rate_hz: int, duty_before: float) -> tuple[Samples, float]:
    """Return what these levels add to the sound, and the duty that they leave the pin at."""
    if period:
        duty = np.minimum(np.frombuffer(levels, "<u2") / period, 1.0)
    else:
        duty = np.append(np.frombuffer(levels, "<i2") / 0x10000, 0.0)
    # Filter the steps and not the levels: they end, while a level that is left standing does not.
    steps = np.diff(duty, prepend=duty_before)
    if not steps.any():
        return np.zeros(0), duty_before
    count = len(steps) + round(_RING_S * rate_hz)
    hz = np.fft.rfftfreq(count, 1 / rate_hz)[1:]
    s = 1j * hz / COUPLING_HZ
    response = s * s / (s * s + np.sqrt(2) * s + 1) / (1 - np.exp(-2j * np.pi * hz / rate_hz))
    spectrum = np.fft.rfft(steps, count) * np.concatenate([[0], response])
    resampled = round(count * RATE_HZ / rate_hz)
    return np.fft.irfft(spectrum, resampled) * resampled / count, float(duty[-1])


def pieces(tape: "Sequence[Take]") -> Iterator[tuple[int, Samples]]:
    """Yield each take's first sample number and its sound, from -1 to 1. They may overlap."""
    duty = 0.0
    for index, (time_us, rate_hz, period, levels) in enumerate(tape):
        if not rate_hz:
            levels, rate_hz = levels[:2], RATE_HZ
        elif index + 1 < len(tape):
            levels = levels[: 2 * ((tape[index + 1][0] - time_us) * rate_hz // 1_000_000)]
        if levels:
            samples, duty = _heard(levels, period, rate_hz, duty)
            yield time_us * RATE_HZ // 1_000_000, samples * FULL_SCALE


def _blocks(tape: "Sequence[Take]", end_us: int) -> Iterator[Samples]:
    total = end_us * RATE_HZ // 1_000_000
    coming = pieces(tape)
    sounding: list[tuple[int, Samples]] = []
    for start in range(0, total, _BLOCK_SAMPLES):
        block = np.zeros(min(_BLOCK_SAMPLES, total - start))
        end = start + len(block)
        while (not sounding or sounding[-1][0] < end) and (piece := next(coming, None)):
            sounding.append(piece)
        for at, samples in sounding:
            part = samples[max(0, start - at) : max(0, end - at)]
            block[max(0, at - start) :][: len(part)] += part
        sounding = [(at, samples) for at, samples in sounding if at + len(samples) > end]
        yield block


def render(tape: "Sequence[Take]", end_us: int) -> Samples:
    return np.concatenate([np.zeros(0), *_blocks(tape, end_us)])


def write_wav(path: Path, tape: "Sequence[Take]", end_us: int) -> None:
    check_length(end_us)
    with replacing(path) as draft, draft.open("wb") as file, wave.open(file, "wb") as wav:
        wav.setparams((1, 2, RATE_HZ, end_us * RATE_HZ // 1_000_000, "NONE", ""))
        for block in _blocks(tape, end_us):
            wav.writeframesraw(np.round(np.clip(block, -1, 1) * 32767).astype(np.int16).tobytes())
