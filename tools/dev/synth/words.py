"""Make the spoken colours: `python -m dev.synth.words`. Needs the `speech` extra.

The voice is Piper's en_US-ljspeech-medium, which Bryce Beattie trained on the public-domain
LJ Speech Dataset by Keith Ito and Linda Johnson. It is fetched from huggingface.co.
"""

from typing import NamedTuple

from motherdog import woof
from motherdog_tools.host import paths
from motherdog_tools.sound.shape import cue_file, cut_bass, trim

REPOSITORY = "rhasspy/piper-voices"
MODEL = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"


class Word(NamedTuple):
    phonemes: str
    slower: float
    variety: float  # More variety makes one take differ more from the next.
    take: int


# The model learnt from sentences, and swallows a word that stands alone. These spellings hold
# the weak sounds longer, and these are the takes that Whisper tiny and base understood best.
WORDS = {
    "bone_red": Word("ɹɹˈɛd.", 1.1, variety=1, take=4),  # noqa: RUF001
    "bone_yellow": Word(", ijˈɛloʊ.", 1.15, variety=0, take=1),  # noqa: RUF001
    "bone_green": Word("ɡɹˈiːn,", 1.15, variety=0, take=1),  # noqa: RUF001
    "bone_blue": Word("blˈuː.", 1.1, variety=1, take=40),  # noqa: RUF001
}


def _record(word: Word) -> bytes:
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice, SynthesisConfig

    # The model reads the seed as it loads, so the same takes follow every time.
    onnxruntime.set_seed(1)
    voice = PiperVoice.load(*(hf_hub_download(REPOSITORY, MODEL + end) for end in ("", ".json")))
    manner = SynthesisConfig(
        length_scale=word.slower, noise_scale=0.8 * word.variety, noise_w_scale=word.variety
    )
    sounds = voice.phonemes_to_ids(list(word.phonemes))
    takes = [voice.phoneme_ids_to_audio(sounds, manner) for _ in range(word.take)]
    rate_hz = voice.config.sample_rate
    return cue_file(trim(cut_bass(takes[-1].astype(float), rate_hz), rate_hz), rate_hz)


def main() -> None:
    for cue, word in WORDS.items():
        (paths.SOUNDS / (cue + woof.SUFFIX)).write_bytes(_record(word))
    print(f"Wrote {len(WORDS)} words to {paths.SOUNDS}.")


if __name__ == "__main__":
    main()
