"""Describes each board that she runs on. Addresses are from the pico-sdk's register headers."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# These pins are inside a Pico. On a wireless one, 23 to 25 go to the radio, which stays off.
REGULATOR_MODE_GPIO = 23
VBUS_GPIO = 24
LED_GPIO = 25
VSYS_ENABLE_GPIO = 25  # On a wireless board, high connects VSYS_GPIO to its divider.
VSYS_GPIO = 29
FULL_SCALE_MV = 3 * 3270  # VSYS is divided by 3, and the ADC's filter drops 30 mV (datasheet, 4.3).
FIRST_ADC_GPIO = 26
WEAKEST_START_MV = 2200  # On less, switching the amplifier on could reset her.

# Adding one to a register's address makes a write set or clear bits.
SET_BITS, CLEAR_BITS = 0x2000, 0x3000
PAD_PULL_DOWN = 0x04
USB_FRAME = 0x50110048  # SOF_RD counts the frames that a computer sends each millisecond.

_PARTS = ("button", "speaker", "amplifier", "i2s_clock", "led", "sda", "scl", "lamp")
# A board's MicroPython has a default bus, and default pins for bus 0 and bus 1. I2C's come first
# here, and then SPI's (ports/rp2/machine_*.c).
_PICO_BUSES = ((0, (4, 5), (6, 7)), (0, (18, 19, 16), (10, 11, 8)))
# On an unknown board any pin may be wired to anything, so none is a default.
_UNKNOWN = (1024, ((0, 29),), (), (), False)


class Board:
    def __init__(
        self,
        key: str,
        name: str,
        machine: str,
        chip: str,
        files_kib: int,
        edge: "tuple[tuple[int, int], ...]" = ((0, 22), (26, 28)),
        pins: "tuple[int, ...]" = (),
        buses: "tuple[Any, ...]" = _PICO_BUSES,
        quick_crystal: bool = True,
        active_low_leds: "tuple[int, ...]" = (),
    ) -> None:
        self.key = key  # `--board` takes this.
        self.name = name
        self.machine = machine  # os.uname().machine is this, " with ", and the chip.
        self.chip = chip
        self.files_kib = files_kib
        self.edge = edge  # These runs of GPIOs reach its pins.
        self.pins = dict(zip(_PARTS, pins))  # A Pico's default pins are in the table of settings.
        self.buses = buses
        # Many boards wait 64 ms for their crystal after a dormant sleep, which outlasts a tap.
        self.quick_crystal = quick_crystal
        self.active_low_leds = active_low_leds
        self.pico = key.startswith("pico")  # It has the pins above, and a regulator that steps up.
        self.wireless = key.endswith("-w")
        self.plain_pico = self.pico and not self.wireless
        self.rp2350 = rp2350 = chip == "RP2350"
        self.pwm_base = 0x400A8000 if rp2350 else 0x40050000
        self.dma_timer0 = 0x50000440 if rp2350 else 0x50000420
        self.dormant_wake_inte0 = 0x400282D8 if rp2350 else 0x40014160
        self.timer_intr = 0x400B003C if rp2350 else 0x40054034
        self.pads = 0x40038004 if rp2350 else 0x4001C004  # This is GP0's pad.
        self.watchdog = 0x400D8000 if rp2350 else 0x40058000


BOARDS = (
    Board("pico", "Pico", "Raspberry Pi Pico", "RP2040", 1408),
    Board("pico-w", "Pico W", "Raspberry Pi Pico W", "RP2040", 848),
    Board("pico2", "Pico 2", "Raspberry Pi Pico2", "RP2350", 3072),
    Board("pico2-w", "Pico 2 W", "Raspberry Pi Pico 2 W", "RP2350", 2560),
    Board(
        "rp2040-zero",
        "RP2040-Zero",
        "Waveshare RP2040-Zero",
        "RP2040",
        1408,
        edge=((0, 15), (17, 29)),  # GP16 is its RGB LED, and 17 to 25 are pads underneath.
        pins=(2, 14, 13, 11, 15, 4, 5, 6),
        buses=((1, (8, 9), (6, 7)), (1, (6, 7, 4), (10, 11, 12))),
    ),
    Board(
        "xiao-rp2040",
        "XIAO RP2040",
        "Seeed Studio XIAO RP2040",
        "RP2040",
        1408,
        edge=((0, 4), (6, 7), (26, 29)),
        pins=(2, 3, 4, 0, 27, 6, 7, 28),
        buses=((1, (6, 7), (6, 7)), (0, (2, 3, 4), (10, 11, 8))),
        quick_crystal=False,
        active_low_leds=(16, 17, 25),
    ),
    Board("generic-rp2040", "generic RP2040", "Any board", "RP2040", *_UNKNOWN),
    Board("generic-rp2350", "generic RP2350", "Any board", "RP2350", *_UNKNOWN),
)
PICO = BOARDS[0]


def identify(machine: str) -> Board:
    for board in BOARDS:
        if machine.startswith(board.machine + " with " + board.chip):
            return board
    return BOARDS[-1 if "RP2350" in machine else -2]
