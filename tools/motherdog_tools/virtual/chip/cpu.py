"""The processor, from one power-up to the next: its clock, interrupts and sleep.

Follows ports/rp2/modmachine.c and shared/runtime/mpirq.c in MicroPython.
"""

import sys

from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.chip.usb import UsbPort
from motherdog_tools.virtual.timeline import NEVER_US, Hang, Misuse, Pause, PowerLost

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from motherdog_tools.virtual.chip.pico import Pico

AWAKE, IDLE, DOZING, DORMANT = range(4)
SCHEDULER_DEPTH = 8
RUNAWAY_S = 30

# On the 64-bit unix port the virtual chip's own numbers need no heap, so a hard handler can be
# run with the heap locked, as it is on a Pico.
_heap: "Any" = None
if sys.implementation.name == "micropython" and sys.maxsize > 1 << 32:
    _heap = __import__("micropython")
_exception_in_hand: "Any" = getattr(sys, "exc_info", lambda: (None, None))


class Interrupt:
    def __init__(self, handler: "Callable[[Any], object]", source: object, hard: bool) -> None:
        self.handler = handler
        self.source = source
        self.hard = hard
        self.enabled = True


class Cpu:
    def __init__(self, pico: "Pico", first_tick_ms: int) -> None:
        # With over 29 attributes, Chip's included, CPython reads each of them more slowly.
        self.pico = pico
        self.timeline = timeline = pico.timeline
        self.model = pico.model
        self.alive = True
        self.clock_hz = pico.model.clock_hz
        self.state = AWAKE
        self.interruption: BaseException | None = None
        self.hung = False  # A hung chip spins: only interrupts run, and its code is gone for good.
        # It must next sleep by this time.
        self.deadline_us = timeline.now_us + RUNAWAY_S * 1_000_000
        self.pause: Callable[[], None] | None = None  # It is set if the firmware cannot be unwound.
        self.masked = False
        self.woken = False
        self.stale_alarm = self._slept_masked = False
        self.waiting_since_us = NEVER_US  # See `idle`.
        self.after_dormant: list[Callable[[], None]] = []
        self.usb = UsbPort(pico)
        self.origin_us = timeline.now_us - first_tick_ms * 1000
        self._in_handler = False
        self._pending: list[Interrupt] = []
        self._scheduler_free_us = self.slept_us = self.wake_us = timeline.now_us

    # Time

    def timer_us(self) -> int:
        return self.timeline.now_us - self.origin_us

    def spend(self, us: int) -> None:
        """Let the time of one call to the hardware pass."""
        if self._in_handler:
            return
        if self.interruption or self.hung or self.pico.sabotage:
            self._be_disturbed()
        timeline = self.timeline
        end_us = timeline.now_us + us
        if end_us < timeline.next_us and end_us < self.deadline_us:
            timeline.now_us = end_us
        else:
            self.pass_time(us)

    def _be_disturbed(self) -> None:
        if self.interruption is not None:
            self._be_interrupted()
        if self.hung:  # No `finally` may tidy up, since on a Pico none would run.
            unwinding = _exception_in_hand()[1]  # Its traceback has the line that hung.
            raise unwinding if isinstance(unwinding, (Hang, KeyboardInterrupt)) else Hang
        if self.pico.sabotage is not None:
            self.pico.sabotage()

    def pass_time(self, us: int) -> None:
        """Let time pass, for work that cannot fail."""
        if self._in_handler:
            return
        timeline = self.timeline
        end_us = timeline.now_us + us
        if end_us > self.deadline_us:
            end_us = self.deadline_us
        while timeline.next_us <= end_us:
            timeline.advance_to(timeline.next_us)
            if self.interruption is not None:
                self._be_interrupted()
        if end_us > timeline.now_us:
            timeline.now_us = end_us
        if end_us == self.deadline_us:
            self.hung = True
            raise Hang

    def delay(self, us: int) -> None:
        """Do a `time.sleep`. It counts as a sleep only in a main.py that has a loop of its own."""
        if self.pause is None or self._in_handler or us < 1000:
            self.spend(us)
            return
        timeline = self.timeline
        end_us, self.deadline_us = timeline.now_us + us, NEVER_US
        while end_us > timeline.horizon_us:
            self.spend(max(0, timeline.horizon_us - timeline.now_us))
            self.pause()
        self.spend(max(0, end_us - timeline.now_us))
        self.deadline_us = timeline.now_us + RUNAWAY_S * 1_000_000

    def awake_us(self) -> int:
        """Return the time since her last sleep."""
        return (
            self.timeline.now_us - self.deadline_us + RUNAWAY_S * 1_000_000 if not self.state else 0
        )

    def stall(self, us: int) -> None:
        """Spend time with interrupts off, as a flash write does."""
        state = self.disable_irq()
        try:
            self.spend(us)
        finally:
            self.enable_irq(state)

    def die(self) -> None:
        self.alive, self.woken, self.interruption = False, True, PowerLost()

    def _be_interrupted(self) -> None:
        """Power loss is raised by every call from then on. Ctrl-C waits for interrupts."""
        interruption = self.interruption
        if self.alive:
            if self.masked or self.state >= DOZING:
                return
            self.interruption = None
        if interruption is not None:
            raise interruption

    # Interrupts

    def interrupt(self, irq: Interrupt) -> None:
        if not irq.enabled:
            return
        self.woken = True
        if self.masked or self.state >= DOZING or self._in_handler:
            if irq not in self._pending:  # The hardware keeps one flag, however often it fires.
                self._pending.append(irq)
        elif irq.hard or self._scheduler_has_room():
            self._handle(irq)
            if self._pending:
                self.enable_irq(self.masked)

    def disable_irq(self) -> int:
        was_masked, self.masked = self.masked, True
        return int(was_masked)

    def enable_irq(self, state: int) -> None:
        if self.hung and not self._in_handler:
            return  # The caller is a `finally` that a Pico would never reach.
        self.masked = bool(state)
        while self._pending and self.alive and not (self.masked or self._in_handler):
            if self.state >= DOZING:
                return
            self.interrupt(self._pending.pop(0))

    def _handle(self, irq: Interrupt) -> None:
        self._in_handler, failure = True, None
        if irq.hard and _heap:
            _heap.heap_lock()
        try:
            irq.handler(irq.source)
        except Exception as error:
            failure = error
        except PowerLost:
            pass  # The code that was interrupted finds out for itself.
        except BaseException:
            if self.hung:  # A soft handler keeps out other soft ones, and a hard one keeps out all.
                self._scheduler_free_us, self.masked = NEVER_US, self.masked or irq.hard
            raise
        finally:
            if irq.hard and _heap:
                _heap.heap_unlock()
            self._in_handler = False
        if failure is not None:
            if irq.hard:
                irq.enabled = False
                self.pico.console.append("Uncaught exception in IRQ callback handler")
            self.pico.on_uncaught(failure)

    def natively(self, function: "Callable[[Any, Any], object]", one: "Any", two: "Any") -> object:
        """Call what needs no heap on a Pico, and so may be called by a hard handler."""
        locked = _heap and _heap.heap_lock() is None and _heap.heap_unlock()
        if locked:
            _heap.heap_unlock()
        try:
            return function(one, two)
        finally:
            if locked:
                _heap.heap_lock()

    def _scheduler_has_room(self) -> bool:
        start_us = max(self._scheduler_free_us, self.timeline.now_us)
        if start_us - self.timeline.now_us >= SCHEDULER_DEPTH * costs.SOFT_HANDLER_US:
            self.pico.note("overflow", "the scheduler's queue is full")
            return False
        self._scheduler_free_us = start_us + costs.SOFT_HANDLER_US
        return True

    # Sleep

    def idle(self) -> None:
        """It returns at an interrupt, or after a millisecond.

        Code that has set a timer, and has looked at no pin or clock since, can be waiting only for
        an interrupt. Its empty turns are skipped.
        """
        waiting = self.waiting_since_us == self.timeline.now_us
        self.spend(costs.CALL_US)
        self._sleep(IDLE, NEVER_US if waiting else self.timeline.now_us + 1000)
        if waiting:
            self.waiting_since_us = self.timeline.now_us

    def lightsleep(self, ms: "int | None" = None) -> None:
        if ms is not None and ms <= 1:
            self.spend(max(0, ms) * 1000)
            return
        if ms is not None and ms >= (1 << 32) // 1000:
            raise ValueError("sleep too long")
        self.spend(costs.CALL_US)
        if ms is None and self.model.hurries_crystal:
            raise Misuse("dormant sleep, but this MicroPython waits too briefly for this crystal")
        self.set_peripheral_clocks(False)
        self.usb.sleep(timed=ms is not None)
        if ms is None:
            self.pico.draw(costs.DORMANT_UW)
            self._sleep(DORMANT, NEVER_US)
        else:
            self.pico.draw(costs.DOZING_WITH_USB_UW if self.usb.clocked else costs.DOZING_UW)
            self._slept_masked = self.masked
            self._sleep(
                DOZING, self.timeline.now_us + min(ms, self.pico.longest_sleep_ms or ms) * 1000
            )

    def sleep_on(self) -> None:
        """Go on with the sleep in hand until it ends, or raise Pause at the horizon."""
        timeline = self.timeline
        while not self.woken and timeline.now_us < self.wake_us:
            next_us = timeline.next_us if timeline.next_us < self.wake_us else self.wake_us
            if next_us > timeline.horizon_us:
                timeline.advance_to(timeline.horizon_us)
                if self.pause is None:
                    raise Pause
                self.pause()
            else:
                timeline.advance_to(next_us)
        if not self.alive:
            raise PowerLost
        self.deadline_us = timeline.now_us + RUNAWAY_S * 1_000_000
        if self.state == DOZING and not self.woken:
            self.stale_alarm = self._slept_masked  # Its handler is removed before it can run.
        if self.state >= DOZING:
            self._restart_clocks()
        self.state = AWAKE
        if self._pending:
            self.enable_irq(self.masked)

    def set_peripheral_clocks(self, running: bool) -> None:
        raise NotImplementedError

    def wakes_from_dormant(self) -> bool:
        raise NotImplementedError

    def _sleep(self, state: int, wake_us: int) -> None:
        self.state, self.slept_us, self.wake_us = state, self.timeline.now_us, wake_us
        if state == DORMANT:
            self.woken = self.wakes_from_dormant()
        elif state == DOZING:
            # An interrupt already handled is slept through. One still pending ends the sleep.
            self.woken, self.stale_alarm = bool(self._pending) or self.stale_alarm, False
        self.sleep_on()
        self.woken = False

    def _restart_clocks(self) -> None:
        timeline, dormant = self.timeline, self.state == DORMANT
        self.pico.draw(costs.AWAKE_UW)
        self.pico.check_load()
        if not self.alive:
            raise PowerLost
        self.pass_time(self.model.dormant_wake_us if dormant else costs.WAKE_US)
        if dormant:
            self.origin_us += timeline.now_us - self.slept_us  # The timer stood still.
            while self.after_dormant:
                self.after_dormant.pop()()
        self.usb.wake()
        self.clock_hz = self.model.clock_hz
        self.set_peripheral_clocks(True)
