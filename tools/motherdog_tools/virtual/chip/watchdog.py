"""The chip's watchdog. Follows the pico-sdk's watchdog.c, and takes MicroPython before 1.29.

There, an RP2040's count goes on in a timed sleep, and if it ends there the chip locks up: the ring
oscillator is off, and the reset does not restart it. An RP2350's count stands still.
"""

from motherdog_tools.virtual.chip.cpu import DORMANT, DOZING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.virtual.chip.cpu import Cpu

ENABLE = 1 << 30
ENABLED_MAGIC = 0x6AB73121
TIMED_OUT, LOCKED_UP, RESET = "watchdog", "lock_up", "reset"  # The events have these names.


class Watchdog:
    def __init__(self, cpu: "Cpu") -> None:
        self.enabled = False
        self.resets_oscillator = False  # It is true if PSM's WDSEL has its ROSC bit set.
        self._cpu = cpu
        self._timeout_us = self._due_us = self._left_us = 0
        self._looks_us: int | None = None  # Its one event on the timeline is due at this time.

    def start(self, timeout_ms: int) -> None:
        self.enabled, self._timeout_us = True, 1000 * timeout_ms
        self._cpu.pico.scratch4 = ENABLED_MAGIC
        self.feed()

    def feed(self) -> None:
        self._count(self._timeout_us)

    def stop_clock(self) -> None:
        self._left_us = self._due_us - self._cpu.timeline.now_us

    def start_clock(self) -> None:
        if self.enabled and not self._counts():
            self._count(self._left_us)

    def _counts(self) -> bool:
        cpu = self._cpu
        return cpu.state != DORMANT and not (cpu.state == DOZING and cpu.model.rp2350)

    def _count(self, us: int) -> None:
        self._due_us = self._cpu.timeline.now_us + us
        if self._looks_us is None or self._due_us < self._looks_us:
            self._looks_us = self._due_us
            self._cpu.timeline.at(self._due_us, self._look, self._due_us)

    def _look(self, time_us: int) -> None:
        cpu = self._cpu
        if time_us != self._looks_us:
            return
        self._looks_us = None
        if self.enabled and cpu.alive and self._counts():
            if time_us < self._due_us:
                self._count(self._due_us - cpu.timeline.now_us)
            else:
                stuck = cpu.state == DOZING and not self.resets_oscillator
                cpu.pico.reset(LOCKED_UP if stuck else TIMED_OUT)
