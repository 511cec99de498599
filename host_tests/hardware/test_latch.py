"""The latch and the supply in ngspice, over part tolerances and 2.7 to 5.0 V."""

from dataclasses import replace

import pytest

from hardware.circuit.parts import swap, two_legs
from hardware.circuit.stock import ceramic, electrolytic, resistor
from hardware.circuit.toy import LEADS, TOY
from hardware.simulation import power
from hardware.simulation.corners import CORNERS, FLAT, FRESH, TYPICAL
from hardware.simulation.spice import World, during
from motherdog_tools.virtual.parts import circuit as virtual

LOW_VOLTS, HIGH_VOLTS = 0.8, 2.0  # what a GPIO is sure to read as low and as high
UNFED_VOLTS = 0.3  # no clamp diode conducts below this


@pytest.fixture(params=CORNERS, ids=lambda corner: f"{corner.name} at {corner.cell_volts} V")
def corner(request):
    return request.param


def test_a_tap_holds_the_power_for_twice_the_slowest_boot(corner):
    hold = power.unaided_hold(corner)
    assert hold.full_s > 2 * corner.boot_s
    assert hold.full_s * 1000 >= virtual.TAP_HOLD_MS
    assert hold.gone_s * 1000 <= virtual.TAP_HOLD_LONGEST_MS


def test_a_game_from_fitting_the_cells_to_switching_off(corner):
    game = power.game(corner)
    assert game.before_volts < UNFED_VOLTS
    assert game.least_volts > corner.cell_volts - 0.2
    assert game.pressed_volts < LOW_VOLTS / 4
    assert game.released_volts > HIGH_VOLTS + 1
    assert max(game.reads_press_s, game.reads_release_s) < 0.001
    assert game.release_s < 0.05
    assert game.after_volts < corner.brown_out_volts
    assert game.off_amps < 5e-6
    assert game.off_pad_volts < UNFED_VOLTS


def test_jammed_in_the_box_she_switches_off_and_the_next_tap_wakes_her(corner):
    jam = power.jam(corner, up_s=virtual.REARM_MS / 1000)
    assert jam.reads_volts < LOW_VOLTS / 4
    assert jam.stays_off
    assert jam.amps < 100e-6
    assert jam.pad_volts < UNFED_VOLTS
    assert jam.wakes


@pytest.mark.parametrize("usb_volts", [4.4, 5.25])
def test_usb_never_charges_the_cells(corner, usb_volts):
    usb = power.usb(corner, usb_volts)
    assert usb.charging_amps < 1e-6  # a FET's leakage
    assert usb.charged_coulombs < 1e-6
    assert HIGH_VOLTS < usb.sense_volts < 3.3
    assert usb.unplugged_sense_volts < LOW_VOLTS / 2
    if corner.cell_volts >= 3:  # on less, the firmware has stopped anyway
        assert usb.least_volts > corner.brown_out_volts + 0.1


@pytest.mark.parametrize("cable", [False, True])
def test_reversed_cells_harm_nothing(corner, cable):
    backwards = power.reversed_cells(corner, cable)
    assert backwards.amps < 5e-6
    assert backwards.least_volts > -UNFED_VOLTS
    assert backwards.latch_volts > -1  # no junction there breaks down under 6 V


def test_one_cell_of_three_reversed_does_not_start_her():
    game = power.game(replace(FRESH, cell_volts=FRESH.cell_volts / 3))
    assert game.least_volts < FRESH.brown_out_volts


def test_even_a_5_ms_tap_outlasts_the_boot():
    assert power.unaided_hold(FLAT, press_s=0.005).full_s > FLAT.boot_s


def test_a_long_press_holds_no_longer_than_a_tap():
    assert power.unaided_hold(FRESH, press_s=9).gone_s * 1000 <= virtual.TAP_HOLD_LONGEST_MS


# Each experiment can fail: take away the part that is there for it.


