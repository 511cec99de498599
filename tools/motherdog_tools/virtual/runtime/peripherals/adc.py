"""`machine.ADC`. Follows ports/rp2/machine_adc.c in MicroPython."""

from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.chip.gpio import ANALOGUE, PULL_DOWN
from motherdog_tools.virtual.chip.pico import FIRST_ADC_GPIO, REFERENCE_MV, VSYS_GPIO
from motherdog_tools.virtual.runtime.peripherals.pin import find_gpio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.virtual.chip.chip import Chip
    from motherdog_tools.virtual.chip.pico import Pico

AT_27_C_MV = 706  # The temperature sensor gives this (RP2040 datasheet, 4.9.5).


class ADC:
    CORE_TEMP = 4
    chip: "Chip"

    def __init__(self, source: object) -> None:
        self.chip.spend(costs.CALL_US)
        if isinstance(source, int) and 0 <= source <= self.CORE_TEMP:
            self._number = FIRST_ADC_GPIO + source  # Naming a channel leaves its pad alone.
            return
        gpio = find_gpio(self.chip, source)
        if gpio.number < FIRST_ADC_GPIO:
            raise ValueError("Pin doesn't have ADC capabilities")
        gpio.drive(ANALOGUE, gpio.output)
        gpio.set_pull(0)
        gpio.enable_input(False)
        self._number = gpio.number

    def read_u16(self) -> int:
        self.chip.spend(costs.CALL_US)
        chip, number = self.chip, self._number
        pulled_down = number <= VSYS_GPIO and chip.gpios[number].pull == PULL_DOWN
        code = chip.pico.adc_code(millivolts(chip.pico, number, pulled_down))
        return code << 4 | code >> 8


def millivolts(pico: "Pico", gpio: int, pulled_down: bool) -> int:
    """The temperature sensor counts as the GPIO after the last."""
    if gpio > VSYS_GPIO:
        return AT_27_C_MV
    wire = pico.wires[gpio]
    if wire.outside_mv is not None:
        return wire.outside_mv
    if wire.divider is not None:
        return wire.divider(pulled_down)
    if gpio == VSYS_GPIO and pico.senses_vsys:
        return pico.vsys_divider_mv(pulled_down)
    level = wire.signal()
    return level * REFERENCE_MV if isinstance(level, int) else pico.floating_mv
