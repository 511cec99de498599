"""One power-up of the emulated chip, joined to the virtual Pico's wires."""

from collections.abc import Callable
from functools import partial
from typing import Any

from motherdog_tools.emulated.buses import Buses
from motherdog_tools.emulated.console import Console
from motherdog_tools.emulated.node import Node
from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.chip.cpu import AWAKE, DORMANT, DOZING
from motherdog_tools.virtual.chip.pico import Pico
from motherdog_tools.virtual.chip.watchdog import RESET, TIMED_OUT
from motherdog_tools.virtual.chip.wire import Stream
from motherdog_tools.virtual.parts.board_leds import PICO_LED_GPIO
from motherdog_tools.virtual.runtime.peripherals.adc import millivolts
from motherdog_tools.virtual.timeline import NEVER_US, Misuse


class Port:
    """Its USB port, as the toy sees it."""

    def __init__(self) -> None:
        self.enumerated = self.suspended = False

    def works(self) -> bool:
        return self.enumerated

    def follow(self) -> None:
        """The emulator hears of the cable before it next runs."""


class EmulatedChip:
    """Each `on_` method takes one kind of news from `js/`, and each `ask_` answers a question."""

    def __init__(
        self,
        pico: Pico,
        node: Node,
        i2s_gpio: int | None,
        on_flash: Callable[[int, bytes], None],
        on_prompt: Callable[[bool], object] = bool,
    ) -> None:
        self.alive = True
        self.at_prompt = self.hung = False
        self.pause = None
        self.state = AWAKE
        self.usb = Port()
        self.heap_peak_bytes = self.led_openings = 0
        self.started_us, self.main_us = pico.timeline.now_us, NEVER_US
        # It holds the times of falling asleep and of waking, by turns.
        self.sleeps_us: list[int] = []
        self.slept_us, self.wake_us = self.started_us, NEVER_US
        self._pico = pico
        self._node = node
        self._on_flash = on_flash
        self._on_prompt = on_prompt
        self._console = Console(pico, self._reach_prompt)
        self._streams: dict[int, tuple[float, Stream]] = {}  # The keys are GPIOs.
        self._buses = Buses(pico, lambda *order: self._orders.append(order))
        self._told: dict[str, object] = {}
        options = {"nowUs": self.started_us, "wasReset": pico.was_reset, "i2sGpio": i2s_gpio}
        self._orders: list[tuple[object, ...]] = [("powerOn", options)]
        for gpio, wire in enumerate(pico.wires):
            wire.on_outside, wire.pulled = partial(self._drive, gpio), 0
            self._drive(gpio, wire.outside)
        # This load gives the cells their sag, which only a waking chip can notice.
        pico.draw(costs.AWAKE_UW)
        pico.set_powered(True)

    def run(self, until_us: int) -> None:
        """Run to this time, or less far if it has news."""
        pico = self._pico
        self._tell("buses", self._buses.i2c_wires(), self._buses.has_spi_device())
        self._tell("computer", pico.computer, self.usb.suspended)
        message: object = [*self._orders, ("run", until_us)]
        self._orders = []
        while True:
            report = self._node.exchange(message)
            for time_us, *item in report["news"]:
                pico.timeline.at(time_us, self._hear, item)
            pico.timeline.advance_to(min(report["nowUs"], until_us))
            if "stopped" in report:
                raise Misuse(f"on the emulated chip, {report['stopped']}")
            if "question" not in report:
                return
            message = self._dispatch("ask_", *report["question"])

    def awake_us(self) -> int:
        """The toy asks only to report the place of a hang, which cannot be known here."""
        return 0

    def type(self, keys: bytes) -> None:
        self._orders.append(("type", keys.hex()))

    def die(self) -> None:
        self.alive = False
        for gpio, wire in enumerate(self._pico.wires):
            wire.on_outside = wire.pulled = None
            self._buses.set_function(gpio, 0)
            if wire.pwm is not None or wire.output is not None:
                self.on_level(gpio, None)
        self._pico.set_powered(False)
        self._pico.supply.drop_all()

    def _tell(self, order: str, *state: object) -> None:
        if self._told.get(order) != state:
            self._told[order] = state
            self._orders.append((order, *state))

    def _drive(self, gpio: int, level: int | None) -> None:
        self._pico.wires[gpio].outside = level
        self._orders.append(("drive", gpio, level))

    def _hear(self, item: list[Any]) -> None:
        if self.alive or item[0] == "flash":
            self._dispatch("on_", *item)

    def _dispatch(self, prefix: str, kind: str, *details: object) -> object:
        owner = self if hasattr(self, prefix + kind) else self._buses
        return getattr(owner, prefix + kind)(*details)

    # Its pins

    def on_level(self, gpio: int, level: int | None) -> None:
        wire = self._pico.wires[gpio]
        wire.pwm = None
        wire.show(level)
        if level:
            self._pico.check_load()

    def on_function(self, gpio: int, function: int) -> None:
        self.led_openings += gpio == PICO_LED_GPIO
        self._buses.set_function(gpio, function)

    def on_pull(self, gpio: int, level: int | None) -> None:
        self._pico.wires[gpio].pull(level)

    def on_pwm(self, gpio: int, high: int, period: int, count_hz: int) -> None:
        for listener in self._pulse(gpio, high, period, count_hz):
            listener.on_pwm(high, period, count_hz)

    def on_stream(
        self, gpio: int, period: int, count_hz: int, rate_hz: int, name: float, levels: str
    ) -> None:
        playing, stream = self._streams.get(gpio, (None, None))
        if stream is None or playing != name:
            stream = Stream(self._pico.timeline, self._pico.copy_of(bytes.fromhex(levels)), rate_hz)
            self._streams[gpio] = name, stream
        stream.pace(rate_hz)
        for listener in self._pulse(gpio, None, period, count_hz):
            listener.on_stream(stream, period, count_hz)

    def on_stream_end(self, gpio: int, high: int, period: int, count_hz: int) -> None:
        for listener in self._pulse(gpio, high, period, count_hz):
            listener.on_stream_end()

    def on_i2s(self, gpio: int, rate_hz: int, clock_gpio: int, running: bool) -> None:
        """Each count is half of a bit."""
        for pin, high, period in ((clock_gpio, 1, 2), (clock_gpio + 1, 32, 64), (gpio, None, 2)):
            if running:
                for listener in self._pulse(pin, high, period, 64 * rate_hz):
                    listener.on_pwm(high or 0, period, 64 * rate_hz)
            else:
                self.on_level(pin, 0)
        if running:
            self.on_frames(gpio, rate_hz, clock_gpio, "0000")

    def on_frames(self, gpio: int, rate_hz: int, clock_gpio: int, samples: str) -> None:
        for listener in self._pico.wires[gpio].listeners:
            listener.on_frames(bytes.fromhex(samples), rate_hz, clock_gpio)

    def on_bits(self, gpio: int, data: str, timing_ns: list[int]) -> None:
        for listener in self._pico.wires[gpio].listeners:
            listener.on_bits(bytes.fromhex(data), timing_ns)

    def _pulse(self, gpio: int, high: int | None, period: int, count_hz: int) -> list[Any]:
        steady = high is not None and not 0 < high < period
        signal = int(bool(high)) if steady else (high, period, count_hz)
        wire = self._pico.wires[gpio]
        wire.output, wire.pwm = None, lambda: signal
        return wire.listeners

    def ask_adc(self, gpio: int) -> int:
        pico = self._pico
        pulled_down = gpio < len(pico.wires) and pico.wires[gpio].pulled == 0
        return pico.adc_code(millivolts(pico, gpio, pulled_down))

    # Its insides

    def on_sleep(self, asleep: bool) -> None:
        self.state, self.slept_us = DOZING if asleep else AWAKE, self._pico.timeline.now_us
        self.sleeps_us.append(self.slept_us)

    def on_dormant(self) -> None:
        self.state = DORMANT

    def on_reset(self, by_her_code: bool) -> None:
        self._pico.reset(RESET if by_her_code else TIMED_OUT)

    def on_main(self) -> None:
        self.main_us = self._pico.timeline.now_us

    def on_usb(self, enumerated: bool) -> None:
        self.usb.enumerated = enumerated

    def on_flash(self, offset: int, data: str) -> None:
        self._on_flash(offset, bytes.fromhex(data))

    def on_print(self, text: str) -> None:
        self._console.write(bytes.fromhex(text))

    def on_caught(self) -> None:
        self._console.caught = True

    def on_heap(self, live_bytes: int) -> None:
        self.heap_peak_bytes = live_bytes

    def ask_entropy(self, count: int) -> list[int]:
        return list(self._pico.entropy.some_bytes(count))

    def _reach_prompt(self, after_traceback: bool) -> None:
        if not self.at_prompt:
            self.at_prompt = True
            self._on_prompt(after_traceback)
            self._pico.note("prompt")
