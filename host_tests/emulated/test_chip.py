"""The emulator under the virtual Pico's wires, running a few instructions in place of a UF2."""

import shutil
import struct
from array import array

import pytest

from motherdog.boards import PICO
from motherdog_tools.emulated import node
from motherdog_tools.emulated.chip import EmulatedChip
from motherdog_tools.virtual.chip.pico import Model, Pico
from motherdog_tools.virtual.chip.supply import Supply
from motherdog_tools.virtual.chip.wire import Listener
from motherdog_tools.virtual.parts.accessories import UARTDevice
from motherdog_tools.virtual.parts.cells import Pack
from motherdog_tools.virtual.parts.probe import Probe
from motherdog_tools.virtual.timeline import Misuse, Timeline

pytestmark = pytest.mark.skipif(
    not (shutil.which("node") and node.cached().exists()),
    reason="the first run with --runtime chip fetches rp2350js",
)

FLASH, RAM, CODE = 0x10000000, 0x20000000, 0x100
LED_AS_SIO = (0x4002807C, 5)  # on the RP2350
GP15_LOW = ((0x4001407C, 5), (0xD0000024, 1 << 15))  # on the RP2040


def storing(*stores):
    """Return 16 bytes of Thumb code for each (address, word) to be stored."""
    ldr_ldr_str_b = struct.pack("<4H", 0x4801, 0x4902, 0x6001, 0xE003)
    return b"".join(ldr_ldr_str_b + struct.pack("<2I", *store) for store in stores)


def thumb(*halfwords):
    return struct.pack(f"<{len(halfwords)}H", *halfwords)


SLEEP = thumb(0xBF30, 0xE7FD)  # wfi, for ever


class Board(Listener):
    def __init__(self, process):
        self.process, self.streams, self.written = process, [], []
        self.timeline = Timeline(0)
        supply = Supply(self.timeline, Pack("alkaline", True), 0, 1)
        self.pico = Pico(Model(PICO, PICO), self.timeline, supply, {}, 0)
        Probe(self.pico, 15)
        self.pico.wires[15].listeners.append(self)

    def on_stream(self, stream, period, count_hz):
        self.streams.append((stream, period, count_hz))

    def boot(self, name, code):
        """The RP2350's ROM wants a vector table and the least IMAGE_DEF."""
        image_def = (0xFFFFDED3, 0x10210142, 0x000001FF, 0, 0xAB123579)
        header = struct.pack("<7I", 0x20082000, FLASH + CODE + 1, *image_def)
        pages = [(0, (header if name == "RP2350" else thumb(0xE07E)).hex()), (CODE, code.hex())]
        self.process.exchange([("load", name, 0), ("program", pages)])
        self.chip = EmulatedChip(self.pico, self.process, None, lambda *op: self.written.append(op))

    def run(self, until_ms):
        while self.timeline.now_us < 1000 * until_ms:
            self.chip.run(1000 * until_ms)
        return [name or event for _, event, name in self.pico.events]


@pytest.fixture(scope="module")
def process():
    running = node.Node()
    yield running
    running.close()


@pytest.fixture
def board(process):
    return Board(process)


@pytest.mark.parametrize("level", [0, 1])
def test_the_rp2350_runs_the_instructions_that_we_mend(board, level):
    code = thumb(
        *(0x220F,),  # movs r2, #15
        *(0xF20F, 0x031C),  # adr.w r3, the double; from an address that is not a word's
        *(0xED93, 0x8B00),  # vldr d8, [r3]
        *(0x2100, 0xB403),  # movs r1, #0; push {r0, r1}
        *(0xED8D, 0x8B00),  # vstr d8, [sp]
        *(0xBC03,),  # pop {r0, r1}
        *(0xEEC0, 0x2014),  # gpioc_bit_oe_set(r2)
        *(0xEC41, 0x2040),  # gpioc_bit_out_put(r2, r1)
        *(0xBF30, 0),  # wfi
    )
    board.boot("RP2350", storing(LED_AS_SIO) + code + struct.pack("<2I", 0, level))
    assert board.run(20)[-1] == ("GP15 low", "GP15 high")[level]


@pytest.mark.parametrize(("number", "odd"), [(2.5, False), (2.75, True)])
def test_the_rp2350_rounds_a_half_to_even(board, number, odd):
    code = thumb(
        *(0xED9F, 0x0A06),  # vldr s0, the number
        *(0xEEB6, 0x0A40),  # vrintr s0, s0
        *(0xFEBF, 0x0AC0),  # vcvtm.s32 s0, s0
        *(0xEE10, 0x1A10),  # vmov r1, s0
        *(0x220F, 0xEEC0, 0x2014, 0xEC41, 0x2040),  # GP15 shows the lowest bit of r1
        *(0xBF30,),
    )
    fpu_on = (0xE000ED88, 0x00F0FF03)
    board.boot("RP2350", storing(LED_AS_SIO, fpu_on) + code + struct.pack("<f", number))
    assert board.run(20)[-1] == ("GP15 high" if odd else "GP15 low")


