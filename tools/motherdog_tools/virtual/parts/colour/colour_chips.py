"""The TCS3472 family, the APDS-9960 and the OPT4048, register by register, from their datasheets.

Only the colour engine is modelled. Where a datasheet is silent or gives a range, the model takes
the case that is hardest on a driver.
"""

from motherdog_tools.virtual.parts.colour.optics import UNIT_US
from motherdog_tools.virtual.timeline import Misuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.virtual.chance import Chance
    from motherdog_tools.virtual.parts.colour.optics import Optics

ENABLE, TIME, CONTROL, ID, STATUS, CLEAR = 0x00, 0x01, 0x0F, 0x12, 0x13, 0x14
POWER, COUNT = 1, 2
VALID = 1
_NOISE_PPM = 5000  # We assume this much noise, on top of one count either way.


class ColourChip:
    ADDRESS: int
    HAS_LAMP = False  # This says whether the chip's usual board has a lamp.
    COUNTING_UA: int
    ASLEEP_UA: int

    def __init__(self, optics: "Optics", noise: "Chance", identity: int) -> None:
        self._optics = optics
        self._noise = noise

    def draw_ua(self) -> int:
        raise NotImplementedError

    def write(self, now_us: int, data: bytes) -> None:
        raise NotImplementedError

    def read(self, now_us: int, count: int) -> bytes:
        raise NotImplementedError


class RgbChip(ColourChip):
    GAINS: "tuple[int, ...]"
    STEP_US: int
    STEP_COUNTS: int
    WAKE_US: int
    SET_UP_US: int  # The chip takes this long before each cycle.

    def __init__(self, optics: "Optics", noise: "Chance", identity: int) -> None:
        super().__init__(optics, noise, identity)
        self._registers = bytearray(32)
        self._registers[TIME], self._registers[ID] = 0xFF, identity
        self._pointer = 0
        self._stride = 1
        self._cycle_from_us: int | None = None  # It is set while the chip counts.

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
        red, green, blue, clear, _ = self._optics.gathered(end_us - steps * self.STEP_US, end_us)
        gain, bits = self.GAINS[self._registers[CONTROL]], self._noise.bits64()
        for index, light in enumerate((clear, red, green, blue)):
            luck = bits >> 16 * index & 0xFFFF
            ppm = 1_000_000 - _NOISE_PPM + luck % (2 * _NOISE_PPM)
            count = light * gain // 16 * ppm // (UNIT_US * 1_000_000) + luck % 3 - 1
            count = max(0, min(count, steps * self.STEP_COUNTS, 0xFFFF))
            self._registers[CLEAR + 2 * index] = count & 0xFF
            self._registers[CLEAR + 2 * index + 1] = count >> 8
        self._registers[STATUS] |= VALID


class Tcs3472(RgbChip):
    """ams's datasheet v1-02. It does not say that anything clears AVALID, so nothing here does."""

    ADDRESS = 0x29
    HAS_LAMP = True
    GAINS = (1, 4, 16, 60)
    STEP_US = WAKE_US = SET_UP_US = 2560  # The nominal 2.4 ms takes this long on the slowest chip.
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


class Apds9960(RgbChip):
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


