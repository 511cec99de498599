"""The soft latch: a press closes it for a moment, and the hold pin for as long as it is high."""

from motherdog_tools.virtual.parts import circuit
from motherdog_tools.virtual.timeline import NEVER_US

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from motherdog_tools.virtual.timeline import Timeline


class Latch:
    def __init__(self, timeline: "Timeline", fitted: bool, moved: "Callable[[None], None]") -> None:
        self.fitted = fitted
        self.held = self.ever_held = False
        self.switched_off = False  # A slide switch in the cells' lead sets this.
        self._timeline = timeline
        self._moved = moved
        self._closed_until_us = -NEVER_US
        self._lifted_us = -NEVER_US

    def closed(self) -> bool:
        if self.switched_off:
            return False
        return self.held or not self.fitted or self._timeline.now_us < self._closed_until_us

    def hold(self, high: bool) -> None:
        if self.held and not high:
            self._linger(circuit.RELEASE_MS)
        self.held, self.ever_held = high, self.ever_held or high

    def button(self, down: bool) -> None:
        """Only the start of a press is coupled in, so a jammed button cannot keep her on."""
        now_us = self._timeline.now_us
        if not down:
            self._lifted_us = now_us
        elif now_us - self._lifted_us >= circuit.REARM_MS * 1000:
            self._linger(circuit.TAP_HOLD_MS)

    def discharge(self) -> None:
        self.held = False
        self._closed_until_us = -NEVER_US

    def _linger(self, ms: int) -> None:
        self._closed_until_us = max(self._closed_until_us, self._timeline.now_us + ms * 1000)
        self._timeline.at(self._closed_until_us, self._moved)
