"""`machine.SoftI2C` and `machine.I2C`. Follows machine_i2c.c, in extmod/ and in ports/rp2/."""

from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.chip.gpio import I2C_FUNCTION, OPEN_DRAIN, PULL_UP
from motherdog_tools.virtual.runtime.arguments import as_bytes, fill
from motherdog_tools.virtual.runtime.errors import EIO, ENODEV, ETIMEDOUT, os_error
from motherdog_tools.virtual.runtime.lacking import lacking
from motherdog_tools.virtual.runtime.peripherals.pin import find_gpio
from motherdog_tools.virtual.timeline import Misuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from motherdog_tools.virtual.chip.chip import Chip
    from motherdog_tools.virtual.chip.gpio import Gpio
    from motherdog_tools.virtual.chip.wire import I2CTarget

_BIT_OVERHEAD_US = 1  # We assume that SoftI2C's code takes this long between its two delays.


class _Bus:
    NO_ANSWER: int
    chip: "Chip"

    def _connect(self, scl: "Gpio", sda: "Gpio", byte_us: int, low_ns: int, timeout: int) -> None:
        self._scl, self._sda = scl, sda
        self._byte_us, self._low_ns, self._timeout_us = byte_us, low_ns, timeout
        self.chip.spend(costs.CALL_US)

    def scan(self) -> "list[int]":
        found = []
        for address in range(0x08, 0x78):
            try:
                self._call(address, 0)
                found.append(address)
            except OSError:
                pass
        return found

    def writeto(self, address: int, data: bytes, stop: bool = True) -> int:
        data = as_bytes(data)
        target = self._call(address, len(data))
        if data:
            target.write(data)
        return len(data)

    def writevto(self, address: int, vector: "Iterable[bytes]", stop: bool = True) -> int:
        return self.writeto(
            address, b"".join(as_bytes(data) for data in vector if data is not None)
        )

    def readfrom(self, address: int, count: int, stop: bool = True) -> bytes:
        data = bytes(self._call(address, count).read(count))
        return (data + b"\xff" * count)[:count]  # A device that stops talking leaves SDA high.

    def readfrom_into(self, address: int, buffer: bytearray, stop: bool = True) -> None:
        fill(buffer, self.readfrom(address, len(as_bytes(buffer))))

    def writeto_mem(self, address: int, register: int, data: bytes, *, addrsize: int = 8) -> None:
        self.writeto(address, _register_bytes(register, addrsize) + as_bytes(data))

    def readfrom_mem(self, address: int, register: int, count: int, *, addrsize: int = 8) -> bytes:
        pointer = _register_bytes(register, addrsize)
        # A failure times out twice, because a stop follows it.
        self._call(address, len(pointer), attempts=2).write(pointer)
        return self.readfrom(address, count)

    def readfrom_mem_into(
        self, address: int, register: int, buffer: bytearray, *, addrsize: int = 8
    ) -> None:
        fill(buffer, self.readfrom_mem(address, register, len(as_bytes(buffer)), addrsize=addrsize))

    def _call(self, address: int, count: int, attempts: int = 1) -> "I2CTarget":
        """Spend the time of an address and so many more bytes, and return who answered."""
        chip, wires = self.chip, (self._scl.number, self._sda.number)
        targets = [t for t in chip.pico.i2c_targets if t.is_on(*wires) and t.present()]
        if any(t.holds_clock() for t in targets) or not (targets or self._scl.pull & PULL_UP):
            chip.pass_time(costs.CALL_US + attempts * self._timeout_us)
            raise os_error(ETIMEDOUT)
        for target in targets:
            if target.answers(address):
                if self._low_ns < target.least_low_ns:
                    raise Misuse(f"this I2C clock is too fast for the device at {address:#x}")
                chip.pass_time(costs.CALL_US + (1 + count) * self._byte_us)
                return target
        chip.pass_time(costs.CALL_US + attempts * self._byte_us)
        raise os_error(self.NO_ANSWER)


def _register_bytes(register: int, bits: int) -> bytes:
    if bits % 8 or bits > 32:
        raise ValueError("invalid addrsize")
    return bytes(register >> shift & 0xFF for shift in range(bits - 8, -1, -8))


class SoftI2C(_Bus):
    NO_ANSWER = ENODEV
    start = stop = write = readinto = lacking("SoftI2C's single steps")

    def __init__(
        self, scl: object, sda: object, *, freq: int = 400_000, timeout: int = 50_000
    ) -> None:
        clock, data = find_gpio(self.chip, scl), find_gpio(self.chip, sda)
        clock.drive(OPEN_DRAIN, 1)
        data.drive(OPEN_DRAIN, 1)
        delay_us = max(1, 500_000 // freq)
        self._connect(clock, data, 9 * (2 * delay_us + _BIT_OVERHEAD_US), 1000 * delay_us, timeout)

    init = __init__

    def __repr__(self) -> str:
        hz = 500_000_000 // self._low_ns
        return f"SoftI2C(scl={self._scl.number}, sda={self._sda.number}, freq={hz})"


class I2C(_Bus):
    NO_ANSWER = EIO

    def __init__(
        self,
        id: "int | None" = None,
        freq: int = 400_000,
        *,
        scl: object = None,
        sda: object = None,
        timeout: int = 50_000,
    ) -> None:
        model = self.chip.model
        id = model.default_i2c if id is None else id
        if id not in (0, 1):
            raise ValueError(f"I2C({id}) doesn't exist")
        clock = find_gpio(self.chip, model.i2c_pins[id][0] if scl is None else scl)
        data = find_gpio(self.chip, model.i2c_pins[id][1] if sda is None else sda)
        for given, gpio, name, odd in ((scl, clock, "SCL", 1), (sda, data, "SDA", 0)):
            if given is not None and gpio.number % 4 != 2 * id + odd:
                raise ValueError(f"bad {name} pin")
        for gpio in (clock, data):
            gpio.drive(I2C_FUNCTION, gpio.output)
            gpio.set_pull(PULL_UP)
        self._connect(clock, data, 9_000_000 // freq, 600_000_000 // freq, timeout)
        clock_hz = self.chip.clock_hz  # Its period is a whole number of cycles.
        self._id, self._hz = id, clock_hz // ((clock_hz + freq // 2) // freq)

    def __repr__(self) -> str:
        pins = f"scl={self._scl.number}, sda={self._sda.number}"
        return f"I2C({self._id}, freq={self._hz}, {pins}, timeout={self._timeout_us})"

    def init(self, *_args: object, **_options: object) -> None:
        raise OSError("I2C operation not supported")

    start = stop = write = readinto = init
