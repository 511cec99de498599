"""Names a sound from its samples as they come, whatever their gain, offset or repetition.

A contour is the run of rises and falls from each sample to the next different one.
"""

from array import array

from motherdog_tools.virtual.parts.sound.ear import PITCH_PERCENT, UNKNOWN, WRONG_PITCH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from motherdog_tools.virtual.parts.sound.ear import Sound

CUT = "cut"
_ENOUGH_MOVES = 24
_GLIDE_MS = 25  # This much may be left off each end of a sound.

_contours: "dict[bytes, bytes]" = {}


def _moves(samples: "Iterable[int]", last: int) -> bytes:
    moves = bytearray()
    for sample in samples:
        if sample != last:
            moves.append(sample > last)
            last = sample
    return bytes(moves)


def _contour(levels: bytes) -> bytes:
    if levels not in _contours:
        _contours[levels] = _moves(array("H", levels), 0)
    return _contours[levels]


class Match:
    def __init__(self, sounds: "list[Sound]") -> None:
        self._sounds = sounds  # These are the sounds that it could still be.
        self._heard = b""
        self._last: int | None = None
        self._following = True  # This stays true until it can be none of them.

    def add(self, samples: "array[int]") -> None:
        self._heard += _moves(samples, samples[0] if self._last is None else self._last)
        self._last = samples[-1]
        if self._following and (len(self._sounds) > 1 or not self.sure()):
            # The last move may be the one into silence.
            sounds = [each for each in self._sounds if self._heard[:-1] in _contour(each.levels)]
            self._sounds, self._following = sounds or self._sounds, bool(sounds)

    def sure(self) -> "Sound | None":
        """Return the sound, or one of the same name, once it can be no other."""
        names = {sound.name for sound in self._sounds}
        known = self._following and len(names) == 1 and len(self._heard) >= _ENOUGH_MOVES
        return self._sounds[0] if known else None

    def verdict(self, lasted_ms: int) -> "tuple[Sound, str]":
        """Judge a sound at its end. The flaw is empty if all of it was played, and rightly."""
        flaws = ("", CUT, WRONG_PITCH, UNKNOWN)
        judged = [(sound, self._judge(sound, lasted_ms)) for sound in self._sounds]
        return min(judged, key=lambda pair: flaws.index(pair[1]))

    def _judge(self, sound: "Sound", lasted_ms: int) -> str:
        contour, heard = _contour(sound.levels), self._heard[:-1]
        glide_bytes = 2 * (_GLIDE_MS * sound.rate_hz // 1000)
        if heard not in contour:  # A cut sound may still end in a glide to silence.
            return CUT if heard.rstrip(heard[-1:]) in contour else UNKNOWN
        if _contour(sound.levels[glide_bytes:-glide_bytes])[1:] not in heard:
            return CUT
        whole_ms = len(sound.levels) * 500 // sound.rate_hz
        spare_ms = whole_ms * PITCH_PERCENT // 100 + 1
        on_key = whole_ms - 2 * _GLIDE_MS - spare_ms <= lasted_ms <= whole_ms + spare_ms
        return "" if on_key else WRONG_PITCH
