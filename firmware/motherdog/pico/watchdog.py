"""Ends a hang, in two stages.

First a timer's callback, which still runs in an endless Python loop, logs the hang and resets her.
If not even that can run, the chip's own watchdog resets her. That one runs only on cells.
"""

from machine import WDT, Timer, mem32

from motherdog.boards import CLEAR_BITS, USB_FRAME, WATCHDOG_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.boards import Board

_TIMER_MS = 6000
_FEED_EVERY_MS = 1000
_ENABLE = 1 << 30


class Watchdog:
    def __init__(self, board: "Board", timer: Timer) -> None:
        self.suspect = ""  # the part that is running, or extras.py while it loads
        self._board = board
        self._timer = timer
        self._due_ms = self._frame = 0
        self._on_usb = False

    def feed(self, now_ms: int, on_usb: bool) -> None:
        """This starts it too."""
        if now_ms >= self._due_ms or on_usb != self._on_usb:
            if on_usb:
                self.stop()
            else:
                WDT(timeout=WATCHDOG_MS)
            self._due_ms, self._on_usb = now_ms + _FEED_EVERY_MS, on_usb
            self._wait(_TIMER_MS)

    def on_usb_edge(self) -> None:
        """She may have been unplugged during a hang. If not, the next feed undoes this."""
        if self._due_ms and self._on_usb:
            WDT(timeout=WATCHDOG_MS)
            self._on_usb = False

    def stop(self) -> None:
        mem32[self._board.watchdog + CLEAR_BITS] = _ENABLE  # machine.WDT has no way to
        self._timer.deinit()
        self._due_ms = 0

    def _wait(self, ms: int) -> None:
        self._frame = mem32[USB_FRAME]
        self._timer.init(mode=Timer.ONE_SHOT, period=ms, callback=self._on_timer)

    def _on_timer(self, _timer: object) -> None:
        if self._frame != mem32[USB_FRAME]:  # a computer is there, and Ctrl-C will show the line
            self._wait(_FEED_EVERY_MS)
        else:
            from motherdog.pico.hangs import log_and_reset

            log_and_reset(self.suspect)
