"""How loud she is at 50 cm."""

import re
from dataclasses import replace

import numpy as np
import pytest

from hardware import FOLDER
from hardware.circuit import stages
from hardware.circuit.builds import BUILDS
from hardware.circuit.parts import swap
from hardware.circuit.stages import CAP, STAGES, stage_name
from hardware.circuit.stock import ceramic, resistor
from hardware.simulation import loudness, sound
from hardware.simulation.corners import TYPICAL
from hardware.simulation.loudness_tables import RATINGS
from motherdog_tools.image import sound_meter
from motherdog_tools.image.assembly import flash_image, read_family
from motherdog_tools.sim.output import audio
from toybox import play

CARRIER = STAGES["Carrier"]
PAGE = (FOLDER / "docs/loudness.md").read_text(encoding="utf-8")


def meter_db(toy, corner, corner_hz):
    """What the real driver played on the virtual Pico, through the carrier, at each sample."""
    volts = sound.response(CARRIER, corner)
    duty = audio.render(toy.loudspeaker.tape, toy.timeline.now_us) / audio.FULL_SCALE
    power = sound_meter.needle(
        duty * sound.period(5),
        audio.RATE_HZ,
        lambda hertz: volts(hertz) * sound_meter.small_speaker(hertz, corner_hz),
    )
    return loudness.at_the_ear_db(1) + 10 * np.log10(np.maximum(power, 1e-12))


def test_a_watt_gives_the_rating_and_6_db_more_at_half_a_metre():
    assert loudness.at_the_ear_db((2 * 8) ** 0.5) == pytest.approx(83 + 6.02, abs=0.01)


