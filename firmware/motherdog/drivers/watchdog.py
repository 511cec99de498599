"""Ends a hang, in two stages.

First a timer calls `on_hang`, which it can do even in an endless Python loop. If not even that can
run, the chip's own watchdog resets her. That one runs only on cells.
"""

from machine import WDT, Timer, mem32, reset

from motherdog.boards import CLEAR_BITS, USB_FRAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from motherdog.boards import Board

_TIMER_MS = 6000
_CHIP_MS = 8000  # The RP2040 can count to 8,388.
_FEED_EVERY_MS = 1000
_ENABLE = 1 << 30


class Watchdog:
    def __init__(self, board: "Board") -> None:
        self.suspect = ""  # This names the part that is running, or extras.py while it loads.
        self.on_hang: Callable[[str], None] = lambda _: reset()
        self._board = board
        self._timer = Timer(-1)
        self._due_ms = self._frame = 0
        self._attached = False

    def feed(self, now_ms: int, attached: bool) -> None:
        """The first feed starts it. `attached` says whether she is on USB."""
        if now_ms >= self._due_ms or attached != self._attached:
            if attached:
                self.stop()
            else:
                WDT(timeout=_CHIP_MS)
            self._due_ms, self._attached = now_ms + _FEED_EVERY_MS, attached
            self._wait(_TIMER_MS)

    def on_usb_edge(self) -> None:
        """She may have been unplugged during a hang. If not, the next feed undoes this."""
        if self._due_ms and self._attached:
            WDT(timeout=_CHIP_MS)
            self._attached = False

    def stop(self) -> None:
        mem32[self._board.watchdog + CLEAR_BITS] = _ENABLE  # machine.WDT cannot be stopped.
        self._timer.deinit()
        self._due_ms = 0

    def _wait(self, ms: int) -> None:
        self._frame = mem32[USB_FRAME]
        self._timer.init(mode=Timer.ONE_SHOT, period=ms, callback=self._on_timer)

    def _on_timer(self, _timer: object) -> None:
        if self._frame != mem32[USB_FRAME]:  # A computer is there, and Ctrl-C will show the line.
            self._wait(_FEED_EVERY_MS)
        else:
            self.on_hang(self.suspect)
