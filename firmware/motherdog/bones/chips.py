"""Drives the colour sensors. Each driver gives the counts that a TCS34725 would, or near them."""

from struct import unpack

from machine import Pin, SoftI2C

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Counts = tuple[int, int, int, int]  # They are red, green, blue and clear.

BUS_HZ = 250_000  # Any faster, and SoftI2C's clock is low for less than the 1.3 us they need.
STUCK_US = 100  # None of the chips stretches the clock, so a low one is a fault.

STEPS = 4  # They take about 10 ms, which is one beat of a mains lamp's flicker.
FULL_COUNT = 1025 * STEPS
NOISE_COUNTS = 8  # We assume that no channel counts more than this in the dark.

_ENABLE = 0x00
_TIME = 0x01
_CONTROL = 0x0F
_ID = 0x12  # The status follows it, and then clear, red, green and blue.
_POWER_AND_COUNT = b"\x03"
_SLEEP = b"\x00"
_STEPS = bytes([256 - STEPS])
_GAINS = (b"\x00", b"\x01", b"\x02", b"\x03")
_VALID = 0x01

_OPT_RESULTS = 0x00  # X, Y, Z and wide-band start here, in two words each.
_OPT_CONFIG = 0x0A
_OPT_FLAGS = 0x0C
_OPT_ID = 0x11
_OPT_RANGES = (6, 4, 2, 0)  # Each gain has a range, and each range is twice the one below.
_OPT_ONE_SHOT = 4 << 6 | 2 << 4  # It measures each channel for 6.5 ms, and then stands by.
_OPT_READY = 0x04
_OPT_OVERLOAD = 0x08
_OPT_MOST_EXPONENT = 8
# These matrices are in thousandths. The first is the datasheet's, times 10,000. The second is a
# least-squares fit to a TCS34725's counts, over the ColorChecker under a neutral white LED. It is
# fitted to both the CIE's curves and the datasheet's, which disagree about blue.
_CHANNELS_TO_XYZ = ((2349, 407, 929), (-190, 1990, -170), (121, -159, 6740))
_XYZ_TO_COUNTS = ((1107, -406, -198), (-290, 779, 140), (29, 152, 391))

_EIO = 5


class ColourChip:
    """This is all that she asks of a sensor. A call raises OSError if the chip misbehaves."""

    NAME: str
    ADDRESS: int
    IDS: "tuple[int, ...]"
    EXPOSURE_MS: int  # The counts are ready this long after `start`, at the latest.

    def __init__(self, bus: SoftI2C) -> None:
        self._bus = bus

    def identity(self) -> int:
        raise NotImplementedError

    def start(self, gain: int) -> None:
        """Wake it and count. Each step of gain, from 0 to 3, about quadruples the counts."""
        raise NotImplementedError

    def read(self) -> "Counts":
        """Until EXPOSURE_MS has passed, the chip still holds the counts of the bone before."""
        raise NotImplementedError

    def sleep(self) -> None:
        raise NotImplementedError


class RgbChip(ColourChip):
    """Two of the chips have four light counters behind the same registers."""

    BASE: int  # This is added to each register's number.

    def identity(self) -> int:
        return int(self._bus.readfrom_mem(self.ADDRESS, self.BASE + _ID, 1)[0])

    def start(self, gain: int) -> None:
        self._write(_TIME, _STEPS)  # It is set every time, since a loose wire resets the chip.
        self._write(_CONTROL, _GAINS[gain])
        self._write(_ENABLE, _POWER_AND_COUNT)

    def read(self) -> "Counts":
        row = self._bus.readfrom_mem(self.ADDRESS, self.BASE + _ID, 10)
        chip, status, clear, red, green, blue = unpack("<BBHHHH", row)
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


class Tcs34725(RgbChip):
    """The figures are from ams's TCS3472 datasheet, v1-02."""

    NAME = "TCS34725"
    ADDRESS = 0x29
    # These are the TCS34725, the TCS34727, and one that Adafruit's driver accepts.
    IDS = (0x44, 0x4D, 0x10)
    BASE = 0xA0  # This marks a command, with auto-increment (figure 25).
    EXPOSURE_MS = 16  # Warm-up, set-up and four steps take 2.56 ms each at most (figures 9, 20).


