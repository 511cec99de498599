"""Each board is known by the name that MicroPython gives it."""

import pytest

from motherdog import boards
from motherdog.boards import BOARDS, identify
from motherdog.settings import Settings
from motherdog_tools.virtual.chip import pico
from motherdog_tools.virtual.chip.pico import Model


@pytest.mark.parametrize(
    ("machine", "key", "name"),
    [
        ("Raspberry Pi Pico with RP2040", "pico", "Pico"),
        ("Raspberry Pi Pico W with RP2040", "pico-w", "Pico W"),
        ("Raspberry Pi Pico2 with RP2350", "pico2", "Pico 2"),
        ("Raspberry Pi Pico 2 W with RP2350", "pico2-w", "Pico 2 W"),
        ("Waveshare RP2040-Zero with RP2040", "rp2040-zero", "RP2040-Zero"),
        ("Seeed Studio XIAO RP2040 with RP2040", "xiao-rp2040", "XIAO RP2040"),
    ],
)
def test_she_knows_each_board_its_chip_and_its_radio(machine, key, name):
    board = identify(machine)
    assert (board.key, board.name, board.wireless) == (key, name, " W " in machine)
    assert f"{board.machine} with {board.chip}" == machine


@pytest.mark.parametrize("chip", ["RP2040", "RP2350"])
def test_another_makers_board_is_driven_by_its_chip_and_has_no_radio(chip):
    board = identify(f"Waveshare Zero with {chip}")
    assert (board.key, board.chip, board.wireless) == (f"generic-{chip.lower()}", chip, False)
    assert board.name == f"generic {chip}"


@pytest.mark.parametrize("board", BOARDS, ids=lambda board: board.key)
def test_the_filesystem_is_whole_sectors(board):
    assert board.files_kib % 4 == 0


@pytest.mark.parametrize("board", BOARDS, ids=lambda board: board.key)
def test_her_registers_are_where_the_simulator_has_them_from_the_datasheets(board):
    chip = Model(board, board)
    assert (board.pwm_base, board.dma_timer0) == (chip.pwm_base, chip.dma_timers)
    assert (board.dormant_wake_inte0, board.timer_intr) == (chip.dormant_wake, chip.timer_intr)
    assert (board.pads, board.watchdog) == (chip.pads, chip.watchdog)


@pytest.mark.parametrize("board", BOARDS[:6], ids=lambda board: board.key)
def test_the_default_i2c_pins_are_where_the_simulator_has_them_from_micropython(board):
    chip, (default, *pins) = Model(board, board), board.buses[0]
    assert (default, [(scl, sda) for sda, scl in pins]) == (chip.default_i2c, list(chip.i2c_pins))


@pytest.mark.parametrize("board", BOARDS[:6], ids=lambda board: board.key)
def test_the_default_spi_pins_are_ones_that_the_chip_can_give_to_each_bus(board):
    """In the datasheet's table, each four GPIOs are RX, CS, SCK and TX, and each eight one bus."""
    default, *buses = board.buses[1]
    assert default in (0, 1)
    for gpios in buses:
        assert [gpio % 4 for gpio in gpios] == [2, 3, 0]
    assert {gpio // 8 % 2 for gpio in buses[1]} == {1}


@pytest.mark.parametrize(
    ("machine", "inside"),
    [
        ("Waveshare RP2040-Zero with RP2040", {16}),
        ("Seeed Studio XIAO RP2040 with RP2040", {5, *range(8, 26)}),
        ("A clone with RP2350", set()),
    ],
)
def test_a_setting_may_name_any_gpio_that_reaches_the_boards_edge(machine, inside):
    def refused(gpio):
        return "edge" in "".join(Settings(b"usb_pin = %d" % gpio, identify(machine)).problems)

    assert set(filter(refused, range(31))) == inside | {30}


@pytest.mark.parametrize(
    "name", ["REGULATOR_MODE_GPIO", "VBUS_GPIO", "VSYS_ENABLE_GPIO", "VSYS_GPIO", "FIRST_ADC_GPIO"]
)
def test_the_pins_inside_a_pico_are_where_the_simulator_has_them_from_the_datasheet(name):
    assert getattr(boards, name) == getattr(pico, name)