def playing(io, pwm, dma_timer, treq_shift):
    """DMA feeds four levels from RAM to GP15's PWM, one in each 12,500 clocks."""
    slice_7 = pwm + 7 * 20
    return (
        *((RAM, 10 | 20 << 16), (RAM + 4, 30 | 40 << 16)),
        *((slice_7 + 4, 16), (slice_7 + 16, 99), (slice_7, 1), (io + 0x7C, 4)),
        (dma_timer, 1 << 16 | 12_500),
        *zip(range(0x50000000, 0x50000010, 4), (RAM, slice_7 + 12, 4, 59 << treq_shift | 0x15)),
    )


ON_RP2040 = playing(0x40014000, 0x40050000, 0x50000420, 15)
AT_150_MHZ = ((0x40050008, 125), (0x4005000C, 5 << 16 | 2 << 12))


@pytest.mark.parametrize(
    ("name", "stores", "clock_hz"),
    [
        ("RP2040", ON_RP2040, 125e6),
        ("RP2350", AT_150_MHZ + playing(0x40028000, 0x400A8000, 0x50000440, 17), 150e6),
    ],
)
def test_dma_into_a_pwm_is_a_sound_paced_by_the_pll(board, name, stores, clock_hz):
    board.boot(name, storing(*stores) + SLEEP)
    assert board.run(20)[-2:] == ["GP15 a sound", "GP15 low"]
    [(stream, *carrier)] = board.streams
    assert (list(array("H", stream.levels)), carrier) == ([10, 20, 30, 40], [100, clock_hz])
    started_us, ended_us = (time_us for time_us, _, _ in board.pico.events[-2:])
    assert stream.rate_hz == pytest.approx(clock_hz / 12_500, abs=1)
    assert ended_us - started_us == pytest.approx(4e6 / stream.rate_hz, abs=2)


def test_a_buffer_that_changes_while_it_plays_stops_the_run(board):
    board.boot("RP2040", storing(*ON_RP2040, (RAM + 4, 0)) + SLEEP)
    with pytest.raises(Misuse, match="overwritten while it played"):
        board.run(1)


def test_dormant_sleep_lasts_until_a_pin_has_its_level(board):
    gp2_with_input_and_pull_up, wake_if_gp2_is_low = (0x4001C00C, 0x48), (0x40014160, 1 << 8)
    dormant = (0x40024008, 0x636F6D61)
    board.boot(
        "RP2040",
        storing(gp2_with_input_and_pull_up, wake_if_gp2_is_low, dormant, *GP15_LOW) + SLEEP,
    )
    assert board.run(3_600_000) == []
    board.pico.wires[2].drive(0)
    assert board.run(3_600_001) == ["GP15 low"]


def test_a_uart_reaches_a_device_at_the_rate_that_its_clock_gives(board):
    device = UARTDevice(9600, tx=8, rx=9)
    device.attach(board.pico)
    from_48_mhz, gp8_as_uart = (0x40008048, 2 << 5), (0x40014044, 2)
    divisor_and_byte = ((0x40038024, 312), (0x40038028, 32), (0x40038000, ord("w")))
    board.boot("RP2040", storing(from_48_mhz, gp8_as_uart, *divisor_and_byte) + SLEEP)
    board.run(2)
    assert device.received == b"w"


def test_an_i2c_write_that_nobody_answers_empties_the_fifo(board):
    """The SDK waits for TX_EMPTY before it looks for the abort, and would time out."""
    one_byte_to_0x27 = ((0x40044004, 0x27), (0x4004406C, 1), (0x40044010, 0x200))
    show_tx_empty = thumb(0x4802, 0x4903, 0x6802, 0x02D2, 0x600A, 0xE7FB)  # Bit 4 goes to GP15.
    addresses = struct.pack("<2I", 0x40044034, 0xD0000010)  # IC_RAW_INTR_STAT and GPIO_OUT
    board.boot("RP2040", storing(*GP15_LOW, *one_byte_to_0x27) + show_tx_empty + addresses)
    assert board.run(1) == ["GP15 low", "GP15 high"]


def test_the_rp2040_programs_its_flash_by_clearing_bits(board):
    select, send = 0x4001800C, 0x18000060
    command = [(send, byte) for byte in (0x02, 0, 0, 0, 0x0F)]
    board.boot("RP2040", storing((select, 2 << 8), *command, (select, 3 << 8)) + SLEEP)
    board.run(1)
    assert board.written == [(0, bytes([0x7E & 0x0F]))]


@pytest.mark.parametrize(
    ("name", "watchdog", "ticks"), [("RP2040", 0x40058000, 40_000), ("RP2350", 0x400D8000, 20_000)]
)
def test_the_watchdog_resets_on_time(board, name, watchdog, ticks):
    board.boot(name, storing((watchdog + 4, ticks), (watchdog, 1 << 30)) + SLEEP)
    assert board.run(30) == ["watchdog"]
    assert board.pico.events[0][0] == pytest.approx(20_000, abs=2000)