class Apds9960(RgbChip):
    """Its own LED is infrared, so it needs a white one beside it."""

    NAME = "APDS-9960"
    ADDRESS = 0x39
    IDS = (0xAB, 0xA8, 0x9C, 0x9F)  # The first is the datasheet's. Common boards give the others.
    BASE = 0x80
    EXPOSURE_MS = 20  # It needs 7 ms to wake and four steps of 2.78 ms. A tenth is spare.


class Opt4048(ColourChip):
    """It measures its four channels one after another (TI's datasheet, SBOSA84).

    Its own choice of range is not used: that takes longer whenever the light grows. The registers,
    ID, CRC and XYZ matrix agree with Adafruit's driver, and the registers and ID with SparkFun's.
    """

    NAME = "OPT4048"
    ADDRESS = 0x44
    IDS = (0x0821,)
    EXPOSURE_MS = 28  # Each channel may be 4% slow (figure 7-8). The rest is for waking.
    _range = 0

    def identity(self) -> int:
        return self._word(_OPT_ID)

    def start(self, gain: int) -> None:
        self._range = _OPT_RANGES[gain]
        self._configure(self._range << 10 | _OPT_ONE_SHOT)

    def read(self) -> "Counts":
        flags = self._word(_OPT_FLAGS)
        if flags > 0x0F or not flags & _OPT_READY:
            raise OSError(_EIO)
        words = unpack(">8H", self._bus.readfrom_mem(self.ADDRESS, _OPT_RESULTS, 16))
        x, y, z, wide = (self._quarter_counts(words[at], words[at + 1]) for at in (0, 2, 4, 6))
        if flags & _OPT_OVERLOAD:
            return FULL_COUNT, FULL_COUNT, FULL_COUNT, FULL_COUNT
        red, green, blue = _mix(_XYZ_TO_COUNTS, *_mix(_CHANNELS_TO_XYZ, x, y, z))
        return _whole(red), _whole(green), _whole(blue), _whole(wide)

    def sleep(self) -> None:
        self._configure(0)

    def _quarter_counts(self, high: int, low: int) -> int:
        """Unpack 4 bits of exponent, 20 of mantissa, 4 of a counter and 4 of CRC."""
        exponent, checked = high >> 12, high << 12 | low >> 4
        if exponent > _OPT_MOST_EXPONENT or _crc(checked) != low & 0x0F:
            raise OSError(_EIO)
        return (checked >> 4 & 0xFFFFF) << exponent >> (self._range + 6)

    def _word(self, register: int) -> int:
        return int.from_bytes(self._bus.readfrom_mem(self.ADDRESS, register, 2), "big")

    def _configure(self, word: int) -> None:
        self._bus.writeto_mem(self.ADDRESS, _OPT_CONFIG, word.to_bytes(2, "big"))


def _crc(bits: int) -> int:
    """Return the parities of every bit, every second, every fourth and every eighth."""
    eight = (bits ^ bits >> 8 ^ bits >> 16 ^ bits >> 24) & 0xFF
    four = (eight ^ eight >> 4) & 0x0F
    two = (four ^ four >> 2) & 0x03
    return eight >> 7 << 3 | four >> 3 << 2 | two & 2 | (two ^ two >> 1) & 1


def _mix(matrix: "tuple[tuple[int, int, int], ...]", x: int, y: int, z: int) -> "list[int]":
    return [(a * x + b * y + c * z) // 1000 for a, b, c in matrix]


def _whole(quarters: int) -> int:
    return max(0, min(quarters >> 2, FULL_COUNT))


def open_bus(scl_gpio: int, sda_gpio: int) -> SoftI2C:
    """The I2C peripheral would tie the sensor to certain pins."""
    scl, sda = (Pin(gpio, Pin.IN, Pin.PULL_UP) for gpio in (scl_gpio, sda_gpio))
    return SoftI2C(scl, sda, freq=BUS_HZ, timeout=STUCK_US)


def find_chip(bus: SoftI2C, log: "Callable[[str], None]") -> "ColourChip | None":
    for driver in (Tcs34725, Apds9960, Opt4048):
        try:
            chip = driver(bus)
            identity = chip.identity()
            if identity in chip.IDS:
                return chip
            # A bad wire gives all zeros, all ones, or something else each time.
            if identity not in (0, 0xFF, 0xFFFF) and identity == chip.identity() == chip.identity():
                log(f"the sensor's ID is {identity:#x}, which is no {chip.NAME} that she knows.")
        except OSError:
            pass
    return None
