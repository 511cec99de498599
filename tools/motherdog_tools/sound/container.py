"""Opening a recording with FFmpeg, and asking it how much sound the file promises."""

import errno
import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any, BinaryIO

import av
from av.container import InputContainer

from motherdog_tools.host.errors import BadInput
from motherdog_tools.host.userfiles import read_bytes
from motherdog_tools.sound.limits import MAX_FILE_BYTES, MAX_MINUTES

Log = list[tuple[int, str, str]]  # Each message has a level, a source and a text.

# FFmpeg would follow a playlist to other files and to URLs. So it gets an open file, may take it
# only for one of these self-contained formats, and has no protocol with which to open another.
_FORMATS = "aac,aiff,amr,asf,au,avi,caf,flac,flv,matroska,mov,mp3,mpeg,mpegts,ogg,w64,wav,wv"
_OPTIONS = {"format_whitelist": _FORMATS, "protocol_whitelist": "none"}
# Before PyAV 19, a tag that is not UTF-8 is an error unless we ask.
_ANY_TAGS: Any = {"metadata_errors": "replace"} if int(av.__version__.split(".")[0]) < 19 else {}
_LENGTH_IS_A_GUESS = ("aac", "amr", "asf", "avi", "flv", "mpeg", "mpegts")
_STARTS_AT_ZERO = ("matroska", "mov")  # The clocks of other formats may start anywhere.
_MAX_PIPED_BYTES = 100_000_000  # A pipe must be held in memory.
_UNKNOWN_BYTES = 0x7F000000  # A streaming recorder leaves about 2 or 4 GB as a WAV's size.
_TAG_BYTES = 40_000  # A recorder's tags and padding take less than this.
_LONGEST_OGG_PAGE_BYTES = 65_307  # The limit is from RFC 3533, section 6.


@contextmanager
def open_file(path: Path) -> Iterator[BinaryIO]:
    """Any error from FFmpeg, while the file is open, becomes a refusal."""
    with _seekable(path) as file:
        try:
            yield file
        except av.FFmpegError:
            file.seek(0)
            if file.read(8)[4:] == b"ftyp":  # An M4A or a video keeps its index at its end.
                raise BadInput(
                    f"{path} is cut off or damaged, or it is a photo. Copy it from the phone again."
                )
            raise BadInput(
                f"{path} is not a sound file, or it is cut off or damaged. Give the recording "
                "itself, such as an M4A, MP3, WAV or video, and not a playlist or a link."
            )


@contextmanager
def open_container(
    file: BinaryIO, called_mp3: bool = False, padded: bool = False
) -> Iterator[tuple[InputContainer, Log]]:
    """Also give FFmpeg's log as it grows, which is all that shows some kinds of damage."""
    level, skips = av.logging.get_level(), av.logging.get_skip_repeated()
    av.logging.set_level(av.logging.WARNING)
    av.logging.set_skip_repeated(False)
    opened = partial(av.open, mode="r", container_options=_OPTIONS, **_ANY_TAGS)
    try:
        with av.logging.Capture() as log:
            try:
                box = opened(_nameless(file, padded))
            except av.FFmpegError:
                if not called_mp3:
                    raise
                box = opened(_nameless(file, padded), format="mp3")  # It has no fixed start.
            with box:
                yield box, log
    finally:
        av.logging.set_level(level)
        av.logging.set_skip_repeated(skips)


def kind(box: InputContainer) -> str:
    return box.format.name.split(",")[0]


def zero_s(box: InputContainer) -> float:
    """Return the timestamp at which a player shows 0:00."""
    start_s = (box.start_time or 0) / av.time_base
    from_a_broadcast = start_s > MAX_MINUTES * 60
    return 0 if kind(box) in _STARTS_AT_ZERO and not from_a_broadcast else start_s


def promised_end_s(file: BinaryIO, box: InputContainer, log: Log, stream: av.AudioStream) -> float:
    """Return the player's time at which the file says that this track ends, or 0 if it does not."""
    length_s = _seconds(stream, stream.duration)
    if kind(box) == "wav":  # FFmpeg believes a WAV's header only if the file looks long enough.
        with _looking_longer(file) as (longer, _):
            length_s = _seconds(stream, longer.streams[stream.index].duration)
        return length_s if _bytes(stream, length_s) < 0.99 * _UNKNOWN_BYTES else 0
    guessed = kind(box) == "mp3" and any("Estimating duration" in text for _, _, text in log)
    if guessed or kind(box) in _LENGTH_IS_A_GUESS:
        return 0
    if length_s:
        return _seconds(stream, stream.start_time) + length_s - zero_s(box)
    return max(0, (box.duration or 0) / av.time_base - zero_s(box)) if len(box.streams) == 1 else 0


def holds_more(box: InputContainer, stream: av.AudioStream, length_s: float) -> bool:
    """A recorder that crashes leaves a header that promises too little, and FFmpeg stops there."""
    plain = kind(box) in ("aiff", "wav") and stream.codec_context.name.startswith("pcm")
    has_a_picture = len(box.streams) > 1
    return plain and not has_a_picture and (box.size or 0) > _bytes(stream, length_s) + _TAG_BYTES


def has_a_broken_page(file: BinaryIO) -> bool:
    """FFmpeg drops an Ogg file's unfinished page in silence. Padded out, it fails its checksum."""
    with _looking_longer(file) as (box, log):
        with suppress(av.FFmpegError):  # Reading may fail when it reaches the padding.
            for _ in box.demux():
                pass
        return any("CRC" in text for _, _, text in log)


@contextmanager
def _looking_longer(file: BinaryIO) -> Iterator[tuple[InputContainer, Log]]:
    at = file.tell()  # Another container is reading it.
    with open_container(file, padded=True) as opened:
        yield opened
    file.seek(at)


def _seconds(stream: av.AudioStream, ticks: int | None) -> float:
    return float((ticks or 0) * (stream.time_base or 0))


def _bytes(stream: av.AudioStream, length_s: float) -> float:
    return length_s * (stream.codec_context.bit_rate or 0) / 8


def _nameless(file: BinaryIO, padded: bool) -> Any:
    """FFmpeg is not told the file's name, because it would believe a wrong ending.

    A padded file claims to be huge, and runs on for a while in zeros.
    """
    size = file.seek(0, io.SEEK_END)
    file.seek(0)

    def seek(offset: int, whence: int = io.SEEK_SET) -> int:
        if padded and whence == io.SEEK_END:
            offset, whence = max(size, _UNKNOWN_BYTES) + offset, io.SEEK_SET
        try:
            return file.seek(offset, whence)
        except (OSError, ValueError):  # A damaged file can point anywhere.
            return -errno.EINVAL

    def read_on(count: int) -> bytes:
        at = file.tell()
        data = file.read(count).ljust(min(count, size + _LONGEST_OGG_PAGE_BYTES - at), b"\0")
        file.seek(at + len(data))
        return data

    return SimpleNamespace(read=read_on if padded else file.read, seek=seek, tell=file.tell)


def _seekable(path: Path) -> BinaryIO:
    try:
        if path.is_file():
            if path.stat().st_size > MAX_FILE_BYTES:
                raise BadInput(
                    f"{path} is over the limit of {MAX_FILE_BYTES // 10**9} GB. Trim it first."
                )
            return path.open("rb")
    except OSError:
        pass  # read_bytes will explain the failure.
    return io.BytesIO(read_bytes(path, "recording", _MAX_PIPED_BYTES))
