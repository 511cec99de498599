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
from motherdog_tools.virtual.runtime.arguments import whole
from motherdog_tools.virtual.runtime.lacking import lacks, lacks_radio
from motherdog_tools.virtual.runtime.peripherals.pin_names import CPU_NAMES, board_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from motherdog_tools.virtual.chip.chip import Chip
    from motherdog_tools.virtual.chip.gpio import Gpio

_MODES = ("IN", "OUT", "OPEN_DRAIN")


def find_gpio(chip: "Chip", pin: object) -> "Gpio":
    """A pin may be given as a Pin, a number or a name."""
    if isinstance(pin, Pin):
        return pin.gpio
    if isinstance(pin, str):
        number = CPU_NAMES.get(pin, board_names(chip.model.built_for).get(pin))
        if number is None:
            raise ValueError(f'unknown named pin "{pin}"')
        if number >= GPIOS:
            radios: Any = _RadioGpio(number - GPIOS)
            return radios  # type: ignore[no-any-return]
        pin = number
    if not isinstance(pin, int) or not 0 <= pin < GPIOS:
        raise ValueError("invalid pin")
    chip.gpios[pin].openings += 1
    return chip.gpios[pin]


class _RadioGpio:
    """It can be named and printed, which is all that her pin guard does before refusing it."""

    def __init__(self, number: int) -> None:
        self.name = f"WL_GPIO{number}"

    def __getattr__(self, name: str) -> None:
        raise lacks_radio("the radio's pins")


class _IrqObject:
    def __getattr__(self, name: str) -> None:
        raise lacks("the object that Pin.irq returns")


class NamedPins:
    """It is `Pin.board` or `Pin.cpu`."""

    def __init__(self, pin_class: type, names: "dict[str, int]") -> None:
        self._pin_class, self._names = pin_class, names

    def __getattr__(self, name: str) -> object:
        if name not in self._names:
            raise AttributeError(f"type object has no attribute '{name}'")
        return self._pin_class(name)


_IRQ_OBJECT = _IrqObject()
_ASKING = whole  # No handler was given: irq() alone changes nothing.


class Pin:
    IN, OUT, OPEN_DRAIN, ALT = INPUT, OUTPUT, OPEN_DRAIN, 3
    PULL_UP, PULL_DOWN = PULL_UP, PULL_DOWN
    IRQ_FALLING, IRQ_RISING = FALLING, RISING
    ALT_SPI, ALT_UART, ALT_I2C, ALT_PWM, ALT_SIO, ALT_PIO0, ALT_PIO1, ALT_GPCK, ALT_USB = range(
        1, 10
    )
    chip: "Chip"

    def __init__(self, id: object, *args: "Any", **options: "Any") -> None:
        self.gpio: Gpio = find_gpio(self.chip, id)
        if args or options:
            self.init(*args, **options)

    def __repr__(self) -> str:
        if isinstance(self.gpio, _RadioGpio):
            return f"Pin({self.gpio.name}, mode=IN)"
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


class Signal:
    """Follows extmod/machine_signal.c."""

    pin_class: type

    def __init__(self, pin: object, *args: "Any", invert: bool = False, **options: "Any") -> None:
        self._invert = bool(invert)
        if isinstance(pin, Pin) and (args or options):
            raise TypeError
        if "value" in options:
            options["value"] = bool(options["value"]) != self._invert
        self._pin = self.pin_class(pin, *args, **options)

    def value(self, value: object = None) -> "int | None":
        if value is None:
            return int(self._pin.value() != self._invert)
        self._pin.value(bool(value) != self._invert)
        return None

    __call__ = value

    def on(self) -> None:
        self.value(1)

    def off(self) -> None:
        self.value(0)
