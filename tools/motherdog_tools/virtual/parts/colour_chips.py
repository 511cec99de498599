"""The TCS3472 family and the APDS-9960, register by register, from their datasheets.

Only the colour engine is modelled. Where a datasheet is silent or gives a range, the model takes
the case that is hardest on a driver.
"""

from motherdog_tools.virtual.parts.optics import UNIT_US
from motherdog_tools.virtual.timeline import Misuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.virtual.chance import Chance
    from motherdog_tools.virtual.parts.optics import Optics

ENABLE, TIME, CONTROL, ID, STATUS, CLEAR = 0x00, 0x01, 0x0F, 0x12, 0x13, 0x14
POWER, COUNT = 1, 2
VALID = 1
_NOISE_PPM = 5000  # assumed, on top of a count either way


class ColourChip:
    ADDRESS: int
    GAINS: "tuple[int, ...]"
    STEP_US: int
    STEP_COUNTS: int
    WAKE_US: int
    SET_UP_US: int  # before each cycle
    COUNTING_UA: int
    ASLEEP_UA: int

    def __init__(self, optics: "Optics", noise: "Chance", identity: int) -> None:
        self._optics = optics
        self._noise = noise
        self._registers = bytearray(32)
        self._registers[TIME], self._registers[ID] = 0xFF, identity
        self._pointer = 0
        self._stride = 1
        self._cycle_from_us: int | None = None  # set while it counts

    def draw_ua(self) -> int:
        return self.COUNTING_UA if self._registers[ENABLE] & POWER else self.ASLEEP_UA

    def write(self, now_us: int, data: bytes) -> None:
        self._catch_up(now_us)
        for byte in data[self._point(data[0]) :] if data else b"":
            self._set(now_us, self._pointer, byte)
            self._pointer = (self._pointer + self._stride) % len(self._registers)

    def read(self, now_us: int, count: int) -> bytes:
        self._catch_up(now_us)
        data = bytearray(count)
        for index in range(count):
            data[index] = self._get(self._pointer)
            self._pointer = (self._pointer + self._stride) % len(self._registers)
        return bytes(data)

    def _point(self, first: int) -> int:
        """Take a write's first byte, and return 1 if it chose a register or 0 if it is data."""
        raise NotImplementedError

    def _get(self, register: int) -> int:
        return self._registers[register]

    def _set(self, now_us: int, register: int, byte: int) -> None:
        if register >= ID:
            return
        if (register == ENABLE and byte > POWER | COUNT) or (register == CONTROL and byte > 3):
            raise Misuse("the sensor was given a reserved bit, or one outside its colour engine")
        if register == ENABLE and byte != POWER | COUNT:
            self._cycle_from_us = None
        elif register == ENABLE and self._cycle_from_us is None:
            self._cycle_from_us = now_us + self.WAKE_US
        self._registers[register] = byte

    def _catch_up(self, now_us: int) -> None:
        """Put the last whole cycle in the data registers. Until there is one, the old data stay."""
        steps = 256 - self._registers[TIME]
        cycle_us = self.SET_UP_US + steps * self.STEP_US
        if self._cycle_from_us is None or now_us < self._cycle_from_us + cycle_us:
            return
        end_us = self._cycle_from_us = now_us - (now_us - self._cycle_from_us) % cycle_us
        red, green, blue, clear = self._optics.gathered(end_us - steps * self.STEP_US, end_us)
        gain, bits = self.GAINS[self._registers[CONTROL]], self._noise.bits64()
        for index, light in enumerate((clear, red, green, blue)):
            luck = bits >> 16 * index & 0xFFFF
            ppm = 1_000_000 - _NOISE_PPM + luck % (2 * _NOISE_PPM)
            count = light * gain // 16 * ppm // (UNIT_US * 1_000_000) + luck % 3 - 1
            count = max(0, min(count, steps * self.STEP_COUNTS, 0xFFFF))
            self._registers[CLEAR + 2 * index] = count & 0xFF
            self._registers[CLEAR + 2 * index + 1] = count >> 8
        self._registers[STATUS] |= VALID


class Tcs3472(ColourChip):
    """ams's datasheet v1-02. It does not say that anything clears AVALID, so nothing here does."""

    ADDRESS = 0x29
    GAINS = (1, 4, 16, 60)
    STEP_US = WAKE_US = SET_UP_US = 2560  # 2.4 ms, on the slowest chip
    STEP_COUNTS = 1024
    COUNTING_UA = 235
    ASLEEP_UA = 3

    def _point(self, first: int) -> int:
        if not first & 0x80:
            return 0
        kind = first >> 5 & 3
        if kind > 1:
            raise Misuse("the TCS3472 was sent a reserved or special command")
        self._pointer, self._stride = first & 0x1F, kind
        return 1


class Apds9960(ColourChip):
    """Avago's datasheet."""

    ADDRESS = 0x39
    GAINS = (1, 4, 16, 64)
    STEP_US = 2780
    WAKE_US = 7000
    SET_UP_US = 0
    STEP_COUNTS = 1025
    COUNTING_UA = 200
    ASLEEP_UA = 1

    def _point(self, first: int) -> int:
        if not 0x80 <= first < 0xA0:
            raise Misuse("that register is outside the APDS-9960's colour engine")
        self._pointer = first - 0x80
        return 1

    def _get(self, register: int) -> int:
        if register >= CLEAR:
            self._registers[STATUS] &= ~VALID
        return self._registers[register]

    def _set(self, now_us: int, register: int, byte: int) -> None:
        if register == ENABLE and self._cycle_from_us is None:
            self._registers[STATUS] &= ~VALID
        super()._set(now_us, register, byte)


CHIPS = {
    "tcs34725": (Tcs3472, 0x44),
    "tcs34727": (Tcs3472, 0x4D),
    "apds9960": (Apds9960, 0xAB),
}
