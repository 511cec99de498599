"""Plays sound aloud without waiting, by whatever means this computer has."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

Start = Callable[[Path], object]

_PROGRAMS = ("afplay", "paplay", "pw-play", "aplay")


def _through_portaudio() -> Start | None:
    try:
        import sounddevice

        sounddevice.check_output_settings()
    except Exception:  # The library, PortAudio or a device is missing.
        return None

    def play(path: Path) -> None:
        import wave

        import numpy as np

        with wave.open(str(path)) as wav:
            samples = np.frombuffer(wav.readframes(wav.getnframes()), np.int16)
            sounddevice.play(samples, wav.getframerate())

    return play


def find_player() -> Callable[[Path], bool] | None:
    """Return a function that starts a WAV file and says whether it could, or None if none can."""
    start = _find_means()
    if start is None:
        return None

    def play(path: Path) -> bool:
        try:
            start(path)
        except Exception:  # Each means has its own error for a device that has gone.
            return False
        return True

    return play


def _find_means() -> Start | None:
    if play := _through_portaudio():
        return play
    if sys.platform == "win32":
        import winsound

        return lambda path: winsound.PlaySound(
            str(path), winsound.SND_FILENAME | winsound.SND_ASYNC
        )
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if program is None:
        return None
    quiet = subprocess.DEVNULL
    return lambda path: subprocess.Popen([program, path], stdin=quiet, stdout=quiet, stderr=quiet)
