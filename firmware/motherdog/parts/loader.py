"""Makes the parts: first her own, and then those that extras.py lists."""

import os
import sys

from motherdog import Part, files
from motherdog.dog import ROLLING
from motherdog.parts.pin_guard import PinGuard
from motherdog.parts.port import Port
from motherdog.parts.runner import EXTRAS, EXTRAS_MODULE, SENSOR, Runner
from motherdog.recovery.hangs import checksum, left_out

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from motherdog.dog import Deadlines, Dog
    from motherdog.drivers.hardware import Hardware
    from motherdog.parts import Parts

_HUNG_TWICE = f"it has hung twice. Change extras.py, or delete {files.HANGS[1:]}."


class Loader:
    def __init__(self, hardware: "Hardware", dog: "Dog", parts: "Parts") -> None:
        self._hardware, self._dog, self._parts = hardware, dog, parts
        Part.dog = Port(dog, hardware, parts)
        self._runner = Runner(hardware, dog, Part.dog)
        self._made: list[tuple[Part, BaseException | None]] = []  # Each has what it raised, if any.
        self._guard: PinGuard | None = None
        names = os.listdir("/")
        self._has_hung = files.HANGS[1:] in names
        self._load(SENSOR, lambda: _parts_in("motherdog.bones.sensor"))
        self._extras_wait = EXTRAS in names
        slow_mark = self._extras_wait and hardware.store.read(files.SLOW)
        self._extras_are_slow = bool(slow_mark) and slow_mark == checksum()

    def step(self, now_ms: int) -> "Deadlines":
        if self._extras_wait:
            if self._extras_are_slow and self._dog.state == ROLLING:
                return ()
            now_ms = self._load_extras(now_ms)
        deadlines = self._runner.step(self._parts.news, now_ms)
        self._parts.keep_clocks = self._runner.keep_clocks
        return deadlines

    def on_memory_error(self) -> None:
        self._runner.on_memory_error()

    def close(self) -> None:
        self._runner.switch_off()
        if self._guard:
            self._guard.remove()
        sys.modules.pop(EXTRAS_MODULE, None)  # The next start then makes new parts.

    def _load_extras(self, start_ms: int) -> int:
        """Load extras.py, and return the time afterwards."""
        hardware, self._extras_wait = self._hardware, False
        self._runner.expect_the_familys_parts()
        self._load(EXTRAS, self._familys_parts)
        now_ms = hardware.clock.now_ms()
        if now_ms - start_ms > hardware.settings.pace_ms // 2:
            hardware.store.write_later(files.SLOW, checksum())
        return now_ms

    def _familys_parts(self) -> object:
        hardware = self._hardware
        self._guard = PinGuard(hardware.settings, hardware.board_led.give_away, hardware.store.log)
        self._runner.clashes = self._guard.clashes
        return _parts_in(EXTRAS_MODULE)

    def _load(self, what: str, list_parts: "Callable[[], object]") -> None:
        runner, watchdog = self._runner, self._hardware.watchdog
        if self._has_hung and left_out(what):
            runner.log(what, _HUNG_TWICE)
            return
        listed: Any = ()
        watchdog.suspect, Part._on_new = what, self._on_new
        try:
            named = list_parts()
            if isinstance(named, (list, tuple)):
                listed = [each() if _is_part_class(each) else each for each in named]
            else:
                runner.log(what, "it has no list of parts. End it with: PARTS = [Tail]")
        except (Exception, SystemExit) as error:
            runner.log(what, error)
        finally:
            made, self._made, Part._on_new = self._made, [], None
        for part in listed:
            self._admit(part)
        for part, failure in made:
            if part not in listed:
                runner.drop(part, "it is not in the last PARTS list. Add it." if listed else None)
            elif failure and runner.has(part):
                runner.drop(part, failure)
        watchdog.suspect = ""

    def _admit(self, part: object) -> None:
        name = type(part).__name__
        if not isinstance(part, Part):
            fix = "it is no Part. Write `class Tail(Part):` and `PARTS = [Tail]`."
            self._runner.log(getattr(part, "__name__", name), fix)
        elif self._has_hung and left_out(name):
            self._runner.log(name, _HUNG_TWICE)  # It is not switched off, since `off` may hang.
        else:
            self._runner.add(part)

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
                self._runner.watched_call(part, "__init__", args, options)
            except (Exception, SystemExit) as error:
                failure = error
            self._made.append((part, failure))
            Part._on_new = self._on_new

        kind.__init__ = guarded_init


def _parts_in(module: str) -> object:
    """Each module is loaded by itself, so that a mistake in one spares the other's parts."""
    __import__(module)
    return getattr(sys.modules[module], "PARTS", None)


def _is_part_class(thing: object) -> bool:
    return isinstance(thing, type) and issubclass(thing, Part)
