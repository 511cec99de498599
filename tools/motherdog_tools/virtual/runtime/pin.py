"""`machine.Pin`. Follows ports/rp2/machine_pin.c in MicroPython."""

from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.chip.cpu import Interrupt
from motherdog_tools.virtual.chip.gpio import (
    FALLING,
    INPUT,
    OPEN_DRAIN,
    OUTPUT,
    PULL_DOWN,
    PULL_UP,
    RISING,
)
from motherdog_tools.virtual.chip.wire import GPIOS
from motherdog_tools.virtual.runtime.lacking import lacks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from motherdog_tools.virtual.chip.chip import Chip
    from motherdog_tools.virtual.chip.gpio import Gpio

LED_GPIO = 25
_MODES = ("IN", "OUT", "OPEN_DRAIN")


def find_gpio(chip: "Chip", pin: object) -> "Gpio":
    """A pin may be given as a Pin, a number or a name."""
    if isinstance(pin, Pin):
        return pin.gpio
    if isinstance(pin, str):
        if chip.model.wireless and (pin == "LED" or pin.startswith("WL_GPIO")):
            raise lacks("the radio's pins")
        digits = pin[4:] if pin.startswith("GPIO") else pin[2:] if pin.startswith("GP") else ""
        if pin != "LED" and not (digits.isdigit() and int(digits) < GPIOS):
            raise ValueError(f'unknown named pin "{pin}"')
        pin = int(digits or LED_GPIO)
    if not isinstance(pin, int) or not 0 <= pin < GPIOS:
        raise ValueError("invalid pin")
    chip.gpios[pin].openings += 1
    return chip.gpios[pin]


def whole(number: "Any") -> int:
    if not isinstance(number, int):
        raise TypeError(f"can't convert {type(number).__name__} to int")
    return number


class _Lacked:
    def __init__(self, what: str) -> None:
        self._what = what

    def __getattr__(self, name: str) -> None:
        raise lacks(self._what)


_IRQ_OBJECT = _Lacked("the object that Pin.irq returns")
_ASKING = whole  # no handler was given: irq() alone changes nothing


class Pin:
    IN, OUT, OPEN_DRAIN, ALT = INPUT, OUTPUT, OPEN_DRAIN, 3
    PULL_UP, PULL_DOWN = PULL_UP, PULL_DOWN
    IRQ_FALLING, IRQ_RISING = FALLING, RISING
    board = cpu = _Lacked("Pin.board and Pin.cpu")
    ALT_SPI, ALT_UART, ALT_I2C, ALT_PWM, ALT_SIO, ALT_PIO0, ALT_PIO1, ALT_GPCK, ALT_USB = range(
        1, 10
    )
    chip: "Chip"

    def __init__(self, id: object, *args: "Any", **options: "Any") -> None:
        self.gpio: Gpio = find_gpio(self.chip, id)
        if args or options:
            self.init(*args, **options)

    def __repr__(self) -> str:
        mode = self.gpio.mode
        return f"Pin(GPIO{self.gpio.number}, mode={_MODES[mode] if mode < self.ALT else 'ALT'})"

    def __eq__(self, other: object) -> bool:
        """A real Pico has one object for each pin."""
        return isinstance(other, Pin) and other.gpio is self.gpio

    def __hash__(self) -> int:
        return self.gpio.number

    def __call__(self, value: object = None) -> "int | None":
        return self.value(value)

    def init(
        self,
        mode: "int | None" = None,
        pull: "int | None" = None,
        *,
        value: object = None,
        alt: "int | None" = None,
    ) -> None:
        self.chip.spend(costs.CALL_US)
        gpio = self.gpio
        if mode == OUTPUT:
            gpio.drive(mode, gpio.output if value is None else int(bool(value)))
        elif mode == OPEN_DRAIN:
            gpio.drive(mode, int(value is None or bool(value)))
        elif mode == INPUT:
            gpio.drive(mode, gpio.output)
        elif mode is not None:
            raise lacks("Pin.ALT")
        if mode is not None and not gpio.input_enabled:
            gpio.enable_input(True)
        gpio.set_pull(0 if pull is None else whole(pull) & (PULL_UP | PULL_DOWN))

    def value(self, value: object = None) -> "int | None":
        self.chip.spend(costs.CALL_US)
        gpio = self.gpio
        if value is None:
            if not gpio.pull and gpio.floats():
                gpio.drift = self.chip.pico.drift.between(0, 1)
            return gpio.level()
        gpio.drive(gpio.mode, 1 if value else 0)
        return None

    def on(self) -> None:
        self.value(1)

    def off(self) -> None:
        self.value(0)

    high, low = on, off

    def toggle(self) -> None:
        self.value(not self.gpio.output)

    def irq(
        self,
        handler: "Callable[[Any], object] | None" = _ASKING,
        trigger: int = FALLING | RISING,
        hard: bool = False,
    ) -> object:
        if handler is not _ASKING:
            self.gpio.irq = None if handler is None else Interrupt(handler, self, hard)
            self.gpio.trigger = trigger
        return _IRQ_OBJECT
