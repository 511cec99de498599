"""The electrical constants of the toy's circuit. None was measured on hardware.

Each is simulated in ngspice unless it names another source, and
host_tests/hardware/test_virtual_pico.py holds it to that simulation. "Typical" is typical parts on
a 4.0 V pack at 25 C; "worst" is over part tolerances, 2.7 to 5.0 V and 5 to 40 C.
"""

# The latch times from the start of a press, however long the press lasts.
TAP_HOLD_MS = 850  # Without HOLD, power stays on at least this long, which is at 2.7 V.
TAP_HOLD_LONGEST_MS = 3700  # It stays on longest at 5.0 V.
RELEASE_MS = 17  # With the Pico awake, brown-out typically comes this long after HOLD falls.
REARM_MS = 330  # At worst, a jammed button must be up this long before a tap wakes her.

OFF_UA = 1  # At worst, the power switch leaks this much.
JAMMED_UA = 54  # She typically draws this when off with the button down.
LATCH_ON_UA = 35  # The latch typically draws this while HOLD is high.
# When she is on, a pressed button typically draws this, with the GPIO's pull-up.
BUTTON_DOWN_UA = 108
LED_UA = 2800  # The LED typically draws this.
SWITCH_MILLIOHM = 390  # The fuse and both FETs typically add up to this.
DIVIDER_KOHM = 47  # Each of the two resistors on a battery_pin has this value.

AMPLIFIER_IDLE_UA = 4000  # The PAM8302A's datasheet gives this as typical.
AMPLIFIER_START_MS = 100  # This is assumed, because no published figure was found.
# A full-scale 1 kHz sine at the loudest step typically takes this from VSYS.
SPEAKER_FULL_SCALE_MW = 119

TRANSISTOR_MILLIOHM = 18_500  # The speaker, its resistor and the transistor add up to this.
TRANSISTOR_BASE_UA = 6500

# This adds the pull-downs on SD to the typical figure in the MAX98357A's datasheet.
I2S_IDLE_UA = 2760
I2S_STANDBY_UA = 340  # It draws this when it is enabled but has no clocks.
I2S_START_US = 7500  # The same datasheet gives this as the maximum.
I2S_FULL_SCALE_MW = 220  # A full-scale sine takes this power.
