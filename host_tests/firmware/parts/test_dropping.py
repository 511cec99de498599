"""A part that goes wrong is logged and dropped. The others stay, and she barks on."""

import pytest

from firmware.parts.families import BARE, EARLY_BED, STORY, bad_and_good, dropped
from motherdog_tools.sim import scenario
from motherdog_tools.sim.trace import simulate
from toybox import faults, names, new_toy, play, seed_for, times_ms


@pytest.mark.parametrize(
    "hook",
    ["__init__(self)", "on_roll(self, n)", "on_bark(self)", "on_state(self, s)", "step(self, t)"],
)
def test_one_that_raises_is_switched_off_and_its_line_is_logged(hook):
    fault, toy = dropped(bad_and_good(f"def {hook}: 1 / 0"))
    assert fault.startswith("Bad is dropped: ZeroDivisionError")
    assert f'File "/extras.py", line 6, in {hook.partition("(")[0]}' in fault
    assert sorted(toy.console) == [*sorted(map(str, toy.ear.rolls)), "off"]


@pytest.mark.parametrize(
    ("method", "cause"),
    [
        ("def off(self): 1 / 0", "ZeroDivisionError"),
        ("def on_roll(self): pass", "TypeError"),
        ("def on_bark(self): sys.exit()", "SystemExit"),
        ("def on_bark(self): self.on_bark()", "Recursion"),
        ("def on_bark(self): self.dog.say(None)", "AttributeError"),
        ("def on_bark(self): self.dog.save('count.txt', 3)", "TypeError"),
        ("def on_bark(self): self.dog.settings.wags", "no setting called wags"),
        ("def on_bark(self): self.dog.save('settings.txt', '')", "not a part's to write"),
        ("def on_bark(self): self.dog.cap_volume(2.5)", "from 1 to 5, or None"),
        (
            "def step(self, now): return 'soon'",
            "TypeError: step must return a time in ms, or None",
        ),
        ("def on_bark(self): UART(1, tx=8, rx=9).irq()", "the simulator lacks UART.irq"),
    ],
)
def test_other_mistakes(method, cause):
    fault, toy = dropped(bad_and_good(method))
    assert cause in fault
    assert [line for line in toy.console if line != "off"] == list(map(str, toy.ear.rolls))


@pytest.mark.parametrize(
    ("theft", "cause"),
    [
        ("Pin(2).irq(print)", "GP2 is her button_pin"),
        ("Pin('GP3', Pin.OUT, value=0)", "GP3 is her hold_pin"),
        ("machine.Pin(15, Pin.OUT)", "GP15 is her led_pin"),
        ("umachine.Pin(17, Pin.IN)", "GP17 is her amplifier_pin"),
        ("PWM(16, freq=50)", "GP16 is her speaker_pin"),
        ("PWM(Pin(0), freq=50)", "GP0 shares her speaker's PWM slice"),
        ("PWM(1, freq=50)", "GP1 shares her speaker's PWM slice"),
        ("ADC(29)", "GP29 is part of her power supply"),
        ("I2C(0)", "GP4 is her sda_pin"),
        ("I2C(1, sda=10, scl=3)", "GP3 is her hold_pin"),
        ("SoftI2C(9, 2)", "GP2 is her button_pin"),
        ("SPI(0, sck=Pin(18), mosi=Pin(19))", "GP16 is her speaker_pin"),
        ("UART(1)", "GP4 is her sda_pin"),
        ("lightsleep(100)", "hers alone"),
        ("WDT(timeout=1000)", "hers alone"),
    ],
)
def test_one_that_takes_what_she_uses(theft, cause):
    hook = "__init__" if "Pin" in theft else "on_bark"  # The guard is the same in both.
    fault, toy = dropped(bad_and_good(f"def {hook}(self): {theft}"))
    assert fault.startswith("Bad is dropped: ValueError")
    assert cause in fault
    assert "extras.py" in fault
    assert len(toy.console) == 4


