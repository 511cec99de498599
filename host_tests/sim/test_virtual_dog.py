"""The public interface, used as a tester would."""

import sys
import wave

import pytest

from flashing.sample_uf2 import download
from motherdog_tools.testing import Echo, Servo, SPIDevice, UARTDevice, VirtualDog


def test_press_wait_count(mother_dog):
    assert (mother_dog.barks, mother_dog.events) == (0, [])
    mother_dog.press()
    mother_dog.wait(2)
    assert mother_dog.barks in (1, 2, 3)
    assert mother_dog.rolls == [mother_dog.barks]
    assert mother_dog.events[0] == {"t_ms": 0, "event": "press"}
    assert mother_dog.charge_mah > 0


def test_two_dogs_keep_out_of_each_others_way():
    one, twin, other = VirtualDog(1), VirtualDog(1, board="pico2-w"), VirtualDog(2)
    counted = [(one.roll(), twin.roll(), other.roll()) for _ in range(20)]
    assert [list(rolls) for rolls in zip(*counted)] == [one.rolls, one.rolls, other.rolls]
    assert one.rolls != other.rolls


def test_roll_wakes_her_and_waits_out_a_slow_pace(tmp_path):
    (tmp_path / "settings.txt").write_text("pace_ms = 1000")
    dog = VirtualDog(settings=tmp_path / "settings.txt")
    dog.wait(3600)
    dog.do("expect power off")
    assert [dog.roll() for _ in range(10)] == dog.rolls


def test_scenario_lines_work_without_their_time(mother_dog):
    mother_dog.do("battery 3.3V")
    mother_dog.press(seconds=10)
    assert sorted(mother_dog.cues) == ["battery_low", "repeat"]
    with pytest.raises(AssertionError, match="found 1"):
        mother_dog.do("expect rolls 2")


def test_a_wait_ends_on_time_while_she_decides_on_a_safe_boot(mother_dog):
    for action, seconds in (("battery 0V", 1), ("down", 0), ("usb on", 1), ("up", 1)):
        mother_dog.do(action)
        mother_dog.wait(seconds)
    assert mother_dog.roll() > 0


def test_devices_on_a_bus_are_handed_to_the_emulated_chip(tmp_path, monkeypatch):
    """A whole run needs MicroPython's UF2, so this stops where the emulator would start."""
    monkeypatch.setitem(sys.modules, "littlefs", None)
    (uf2 := tmp_path / "a.uf2").write_bytes(download("pico2"))
    devices = [SPIDevice(sck=10, mosi=11), UARTDevice(9600, tx=8, rx=9)]
    with pytest.raises(ValueError, match=r"\[emulator\]"):
        VirtualDog(runtime="chip", uf2=uf2, attach=devices)


def test_the_wav_can_be_saved(mother_dog, tmp_path):
    mother_dog.press(seconds=2)
    mother_dog.save_wav(tmp_path / "a.wav")
    with wave.open(str(tmp_path / "a.wav")) as wav:
        assert wav.getnframes() / wav.getframerate() == pytest.approx(2, abs=0.02)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda dog: dog.wait(-1),
        lambda dog: dog.press(0),
        lambda dog: dog.do("dance"),
        lambda dog: VirtualDog(board="uno"),
        lambda dog: VirtualDog(attach=[Servo]),
        lambda dog: VirtualDog(attach=[10]),
        lambda dog: VirtualDog(attach=[Servo(-1)]),
        lambda dog: VirtualDog(attach=[Echo(580, trigger=30, echo=13)]),
        lambda dog: VirtualDog(attach=[SPIDevice(sck=10, mosi=11, cs="GP13")]),
        lambda dog: VirtualDog(attach=[UARTDevice(0, tx=8, rx=9)]),
        lambda dog: VirtualDog(settings="nowhere.txt"),
    ],
)
def test_mistakes_are_value_errors(mother_dog, mistake):
    with pytest.raises(ValueError, match=r"\w+ \w+"):
        mistake(mother_dog)
