"""`machine.PWM`. Follows ports/rp2/machine_pwm.c in MicroPython."""

from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.chip.gpio import PWM_FUNCTION
from motherdog_tools.virtual.runtime.arguments import whole
from motherdog_tools.virtual.runtime.peripherals.pin import find_gpio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.virtual.chip.chip import Chip

MOST_TOP = 65534
FULL_U16 = 65535
SECOND_NS = 1_000_000_000


class PWM:
    chip: "Chip"
    tuned: "set[int]"  # These slices have been given a frequency.
    # Each slice and channel has a flag that says whether its duty is in ns, and then the duty.
    duties: "dict[tuple[int, int], tuple[bool, int]]"

    def __init__(self, pin: object, freq: "int | None" = None, **options: int) -> None:
        gpio = find_gpio(self.chip, pin)
        self._number, self._channel = gpio.number >> 1 & 7, gpio.number & 1
        self._slice = self.chip.slices[self._number]
        self._slice.inverted[self._channel] = False
        self.duties.pop((self._number, self._channel), None)
        self.init(freq, **options)
        gpio.drive(PWM_FUNCTION, gpio.output)
        self._slice.show()

    def init(
        self,
        freq: "int | None" = None,
        *,
        duty_u16: "int | None" = None,
        duty_ns: "int | None" = None,
        invert: "int | None" = None,
    ) -> None:
        self.chip.spend(costs.CALL_US)
        key, pwm = (self._number, self._channel), self._slice
        if freq is not None:
            self._tune(whole(freq))
        if duty_u16 is not None:
            self.duties[key] = (False, min(whole(duty_u16), FULL_U16))
        if duty_ns is not None:
            self.duties[key] = (True, whole(duty_ns))
        if invert is not None:
            pwm.inverted[self._channel] = bool(invert)
        # A new frequency keeps the duty of both channels.
        for channel in (0, 1) if freq is not None else (self._channel,):
            if (self._number, channel) in self.duties:
                pwm.compare[channel] = self._counts(*self.duties[self._number, channel])
                pwm.enabled = pwm.enabled or self._number in self.tuned
        pwm.show()

    def deinit(self) -> None:
        self.chip.spend(costs.CALL_US)
        self._slice.enabled = False
        self._slice.show()

    def freq(self, hz: "int | None" = None) -> "int | None":
        if hz is not None:
            return self.init(hz)  # type: ignore[func-returns-value,no-any-return,unused-ignore]
        divisor = self._slice.sixteenths * self._slice.period
        return _nearest(16 * self.chip.clock_hz, divisor) if self._number in self.tuned else 0

    def duty_u16(self, duty: "int | None" = None) -> "int | None":
        if duty is None:
            return _nearest(self._high() * FULL_U16, self._slice.period)
        self.init(duty_u16=duty)
        return None

    def duty_ns(self, duty: "int | None" = None) -> "int | None":
        if duty is None:
            return _nearest(self._high() * SECOND_NS, self._slice.count_hz())
        self.init(duty_ns=duty)
        return None

    def _high(self) -> int:
        ready = self._number in self.tuned and (self._number, self._channel) in self.duties
        return self._slice.level(self._channel) if ready else 0

    def _tune(self, hz: int) -> None:
        """Take the smallest divider that will do, which leaves the finest steps of duty."""
        clock_hz, sixteenths = self.chip.clock_hz, 16
        if hz > 0 and _nearest(clock_hz, hz) >= MOST_TOP:
            sixteenths = -(-16 * clock_hz // (MOST_TOP * hz))
        if hz <= 0 or sixteenths >= 256 * 16:
            raise ValueError("freq too small")
        self._slice.sixteenths = sixteenths
        self._slice.period = (_nearest(16 * clock_hz, sixteenths * hz) - 1 & 0xFFFF) + 1
        self.tuned.add(self._number)

    def _counts(self, in_ns: bool, duty: int) -> int:
        period = self._slice.period
        if in_ns:  # The length is unsigned, so a negative one is very long.
            counts = _nearest(duty * self._slice.count_hz(), SECOND_NS)
            return period if duty < 0 else min(period, counts)
        return ((duty * period + FULL_U16 // 2) & 0xFFFFFFFF) // FULL_U16 & 0xFFFF


def _nearest(numerator: int, denominator: int) -> int:
    return (numerator + denominator // 2) // denominator
