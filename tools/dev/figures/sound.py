"""Her barks beside real dogs', and what the sounds cost in delay and flash."""

from collections.abc import Iterator

from dev.figure import Figure
from motherdog import woof
from motherdog.sound_queue import BARK
from motherdog_tools.host import paths
from motherdog_tools.image.voice import SHIPPED, read_voice
from motherdog_tools.sound.levels import heard
from motherdog_tools.sound.measure import REAL_QUARTILES, measure

MOST_KB = 380  # This leaves a Pico W room for the firmware and a family's voice.

ROWS = {
    "length_ms": ("length", "ms", "Time within 20 dB of the peak."),
    "attack_ms": ("attack", "ms", "From 20 dB to 3 dB below the peak."),
    "pitch_hz": ("pitch", "Hz", "Median over the loud part, by autocorrelation."),
    "harmonics_to_noise_db": ("harmonics to noise", "dB", "By the same autocorrelation."),
}


def _span(values: list[float], unit: str) -> str:
    digits = 0 if max(values) >= 10 else 1
    return f"{min(values):.{digits}f} to {max(values):.{digits}f} {unit}"


def figures() -> Iterator[Figure]:
    own = read_voice(str(paths.BARKS)) | read_voice(str(paths.SOUNDS))
    barks = [heard(file) for name, file in own.items() if name.startswith(BARK)]
    measures = [measure(*bark) for bark in barks]
    for field, (name, unit, method) in ROWS.items():
        values = [getattr(each, field) for each in measures]
        low, high = REAL_QUARTILES[field]
        yield Figure(
            f"Bark {name}, all {len(barks)} variants",
            _span(values, unit),
            "calculated",
            f"{low} to {high} {unit}, real barks' quartiles",
            low <= min(values) and max(values) <= high,
            f"{method} The files' levels, through a 400 Hz high-pass for the speaker.",
        )

    for dog in SHIPPED:
        others = [heard(file) for file in read_voice(dog).values()]
        barks += others
        measures = [measure(*bark) for bark in others]
        spans = (
            f"{name} {_span([getattr(each, field) for each in measures], unit)}"
            for field, (name, unit, _) in ROWS.items()
        )
        yield Figure(f"The {dog} dog", ", ".join(spans), "calculated")

    size_kb = sum(map(len, own.values())) / 1000
    yield Figure(
        f"Her {len(own)} {woof.SUFFIX} files",
        f"{size_kb:.0f} KB",
        "calculated",
        f"{MOST_KB} KB or less",
        size_kb <= MOST_KB,
    )
