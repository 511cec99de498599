"""The two examples, tested through the public interface as a family could test its own."""

from pathlib import Path

import pytest

from motherdog_tools.testing import PixelStrip, Pwm, Servo, VirtualDog

EXAMPLES = Path(__file__).parents[3] / "firmware" / "examples"
DARK = (0, 0, 0)


def wags(dog):
    return [output for _, output in dog.pin(10).history].count(Pwm(50, 1250))


@pytest.mark.parametrize("board", ["pico", "pico2-w"])
def test_the_tail_wags_with_each_bark_and_then_goes_limp_in_the_middle(board):
    servo = Servo(10)
    dog = VirtualDog(seed=3, board=board, extras=EXAMPLES / "tail.py", attach=[servo])
    dog.press(0.01)
    angles = []
    for _ in range(200):
        dog.wait(0.01)
        angles.append(servo.angle)
    assert (min(angles), max(angles)) == pytest.approx((67.5, 112.5), abs=0.5)
    assert wags(dog) == dog.barks
    assert (round(servo.angle), servo.driven, dog.pin(10).output) == (90, False, 0)
    assert 1 not in [output for _, output in dog.pin(10).history]  # no sleep froze a pulse
    assert dog.faults == []


def test_the_tail_wags_for_the_press_that_wakes_her():
    dog = VirtualDog(extras=EXAMPLES / "tail.py", attach=[Servo(10)])
    dog.wait(600)
    dog.do("expect power off")
    assert dog.roll() == wags(dog) > 0


def test_the_tail_keeps_still_on_low_cells():
    dog = VirtualDog(extras=EXAMPLES / "tail.py", attach=[Servo(10)])
    dog.do("battery 3.3V")
    dog.roll()
    dog.wait(5)
    before = wags(dog)
    assert dog.roll() > 0
    assert wags(dog) == before


def test_without_keep_clocks_the_pulses_would_stop(tmp_path):
    careless = tmp_path / "extras.py"
    careless.write_text((EXAMPLES / "tail.py").read_text().replace("self.dog.keep_clocks", "abs"))
    dog = VirtualDog(extras=careless)
    dog.roll()
    assert 1 in [output for _, output in dog.pin(10).history]


@pytest.mark.parametrize("most_barks", [3, 6])
def test_the_collar_shows_each_count_the_waking_one_too(tmp_path, most_barks):
    settings, strip = tmp_path / "settings.txt", PixelStrip(11, 6)
    settings.write_text(f"most_barks = {most_barks}")
    dog = VirtualDog(settings=settings, extras=EXAMPLES / "collar.py", attach=[strip])
    dog.wait(600)
    for _ in range(25):
        count = dog.roll()
        assert strip.colours == [(40, 16, 0)] * count + [DARK] * (6 - count)
    assert set(dog.rolls) == set(range(1, most_barks + 1))
    dog.wait(8)
    assert (strip.colours, dog.faults) == ([DARK] * 6, [])


def test_the_collar_goes_dark_when_she_stops():
    strip = PixelStrip(11, 6)
    dog = VirtualDog(extras=EXAMPLES / "collar.py", attach=[strip])
    dog.do("usb on")
    dog.roll()
    dog.do("interrupt")
    dog.wait(0.1)
    assert strip.colours == [DARK] * 6
