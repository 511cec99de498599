"""Where the chip meets a part: a GPIO's wire, or a place on an I2C bus."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from motherdog_tools.virtual.timeline import Timeline

    # A signal is a level, None for no level, or a PWM. A PWM gives its pulse and period in counts,
    # and its counts a second. The pulse is None while DMA changes it at each sample.
    Signal = int | tuple[int | None, int, int] | None

GPIOS = 30


class Stream:
    """16-bit levels that DMA feeds to a PWM's compare register, and how fast."""

    def __init__(self, timeline: "Timeline", levels: bytes, rate_hz: int) -> None:
        self.levels = levels
        self.rate_hz = rate_hz
        self._timeline = timeline
        self._since_us = timeline.now_us
        self._before = 0

    def done(self) -> int:
        since = (self._timeline.now_us - self._since_us) * self.rate_hz // 1_000_000
        return min(len(self.levels) // 2, self._before + since)

    def end_us(self) -> int:
        left = len(self.levels) // 2 - self._before
        return self._since_us + (left * 1_000_000 + self.rate_hz - 1) // self.rate_hz

    def level(self, before: int) -> int:
        at = 2 * self.done()
        return self.levels[at - 2] | self.levels[at - 1] << 8 if at else before

    def pace(self, rate_hz: int) -> None:
        self._before, self._since_us, self.rate_hz = self.done(), self._timeline.now_us, rate_hz


class Listener:
    """A part's end of a wire. It is told what the chip puts on it."""

    def on_level(self, level: "int | None") -> None:
        """The level is None if the chip does not drive the wire."""

    def on_pull(self) -> None:
        """The pad's own resistor has changed."""

    def on_pwm(self, high: int, period: int, count_hz: int) -> None:
        """The wire carries a steady PWM, whose pulses and period are so many counts long."""

    def on_stream(self, stream: Stream, period: int, count_hz: int) -> None:
        """DMA feeds the PWM. The same stream comes again if its rate or period changes."""

    def on_stream_end(self) -> None:
        """All of it was played, and its last level stays."""

    def on_frames(self, samples: bytes, rate_hz: int, clock_gpio: int) -> None:
        """`machine.I2S` sends the left channel's next signed 16-bit samples on its data wire."""

    def on_bits(self, data: bytes, timing_ns: "Sequence[int]") -> None:
        """`machine.bitstream` sends data. The timing is a 0's high and low, and then a 1's."""


class Switch(Listener):
    """A load that is on while its wire is high."""

    def __init__(self, switch: "Callable[[bool], None]") -> None:
        self._switch = switch
        self._on = False

    def on_level(self, level: "int | None") -> None:
        if bool(level) != self._on:
            self._on = not self._on
            self._switch(self._on)

    def on_pwm(self, high: int, period: int, count_hz: int) -> None:
        self.on_level(high > 0)


class Wire:
    def __init__(self) -> None:
        self.listeners: list[Listener] = []
        self.output: int | None = None  # This is the chip's steady level, if it drives one.
        self.outside: int | None = None  # This is the level that a part drives, if one does.
        self.weak = False  # A weak part pulls the wire low through more than 8.2 kilohms.
        # If it is set, the ADC finds this in place of that level.
        self.outside_mv: int | None = None
        # It gives a divider's mV, with the pull-down or without.
        self.divider: Callable[[bool], int] | None = None
        # The chip sets this while it is on.
        self.on_outside: Callable[[int | None], None] | None = None
        self.pwm: Callable[[], Signal] | None = None  # The chip sets this while a PWM has the pin.
        self.pulled: int | None = None  # The pad's own resistor pulls it to this level.
        # This is called when `outside` or `pulled` changes.
        self.on_undriven: Callable[[], None] | None = None

    def chips_signal(self) -> "Signal":
        return self.output if self.pwm is None or self.output is not None else self.pwm()

    def signal(self) -> "Signal":
        """Return what a probe would find."""
        for signal in (self.chips_signal(), self.outside):
            if signal is not None:
                return signal
        return self.pulled

    def drive(self, level: "int | None") -> None:
        """A part calls this to pull the wire to a level, or with None to let go."""
        if self.on_outside is None:
            self.outside = level
        else:
            self.on_outside(level)
        if self.on_undriven is not None:
            self.on_undriven()

    def pull(self, level: "int | None") -> None:
        """The chip calls this to set its pad's own resistor."""
        self.pulled = level
        for listener in self.listeners:
            listener.on_pull()
        if self.on_undriven is not None:
            self.on_undriven()

    def show(self, level: "int | None") -> None:
        """The chip calls this to drive a level, or with None to let go."""
        self.output = level
        for listener in self.listeners:
            listener.on_level(level)


class I2CTarget:
    """What a bus asks of each device on its two wires. The device brings the pull-ups."""

    sda: "int | None" = None
    scl: "int | None" = None
    least_low_ns = 0  # The clock must stay low for at least this long.

    def is_on(self, scl: int, sda: int) -> bool:
        return (self.scl, self.sda) == (scl, sda)

    def present(self) -> bool:
        return True

    def holds_clock(self) -> bool:
        return False

    def answers(self, address: int) -> bool:
        raise NotImplementedError

    def write(self, data: bytes) -> None:
        raise NotImplementedError

    def read(self, count: int) -> bytes:
        raise NotImplementedError
