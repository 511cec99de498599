"""A pad, and its edge interrupts.

On the RP2350 it has erratum E9: an input that has been high stays so against a weak pull, until
its input is disabled for a moment.
"""

from motherdog_tools.virtual.chip.cpu import DORMANT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.virtual.chip.cpu import Cpu, Interrupt

INPUT, OUTPUT, OPEN_DRAIN = 0, 1, 2  # These are machine.Pin's numbers.
PWM_FUNCTION, I2C_FUNCTION, ANALOGUE, PIO_FUNCTION = 10, 11, 12, 13
_PULSING = (PWM_FUNCTION, PIO_FUNCTION)
PULL_UP, PULL_DOWN = 1, 2
FALLING, RISING = 4, 8


class Gpio:
    def __init__(self, cpu: "Cpu", number: int) -> None:
        self.number = number
        self.mode = INPUT
        self.pull = PULL_DOWN  # Every pad comes out of reset pulled down.
        self.output = 0  # The output register keeps its value, whether or not that reaches the pad.
        self.input_enabled = True
        self.drift = 0  # The pad reads this while it floats.
        self.irq: Interrupt | None = None
        self.trigger = 0
        self.openings = 0  # It counts how often the code has named this pin.
        self.wire = cpu.pico.wires[number]
        self.wire.on_outside, self.wire.pulled = self._on_outside, 0
        self._cpu = cpu
        self._leaks = cpu.model.rp2350
        self._latched = self._leaks and self.wire.outside == 1

    def floats(self) -> bool:
        undriven = self.wire.output is None and self.wire.outside is None
        return undriven and self.input_enabled and not self.pull

    def level(self) -> int:
        wire = self.wire
        if not self.input_enabled:
            return 0
        if wire.output is not None:
            return wire.output
        if wire.outside is not None:
            return wire.outside | (self._latched and wire.weak)
        return self._latched | (self.pull & PULL_UP if self.pull else self.drift)

    def set_pull(self, pull: int) -> None:
        self.pull = pull
        self.wire.pull(pull & PULL_UP if pull else None)
        self._latch()

    def enable_input(self, enabled: bool) -> None:
        before, self.input_enabled = self.level(), enabled
        self._latch()
        self._edge(before)

    def _latch(self) -> None:
        self._latched = self._leaks and self.level() == 1

    def drive(self, mode: int, output: int) -> None:
        """In PWM_FUNCTION and PIO_FUNCTION, it is the peripheral that tells the wire."""
        was_pwm, self.mode, self.output = self.mode in _PULSING, mode, output
        if was_pwm and mode not in _PULSING:
            self.wire.pwm = None
        driven = mode == OUTPUT or (mode == OPEN_DRAIN and not output)
        level = output if driven else None
        if mode not in _PULSING and (was_pwm or level != self.wire.output):
            before = self.level() if self.irq else 0
            self.wire.show(level)
            if level:
                self._cpu.pico.check_load()
            if self._leaks:
                self._latch()
            if self.irq is not None:
                self._edge(before)

    def disconnect(self) -> None:
        self.wire.on_outside = self.wire.pwm = self.wire.pulled = self.irq = None
        if self.mode in _PULSING or self.wire.output is not None:
            self.mode = INPUT
            self.wire.show(None)

    def _on_outside(self, level: "int | None") -> None:
        before, cpu = self.level(), self._cpu
        self.wire.outside = level
        if self._leaks:
            self._latch()
        # There is no clock, so we assume the worst: the edge is not even noted.
        if cpu.state == DORMANT:
            cpu.woken = cpu.woken or cpu.wakes_from_dormant()
        else:
            self._edge(before)

    def _edge(self, before: int) -> None:
        if self.irq and self.level() != before and self.trigger & (FALLING if before else RISING):
            self._cpu.interrupt(self.irq)
