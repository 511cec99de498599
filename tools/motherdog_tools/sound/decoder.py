"""Decoding the sound in any file that a phone or a recorder saves, with FFmpeg through PyAV."""

import errno
import io
import math
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, groupby
from pathlib import Path
from types import SimpleNamespace
from typing import Any, BinaryIO

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from motherdog_tools.errors import BadInput
from motherdog_tools.sound.levels import BARK_RATE_HZ
from motherdog_tools.sound.limits import MAX_FILE_BYTES, MAX_MINUTES, MAX_SAMPLES, RATES_HZ
from motherdog_tools.userfiles import read_bytes

Channels = NDArray[np.float32]  # one row for each sample, and one column for each channel

# FFmpeg would follow a playlist to other files and to URLs. So it gets an open file, may take it
# only for one of these self-contained formats, and has no protocol with which to open another.
_FORMATS = "aac,aiff,amr,asf,au,avi,caf,flac,flv,matroska,mov,mp3,mpeg,mpegts,ogg,w64,wav,wv"
_OPTIONS = {"format_whitelist": _FORMATS, "protocol_whitelist": "none"}
# Before PyAV 19, a tag that is not UTF-8 is an error unless we ask.
_ANY_TAGS: Any = {"metadata_errors": "replace"} if int(av.__version__.split(".")[0]) < 19 else {}
_LENGTH_IS_A_GUESS = ("aac", "amr", "asf", "avi", "flv", "mp3", "mpeg", "mpegts")
_SLACK_S = 0.15  # between a stated length and the samples, from an encoder's padding
_MAX_PIPED_BYTES = 100_000_000  # a pipe must be held in memory
_UNKNOWN_BYTES = 0x7F000000  # a streaming recorder leaves about 2 or 4 GB as a WAV's size
_MOST_CHUNKS = 1000


@dataclass(frozen=True)
class Part:
    """The stretch of a recording to use."""

    from_s: float = 0
    to_s: float = math.inf


def decode(path: Path, part: Part) -> Channels:
    """Return every channel of this part of the file's sound, at BARK_RATE_HZ."""
    with _open(path) as file:
        wav_bytes, wav_is_cut = _wav_size(file)
        if wav_bytes == 0:
            return np.zeros((0, 1), np.float32)  # FFmpeg would play its tags
        try:
            with _container(file, path.suffix.lower() == ".mp3") as box:
                return _Track(path, box, wav_is_cut).read(part)
        except av.FFmpegError:
            file.seek(0)
            if file.read(8)[4:] == b"ftyp":  # an M4A or a video keeps its index at its end
                raise BadInput(
                    f"{path} is cut off or damaged, or it is a photo. Copy it from the phone again."
                )
            raise BadInput(
                f"{path} is not a sound file, or it is cut off or damaged. Give the recording "
                "itself, such as an M4A, MP3, WAV or video, and not a playlist or a link."
            )


def _container(file: BinaryIO, called_mp3: bool) -> InputContainer:
    """FFmpeg is not told the file's name, because it would believe a wrong ending."""

    def seek(offset: int, whence: int = io.SEEK_SET) -> int:
        try:
            return file.seek(offset, whence)
        except (OSError, ValueError):  # a damaged file can point anywhere
            return -errno.EINVAL

    nameless: Any = SimpleNamespace(read=file.read, seek=seek, tell=file.tell)
    opened = partial(av.open, nameless, "r", container_options=_OPTIONS, **_ANY_TAGS)
    try:
        return opened()
    except av.FFmpegError:
        if not called_mp3:
            raise
    file.seek(0)
    return opened(format="mp3")  # which has no fixed start to know it by


