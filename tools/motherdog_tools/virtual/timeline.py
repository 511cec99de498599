"""Virtual time: it jumps from one event to the next."""

from heapq import heappop, heappush

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

NEVER_US = 1 << 61
TRY_THE_CHIP = "Try --runtime chip --uf2 FILE"  # This follows whatever cannot be simulated.


# None of these is an Exception, so the firmware's fault handling cannot swallow them.
class PowerLost(BaseException):
    """Unwinds the firmware of a chip that has lost its power."""


class Pause(BaseException):
    """Hands control back from the sleep that ends a step. The sleep goes on at the next run."""


class Hang(BaseException):
    """Unwinds firmware that would never come back to its sleep."""


class Misuse(BaseException):
    """The firmware did what would corrupt or hang a real chip, or what cannot be simulated."""


class Timeline:
    def __init__(self, now_us: int) -> None:
        self.now_us = now_us
        self.next_us = NEVER_US
        self.horizon_us = now_us  # A sleep pauses when it reaches this time.
        self._events: list[tuple[int, int, Callable[[Any], object], Any]] = [
            (NEVER_US, 0, print, None)
        ]
        self._order = 0

    def at(self, time_us: int, happen: "Callable[[Any], object]", detail: "Any" = None) -> None:
        self._order += 1
        heappush(self._events, (time_us, self._order, happen, detail))
        if time_us < self.next_us:
            self.next_us = time_us

    def advance_to(self, time_us: int) -> None:
        events = self._events
        while self.next_us <= time_us:
            when_us, _, happen, detail = heappop(events)
            self.next_us = events[0][0]
            if when_us > self.now_us:
                self.now_us = when_us
            happen(detail)
        if time_us > self.now_us:
            self.now_us = time_us
