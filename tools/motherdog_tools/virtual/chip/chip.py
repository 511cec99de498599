"""The whole RP2040 or RP2350, for one power-up: the processor with its peripherals."""

from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.chip.cpu import Cpu
from motherdog_tools.virtual.chip.gpio import Gpio
from motherdog_tools.virtual.chip.pico import VBUS_GPIO
from motherdog_tools.virtual.chip.pwm import SLICES, Slice
from motherdog_tools.virtual.chip.watchdog import RESET, Watchdog
from motherdog_tools.virtual.chip.wire import GPIOS
from motherdog_tools.virtual.timeline import PowerLost

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.virtual.chip.dma import Channel
    from motherdog_tools.virtual.chip.pico import Pico


class Chip(Cpu):
    def __init__(self, pico: "Pico", first_tick_ms: int = 0) -> None:
        super().__init__(pico, first_tick_ms)
        self.gpios = [Gpio(self, number) for number in range(GPIOS)]
        self.slices = [
            Slice(self, [gpio for gpio in self.gpios if gpio.number >> 1 & 7 == number])
            for number in range(SLICES)
        ]
        self.channels: list[Channel] = []
        self.dma_timers = [0] * 4
        self.dormant_wake = [0] * 4
        self.watchdog = Watchdog(self)
        if self.model.wireless:
            self.gpios[VBUS_GPIO].set_pull(0)  # The radio's driver leaves the pin with no pull.
        pico.draw(costs.AWAKE_UW)
        pico.set_powered(True)

    def die(self) -> None:
        super().die()
        for gpio in self.gpios:
            gpio.disconnect()
        self.pico.set_powered(False)
        self.pico.supply.drop_all()

    def reset(self) -> None:
        self.spend(costs.CALL_US)
        self.pico.scratch4 = 0
        self.pico.reset(RESET)
        raise PowerLost

    def set_dma_timer(self, number: int, fraction: int) -> None:
        self.dma_timers[number] = fraction
        for channel in self.channels:
            channel.repace()

    def set_peripheral_clocks(self, running: bool) -> None:
        if running:
            self.watchdog.start_clock()
        else:
            self.watchdog.stop_clock()
        for channel in self.channels:
            if channel.stream is not None:
                channel.abort()  # A real channel freezes, which spoils the sound as surely.
        for pwm in self.slices:
            if pwm.enabled:
                pwm.set_clock(running)

    def wakes_from_dormant(self) -> bool:
        """Each GPIO has four enable bits, of which the first two are for a low and a high level."""
        for gpio in self.gpios:
            levels = self.dormant_wake[gpio.number // 8] >> 4 * (gpio.number % 8) & 3
            if self.model.wireless and gpio.number == VBUS_GPIO:
                levels |= 2  # MicroPython adds the radio's line at each sleep (modmachine.c).
            if levels and (gpio.floats() or levels >> gpio.level() & 1):
                return True
        return False
