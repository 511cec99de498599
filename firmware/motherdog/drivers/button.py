"""Reads the button on her back, which is wired between its pin and ground.

An integrator tells a finger from a spike: it fills while the contact is closed, and drains slowly
while it is open. A press ends only when the contact stays open, so a bounce never counts twice.
"""

from time import sleep_us, ticks_diff, ticks_us

from machine import Pin, disable_irq, enable_irq

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_PRESS_US = 100  # This is five times a spike, and a hundredth of the lightest tap.
_RELEASE_US = 50_000  # This outlasts a late re-contact, but not the gap in a double tap.
_SETTLED_US = 62_000  # By then both bounce and release are over, so one more look is enough.
_BOUNCE_US = 2500  # A contact that is closing is never open for longer.
_LOOK_US = 100


class Button:
    def __init__(self, gpio: int, wake: "Callable[[object], None]") -> None:
        self.gpio = gpio
        self.presses = self.answered = 0  # With two running counts, a failed step loses no press.
        self.settling_ms = 0  # A release can be believed this long after the last poll.
        self.edges_come_late = False  # During a flash write, one edge may stand for a whole tap.
        self._wake = wake
        self._pin = Pin(gpio, Pin.IN, Pin.PULL_UP)
        self.down = self._closed = not self._pin.value()  # Only `down` is debounced.
        self._moved = False  # An edge has come since the contact was last seen at rest.
        self._ticks = ticks_us()
        self._closed_us, self._open_us = 0, _RELEASE_US  # `_closed_us` is the integrator.
        # A hard handler bypasses the scheduler's queue, which a worn switch would fill.
        self._pin.irq(self._on_edge, Pin.IRQ_FALLING | Pin.IRQ_RISING, hard=True)

    def _on_edge(self, pin: Pin) -> None:
        """This runs in an interrupt, so it must not allocate."""
        was_up = not self.down  # If it was down, this edge may be only the bounce of letting go.
        self._sample()
        if self.edges_come_late and was_up and not self.down:
            self.down = True
            self.presses += 1
        self._open_us, self._moved = 0, True
        if not (self.down and self.settling_ms):  # As a release settles, the loop looks anyway.
            self._wake(pin)

    def _sample(self) -> None:
        ticks = ticks_us()
        us = ticks_diff(ticks, self._ticks)
        if not 0 <= us < _RELEASE_US:  # The ticks may have wrapped.
            us = _RELEASE_US
        if self._closed:
            self._closed_us += us
            self._open_us = 0
            if self._closed_us >= _PRESS_US:
                self._closed_us = _PRESS_US
                self.presses += not self.down
                self.down = True
        else:
            self._closed_us = max(self._closed_us - us // 4, 0)
            self._open_us += us
            if self._open_us >= _RELEASE_US:
                self._open_us, self.down = _RELEASE_US, False
        self._ticks, self._closed = ticks, not self._pin.value()

    def unanswered(self) -> int:
        return self.presses - self.answered

    def poll(self) -> "tuple[int, bool]":
        """Return how many presses are unanswered, and whether the button is down."""
        presses, down = self.presses, self.down
        if not self._moved and down == (not self._pin.value()):  # It is as she last saw it.
            return presses - self.answered, down
        for _ in range(_BOUNCE_US // _LOOK_US):  # After an edge, wait to see what it was.
            state = disable_irq()
            try:
                self._sample()  # This also finds an edge that came while the chip was dormant.
                presses, down, closed = self.presses, self.down, self._closed
                self._moved = down != closed
                self.settling_ms = (_SETTLED_US - self._open_us) // 1000 if self._moved else 0
            finally:
                enable_irq(state)
            if down or not (closed or self._open_us < _BOUNCE_US):
                break
            sleep_us(_LOOK_US)
        return presses - self.answered, down
