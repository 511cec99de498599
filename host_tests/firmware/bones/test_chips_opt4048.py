"""The OPT4048's driver against its datasheet, and on the toy."""

import errno

import pytest

from firmware.bones.sniffing import said, sniff, steps
from motherdog.bones.calibration import FILE as CALIBRATION
from motherdog.bones.calibration import Calibration
from motherdog.bones.colours import COLOURS
from motherdog_tools.image.assembly import flash_image
from motherdog_tools.virtual.chance import Chance
from motherdog_tools.virtual.parts.colour.colour_chips import Opt4048
from motherdog_tools.virtual.parts.colour.optics import SURFACES, Optics
from motherdog_tools.virtual.timeline import Timeline
from toybox import at_prompt, faults, patched, times_ms

PLUGGED = "0 sensor plug opt4048;"


class Bus:
    """Joins the driver to the virtual chip, and can spoil what is read."""

    def __init__(self, light=SURFACES["red"], identity=0x0821):
        optics = Optics(Timeline(0))
        optics.light_lamp(True)
        optics.show_counts(light)
        self.chip = Opt4048(optics, Chance(0, 0), identity)
        self.now_us, self.written, self.spoil = 0, [], {}

    def writeto_mem(self, _address, register, data):
        self.written.append((register, data.hex()))
        self.chip.write(self.now_us, bytes([register]) + data)

    def readfrom_mem(self, address, register, count):
        if address != 0x44:
            raise OSError
        self.chip.write(self.now_us, bytes([register]))
        return self.spoil.get(register, bytes)(self.chip.read(self.now_us, count))


@pytest.fixture(scope="module")
def chips():
    return at_prompt("from motherdog.bones import chips").interpreter.main["chips"]


def measured(chips, bus, gain=2, wait_ms=None):
    chip = chips.find_chip(bus, print)
    chip.start(gain)
    bus.now_us += 1000 * (wait_ms or chip.EXPOSURE_MS)
    try:
        return chip.read()
    except OSError as error:
        assert error.args == (errno.EIO,)
        return None


def test_only_the_makers_id_is_taken_and_another_is_logged(chips):
    log = []
    assert chips.find_chip(Bus(), log.append).NAME == "OPT4048"
    assert [chips.find_chip(Bus(identity=i), log.append) for i in (0, 0x121, 0xFFFF)] == [None] * 3
    assert log == ["the sensor's ID is 0x121, which is no OPT4048 that she knows."]


@pytest.mark.parametrize(("gain", "word"), [(0, "1920"), (1, "1120"), (2, "0920"), (3, "0120")])
def test_each_gain_is_a_fixed_range_and_quadruples_the_counts(chips, gain, word):
    light = (600, 300, 150, 1000)
    bus = Bus(light)
    expected = [count * 4**gain / 16 for count in light]
    assert measured(chips, bus, gain) == pytest.approx(expected, rel=0.03, abs=4)
    assert bus.written == [(0x0A, word)]


def test_the_exponent_scales_the_mantissa(chips):
    # Only the wide-band channel: 0x10000 << 3, with counter 0. Its three set bits make CRC 0b0011.
    bus = Bus()
    bus.spoil[0x00] = lambda _: bytes(12) + bytes.fromhex("3100 0003")
    assert measured(chips, bus) == (0, 0, 0, 512)


def test_the_crc_catches_any_one_wrong_bit(chips):
    for bit in range(128):
        bus = Bus()
        bus.spoil[0x00] = lambda data, bit=bit: (int(data.hex(), 16) ^ 1 << bit).to_bytes(16, "big")
        assert measured(chips, bus) is None


def test_an_unfinished_reading_is_refused_and_an_overload_is_full_scale(chips):
    assert measured(chips, Bus(), wait_ms=27) is None
    assert measured(chips, Bus((100, 100, 100, 5000))) == (chips.FULL_COUNT,) * 4
    hasty = patched("bones/chips.py", "Opt4048.EXPOSURE_MS = 20")
    assert said(sniff(PLUGGED + steps("red"), flash=hasty)) == []


def test_a_stored_calibration_means_the_same_on_this_chip():
    # A colour that the defaults have no name for is this family's blue.
    bones = [SURFACES[colour][:3] for colour in COLOURS[:3]] + [(800, 520, 900)]
    taught = flash_image() | {CALIBRATION: Calibration(bones=bones).remember()}
    lines = PLUGGED + "2s colour 800 520 900 2200; 4s bone none"
    assert said(sniff(lines, flash=taught)) == ["blue"] != said(sniff(lines))


@pytest.mark.parametrize("state", ["unplug", "stuck", "shorted", "rubbish"])
def test_bad_wires_name_nothing_and_do_not_move_a_bark(state):
    toy = sniff(f"{PLUGGED} 1s sensor {state}; 2s bone red; 9s press; 15s sensor plug; 17s end")
    assert (said(toy), faults(toy)) == (["red"], [])
    assert times_ms(toy, "cue")[0] > 15_000
    assert times_ms(toy, "bark")[0] - 9000 < 15


def test_it_sleeps_with_her_and_its_lamp_is_out():
    toy = sniff(PLUGGED + steps(*COLOURS) + "; 1h end", latch=False, settings="idle_minutes = 0.5")
    assert (toy.sensor.chip.draw_ua(), toy.sensor.optics.lit) == (Opt4048.ASLEEP_UA, False)


def sending(*channels):
    """Return a bus whose chip sends these exponents and mantissas, with the datasheet's CRCs."""
    bus, frame = Bus(), b""
    for exponent, mantissa in channels:
        ones = [bin(exponent & e ^ mantissa & m).count("1") for e, m, _ in Opt4048.CRC_MASKS]
        crc = sum(count % 2 << bit for bit, count in enumerate(ones))
        frame += (exponent << 28 | mantissa << 8 | crc).to_bytes(4, "big")
    bus.spoil[0x00] = lambda _: frame
    return bus


def test_an_exponent_over_8_is_rubbish(chips):
    assert measured(chips, sending(*[(8, 1)] * 4))
    assert not measured(chips, sending(*[(9, 1)] * 4))


@pytest.mark.parametrize(
    ("codes", "counts"),
    [
        ((5003, 6101, 2207, 9001), (2690, 1433, 1947, 2250)),
        ((6907, 4513, 811, 7001), (4100, 297, 968, 1750)),
        ((3301, 7019, 1201, 8009), (1546, 1966, 1305, 2002)),
        ((3109, 2609, 3001, 5003), (1671, 694, 2209, 1250)),
        ((7507, 8803, 2903, 16001), (4090, 1971, 2630, 4000)),
        ((40, 0, 0, 20000), (26, 0, 0, 4100)),
    ],
)
def test_a_light_gives_the_counts_in_which_families_have_stored_their_bones(chips, codes, counts):
    assert measured(chips, sending(*((8, code) for code in codes))) == counts
