"""Computes a yap or a beep, for when her sound files are missing or damaged.

The yap is her bark in miniature: an unsteady sawtooth through two resonances of the mouth.
Every value stays a small integer, so the arithmetic allocates nothing.
"""

from array import array

from motherdog.woof import FULL_LEVEL

RATE_HZ = 8000  # The lowest rate leaves the fewest samples to compute.

_MID = FULL_LEVEL // 2
_GLIDE_SAMPLES = 80  # The pin takes 10 ms between rest and the middle level.

_STEP_SAMPLES = 16  # Pitch and loudness change every 2 ms.
_STEPS = 88
# Each contour is (step, value) corners, joined by straight lines.
_PITCH_HZ = ((0, 255), (20, 465), (44, 750), (_STEPS, 350))
_LOUDNESS = ((0, 17), (12, 82), (28, 367), (44, 223), (68, 21), (_STEPS, 0))
_JITTER_PERCENT = 15
_SEED = 15
# A resonance of width w at f Hz is 256 * (2 r cos(2 pi f / rate), r * r), r = exp(-pi w / rate).
_THROAT = (373, 194)  # It is at 740 Hz, and 350 wide.
_MOUTH = (141, 210)  # It is at 1,600 Hz, and 250 wide.

_BEEP_SAMPLES = 800
_SINE = (0, 39, 55, 39, 0, -39, -55, -39)  # This is one period of 1 kHz.


def yap() -> bytes:
    """Return the levels of one bark."""
    buffer = array("H", bytes(2 * _STEPS * _STEP_SAMPLES))
    (throat_a, throat_b), (mouth_a, mouth_b) = _THROAT, _MOUTH
    phase = throat = throat_was = mouth = mouth_was = 0
    noise = _SEED
    for step in range(_STEPS):
        noise = noise * 75 % 65537  # This is Lehmer's random number generator.
        percent = 100 - _JITTER_PERCENT + noise % (2 * _JITTER_PERCENT + 1)
        turn = _along(_PITCH_HZ, step) * percent // 100 * 4096 // RATE_HZ
        loudness = _along(_LOUDNESS, step)
        for i in range(step * _STEP_SAMPLES, (step + 1) * _STEP_SAMPLES):
            phase = (phase + turn) & 4095
            saw = phase - 2048
            throat, throat_was = saw + ((throat * throat_a - throat_was * throat_b) >> 8), throat
            mouth, mouth_was = saw + ((mouth * mouth_a - mouth_was * mouth_b) >> 8), mouth
            level = _MID + (((throat - mouth) * loudness) >> 14)
            buffer[i] = 0 if level < 0 else FULL_LEVEL if level > FULL_LEVEL else level
    return _glide(buffer)


def beep() -> bytes:
    """Return the levels of a short steady tone."""
    buffer = array("H", bytes(2 * _BEEP_SAMPLES))
    for i in range(_BEEP_SAMPLES):
        buffer[i] = _MID + _SINE[i & 7]
    return _glide(buffer)


def _along(contour: "tuple[tuple[int, int], ...]", step: int) -> int:
    start, value = contour[0]
    for end, goal in contour:
        if step < end:
            return value + (goal - value) * (step - start) // (end - start)
        start, value = end, goal
    return value


def _glide(buffer: "array[int]") -> bytes:
    """Ease both ends to 0 along an S-curve, so that the speaker doesn't click."""
    samples = len(buffer)
    whole = _GLIDE_SAMPLES**3
    for i in range(_GLIDE_SAMPLES):
        part = i * i * (3 * _GLIDE_SAMPLES - 2 * i)
        buffer[i] = buffer[i] * part // whole
        buffer[samples - 1 - i] = buffer[samples - 1 - i] * part // whole
    return bytes(buffer)
