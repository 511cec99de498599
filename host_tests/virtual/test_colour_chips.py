"""The virtual chips keep to their datasheets, and so catch a careless driver."""

import struct

import pytest

from firmware.bones.sniffing import said, sniff, steps
from motherdog_tools.virtual.chance import Chance
from motherdog_tools.virtual.parts.colour.colour_chips import CHIPS
from motherdog_tools.virtual.parts.colour.optics import Optics
from motherdog_tools.virtual.timeline import Misuse, Timeline
from toybox import new_toy, patched, play


def counting(kind, light, steps=4, gain=2):
    optics = Optics(Timeline(0))
    optics.light_lamp(True)
    optics.show_counts(light)
    model, identity = CHIPS[kind]
    chip, base = model(optics, Chance(0, 0), identity), 0x80 if kind == "apds9960" else 0xA0
    for register, byte in ((0x01, 256 - steps), (0x0F, gain), (0x00, 3)):
        chip.write(0, bytes([base + register, byte]))

    def read(at_us, command=base + 0x13):
        chip.write(at_us, bytes([command]))
        return struct.unpack("<B4H", chip.read(at_us, 9))

    return chip, read


@pytest.mark.parametrize(
    ("kind", "ready_us", "counts"), [("tcs34725", 15_360, 1067), ("apds9960", 18_120, 1158)]
)
def test_counts_come_only_after_waking_and_a_whole_cycle(kind, ready_us, counts):
    _, read = counting(kind, (500, 300, 200, 1000))
    assert read(ready_us - 1) == (0, 0, 0, 0, 0)
    valid, *light = read(ready_us)
    assert valid == 1
    assert light == pytest.approx([counts * part for part in (1, 0.5, 0.3, 0.2)], rel=0.015)
    assert read(ready_us + 1)[0] == (kind == "tcs34725")  # reading clears the APDS-9960's flag


@pytest.mark.parametrize(("steps", "most"), [(1, 1024), (10, 10_240), (64, 65_535)])
def test_the_tcs34725_saturates_as_its_figure_27_says(steps, most):
    assert counting("tcs34725", [60_000] * 4, steps, gain=3)[1](1_000_000)[1:] == (most,) * 4


def test_without_auto_increment_the_tcs34725_repeats_one_register():
    assert counting("tcs34725", [100] * 4)[1](20_000, command=0x92) == (0x44, *[0x4444] * 4)


@pytest.mark.parametrize(("kind", "data"), [("tcs34725", b"\xc0\x01"), ("apds9960", b"\x80\x83")])
def test_reserved_bits_are_refused(kind, data):
    with pytest.raises(Misuse):
        counting(kind, [0] * 4)[0].write(0, data)


def test_a_driver_that_reads_too_soon_gets_the_exposure_before():
    chip, read = counting("tcs34725", (500, 300, 200, 1000))
    before = read(16_000)
    chip.write(16_000, b"\xa0\x00")
    chip._optics.show_counts((0, 0, 0, 0))
    chip.write(50_000, b"\xa0\x03")
    assert read(60_000) == before
    hasty = patched("bones/chips.py", "Tcs34725.EXPOSURE_MS = 10")
    assert said(sniff(steps("red", "green"), flash=hasty)) == []


def test_the_lamp_burns_until_its_pin_is_pulled_low():
    toy, lit = new_toy(sensor=True, starts_off=True), []
    for time_us in (900_000, 1_100_000, 1_300_000):  # off, booting, and about to bark
        toy.timeline.at(time_us, lambda _: lit.append(toy.sensor.optics.lit))
    play("1s press", toy)
    assert lit == [False, True, False]


def opt4048():
    model, identity = CHIPS["opt4048"]
    return model(Optics(Timeline(0)), Chance(0, 0), identity)


def test_the_opt4048s_channels_come_one_by_one_and_then_it_stands_by():
    chip = opt4048()
    chip.write(0, b"\x0a\x09\x20")  # One shot, in range 2, of 6.5 ms.

    def counters(now_us):
        chip.write(now_us, b"\x00")
        return [low >> 4 & 15 for low in struct.unpack(">8H", chip.read(now_us, 16))[1::2]]

    assert (counters(15_000), chip.draw_ua()) == ([1, 1, 0, 0], chip.COUNTING_UA)
    assert (counters(99_000), chip.draw_ua()) == ([1, 1, 1, 1], chip.ASLEEP_UA)


@pytest.mark.parametrize("data", ["0a4920", "0a1d20", "0a0b20", "0a09", "0b0011", "0d", "0a0930"])
def test_the_opt4048s_reserved_values_and_half_words_are_refused(data):
    with pytest.raises(Misuse):
        opt4048().write(0, bytes.fromhex(data))
