"""Waits for something outside the chip, and `machine.time_pulse_us` (extmod/machine_pulse.c)."""

from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.runtime.arguments import whole
from motherdog_tools.virtual.runtime.lacking import lacks
from motherdog_tools.virtual.runtime.peripherals.pin import find_gpio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from motherdog_tools.virtual.chip.chip import Chip

_BRIEF_US = 5000  # A callback may skip a wait this short, such as a UART's for its next byte.


def wait_until(chip: "Chip", ready: "Callable[[], object]", most_us: int) -> bool:
    """Return False if the time ran out."""
    timeline = chip.timeline
    end_us = timeline.now_us + most_us
    while not ready():
        before_us = timeline.now_us
        if before_us >= end_us:
            return False
        chip.pass_time(max(1, min(timeline.next_us, end_us) - before_us))
        if timeline.now_us == before_us:  # Time stands still in a callback.
            if most_us > _BRIEF_US:
                raise lacks("waiting for an input in a callback")
            return False
    return True


def time_pulse_us(chip: "Chip", pin: object, level: object, timeout_us: int = 1_000_000) -> int:
    gpio = find_gpio(chip, pin)
    chip.spend(costs.CALL_US)
    if not wait_until(chip, lambda: gpio.level() == bool(level), whole(timeout_us)):
        return -2
    start_us = chip.timeline.now_us
    if not wait_until(chip, lambda: gpio.level() != bool(level), timeout_us):
        return -1
    return chip.timeline.now_us - start_us
