"""`machine.Timer`. Follows ports/rp2/machine_timer.c in MicroPython."""

from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.chip.cpu import DORMANT, Interrupt
from motherdog_tools.virtual.runtime.arguments import whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from motherdog_tools.virtual.chip.chip import Chip


class Timer:
    ONE_SHOT, PERIODIC = 0, 1
    chip: "Chip"

    def __init__(self, id: int = -1, **options: "Any") -> None:
        if id != -1:
            raise ValueError("Timer doesn't exist")
        # Each alarm gets a new Interrupt, so that a replaced alarm can be told from the present
        # one.
        self._irq: Interrupt | None = None
        # Both go by the chip's timer, which stands still while the chip is dormant.
        self._due_us = self._every_us = 0
        if options:
            self.init(**options)

    def init(
        self,
        *,
        mode: int = PERIODIC,
        callback: "Callable[[Timer], object] | None" = None,
        period: int = 0xFFFFFFFF,
        tick_hz: int = 1000,
        freq: "float | None" = None,
        hard: bool = False,
    ) -> None:
        chip = self.chip
        chip.spend(costs.CALL_US)
        us = max(1, whole(period) * 1_000_000 // tick_hz if freq is None else int(1e6 / freq))
        chip.waiting_since_us = chip.timeline.now_us
        self._irq = Interrupt(callback or id, self, hard)
        self._due_us, self._every_us = chip.timer_us() + us, us * (mode != self.ONE_SHOT)
        chip.timeline.at(chip.timeline.now_us + us, self._ring, self._irq)

    def deinit(self) -> None:
        self._irq = None

    def _plan(self, irq: Interrupt) -> None:
        timeline = self.chip.timeline
        timeline.at(timeline.now_us + self._due_us - self.chip.timer_us(), self._ring, irq)

    def _ring(self, irq: Interrupt) -> None:
        chip = self.chip
        if irq is not self._irq or not chip.alive:
            return
        if chip.state == DORMANT:
            chip.after_dormant.append(lambda: self._plan(irq))
        elif chip.timer_us() < self._due_us:
            self._plan(irq)
        else:
            if self._every_us and irq.enabled:
                self._due_us += self._every_us
                self._plan(irq)
            else:
                self.deinit()
            chip.interrupt(irq)
