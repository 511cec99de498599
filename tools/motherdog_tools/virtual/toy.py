"""The whole toy: a Pico with her parts attached, a hand on her back and an ear to her speaker."""

from motherdog.boards import BOARDS
from motherdog.files import SETTINGS
from motherdog.settings import Settings
from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.chip.chip import Chip
from motherdog_tools.virtual.chip.cpu import AWAKE
from motherdog_tools.virtual.chip.crashes import HANG, place_of
from motherdog_tools.virtual.chip.pico import Model, Pico
from motherdog_tools.virtual.chip.supply import Supply
from motherdog_tools.virtual.chip.watchdog import LOCKED_UP, RESET
from motherdog_tools.virtual.chip.wire import GPIOS, Switch
from motherdog_tools.virtual.faults import faults_of
from motherdog_tools.virtual.parts import circuit
from motherdog_tools.virtual.parts.board_leds import PICO_LED_GPIO, fit_board_leds
from motherdog_tools.virtual.parts.cells import Pack
from motherdog_tools.virtual.parts.colour.colour_sensor import PLUG, ColourSensor
from motherdog_tools.virtual.parts.display import Display, uses_framebuf
from motherdog_tools.virtual.parts.divider import fit_divider
from motherdog_tools.virtual.parts.hand import Hand
from motherdog_tools.virtual.parts.latch import Latch
from motherdog_tools.virtual.parts.led import Led
from motherdog_tools.virtual.parts.probe import Probe
from motherdog_tools.virtual.parts.sound.ear import Ear
from motherdog_tools.virtual.parts.sound.i2s_amplifier import I2sAmplifier
from motherdog_tools.virtual.parts.sound.loudspeaker import Loudspeaker, TransistorSpeaker
from motherdog_tools.virtual.quirks import Quirks
from motherdog_tools.virtual.runtime import sentry
from motherdog_tools.virtual.runtime.console import MAIN
from motherdog_tools.virtual.runtime.interpreter import Interpreter
from motherdog_tools.virtual.runtime.ticks import TICKS_PERIOD
from motherdog_tools.virtual.timeline import NEVER_US, Hang, Misuse, Pause, PowerLost, Timeline
from motherdog_tools.virtual.wiring import gpios_in_use, wired_as

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any, Protocol

    class Accessory(Protocol):
        def attach(self, pico: Pico) -> None: ...


BOARDS_BY_KEY = {board.key: board for board in BOARDS}
PICOS = [board.key for board in BOARDS if board.pico]
_PRELUDE_US = 1_000_000  # Before time zero she starts up on a charger, which is no roll.
_BLIND_PRELUDE_US = 8_000_000  # If she cannot sense the charger, she must first finish a roll.
_RESTART_US = 10_000  # VSYS takes this long to recover from a brown-out.
_STUCK_US = 4_000_000  # A reset after this long without a sleep has ended a hang.
_START_US = 700_000  # This is twice what she needs to reach her first sleep.
_CUT_US = 500_000
_HANG = HANG + "she is stuck here. Look for a loop or a wait that does not end"
ENDED = (
    "Stopped: main.py has ended, so she is at the prompt and cannot play. "
    "To run code beside hers, use --extras. If it should end, add `expect faults 1 ended`, "
    "and --no-latch to keep her powered"
)
_UNHELD = "Stopped: the latch cut her power, as main.py never drove GP{} high. Add --no-latch"
_REQUESTS_APART_US = 1000  # Closer requests are noted as one.
_TIRING_US = 3_600_000_000
_append = list.append  # On MicroPython, looking it up needs the heap.