@pytest.mark.parametrize("board", ["pico", "pico2"])
def test_every_bark_that_she_plays_by_default_reaches_68_db_on_the_carrier(board):
    toy = play(presses=6, board=board)
    needle = meter_db(toy, TYPICAL, loudness.SPEAKER_RESONANCE_HZ)
    starts = [take[0] * audio.RATE_HZ // 10**6 for take in toy.loudspeaker.tape if take[1]]
    peaks = [needle[start:][: audio.RATE_HZ // 3].max() for start in starts]
    assert len(peaks) >= 6
    assert min(peaks) >= loudness.LEAST_BARK_DB
    assert min(peaks) == pytest.approx(loudness.bark_db(CARRIER), abs=0.2)


def test_the_quietest_bark_reaches_68_db_on_the_carrier():
    assert loudness.bark_db(STAGES[stage_name(BUILDS["toy"].parts)]) >= loudness.LEAST_BARK_DB


def test_the_loudest_voice_at_the_quickest_pace_stays_under_the_calculated_worst():
    flash = flash_image() | read_family(voice="small").files()
    toy = play(presses=6, settings="volume = 5\npace_ms = 400", flash=flash)
    needle = meter_db(toy, loudness.extreme(CARRIER, 1), sound_meter.SPEAKER_CORNER_HZ)
    spare_db = (
        loudness.worst(CARRIER).sound_db - loudness.scale_tolerance_db(CARRIER) - needle.max()
    )
    assert 0 < spare_db < 2


@pytest.mark.parametrize("name", STAGES)
def test_with_every_tolerance_against_her_she_is_within_both_limits(name):
    worst = loudness.worst(STAGES[name])
    assert worst.sound_db <= 80
    assert worst.tone_db < 85


@pytest.mark.parametrize("name", STAGES)
def test_no_part_at_its_other_end_is_louder(name):
    stage = STAGES[name]
    corner = loudness.extreme(stage, 1)
    others = [
        replace(corner, leanings=corner.leanings | {part.ref: -corner.leanings[part.ref]})
        for part in stage
        if part.item.tolerance
    ]
    others += [replace(corner, speaker_ohms=6.8), replace(corner, npn_gain=110)]
    hertz = np.array([700, 1000, 2000])
    loudest = sound.response(stage, corner)(hertz)
    for other in others:
        assert all(sound.response(stage, other)(hertz) < loudest * 1.005), other


def test_a_louder_speaker_is_not_safe_with_the_listed_cap():
    assert not any(loudness.worst(stage).is_safe(86) for stage in STAGES.values())


@pytest.mark.parametrize(("speaker_db", "words"), RATINGS.items())
def test_the_pages_caps_are_safe_and_its_first_row_is_the_parts_lists(speaker_db, words):
    row = next(line for line in PAGE.splitlines() if line.startswith(f"| {words} |"))
    caps = [float(ohms) for ohms in re.findall(r"([\d.]+) Ω", row)]
    for stage, ohms in zip(STAGES.values(), caps, strict=True):
        assert loudness.worst(loudness.with_cap(stage, ohms)).is_safe(speaker_db)
        assert (ohms == stages.cap_of(stage)) == (speaker_db == stages.SPEAKER_DB)


def test_the_page_gives_the_listed_speaker_and_every_build():
    assert f"rated {stages.SPEAKER_DB} dB" in PAGE
    assert stages.SPEAKER.number.split(",")[0] in PAGE
    for name, build in BUILDS.items():
        bark_db = loudness.bark_db(STAGES[stage_name(build.parts)])
        assert re.search(rf"`{name}`[^|]*\| \**{bark_db:.1f}", PAGE), name


@pytest.mark.parametrize(("speaker_db", "ohms"), [(80, 1500), (85, 680), (90, 330)])
def test_a_toy_built_from_the_first_release_is_still_within_both_limits(speaker_db, ohms):
    stage = STAGES["PAM8302A board"]
    capacitors = {"C1": ceramic(47e-9, ""), "C2": ceramic(4.7e-9, ""), "C3": ceramic(22e-9, "")}
    for ref, item in {"R1": resistor(10e3), "R2": resistor(10e3), **capacitors}.items():
        stage = swap(stage, ref, item)
    assert loudness.worst(swap(stage, CAP, resistor(ohms))).is_safe(speaker_db)


@pytest.mark.parametrize("name", STAGES)
def test_a_typical_build_passes_the_meter_check_and_one_that_passes_is_within_both_limits(name):
    pages = "".join(page.read_text(encoding="utf-8") for page in FOLDER.rglob("*.md"))
    (allowed_db,) = map(int, re.findall(r"under (\d+) dB\(A\)", pages))  # it is stated once
    stage = STAGES[name]
    assert loudness.bark_db(stage, volume=5) < allowed_db
    bark_db = loudness.bark_db(stage, loudness.extreme(stage, 1), 5)
    bark_db += loudness.scale_tolerance_db(stage)
    assert loudness.worst(stage).is_safe(stages.SPEAKER_DB + allowed_db - bark_db)


@pytest.mark.parametrize("name", STAGES)
def test_the_spare_caps_are_the_next_two_rows_and_with_them_any_correct_build_passes(name):
    stage = STAGES[name]
    spares = stages.SPARE_CAPS[stages.cap_of(stage)]
    assert list(spares) == [loudness.cap_ohms(stage, db) for db in [*RATINGS][1:3]]
    quieter = loudness.with_cap(stage, spares[-1])
    bark_db = loudness.bark_db(quieter, loudness.extreme(quieter, 1), 5)
    assert bark_db + loudness.scale_tolerance_db(stage) < 72


@pytest.mark.parametrize("name", STAGES)
def test_the_page_says_what_the_meter_should_read(name):
    words = "the transistor" if name == "Transistor" else "an amplifier"
    assert f"about {loudness.bark_db(STAGES[name], volume=5):.0f} dB(A) with {words}" in PAGE


@pytest.mark.parametrize("name", ["Transistor", "MAX98357A board"])
def test_the_page_says_how_much_louder_a_bridged_r3_makes_her(name):
    stage = STAGES[name]
    more_db = loudness.bark_db(loudness.with_cap(stage, 0.01)) - loudness.bark_db(stage)
    assert f"A bridged R3 makes her {more_db:.0f} dB louder" in PAGE


@pytest.mark.parametrize("name", ["Carrier", "PAM8302A board"])
def test_the_page_says_how_much_louder_a_dry_joint_on_r3_makes_her(name):
    more_db = loudness.bark_db(swap(STAGES[name], CAP, None)) - loudness.bark_db(STAGES[name])
    assert f"about {more_db:.0f} dB louder" in PAGE
