"""The emulated chip's I2C, SPI and UARTs, and the bench's devices on their pins."""

from collections.abc import Callable
from functools import partial

from motherdog_tools.virtual.chip.buses import SerialReceiver, SerialSender, SpiTarget
from motherdog_tools.virtual.chip.pico import Pico
from motherdog_tools.virtual.chip.wire import I2CTarget

SPI, UART, I2C = 1, 2, 3  # A GPIO's FUNCSEL field uses these numbers.


def _controller(function: int, gpio: int) -> int:
    """Return which of the two has this pin (RP2040 datasheet, 1.4.3)."""
    return {SPI: gpio >> 3, UART: gpio + 4 >> 3, I2C: gpio >> 1}[function] & 1


class _Receiver(SerialReceiver):
    def __init__(self, take: Callable[[int], None]) -> None:
        self.baud = 0
        self._take = take

    def on_byte(self, byte: int, last: bool) -> None:
        self._take(byte)


class Buses:
    """Its `on_` and `ask_` methods add to those of EmulatedChip."""

    def __init__(self, pico: Pico, order: Callable[..., None]) -> None:
        self._pico = pico
        self._functions: dict[int, int] = {}
        self._opened: set[tuple[int | None, int | None]] = set()
        self._target = I2CTarget()
        self._senders = [SerialSender(pico.timeline) for _ in range(2)]
        self._receivers = [_Receiver(partial(order, "receive", number)) for number in range(2)]

    def i2c_wires(self) -> list[tuple[int, int, bool]]:
        """List each SCL and SDA that has a device, and whether that holds the clock low."""
        # A scan borrows the controller's pins for SoftI2C, so they are remembered.
        self._opened |= {(self._pin(I2C, 2 * n + 1, n), self._pin(I2C, 2 * n, n)) for n in range(2)}
        return sorted(
            {
                (scl, sda, target.holds_clock())
                for target in self._pico.i2c_targets
                for scl, sda in [*self._opened, (target.scl, target.sda)]
                if scl is not None and sda is not None
                if target.present() and target.is_on(scl, sda)
            }
        )

    def has_spi_device(self) -> bool:
        return bool(self._spi_targets(0) or self._spi_targets(1))

    def set_function(self, gpio: int, function: int) -> None:
        self._functions[gpio] = function
        listeners = self._pico.wires[gpio].listeners
        listeners[:] = [listener for listener in listeners if listener not in self._receivers]
        if function == UART and gpio % 4 == 1:
            listeners.append(self._receivers[_controller(UART, gpio)])

    def on_baud(self, number: int, baud: int) -> None:
        self._receivers[number].baud = baud

    def on_uart(self, number: int, byte: int) -> None:
        if (gpio := self._pin(UART, 0, number)) is not None:
            baud = self._receivers[number].baud
            self._senders[number].send(bytes([byte]), self._pico.wires[gpio], baud)

    def ask_spi(self, number: int, byte: int) -> int:
        pins = self._pin(SPI, 3, number), self._pin(SPI, 0, number)
        answers = [target.on_transfer(bytes([byte]), *pins) for target in self._spi_targets(number)]
        return next((answer[0] for answer in answers if answer), 0)

    def ask_i2c_connect(self, scl: int, sda: int, address: int) -> bool:
        for target in self._pico.i2c_targets:
            if target.is_on(scl, sda) and target.present() and target.answers(address):
                self._target = target
                return True
        return False

    def ask_i2c_write(self, data: list[int]) -> None:
        self._target.write(bytes(data))

    def ask_i2c_read(self) -> int:
        return (bytes(self._target.read(1)) + b"\xff")[0]

    def _pin(self, function: int, place: int, number: int) -> int | None:
        """A pin's place in its group of four says which of the controller's signals it has."""
        for gpio in reversed(self._functions):
            chosen = (self._functions[gpio], gpio % 4) == (function, place)
            if chosen and _controller(function, gpio) == number:
                return gpio
        return None

    def _spi_targets(self, number: int) -> list[SpiTarget]:
        clock = self._pin(SPI, 2, number)
        listeners = [] if clock is None else self._pico.wires[clock].listeners
        return [listener for listener in listeners if isinstance(listener, SpiTarget)]
