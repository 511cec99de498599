"""An emulated Pico wired up as the toy, with a logic analyser on its pins."""

from collections.abc import Callable

from rp2040py.device.bootrom import BOOTROM_B1
from rp2040py.execute_batch import execute_batch
from rp2040py.gpio_pin import GPIOPinState
from rp2040py.simulator import Simulator
from rp2040py.usb.cdc import USBCDC
from rp2040py.utils.logging import ConsoleLogger, LogLevel

from emulator.corrections import correct
from motherdog.settings import Settings
from motherdog_tools.errors import CheckFailed
from motherdog_tools.flashing.uf2_format import FLASH_START, Uf2

PINS = {key.removesuffix("_pin"): gpio for key, gpio in Settings().pins().items()} | {"tail": 10}
WATCHED = ("hold", "amplifier", "led", "speaker", "tail")
BOUNCE_MS = (0.2, 0.3, 0.1, 0.4)  # the gaps between a switch's edges before it settles
VBUS_GPIO = 24
VSYS_CHANNEL = 3
VSYS_FULL_SCALE_VOLTS = 3 * 3.3
USB_VOLTS, CELLS_VOLTS = 4.8, 4.5
SLEEP_EN0 = 0xA8  # lightsleep clears it to stop the clocks, and restores it on waking

Pulse = tuple[float, float]  # when a pin rose and when it fell, in ms from reset


class EmulatedPico:
    def __init__(self, uf2: Uf2, usb: bool, seed: int) -> None:
        self.edges_ms: dict[str, list[float]] = {name: [] for name in (*WATCHED, "asleep")}
        self.main_ms = 0.0  # MicroPython starts USB just before main.py
        self.console = bytearray()
        self._simulator = Simulator()
        chip = self._chip = self._simulator.rp2040
        chip.load_bootrom(BOOTROM_B1)
        chip.logger = ConsoleLogger(LogLevel.ERROR)
        correct(chip, seed)
        for address, page in uf2.pages.items():
            chip.flash[address - FLASH_START : address - FLASH_START + len(page)] = page
        chip.core.pc = FLASH_START

        volts = USB_VOLTS if usb else CELLS_VOLTS
        chip.adc.channel_values[VSYS_CHANNEL] = round(4096 * volts / VSYS_FULL_SCALE_VOLTS)
        chip.gpio[VBUS_GPIO].set_input_value(usb)
        for name in WATCHED:
            chip.gpio[PINS[name]].add_listener(self._probe(name))
        self._watch_sleep()
        self._typed = bytearray()
        self._asked: list[tuple[int, int]] = []
        if usb:
            self._plug_in()
        else:
            chip.usb_ctrl.on_usb_enabled = lambda: setattr(self, "main_ms", self.now_ms)

    @property
    def now_ms(self) -> float:
        return float(self._chip.clock.nanos / 1e6)

    @property
    def clock_hz(self) -> int:
        return int(self._chip.clk_sys)

    def high(self, name: str) -> bool:
        return len(self.edges_ms[name]) % 2 == 1

    def pulses(self, name: str) -> list[Pulse]:
        edges = self.edges_ms[name]
        return list(zip(edges[::2], edges[1::2] + [self.now_ms]))

    def wait(self, ms: float) -> None:
        end_ms = self.now_ms + ms
        self._chip.clock.create_alarm(self._simulator.stop).schedule(ms * 1e6)
        self._simulator.stopped = False
        while not self._simulator.stopped:
            execute_batch(self._simulator, 1)  # larger batches lose interrupts
        if self.now_ms < end_ms - 0.001:
            raise CheckFailed(f"MicroPython panicked at {self.now_ms:.0f} ms: {self._last_words()}")

    def wait_until(self, done: Callable[[], object], what: str, most_ms: float = 3000) -> None:
        end_ms = self.now_ms + most_ms
        while not done():
            if self.now_ms > end_ms:
                raise CheckFailed(f"waited {most_ms:.0f} ms for {what}. {self._last_words()}")
            self.wait(5)

    def button(self, down: bool, bounce_ms: tuple[float, ...] = BOUNCE_MS) -> None:
        pin = self._chip.gpio[PINS["button"]]
        for edge, gap_ms in enumerate((*bounce_ms, 0)):
            if down == (edge % 2 == 0):
                pin.set_input_value(False)
            else:
                pin.release_input()  # it rises only if the driver has set the pull-up
            self.wait(gap_ms)

    def type(self, keys: bytes) -> None:
        self._typed += keys
        self._deliver()

    def ask(self, keys: bytes, ending: bytes) -> str:
        """Type at the console, and return its answer."""
        start = len(self.console)
        self.type(keys)
        self.wait_until(lambda: self.console.endswith(ending, start), f"{ending!r} on USB")
        return self.console[start : -len(ending)].decode(errors="replace")

    def run(self, code: str) -> str:
        """Run code at the raw REPL, and return what it prints."""
        printed, _, traceback = self.ask(code.encode() + b"\x04", b"\x04>").partition("\x04")
        if traceback:
            raise CheckFailed(f"`{code}` failed: {traceback}")
        return printed.removeprefix("OK").strip()

    def _last_words(self) -> str:
        return self.console[-400:].decode(errors="replace")

    def _probe(self, name: str) -> Callable[[int, int], None]:
        edges, clock, high = self.edges_ms[name], self._chip.clock, GPIOPinState.HIGH

        def note(state: int, _before: int) -> None:
            if (state == high) != len(edges) % 2:
                edges.append(clock.nanos / 1e6)

        return note

    def _watch_sleep(self) -> None:
        write, note = self._chip.clocks.write_uint32, self._probe("asleep")

        def write_uint32(offset: int, value: int) -> None:
            if offset == SLEEP_EN0:
                note(GPIOPinState.LOW if value else GPIOPinState.HIGH, 0)
            write(offset, value)

        self._chip.clocks.write_uint32 = write_uint32  # type: ignore[method-assign]

    def _plug_in(self) -> None:
        # rp2040py's computer sends empty packets without pause, which would slow the chip.
        USBCDC(self._chip.usb_ctrl).on_serial_data = self.console.extend

        def on_read(endpoint: int, size: int) -> None:
            if endpoint:
                self._asked.append((endpoint, size))
                self._deliver()

        self._chip.usb_ctrl.on_endpoint_read = on_read

    def _deliver(self) -> None:
        if self._asked and self._typed:
            endpoint, size = self._asked.pop()
            self._chip.usb_ctrl.endpoint_read_done(endpoint, self._typed[:size])
            del self._typed[:size]
