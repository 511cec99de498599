"""A driver that would go wrong on the chip goes wrong here.

The driver is this file's own, so that these tests do not depend on how the firmware is written.
"""

import pytest

from motherdog_tools.sim.output import audio
from motherdog_tools.virtual.timeline import Misuse, Pause
from toybox import at_prompt, names, play

DRIVER = """
import machine, rp2, time
from machine import Pin, mem32
levels = bytearray(open("/lib/motherdog/barks/bark1.woof", "rb").read()[16:])
Pin(17, Pin.OUT, value={amplifier})
time.sleep_ms(101)
pwm = machine.PWM(Pin(16), freq=100_000, duty_u16=0)
mem32[{pwm} + {top}] = {period} - 1
mem32[{timer}] = 1 << 16 | {clock} // 22050
dma = rp2.DMA()
ctrl = dma.pack_ctrl(size={size}, inc_read={inc_read}, inc_write={inc_write}, treq_sel={treq})
dma.config(read={read}, write={pwm} + {cc}, count={count}, ctrl=ctrl, trigger=True)
time.sleep_ms(80)
{then}
time.sleep_ms(400)
"""
RIGHT = {
    "amplifier": 1, "pwm": 0x40050000, "cc": 0x0C, "top": 0x10, "period": 430,
    "timer": 0x50000420, "clock": "machine.freq()", "size": 1, "inc_read": True,
    "inc_write": False, "treq": 59, "read": "levels", "count": "len(levels) // 2", "then": "",
}  # fmt: skip
ON_RP2350 = {"board": "pico2", "pwm": 0x400A8000, "timer": 0x50000440}


def drive(board="pico", **changes):
    return at_prompt(DRIVER.format(**RIGHT | changes), board=board)


@pytest.mark.parametrize("changes", [{}, ON_RP2350])
def test_without_a_mistake_it_barks(changes):
    toy = drive(**changes)
    assert (toy.ear.rolls, names(toy, "noise"), names(toy, "cut")) == ([1], [], [])


@pytest.mark.parametrize(
    ("mistake", "error"),
    [
        ({"cc": 0x08}, "no PWM compare register"),
        ({"top": 0x08}, "a write to 0x40050008"),
        (ON_RP2350 | {"pwm": 0x40050000}, "a write to 0x40050010"),
        (ON_RP2350 | {"timer": 0x50000420}, "a write to 0x50000420"),
        (ON_RP2350 | {"then": "dma.active(False)"}, "RP2350-E5"),
        ({"inc_write": True}, "inc_write"),
        ({"size": 2}, "past the end of its buffer"),
        ({"count": "len(levels)"}, "past the end"),
        ({"read": "bytearray(levels)"}, "freed"),
        ({"read": "memoryview(bytearray(levels))"}, "freed"),
        ({"then": "levels[9] ^= 1"}, "overwritten"),
        ({"then": "dma.config(read=levels)"}, "in the middle of the last"),
        ({"board": "pico-w", "then": "Pin(23, Pin.OUT, value=1)"}, "radio"),
    ],
)
def test_these_are_errors(mistake, error):
    with pytest.raises(Misuse, match=error):
        drive(**mistake)


@pytest.mark.parametrize(
    ("mistake", "noise"),
    [
        ({"size": 0}, "not one of her sounds"),
        ({"inc_read": False}, "not one of her sounds"),
        ({"treq": 63}, "wrong pitch"),
        ({"treq": 24}, "wrong pitch"),
        ({"clock": 150_000_000}, "wrong pitch"),
        ({"period": 100}, "clipped"),
        ({"period": 10_000}, "the carrier whistles"),
        ({"amplifier": 0}, "the amplifier was not ready"),
    ],
)
def test_these_give_the_wrong_sound(mistake, noise):
    toy = drive(**mistake)
    assert (toy.ear.rolls, names(toy, "noise")) == ([], [noise])


def test_the_wrong_slice_gives_silence():
    toy = drive(pwm=0x40050014)
    assert toy.ear.rolls == []
    assert not audio.render(toy.loudspeaker.tape, 3_000_000).any()


def test_a_timer_that_was_never_set_stalls_the_sound():
    assert drive(treq=60).loudspeaker.stream.done() == 0


@pytest.mark.parametrize("then", ["machine.lightsleep(50)", "dma = None"])
def test_sleeping_or_dropping_the_dma_object_cuts_the_sound(then):
    assert names(drive(then=then), "cut") == ["bark"]


