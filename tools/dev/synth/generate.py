"""Make every shipped sound but the words: `python -m dev.synth.generate`."""

from pathlib import Path

from dev.synth import dogs
from dev.synth.bark import synthesise
from dev.synth.chimes import wordless_cues
from motherdog import woof
from motherdog_tools.host import paths
from motherdog_tools.image.voice import DEFAULT, SHIPPED, bark_file
from motherdog_tools.sound.levels import BARK_RATE_HZ, CUE_RATE_HZ, encode


def generate() -> dict[Path, bytes]:
    files = {
        paths.SOUNDS / (name + woof.SUFFIX): encode(wave, CUE_RATE_HZ)
        for name, wave in wordless_cues().items()
    }
    for dog in (DEFAULT, *SHIPPED):
        folder = paths.BARKS if dog == DEFAULT else paths.VOICES / dog
        for number, bark in enumerate(dogs.barks(dog), 1):
            files[folder / bark_file(number)] = encode(synthesise(bark), BARK_RATE_HZ)
    return files


def main() -> None:
    files = generate()
    for path, file in files.items():
        path.write_bytes(file)
    print(f"Wrote {len(files)} sounds to {paths.PACKAGE} and {paths.VOICES}.")


if __name__ == "__main__":
    main()
