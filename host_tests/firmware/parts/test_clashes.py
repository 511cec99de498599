"""Two parts that get in each other's way are named in a fault, and both go on."""

import pytest

from motherdog_tools.sim.trace import simulate
from toybox import with_extras

SERVO = "PWM(Pin(10), freq=50, duty_ns=1_500_000)"
BUSES = (
    "SoftI2C(9, 8)",
    "SPI(1, sck=10, mosi=11, miso=8)",
    "SoftSPI(sck=10, mosi=11, miso=8)",
    "UART(1, tx=8, rx=9)",
)
SLICE = "GP10 and GP11 share PWM slice 5, at two frequencies"


def faults_of(one, two, later="pass", runtime="cpython"):
    flash = with_extras(f"""
        from machine import *
        from neopixel import NeoPixel
        class One(Part):
            def __init__(self): self.it = {one}
            def on_roll(self, count): print(1)
        class Two(Part):
            def __init__(self): self.it = {two}
            def on_roll(self, count): print(2); {later}
        PARTS = [One, Two()]
    """)
    trace = simulate(flash, presses=2, runtime=runtime)
    assert (len(trace.rolls), trace.console) == (2, ["1", "2"] * 2)
    return trace.faults


@pytest.mark.parametrize(
    ("one", "two", "later", "how"),
    [
        (SERVO, "PWM(Pin(11), freq=1000)", "pass", SLICE),
        (SERVO, "PWM(11)", "self.it.freq(440)", SLICE),
        (SERVO, "None", "PWM(11).freq(440)", SLICE),
        (SERVO, "PWM(26, freq=50)", "pass", "GP10 and GP26 share PWM slice 5 and its one output"),
        (SERVO, "PWM(10, freq=1000)", "pass", "both use GP10"),
        (SERVO, "Pin(10, Pin.IN)", "pass", "both use GP10"),
        ("Pin(9, Pin.OUT)", "Pin('GP9', mode=Pin.OUT)", "pass", "both use GP9"),
        ("Pin(9)", "Pin(9)", "pass", "both use GP9"),
        ("Pin(9)", "Pin(9, Pin.OUT)", "pass", "both use GP9"),
        ("Pin(9, Pin.IN)", "Signal(9, Pin.OUT)", "pass", "both use GP9"),
        ("Pin(9, Pin.IN)", "Pin(9, Pin.OUT), Pin(9)", "pass", "both use GP9"),
        ("Pin(9, Pin.IN)", "Pin(9, Pin.IN), Pin(9, Pin.OUT)", "pass", "both use GP9"),
        ("Pin(9, Pin.IN)", "SoftI2C(9, 8)", "pass", "both use GP9"),
        ("Pin(9, Pin.IN)", "None", "Pin(9, Pin.OUT)", "both use GP9"),
        ("NeoPixel(Pin(9), 6)", "NeoPixel(Pin(9), 1)", "pass", "both use GP9"),
        ("I2C(0, sda=Pin(8), scl=Pin(9))", "Pin(9, Pin.OUT)", "pass", "both use GP9"),
    ],
)
def test_a_clash_is_named_once(one, two, later, how):
    assert faults_of(one, two, later) == [f"One and Two clash: {how}. Move one to another pin."]


@pytest.mark.parametrize(
    ("one", "two", "later"),
    [
        (SERVO, "PWM(11, freq=50)", "self.it.freq(50)"),
        (SERVO, "Pin(26, Pin.OUT)", "pass"),
        ("Pin(9, mode=Pin.IN)", "Signal(9, Pin.IN)", "pass"),
        *((bus, bus, "pass") for bus in BUSES),
        (SERVO, "PWM(12, freq=1000)", "self.it.freq(440)"),
        (SERVO, "Pin(11, Pin.OUT)", "Pin(10).value()"),
        ("None", "PWM(10, freq=50), PWM(11, freq=50)", "self.it[0].freq(60)"),
        ("Pin(26, Pin.IN)", "ADC(Pin(26))", "Pin(26, Pin.IN, Pin.PULL_UP)"),
        ("I2C(0, sda=Pin(8), scl=Pin(9))", "I2C(0, sda=8, scl=9)", "pass"),
    ],
)
def test_what_can_be_shared_is_no_clash(one, two, later):
    assert faults_of(one, two, later) == []


def test_micropython_finds_it_too():
    assert SLICE in faults_of(SERVO, "PWM(11)", "self.it.freq(440)", "micropython")[0]


@pytest.mark.parametrize(("one", "two"), [("Pin(9, Pin.OUT)",) * 2, (SERVO, "PWM(11, freq=440)")])
def test_a_dropped_part_gives_up_its_pins_and_the_others_keep_theirs(one, two):
    flash = with_extras(f"""
        from machine import Pin, PWM
        class One(Part):
            def __init__(self): {one}
            def on_roll(self, count): 1 / 0
        class Two(Part):
            def on_bark(self): {two}; PWM(13, freq=440)
        class Three(Part):
            def __init__(self): PWM(12, freq=50)
        PARTS = [One, Two, Three]
    """)
    dropped, clash = simulate(flash, presses=1).faults
    assert dropped.startswith("One is dropped")
    assert clash.startswith("Three and Two clash: GP12 and GP13 share PWM slice 6")
