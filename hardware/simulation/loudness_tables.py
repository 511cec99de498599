"""The generated tables in docs/loudness.md."""

from collections.abc import Iterable, Iterator

from hardware.circuit.builds import BUILDS
from hardware.circuit.stages import SPEAKER_DB, STAGES, stage_name
from hardware.simulation import loudness
from motherdog import woof
from motherdog_tools.host import paths
from motherdog_tools.image import sound_meter

UNKNOWN_SPEAKER_DB = 90
RATINGS = {
    SPEAKER_DB: f"up to {SPEAKER_DB} dB: the listed speaker",
    86: "up to 86 dB",
    UNKNOWN_SPEAKER_DB: f"up to {UNKNOWN_SPEAKER_DB} dB, **or unknown**",
    94: "up to 94 dB",
}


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
            judged(bark_db, bark_db >= loudness.LEAST_BARK_DB),
            f"{loudness.faintest_bark_db(stage):.1f}",
            judged(worst.sound_db, worst.sound_db <= loudness.MOST_SOUND_DB),
            judged(worst.tone_db, worst.tone_db < loudness.MOST_TONE_DB),
        ]


def tables() -> str:
    figures = (
        f"Barks at volume {loudness.DEFAULT_VOLUME}: {loudness.LEAST_BARK_DB} or more",
        "With the quietest parts",
        f"Loudest sound: {loudness.MOST_SOUND_DB} or less",
        f"Stuck tone: under {loudness.MOST_TONE_DB}",
    )
    return "\n\n".join(
        [
            table(["Rating", *STAGES], caps()),
            "## How loud each build is",
            "These are calculated dB(A) at 50 cm. The last two columns are at volume 5, "
            "with every tolerance against her.",
            table(["Build", *figures], builds()),
        ]
    )