class Toy:
    transparent = True  # It says whether her current and her parts' calls can be seen.

    def __init__(
        self,
        files: "dict[str, bytes]",
        seed: int,
        quirks: "Quirks | None" = None,
        accessories: "Iterable[Accessory]" = (),
    ) -> None:
        """`files` is her flash, and she may change it."""
        self.files, self.first_files = files, dict(files)
        # It holds each of the scenario's lines so far, with the charge used and the cells' voltage
        # by then.
        self.story: list[tuple[int, str, Sequence[Any], int, int]] = []
        self.named_faults: set[str] = set()  # An `expect faults` line has named these.
        self.requests_us: list[int] = []  # A part asked for a roll at each of these times.
        self.accessories = list(accessories)
        self.quirks = quirks = quirks or Quirks()
        board = BOARDS_BY_KEY[quirks.board]
        self.settings = Settings(files.get(SETTINGS, b""), board)
        self.wiring = wiring = quirks.wiring or wired_as(files.get(SETTINGS, b""), board)
        blind = not (wiring["usb_sense"] and self.settings.usb_sense and board.pico)
        self.timeline = Timeline(-_BLIND_PRELUDE_US if blind else -_PRELUDE_US)
        kind = wiring["cells"].replace("none", "alkaline")
        pack = Pack(kind, quirks.endless_cells, wiring["cell_count"], quirks.cell_size)
        diode_mv = round(1000 * wiring["diode_drop_volts"])
        self.supply = Supply(self.timeline, pack, diode_mv, circuit.SWITCH_MILLIOHM)
        self.pack = pack
        senses = (wiring["cells"] != "none", wiring["usb_sense"])
        model = Model(board, BOARDS_BY_KEY[quirks.micropython_of])
        self.pico = Pico(model, self.timeline, self.supply, files, seed, *senses)
        self.pico.longest_sleep_ms = quirks.longest_sleep_ms
        self.chip: Chip | None = None
        self.interpreter: Interpreter | None = None
        self.at_prompt = False
        self._locked_up = False  # A lock-up lasts until the power goes.
        self._stuck: Chip | None = None  # This chip was stopped in a hang that is not yet reported.
        self._dead_until_us = -NEVER_US
        self._blinking_chip: Chip | None = None  # It has loaded her driver for the board's LED.
        self._attach_parts(seed)
        for accessory in self.accessories:
            accessory.attach(self.pico)
        self.display = Display(self.pico)  # It comes last, so a tester's own device answers first.
        if uses_framebuf(files) if quirks.display is None else quirks.display:
            self.display.fit()

        if not quirks.starts_off:
            self.usb(True, computer=False)
            self.timeline.at(-_PRELUDE_US // 10, self.usb, False)
        self._power(None)
        self.run_until(0)
        self.events.clear()
        self.counts.clear()
        if blind:
            self.ear.rolls.clear()
            self.ear.starts_us.clear()
        self._prelude_pc = self.supply.used_pc()

    def _attach_parts(self, seed: int) -> None:
        pico, wiring, quirks = self.pico, self.wiring, self.quirks
        self.crashes = pico.crashes
        self.events, self.counts, self.console = pico.events, pico.counts, pico.console
        fitted = quirks.latch and wiring["hold_pin"] is not None
        self.latch = Latch(self.timeline, fitted, self._power)
        if wiring["hold_pin"] is not None:
            pico.wires[wiring["hold_pin"]].listeners.append(Switch(self.latch.hold))
        self.led = Led(pico, wiring["led_pin"])
        fit_board_leds(pico, quirks.board)
        self.ear = Ear(pico, self.settings.pace_ms)
        self.loudspeaker = self._speaker_stage()
        self.hand = Hand(pico, wiring["button_pin"], self.ear, seed, self._button_moved)
        self.sensor = ColourSensor(
            pico, seed, wiring["scl_pin"], wiring["sda_pin"], wiring["lamp_pin"]
        )
        if quirks.sensor:
            self.sensor.set_state(PLUG)
        if wiring["battery_pin"] is not None:
            fit_divider(pico, wiring["battery_pin"])
        plain = pico.model.pico and not pico.model.wireless
        self._divider_gpio = (
            wiring["usb_pin"] if not plain and quirks.usb_divider and wiring["usb_sense"] else None
        )
        pico.on_brown_out.append(lambda: self._lose_power(_RESTART_US))
        pico.on_reset.append(self._reset)
        pico.on_import = self._on_import
        if self._divider_gpio is not None:
            pico.wires[self._divider_gpio].drive(0)

        hers = gpios_in_use(wiring, pico.model)
        for gpio in range(GPIOS):
            if gpio not in hers:
                Probe(pico, gpio, self._led_is_hers if plain and gpio == PICO_LED_GPIO else bool)

    def _on_import(self, name: str, namespace: "dict[str, Any]") -> None:
        """Her modules are known by what is in them, since each release has its own folders."""
        if not name.startswith("motherdog."):
            return
        if "BoardLed" in namespace:
            self._blinking_chip = self.chip
        if name.endswith(".port") and hasattr(namespace["Port"], "roll"):
            # No pin shows that a part has asked for a roll, so the call itself is noted.
            roll = namespace["Port"].roll

            def noted(port: object) -> None:
                self._note_request()
                roll(port)

            namespace["Port"].roll = noted

    def _note_request(self) -> None:
        """It may run in an interrupt."""
        requests_us, now_us = self.requests_us, self.timeline.now_us
        if self.chip and not (requests_us and now_us - requests_us[-1] < _REQUESTS_APART_US):
            self.chip.natively(_append, requests_us, now_us)

    def _led_is_hers(self) -> bool:
        """Her firmware opens the board's LED once. Whatever opens it again is a family's part."""
        chip = self.chip
        if chip is None or chip is not self._blinking_chip:
            return False
        return chip.gpios[PICO_LED_GPIO].openings <= 1

    def _speaker_stage(self) -> "Loudspeaker | I2sAmplifier":
        pico, wiring = self.pico, self.wiring
        gpio, enable_gpio = wiring["speaker_pin"], wiring["amplifier_pin"]
        if wiring["speaker"] == "i2s":
            return I2sAmplifier(pico, self.ear, gpio, enable_gpio, wiring["i2s_clock_pin"])
        if wiring["speaker"] == "transistor":
            return TransistorSpeaker(pico, self.ear, gpio, None)
        return Loudspeaker(pico, self.ear, gpio, enable_gpio)

    # Running

    def run_until(self, time_us: int) -> None:
        """May overshoot by the few milliseconds that the firmware takes to reach a sleep."""
        timeline = self.timeline
        timeline.horizon_us = time_us
        while timeline.now_us <= timeline.horizon_us and not self.crashes.too_many:
            try:
                if self.chip is not None and not (self.at_prompt or self.chip.hung):
                    self.watch(self._run_firmware)
                elif timeline.next_us <= timeline.horizon_us:
                    self.watch(lambda: timeline.advance_to(timeline.next_us))
                else:
                    timeline.advance_to(timeline.horizon_us)
                    return
            except Pause:
                return
        if self.crashes.too_many:
            self._lose_power(NEVER_US)
            timeline.now_us = max(timeline.now_us, time_us)

    def watch(self, action: "Callable[[], object]") -> None:
        """Do what may run her code, and note where it hangs."""
        chip = self.chip
        if chip is None:
            action()
            return
        self.interpreter = self.interpreter or Interpreter(chip)
        console, thread = self.interpreter.built_ins.console, sentry.this_thread()
        sentry.watched[thread] = chip
        try:
            self.interpreter.call(action)
        except PowerLost as error:
            if self._stuck is chip:
                self.pico.crash(console.traceback(error, _HANG))
        except (Hang, KeyboardInterrupt) as error:  # On MicroPython, the sentry sends a Ctrl-C.
            if not chip.hung:
                raise
            self.pico.crash(console.traceback(error, _HANG))
        except Misuse as misuse:
            raise Misuse(f"{misuse} ({place_of(console.traceback(misuse)) or 'in the background'})")
        finally:
            del sentry.watched[thread]

    def _run_firmware(self) -> None:
        chip, interpreter = self.chip, self.interpreter
        assert chip is not None and interpreter is not None
        try:
            interpreter.run()
            if chip.alive and not (self.supply.usb and self.hand.fingers):  # That is a safe boot.
                self.pico.crash(ENDED)
        except KeyboardInterrupt as error:
            if error.args != (self,):
                raise  # It came from the real keyboard.
            self.console.append("KeyboardInterrupt")
        except (Exception, SystemExit) as error:
            self.pico.on_uncaught(error)
        if chip.alive:
            chip.state, chip.deadline_us, self.at_prompt = AWAKE, NEVER_US, True
            self.pico.note("prompt")

    def faults(self) -> "list[str]":
        return faults_of(self.files, self.crashes.tracebacks)

    def charge_pc(self) -> int:
        return self.supply.used_pc() - self._prelude_pc

    # What the world does to her

    def usb(self, attached: bool, computer: bool = True) -> None:
        self.pico.plug_usb(attached, computer)
        if self.chip is not None:
            self.chip.usb.follow()
        if self._divider_gpio is not None:
            self.pico.wires[self._divider_gpio].drive(int(attached))
        self._power(None)

    def suspend_usb(self, suspended: bool) -> None:
        """The computer rests an idle port, or uses it again."""
        if self.chip is not None and self.chip.usb.works():
            self.chip.usb.suspended = suspended

    def fit_cells(self, rest_mv: int, milliohms: "int | None" = None) -> None:
        self.pack.fit(rest_mv, milliohms, self.supply.used_pc())
        self.supply.refresh()
        self.loudspeaker.watch_for_brown_out()
        self._power(None)

    def cut_power(self) -> None:
        """Every supply fails for half a second."""
        self._lose_power(_CUT_US)
        self.latch.discharge()

    def switch(self, on: bool) -> None:
        """Move a slide switch in the cells' lead."""
        self.latch.switched_off = not on
        self._power(None)

    def ctrl_c(self) -> bool:
        """Return whether a computer can reach her, and if so interrupt her as mpremote does."""
        chip = self.chip
        if chip is None or not chip.usb.works():
            return False
        chip.usb.suspended = False
        if chip.hung:
            chip.hung, chip.deadline_us, self.at_prompt = False, NEVER_US, True
            self.pico.note("prompt")
        elif not self.at_prompt:
            chip.woken = True
            chip.interruption = KeyboardInterrupt(self)
        return True

    # The power circuit

    def _button_moved(self, down: bool) -> None:
        self.latch.button(down)
        if down:
            self.supply.refresh()
        self._power(None)

    def _power(self, _: None) -> None:
        """Switch her on or off, as the latch, USB and the cells now allow."""
        supply, latch = self.supply, self.latch
        connected = supply.usb or latch.closed()
        if self.chip is None:
            recovered = self.timeline.now_us >= self._dead_until_us
            self._locked_up = self._locked_up and connected
            if connected and recovered and not self._locked_up and supply.bears(costs.AWAKE_UW):
                self._start()
        elif not connected:
            never_slept = self.chip.slept_us == self._started_us and self.chip.pause is None
            hers = b"motherdog" in self.files.get(MAIN, b"")
            if never_slept and self.chip.awake_us() > _START_US:
                self._stuck = self.chip  # It never came to hold the latch.
            elif not (hers or latch.ever_held or self.at_prompt or self.chip.hung):
                self.pico.crash(_UNHELD.format(self.wiring["hold_pin"]))
            self._lose_power(0)
        else:
            self.pico.check_load()
        down = self.hand.fingers > 0
        if self.chip is None:
            ua = 0 if latch.switched_off else circuit.JAMMED_UA if down else circuit.OFF_UA
        else:
            ua = circuit.LATCH_ON_UA * latch.fitted + circuit.BUTTON_DOWN_UA * down
        supply.draw_ua("latch", ua)

    def _start(self) -> None:
        self.pico.note("power_on")
        self._started_us = self.timeline.now_us
        tick_ms = self.quirks.first_tick_ms
        if self.quirks.wrap_ms is not None:
            tick_ms = (self._started_us // 1000 - self.quirks.wrap_ms) % TICKS_PERIOD
        self.chip = Chip(self.pico, tick_ms)
        self.chip.clock_hz = self.quirks.clock_hz or self.chip.clock_hz
        self.supply.refresh()
        self.timeline.at(self.timeline.now_us + _TIRING_US, self._tire, self.chip)

    def _tire(self, chip: Chip) -> None:
        """The cells run down even while she sleeps."""
        if chip is self.chip:
            self.timeline.at(self.timeline.now_us + _TIRING_US, self._tire, chip)
            self.supply.refresh()
            self._power(None)

    def _reset(self, cause: str) -> None:
        """Her pins let go, so the latch opens unless something else holds it."""
        chip, scratch4 = self.chip, self.pico.scratch4
        assert chip is not None
        if cause != RESET and (self.at_prompt or chip.state != AWAKE):
            self.pico.crash(
                f"Watchdog: it expired {'at the prompt' if self.at_prompt else 'in sleep'}"
            )
        elif not chip.hung and (cause != RESET or chip.awake_us() > _STUCK_US):
            self._stuck = chip
        self._lose_power(0)
        self.pico.was_reset, self.pico.scratch4 = True, scratch4
        self._locked_up = cause == LOCKED_UP

    def _lose_power(self, for_us: int) -> None:
        self.pico.was_reset, self.pico.scratch4, self._locked_up = False, 0, False
        self._dead_until_us = self.timeline.now_us + for_us
        self.timeline.at(self._dead_until_us, self._power)
        chip = self.chip
        if chip is not None:
            self.chip, self.interpreter, self.at_prompt = None, None, False
            chip.die()
            self.ear.switched_off()
            self.pico.note("power_off")
