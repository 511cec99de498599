"""Keeps the time, and chooses among three depths of sleep. A press ends any of them."""

from time import ticks_diff, ticks_ms

from machine import Timer, disable_irq, enable_irq, idle, lightsleep, mem32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from motherdog.boards import Board
    from motherdog.drivers.hardware import Hardware

# The watchdog must never expire in sleep: before MicroPython 1.29 that locks up an RP2040.
_LONGEST_NAP_MS = 4000
_NIGHT_MS = 3_600_000  # This is near the longest that a timed sleep can be.
_SHORTEST_LIGHTSLEEP_MS = 10  # Stopping the clocks for less saves nothing.
_LIGHTSLEEP_ALARM = 1 << 1  # This is the bit of MICROPY_HW_LIGHTSLEEP_ALARM_NUM.
_LEVEL_LOW = 1
_LEVEL_HIGH = 2


def wait(hardware: "Hardware", deadlines: "tuple[int | None, ...]", keep_clocks: bool) -> None:
    """Sleep as deeply as she may, until the first deadline or an interrupt.

    This is the only place where deadlines are merged.
    """
    usb, button = hardware.usb, hardware.button
    now_ms, settling_ms = hardware.clock.now_ms(), button.settling_ms
    usb.before_wait(now_ms, button.presses)
    settled_ms = now_ms + settling_ms if settling_ms else None
    deadlines += (usb.recheck_ms, hardware.board_led.due_ms, settled_ms)
    due_ms = [ms for ms in deadlines if ms is not None]
    awake = keep_clocks or settling_ms or usb.attached or usb.recheck_ms
    if not (awake or due_ms):
        sleep_deeply(hardware, usb.gpio)
        return
    hardware.watchdog.feed(now_ms, usb.attached)
    wait_ms = min(min(due_ms) - now_ms, _LONGEST_NAP_MS) if due_ms else _LONGEST_NAP_MS
    if awake:
        hardware.sleep.idle(wait_ms)
    else:
        hardware.sleep.light(wait_ms)


def sleep_deeply(hardware: "Hardware", usb_pin: "int | None") -> None:
    """Sleep until the button moves, or USB arrives on that pin."""
    hardware.watchdog.stop()
    hardware.usb.disconnect()
    if hardware.board.quick_crystal:
        hardware.sleep.dormant(hardware.button.gpio, hardware.button.down, usb_pin)
    else:
        hardware.sleep.light(_NIGHT_MS)


class Clock:
    """Counts milliseconds since start-up. The chip's ticks wrap every 12 days, and these do not."""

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
        # Each step clears this before it reads the pins, and an interrupt sets it.
        self.woken = False
        self._board = board
        self._timer = Timer(-1)

    def wake(self, _: object) -> None:
        """This runs in an interrupt, so it must not allocate."""
        self.woken = True

    def idle(self, ms: int) -> None:
        """Wait with the clocks running, as sound, PWM and USB need."""
        if not self.woken:
            period = max(1, ms)
            # The timer is hard, because a part's interrupts could fill a soft one's queue.
            self._timer.init(mode=Timer.ONE_SHOT, period=period, callback=self.wake, hard=True)
            while not self.woken:
                idle()
            self._timer.deinit()

    def light(self, ms: int) -> None:
        """Stop every clock but the timer's. This may return early."""
        if ms < _SHORTEST_LIGHTSLEEP_MS:
            self.idle(ms)
        else:
            # With interrupts masked, the last sleep's alarm stayed pending and would end this one.
            mem32[self._board.timer_intr] = _LIGHTSLEEP_ALARM
            self._lightsleep(ms)

    def dormant(self, button_pin: int, down: bool, usb_pin: "int | None") -> None:
        """Stop every clock until the button moves or USB arrives.

        Pin interrupts cannot wake a dormant chip. It wakes on levels, which leave no race.
        """
        enables = (_LEVEL_HIGH if down else _LEVEL_LOW) << 4 * button_pin
        if usb_pin is not None:
            enables |= _LEVEL_HIGH << 4 * usb_pin
        for word in range(4):  # Each register covers eight GPIOs.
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
