"""When she searches for a chip, exposes it and leaves it alone, as its wires show."""

import struct

import pytest

from firmware.bones.sniffing import said, steps
from firmware.parts.families import part
from motherdog_tools.image.assembly import flash_image
from motherdog_tools.testing import I2CDevice
from motherdog_tools.virtual.chip.wire import Switch
from toybox import faults, gaps, knock, new_toy, patched, play, seed_for, times_ms

# A TCS34725's registers, as a command names them.
ENABLE, GAIN, ID = 0xA0, 0xAF, 0xB2
GOOD = struct.pack("<BB4H", 0x44, 1, 9, 3, 3, 3)  # It sees next to nothing.
RUBBISH = struct.pack("<BB4H", 0x44, 1, 9, 3000, 3, 3)


class Chip(I2CDevice):
    """Always gives one reading, and notes what is done to it and to its lamp."""

    def __init__(self, reading, **options):
        super().__init__(0x29, sda=4, scl=5)
        self.toy, self.diary = new_toy(starts_off=True, **options), []
        self.give(reading)
        self.attach(self.toy.pico)
        self.toy.pico.wires[6].listeners.append(Switch(lambda on: self.note(("out", "lit")[on])))
        play("0 usb on; 0 end", self.toy)

    def give(self, reading):
        """With no reading, it does not answer."""
        self.reading, self.registers[ID : ID + 10] = reading, reading.ljust(10, b"\0")

    def note(self, what):
        self.diary.append((self.toy.timeline.now_us / 1000, what))

    def answers(self, address):
        if address == self.address and not self.reading:
            self.note("unanswered")
        return address == self.address and bool(self.reading)

    def write(self, data):
        super().write(data)
        if data[0] == ENABLE:
            self.note(f"gain {self.registers[GAIN]}" if data[1] else "sleep")

    def read(self, count):
        self.note("id" if count == 1 else "read")
        return super().read(count)

    def times_ms(self, what, from_ms=0, to_ms=10**9):
        return [ms for ms, each in self.diary if each == what and from_ms <= ms < to_ms]


def after(lines, reading=GOOD, **options):
    chip = Chip(reading, **options)
    play(lines, chip.toy)
    return chip


@pytest.mark.parametrize(("reading", "asking"), [(b"", "unanswered"), (RUBBISH, "id")])
def test_with_no_sensor_or_one_that_gives_rubbish_she_asks_every_two_seconds(reading, asking):
    chip = after("9s end", reading)
    assert gaps(chip.times_ms(asking, 1000)) == pytest.approx([2010] * 3, abs=15)
    assert chip.times_ms("lit") == []


@pytest.mark.parametrize(("reading", "asking"), [(b"", "unanswered"), (RUBBISH, "id")])
def test_a_sensor_that_has_worked_is_asked_for_every_400_ms(reading, asking):
    chip = after("1s end")
    chip.give(reading)
    play("3s end", chip.toy)
    assert gaps(chip.times_ms(asking, 1400))[:3] == pytest.approx([410] * 3, abs=15)


@pytest.mark.parametrize("pin", ["sda_pin", "scl_pin"])
def test_with_either_wire_set_to_none_she_never_asks(pin):
    chip = after("3s press; 6s expect rolls 1", settings=f"{pin} = none")
    assert chip.diary + faults(chip.toy) == []


def test_a_new_chip_is_tried_in_the_dark_and_then_a_look_is_dark_and_lit():
    trial = ["id", "gain 0", "read", "sleep"]
    look = ["gain 1", "read", "sleep", "lit", "gain 1", "read", "out", "sleep"]
    assert [what for _, what in after("1s end").diary[:12]] == trial + look


def test_she_reads_as_soon_as_an_exposure_is_whole_and_rests_between_looks():
    chip = after("2s end")
    starts_ms = sorted(ms for ms, what in chip.diary if what.startswith("gain"))
    assert all(16 <= read - start < 20 for start, read in zip(starts_ms, chip.times_ms("read")))
    rests_ms = [min(ms for ms in starts_ms if ms > out) - out for out in chip.times_ms("out")[:4]]
    assert rests_ms == pytest.approx([150] * 4, abs=3)


def test_she_does_not_look_in_a_roll_or_while_she_is_held():
    chip = after("1s down; 4s up; 6s end", seed=seed_for(3))
    assert chip.times_ms("read", 1020, 4000) == []
    assert chip.times_ms("read", 4000)


def test_she_does_not_look_with_three_things_still_to_say():
    flash = part(
        "def step(self, now):",
        "    if now < 1000: return 1000",
        "    for _ in range(6): self.dog.say('yip')",
    )
    chip = after("9s end", flash=flash)
    cues_ms = times_ms(chip.toy, "cue")
    assert chip.times_ms("read", cues_ms[0] + 200)[0] == pytest.approx(cues_ms[3] + 20, abs=20)


@pytest.mark.parametrize(
    ("identity", "logged"),
    [(0x42, ["the sensor's ID is 0x42, which is no TCS34725 that she knows."]), (0, []), (255, [])],
)
def test_a_chip_with_another_id_is_named_in_the_log_but_a_bad_wire_is_not(identity, logged):
    chip = after("5s end", bytes([identity]))
    assert (faults(chip.toy), chip.times_ms("read")) == (logged, [])


GAME = b"format = 1\nplayers = red blue green\nfound = 1 0 0\nturn = red\n"


def refereed(lines):
    flash = flash_image() | {"/game.txt": GAME}
    return play(lines, flash=flash, settings="referee = yes\nidle_minutes = 0.5", sensor=True)


def test_the_referee_hears_of_each_roll_once_even_while_the_chip_is_out():
    heard = said(refereed("0 sensor unplug; 1s press; 4s press; 7s sensor plug; 8s end"))
    assert heard == said(refereed("1s press; 4s press; 8s end"))[1:] == ["green"]


def test_the_referee_hears_of_bedtime_and_saves_the_turn():
    assert b"turn = blue" in refereed("1s press; 2s sensor unplug; 35s end").files["/game.txt"]


def test_the_referee_hears_of_the_menu_and_of_no_other_state():
    shown = steps("red", "yellow", "green", "blue", every_s=2)
    toy = refereed(f"{shown}; 9s press; 12s end")
    assert "accepted" not in said(toy)
    assert said(play(f"{knock(13)}; 28s end", toy))[-1] == "accepted"


def test_a_bug_in_it_is_logged_with_its_name_and_cause():
    flash = patched("bones/sensor.py", "ColourSensor.on_roll = lambda *_: 1 / 0")
    (fault,) = faults(play("1s press", flash=flash, crashes=True))
    assert fault.startswith("ColourSensor is dropped: ZeroDivisionError")


def test_other_news_neither_hastens_a_search_nor_cuts_an_exposure_short():
    flash = part(
        "def __init__(self):",
        "    from machine import Timer",
        "    self.timer = Timer(period=7, callback=lambda _: self.dog.step_soon())",
    )
    assert len(after("1s end", b"", flash=flash).times_ms("unanswered")) == 1
    chip = after("0.6s end", flash=flash)
    assert chip.times_ms("read")[0] - chip.times_ms("gain 0")[0] >= 16
