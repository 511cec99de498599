"""The boards that she runs on. Addresses are from the pico-sdk's register headers."""

# Pins inside a Pico. On a wireless one, 23 to 25 go to the radio, which we never power.
REGULATOR_MODE_GPIO = 23
VBUS_GPIO = 24
VSYS_ENABLE_GPIO = 25  # wireless boards: high connects VSYS_GPIO to its divider
VSYS_GPIO = 29
FULL_SCALE_MV = 3 * 3270  # VSYS is divided by 3, and the ADC's filter drops 30 mV (datasheet, 4.3)

SET_BITS, CLEAR_BITS = 0x2000, 0x3000  # added to a register's address
WATCHDOG_MS = 8000  # the RP2040 can count to 8,388
USB_FRAME = 0x50110048  # SOF_RD: the number of a computer's latest 1 ms frame


class Board:
    def __init__(self, key: str, name: str, machine: str, chip: str, radio: bool, kib: int) -> None:
        self.key = key  # for --board
        self.name = name
        self.machine = machine  # os.uname().machine is this, " with ", and the chip
        self.chip = chip
        self.wireless = radio
        self.files_kib = kib
        self.rp2350 = rp2350 = chip == "RP2350"
        self.pwm_base = 0x400A8000 if rp2350 else 0x40050000
        self.dma_timer0 = 0x50000440 if rp2350 else 0x50000420
        self.dormant_wake_inte0 = 0x400282D8 if rp2350 else 0x40014160
        self.timer_intr = 0x400B003C if rp2350 else 0x40054034
        self.pads = 0x40038004 if rp2350 else 0x4001C004  # GP0's
        self.watchdog = 0x400D8000 if rp2350 else 0x40058000


BOARDS = (
    Board("pico", "Pico", "Raspberry Pi Pico", "RP2040", False, 1408),
    Board("pico-w", "Pico W", "Raspberry Pi Pico W", "RP2040", True, 848),
    Board("pico2", "Pico 2", "Raspberry Pi Pico2", "RP2350", False, 3072),
    Board("pico2-w", "Pico 2 W", "Raspberry Pi Pico 2 W", "RP2350", True, 2560),
)


def identify(machine: str) -> Board:
    """Any other board is taken for the plain Pico that has its chip."""
    for board in BOARDS:
        if machine.startswith(board.machine + " with "):
            return board
    return BOARDS[2 if "RP2350" in machine else 0]
