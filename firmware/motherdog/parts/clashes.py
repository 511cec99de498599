"""Notices when two parts get in each other's way, on a pin or on a PWM slice.

A clash is only logged. She cannot tell which part is in the wrong, so both go on.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from motherdog import Part

INPUT = "input"
SHARED = (INPUT, "I2C", "SoftI2C", "SPI", "SoftSPI", "UART")  # Parts that agree may share a pin.


def slice_of(gpio: int) -> int:
    return gpio >> 1 & 7


class Clashes:
    def __init__(self, log: "Callable[[str], None]") -> None:
        self._log = log
        self._opened: dict[int, tuple[str | None, Any]] = {}  # The running part opened these.
        self._uses: dict[tuple[Part, int], str | None] = {}
        self._pwms: dict[tuple[Part, int], Any] = {}
        self._slices_hz: dict[int, int] = {}

    def on_open(self, gpio: int, use: "str | None", peripheral: "Any") -> None:
        """`use` is None for a pin that is only named, as it is before a driver is given it."""
        if use or gpio not in self._opened:
            self._opened[gpio] = (use, peripheral)

    def before_call(self) -> None:
        self._opened.clear()  # These were opened outside any part's method.

    def after_call(self, part: "Part", starting: bool) -> None:
        while self._opened:
            gpio, (use, peripheral) = self._opened.popitem()
            if use or starting:  # A hook may name a pin just to read it.
                self._check_pin(part, gpio, use)
                self._uses[part, gpio] = use
            if use == "PWM":
                self._pwms[part, gpio] = peripheral
        for (owner, gpio), pwm in self._pwms.items():
            if owner is part:
                self._check_slice(part, gpio, pwm.freq())

    def forget(self, part: "Part") -> None:
        self._uses = {key: use for key, use in self._uses.items() if key[0] is not part}
        self._pwms = {key: pwm for key, pwm in self._pwms.items() if key[0] is not part}

    def _check_pin(self, part: "Part", gpio: int, use: "str | None") -> None:
        for (other, its_gpio), its_use in self._uses.items():
            if other is part:
                continue
            if its_gpio == gpio and not (use == its_use and use in SHARED):
                self._clash(other, part, f"both use GP{gpio}")
            elif use == its_use == "PWM" and abs(its_gpio - gpio) == 16:
                self._clash(other, part, _sharing(its_gpio, gpio) + " and its one output")

    def _check_slice(self, part: "Part", gpio: int, hz: int) -> None:
        """A slice has one frequency for all of its pins."""
        was_hz, self._slices_hz[slice_of(gpio)] = self._slices_hz.get(slice_of(gpio)), hz
        if was_hz and was_hz != hz:
            for other, its_gpio in self._pwms:
                if other is not part and its_gpio != gpio and slice_of(its_gpio) == slice_of(gpio):
                    self._clash(other, part, _sharing(its_gpio, gpio) + ", at two frequencies")

    def _clash(self, one: "Part", two: "Part", how: str) -> None:
        names = " and ".join(sorted(type(part).__name__ for part in (one, two)))
        self._log(f"{names} clash: {how}. Move one to another pin.")


def _sharing(one: int, two: int) -> str:
    return f"GP{min(one, two)} and GP{max(one, two)} share PWM slice {slice_of(one)}"
