"""The gauge and the sensing of USB, by themselves."""

from collections import defaultdict
from unittest.mock import Mock, call

import pytest

from drivers import driver
from motherdog.boards import BOARDS
from motherdog.settings import Settings

PICO, PICO_W, PICO_2, *_ = BOARDS
FRAME_NUMBER, SET, CLEAR = 0x50110048, 0x2000, 0x3000
PULL_DOWN, INPUT_ENABLE = 0x04, 0x40


def code(mv):
    """VSYS is divided by 3, against a reference of 3.27 V."""
    return -(-mv * 0x10000 // (3 * 3270))


class Rig:
    def __init__(self, level=0):
        self.adc, self.registers = Mock(), {FRAME_NUMBER: 0}
        self.pins = defaultdict(lambda: Mock(**{"value.return_value": level}))
        self.pin = Mock(IRQ_FALLING=4, IRQ_RISING=8)
        self.pin.side_effect = lambda gpio, *_, **__: self.pins[gpio]
        self.power = driver(
            "power", Pin=self.pin, ADC=lambda _: self.adc, mem32=self.registers, sleep_us=Mock()
        )

    def usb(self, *args):
        return driver("usb", Pin=self.pin, mem32=self.registers).Usb(*args)

    def pack_mv(self, mv, pulled_down_mv=1000, board=PICO, settings=b""):
        pulled_down = board.pads + 4 * 29 + SET
        self.adc.read_u16 = lambda: code(pulled_down_mv if pulled_down in self.registers else mv)
        self.gauge = self.power.Gauge(board, self.power.Output(23), Settings(settings))
        assert not self.gauge.impossible
        return self.gauge.pack_mv(starting=True)

    def switched(self):
        return {
            gpio: pin.value.call_args_list for gpio, pin in self.pins.items() if pin.value.called
        }


def test_an_output_starts_at_its_level_with_no_glitch():
    rig = Rig()
    rig.power.Output(3, True), rig.power.Output(15)
    assert rig.pin.call_args_list == [call(3, rig.pin.OUT, value=1), call(15, rig.pin.OUT, value=0)]


def test_the_drops_of_the_latch_and_a_diode_are_added():
    assert Rig().pack_mv(4500) == 4510
    assert Rig().pack_mv(4500, settings=b"diode_drop_volts = 1") == 5510


def test_only_a_reading_that_she_could_be_running_on_is_believed():
    assert [bool(Rig().pack_mv(mv)) for mv in (1499, 1500, 5800, 5801)] == [0, 1, 1, 0]


@pytest.mark.parametrize(("pulled_down_mv", "floats"), [(299, True), (300, False)])
def test_a_pin_that_follows_the_pull_down_is_floating_and_the_pull_is_let_go(
    pulled_down_mv, floats
):
    rig = Rig()
    assert (rig.pack_mv(4500, pulled_down_mv) is None) == rig.gauge.impossible == floats
    assert rig.registers[PICO.pads + 4 * 29 + CLEAR] == PULL_DOWN


@pytest.mark.parametrize(
    ("board", "mv", "gpios"), [(PICO, 3001, {23}), (PICO, 3000, ()), (PICO_W, 3001, {23, 25})]
)
def test_the_regulator_if_the_cells_can_spare_it_and_a_ws_divider_are_on_only_to_read(
    board, mv, gpios
):
    rig = Rig()
    rig.pack_mv(mv, board=board)
    assert rig.switched() == {gpio: [call(True), call(False)] for gpio in gpios}


def test_once_she_has_started_the_regulator_is_quiet_for_every_reading():
    rig = Rig()
    rig.pack_mv(2500)
    rig.gauge.pack_mv()
    assert rig.switched() == {23: [call(True), call(False)]}


def test_usb_wakes_her_as_it_comes_and_goes_and_a_ws_floating_gp24_does_not():
    rig, wake = Rig(), Mock()
    rig.usb(PICO_W, Settings(), wake)
    rig.pin.assert_called_once_with(22, rig.pin.IN, rig.pin.PULL_UP)
    rig.pins[22].init.assert_called_once_with(rig.pin.IN, rig.pin.PULL_DOWN)
    handler = rig.pins[22].irq.call_args.args[0]
    rig.pins[22].irq.assert_called_once_with(handler, 4 | 8, hard=True)
    handler(rig.pins[22])
    wake.assert_called_once()
    pad = PICO_W.pads + 4 * 24
    assert (rig.registers[pad + SET], rig.registers[pad + CLEAR]) == (PULL_DOWN, INPUT_ENABLE)


@pytest.mark.parametrize(
    ("board", "level", "recheck_ms"),
    [(PICO, 0, None), (PICO, 1, None), (PICO_2, 0, None), (PICO_2, 1, 1000)],
)
def test_a_driven_pin_is_believed_but_an_rp2350s_high_one_is_unlatched_each_second(
    board, level, recheck_ms
):
    rig = Rig(level)
    usb = rig.usb(board, Settings(), Mock())
    assert (usb.attached, usb.recheck_ms) == (False, None)
    assert (usb.poll(0), usb.recheck_ms) == (level, recheck_ms)
    pad = board.pads + 4 * 24
    unlatched = {pad + CLEAR: INPUT_ENABLE, pad + SET: INPUT_ENABLE} if recheck_ms else {}
    assert rig.registers == {FRAME_NUMBER: 0} | unlatched


def test_the_edges_that_unlatching_makes_do_not_wake_her():
    class Pads(dict):
        def __setitem__(self, address, bits):
            for irq in rig.pins[24].irq.call_args_list:
                irq.args[0](rig.pins[24])

    rig, wake = Rig(level=1), Mock()
    rig.registers = Pads(rig.registers)
    rig.usb(PICO_2, Settings(), wake).poll(0)
    assert not wake.called
    rig.registers[0] = 0
    assert wake.call_count == 1


def test_with_no_pin_she_listens_for_a_computer_each_second_until_three_are_silent():
    rig = Rig()
    usb = rig.usb(PICO_W, Settings(b"usb_pin = none"), Mock())

    def polls(*times_ms):
        return [(usb.poll(ms), usb.recheck_ms) for ms in times_ms]

    assert polls(0, 2999, 3000) == [(False, 1000), (False, 3000), (False, None)]
    rig.registers[FRAME_NUMBER] = 7
    assert polls(5000, 7999, 8000) == [(True, 6000), (True, 8999), (False, None)]
