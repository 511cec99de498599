"""The speaker stages in ngspice."""

from dataclasses import replace

import numpy as np
import pytest

from hardware.circuit import stages
from hardware.circuit.parts import swap
from hardware.circuit.stages import CAP, STAGES
from hardware.circuit.toy import TOY
from hardware.simulation import loudness, sound
from hardware.simulation.corners import CORNERS, FLAT, TYPICAL
from hardware.simulation.loudness import HOT
from motherdog_tools.host.errors import CheckFailed
from motherdog_tools.sound.levels import BARK_RATE_HZ, through_speaker
from motherdog_tools.virtual.parts import circuit as virtual

CHIP, BOARD, I2S, TRANSISTOR = STAGES.values()
SLUGGISH = replace(HOT, npn_gain=110, celsius=5, leanings={CAP: -1, "R1": 1})  # hard to turn on
VOLUMES = range(1, 6)


@pytest.mark.parametrize("stage", [CHIP, BOARD], ids=["chip", "board"])
@pytest.mark.parametrize("sign", [1, -1])
def test_the_filter_passes_the_bark(stage, sign):
    response = sound.response(stage, loudness.extreme(stage, sign))
    assert all(abs(response.db(hertz)) < 2 for hertz in np.geomspace(*sound.BARK_HZ, 8))
    assert response.db(4000) > -7


@pytest.mark.parametrize("volume", VOLUMES)
def test_the_real_square_wave_leaves_under_25_mv_at_the_speaker(volume):
    assert sound.carrier_volts(CHIP, loudness.extreme(CHIP, 1), volume) < 0.025


def test_without_c3_the_carrier_gets_through():
    assert sound.carrier_volts(swap(CHIP, "C3", None), TYPICAL, 1) > 0.025


@pytest.mark.parametrize("corner", CORNERS, ids=lambda c: f"{c.name} at {c.cell_volts} V")
def test_a_full_scale_tone_does_not_brown_her_out(corner):
    assert sound.blast(corner, sound.BARK_HZ[0]).least_volts > corner.brown_out_volts + 0.1


def test_without_its_cap_it_would():
    assert sound.blast(FLAT, build=swap(TOY, CAP, None)).least_volts < FLAT.brown_out_volts + 0.05


@pytest.mark.parametrize("stage", [CHIP, BOARD, TRANSISTOR], ids=["chip", "board", "transistor"])
def test_the_glide_to_the_middle_level_is_heard_over_30_db_below_a_bark(stage):
    thump_volts = np.abs(through_speaker(sound.glide(stage, TYPICAL), BARK_RATE_HZ)).max()
    assert 0 < thump_volts < sound.response(stage, TYPICAL)(sound.TONE_HZ) / 32


@pytest.mark.parametrize("pins", ["driven_pins", "floating_pins"])
@pytest.mark.parametrize(("stage", "most_ua"), [(CHIP, 1), (I2S, 5), (TRANSISTOR, 0.1)])
def test_a_stage_takes_next_to_nothing_when_idle_and_at_boot(stage, most_ua, pins):
    assert abs(sound.resting_amps(stage, HOT, pins)) * 1e6 < most_ua


def test_the_amplifier_board_as_sold_takes_only_its_pull_ups_current_when_idle():
    assert sound.resting_amps(BOARD, TYPICAL) == pytest.approx(3.3 / 10e3, rel=0.01)


def test_without_its_pull_down_the_i2s_board_could_be_on_at_boot():
    assert sound.resting_amps(swap(I2S, "R2", None), TYPICAL, "floating_pins") > 1e-3


def test_without_its_gain_resistor_the_i2s_board_is_6_db_louder():
    loose, fitted = (sound.response(s, TYPICAL)(1000) for s in (swap(I2S, "R1", None), I2S))
    assert loose / fitted == pytest.approx(2, rel=0.01)


@pytest.mark.parametrize("corner", [TYPICAL, HOT, SLUGGISH], ids=["typical", "hot", "sluggish"])
def test_the_transistor_is_clean_enough_and_within_its_ratings_at_every_volume(corner):
    tones = [sound.switched_tone(TRANSISTOR, corner, volume) for volume in VOLUMES]
    assert np.diff([20 * np.log10(tone.volts) for tone in tones]).min() > 2
    for tone in tones:
        assert tone.distortion < 0.12
        assert tone.collector_volts < corner.cell_volts + 1.2
        assert tone.pin_amps < 0.009  # a pad is rated for up to 12 mA
        assert tone.transistor_watts < 0.05


def test_a_heavier_coil_changes_little():
    light, heavy = (sound.switched_tone(TRANSISTOR, HOT, 5, henries) for henries in (68e-6, 300e-6))
    assert heavy.volts == pytest.approx(light.volts, rel=0.06)
    assert heavy.distortion < 0.12
    assert heavy.collector_volts < HOT.cell_volts + 1.2


def test_without_its_diode_the_coil_would_pass_the_transistors_45_v():
    assert sound.switched_tone(swap(TRANSISTOR, "D5", None), TYPICAL, 4).collector_volts > 45


@pytest.mark.parametrize("corner", [HOT, SLUGGISH], ids=["hot", "sluggish"])
def test_a_pin_stuck_high_overheats_nothing(corner):
    watts = sound.stuck_watts(TRANSISTOR, corner)
    assert 0.5 < watts[CAP] < 1
    assert watts["LS1"] < 1
    assert watts["Q6"] < 0.625 / 2


def test_the_virtual_picos_transistor_is_this_one():
    watts = sound.stuck_watts(TRANSISTOR, TYPICAL)
    ohms = TYPICAL.speaker_ohms * sum(watts.values()) / watts["LS1"]
    assert ohms * 1000 == pytest.approx(virtual.TRANSISTOR_MILLIOHM, rel=0.05)


def test_the_virtual_picos_i2s_board_is_this_one():
    amps = sound.response(I2S, TYPICAL)(1000) / TYPICAL.speaker_ohms
    watts = amps**2 / 2 * (TYPICAL.speaker_ohms + stages.cap_of(I2S)) / 0.9
    assert watts * 1000 == pytest.approx(virtual.I2S_FULL_SCALE_MW, rel=0.05)


def test_a_build_with_another_cap_has_no_figures():
    assert stages.stage_name(TRANSISTOR) == "Transistor"
    with pytest.raises(CheckFailed, match="loudness is unknown"):
        stages.stage_name(loudness.with_cap(TRANSISTOR, 4.7))
