"""The clock, and three depths of sleep. None of them can sleep through a press."""

from time import ticks_diff, ticks_ms

from machine import Timer, disable_irq, enable_irq, idle, lightsleep, mem32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from motherdog.boards import Board

_SHORTEST_LIGHTSLEEP_MS = 10  # stopping the clocks for less saves nothing
_LIGHTSLEEP_ALARM = 1 << 1  # MICROPY_HW_LIGHTSLEEP_ALARM_NUM
_LEVEL_LOW = 1
_LEVEL_HIGH = 2


class Clock:
    """Milliseconds since start-up. The chip's ticks wrap every 12 days, and these do not."""

    def __init__(self, first_tick: "Any") -> None:
        self._ticks = first_tick
        self._now_ms = 0

    def now_ms(self) -> int:
        ticks = ticks_ms()
        self._now_ms += ticks_diff(ticks, self._ticks)
        self._ticks = ticks
        return self._now_ms


class Sleep:
    def __init__(self, board: "Board") -> None:
        self.woken = False  # cleared before each look at the pins, and set by any news since
        self._board = board
        self._timer = Timer(-1)

    def wake(self, _source: object) -> None:
        """Runs in an interrupt."""
        self.woken = True

    def idle(self, ms: int) -> None:
        """Wait with the clocks running, as sound, PWM and USB need."""
        if not self.woken:
            period = max(1, ms)
            # Hard, because a part's interrupts could fill the queue in which a soft one waits.
            self._timer.init(mode=Timer.ONE_SHOT, period=period, callback=self.wake, hard=True)
            while not self.woken:
                idle()
            self._timer.deinit()

    def light(self, ms: int) -> None:
        """Stop all but the timer. May return early."""
        if ms < _SHORTEST_LIGHTSLEEP_MS:
            self.idle(ms)
        else:
            # With interrupts masked, the last sleep's alarm stayed pending and would end this one.
            mem32[self._board.timer_intr] = _LIGHTSLEEP_ALARM
            self._lightsleep(ms)

    def dormant(self, button_gpio: int, button_down: bool, usb_gpio: "int | None") -> None:
        """Stop every clock until the button moves or USB arrives.

        Pin interrupts cannot wake a dormant chip. It wakes on levels, which leave no race.
        """
        enables = (_LEVEL_HIGH if button_down else _LEVEL_LOW) << 4 * button_gpio
        if usb_gpio is not None:
            enables |= _LEVEL_HIGH << 4 * usb_gpio
        for word in range(4):  # of eight GPIOs each
            mem32[self._board.dormant_wake_inte0 + 4 * word] = enables >> 32 * word & 0xFFFFFFFF
        self._lightsleep()

    def _lightsleep(self, *ms: int) -> None:
        # An edge handled between the check and the sleep would be slept through. With
        # interrupts masked it stays pending instead, and that ends the sleep at once.
        state = disable_irq()
        try:
            if not self.woken:
                lightsleep(*ms)
        finally:
            enable_irq(state)