def test_a_sound_without_its_glide_clicks():
    toy = drive(read="memoryview(levels)[1200:]", count=2000)
    at = next(take[0] for take in toy.loudspeaker.tape if take[1]) * audio.RATE_HZ // 1_000_000
    assert abs(audio.render(toy.loudspeaker.tape, 3_000_000)[at : at + 2]).max() > 0.1


def test_a_stopped_pwm_can_leave_the_pin_high():
    assert drive(then="dma.close(); pwm.deinit()").loudspeaker.tape[-1][2:] == (1, b"\1\0")


def test_a_pin_interrupt_does_not_wake_a_dormant_chip():
    toy = at_prompt("from machine import *; Pin(2, Pin.IN, Pin.PULL_UP).irq(print)")
    toy.timeline.at(toy.timeline.now_us + 1000, toy.hand.press, 100)
    with pytest.raises(Pause):
        toy.interpreter.run_source("lightsleep()")
    assert names(toy, "press")


def test_a_button_without_its_pull_up_reads_as_always_down():
    source = "from machine import Pin; print([Pin(2, Pin.IN, pull).value() for pull in (1, 2)])"
    assert at_prompt(source).console == ["[1, 0]"]


def test_the_adc_channel_leaves_the_pull_down_on():
    source = "from machine import *; Pin(29, Pin.IN, Pin.PULL_DOWN)\n"
    source += "for source in (3, Pin(29)): print(ADC(source).read_u16())"
    pulled, free = map(int, at_prompt(source).console)
    assert pulled < free / 2


def test_ticks_wrap():
    source = "from time import *; then = ticks_ms(); sleep(2); now = ticks_ms()\n"
    source += "print(now < then, ticks_diff(now, then) // 10)"
    assert at_prompt(source, first_tick_ms=2**30 - 4000).console == ["True 200"]


def test_sleeping_on_usb_keeps_the_computer_out():
    blind = play("0 usb on; 1s end", board="pico-w", usb_divider=False)
    assert blind.ctrl_c()
    asleep = play("9s usb on; 12s end", board="pico-w", usb_divider=False)
    assert not asleep.ctrl_c()


@pytest.mark.parametrize(
    ("source", "error", "message"),
    [
        ("import typing", ImportError, "no module named 'typing'"),
        ("import network", ImportError, "no module named 'network'"),
        ("from machine import DAC", ImportError, "can't import name DAC"),
        ("import math; math.hypot", AttributeError, "no attribute 'hypot'"),
        ("machine.Pin(30)", ValueError, "invalid pin"),
        ("machine.Pin('D4')", ValueError, "unknown named pin"),
        ("machine.ADC(machine.Pin(5))", ValueError, "ADC capabilities"),
        ("machine.Timer(0)", ValueError, "Timer doesn't exist"),
        ("machine.PWM(10, freq=7)", ValueError, "freq too small"),
        ("machine.PWM(10).duty_ns(1.5e6)", TypeError, "can't convert float to int"),
        ("machine.I2C(2)", ValueError, "doesn't exist"),
        ("machine.I2C(0, scl=7, sda=8)", ValueError, "bad SCL pin"),
        ("machine.I2C(0, scl=9, sda=10)", ValueError, "bad SDA pin"),
        ("machine.I2C(0, scl=9, sda=8).readfrom(60, 1)", OSError, "5"),
        ("machine.SoftI2C(9, 8).readfrom(60, 1)", OSError, "110"),
        ("import time; time.sleep_ms(0.5)", TypeError, "can't convert float to int"),
        ("import time; time.ticks_add(0, 1 << 29)", OverflowError, "ticks interval overflow"),
        ("import random; random.getrandbits(33)", ValueError, "32 or less"),
        ("import random; random.shuffle", AttributeError, "shuffle"),
        ("machine.lightsleep(4_294_967)", ValueError, "sleep too long"),
        ("machine.mem32[0x40050011] = 1", ValueError, "not aligned"),
        ("rp2.DMA().pack_ctrl(size=4)", ValueError, "bad field value"),
        ("rp2.DMA().pack_ctrl(width=1)", TypeError, None),
        ("d = rp2.DMA(); d.close(); d.active()", ValueError, "channel closed"),
        ("[rp2.DMA() for _ in range(13)]", OSError, "16"),
        ("open('/nothing', 'rb')", OSError, "2"),
        ("open('/no/folder', 'w')", OSError, "2"),
    ],
)
def test_it_raises_where_micropython_raises(source, error, message):
    with pytest.raises(error, match=message):
        at_prompt(f"import machine, rp2\n{source}")
