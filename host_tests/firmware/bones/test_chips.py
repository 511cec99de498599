"""The driver believes only a reading that a real chip could give."""

import errno
import struct

import pytest

from toybox import at_prompt

TCS, APDS = 0x29, 0x39


@pytest.fixture(scope="module")
def driver():
    return at_prompt("from motherdog.bones import chips").interpreter.main["chips"]


class Bus:
    def __init__(self, address, identity):
        self.address, self.row, self.written = address, bytes([identity]), []

    def readfrom_mem(self, address, _register, count):
        if address != self.address:
            raise OSError
        return self.row[:count]

    def writeto_mem(self, _address, register, data):
        self.written.append((register, *data))


def read(driver, clear, red, green, blue, status=1, identity=0x44):
    bus = Bus(TCS, 0x44)
    chip = driver.find_chip(bus, print)
    bus.row = struct.pack("<BB4H", identity, status, clear, red, green, blue)
    try:
        return chip.read()
    except OSError as error:
        assert error.args == (errno.EIO,)
        return None


@pytest.mark.parametrize(
    ("address", "name", "identities"),
    [(TCS, "TCS34725", [0x10, 0x44, 0x4D]), (APDS, "APDS-9960", [0x9C, 0x9F, 0xA8, 0xAB])],
)
def test_each_chip_and_its_known_copies_are_found_and_nothing_else(
    driver, address, name, identities
):
    found = {identity: driver.find_chip(Bus(address, identity), print) for identity in range(256)}
    assert {i: chip.NAME for i, chip in found.items() if chip} == dict.fromkeys(identities, name)


@pytest.mark.parametrize(("address", "identity", "base"), [(TCS, 0x44, 0xA0), (APDS, 0xAB, 0x80)])
def test_each_start_sets_four_steps_and_the_gain_before_it_counts(driver, address, identity, base):
    for gain in range(4):
        bus = Bus(address, identity)
        chip = driver.find_chip(bus, print)
        chip.start(gain)
        chip.sleep()
        assert bus.written == [(base + 0x01, 256 - 4), (base + 0x0F, gain), (base, 3), (base, 0)]


def test_counts_come_as_red_green_blue_and_clear_up_to_full_scale(driver):
    assert read(driver, 900, 1, 2, 3) == (1, 2, 3, 900)
    assert read(driver, 4100, 4100, 0, 0)
    assert not read(driver, 4101, 0, 0, 0)
    assert not read(driver, 4100, 4101, 0, 0)


@pytest.mark.parametrize("channel", range(3))
def test_a_colour_far_above_the_clear_count_is_rubbish(driver, channel):
    def with_one_at(count):
        return read(driver, 100, *(count * (each == channel) for each in range(3)))

    assert with_one_at(208)
    assert not with_one_at(209)


def test_unfinished_counts_and_another_chips_are_rubbish(driver):
    assert not read(driver, 900, 1, 2, 3, status=0xFE)
    assert not read(driver, 900, 1, 2, 3, identity=0xAB)
