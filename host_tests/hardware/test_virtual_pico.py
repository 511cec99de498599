"""The virtual Pico's constants against ngspice. test_latch.py holds the limits at every corner."""

import pytest

from hardware.simulation import power, sound
from hardware.simulation.corners import FLAT, FRESH, TYPICAL
from motherdog_tools.virtual.chip.supply import BROWN_OUT_MV
from motherdog_tools.virtual.parts import circuit as virtual


def near(simulated, tolerance=0.05):
    return pytest.approx(simulated, rel=tolerance)


def test_the_latchs_times():
    assert near(power.unaided_hold(FLAT).full_s * 1000) == virtual.TAP_HOLD_MS
    assert near(power.unaided_hold(FRESH).gone_s * 1000) == virtual.TAP_HOLD_LONGEST_MS
    assert near(power.game(TYPICAL).release_s * 1000, 0.15) == virtual.RELEASE_MS
    assert near(power.rearm_s(FLAT) * 1000, 0.15) == virtual.REARM_MS


def test_the_currents_when_off():
    assert near(power.game(FRESH).off_amps * 1e6) == virtual.OFF_UA
    assert near(power.jam(TYPICAL).amps * 1e6) == virtual.JAMMED_UA


def test_the_loads_when_on():
    loads = power.loads(TYPICAL)
    assert near(loads.latch_amps * 1e6) == virtual.LATCH_ON_UA
    assert near(loads.button_amps * 1e6) == virtual.BUTTON_DOWN_UA
    assert near(loads.led_amps * 1e6) == virtual.LED_UA
    assert near(loads.amplifier_amps * 1e6) == virtual.AMPLIFIER_IDLE_UA
    assert near(loads.switch_ohms * 1000) == virtual.SWITCH_MILLIOHM
    assert near(sound.blast(TYPICAL).supply_watts * 1000) == virtual.SPEAKER_FULL_SCALE_MW


def test_both_brown_out_at_one_voltage():
    assert TYPICAL.brown_out_volts * 1000 == BROWN_OUT_MV
