"""The date: `machine.RTC`, and the parts of `time` that follow it (ports/rp2/machine_rtc.c)."""

import time

from motherdog_tools.virtual.chip import costs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from motherdog_tools.virtual.chip.chip import Chip

_START_US = 1_609_459_200_000_000  # The clock starts at New Year 2021 (ports/rp2/main.c).
_DAYS_TO_1970 = 719_468  # They are counted from 1 March of the year 0.


def mktime(date: "Sequence[int]") -> int:
    """The host's would apply its time zone. Years start in March, so that a leap day is last."""
    if len(date) not in (8, 9):
        raise TypeError("mktime needs a tuple of length 8 or 9")
    year, month = divmod(12 * date[0] + date[1] - 3, 12)
    days = 365 * year + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5
    return (((days + date[2] - 1 - _DAYS_TO_1970) * 24 + date[3]) * 60 + date[4]) * 60 + date[5]


class RTC:
    def __init__(self, chip: "Chip") -> None:
        self._chip = chip
        self._zero_us = _START_US

    def now_us(self) -> int:
        self._chip.spend(costs.CALL_US)
        return self._zero_us + self._chip.timer_us()

    def gmtime(self, seconds: "int | None" = None) -> "tuple[int, ...]":
        return tuple(time.gmtime(self.now_us() // 1_000_000 if seconds is None else seconds))[:8]

    def datetime(self, date: "Sequence[int] | None" = None) -> "tuple[int, ...] | None":
        """Its fourth number is the weekday, which is ignored when the clock is set."""
        if date is None:
            now = self.gmtime()
            return now[:3] + (now[6],) + now[3:6] + (0,)
        if len(date) != 8:
            raise ValueError(f"requested length 8 but object has length {len(date)}")
        seconds = mktime(tuple(date[:3]) + tuple(date[4:]) + (0,))
        self._zero_us += 1_000_000 * seconds - self.now_us()
        return None
