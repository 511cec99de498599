"""The colour sensor's board: a chip and a lamp, on wires that can fail."""

from motherdog_tools.virtual.chance import SENSOR_NOISE, Chance
from motherdog_tools.virtual.chip.wire import I2CTarget, Listener
from motherdog_tools.virtual.parts.colour.colour_chips import CHIPS
from motherdog_tools.virtual.parts.colour.optics import Optics

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.virtual.chip.pico import Pico
    from motherdog_tools.virtual.parts.colour.colour_chips import ColourChip

USUAL_CHIP = "tcs34725"
PLUG, UNPLUG, RUBBISH = "plug", "unplug", "rubbish"
STUCK, SHORTED = "stuck", "shorted"  # The first holds SCL low, and the second holds SDA low.
STATES = (PLUG, UNPLUG, STUCK, SHORTED, RUBBISH)

# The board hangs on the Pico's 3.3 V regulator.
_UW_PER_UA = 4  # The 3.3 V comes through a regulator that is 80% efficient.
LAMP_UA = 10_000  # This is a generous guess.
LAMP_PULL_UP_UA = 330  # Adafruit's board lights its lamp through 10k, unless the pin holds it low.


class ColourSensor(I2CTarget, Listener):
    least_low_ns = 1300

    def __init__(
        self, pico: "Pico", seed: int, scl: "int | None", sda: "int | None", lamp: "int | None"
    ) -> None:
        self.scl, self.sda = scl, sda
        self.optics = Optics(pico.timeline)
        self.noise = Chance(seed, SENSOR_NOISE)
        self.state = UNPLUG
        self.fitted = False  # It is true if a sensor is fitted now, or ever was.
        self.chip: ColourChip | None = None  # It is None while the sensor has no power.
        self._pico = pico
        self._kind = USUAL_CHIP
        # A lamp with no pin is wired to 3V3.
        self._lamp_level: int | None = 1 if lamp is None else None
        pico.i2c_targets.append(self)
        pico.on_power.append(self._refresh)
        if lamp is not None:
            pico.wires[lamp].listeners.append(self)

    def set_state(self, state: str, kind: "str | None" = None) -> None:
        if kind is not None and kind != self._kind:
            self._kind, self.chip = kind, None
        self.state, self.fitted = state, True
        self._refresh()

    def on_level(self, level: "int | None") -> None:
        self._lamp_level = level
        self._refresh()

    def present(self) -> bool:
        return self.chip is not None

    def holds_clock(self) -> bool:
        return self.state == STUCK

    def answers(self, address: int) -> bool:
        """A low SDA reads as an acknowledgement from any address."""
        return self.chip is not None and (address == self.chip.ADDRESS or self.state == SHORTED)

    def write(self, data: bytes) -> None:
        if self.chip is not None and self.state not in (STUCK, SHORTED):
            self.chip.write(self._pico.timeline.now_us, data)
            self._refresh()

    def read(self, count: int) -> bytes:
        if self.state == RUBBISH:
            return self.noise.some_bytes(count)
        if self.state == SHORTED:
            return bytes(count)
        # The sensor has failed since the transfer began.
        if self.chip is None or self.state == STUCK:
            return b""
        return self.chip.read(self._pico.timeline.now_us, count)

    def _refresh(self) -> None:
        """Follow a change in its power, its lamp's pin or its registers."""
        if not self.fitted or self.scl is None or self.sda is None:
            return  # A build with no wires for the sensor does not power it either.
        lit, ua = False, 0
        if not self._pico.powered or self.state == UNPLUG:
            self.chip = None
        else:
            if self.chip is None:
                model, identity = CHIPS[self._kind]
                self.chip = model(self.optics, self.noise, identity)
            pulled_up = self.chip.HAS_LAMP  # Any other board has a plain LED beside it.
            lit = self._lamp_level != 0 if pulled_up else self._lamp_level == 1
            ua = self.chip.draw_ua() + (LAMP_UA if lit else LAMP_PULL_UP_UA * pulled_up)
        if lit != self.optics.lit:
            self.optics.light_lamp(lit)
        self._pico.supply.draw_uw("sensor", ua * _UW_PER_UA)