@pytest.mark.parametrize(
    ("use", "options", "free"),
    [
        ("Pin(0, Pin.OUT)", {}, True),
        ("ADC(3), ADC(4), ADC(26)", {}, True),
        ("Pin('LED', Pin.OUT), Pin(22, Pin.OUT)", {}, True),
        ("Pin(22, Pin.OUT)", {"board": "pico-w"}, False),
        ("Pin(25, Pin.OUT)", {"board": "pico2-w"}, False),
        ("I2C(0)", {"settings": "sda_pin = none\nscl_pin = none"}, True),
        ("PWM(0, freq=50), Pin(16)", {"settings": "speaker_pin = 11"}, True),
        ("PWM(26, freq=50)", {"settings": "speaker_pin = 11"}, False),
    ],
)
def test_what_is_hers_follows_the_board_and_the_settings(use, options, free):
    toy = play("1s press", flash=bad_and_good(f"def __init__(self): {use}"), **options)
    assert len(faults(toy)) == (not free)


def test_a_fault_in_a_library_has_the_parts_line_and_the_librarys():
    flash = bad_and_good("def __init__(self): import player; player.start()")
    flash["/lib/player.py"] = b"from machine import UART\ndef start():\n    UART(1)\n"
    places = '(File "/extras.py", line 6, in __init__) (File "/lib/player.py", line 3, in start)'
    assert dropped(flash)[0].endswith("GP4 is her sda_pin. Use another pin " + places)


@pytest.mark.parametrize(
    "slow",
    [
        "def on_roll(self, count): time.sleep(2)",
        "def on_roll(self, count): time.sleep(0.6)\n    def on_bark(self): time.sleep(0.6)",
    ],
)
def test_one_that_keeps_her_waiting_stretches_one_gap_and_is_dropped(slow):
    toy = play(STORY, flash=bad_and_good(slow), seed=seed_for(3))
    _, *later = play(STORY, settings=EARLY_BED, seed=seed_for(3)).ear.rolls
    assert "kept her waiting" in faults(toy)[0]
    assert toy.ear.rolls == [1, 2, *later]


@pytest.mark.parametrize("seconds", [0.2, 0.5])
def test_a_short_sleep_does_no_harm(seconds):
    toy = play(STORY, flash=bad_and_good(f"def on_bark(self): time.sleep({seconds})"))
    assert (toy.ear.rolls, faults(toy)) == (BARE.ear.rolls, [])


def test_running_out_of_memory_drops_the_whole_file():
    fault, toy = dropped(bad_and_good("def on_bark(self): raise MemoryError"))
    assert (
        fault == "extras.py is dropped: she ran out of memory. Look for a list that keeps growing."
    )
    assert toy.console == [str(toy.ear.rolls[0]), "off"]


def test_its_interrupts_cannot_make_her_miss_the_end_of_a_bark():
    flash, seed = bad_and_good("def __init__(self): Pin(9, Pin.IN).irq(id)"), seed_for(3)
    end_us = int(times_ms(play("1s press", flash=dict(flash), seed=seed), "led_off")[0] * 1000)
    toy = new_toy(flash=flash, seed=seed)
    for edge in range(1000):
        toy.timeline.at(end_us - 5000 + 10 * edge, toy.pico.wires[9].drive, edge % 2)
    play("1s press; 3s expect barks 3; 3s end", toy)
    assert names(toy, "overflow")


@pytest.mark.parametrize("method", ["def __init__(self): PWM(1)", "def on_bark(self): {}[0]"])
def test_micropython_drops_it_in_the_same_way(method):
    story = scenario.parse(STORY.replace(";", "\n"))
    ours, theirs = (
        simulate(bad_and_good(method), story, runtime=runtime)
        for runtime in ("cpython", "micropython")
    )
    assert len(ours.faults) == 1
    assert theirs == ours
