"""The virtual Pico runs what hobbyists write, and says so where it cannot."""

from textwrap import dedent

import pytest

from motherdog_tools.sim import scenario
from motherdog_tools.sim.trace import simulate
from motherdog_tools.testing import I2CDevice, Pwm, VirtualDog
from toybox import at_prompt, names, with_extras


@pytest.fixture
def running(tmp_path):
    def run(source, **options):
        (tmp_path / "extras.py").write_text(dedent(source) + "\nPARTS = []\n")
        return VirtualDog(extras=tmp_path / "extras.py", **options)

    return run


@pytest.mark.parametrize("gpio", [0, 1, *range(7, 15), *range(18, 23), 25, 26, 27, 28])
def test_any_spare_pin_goes_in_and_out(running, gpio):
    dog = running(f"""
        from machine import Pin
        pin = Pin({gpio}, Pin.OUT)
        pin.on(); pin.toggle(); pin(1)
        pin.init(Pin.OPEN_DRAIN, value=0); pin.high()
        pin.init(Pin.IN, Pin.PULL_UP)
        pin.irq(lambda pin: print(pin.value()))
    """)
    for level in (0, None):
        dog.pin(gpio).drive(level)
        dog.wait(0.01)
    assert [output for _, output in dog.pin(gpio).history] == [0, 1, 0, 1, 0, None, 1, 0, 1]
    assert (dog.console, dog.faults) == ("0\n1\n", [])


def test_the_adc_reads_a_testers_voltage(running):
    dog = running("""
        from machine import ADC, Timer
        Timer(period=1500, callback=lambda _: print(ADC(27).read_u16()))
    """)
    dog.pin(27).drive_volts(1.0)
    dog.wait(1)
    assert int(dog.console) == pytest.approx(65535 / 3.27, rel=0.01)


# The right-hand sides are what MicroPython 1.27 prints on an emulated RP2040.
@pytest.mark.parametrize(
    ("settings", "read_back"),
    [
        ("freq=8, duty_u16=1000", "8 1000 1907501"),
        ("freq=50, duty_ns=1_500_000", "50 4915 1500005"),
        ("freq=440, duty_u16=32768", "440 32768 1136380"),
        ("freq=1907, duty_ns=10**9", "1907 65535 524382"),
        ("freq=38_000, duty_u16=70_000", "38005 65535 26312"),
        ("freq=31_250_000, duty_u16=20_000", "31250000 16384 8"),
        ("duty_u16=100", "0 0 0"),
    ],
)
def test_pwm_rounds_as_micropython_does(settings, read_back):
    source = f"import machine; p = machine.PWM(10, {settings}); "
    assert at_prompt(source + "print(p.freq(), p.duty_u16(), p.duty_ns())").console == [read_back]


def test_two_pins_of_a_slice_share_a_frequency(running):
    dog = running("""
        from machine import PWM, Pin
        a, b = PWM(Pin(10)), PWM(Pin(11), freq=50, duty_u16=16384, invert=True)
        a.duty_ns(100_000)
        a.freq(1000)
    """)
    pulses = [[out for _, out in dog.pin(n).history if isinstance(out, Pwm)][-1] for n in (10, 11)]
    assert pulses == [Pwm(1000, 100), Pwm(1000, 750)]


def test_a_testers_own_i2c_device(running):
    class Thermometer(I2CDevice):
        def read(self, count):
            return b"\x15\x80"[:count]

    memory = I2CDevice(0x50, sda=8, scl=9)
    dog = running(
        """
        from machine import I2C, Pin, SoftI2C
        for bus in (I2C(0, sda=Pin(8), scl=Pin(9)), SoftI2C(Pin(9), Pin(8))):
            bus.writeto_mem(0x50, 7, b"ab")
            print(bus.scan(), bus.readfrom_mem(0x50, 8, 1), bus.readfrom(0x48, 3))
        print(I2C(1, sda=Pin(10), scl=Pin(11)).scan())
        """,
        attach=[memory, Thermometer(0x48, sda=8, scl=9)],
    )
    assert dog.console.splitlines() == [r"[72, 80] b'b' b'\x15\x80\xff'"] * 2 + ["[]"]
    assert memory.registers[7:9] == b"ab"


def test_a_timer_ticks_through_light_sleep_and_stands_still_when_she_is_dormant(running):
    dog = running("import machine; machine.Timer(freq=2, callback=lambda _: print())", latch=False)
    dog.wait(100)
    assert len(dog.console) == pytest.approx(201, abs=1)
    dog.wait(3500)
    assert len(dog.console) == pytest.approx(360, abs=2)
    dog.press(10)
    assert len(dog.console) == pytest.approx(380, abs=2)


