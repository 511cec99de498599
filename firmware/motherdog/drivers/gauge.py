"""Measures the cells' voltage.

On a clone, the pin that senses it may be wired to nothing. A pin that follows the chip's own weak
pull is floating, and is not believed.
"""

from time import sleep_us

from machine import ADC, Pin, mem32

from motherdog import boards
from motherdog.boards import CLEAR_BITS, PAD_PULL_DOWN, SET_BITS
from motherdog.drivers.outputs import Output

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.settings import Settings

_SWITCH_DROP_MV = 10  # The fuse and the latch's FETs drop this while she is awake.
_SAMPLES = 5  # Their median ignores two wild readings.
_SETTLE_US = 100
_SPARE_MV = 3000  # On less, the regulator's quiet mode could reset her at every start.
_FLOATING_MV = 300  # A real divider keeps over a third of its reading against the pull-down.
_LEAST_MV = 1500  # She could not be running outside this range.
_MOST_MV = 5800
_RAIL_MV = 3300
# The temperature sensor gives this at 27 C, and 1.7 mV more for each degree less
# (RP2040 datasheet, 4.9.5).
_SENSOR_MV = 706


class Gauge:
    def __init__(self, board: boards.Board, quiet_regulator: Output, settings: "Settings") -> None:
        self.drop_mv = round(settings.diode_drop_volts * 1000) + _SWITCH_DROP_MV
        self.impossible = False  # This says whether the last reading could not be true.
        self._quiet_regulator = quiet_regulator
        self.gpio: int | None = settings.battery_pin or (boards.VSYS_GPIO if board.pico else None)
        if settings.cells == "none":
            self.gpio = None
        self._vsys = board.pico and not settings.battery_pin
        self._divider = Output(boards.VSYS_ENABLE_GPIO if board.wireless and self._vsys else None)
        self._pads = board.pads
        self._adc: ADC | None = None  # It is opened at the first reading, which is allowed to fail.
        self._floating: bool | None = None

    def pack_mv(self, gently: bool = False) -> "int | None":
        """Return None if there is no gauge, or none to believe.

        The regulator's quiet mode steadies the reading, but is a load. With `gently`, it is used
        only if a first look shows that the cells can bear it.
        """
        if self.gpio is None or self._floating:
            return None
        self._adc = self._adc or ADC(Pin(self.gpio))  # ADC(3) would leave the pull-down on.
        was_quiet = self._quiet_regulator.on
        try:
            self._divider.set(True)
            self._quiet_regulator.set(not gently or self._mv(self._adc, 1) > _SPARE_MV)
            sleep_us(_SETTLE_US)
            mv = self._mv(self._adc, _SAMPLES)
            if self._floating is None:
                self._floating = self._floats(self._adc, self._pads + 4 * self.gpio)
        finally:
            self._divider.set(False)
            self._quiet_regulator.set(was_quiet)
        self.impossible = self._floating or not _LEAST_MV <= mv <= _MOST_MV
        return None if self.impossible else mv + self.drop_mv

    def _floats(self, adc: ADC, pad: int) -> bool:
        try:
            mem32[pad + SET_BITS] = PAD_PULL_DOWN
            return self._mv(adc, _SAMPLES) < _FLOATING_MV
        finally:
            mem32[pad + CLEAR_BITS] = PAD_PULL_DOWN

    def _mv(self, adc: ADC, count: int) -> int:
        if self._vsys:
            return _median(adc, count) * boards.FULL_SCALE_MV >> 16
        # The ADC's reference is the 3.3 V rail. On a board that only steps down, that falls with
        # the cells, which then seem never to run down. The temperature sensor shows by how much.
        sensor = max(1, _median(ADC(ADC.CORE_TEMP), count))
        rail_mv = min(_RAIL_MV, (_SENSOR_MV << 16) // sensor)
        return _median(adc, count) * 2 * rail_mv >> 16


def _median(adc: ADC, count: int) -> int:
    return int(sorted([adc.read_u16() for _ in range(count)])[count // 2])
