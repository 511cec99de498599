"""The button on her back, between its pin and ground.

A press counts at its very first edge, so debouncing adds no delay. What makes it a press, and
not bounce, is that the contact had been open and still before it.
"""

from time import ticks_diff, ticks_ms

from machine import Pin, disable_irq, enable_irq

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_SETTLE_MS = 25  # longer than the gaps in a worn switch's bounce, shorter than a double tap


class Button:
    def __init__(self, gpio: int, wake: "Callable[[object], None]") -> None:
        self.gpio = gpio
        self.presses = 0  # a running count, so that a failed step cannot lose one
        self.settling_ms = _SETTLE_MS  # at the last poll, how long until `down` can be believed
        self._wake = wake
        self._pin = Pin(gpio, Pin.IN, Pin.PULL_UP)
        self._edge_ticks = ticks_ms()
        self._bouncing = True
        self.down = not self._pin.value()
        # A hard handler bypasses the scheduler's queue, which a worn switch would fill.
        self._pin.irq(self._on_edge, Pin.IRQ_FALLING | Pin.IRQ_RISING, hard=True)

    def _on_edge(self, pin: Pin) -> None:
        """Runs in an interrupt, so it must not allocate."""
        ticks = ticks_ms()
        if not (self._bouncing and 0 <= ticks_diff(ticks, self._edge_ticks) < _SETTLE_MS):
            if not self.down:
                self.presses += 1
            self._wake(pin)
        self._edge_ticks, self._bouncing = ticks, True
        self.down = not pin.value()

    def poll(self) -> bool:
        """Return whether the button is surely up."""
        self.settling_ms = 0
        # The pin is 0 when it is down, so the two are equal only if an edge was missed.
        if self._bouncing or self.down == self._pin.value():
            state = disable_irq()
            try:
                if self.down == self._pin.value():
                    self._on_edge(self._pin)  # it moved while the chip was dormant
                still_ms = ticks_diff(ticks_ms(), self._edge_ticks)
                self._bouncing = 0 <= still_ms < _SETTLE_MS
                self.settling_ms = _SETTLE_MS - still_ms if self._bouncing else 0
            finally:
                enable_irq(state)
        return not (self.down or self.settling_ms)
