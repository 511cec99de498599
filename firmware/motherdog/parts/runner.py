"""Calls the parts' hooks. A part that fails is logged and dropped, and she barks on."""

import gc
import sys

from motherdog import Part, files
from motherdog.dog import ASLEEP, ROLLING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from motherdog.dog import Deadlines, Dog, News
    from motherdog.drivers.hardware import Hardware
    from motherdog.parts.clashes import Clashes
    from motherdog.parts.port import Port

EXTRAS = files.EXTRAS[1:]
EXTRAS_MODULE = EXTRAS[: -len(".py")]
SENSOR = "ColourSensor"  # This is the only part of her own.

_SLOWEST_PACES = 1.25  # A much longer gap between two barks would split the roll in two.
_BLAMELESS_MS = 50
_LONG_PAST_MS = 1000
_RESERVE_BYTES = 4096  # This leaves room to tidy up in, should a part fill the heap.


class Runner:
    def __init__(self, hardware: "Hardware", dog: "Dog", port: "Port") -> None:
        self.keep_clocks = False
        self.clashes: Clashes | None = None
        self._hardware, self._dog, self._port = hardware, dog, port
        self._parts: list[Part] = []  # A list keeps their order, which MicroPython's dicts do not.
        self._due_ms: dict[Part, int | None] = {}
        self._her_own: list[Part] = []
        self._reserve: bytearray | None = None

    def expect_the_familys_parts(self) -> None:
        self._her_own, self._reserve = list(self._parts), bytearray(_RESERVE_BYTES)

    def has(self, part: Part) -> bool:
        return part in self._due_ms

    def add(self, part: Part) -> None:
        if not self.has(part):
            self._parts.append(part)
            self._due_ms[part] = 0

    def drop(self, part: Part, fault: "str | BaseException | None" = None) -> None:
        self._parts = [other for other in self._parts if other is not part]
        self._due_ms.pop(part, None)
        if self.clashes:
            self.clashes.forget(part)
        if fault:
            self.log(type(part).__name__, fault)
        try:
            part.off()
        except (Exception, SystemExit):
            pass  # Its first fault is the one to mend.

    def log(self, what: str, fault: "str | BaseException") -> None:
        if what == SENSOR and not isinstance(fault, str):
            self._hardware.store.log_bug(fault, what + " is dropped: ")
        else:
            self._hardware.store.log(fault, what + " is dropped: ")

    def step(self, news: "News", now_ms: int) -> "Deadlines":
        """Tell them the news, step those that are due, and return their deadlines."""
        while news:
            hook, *args = news.pop(0)
            for part in self._parts:
                if getattr(type(part), hook) is not getattr(Part, hook):
                    now_ms = self._call(part, now_ms, hook, *args)
            if hook == "on_state" and args[0] == ASLEEP:
                self.switch_off()
        self.keep_clocks = False
        if self._dog.state == ASLEEP:
            return ()
        step_all, self._port.step_wanted = self._port.step_wanted, False
        for part in self._parts:
            due_ms = self._due_ms.get(part)
            if step_all or (due_ms is not None and due_ms <= now_ms):
                now_ms = self._call(part, now_ms, "step", now_ms)
        clocks_ms = self._port.clocks_until_ms
        self.keep_clocks = now_ms < clocks_ms
        return tuple(self._due_ms.values()) + (clocks_ms if self.keep_clocks else None,)

    def switch_off(self) -> None:
        for part in self._parts:
            self._call(part, self._hardware.clock.now_ms(), "off")

    def on_memory_error(self) -> None:
        """Any of the family's code may have filled the heap, so all of it goes."""
        if self._reserve is not None:
            self._reserve = None
            gc.collect()
            for part in self._parts:
                if part not in self._her_own:
                    self.drop(part)
            sys.modules.pop(EXTRAS_MODULE, None)
            self.log(EXTRAS, "she ran out of memory. Look for a list that keeps growing.")

    def watched_call(self, part: Part, hook: str, args: "Any", options: "Any") -> object:
        """Call a hook, and see whether it has got in another part's way."""
        clashes = self.clashes
        if clashes:
            clashes.before_call()
        answer = getattr(part, hook)(*args, **options)
        if clashes:
            clashes.after_call(part, hook == "__init__")
        return answer

    def _call(self, part: Part, start_ms: int, hook: str, *args: object) -> int:
        """Call a hook, drop the part if it fails or is slow, and return the time afterwards."""
        if part not in self._due_ms:
            return start_ms  # It was dropped a moment ago.
        hardware = self._hardware
        hardware.watchdog.suspect = type(part).__name__
        try:
            answer = self.watched_call(part, hook, args, {})
            self._due_ms[part] = self._checked(part, answer, start_ms) if hook == "step" else 0
        except (Exception, SystemExit) as error:
            if isinstance(error, MemoryError):
                self.on_memory_error()
            if self.has(part):
                self.drop(part, error)
        now_ms = hardware.clock.now_ms()
        if now_ms - start_ms > _BLAMELESS_MS and self.has(part):
            # Between two barks, the time that all the parts take adds up.
            between_barks = self._dog.state == ROLLING and self._dog.sounds.waiting
            since_ms = self._dog.sounds.started_ms if between_barks else start_ms
            if now_ms - since_ms > _SLOWEST_PACES * hardware.settings.pace_ms:
                self.drop(part, f"{hook} kept her waiting. To wait, return a time from step.")
        hardware.watchdog.suspect = ""
        return now_ms

    def _checked(self, part: Part, due_ms: object, now_ms: int) -> "int | None":
        if due_ms is None:
            return None
        if not isinstance(due_ms, (int, float)):
            raise TypeError("step must return a time in ms, or None")
        if 0 < due_ms < now_ms - _LONG_PAST_MS:
            fix = "so she cannot sleep. To wait, return now_ms + 500 and not 500."
            self._hardware.store.log(f"{type(part).__name__}.step returns a time long past, {fix}")
        return int(due_ms)
