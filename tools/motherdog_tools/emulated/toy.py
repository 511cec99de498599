"""The virtual toy with the emulated chip in place of its own."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from motherdog.files import FAULTS
from motherdog_tools.emulated import image
from motherdog_tools.emulated.chip import EmulatedChip
from motherdog_tools.emulated.node import Node
from motherdog_tools.flashing.uf2.merge import MicroPython
from motherdog_tools.flashing.uf2.uf2_format import FLASH_START
from motherdog_tools.image.assembly import MAIN
from motherdog_tools.virtual.job import Job
from motherdog_tools.virtual.quirks import Quirks
from motherdog_tools.virtual.timeline import Misuse
from motherdog_tools.virtual.toy import ENDED, Toy

if TYPE_CHECKING:
    from motherdog_tools.virtual.toy import Accessory

_WRITE_US = 20_000  # A file is read back once the flash has been left alone for this long.


class EmulatedToy(Toy):
    chip: Any
    transparent = False

    def __init__(
        self,
        micropython: MicroPython,
        files: dict[str, bytes],
        seed: int,
        quirks: Quirks,
        accessories: "Iterable[Accessory]" = (),
        pages: image.Pages | None = None,
    ) -> None:
        """`pages` is the whole flash, if it is not to be just `files`, installed."""
        pages = pages or image.pages(micropython, image.installed(files))
        self.chips: list[EmulatedChip] = []  # Each power-up adds a chip.
        self._drive = image.Drive(micropython.drive, pages)
        self._stored = self._drive.files()
        if FAULTS in self._stored:  # She did not write it, but it is her log from now on.
            files[FAULTS] = self._stored[FAULTS]
        self._writes = 0
        self.node = Node()
        survey = image.pages(micropython, {MAIN: image.SURVEY})
        orders = [("load", micropython.model.chip, seed), _program(survey), ("survey",)]
        if why := self.node.exchange([*orders, _program(pages)]).get("stopped"):
            raise Misuse(f"on the emulated chip, {why}")
        quirks.endless_cells = True  # The emulator does not know what charge she takes.
        super().__init__(files, seed, quirks, accessories)

    def run_until(self, time_us: int) -> None:
        timeline = self.timeline
        timeline.advance_to(timeline.now_us)
        while timeline.now_us < time_us and not self.crashes.too_many:
            until_us = min(time_us, timeline.next_us)
            if self.chip is None:
                timeline.advance_to(until_us)
            else:
                self.chip.run(until_us)
                self.at_prompt = self.chip is not None and self.chip.at_prompt

    def watch(self, action: Callable[[], object]) -> None:
        action()

    def ctrl_c(self) -> bool:
        reached = self.chip is not None and self.chip.usb.works()
        if reached:
            self.chip.usb.suspended = False
            self.chip.type(b"\x03")
        return reached

    def _led_is_hers(self) -> bool:
        running = self.chip is not None and b"motherdog" in self.files.get(MAIN, b"")
        return running and self.chip.led_openings <= 1

    def _start(self) -> None:
        self.pico.note("power_on")
        self._started_us = self.timeline.now_us
        i2s_gpio = self.wiring["speaker_pin"] if self.wiring["speaker"] == "i2s" else None
        self.chip = EmulatedChip(self.pico, self.node, i2s_gpio, self._on_flash, self._on_prompt)
        self.chips.append(self.chip)
        self.supply.refresh()

    def _on_prompt(self, after_traceback: bool) -> None:
        safe_boot = self.supply.usb and self.hand.fingers
        if not (after_traceback or safe_boot):
            self.pico.crash(ENDED)

    def _on_flash(self, offset: int, data: bytes) -> None:
        self._drive.write(offset, data)
        self._writes += 1
        self.timeline.at(self.timeline.now_us + _WRITE_US, self._read_files, self._writes)

    def _read_files(self, writes: int) -> None:
        if writes != self._writes:
            return
        before, self._stored = self._stored, self._drive.files()
        for path in before.keys() - self._stored.keys():
            self.files.pop(path, None)
        for path, data in self._stored.items():
            if data != before.get(path):
                self.files[path] = data
                self.pico.note("write", path)


def _program(pages: image.Pages) -> tuple[str, list[tuple[int, str]]]:
    return "program", [(address - FLASH_START, page.hex()) for address, page in pages.items()]


class EmulatedJob(Job):
    _toy: EmulatedToy

    def __init__(
        self, order: dict[str, Any], files: dict[str, bytes], accessories: "Iterable[Accessory]"
    ) -> None:
        """One more quirk, `uf2`, names MicroPython's file."""
        quirks = dict(order["quirks"])
        make_toy = partial(EmulatedToy, image.read_uf2(quirks.pop("uf2")))
        super().__init__(order | {"quirks": quirks, "chart": False}, files, accessories, make_toy)

    def look(self, what: str) -> Any:
        if what == "heap_peak_bytes":
            return max((chip.heap_peak_bytes for chip in self._toy.chips), default=0) or None
        return None if what == "charge_pc" else super().look(what)
