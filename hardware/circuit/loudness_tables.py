"""The generated tables in loudness.md."""

from collections.abc import Iterable, Iterator

from hardware.circuit import loudness, sound
from hardware.circuit.builds import BUILDS
from hardware.circuit.corners import TYPICAL
from hardware.circuit.stages import CAP, SPEAKER_DB, STAGES, stage_name
from motherdog import woof
from motherdog.settings import LOUDEST, QUIETEST
from motherdog_tools.host import paths
from motherdog_tools.image import sound_meter

UNKNOWN_SPEAKER_DB = 90
RATINGS = {
    SPEAKER_DB: f"up to {SPEAKER_DB} dB: the listed speaker",
    86: "up to 86 dB",
    UNKNOWN_SPEAKER_DB: f"up to {UNKNOWN_SPEAKER_DB} dB, **or unknown**",
    94: "up to 94 dB",
}
VOLUMES = range(QUIETEST, LOUDEST + 1)


def sources() -> object:
    """What the tables depend on besides their own code and the stages."""
    barks = [path.read_bytes() for path in sorted(paths.BARKS.glob(f"*{woof.SUFFIX}"))]
    limits = (woof.PERIODS, loudness.DEFAULT_VOLUME, sound_meter.BARK_LIMIT_DB, SPEAKER_DB)
    return barks, [*BUILDS], limits


def table(head: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    first, *others = head
    lines = [[first, *others], ["---", *["--:"] * len(others)], *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def judged(db: float, met: bool) -> str:
    return f"{db:.1f}" if met else f"**{db:.1f}, a miss**"


def caps() -> Iterator[list[str]]:
    for db, words in RATINGS.items():
        yield [words, *(f"{loudness.cap_ohms(stage, db):g} Ω" for stage in STAGES.values())]


def builds() -> Iterator[list[str]]:
    for name, stage in STAGES.items():
        names = [f"`{key}`" for key, build in BUILDS.items() if stage_name(build.parts) == name]
        bark_db, worst = loudness.bark_db(stage), loudness.worst(stage)
        yield [
            ", ".join(names),
            name,
            judged(bark_db, bark_db >= loudness.LEAST_BARK_DB),
            judged(worst.sound_db, worst.sound_db <= loudness.MOST_SOUND_DB),
            judged(worst.tone_db, worst.tone_db < loudness.MOST_TONE_DB),
        ]


def stage_figures() -> Iterator[list[str]]:
    stages = STAGES.values()
    for volume in VOLUMES:
        barks = (f"{loudness.bark_db(stage, volume=volume):.1f}" for stage in stages)
        yield [f"Bark at volume {volume}, dB(A)", *barks]
    yield [
        f"Bark at volume {loudness.DEFAULT_VOLUME}, every tolerance quiet, dB(A)",
        *(f"{loudness.faintest_bark_db(stage):.1f}" for stage in stages),
    ]
    for hertz in (*sound.BARK_HZ, 4000):
        gains = (round(sound.response(stage, TYPICAL).db(hertz), 1) + 0.0 for stage in stages)
        yield [f"Gain at {hertz} Hz against 1 kHz, dB", *(f"{db:.1f}" for db in gains)]
    for pins, words in (("driven_pins", "idle"), ("floating_pins", "at boot")):
        amps = (sound.resting_amps(stage, TYPICAL, pins) for stage in stages)
        yield [f"Current {words}, µA", *(f"{abs(each) * 1e6:.0f}" for each in amps)]


def transistor_figures() -> Iterator[list[str]]:
    stage = STAGES["Transistor"]
    corners = (TYPICAL, loudness.HOT)
    tones = [[sound.switched_tone(stage, corner, v) for v in VOLUMES] for corner in corners]
    for n, volume in enumerate(VOLUMES):
        yield [
            f"Distortion at volume {volume}, %",
            *(f"{t[n].distortion * 100:.1f}" for t in tones),
        ]
    loudest = [each[-1] for each in tones]
    yield ["Highest collector voltage, V", *(f"{t.collector_volts:.1f}" for t in loudest)]
    yield ["Highest pin current, mA", *(f"{t.pin_amps * 1e3:.1f}" for t in loudest)]
    yield ["Mean current at volume 5, mA", *(f"{t.supply_amps * 1e3:.0f}" for t in loudest)]
    yield ["Heat in Q6 at volume 5, mW", *(f"{t.transistor_watts * 1e3:.0f}" for t in loudest)]
    stuck = [sound.stuck_watts(stage, corner) for corner in corners]
    for ref, words in (("Q6", "Q6"), (CAP, CAP), ("LS1", "the speaker")):
        yield [f"Pin stuck high: heat in {words}, mW", *(f"{w[ref] * 1e3:.0f}" for w in stuck)]


def tables() -> str:
    figures = (
        f"Her barks at volume {loudness.DEFAULT_VOLUME}: {loudness.LEAST_BARK_DB} or more",
        f"Her loudest sound: {loudness.MOST_SOUND_DB} or less",
        f"A stuck tone: under {loudness.MOST_TONE_DB}",
    )
    return "\n\n".join(
        [
            table(["Rating at 1 W and 1 m", *STAGES], caps()),
            "## How loud each build is",
            "Calculated dB(A) at 50 cm, with the listed speaker. The barks are with typical parts. "
            "The other two figures are at volume 5, with every tolerance against her.",
            table(["Build", "Stage", *figures], builds()),
            "## The stages, simulated",
            table(["With typical parts", *STAGES], stage_figures()),
            "The transistor, playing a full-scale 1 kHz sine pulse by pulse at 66 kHz:",
            table(["", "Typical", "Highest supply, gain and current"], transistor_figures()),
        ]
    )
