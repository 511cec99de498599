"""How loud a speaker stage is at a child's ear: its simulated volts, by the speaker's rating.

Her barks are heard through a second-order high-pass at the speaker's resonance. The limits use the
sound meter's lower corner instead, which passes more.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from hardware.circuit import stages
from hardware.circuit.parts import Build, find, swap
from hardware.simulation import sound
from hardware.simulation.corners import MOST_PTC_OHMS, NO_PTC_OHMS, TYPICAL, Corner
from motherdog import woof
from motherdog.settings import LOUDEST, Settings
from motherdog_tools.host import paths
from motherdog_tools.image import sound_meter
from motherdog_tools.image.sound_meter import Wave

LEAST_BARK_DB = 68  # on the carrier, at the default volume
MOST_SOUND_DB = 80  # EN 71-1, table-top toy, the strictest exposure category
MOST_TONE_DB = 85

EAR_M = 0.5
RATED_VOLTS = 4  # the peak of a sine that puts 1 W into 8 ohms
SPEAKER_RESONANCE_HZ = 520
DEFAULT_VOLUME = Settings(b"").volume
E12 = (1, 1.2, 1.5, 1.8, 2.2, 2.7, 3.3, 3.9, 4.7, 5.6, 6.8, 8.2)

# These tolerances only scale the sound.
SPEAKER_TOLERANCE_DB = 3  # usual among the makers who state one
RAIL_TOLERANCE_DB = 0.3  # 3V3, within 3.5%
MAX98357A_TOLERANCE_DB = 0.6

MOST_VOLTS = 5.5  # before the diode: more than USB, or three new lithium cells, can give

# Every other part is louder at the low end of its tolerance, except a cap across the input.
LOUDER_WHEN_HIGH = {"C1", "C8", "C9"}

# This corner gives the transistor stage its highest current and its longest storage time.
HOT = replace(
    TYPICAL,
    name="hot",
    cell_volts=MOST_VOLTS,
    cell_ohms=0.1,
    ptc_ohms=NO_PTC_OHMS,
    npn_gain=450,
    celsius=40,
    speaker_ohms=6.8,
    leanings={stages.CAP: -1, "R1": -1},
)


def extreme(stage: Build, sign: int) -> Corner:
    """Every part at the loud end of its range (1), or at the quiet end (-1)."""
    in_series = stages.is_in_series(stage)
    raised = LOUDER_WHEN_HIGH if in_series else {*LOUDER_WHEN_HIGH, stages.CAP}
    volts, ohms, gain, celsius = (MOST_VOLTS, 0.1, 450, 40) if sign > 0 else (3.6, 1.5, 160, 5)
    return replace(
        TYPICAL,
        name="loud" if sign > 0 else "quiet",
        cell_volts=volts,
        cell_ohms=ohms,
        ptc_ohms=NO_PTC_OHMS if sign > 0 else MOST_PTC_OHMS,
        npn_gain=gain,
        celsius=celsius,
        amplifier_gain=10 ** ((24 + sign * 1.5) / 20),
        speaker_ohms=stages.SPEAKER.value * (1 + sign * 0.15),
        leanings={part.ref: sign if part.ref in raised else -sign for part in stage},
    )


def scale_tolerance_db(stage: Build) -> float:
    if sound.is_switched(stage):
        return SPEAKER_TOLERANCE_DB
    digital = any(part.item == stages.I2S_BOARD for part in stage)
    return SPEAKER_TOLERANCE_DB + (MAX98357A_TOLERANCE_DB if digital else RAIL_TOLERANCE_DB)


def at_the_ear_db(volts: float) -> float:
    """For a sine of this peak at 1 kHz, from the listed speaker."""
    return stages.SPEAKER_DB + 20 * math.log10(volts / RATED_VOLTS / EAR_M)


def bark_db(stage: Build, corner: Corner = TYPICAL, volume: int = DEFAULT_VOLUME) -> float:
    """The quietest of her own barks."""
    volts = sound.response(stage, corner, volume)

    def heard(hertz: Wave) -> Wave:
        return volts(hertz) * sound_meter.small_speaker(hertz, SPEAKER_RESONANCE_HZ)

    files = [path.read_bytes() for path in paths.BARKS.glob(f"*{woof.SUFFIX}")]
    return at_the_ear_db(1) + min(sound_meter.reading_db(file, response=heard) for file in files)


def faintest_bark_db(stage: Build) -> float:
    return bark_db(stage, extreme(stage, -1)) - scale_tolerance_db(stage)


@dataclass(frozen=True)
class Worst:
    """With every tolerance against her, at the loudest volume."""

    sound_db: float  # any sounds that are within the sound meter's limits
    tone_db: float  # an endless full-scale sine, at the pitch that reads highest

    def is_safe(self, speaker_db: float = stages.SPEAKER_DB) -> bool:
        more_db = speaker_db - stages.SPEAKER_DB
        return self.sound_db + more_db <= MOST_SOUND_DB and self.tone_db + more_db < MOST_TONE_DB


def worst(stage: Build) -> Worst:
    hertz = np.geomspace(100, woof.MAX_RATE_HZ / 2, 200)
    volts = sound.response(stage, extreme(stage, 1), LOUDEST)(hertz)
    weighted = volts * sound_meter.a_weighting(hertz) * sound_meter.small_speaker(hertz)
    spread_db = scale_tolerance_db(stage)
    return Worst(
        sound_db=at_the_ear_db(volts.max()) + spread_db + sound_meter.BARK_LIMIT_DB,
        tone_db=at_the_ear_db(weighted.max()) + spread_db,
    )


def with_cap(stage: Build, ohms: float) -> Build:
    return swap(stage, stages.CAP, replace(find(stage, stages.CAP).item, value=ohms))


def cap_ohms(stage: Build, speaker_db: float) -> float:
    """The loudest common resistor that is safe with that speaker, up to the listed one."""
    common = [round(digits * decade, 1) for decade in (1, 10, 100) for digits in E12]
    quieter = common if stages.is_in_series(stage) else common[::-1]
    return next(
        ohms
        for ohms in quieter[quieter.index(stages.cap_of(stage)) :]
        if worst(with_cap(stage, ohms)).is_safe(speaker_db)
    )
