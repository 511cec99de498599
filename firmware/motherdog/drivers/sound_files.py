"""Loads each sound: the family's own, or else a built-in one, or else one that she computes."""

import os

from motherdog import files, woof
from motherdog.roll import pick
from motherdog.sound_queue import BARK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Sound = tuple[memoryview, int]  # It has levels, which the next load overwrites, and a rate.

_SHIFT_PERCENT = 4  # If she has only one bark, every second one is this much higher in pitch.

# The buffer is claimed early, because later the heap may have no free block this large.
_buffer = memoryview(bytearray(2 * woof.MAX_SAMPLES))


def sounds_in(folder: str) -> "list[str]":
    try:
        names = [name for name in os.listdir(folder) if name.endswith(woof.SUFFIX)]
        return sorted([name for name in names if not name.startswith(".")])  # A Mac adds these.
    except OSError:
        return []


class SoundFiles:
    def __init__(self, random_byte: "Callable[[], int]", log: "Callable[[str], None]") -> None:
        self._random_byte, self._log = random_byte, log
        self._voice = sounds_in(files.VOICE)
        self._folder = files.VOICE  # Her barks come from here, until no good one is left.
        self._barks = [name for name in self._voice if name.startswith(BARK)]
        self._last_bark = ""
        self._shifted = False
        self._use_our_barks_if_none()

    def cue(self, name: str) -> "Sound":
        name += woof.SUFFIX
        found = self.load(files.VOICE, name) if name in self._voice else None
        return found or self.load(files.SOUNDS, name) or self._fallback(False)

    def bark(self) -> "Sound":
        """Return a random bark, but not the previous one if she has another. Skip damaged files."""
        found = None
        while not found:
            names = [name for name in self._barks if name != self._last_bark] or self._barks
            name = names[pick(len(names), self._random_byte)] if names else ""
            found = self.load(self._folder, name) if name else self._fallback(True)
            if not found:
                self._barks.remove(name)
                self._use_our_barks_if_none()
        self._shifted = name == self._last_bark and not self._shifted
        self._last_bark = name
        return found[0], found[1] * (100 + _SHIFT_PERCENT * self._shifted) // 100

    def load(self, folder: str, name: str) -> "Sound | None":
        """Return None, and log why, if the file cannot be played."""
        path = f"{folder}/{name}"
        try:
            with open(path, "rb") as file:
                header = file.read(woof.HEADER_BYTES)
                levels = _buffer[: file.readinto(_buffer)]
            return levels, woof.check(header, levels)
        except (OSError, ValueError) as error:
            why = error if isinstance(error, ValueError) else "missing or unreadable"
            voice = ", with --voice if it is your own" if folder != files.BARKS else ""
            self._log(f"{path}: {why}. Flash her again{voice}.")
            return None

    def _use_our_barks_if_none(self) -> None:
        if not self._barks and self._folder == files.VOICE:
            self._folder, self._barks = files.BARKS, sounds_in(files.BARKS)
            if not self._barks:
                self._log(f"{files.BARKS}: missing or empty. Flash her again.")

    def _fallback(self, bark: bool) -> "Sound":
        from motherdog.fallback_sounds import RATE_HZ, beep, yap

        return memoryview(yap() if bark else beep()), RATE_HZ
