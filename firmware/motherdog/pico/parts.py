"""Loads the parts and calls their hooks. One that fails is logged and dropped, and she barks on."""

import os
import sys

from motherdog import Part, files
from motherdog.dog import ASLEEP
from motherdog.port import Port

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from motherdog.dog import Dog
    from motherdog.pico.hardware import Hardware

    News = list[tuple[Any, ...]]  # the name of each hook to call, and its arguments

SLOWEST_PACES = 1.5  # a longer gap between two barks would split the roll in two


class Parts:
    def __init__(self, hardware: "Hardware", dog: "Dog") -> None:
        self.need_clocks = False
        self._hardware = hardware
        self._dog = dog
        self._slowest_ms = int(SLOWEST_PACES * hardware.settings.pace_ms)
        self._port = Part.dog = Port(
            dog, hardware.settings, hardware.store, hardware.clock.now_ms, hardware.sleep.wake
        )
        self._due_ms: dict[Part, int | None] = {}  # of each part that has not been dropped
        self._parts: list[Part] = []  # the same, in their order
        self._guard: Any = None
        self._load("the colour sensor", self._our_parts)
        start_ms = hardware.clock.now_ms()
        self._load(files.EXTRAS[1:], self._familys_parts)
        if hardware.clock.now_ms() - start_ms > hardware.settings.pace_ms:
            fix = "Shorten it, or move slow work into step."
            hardware.store.log(f"extras.py is slow to load, which delays her second bark. {fix}")

    def step(self, news: "News", now_ms: int) -> "tuple[int | None, ...]":
        """Tell them the news, step those that are due, and return their deadlines."""
        if not news and self._hardware.sleep.woken:
            return ()  # perhaps by a press, which comes first
        while news:
            hook, *args = news.pop(0)
            for part in self._parts:
                if getattr(type(part), hook) is not getattr(Part, hook):
                    self._due_ms[part] = 0
                    now_ms = self._call(part, now_ms, hook, *args)
            if hook == "on_state" and args[0] == ASLEEP:
                self._switch_off()
        self.need_clocks = False
        if self._dog.state == ASLEEP:
            return ()
        for part in self._parts:
            due_ms = self._due_ms[part]
            if due_ms is not None and due_ms <= now_ms:
                now_ms = self._call(part, now_ms, "step", now_ms)
        clocks_ms = self._port.clocks_until_ms
        self.need_clocks = now_ms < clocks_ms
        return tuple(self._due_ms.values()) + (clocks_ms if self.need_clocks else None,)

    def close(self) -> None:
        self._switch_off()
        if self._guard:
            self._guard.remove()
        sys.modules.pop("extras", None)  # so that the next start has new ones

    def _our_parts(self) -> "list[Part]":
        from motherdog.pico.colour_sensor import ColourSensor

        return [ColourSensor()]

    def _familys_parts(self) -> "list[Part]":
        if files.EXTRAS[1:] not in os.listdir("/"):
            return []
        from motherdog.pico.pin_guard import PinGuard

        self._guard = PinGuard(self._hardware.board, self._hardware.settings)
        import extras  # type: ignore[import-not-found,unused-ignore]

        parts = getattr(extras, "PARTS", None)
        if not isinstance(parts, (list, tuple)):
            raise ValueError("it has no list of parts. End it with a line like: PARTS = [Tail()]")
        return list(parts)

    def _load(self, what: str, make_parts: "Callable[[], list[Part]]") -> None:
        try:
            parts = make_parts()
        except (Exception, SystemExit) as error:
            self._report(what, error)
            return
        for part in parts:
            if not isinstance(part, Part):
                fix = "it is no Part. Write `class Tail(Part):` and `PARTS = [Tail()]`."
                self._report(getattr(part, "__name__", type(part).__name__), fix)
            elif part._failure:
                self._drop(part, part._failure)
            elif part not in self._parts:
                self._parts.append(part)
                self._due_ms[part] = 0

    def _switch_off(self) -> None:
        for part in self._parts:
            self._call(part, self._hardware.clock.now_ms(), "off")

    def _call(self, part: Part, start_ms: int, hook: str, *args: object) -> int:
        """Return the time when it is done."""
        try:
            answer = getattr(part, hook)(*args)
            if hook == "step":
                if not (answer is None or isinstance(answer, (int, float))):
                    raise TypeError("step must return a time in ms, or None")
                self._due_ms[part] = None if answer is None else int(answer)
        except (Exception, SystemExit) as error:
            self._drop(part, error)
        now_ms = self._hardware.clock.now_ms()
        if now_ms - start_ms > self._slowest_ms and part in self._parts:
            self._drop(part, f"{hook} kept her waiting. To wait, return a time from step.")
        return now_ms

    def _drop(self, part: Part, fault: "str | BaseException") -> None:
        self._parts = [other for other in self._parts if other is not part]
        self._due_ms.pop(part, None)
        self._report(type(part).__name__, fault)
        try:
            part.off()
        except (Exception, SystemExit):
            pass  # its first fault is the one to mend

    def _report(self, what: str, fault: "str | BaseException") -> None:
        self._hardware.store.log(fault, what + " is dropped: ")