class Opt4048(ColourChip):
    """TI's datasheet SBOSA84, in its one-shot mode and fixed ranges. Registers are 16-bit words."""

    ADDRESS = 0x44
    COUNTING_UA = 29
    ASLEEP_UA = 2
    CONFIG, OPTIONS, FLAGS, ID = 0x0A, 0x0B, 0x0C, 0x11
    READY, OVERLOAD = 4, 8
    ONE_SHOT = 2
    WAKE_US = 500  # This is assumed. The datasheet names this time, but gives no figure.
    CONVERSIONS_US = (600, 1000, 1800, 3400, 6500, 12_700) + tuple(25_000 << n for n in range(6))
    SLOWEST_PPM = 1_036_000  # This comes from the datasheet's figure 7-8.
    # This makes X, Y and Z from red, green and blue, in thousandths. It undoes the driver's two
    # matrices, so only the published spectra of `make bench` say how well those suit the chip's
    # filters.
    FILTERS = ((404, 90, 18), (247, 792, -141), (-37, -79, 392))
    # This is calculated: a wide-band range of 9,018 lux is about 4,096 counts.
    CODES_PER_COUNT = 1024
    # Each bit of the CRC is the parity of these bits of the exponent, mantissa and counter.
    CRC_MASKS = ((0xF, 0xFFFFF, 0xF), (0xA, 0xAAAAA, 0xA), (0x8, 0x88888, 0x8), (0, 0x80808, 0))

    def __init__(self, optics: "Optics", noise: "Chance", identity: int) -> None:
        super().__init__(optics, noise, identity)
        self._words = dict.fromkeys(range(self.FLAGS + 1), 0)
        self._words.update({self.CONFIG: 0x3208, self.OPTIONS: 0x8011, self.ID: identity})
        self._pointer = 0
        self._channel = 0
        self._from_us: int | None = None  # It began to measure the present channel at this time.

    def draw_ua(self) -> int:
        return self.ASLEEP_UA if self._from_us is None else self.COUNTING_UA

    def write(self, now_us: int, data: bytes) -> None:
        self._catch_up(now_us)
        if data[0] not in self._words or len(data) not in (1, 3):
            raise Misuse("the OPT4048 takes the number of one of its registers, and then one word")
        self._pointer, word = data[0], int.from_bytes(data[1:], "big")
        if len(data) == 1:
            return
        if self._pointer == self.CONFIG:
            self._configure(now_us, word)
        elif self._pointer == self.OPTIONS and word & 0xFF82 != 0x8000:
            raise Misuse("the OPT4048's register 0x0B has bits that must keep their values")
        if 8 <= self._pointer <= self.OPTIONS:
            self._words[self._pointer] = word

    def read(self, now_us: int, count: int) -> bytes:
        self._catch_up(now_us)
        data, burst = b"", self._words[self.OPTIONS] & 1
        for index in range((count + 1) // 2):
            register = self._pointer + burst * index
            data += self._words.get(register, 0).to_bytes(2, "big")
            # The datasheet names only the first of these.
            if register in (self.CONFIG, self.FLAGS):
                self._words[self.FLAGS] &= ~self.READY
        return data[:count]

    def _configure(self, now_us: int, word: int) -> None:
        scale, conversion, mode = word >> 10 & 15, word >> 6 & 15, word >> 4 & 3
        if word & 0x4000 or conversion >= len(self.CONVERSIONS_US) or 6 < scale != 12:
            raise Misuse("the OPT4048 was given a reserved bit, range or conversion time")
        if mode and (mode != self.ONE_SHOT or scale == 12):
            raise Misuse("only the OPT4048's one-shot mode, in a fixed range, is modelled")
        if word:
            self._words[self.FLAGS] &= ~self.READY
        self._channel, self._from_us = 0, now_us + self.WAKE_US if mode else None

    def _catch_up(self, now_us: int) -> None:
        """Finish each channel whose time has come. The others keep their old results."""
        config = self._words[self.CONFIG]
        scale, conversion = config >> 10 & 15, config >> 6 & 15
        takes_us = self.CONVERSIONS_US[conversion] * self.SLOWEST_PPM // 1_000_000
        while self._from_us is not None and now_us >= self._from_us + takes_us:
            red, green, blue, _, light = self._optics.gathered(
                self._from_us, self._from_us + takes_us
            )
            if self._channel < 3:
                a, b, c = self.FILTERS[self._channel]
                light = (a * red + b * green + c * blue) // 1000
            self._store(light * self.CODES_PER_COUNT // takes_us, scale, 9 + conversion)
            self._channel, self._from_us = self._channel + 1, self._from_us + takes_us
            if self._channel == 4:
                self._from_us = None
                self._words[self.CONFIG] &= ~(3 << 4)
                self._words[self.FLAGS] |= self.READY

    def _store(self, codes: int, exponent: int, good_bits: int) -> None:
        luck, at, padding = self._noise.bits64(), 2 * self._channel, 20 - good_bits
        codes = codes * (1_000_000 - _NOISE_PPM + luck % (2 * _NOISE_PPM)) // 1_000_000
        steps = max(0, (codes >> exponent + padding) + luck % 3 - 1)
        if self._channel == 0:
            self._words[self.FLAGS] &= ~self.OVERLOAD
        if steps >> good_bits:
            steps = (1 << good_bits) - 1
            self._words[self.FLAGS] |= self.OVERLOAD
        mantissa, counter = steps << padding, (self._words[at + 1] >> 4) + 1 & 15
        crc = 0
        for bit, (e, m, c) in enumerate(self.CRC_MASKS):
            crc |= bin(exponent & e ^ mantissa & m ^ counter & c).count("1") % 2 << bit
        self._words[at] = exponent << 12 | mantissa >> 8
        self._words[at + 1] = (mantissa & 0xFF) << 8 | counter << 4 | crc


CHIPS = {
    "tcs34725": (Tcs3472, 0x44),
    "tcs34727": (Tcs3472, 0x4D),
    "apds9960": (Apds9960, 0xAB),
    "opt4048": (Opt4048, 0x0821),
}
