"""The `time` module. Follows extmod/modtime.c in MicroPython."""

from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.runtime.arguments import whole
from motherdog_tools.virtual.runtime.lacking import Module
from motherdog_tools.virtual.runtime.peripherals.rtc import mktime

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.virtual.chip.chip import Chip
    from motherdog_tools.virtual.runtime.peripherals.rtc import RTC

TICKS_PERIOD = 1 << 30
_HALF = TICKS_PERIOD // 2


def ticks_diff(end: int, start: int) -> int:
    return (end - start + _HALF) % TICKS_PERIOD - _HALF


def ticks_add(ticks: int, delta: int) -> int:
    if not -_HALF < whole(delta) < _HALF:
        raise OverflowError("ticks interval overflow")
    return (ticks + delta) % TICKS_PERIOD


def time_module(chip: "Chip", rtc: "RTC") -> Module:
    timeline = chip.timeline

    def ticks_ms() -> int:
        chip.spend(costs.CLOCK_READ_US)
        return (timeline.now_us - chip.origin_us) // 1000 % TICKS_PERIOD

    def ticks_us() -> int:
        chip.spend(costs.CALL_US)
        return (timeline.now_us - chip.origin_us) % TICKS_PERIOD

    def sleep_us(us: int) -> None:
        chip.delay(max(costs.CALL_US, whole(us)))

    return Module(
        "time",
        gmtime=rtc.gmtime,
        localtime=rtc.gmtime,
        mktime=mktime,
        sleep=lambda seconds: sleep_us(int(1000 * seconds) * 1000),
        sleep_ms=lambda ms: sleep_us(whole(ms) * 1000),
        sleep_us=sleep_us,
        ticks_add=ticks_add,
        ticks_cpu=ticks_us,
        ticks_diff=ticks_diff,
        ticks_ms=ticks_ms,
        ticks_us=ticks_us,
        time=lambda: rtc.now_us() // 1_000_000,
        time_ns=lambda: rtc.now_us() * 1000,
    )
