"""Her LED, and its resistor."""

from motherdog_tools.virtual.chip.wire import Switch
from motherdog_tools.virtual.parts import circuit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.virtual.chip.pico import Pico


class Led:
    def __init__(self, pico: "Pico", gpio: "int | None") -> None:
        self.lit = False
        self._pico = pico
        if gpio is not None:
            pico.wires[gpio].listeners.append(Switch(self._light))

    def _light(self, on: bool) -> None:
        self.lit = on
        self._pico.note("led_on" if on else "led_off")
        self._pico.supply.draw_ua("led", circuit.LED_UA if on else 0)
