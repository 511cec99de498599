"""Decoding a recording with FFmpeg, through PyAV, onto the timeline that a player shows.

A file that is proved to lack some of its sound is refused. Any lesser doubt becomes a note.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, groupby
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from motherdog_tools.host.errors import BadInput
from motherdog_tools.sound import container
from motherdog_tools.sound.levels import BARK_RATE_HZ
from motherdog_tools.sound.limits import MAX_MINUTES, MAX_SAMPLES, MAX_TRACKS, RATES_HZ

Channels = NDArray[np.float32]  # Each sample has a row, and each channel has a column.

# An encoder's padding can make the samples differ this much from the promised length.
_SLACK_S = 0.15
_ROUNDING_S = 0.002
_JITTER_S = 0.05  # A timestamp that is later than this follows a real gap.
_RESTART_S = 0.25  # A timestamp that is earlier than this is from another clock.
# FFmpeg reads ahead as it opens these. In opening other formats it complains only of their tags.
_READ_AHEAD = ("flv", "matroska", "mpegts", "ogg")


@dataclass(frozen=True)
class Part:
    """The stretch of a recording to use."""

    from_s: float = 0
    to_s: float = math.inf
    track: int | None = None  # Tracks count from 1, and None accepts any.


@dataclass(frozen=True)
class Track:
    number: int
    out_of: int
    channels: Channels  # They are resampled to BARK_RATE_HZ.
    notes: list[str]


def decode(path: Path, part: Part) -> Iterator[Track]:
    """Yield this part of each of the file's sound tracks."""
    called_mp3 = path.suffix.lower() == ".mp3"
    with container.open_file(path) as file:
        with container.open_container(file, called_mp3) as (box, _):
            numbers = _tracks_to_read(path, box, part.track)
        for number in numbers:
            with container.open_container(file, called_mp3) as (box, log):
                streams = box.streams.audio
                reader = _Reader(path, file, box, streams[number - 1], log)
                track = Track(number, len(streams), reader.read(part), reader.notes)
            yield track


def _tracks_to_read(path: Path, box: InputContainer, chosen: int | None) -> list[int]:
    # A phone may add a second, spatial track, for which there is no decoder.
    numbers = [n for n, stream in enumerate(box.streams.audio, 1) if stream.codec_context]
    if not numbers:
        raise BadInput(f"{path} has no sound that can be read. Give a recording with sound.")
    if chosen is None and len(numbers) > MAX_TRACKS:
        raise BadInput(f"{path} is past the limit of {MAX_TRACKS} sound tracks. Give --track.")
    if chosen is None:
        return numbers
    if chosen not in numbers:
        choices = " or ".join(map(str, numbers[:MAX_TRACKS]))
        raise BadInput(f"{path} has no track {chosen} that can be read. Give --track {choices}.")
    return [chosen]


