"""The Pico's board: all that outlives a power cut. Each power-up gives it a fresh Chip."""

from motherdog_tools.virtual.chance import ADC_NOISE, DRIFT, ENTROPY, RANDOM_MODULE, Chance
from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.chip.crashes import Crashes
from motherdog_tools.virtual.chip.wire import GPIOS, Switch, Wire
from motherdog_tools.virtual.timeline import Misuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from motherdog.boards import Board
    from motherdog_tools.virtual.chip.supply import Supply
    from motherdog_tools.virtual.chip.wire import I2CTarget
    from motherdog_tools.virtual.timeline import Timeline

# Pins, addresses and figures here are from the datasheets and the pico-sdk's headers, and never
# from the firmware under test. Its Board record says only which board this is.
REGULATOR_MODE_GPIO, VBUS_GPIO, VSYS_ENABLE_GPIO, FIRST_ADC_GPIO, VSYS_GPIO = 23, 24, 25, 26, 29
REFERENCE_MV = 3270  # The 200 ohm filter drops a little of the 3.3 V (Pico datasheet, 4.3).
RAIL_MV = 3300
UPPER_KOHM, LOWER_KOHM, PULL_KOHM = 200, 100, 50
QUIET_NOISE_CODES, RIPPLE_CODES = 2, 8  # The noise in each of the regulator's two modes is assumed.
WIDE_BY_CODES = 8  # The steps at 512, 1536, 2560 and 3584 are too wide (erratum RP2040-E11).
# These boards differ from the Pico in their default I2C bus, and in each bus's SCL and SDA.
_I2C_DEFAULTS = {"rp2040-zero": (1, ((9, 8), (7, 6))), "xiao-rp2040": (1, ((7, 6), (7, 6)))}


class Model:
    def __init__(self, board: "Board", built_for: "Board") -> None:
        """`built_for` is the board whose MicroPython it runs."""
        self.built_for = built_for
        self.machine = f"{built_for.machine} with {built_for.chip}"
        self.default_i2c, self.i2c_pins = _I2C_DEFAULTS.get(built_for.key, (0, ((5, 4), (7, 6))))
        self.hurries_crystal = board.key in costs.SLOW_CRYSTAL_US and built_for is not board
        self.wireless = board.wireless
        # A Pico has a switching regulator, and uses some GPIOs on the board itself.
        self.pico = board.key.startswith("pico")
        self.board_ua = costs.BOARD_UA.get(board.key, 0)
        self.dormant_wake_us = costs.DORMANT_WAKE_US + costs.SLOW_CRYSTAL_US.get(board.key, 0)
        self.flash_bytes = board.files_kib * 1024
        self.rp2350 = rp2350 = board.chip == "RP2350"
        self.clock_hz = 150_000_000 if rp2350 else 125_000_000
        self.pwm_base = 0x400A8000 if rp2350 else 0x40050000
        self.dma_timers = 0x50000000 + (0x440 if rp2350 else 0x420)
        self.dormant_wake = 0x40028000 + 0x2D8 if rp2350 else 0x40014000 + 0x160
        self.timer_intr = 0x400B0000 + 0x3C if rp2350 else 0x40054000 + 0x34
        self.pads = (0x40038000 if rp2350 else 0x4001C000) + 4
        self.watchdog = 0x400D8000 if rp2350 else 0x40058000
        self.psm_wdsel = (0x40018000 if rp2350 else 0x40010000) + 8
        self.treq_pwm_wrap0 = 32 if rp2350 else 24


