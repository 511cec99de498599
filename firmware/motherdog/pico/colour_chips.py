"""The colour sensors' drivers. Both chips have four light counters behind the same registers."""

from struct import unpack

from machine import Pin, SoftI2C

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Counts = tuple[int, int, int, int]  # red, green, blue and clear

BUS_HZ = 250_000  # the fastest at which SoftI2C keeps the clock low for the 1.3 us they need
STUCK_US = 100  # neither chip stretches the clock, so a low one is a fault

STEPS = 4  # about 10 ms: one beat of a mains lamp's flicker
FULL_COUNT = 1025 * STEPS
NOISE_COUNTS = 8  # assumed: the most that a channel counts in the dark

_ENABLE = 0x00
_TIME = 0x01
_CONTROL = 0x0F
_ID = 0x12  # followed by the status, and then by clear, red, green and blue
_POWER_AND_COUNT = b"\x03"
_SLEEP = b"\x00"
_STEPS = bytes([256 - STEPS])
_GAINS = (b"\x00", b"\x01", b"\x02", b"\x03")
_VALID = 0x01
_EIO = 5


class ColourChip:
    """All that she asks of a sensor. Each call raises OSError if the chip is not itself."""

    NAME: str
    ADDRESS: int
    IDS: "tuple[int, ...]"
    BASE: int  # added to each register's number
    EXPOSURE_MS: int  # from `start` until its counts are ready, at the slowest

    def __init__(self, bus: SoftI2C) -> None:
        self._bus = bus
        self._row = bytearray(10)

    def identity(self) -> int:
        return int(self._bus.readfrom_mem(self.ADDRESS, self.BASE + _ID, 1)[0])

    def start(self, gain: int) -> None:
        """Wake it and count. Each step of gain, from 0 to 3, about quadruples the counts."""
        self._write(_TIME, _STEPS)  # every time, since a loose wire resets the chip
        self._write(_CONTROL, _GAINS[gain])
        self._write(_ENABLE, _POWER_AND_COUNT)

    def read(self) -> "Counts":
        """Until EXPOSURE_MS has passed, the chip still holds the counts of the bone before."""
        self._bus.readfrom_mem_into(self.ADDRESS, self.BASE + _ID, self._row)
        chip, status, clear, red, green, blue = unpack("<BBHHHH", self._row)
        # A filter only takes light away, so a colour far above the clear count is rubbish.
        most = min(FULL_COUNT, 2 * clear + NOISE_COUNTS)
        possible = clear <= FULL_COUNT and max(red, green, blue) <= most
        if chip not in self.IDS or not status & _VALID or not possible:
            raise OSError(_EIO)
        return red, green, blue, clear

    def sleep(self) -> None:
        self._write(_ENABLE, _SLEEP)

    def _write(self, register: int, byte: bytes) -> None:
        self._bus.writeto_mem(self.ADDRESS, self.BASE + register, byte)


class Tcs34725(ColourChip):
    """Figures are those of ams's TCS3472 datasheet, v1-02."""

    NAME = "TCS34725"
    ADDRESS = 0x29
    IDS = (0x44, 0x4D, 0x10)  # the TCS34725, the TCS34727, and one that Adafruit's driver accepts
    BASE = 0xA0  # a command, with auto-increment (figure 25)
    EXPOSURE_MS = 16  # warm-up, set-up and four steps, each 2.56 ms at most (figures 9 and 20)


class Apds9960(ColourChip):
    """Its own LED is infrared, so it needs a white one beside it."""

    NAME = "APDS-9960"
    ADDRESS = 0x39
    IDS = (0xAB, 0xA8, 0x9C, 0x9F)  # the datasheet's, and three that common boards give
    BASE = 0x80
    EXPOSURE_MS = 20  # 7 ms to leave sleep and four steps of 2.78 ms, and a tenth to spare


def open_bus(scl_gpio: int, sda_gpio: int) -> SoftI2C:
    """The I2C peripheral would tie the sensor to certain pins."""
    scl, sda = (Pin(gpio, Pin.IN, Pin.PULL_UP) for gpio in (scl_gpio, sda_gpio))
    return SoftI2C(scl, sda, freq=BUS_HZ, timeout=STUCK_US)


def find_chip(bus: SoftI2C, log: "Callable[[str], None]") -> "ColourChip | None":
    for driver in (Tcs34725, Apds9960):
        try:
            chip = driver(bus)
            identity = chip.identity()
            if identity in chip.IDS:
                return chip
            # A bad wire gives all zeros, all ones, or something else each time.
            if 0 < identity < 0xFF and identity == chip.identity() == chip.identity():
                log(f"the sensor's ID is {identity:#x}, which is no {chip.NAME} that she knows.")
        except OSError:
            pass
    return None
