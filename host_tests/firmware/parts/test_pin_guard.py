"""Each way to name a pin is guarded, and each refusal says what to do."""

import pytest

from toybox import faults, play, with_extras

TRIALS = """
import machine
from machine import *

for trial in {}:
    try:
        exec(trial)
        print("allowed")
    except NotImplementedError:  # it got past the guard to the simulator, which lacks it
        print("allowed")
    except (ValueError, TypeError) as error:
        print(error)
PARTS = []
"""


def answers(*trials, **options):
    toy = play("1s end", flash=with_extras(TRIALS.format(trials)), **options)
    assert not faults(toy)
    return toy.console


def hers(gpio, use):
    return f"GP{gpio} is {use}. Use another pin"


def test_her_button_is_refused_wherever_a_pin_can_be_named():
    trials = ["Signal(2)", "SoftI2C(9, 2)", "SoftI2C(2, 9)", "PWM(2)", "ADC(Pin(2))"]
    trials += [f"SoftSPI({name}=2)" for name in ("sck", "mosi", "miso")]
    trials += [f"I2S(0, {name}=2)" for name in ("sck", "ws", "sd")]
    trials += [f"UART(0, {name}=2)" for name in ("tx", "rx", "cts", "rts")]
    trials += [f"I2C(1, {name}=2)" for name in ("sda", "scl")]
    assert answers(*trials) == [hers(2, "her button_pin")] * len(trials)


def test_numbers_that_are_not_pins_are_left_alone():
    trials = ["Pin(9, 2)", "Signal(9, 2)", "SoftSPI(2, sck=9, mosi=10, miso=11)"]
    trials += [
        "UART(0, 2, cts=None)",
        "SoftI2C(9, 10)",
        *(f"ADC({channel})" for channel in range(5)),
    ]
    settings = "led_pin = 13\nhold_pin = 3"
    assert answers(*trials, settings=settings) == ["allowed"] * len(trials)
    assert answers("I2S(2)") == ["invalid id"]  # from I2S itself, and not from the guard
    assert answers("UART(2)") == ["UART(2) doesn't exist"]
    assert answers("ADC(0)", "ADC(1)", settings="led_pin = 0\nlamp_pin = 1") == ["allowed"] * 2
    assert answers("ADC(5)") == [hers(5, "her scl_pin")]


@pytest.mark.parametrize(
    ("bus", "role", "gpio"),
    [
        (f"{kind}({number}", role, gpio)
        for kind, roles, buses in (
            ("I2C", ("sda", "scl"), ((4, 5), (6, 7))),
            ("SPI", ("sck", "mosi", "miso"), ((18, 19, 16), (10, 11, 8))),
            ("UART", ("tx", "rx"), ((0, 1), (4, 5))),
        )
        for number, gpios in enumerate(buses)
        for role, gpio in zip(roles, gpios)
    ],
)
def test_a_bus_is_refused_her_pin_by_default_but_not_once_it_is_moved(bus, role, gpio):
    settings = f"led_pin={gpio}\nspeaker_pin=14\nsda_pin=none\nscl_pin=none\nlamp_pin=none"
    by_keyword = bus.replace("(", "(id=") + ")"
    spare = {"I2C(0": 20, "I2C(1": 26, "SPI(0": 4, "SPI(1": 24, "UART(0": 12, "UART(1": 8}[bus]
    spare += {"scl": 1, "rx": 1, "sck": 2, "mosi": 3, "miso": 4 * ("1" in bus)}.get(role, 0)
    moved = f"{bus}, {role}={spare})"
    refused = hers(gpio, "her led_pin")
    assert answers(f"{bus})", by_keyword, moved, settings=settings) == [refused, refused, "allowed"]


def test_a_bus_with_no_number_is_bus_0():
    assert answers("I2C()") == [hers(4, "her sda_pin")]
    assert answers("UART()", settings="led_pin = 1") == [hers(1, "her led_pin")]


def test_flow_control_must_name_the_pins_that_it_uses_and_no_others():
    must = "flow control has default pins that may be hers. Name "
    trials = ["flow=1", "flow=2", "flow=3, cts=18", "flow=1, cts=18", "flow=2, rts=19"]
    said = answers(*(f"UART(0, {trial})" for trial in trials))
    assert said == [must + "cts", must + "rts", must + "rts", "allowed", "allowed"]


def test_each_refusal_says_what_to_do():
    sleep = "sleep and the watchdog are hers alone. To wait, return a time from step"
    subclass = "class Eye(Pin): pass\nEye(9)"
    assert answers("Pin(23)", "PWM(0)", "deepsleep()", subclass) == [
        hers(23, "part of her power supply"),
        "GP0 shares her speaker's PWM slice. Use another pin",
        sleep,
        "keep a Pin in your class, and do not subclass it",
    ]


def test_umachine_is_guarded_too_and_so_are_sleep_and_the_watchdog():
    said = answers("import umachine; umachine.Pin(2)", "lightsleep(1)", "WDT()")
    assert said[0] == hers(2, "her button_pin")
    assert ["hers alone" in line for line in said[1:]] == [True, True]


@pytest.mark.parametrize(
    ("board", "answer"),
    [
        ("pico2", "allowed"),
        ("xiao-rp2040", "allowed"),
        ("rp2040-zero", 'unknown named pin "LED"'),
        ("pico-w", "that pin is on the radio, which she keeps off. Use another"),
    ],
)
def test_the_led_is_there_by_name_only_where_the_board_has_it(board, answer):
    assert answers("Pin('LED', Pin.OUT)", "PWM('LED')", board=board) == [answer] * 2


def test_a_board_with_no_usb_pin_is_guarded_all_the_same():
    assert answers("Pin(2)", settings="usb_pin = none") == [hers(2, "her button_pin")]


@pytest.mark.parametrize(
    ("board", "trial", "answer"),
    [
        ("xiao-rp2040", "SPI(0)", hers(2, "her button_pin")),
        ("xiao-rp2040", "SPI()", hers(2, "her button_pin")),
        ("xiao-rp2040", "I2C()", hers(6, "her sda_pin")),
        ("rp2040-zero", "SPI(0)", hers(6, "her lamp_pin")),
        ("rp2040-zero", "I2C()", hers(6, "her lamp_pin")),
        ("rp2040-zero", "I2C(0)", "allowed"),
        ("pico", "I2C(0, sda=None, scl=None)", hers(4, "her sda_pin")),
        ("pico", "SPI(0, miso=None)", "allowed"),
        ("generic-rp2040", "I2C(0)", "this board's default pins may be hers. Name sda, scl"),
        ("generic-rp2040", "I2C(0, sda=8)", "this board's default pins may be hers. Name scl"),
        ("generic-rp2040", "I2C(0, sda=8, scl=9)", "allowed"),
    ],
)
def test_a_bus_takes_the_default_pins_of_its_own_board(board, trial, answer):
    named = "button_pin = 2\nspeaker_pin = 3" if "generic" in board else None
    assert answers(trial, board=board, settings=named)[0].startswith(answer)


def test_an_i2s_speaker_leaves_every_pwm_slice_free():
    assert answers("PWM(0)", settings="speaker = i2s") == ["allowed"]