class _Track:
    def __init__(self, path: Path, box: InputContainer, is_cut: bool) -> None:
        # A phone may add a second, spatial track, for which there is no decoder.
        playable = [stream for stream in box.streams.audio if stream.codec_context]
        if not playable:
            raise BadInput(f"{path} has no sound that can be read. Give a recording with sound.")
        self._path, self._box, self._stream, self._is_cut = path, box, playable[0], is_cut
        self._damaged = False
        self._clock_s = 0.0  # the latest timestamp, which runs on through a gap in the sound

    def read(self, part: Part) -> Channels:
        stated_s = self._stated_s()
        self._check_size(min(stated_s, part.to_s) - part.from_s, self._stream.channels)
        blocks, at, first = [], 0, round(part.from_s * BARK_RATE_HZ)
        for block in self._blocks():
            at += len(block)
            if at > first:
                blocks.append(block[max(0, len(block) - (at - first)) :])
            self._check_size(min(at / BARK_RATE_HZ, part.to_s) - part.from_s, block.shape[1])
            if at >= part.to_s * BARK_RATE_HZ:
                return _join(blocks)[: round(part.to_s * BARK_RATE_HZ) - first]
        length_s = at / BARK_RATE_HZ
        if self._is_cut or self._ends_early(length_s, stated_s):
            raise BadInput(
                f"{self._path} is cut off or damaged. Copy it from the recorder again"
                + (f", or use what there is with --to {int(length_s)}." if length_s > 1 else ".")
            )
        if first and not blocks:
            raise BadInput(f"{self._path} lasts only {length_s:.2f} s. Give an earlier --from.")
        return _join(blocks)

    def _stated_s(self) -> float:
        """Return the length that the file promises, or 0 if it promises none."""
        stream, box = self._stream, self._box
        length_s = float((stream.duration or 0) * (stream.time_base or 0))
        overruns = length_s * (stream.bit_rate or 0) / 8 > 1.01 * (box.size or 0)
        if box.format.name == "mp3" and overruns:
            return length_s  # it is from a header: a guess would have fitted the file's size
        if box.format.name in _LENGTH_IS_A_GUESS:
            return 0
        return length_s or ((box.duration or 0) / av.time_base if len(box.streams) == 1 else 0)

    def _ends_early(self, length_s: float, stated_s: float) -> bool:
        reached_s = length_s if self._damaged else max(length_s, self._clock_s)
        return reached_s < stated_s - _SLACK_S

    def _blocks(self) -> Iterator[Channels]:
        """Recordings that were joined end to end can change their rate and channels midway."""
        runs = groupby(self._frames(), lambda f: (f.sample_rate, f.layout.name, f.format.name))
        for (rate_hz, _, _), frames in runs:
            if not RATES_HZ[0] <= rate_hz <= RATES_HZ[1]:
                raise BadInput(
                    f"{self._path} has {rate_hz:,} samples a second, outside the limits of "
                    f"{RATES_HZ[0]:,} to {RATES_HZ[1]:,}. Export it at 44,100."
                )
            resampler = av.AudioResampler("flt", rate=BARK_RATE_HZ)
            for frame in chain(frames, [None]):  # None flushes it
                for done in resampler.resample(frame):
                    yield np.asarray(done.to_ndarray(), np.float32).reshape(done.samples, -1)

    def _frames(self) -> Iterator[av.AudioFrame]:
        for packet in self._box.demux(self._stream):
            try:
                frames = packet.decode()
            except av.FFmpegError:  # often only a tag or padding; the length will tell
                self._damaged = True
                continue
            for frame in frames:
                assert isinstance(frame, av.AudioFrame)
                self._clock_s = (frame.time or 0) + frame.samples / frame.sample_rate
                yield frame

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


def _join(blocks: list[Channels]) -> Channels:
    width = max((block.shape[1] for block in blocks), default=1)
    widened = [block[:, np.arange(width) % block.shape[1]] for block in blocks]
    return np.concatenate([np.zeros((0, width), np.float32), *widened])


def _open(path: Path) -> BinaryIO:
    try:
        if path.is_file():
            if path.stat().st_size > MAX_FILE_BYTES:
                raise BadInput(
                    f"{path} is over the limit of {MAX_FILE_BYTES // 10**9} GB. Trim it first."
                )
            return path.open("rb")
    except OSError:
        pass  # read_bytes explains
    return io.BytesIO(read_bytes(path, "recording", _MAX_PIPED_BYTES))


def _wav_size(file: BinaryIO) -> tuple[int | None, bool]:
    """Return a WAV's stated bytes of sound, and whether some are missing: FFmpeg does not say."""
    total = file.seek(0, io.SEEK_END)
    try:
        file.seek(0)
        riff, whole, wave = struct.unpack("<4sI4s", file.read(12))
        for _ in range(_MOST_CHUNKS if (riff, wave) == (b"RIFF", b"WAVE") else 0):
            name, size = struct.unpack("<4sI", file.read(8))
            if name == b"data":
                never_filled_in = size >= _UNKNOWN_BYTES or (not size and whole + 8 != total)
                return (None, False) if never_filled_in else (size, file.tell() + size > total)
            file.seek(size + size % 2, io.SEEK_CUR)
    except struct.error:
        pass  # FFmpeg will judge it
    finally:
        file.seek(0)
    return None, False
