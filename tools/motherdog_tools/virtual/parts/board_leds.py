"""The LEDs that are soldered to the board itself."""

from motherdog_tools.virtual.chip.wire import Listener, Switch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.virtual.chip.pico import Pico

PICO_LED_GPIO = 25
XIAO_LED_GPIOS = (16, 17, 25)
# This is calculated for an LED of 2 V behind the Pico's 470 ohms, and a regulator that is 80%
# efficient.
_PICO_LED_UW = 11_400
_XIAO_LIT_UA = 1000  # This current is assumed.
_XIAO_GLOWING_UA = 25  # This is calculated for the pad's pull-down of 50 kilohms.


def fit_board_leds(pico: "Pico", board_key: str) -> None:
    if board_key == "xiao-rp2040":
        for gpio in XIAO_LED_GPIOS:
            _ActiveLowLed(pico, gpio)
    elif pico.model.pico and not pico.model.wireless:
        light = Switch(lambda on: pico.supply.draw_uw("board LED", _PICO_LED_UW * on))
        pico.wires[PICO_LED_GPIO].listeners.append(light)


class _ActiveLowLed(Listener):
    def __init__(self, pico: "Pico", gpio: int) -> None:
        self._pico = pico
        self._gpio = gpio
        pico.wires[gpio].listeners.append(self)
        pico.on_power.append(self.on_pull)

    def on_level(self, level: "int | None") -> None:
        self.on_pull()

    def on_pull(self) -> None:
        wire = self._pico.wires[self._gpio]
        ua = _XIAO_GLOWING_UA if wire.output is None else _XIAO_LIT_UA
        self._pico.supply.draw_ua(f"board LED {self._gpio}", ua * (wire.signal() == 0))
