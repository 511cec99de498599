"""Drives the pins that switch something on while they are high."""

from machine import Pin

_BLINK_MS = 100


class Output:
    """With no GPIO it is not fitted, and setting it does nothing."""

    def __init__(self, gpio: "int | None", on: bool = False) -> None:
        self._pin = None if gpio is None else Pin(gpio, Pin.OUT, value=on)
        self.on = on

    def set(self, on: bool) -> None:
        if on != self.on and self._pin is not None:
            self._pin.value(on)
        self.on = on


class BoardLed:
    """The Pico's own LED shows that she runs and that a press arrives, with no computer."""

    def __init__(self, gpio: "int | None") -> None:
        self.due_ms: int | None = None  # This is when a blink next starts or ends.
        self.gpio = gpio
        self._output = Output(gpio)
        self._changes = 0

    def blink(self, times: int, from_ms: int = 0) -> None:
        if self.gpio is not None:
            self._changes, self.due_ms = 2 * times, from_ms

    def show(self, now_ms: int, counting: bool) -> None:
        """It is lit through each sound that is to be counted, and that ends any blinking."""
        if counting:
            self._changes, self.due_ms = 0, None
        elif self.due_ms is not None and now_ms >= self.due_ms:
            self._changes -= 1
            self.due_ms = now_ms + _BLINK_MS if self._changes else None
        self._output.set(counting or self._changes % 2 == 1)

    def off(self) -> None:
        self._changes, self.due_ms = 0, None
        self._output.set(False)

    def give_away(self, gpio: int) -> None:
        """Leave the LED alone from now on, if a part has opened its pin."""
        if gpio == self.gpio:
            self.off()
            self.gpio, self._output = None, Output(None)
