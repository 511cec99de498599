"""The simple toy's supply, in ngspice. Each promise is also shown to fail on a miswired toy."""

from dataclasses import replace

import pytest

from hardware.circuit import simple
from hardware.circuit.parts import swap
from hardware.circuit.stages import amplifier_stage, transistor_stage
from hardware.circuit.stock import resistor
from hardware.simulation import simple_power
from hardware.simulation.corners import TYPICAL
from hardware.simulation.simple_power import SIMPLE_BUILDS, WARM_AND_EMPTY, WARM_AND_NEW

LOWEST_GPIO_VOLTS = -0.5  # the RP2040's and RP2350's datasheets
LEAK_AMPS = 100e-6

each_build = pytest.mark.parametrize("build", SIMPLE_BUILDS.values(), ids=SIMPLE_BUILDS)
small_boards = pytest.mark.parametrize("name", ["zero", "xiao"])


def moved(build, ref, net):
    """The same build, with that part's leg 1 on another net."""
    return tuple(replace(p, nets={**p.nets, "1": net}) if p.ref == ref else p for p in build)


@each_build
def test_usb_gives_the_cells_nothing_when_off_and_only_the_diodes_leak_when_on(build):
    assert simple_power.charging_amps(build, WARM_AND_EMPTY, switched_on=False) < 1e-9
    assert 0 < simple_power.charging_amps(build, WARM_AND_EMPTY, switched_on=True) < LEAK_AMPS


@pytest.mark.parametrize("name", ["simple", "zero", "xiao"])
def test_without_the_diode_usb_would_charge_the_cells(name):
    bridged = tuple(
        replace(part, ref="R99", item=resistor(1)) if part.ref == "D4" else part
        for part in SIMPLE_BUILDS[name]
    )
    assert simple_power.charging_amps(bridged, TYPICAL, switched_on=True) > 0.1


@each_build
@pytest.mark.parametrize("cable", [False, True])
def test_a_reversed_pack_passes_only_the_diodes_leak(build, cable):
    seen = simple_power.reversed_cells(build, WARM_AND_NEW, cable)
    assert seen.amps < LEAK_AMPS
    assert seen.supply_volts > -0.6
    assert seen.gpio_volts > LOWEST_GPIO_VOLTS


def test_a_speaker_stage_ahead_of_the_diode_would_take_a_reversed_packs_current():
    ahead = simple.on_pico(transistor_stage("SWITCHED"))
    assert simple_power.reversed_cells(ahead, TYPICAL, cable=False).amps > 1e-3


def test_a_divider_ahead_of_the_diode_would_take_its_pin_too_low():
    ahead = moved(SIMPLE_BUILDS["zero"], "R18", "SWITCHED")
    assert simple_power.reversed_cells(ahead, TYPICAL, cable=False).gpio_volts < LOWEST_GPIO_VOLTS


@each_build
def test_switched_off_she_takes_nothing_and_no_pin_is_fed(build):
    seen = simple_power.switched_off(build, WARM_AND_NEW)
    assert seen.amps < 1e-9
    assert seen.gpio_volts < 1e-3


def test_a_divider_ahead_of_the_switch_would_feed_its_pin():
    seen = simple_power.switched_off(moved(SIMPLE_BUILDS["zero"], "R18", "CELLS"), TYPICAL)
    assert seen.amps > 10e-6
    assert seen.gpio_volts > 0.3


@each_build
@pytest.mark.parametrize("cable", [False, True])
def test_no_pin_rises_above_3v3(build, cable):
    assert simple_power.overshoot_volts(build, WARM_AND_NEW, cable) < 0.01


def test_the_amplifier_board_on_vsys_would_feed_its_pin():
    on_vsys = simple.on_pico(amplifier_stage("VSYS"))
    assert simple_power.overshoot_volts(on_vsys, WARM_AND_NEW, cable=False) > 0.3


@each_build
@pytest.mark.parametrize("volts", [3.3, 4.8])
def test_the_fuse_and_the_diode_lose_what_the_settings_say(build, volts):
    seen = simple_power.awake(build, replace(TYPICAL, cell_volts=volts))
    assert seen.lost_volts == pytest.approx(simple.DIODE_DROP_VOLTS, abs=0.03)


@small_boards
@pytest.mark.parametrize("volts", [3.3, 4.0, 5.4])
def test_the_divider_tells_the_cells_voltage(name, volts):
    pin_volts = simple_power.divider_volts(SIMPLE_BUILDS[name], replace(TYPICAL, cell_volts=volts))
    assert 2 * pin_volts + simple.DIODE_DROP_VOLTS == pytest.approx(volts, abs=0.02)


@small_boards
def test_the_divider_stays_within_the_pins_range_on_usb_with_its_resistors_at_their_worst(name):
    lopsided = replace(WARM_AND_NEW, leanings={"R18": -1, "R19": 1})
    assert 2.6 < simple_power.divider_volts(SIMPLE_BUILDS[name], lopsided, cable=True) < 3


@small_boards
def test_a_small_board_runs_without_the_divider_on_cells_that_she_calls_empty(name):
    bare = swap(swap(SIMPLE_BUILDS[name], "R18", None), "R19", None)
    seen = simple_power.awake(bare, replace(TYPICAL, cell_volts=3.3, cell_ohms=3))
    assert 2.7 < seen.rail_volts < 3.1  # enough for the flash, but no longer regulated


def test_the_cells_reach_a_zeros_usb_socket_as_the_guide_warns_but_not_a_picos():
    assert simple_power.awake(SIMPLE_BUILDS["zero"], TYPICAL).socket_volts > 3
    assert simple_power.awake(SIMPLE_BUILDS["simple"], TYPICAL).socket_volts < 1


def test_two_cells_that_she_calls_empty_still_run_a_pico():
    spent = replace(TYPICAL, cell_volts=2.3, cell_ohms=2)
    assert simple_power.awake(SIMPLE_BUILDS["simple"], spent).rail_volts > 3.2
