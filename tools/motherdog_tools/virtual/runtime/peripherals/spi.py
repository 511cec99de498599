"""`machine.SoftSPI` and `machine.SPI`. Follows machine_spi.c, in extmod/ and in ports/rp2/."""

from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.chip.buses import SPI_FUNCTION, SpiTarget
from motherdog_tools.virtual.chip.gpio import INPUT, OUTPUT
from motherdog_tools.virtual.runtime.arguments import as_bytes, fill, whole
from motherdog_tools.virtual.runtime.lacking import lacks
from motherdog_tools.virtual.runtime.peripherals.pin import find_gpio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from motherdog_tools.virtual.chip.chip import Chip
    from motherdog_tools.virtual.chip.gpio import Gpio

_PERIPHERAL_HZ = 48_000_000  # MicroPython clocks the peripheral from USB's PLL.
_ROLES = (("sck", 2), ("mosi", 3), ("miso", 0))  # Each has its GPIO's number modulo 4.
# These are the default bus, and each bus's default SCK, MOSI and MISO.
_PICOS = (0, (18, 19, 16), (10, 11, 8))
_OTHERS = {
    "rp2040-zero": (1, (6, 7, 4), (10, 11, 12)),
    "xiao-rp2040": (0, (2, 3, 4), (10, 11, 8)),
}


class _Bus:
    LSB, MSB = 0, 1
    DRIVING: int  # This is the mode of a pin that the bus still has.
    chip: "Chip"
    _setup: "dict[str, Any]"

    def deinit(self) -> None:
        """It does nothing on this port."""

    def write(self, data: bytes) -> None:
        self._transfer(as_bytes(data))

    def read(self, count: int, write: int = 0) -> bytes:
        return self._transfer(bytes([write & 0xFF]) * count)

    def readinto(self, buffer: bytearray, write: int = 0) -> None:
        fill(buffer, self.read(len(as_bytes(buffer)), write))

    def write_readinto(self, data: bytes, buffer: bytearray) -> None:
        data = as_bytes(data)
        if len(data) != len(as_bytes(buffer)):
            raise ValueError("buffers must be the same length")
        fill(buffer, self._transfer(data))

    def _transfer(self, data: bytes) -> bytes:
        setup = self._setup
        self.chip.spend(costs.CALL_US + 8_000_000 * len(data) // setup["baudrate"])
        clock: Gpio = setup["sck"]
        mosi = setup["mosi"].number if setup["mosi"].mode == self.DRIVING else None
        miso = setup["miso"] and setup["miso"].number
        answer = bytes([0xFF if setup["miso"] and setup["miso"].level() else 0]) * len(data)
        for target in clock.wire.listeners if clock.mode == self.DRIVING else ():
            if isinstance(target, SpiTarget):
                answer = target.on_transfer(data, mosi, miso) or answer
        return answer


class SoftSPI(_Bus):
    DRIVING = OUTPUT

    def __init__(self, baudrate: int = 500_000, *, bits: int = 8, **options: "Any") -> None:
        if bits != 8:
            raise ValueError("bits must be 8")
        if not all(role in options for role, _ in _ROLES):
            raise ValueError("must specify all of sck/mosi/miso")
        self._setup = {"polarity": 0}
        self.init(baudrate, **options)

    def init(
        self,
        baudrate: int = -1,
        polarity: int = -1,
        phase: int = -1,
        *,
        firstbit: int = -1,
        **pins: object,
    ) -> None:
        setup = self._setup
        if firstbit == self.LSB:
            raise lacks("SPI with the low bit first")
        for role, pin in pins.items():
            if role not in dict(_ROLES):
                raise TypeError("extra keyword arguments given")
            setup[role] = find_gpio(self.chip, pin)
        if whole(baudrate) > 0:  # Each half of a bit is a whole number of microseconds.
            setup["baudrate"] = 500_000 // -(-500_000 // baudrate)
        if polarity >= 0:
            setup["polarity"] = polarity
        self.chip.spend(costs.CALL_US)
        setup["sck"].drive(OUTPUT, setup["polarity"])
        setup["mosi"].drive(OUTPUT, setup["mosi"].output)
        setup["miso"].drive(INPUT, setup["miso"].output)


class SPI(_Bus):
    DRIVING = SPI_FUNCTION
    setups: "dict[int, dict[str, Any]]"  # A bus keeps its setup when it is opened again.

    def __init__(self, id: "int | None" = None, baudrate: int = -1, **options: "Any") -> None:
        chip = self.chip
        usual, *pins = _OTHERS.get(chip.model.built_for.key, _PICOS)
        self._id = id = whole(usual if id is None else id)
        if id not in (0, 1):
            raise ValueError(f"SPI({id}) doesn't exist")
        defaults: Any = pins[id]
        self._setup = setup = self.setups.setdefault(
            id, {role: chip.gpios[number] for (role, _), number in zip(_ROLES, defaults)}
        )
        if baudrate == -1 and not options and "baudrate" in setup:
            return
        for role, remainder in _ROLES:
            if role == "miso" and options.get(role, 0) is None:
                setup[role] = None
            if (pin := options.pop(role, None)) is not None:
                gpio = find_gpio(chip, pin)
                if gpio.number % 4 != remainder or gpio.number >> 3 & 1 != id:
                    raise ValueError(f"bad {role.upper()} pin")
                setup[role] = gpio
        setup.update(polarity=0, phase=0)
        self.init(baudrate=1_000_000 if baudrate == -1 else baudrate, **options)
        for role, _ in _ROLES:
            if setup[role]:
                setup[role].drive(SPI_FUNCTION, setup[role].output)

    def __repr__(self) -> str:
        setup = self._setup
        words = [f"{key}={setup[key]}" for key in ("baudrate", "polarity", "phase")] + ["bits=8"]
        words += [f"{role}={setup[role] and setup[role].number}" for role, _ in _ROLES]
        return f"SPI({self._id}, " + ", ".join(words) + ")"

    def init(
        self,
        *,
        baudrate: int = -1,
        polarity: int = -1,
        phase: int = -1,
        bits: int = 8,
        firstbit: int = -1,
    ) -> None:
        self.chip.spend(costs.CALL_US)
        if firstbit == self.LSB:
            raise NotImplementedError("LSB")
        if bits != 8:
            raise lacks("SPI words that are not 8 bits long")
        if whole(baudrate) > 0:
            self._setup["baudrate"] = _nearest_hz(baudrate)
        for key, value in (("polarity", polarity), ("phase", phase)):
            if value != -1:
                self._setup[key] = value


def _nearest_hz(hz: int) -> int:
    """The clock is divided by an even prescaler, and then by up to 256 (the pico-sdk's spi.c)."""
    prescaler = min(254, _PERIPHERAL_HZ // (512 * hz) * 2 + 2)
    divider = min(256, _PERIPHERAL_HZ // (prescaler * (hz + 1)) + 1)
    return _PERIPHERAL_HZ // (prescaler * divider)
