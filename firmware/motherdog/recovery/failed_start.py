"""Keeps firmware that cannot start from draining the cells.

It imports little, because any other module may be the one that has failed.
"""

from machine import WDT_RESET, Timer, lightsleep, mem32, reset, reset_cause

from motherdog.boards import USB_FRAME
from motherdog.drivers.store import Store
from motherdog.recovery.hangs import log_hang

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import Pin

_PATIENCE_MS = 5000  # A computer has noticed her by then.

_frames: "list[int]" = []
_timer = Timer(-1)  # A soft reset, as by Thonny or mpremote, stops it.


def on_failure(pins: "list[Pin]", timeout: bool) -> None:
    """Call this after an exception, or with `timeout` again and again while she is slow to start.

    While a computer is heard between two calls, a hang is left for Ctrl-C to show.
    """
    unplugged = _no_computer_since_last_look()
    if not timeout:  # A restart would only fail again, so she sleeps at the prompt.
        _timer.init(period=_PATIENCE_MS, callback=_sleep_if_unplugged)
    elif unplugged:
        log_hang(Store(), "", "her own code hung as she started")
        for pin in pins:
            pin.value(0)
        if reset_cause() == WDT_RESET:  # Starting again has not helped.
            lightsleep()
        reset()


def _sleep_if_unplugged(_timer: object) -> None:
    if _no_computer_since_last_look():
        lightsleep()


def _no_computer_since_last_look() -> bool:
    _frames.append(mem32[USB_FRAME])
    return len(_frames) > 1 and _frames.pop(0) == _frames[0]
