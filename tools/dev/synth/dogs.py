"""The three shipped dogs: a typical bark for each, and how its variants differ.

The values were tuned, within the range of real barks, against the YAMNet sound classifier.
"""

from dataclasses import replace

from dev.synth.bark import Bark
from motherdog_tools.image.voice import DEFAULT

_TYPICAL = {
    DEFAULT: Bark(
        seed=0,
        length_s=0.26,
        pitch_hz=580,
        pitch_start=0.45,
        pitch_end=0.9,
        pitch_top_share=0.43,
        jitter=0.11,
        growl=0.38,
        breath=0.2,
        onset=0.025,
        attack_s=0.075,
        decay_share=0.76,
        decay_power=2.6,
        formants_hz=(840, 1900, 2710),
        formant_gains=(1, -0.95, 0.22),
        formant_width=0.8,
        mouth_start=0.6,
        mouth_end=0.71,
        drive=1.3,
    ),
    "big": Bark(
        seed=0,
        length_s=0.21,
        pitch_hz=420,
        pitch_start=0.47,
        pitch_end=0.86,
        pitch_top_share=0.45,
        jitter=0.11,
        growl=0.62,
        breath=0.2,
        onset=0.027,
        attack_s=0.073,
        decay_share=0.82,
        decay_power=2,
        formants_hz=(630, 1020, 2600),
        formant_gains=(1, -1.2, 0.19),
        formant_width=0.51,
        mouth_start=0.69,
        mouth_end=0.72,
        drive=1.5,
    ),
    "small": Bark(
        seed=0,
        length_s=0.18,
        pitch_hz=800,
        pitch_start=0.45,
        pitch_end=0.56,
        pitch_top_share=0.55,
        jitter=0.14,
        growl=0.55,
        breath=0.12,
        onset=0.079,
        attack_s=0.061,
        decay_share=0.68,
        decay_power=2,
        formants_hz=(990, 2100, 3360),
        formant_gains=(1, -0.43, 0.03),
        formant_width=1.2,
        mouth_start=0.6,
        mouth_end=0.87,
        drive=3.5,
    ),
}

# A variant has a seed, and then its pitch, length and formants relative to the typical bark.
_VARIANTS = {
    DEFAULT: (
        (117, 1, 1, 1),
        (211, 0.88, 1.03, 0.95),
        (316, 1.12, 0.96, 1.04),
        (407, 0.94, 0.96, 1.02),
        (518, 1.06, 1.04, 0.97),
        (604, 0.87, 1, 0.98),
        (713, 1.16, 1, 1),
        (813, 0.98, 1.07, 0.93),
    ),
    "big": (
        (116, 1, 1, 1),
        (215, 0.9, 1.05, 0.96),
        (309, 1.08, 0.97, 1.03),
        (401, 0.95, 0.96, 1.02),
        (508, 1.04, 1.08, 0.97),
        (619, 0.86, 1.02, 0.99),
    ),
    "small": (
        (116, 1, 1, 1),
        (201, 0.94, 1.05, 0.96),
        (301, 1.1, 0.97, 1.03),
        (400, 0.97, 0.94, 1.02),
        (518, 1.05, 1.08, 0.97),
        (613, 1.15, 1.02, 1),
    ),
}


def barks(dog: str) -> list[Bark]:
    typical = _TYPICAL[dog]
    first_hz, second_hz, third_hz = typical.formants_hz
    return [
        replace(
            typical,
            seed=seed,
            pitch_hz=typical.pitch_hz * pitch,
            length_s=typical.length_s * length,
            formants_hz=(first_hz * formants, second_hz * formants, third_hz * formants),
        )
        for seed, pitch, length, formants in _VARIANTS[dog]
    ]