def test_idle_returns_each_millisecond_though_a_timer_is_set(running):
    dog = running("""
        from machine import Timer, idle
        from time import ticks_diff, ticks_us
        timer = Timer(period=500, callback=id)
        start = ticks_us()
        for _ in range(5):
            idle()
        print(ticks_diff(ticks_us(), start) // 1000)
    """)
    assert dog.console == "5\n"


def test_an_exception_in_a_callback_is_a_crash_and_she_goes_on(running):
    dog = running("import machine\nmachine.Timer(mode=0, period=900, callback=lambda _: 1 / 0)")
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        dog.wait(1)
    assert dog.roll() > 0
    assert 'File "/extras.py", line 2' in dog.console


EVERYDAY = """
    import json, math, random, utime as time, struct, os
    from micropython import const
    from neopixel import NeoPixel
    from machine import Pin, PWM, Timer
    import helper
    _STEP = const(5)
    class Busy(Part):
        def on_roll(self, count):
            due = time.ticks_add(time.ticks_ms(), _STEP)
            time.sleep(0.004)
            while time.ticks_diff(due, time.ticks_ms()) > 0:
                pass
            with open("score.json", "w") as file:
                json.dump({"count": count}, file)
            helper.add(json.load(open("score.json"))["count"])
            print(helper.total, int(99 * math.sin(count)), random.randint(1, 999), sep=",", end="")
            print("!", file=open("log.txt", "a"))
            print()
            pixels = NeoPixel(Pin(11), 2)
            pixels[1] = (1, 2, 259)
            pixels.write()
            PWM(Pin(12), freq=random.choice([50, 440]), duty_u16=9000).deinit()
    PARTS = [Busy()]
"""
HELPER = b"total = 0\ndef add(count):\n    global total\n    total += count\n"


def test_everyday_code_gives_the_same_trace_on_micropython():
    flash, story = (
        with_extras(EVERYDAY) | {"/lib/helper.py": HELPER},
        scenario.parse("1s press\n5s press"),
    )
    ours, theirs = (simulate(dict(flash), story, runtime=r) for r in ("cpython", "micropython"))
    assert theirs == ours
    assert ours.faults == []
    assert [line.split(",")[0] for line in ours.console] == [
        str(ours.rolls[0]),
        str(sum(ours.rolls)),
    ]
    assert "GP11 sends 00 00 00 02 01 03" in names(ours, "pin")
    assert simulate(dict(flash), story, seed=1).console != ours.console


@pytest.mark.parametrize(
    ("source", "what"),
    [
        ("from machine import SPI; SPI(1, bits=16)", "SPI words"),
        ("import machine; machine.mem8[0]", "machine.mem8"),
        ("import machine; machine.freq(48_000_000)", "changing machine.freq"),
        ("import _onewire", "the module _onewire"),
        ("import rp2\n@rp2.asm_pio()\ndef blink(): pass", "rp2.asm_pio"),
        ("import rp2; rp2.DMA().irq()", "DMA.irq"),
        ("import uasyncio", "the module asyncio"),
        ("@micropython.viper\ndef f(x: ptr8): pass\nf(b'')", "@micropython.viper"),
        ("import os; os.chdir('lib')", "os.chdir"),
        ("import sys; sys.stdin.buffer.read(1)", "sys.stdin"),
        ("input()", "input"),
        ("import builtins; builtins.x = 1", "changing the builtins"),
        ("open('main.py', 'r+')", "the file mode"),
    ],
)
def test_it_says_what_it_lacks(source, what):
    with pytest.raises(NotImplementedError, match=f"the simulator lacks {what}.*--uf2 FILE$"):
        at_prompt(source)


@pytest.mark.parametrize(
    "driver",
    ["import array\nx = array.array('H', 0 for _ in 'ab')", "if 1:\n\tx = 1\n        y = 2"],
)
def test_syntax_that_only_micropython_allows_is_not_called_a_mistake(running, driver):
    (fault,) = running("import driver", files={"driver.py": driver}).faults
    line = driver.count("\n") + 1
    assert f"lacks the syntax of driver.py, line {line}. Try --runtime chip" in fault


def test_a_real_mistake_in_a_driver_is_still_a_syntax_error(running):
    (fault,) = running("import driver", files={"driver.py": "def f(:"}).faults
    assert "SyntaxError" in fault


def test_an_i2c_bus_prints_as_on_a_pico(running):
    dog = running("""
        from machine import I2C, Pin, SoftI2C
        print(I2C(0, scl=Pin(9), sda=Pin(8)))
        print(SoftI2C(Pin(11), Pin(10), freq=120_000))
    """)
    assert dog.console.splitlines() == [
        "I2C(0, freq=399361, scl=9, sda=8, timeout=50000)",
        "SoftI2C(scl=11, sda=10, freq=125000)",
    ]
