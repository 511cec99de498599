"""An emulated Pico or Pico 2 wired up as the toy, with a logic analyser on its pins."""

from collections.abc import Callable

from emulator.chip import Chip, Setup
from motherdog.settings import Settings
from motherdog_tools.errors import CheckFailed
from motherdog_tools.flashing.uf2_format import Uf2

PINS = {key.removesuffix("_pin"): gpio for key, gpio in Settings().pins().items()}
PINS |= {"tail": 10, "board LED": 25}
WATCHED = ("hold", "amplifier", "led", "speaker", "tail", "board LED")
BOUNCE_MS = (0.2, 0.3, 0.1, 0.4)  # the gaps between a switch's edges before it settles
VBUS_GPIO = 24
VSYS_FULL_SCALE_VOLTS = 3 * 3.3
USB_VOLTS = 4.8

Pulse = tuple[float, float]  # when a pin rose and when it fell, in ms from reset


class EmulatedPico:
    def __init__(
        self, emulator: Callable[[Setup], Chip], uf2: Uf2, cells_volts: float | None, seed: int
    ) -> None:
        """With no cells, she is plugged into a computer."""
        usb = cells_volts is None
        vsys = round(4096 * (cells_volts or USB_VOLTS) / VSYS_FULL_SCALE_VOLTS)
        probes = {name: PINS[name] for name in WATCHED}
        self.chip = emulator(Setup(uf2, probes, [0, 0, 0, vsys], usb, seed))
        self.edges_ms, self.console = self.chip.edges_ms, self.chip.console
        self.chip.drive(VBUS_GPIO, usb)

    @property
    def now_ms(self) -> float:
        return self.chip.now_ms

    def high(self, name: str) -> bool:
        return len(self.edges_ms[name]) % 2 == 1

    def pulses(self, name: str) -> list[Pulse]:
        edges = self.edges_ms[name]
        return list(zip(edges[::2], edges[1::2] + [self.now_ms]))

    def wait(self, ms: float) -> None:
        if why := self.chip.run(ms):
            raise CheckFailed(f"at {self.now_ms:.0f} ms, {why}. {self._last_words()}")

    def wait_until(self, done: Callable[[], object], what: str, most_ms: float = 3000) -> None:
        end_ms = self.now_ms + most_ms
        while not done():
            if self.now_ms > end_ms:
                raise CheckFailed(f"waited {most_ms:.0f} ms for {what}. {self._last_words()}")
            self.wait(5)

    def button(self, down: bool, bounce_ms: tuple[float, ...] = BOUNCE_MS) -> None:
        for edge, gap_ms in enumerate((*bounce_ms, 0)):
            closed = down == (edge % 2 == 0)
            self.chip.drive(PINS["button"], False if closed else None)
            self.wait(gap_ms)

    def ask(self, keys: bytes, ending: bytes) -> str:
        """Type at the console, and return its answer."""
        start = len(self.console)
        self.chip.type(keys)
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
