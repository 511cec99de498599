"""Stands in for `machine` while a family's code runs, and refuses it what she is using.

Checking afterwards would be too late: one wrong line can drop the latch or deafen the button.
"""

import sys
from os import uname

import machine

from motherdog import boards
from motherdog.parts import guarded_machine
from motherdog.parts.clashes import INPUT, Clashes, slice_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from motherdog.settings import Settings

# These classes take pins, and so many of their leading arguments are pins.
LEADING_PINS = {"Pin": 1, "PWM": 1, "ADC": 1, "Signal": 1, "SoftI2C": 2, "SoftSPI": 0, "I2S": 0}
PIN_OPTIONS = ("sda", "scl", "sck", "mosi", "miso", "tx", "rx", "cts", "rts", "ws", "sd")
BUS_PINS = {"I2C": ("sda", "scl"), "SPI": ("sck", "mosi", "miso"), "UART": ("tx", "rx")}
UART_DEFAULTS = (0, (0, 1), (4, 5))  # Every board has these. boards.py has the other buses'.
FLOW_PINS = {1: "cts", 2: "rts"}
ADC_CHANNELS = (0, 1, 2, 3, 4)  # These numbers are not GPIOs, and leave the pads alone.
HERS_ALONE = ("lightsleep", "deepsleep", "WDT")


class PinGuard:
    def __init__(
        self, settings: "Settings", on_taken: "Callable[[int], None]", log: "Callable[[str], None]"
    ) -> None:
        board, built_for = settings.board, boards.identify(uname().machine)
        self._buses = built_for.buses
        self._on_taken = on_taken
        self.clashes = Clashes(log)
        self._uses = {gpio: "her " + key for key, gpio in settings.pins().items()}
        if board.pico:
            inside = [boards.REGULATOR_MODE_GPIO, boards.VBUS_GPIO, boards.VSYS_GPIO]
            if board.wireless:
                inside.append(boards.VSYS_ENABLE_GPIO)
            else:
                self._uses.pop(settings.usb_pin, None)
            self._uses.update(dict.fromkeys(inside, "part of her power supply"))
        self._speaker_slice = None if settings.speaker == "i2s" else slice_of(settings.speaker_pin)
        for name, member in machine.__dict__.items():
            if name in LEADING_PINS or name in BUS_PINS:
                member = self._guarded(name, member)
            if not name.startswith("_"):
                setattr(guarded_machine, name, _refuse if name in HERS_ALONE else member)
        sys.modules["machine"] = sys.modules["umachine"] = guarded_machine

    def remove(self) -> None:
        sys.modules["machine"] = sys.modules["umachine"] = machine

    def _guarded(self, name: str, real: "Any") -> type:
        check, on_open = self._check, self.clashes.on_open

        class Guarded(real):  # type: ignore[misc]
            def __new__(cls, *args: "Any", **options: "Any") -> "Any":
                if cls is not Guarded:
                    raise TypeError(f"keep a {name} in your class, and do not subclass it")
                gpios = check(name, args, options)
                peripheral = real(*args, **options)  # MicroPython's drivers accept no subclass.
                for gpio in gpios:
                    on_open(gpio, _use(name, args, options), peripheral)
                return peripheral

        return Guarded

    def _check(self, name: str, args: "tuple[Any, ...]", options: "dict[str, Any]") -> "list[int]":
        """Return the GPIOs that these arguments take."""
        first = args[0] if args else options.get("id", 0)
        pins = [options[key] for key in PIN_OPTIONS if options.get(key) is not None]
        if name != "ADC" or first not in ADC_CHANNELS:
            pins += args[: LEADING_PINS.get(name, 0)]
        if name in BUS_PINS:
            pins += self._default_pins(name, args[0] if args else options.get("id"), options)
        gpios = [_gpio_of(pin) for pin in pins]
        for gpio in gpios:
            if gpio in self._uses:
                raise ValueError(f"GP{gpio} is {self._uses[gpio]}. Use another pin")
            if name == "PWM" and slice_of(gpio) == self._speaker_slice:
                raise ValueError(f"GP{gpio} shares her speaker's PWM slice. Use another pin")
            self._on_taken(gpio)
        return gpios

    def _default_pins(self, bus: str, number: object, options: "dict[str, Any]") -> "list[int]":
        """None asks for the default too, but for `miso` it asks for no pin."""
        keys = BUS_PINS[bus]
        named = [key for key in options if options[key] is not None or key == "miso"]
        unnamed = [key for key in keys if key not in named]
        for bit, key in FLOW_PINS.items():
            if options.get("flow", 0) & bit and key not in named:
                raise ValueError(f"flow control has default pins that may be hers. Name {key}")
        if unnamed and not self._buses:
            raise ValueError(f"this board's default pins may be hers. Name {', '.join(unnamed)}")
        if not unnamed or number not in (None, 0, 1):
            return []
        usual, *pins = UART_DEFAULTS if bus == "UART" else self._buses[bus == "SPI"]
        return [pins[usual if number is None else number][keys.index(key)] for key in unnamed]


def _use(name: str, args: "tuple[Any, ...]", options: "dict[str, Any]") -> "str | None":
    if name not in ("Pin", "Signal"):
        return INPUT if name == "ADC" else name
    mode = args[1] if len(args) > 1 else options.get("mode")
    return None if mode is None else INPUT if mode == machine.Pin.IN else "output"


def _gpio_of(pin: "Any") -> int:
    """Naming a pin does not touch it. It prints as `Pin(GPIO10, mode=OUT)`."""
    text = str(machine.Pin(pin))
    if not text.startswith("Pin(GPIO"):
        raise ValueError("that pin is on the radio, which she keeps off. Use another")
    return int(text[8:].split(",")[0])


def _refuse(*_args: object, **_options: object) -> None:
    raise ValueError("sleep and the watchdog are hers alone. To wait, return a time from step")
