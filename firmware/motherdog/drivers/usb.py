"""Senses whether USB is attached, and shows her port to a computer or hides it.

While USB is attached, VSYS hides the cells, and sleep would drop the computer. A wireless board
senses VBUS on its radio, which is slow to start and hungry, so it uses the toy's own divider, as
other boards may. With no pin to believe, she listens for a computer's frames instead.

A computer gives up for good on a port that is asleep. So she disconnects it before she sleeps, and
the computer tries afresh when she connects it again.
"""

from time import sleep_ms

from machine import Pin, mem32

from motherdog import boards
from motherdog.boards import CLEAR_BITS, PAD_PULL_DOWN, SET_BITS, USB_FRAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from motherdog.settings import Settings

_ENUMERATION_MS = 3000
_LISTEN_MS = 1000  # A computer's frames start within some 400 ms of a connection.
_RECHECK_MS = 1000  # The frame number wraps after 2048 ms.

_PAD_INPUT_ENABLE = 0x40
# These registers and bits are the same on both chips (the pico-sdk's regs/usb.h).
_SIE_CTRL = 0x5011004C
_PULL_UP = 1 << 16
_PHY_DIRECT = 0x5011007C
_PULL_DOWNS = 0x44
_PHY_OVERRIDE = 0x50110080
_OVERRIDE_PULL_DOWNS = 0x18


class Usb:
    def __init__(
        self, board: boards.Board, settings: "Settings", wake: "Callable[[Pin], None]"
    ) -> None:
        gpio = boards.VBUS_GPIO if board.plain_pico else settings.usb_pin
        self.gpio: int | None = None
        self.attached = self._probing = False
        self.recheck_ms: int | None = None  # While it is set, she stays awake to hear a computer.
        self._board = board
        self._wake = wake
        self._frame, self._heard_ms = mem32[USB_FRAME], -_ENUMERATION_MS
        self._listen_until_ms = _ENUMERATION_MS
        self._presses = 0
        self._connected = True  # MicroPython starts it so.
        self._may_be_suspended = False  # A computer's frames have stopped, but it may be there.
        if gpio is not None and settings.usb_sense:
            self._pin, self._pad = Pin(gpio, Pin.IN, Pin.PULL_UP), board.pads + 4 * gpio
            pulled_up = self._pin.value()
            self._pin.init(Pin.IN, Pin.PULL_DOWN)
            if self._high() == pulled_up:  # On a clone it may float, and follow the pull.
                self.gpio = gpio
                self._pin.irq(self._on_edge, Pin.IRQ_FALLING | Pin.IRQ_RISING, hard=True)
        if board.wireless:
            # The unpowered radio leaves GP24 floating, and MicroPython makes it a wake-up source.
            pad = board.pads + 4 * boards.VBUS_GPIO
            mem32[pad + SET_BITS], mem32[pad + CLEAR_BITS] = PAD_PULL_DOWN, _PAD_INPUT_ENABLE

    def poll(self, now_ms: int) -> bool:
        if self.gpio is not None:
            self.attached = self._high()
            unsure = self.attached and self._board.rp2350  # A latched pin gives no edge.
        else:
            frame = mem32[USB_FRAME]
            if frame != self._frame:
                self._frame, self._heard_ms, self._may_be_suspended = frame, now_ms, True
            unsure = self.attached = now_ms - self._heard_ms < _ENUMERATION_MS
        self.recheck_ms = now_ms + _RECHECK_MS if unsure else None
        if self.gpio is None and not unsure and now_ms < self._listen_until_ms:
            self.recheck_ms = min(now_ms + _RECHECK_MS, self._listen_until_ms)
        return self.attached

    def computer_is_there(self) -> bool:
        """A charger sends no frames."""
        frame = mem32[USB_FRAME]
        sleep_ms(3)
        return bool(frame != mem32[USB_FRAME])

    def before_wait(self, now_ms: int, presses: int) -> None:
        """Show the port only while it can answer. With no pin, each press looks for a computer."""
        if presses != self._presses and self.gpio is None and not self.attached:
            if self.recheck_ms is None:
                self.disconnect()
            self._listen_until_ms = max(self._listen_until_ms, now_ms + _LISTEN_MS)
            self.recheck_ms = now_ms + _LISTEN_MS
        self._presses = presses
        if self.attached or self.recheck_ms or self._may_be_suspended:
            self.connect()
        else:
            self.disconnect()

    def connect(self) -> None:
        if not self._connected:
            self._connected = True
            mem32[_PHY_OVERRIDE + CLEAR_BITS] = _OVERRIDE_PULL_DOWNS
            mem32[_SIE_CTRL + SET_BITS] = _PULL_UP

    def disconnect(self) -> None:
        """Both wires low is a bus reset. Without one, USB takes 2.2 mA in each timed sleep."""
        self._may_be_suspended = False
        if self._connected:
            self._connected = False
            mem32[_SIE_CTRL + CLEAR_BITS] = _PULL_UP
            mem32[_PHY_DIRECT + SET_BITS] = _PULL_DOWNS
            mem32[_PHY_OVERRIDE + SET_BITS] = _OVERRIDE_PULL_DOWNS
            sleep_ms(1)  # TinyUSB hears of the reset meanwhile.

    def _high(self) -> bool:
        if self._board.rp2350 and self._pin.value():
            # Erratum E9: an input that was high leaks enough to stay so, until it is disabled.
            self._probing = True
            try:
                mem32[self._pad + CLEAR_BITS] = _PAD_INPUT_ENABLE
            finally:
                mem32[self._pad + SET_BITS] = _PAD_INPUT_ENABLE
                self._probing = False
        return bool(self._pin.value())

    def _on_edge(self, pin: Pin) -> None:
        if not self._probing:
            self._wake(pin)
