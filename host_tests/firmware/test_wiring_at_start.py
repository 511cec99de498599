"""What comes before everything else, and what a failed start leaves behind."""

from unittest.mock import Mock

import pytest

from drivers import driver
from motherdog.boards import BOARDS
from toybox import patched, play


def test_the_latch_and_the_amplifier_are_on_before_the_rest_is_loaded():
    look = "from machine import Pin\nprint(Pin(3).value(), Pin(17).value())"
    assert play("1s press", flash=patched("pico/button.py", look), starts_off=True).console == [
        "1 1"
    ]


def test_a_start_that_fails_lets_go_of_the_latch():
    flash = patched("pico/button.py", "1 / 0")
    play("1s press; 5s expect power off", flash=flash, starts_off=True, crashes=True)


def test_a_safe_boot_says_how_to_leave_it():
    toy = play("0 battery 0V; 1s down; 2s usb on; 4s end", starts_off=True)
    assert toy.console == ["Mother Dog: safe boot. Restart her with the button up to play."]


@pytest.mark.parametrize(("mv", "amplifier"), [(2200, []), (2201, [17])])
@pytest.mark.parametrize("board", BOARDS[:2], ids=lambda board: board.key)
def test_on_nearly_dead_cells_the_amplifier_is_not_started(board, mv, amplifier):
    pin, adc = Mock(), Mock(**{"return_value.read_u16.return_value": mv * 0x10000 // 9810 + 1})
    machine = Mock(uname=lambda: Mock(machine=f"{board.machine} with {board.chip}"))
    wiring = driver("wiring", Pin=pin, ADC=adc, os=machine, ticks_ms=Mock(side_effect=SystemExit))
    with pytest.raises(SystemExit):
        wiring.wire()
    high = [each.args[0] for each in pin.call_args_list if each.kwargs == {"value": 1}]
    assert high == [3] + [25] * board.wireless + amplifier
    assert {each.args for each in pin.return_value.value.call_args_list} == {(0,)}
