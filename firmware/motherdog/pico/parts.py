"""Loads the parts and calls their hooks. One that fails is logged and dropped, and she barks on."""

import gc
import os
import sys

from motherdog import Part, files
from motherdog.dog import ASLEEP, ROLLING
from motherdog.port import Port

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from motherdog.dog import Dog
    from motherdog.pico.hardware import Hardware

    News = list[tuple[Any, ...]]  # the name of each hook to call, and its arguments

EXTRAS = files.EXTRAS[1:]
SENSOR = "ColourSensor"  # her only part of her own
SLOWEST_PACES = 1.25  # a much longer gap between two barks would split the roll in two
BLAMELESS_MS = 50
LONG_PAST_MS = 1000
HUNG_TWICE = f"it has hung twice. Change extras.py, or delete {files.HANGS[1:]}."
RESERVE_BYTES = 4096  # room to tidy up in, should a part fill the heap


class Parts:
    def __init__(self, hardware: "Hardware", dog: "Dog") -> None:
        self.need_clocks = False
        self._hardware = hardware
        self._watchdog = hardware.watchdog
        self._dog = dog
        self._port = Part.dog = Port(
            dog, hardware.settings, hardware.store, hardware.clock.now_ms, hardware.sleep.wake
        )
        self._parts: list[Part] = []  # that have not been dropped
        self._due_ms: dict[Part, int | None] = {}
        self._made: list[tuple[Part, BaseException | None]] = []  # while they load
        self._guard: Any = None
        self._clashes: Any = None
        self._reserve: bytearray | None = None
        names = os.listdir("/")
        self._has_hung = files.HANGS[1:] in names
        self._load(SENSOR, _our_parts)
        self._ours = list(self._parts)
        self._extras_wait = EXTRAS in names
        slow_mark = self._extras_wait and hardware.store.read(files.SLOW)
        self._extras_slow = bool(slow_mark) and slow_mark == _checksum()

    def step(self, news: "News", now_ms: int) -> "tuple[int | None, ...]":
        """Tell them the news, step those that are due, and return their deadlines."""
        if self._extras_wait:
            if self._extras_slow and self._dog.state == ROLLING:
                return ()
            now_ms = self._load_extras(now_ms)
        while news:
            hook, *args = news.pop(0)
            for part in self._parts:
                if getattr(type(part), hook) is not getattr(Part, hook):
                    now_ms = self._call(part, now_ms, hook, *args)
            if hook == "on_state" and args[0] == ASLEEP:
                self._switch_off()
        self.need_clocks = False
        if self._dog.state == ASLEEP:
            return ()
        step_all, self._port.step_wanted = self._port.step_wanted, False
        for part in self._parts:
            due_ms = self._due_ms.get(part)
            if step_all or (due_ms is not None and due_ms <= now_ms):
                now_ms = self._call(part, now_ms, "step", now_ms)
        clocks_ms = self._port.clocks_until_ms
        self.need_clocks = now_ms < clocks_ms
        return tuple(self._due_ms.values()) + (clocks_ms if self.need_clocks else None,)

    def on_memory_error(self) -> None:
        """Any of the family's code may have filled the heap, so all of it goes."""
        if self._reserve is not None:
            self._reserve = None
            gc.collect()
            for part in self._parts:
                if part not in self._ours:
                    self._drop(part)
            sys.modules.pop("extras", None)
            self._log(EXTRAS, "she ran out of memory. Look for a list that keeps growing.")

    def close(self) -> None:
        self._switch_off()
        if self._guard:
            self._guard.remove()
        sys.modules.pop("extras", None)  # so that the next start has new ones

    # Loading

    def _load_extras(self, start_ms: int) -> int:
        """Return the time when it is done."""
        hardware = self._hardware
        self._extras_wait, self._reserve = False, bytearray(RESERVE_BYTES)
        self._load(EXTRAS, self._familys_parts)
        now_ms = hardware.clock.now_ms()
        if now_ms - start_ms > hardware.settings.pace_ms // 2:
            hardware.store.write_later(files.SLOW, _checksum())
        return now_ms

    def _familys_parts(self) -> object:
        from motherdog.pico.clashes import Clashes
        from motherdog.pico.pin_guard import PinGuard

        hardware = self._hardware
        self._clashes = Clashes(hardware.store.log)
        self._guard = PinGuard(hardware.settings, hardware.board_led.give_away, self._clashes)
        import extras  # type: ignore[import-not-found,unused-ignore]

        return getattr(extras, "PARTS", None)

    def _load(self, what: str, make_parts: "Callable[[], object]") -> None:
        if self._left_out(what):
            self._log(what, HUNG_TWICE)
            return
        listed: Any = ()
        self._watchdog.suspect, Part._on_new = what, self._on_new
        try:
            named = make_parts()
            if isinstance(named, (list, tuple)):
                listed = [each() if _is_part_class(each) else each for each in named]
            else:
                self._log(what, "it has no list of parts. End it with: PARTS = [Tail]")
        except (Exception, SystemExit) as error:
            self._log(what, error)
        finally:
            made, self._made, Part._on_new = self._made, [], None
        for part in listed:
            if not isinstance(part, Part):
                fix = "it is no Part. Write `class Tail(Part):` and `PARTS = [Tail]`."
                self._log(getattr(part, "__name__", type(part).__name__), fix)
            elif self._left_out(type(part).__name__):
                self._log(type(part).__name__, HUNG_TWICE)  # even its `off` may be the hang
            elif part not in self._parts:
                self._parts.append(part)
                self._due_ms[part] = 0
        for part, failure in made:
            if part not in listed:
                self._drop(part, "it is not in the last PARTS list. Add it." if listed else None)
            elif failure and part in self._parts:
                self._drop(part, failure)
        self._watchdog.suspect = ""

    def _on_new(self, part: Part) -> None:
        """Catch what its `__init__` is about to raise.

        `PARTS = [Tail(), Collar()]` is one statement, so a tail that fails would take the collar
        with it.
        """
        kind: Any = type(part)
        init = kind.__init__

        def guarded_init(part: Part, *args: object, **options: object) -> None:
            kind.__init__, Part._on_new, failure = init, None, None
            try:
                self._watched(part, "__init__", args, options)
            except (Exception, SystemExit) as error:
                failure = error
            self._made.append((part, failure))
            Part._on_new = self._on_new

        kind.__init__ = guarded_init

    def _left_out(self, name: str) -> bool:
        if not self._has_hung:
            return False
        from motherdog.pico.hangs import left_out

        return left_out(name)

    # Calling

    def _switch_off(self) -> None:
        for part in self._parts:
            self._call(part, self._hardware.clock.now_ms(), "off")

    def _call(self, part: Part, start_ms: int, hook: str, *args: object) -> int:
        """Return the time when it is done."""
        if part not in self._due_ms:
            return start_ms  # dropped a moment ago
        self._watchdog.suspect = type(part).__name__
        try:
            answer = self._watched(part, hook, args, {})
            self._due_ms[part] = self._checked(part, answer, start_ms) if hook == "step" else 0
        except (Exception, SystemExit) as error:
            if isinstance(error, MemoryError):
                self.on_memory_error()
            if part in self._due_ms:
                self._drop(part, error)
        now_ms, sounds = self._hardware.clock.now_ms(), self._dog.sounds
        if now_ms - start_ms > BLAMELESS_MS and part in self._due_ms:
            # Between two barks, the time that all the parts take adds up.
            since_ms = (
                sounds.started_ms if self._dog.state == ROLLING and sounds.waiting else start_ms
            )
            if now_ms - since_ms > SLOWEST_PACES * self._hardware.settings.pace_ms:
                self._drop(part, f"{hook} kept her waiting. To wait, return a time from step.")
        self._watchdog.suspect = ""
        return now_ms

    def _watched(self, part: Part, hook: str, args: "Any", options: "Any") -> object:
        """Call a hook, and see whether it has got in another part's way."""
        clashes = self._clashes
        if clashes:
            clashes.before_call()
        answer = getattr(part, hook)(*args, **options)
        if clashes:
            clashes.after_call(part, hook == "__init__")
        return answer

    def _checked(self, part: Part, due_ms: object, now_ms: int) -> "int | None":
        if due_ms is None:
            return None
        if not isinstance(due_ms, (int, float)):
            raise TypeError("step must return a time in ms, or None")
        if 0 < due_ms < now_ms - LONG_PAST_MS:
            fix = "so she cannot sleep. To wait, return now_ms + 500 and not 500."
            self._hardware.store.log(f"{type(part).__name__}.step returns a time long past, {fix}")
        return int(due_ms)

    def _drop(self, part: Part, fault: "str | BaseException | None" = None) -> None:
        self._parts = [other for other in self._parts if other is not part]
        self._due_ms.pop(part, None)
        if self._clashes:
            self._clashes.forget(part)
        if fault:
            self._log(type(part).__name__, fault)
        try:
            part.off()
        except (Exception, SystemExit):
            pass  # its first fault is the one to mend

    def _log(self, what: str, fault: "str | BaseException") -> None:
        if what == SENSOR and not isinstance(fault, str):
            self._hardware.store.log_bug(fault, what + " is dropped: ")
        else:
            self._hardware.store.log(fault, what + " is dropped: ")


def _is_part_class(thing: object) -> bool:
    return isinstance(thing, type) and issubclass(thing, Part)


def _our_parts() -> "list[type[Part]]":
    from motherdog.pico.colour_sensor import ColourSensor

    return [ColourSensor]


def _checksum() -> bytes:
    from motherdog.pico.hangs import checksum

    return checksum()