class _Reader:
    """Reads one track, once."""

    def __init__(
        self,
        path: Path,
        file: BinaryIO,
        box: InputContainer,
        stream: av.AudioStream,
        log: container.Log,
    ) -> None:
        self.notes: list[str] = []
        self._path, self._file, self._box, self._stream, self._log = path, file, box, stream, log
        self._kind, self._codec = container.kind(box), stream.codec_context
        self._promised_s = container.promised_end_s(file, box, log, stream)
        self._clock_s = 0.0  # The latest frame ends at this time on a player's clock.
        # At these times FFmpeg met something that it could not read.
        self._damage_s: list[float] = []
        self._lost_s: list[tuple[float, float]] = []  # The damage left these gaps.
        self._restarts_s: list[float] = []  # At these times the timestamps went back.
        self._has_gaps = False

    def read(self, part: Part) -> Channels:
        self._check_size(min(self._promised_s, part.to_s) - part.from_s, self._codec.channels)
        first, blocks, end_s = round(part.from_s * BARK_RATE_HZ), [], 0.0
        for at, block in self._blocks():
            end_s = min((at + len(block)) / BARK_RATE_HZ, part.to_s)
            self._check_size(end_s - part.from_s, block.shape[1])
            if at + len(block) > first:
                blocks.append((at - first, block))
            if end_s == part.to_s:
                break
        for start_s, stop_s in self._lost_s:
            if start_s < part.to_s and stop_s > part.from_s:
                raise self._refusal(
                    start_s, f", or use what follows with --from {stop_s + 0.05:.1f}"
                )
        if end_s < part.to_s:
            self._check_the_end()
            if first and not blocks:
                raise BadInput(
                    f"the sound of {self._path} lasts only {end_s:.2f} s. Give an earlier --from."
                )
        self._note_doubts(part)
        return _lay_out(blocks, max(0, round(end_s * BARK_RATE_HZ) - first))

    def _note_doubts(self, part: Part) -> None:
        if self._restarts_s:
            self.notes.append(
                f"the clock in {self._path} goes back at {self._restarts_s[0]:.2f} s. "
                "Nothing was left out, but later times may differ from a player's."
            )
        if self._damage_s and self._damage_s[0] < part.to_s:
            self.notes.append(
                f"{self._path} may be cut off or damaged at {self._damage_s[0]:.2f} s. "
                "Some sound may be missing there, and any later times may be early."
            )
        elif self._has_gaps and self._kind == "ogg":  # It times only its pages, not their packets.
            self.notes.append(
                f"{self._path} has gaps, and does not say just where. "
                "Its times may be wrong, so listen to what you get."
            )

    def _check_the_end(self) -> None:
        end_s = self._clock_s
        short = end_s < self._promised_s - _SLACK_S
        exact = abs(end_s - self._promised_s) < _ROUNDING_S
        if self._kind == "ogg":  # Its length is only that of the pages that are there.
            self._has_gaps |= short
            if not self._damage_s and container.has_a_broken_page(self._file):
                raise self._refusal(end_s)
        elif short:
            raise self._refusal(min([end_s, *self._damage_s]))
        elif self._kind == "flac" and exact and not self._has_gaps:
            self._damage_s.clear()  # Every sample is there, so FFmpeg met only a tag.
        elif end_s < self._promised_s - _ROUNDING_S and not self._codec.codec.lossy:
            self._damage_s.append(end_s)  # It has no padding to explain that.
        elif container.holds_more(self._box, self._stream, end_s):
            self._damage_s.append(end_s)
        if end_s and not self._promised_s and not self._damage_s:
            self.notes.append(
                f"{self._path} does not say how long it is. It was read to its end, at "
                f"{end_s:.2f} s. If you recorded more, copy it from the recorder again."
            )

    def _refusal(self, good_s: float, otherwise: str = "") -> BadInput:
        to_s = math.floor(10 * good_s - 0.5) / 10  # Rounding down keeps clear of the broken frame.
        return BadInput(
            f"{self._path} is cut off or damaged at {good_s:.2f} s. Copy it from the recorder again"
            + (f", or use what comes before with --to {to_s:g}" if to_s > 0 else "")
            + f"{otherwise}."
        )

    def _blocks(self) -> Iterator[tuple[int, Channels]]:
        """Yield each block of sound, after the number of the sample at which it starts."""
        # Recordings that were joined end to end can change their rate and channels midway.
        runs = groupby(
            self._frames(),
            lambda each: (each[0], each[1].sample_rate, each[1].layout.name, each[1].format.name),
        )
        at = 0
        for (start_s, rate_hz, _, _), run in runs:
            if not RATES_HZ[0] <= rate_hz <= RATES_HZ[1]:
                raise BadInput(
                    f"{self._path} has {rate_hz:,} samples a second, outside the limits of "
                    f"{RATES_HZ[0]:,} to {RATES_HZ[1]:,}. Export it at 44,100."
                )
            resampler = av.AudioResampler("flt", rate=BARK_RATE_HZ)
            at = max(at, round(start_s * BARK_RATE_HZ))
            for frame in chain((frame for _, frame in run), [None]):  # None flushes the resampler.
                for done in resampler.resample(frame):
                    yield at, np.asarray(done.to_ndarray(), np.float32).reshape(done.samples, -1)
                    at += done.samples

    def _frames(self) -> Iterator[tuple[float, av.AudioFrame]]:
        """Yield each frame, after the time at which its unbroken run of sound starts."""
        zero_s, run_s = container.zero_s(self._box), 0.0
        # Damage that FFmpeg met while it opened the file lies at the first gap, or at the end.
        unplaced = self._complained() and self._kind in _READ_AHEAD
        for frame in self._decoded():
            late_s = 0 if frame.time is None else frame.time - zero_s - self._clock_s
            if late_s > _JITTER_S:  # A recorder may send nothing while all is quiet.
                if unplaced or (self._damage_s and self._damage_s[-1] > self._clock_s - _SLACK_S):
                    self._lost_s.append((self._clock_s, self._clock_s + late_s))
                unplaced, self._has_gaps = False, True
                run_s = self._clock_s = self._clock_s + late_s
            elif late_s < -_RESTART_S:
                zero_s += late_s  # Nothing is dropped to catch up.
                self._restarts_s.append(self._clock_s)
            self._clock_s += frame.samples / frame.sample_rate
            yield run_s, frame
        if unplaced:
            self._damage_s.append(self._clock_s)

    def _decoded(self) -> Iterator[av.AudioFrame]:
        for packet in self._box.demux(self._stream):
            try:
                frames, failed = packet.decode(), False
            except av.FFmpegError:
                frames, failed = [], True
            if self._complained() or failed or packet.is_corrupt:
                self._damage_s.append(self._clock_s)
            yield from frames

    def _complained(self) -> bool:
        """Return whether FFmpeg has logged an error in the file's layout since it was asked."""
        sources = {
            source
            for level, source, text in self._log
            if level <= av.logging.ERROR or "corrupt" in text
        }
        self._log.clear()
        return self._box.format.name in sources

    def _check_size(self, length_s: float, channels: int) -> None:
        if length_s > MAX_MINUTES * 60 + _SLACK_S:
            limit = f"{MAX_MINUTES} minutes"
        elif length_s * BARK_RATE_HZ * channels > MAX_SAMPLES:
            limit = f"{MAX_SAMPLES // BARK_RATE_HZ // channels} s for {channels} channels"
        else:
            return
        raise BadInput(
            f"{self._path} is past the limit of {limit}. Choose a part with --from and --to."
        )


def _lay_out(blocks: list[tuple[int, Channels]], length: int) -> Channels:
    """Put each block in its place, with silence between. Any may overhang an end."""
    width = max((block.shape[1] for _, block in blocks), default=1)
    channels = np.zeros((length, width), np.float32)
    for at, block in blocks:
        inside = block[max(0, -at) : max(0, length - at), np.arange(width) % block.shape[1]]
        channels[max(0, at) :][: len(inside)] = inside
    return channels
