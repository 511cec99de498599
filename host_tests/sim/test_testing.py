"""The public interface, used as a tester would."""

import wave

import pytest

from motherdog_tools.testing import VirtualDog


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
        lambda dog: VirtualDog(settings="nowhere.txt"),
    ],
)
def test_mistakes_are_value_errors(mother_dog, mistake):
    with pytest.raises(ValueError, match=r"\w+ \w+"):
        mistake(mother_dog)