class Pico:
    def __init__(
        self,
        model: Model,
        timeline: "Timeline",
        supply: "Supply",
        files: "dict[str, bytes]",
        seed: int,
        senses_vsys: bool = True,
        senses_usb: bool = True,
    ) -> None:
        """A clone may leave either of its two sensing pins wired to nothing."""
        self.model = model
        self.senses_vsys = senses_vsys and model.pico
        self.senses_usb = senses_usb and model.pico and not model.wireless
        self.timeline = timeline
        self.supply = supply
        self.files = files
        self.wires = [Wire() for _ in range(GPIOS)]
        self.i2c_targets: list[I2CTarget] = []
        self.powered = False
        self.computer = False  # This says whether a computer is on the far end of the USB cable.
        # The parts that hang on its supply listen here.
        self.on_power: list[Callable[[], None]] = []
        self.on_brown_out: list[Callable[[], None]] = []
        self.on_reset: list[Callable[[str], None]] = []
        self.was_reset, self.scratch4 = False, 0  # The watchdog's registers outlive a reset.

        # Each event holds its time in microseconds, its kind, and a name.
        self.events: list[tuple[int, str, str]] = []
        self.counts: dict[str, int] = {}
        self.console: list[str] = []
        self.crashes = Crashes()
        self.heap: Any = None  # This is MicroPython's heap in the latest power-up.
        self.entropy = Chance(seed, ENTROPY)
        self.adc_noise = Chance(seed, ADC_NOISE)
        self.random_seeds = Chance(seed, RANDOM_MODULE)
        self.drift = Chance(seed, DRIFT)
        # The ADC finds this voltage on a bare pin.
        self.floating_mv = self.drift.between(0, REFERENCE_MV)
        self.wild_samples = 0  # This many of the ADC's next samples may be anything at all.
        self.longest_sleep_ms = 0  # If it is set, a longer sleep ends early.
        self.on_uncaught: Callable[[BaseException], None] = print
        self.on_import: Callable[[str, dict[str, Any]], None] = lambda name, namespace: None
        self.sabotage: Callable[[], None] | None = None  # It runs in each call to the hardware.
        # DMA copies its source with this.
        self.copy_of: Callable[[bytes | memoryview], bytes] = bytes

        if model.pico:
            self.wires[REGULATOR_MODE_GPIO].listeners.append(Switch(self._gp23))
        else:
            supply.least_mv = costs.LEAST_RAIL_MV + costs.DROPOUT_MV
        if self.senses_usb:
            self.wires[VBUS_GPIO].weak = True  # The lower half of its divider is 10 kilohms.
            self.wires[VBUS_GPIO].drive(0)

    def note(self, event: str, name: str = "") -> None:
        self.events.append((self.timeline.now_us, event, name))
        key = event + " " + name if event == "cue" else event
        self.counts[key] = self.counts.get(key, 0) + 1

    def crash(self, traceback: str) -> None:
        self.crashes.add(self.timeline.now_us, traceback)
        if self.crashes.too_many:
            self.timeline.horizon_us = self.timeline.now_us

    def plug_usb(self, attached: bool, computer: bool) -> None:
        self.supply.switch_to_usb(attached)
        self.computer = attached and computer
        if self.senses_usb:
            self.wires[VBUS_GPIO].drive(int(attached))

    def set_powered(self, powered: bool) -> None:
        self.powered = powered
        for follow in self.on_power:
            follow()

    def draw(self, uw: int) -> None:
        """Take what a Pico takes in some state, or what this board does in that state."""
        if self.model.pico:
            self.supply.draw_uw("chip", uw)
        else:
            self.supply.draw_ua("chip", costs.LINEAR_UA[uw] + self.model.board_ua)

    def check_load(self) -> None:
        """Reset the chip if the supply cannot bear what is now switched on."""
        if self.powered and not self.supply.bears():
            self.brown_out()

    def brown_out(self) -> None:
        self.note("brown_out")
        for reset in self.on_brown_out:
            reset()

    def reset(self, cause: str) -> None:
        self.note(cause)
        for reset in self.on_reset:
            reset(cause)

    def vsys_divider_mv(self, pulled_down: bool) -> int:
        if self.model.wireless and not self.wires[VSYS_ENABLE_GPIO].output:
            return 0
        lower = LOWER_KOHM * PULL_KOHM // (LOWER_KOHM + PULL_KOHM) if pulled_down else LOWER_KOHM
        return self.vsys_now_mv() * lower // (UPPER_KOHM + lower)

    def vsys_now_mv(self) -> int:
        return self.supply.vsys_mv(self.supply.surge_uw())

    def adc_code(self, mv: int) -> int:
        if self.wild_samples:
            self.wild_samples -= 1
            return self.drift.between(0, 4095)
        quiet = not self.model.wireless and self.wires[REGULATOR_MODE_GPIO].output
        noise = QUIET_NOISE_CODES if quiet else RIPPLE_CODES
        reference_mv = REFERENCE_MV
        if not self.model.pico:  # It is the rail, which a linear regulator cannot hold up.
            reference_mv = max(1, min(RAIL_MV, self.vsys_now_mv() - costs.DROPOUT_MV))
            noise = QUIET_NOISE_CODES
        code = mv * 4096 // reference_mv + self.adc_noise.between(-noise, noise)
        if not self.model.rp2350 and 0 <= code % 1024 - 512 < WIDE_BY_CODES:
            code = code // 1024 * 1024 + 511
        return max(0, min(4095, code))

    def _gp23(self, high: bool) -> None:
        if self.model.wireless:
            raise Misuse("on a W board GP23 powers the radio, and is not the regulator's mode")
        self.supply.draw_uw("regulator", costs.QUIET_REGULATOR_UW if high else 0)
