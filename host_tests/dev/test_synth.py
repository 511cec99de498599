import numpy as np

from dev.synth.generate import generate
from dev.synth.words import WORDS
from motherdog import woof
from motherdog_tools.host import paths
from motherdog_tools.sound.levels import decode


def test_the_shipped_sounds_are_what_the_generator_makes():
    made = generate()
    words = {paths.SOUNDS / (cue + woof.SUFFIX) for cue in WORDS}
    assert {*paths.PACKAGE.glob("*/*.woof"), *paths.VOICES.glob("*/*.woof")} == {*made, *words}
    for path, file in made.items():
        # Another maths library may round a sample the other way: allow one level.
        assert np.abs(decode(file)[0] - decode(path.read_bytes())[0]).max() < 1.5 / 127.5, path
