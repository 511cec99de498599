"""Every build on cells has a fuse, which ends a short circuit and leaves her able to bark."""

import re
from dataclasses import replace

import pytest

from hardware import FOLDER
from hardware.circuit.builds import BUILDS
from hardware.circuit.stages import STAGES
from hardware.simulation import fuse, loudness, sound
from hardware.simulation.corners import LEAST_PTC_OHMS, MOST_PTC_OHMS, TYPICAL
from hardware.simulation.fuse import HOLD_AMPS, PACKS, TIRED
from hardware.simulation.simple_power import SIMPLE_BUILDS
from motherdog.battery import Battery

each_fuse = pytest.mark.parametrize("ohms", [LEAST_PTC_OHMS, MOST_PTC_OHMS])


def at_steady_amps(amps, ohms):
    """As the datasheet tests it: from 60 V, whose current the fuse hardly alters until it trips."""
    source = replace(TYPICAL, celsius=23, cell_volts=60, cell_ohms=60 / amps - 1, ptc_ohms=ohms)
    return fuse.short_circuit(source)


@pytest.mark.parametrize("name", [*SIMPLE_BUILDS, "toy"])
def test_only_the_fuse_and_its_socket_touch_the_red_lead(name):
    refs = {part.ref for part in BUILDS[name].parts if "CELLS" in part.nets.values()}
    assert refs - {"J1"} == {"BT1", "F1"}


@each_fuse
def test_the_model_holds_and_trips_as_the_datasheet_says(ohms):
    assert at_steady_amps(0.5, ohms).last_amps == pytest.approx(0.5, rel=0.03)
    assert at_steady_amps(1, ohms).last_amps < 0.05
    tripped = at_steady_amps(2.5, ohms)
    assert tripped.trip_s < 4
    assert tripped.last_amps * 60 == pytest.approx(0.75, rel=0.15)


@each_fuse
@pytest.mark.parametrize("pack", PACKS, ids=lambda pack: pack.name)
@pytest.mark.parametrize("net", ["FUSED", "VSYS"])
def test_a_short_is_cut_to_a_trickle(pack, ohms, net):
    seen = fuse.short_circuit(replace(pack, ptc_ohms=ohms), net)
    assert seen.trip_s < (60 if pack == TIRED else 4)
    assert seen.last_amps < 0.35


def test_a_short_ahead_of_the_fuse_is_not():
    assert fuse.short_circuit(PACKS[0], "CELLS").last_amps > 20


def test_a_stuck_pin_does_not_trip_it_so_r3_must_bear_that():
    watts = sound.stuck_watts(STAGES["Transistor"], loudness.HOT)["LS1"]
    assert (watts / loudness.HOT.speaker_ohms) ** 0.5 < HOLD_AMPS


def test_the_page_says_what_r3_then_bears():
    watts = sound.stuck_watts(STAGES["Transistor"], loudness.HOT)["R3"]
    assert f"up to {watts:.1f} W" in (FOLDER / "docs/supply.md").read_text(encoding="utf-8")


def test_the_tired_cells_are_the_weakest_on_which_she_keeps_her_volume():
    assert TIRED.cell_volts * 1000 == Battery("alkaline").low_mv


@pytest.mark.parametrize("name", ["simple", "simple-amplifier", "simple-i2s"])
def test_a_pico_that_passes_the_check_of_its_supply_barks_on_tired_cells(name):
    page = (FOLDER / "docs/safety.md").read_text(encoding="utf-8")
    red, black = map(float, re.findall(r"(?:red|black) side under ([\d.]+) Ω", page))
    assert red > MOST_PTC_OHMS + 0.2  # so that a good fuse and switch pass
    least_volts = fuse.least_supply_volts(SIMPLE_BUILDS[name], replace(TIRED, ptc_ohms=red + black))
    assert least_volts > TIRED.brown_out_volts + 0.1


def test_one_with_a_bad_joint_does_not():
    bad = replace(TIRED, ptc_ohms=8)
    assert fuse.least_supply_volts(SIMPLE_BUILDS["simple"], bad) < TIRED.brown_out_volts + 0.1
