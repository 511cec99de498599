"""Is each colour understood? `python -m dev.synth.listen`. Needs the `speech` extra.

The virtual dog is shown each bone. What her speaker pin plays goes through the small speaker's
high-pass to Whisper, which is fetched from huggingface.co and is not told what to expect.
"""

import tempfile
from pathlib import Path

import numpy as np
import soundfile

from dev.synth.words import WORDS
from motherdog_tools.sound.levels import Wave, scaled, through_speaker
from motherdog_tools.sound.shape import resample
from motherdog_tools.testing import VirtualDog

# For a fair test, it is neither of the two recognisers that the takes were chosen with.
RECOGNISER = "openai/whisper-small"
RECOGNISER_RATE_HZ = 16000
ANSWER_S = 2.5


def answer(colour: str) -> Wave:
    """Return all that she says about a bone of this colour, sniff included."""
    dog = VirtualDog()
    dog.roll()  # She looks for bones only during a game.
    dog.wait(1)
    dog.do(f"bone {colour}")
    dog.wait(ANSWER_S)
    with tempfile.TemporaryDirectory() as folder:
        dog.save_wav(Path(folder, "pin.wav"))
        pin, rate_hz = soundfile.read(Path(folder, "pin.wav"))
    wave = through_speaker(pin, rate_hz)[-round(ANSWER_S * rate_hz) :]
    return scaled(resample(wave, rate_hz, RECOGNISER_RATE_HZ), 0.5)


def main() -> int:
    import transformers

    transformers.logging.set_verbosity_error()
    recognise = transformers.pipeline("automatic-speech-recognition", RECOGNISER)
    options = {"language": "en", "num_beams": 1, "max_new_tokens": 12}
    misses = 0
    for cue in WORDS:
        colour = cue.removeprefix("bone_")
        text = recognise(answer(colour).astype(np.float32), generate_kwargs=options)["text"]
        understood = text.lower().strip(" .,!?") == colour
        print(f"{'met ' if understood else 'MISS'} {colour}: heard {text.strip()!r}")
        misses += not understood
    return 1 if misses else 0


if __name__ == "__main__":
    raise SystemExit(main())