def test_with_a_small_c7_a_tap_is_forgotten_too_soon():
    forgetful = swap(TOY, "C7", ceramic(0.1e-6, ""))
    assert power.unaided_hold(FLAT, build=forgetful).full_s < FLAT.boot_s


def test_with_a_large_c6_a_jam_outlasts_the_firmware():
    assert not power.jam(TYPICAL, build=swap(TOY, "C6", ceramic(2200e-6, ""))).stays_off


def test_without_r17_a_jammed_dog_does_not_wake():
    assert not power.jam(TYPICAL, build=swap(TOY, "R17", resistor(100e6))).wakes


def test_a_pull_up_from_the_cells_would_feed_a_pin_and_drain_them():
    pull_up = two_legs("R99", resistor(100e3), "VB", "BUTTON", "")
    game = power.game(TYPICAL, (*TOY, pull_up))
    assert game.off_pad_volts > UNFED_VOLTS
    assert game.off_amps > 5e-6


def test_with_a_wire_for_d3_a_press_seems_longer():
    build = (*swap(TOY, "D3", None), two_legs("R99", resistor(1), "PRESS", "FEED", ""))
    assert power.game(TYPICAL, build).reads_release_s > 0.1


def test_without_c5_unplugging_empties_c4_into_the_cells():
    assert power.usb(FLAT, build=swap(TOY, "C5", None)).charged_coulombs > 1e-4


def test_with_q1_backwards_usb_charges_the_cells_and_reversed_cells_get_through():
    backwards = {"S": "FUSED", "G": "VBUS", "D": "VB"}
    build = tuple(replace(p, nets=backwards) if p.ref == "Q1" else p for p in TOY)
    assert power.usb(TYPICAL, build=build).charging_amps > 0.01
    assert power.reversed_cells(TYPICAL, False, build).latch_volts < -1


# The leads, and the checks of carrier.md.


@pytest.mark.parametrize("cable", ["0", "1"])
def test_with_the_back_and_the_led_in_each_others_sockets_only_milliamps_flow(cable):
    other = {"SW1": LEADS["LED"].nets, "D1": LEADS["BACK"].nets}
    build = tuple(replace(part, nets=other.get(part.ref, part.nets)) for part in TOY)
    world = World(finger="1", cable=cable, want_hold="1", want_led="1")
    pin, led = "-i(v.xu1.xgp15.xpad.vpad)", "(v(FEED) - v(EDGE)) / 470"
    trace = power.watch(build, FRESH, world, 2, pin, led)
    assert 0.005 < trace[pin].max() < 0.008  # the switch shorts the pin, through R4
    assert trace[led].max() < 0.01


@pytest.mark.parametrize("corner", [FLAT, TYPICAL, FRESH], ids=lambda corner: corner.name)
def test_a_servos_470_uf_spoils_neither_the_tap_nor_the_guard_on_the_cells(corner):
    build = (*TOY, two_legs("C99", electrolytic(470e-6, ""), "VSYS", "GND", ""))
    assert power.unaided_hold(corner, build=build).full_s > 1.5 * corner.boot_s
    assert power.usb(corner, build=build).charged_coulombs < 1e-6


@pytest.mark.parametrize("corner", [FLAT, TYPICAL, FRESH], ids=lambda corner: corner.name)
def test_with_no_pico_the_test_points_show_what_the_guide_says(corner):
    nets = [f"v({net})" for net in ("VB", "GATE", "VSYS", "PRESS", "TAP")]
    world = World(finger=during(*power.press(1, 9)))
    trace = power.watch(swap(TOY, "U1", None), corner, world, 6, *nets)
    cells = corner.cell_volts
    before, pressed, later = ([trace.at(net, s) for net in nets] for s in (0.9, 1.3, 6))
    assert before == pytest.approx([cells, cells, 0, 0, 0], abs=0.1)
    assert pressed[:4] == pytest.approx([cells, 0, cells, cells], abs=0.1)
    assert 1 < pressed[4] < 3
    assert later[:4] == pytest.approx([cells] * 4, abs=0.1)
