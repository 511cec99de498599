"""When the sensor's part searches for a chip, exposes it, and leaves it alone."""

from unittest.mock import Mock

import pytest

from drivers import driver
from motherdog.settings import Settings


class Rig:
    def __init__(self, settings=b"", fitted=True):
        self.chip, self.pin = Mock(EXPOSURE_MS=16), Mock()
        self.chip.read.return_value = (100, 100, 100, 300)
        self.find_chip = Mock(return_value=self.chip if fitted else None)
        module = driver("colour_sensor", Pin=self.pin, open_bus=Mock(), find_chip=self.find_chip)
        self.dog = Mock(settings=Settings(settings), state="ready", cues_waiting=0)
        self.dog.read.return_value = b""
        module.ColourSensor.dog = self.dog
        self.part = module.ColourSensor()

    def step(self, now_ms):
        self.dog.now_ms.return_value = now_ms
        return self.part.step(now_ms)

    def lamp(self):
        return [call.args[0] for call in self.pin.return_value.value.call_args_list]


def test_with_no_sensor_she_asks_every_two_seconds():
    rig = Rig(fitted=False)
    assert [rig.step(ms) for ms in (0, 1999, 2000)] == [2000, 2000, 4000]
    assert rig.find_chip.call_count == 2


@pytest.mark.parametrize("pin", [b"sda_pin", b"scl_pin"])
def test_with_either_wire_set_to_none_she_never_asks(pin):
    rig = Rig(pin + b" = none")
    assert rig.step(0) is None
    rig.find_chip.assert_not_called()


def test_a_new_chip_is_tried_in_the_dark_and_read_only_after_its_whole_exposure():
    rig = Rig()
    rig.pin.assert_called_once_with(6, rig.pin.OUT, value=0)
    assert [rig.step(ms) for ms in (0, 16)] == [17, 17]
    rig.chip.start.assert_called_once_with(0)
    assert (rig.chip.read.call_count, rig.lamp()) == (0, [])


def test_the_lamp_is_lit_for_the_second_half_of_a_look_and_then_she_rests():
    rig = Rig()
    assert [rig.step(ms) for ms in (0, 17, 34, 51, 200, 201)] == [17, 34, 51, 201, 201, 218]
    assert rig.lamp() == [0, 0, 1, 0]


def test_rubbish_from_a_new_chip_is_no_sensor():
    rig = Rig()
    rig.chip.read.side_effect = OSError
    assert [rig.step(ms) for ms in (0, 17)] == [17, 2017]


def test_a_sensor_that_has_worked_is_asked_for_every_400_ms():
    rig = Rig()
    rig.step(0), rig.step(17)
    rig.chip.read.side_effect, rig.find_chip.return_value = OSError, None
    assert [rig.step(ms) for ms in (34, 433, 434)] == [434, 434, 834]


@pytest.mark.parametrize(
    ("state", "cues", "looks"),
    [("rolling", 0, False), ("held", 0, False), ("resting", 2, True), ("ready", 3, False)],
)
def test_she_does_not_look_in_a_roll_or_with_three_things_still_to_say(state, cues, looks):
    rig = Rig()
    rig.dog.state, rig.dog.cues_waiting = state, cues
    assert (rig.step(0) is not None) == looks
