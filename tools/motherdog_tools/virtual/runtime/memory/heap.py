"""A Pico's heap: it raises MemoryError in the code that overfills it, and answers for `gc`.

Her code reports what it allocates, through calls that survey.py puts into it. As on a Pico, that
is only added up until the room seems to be used. Then all that she can still reach is weighed.
"""

import sys

from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.runtime.lacking import Module
from motherdog_tools.virtual.runtime.memory.referents import running_frames
from motherdog_tools.virtual.runtime.memory.sizes import BLOCK, COLLECTIONS, Code, own_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from motherdog_tools.virtual.chip.chip import Chip
    from motherdog_tools.virtual.runtime.memory.sizes import Survey

# MicroPython's heap is all the RAM that its own variables and its stack leave (ports/rp2/memmap*).
_RP2040_BYTES = 245_888  # MicroPython 1.27 reports this on the emulator.
_RP2350_BYTES = 498_000  # It has the same variables, in 256 KB more RAM with 4 KB more stack.
# The radio takes at least the pool and the 16 packet buffers in lwipopts_common.h.
_RADIO_BYTES = 22_000
_BOOT_BYTES = 4096  # It has mounted the file system before main.py starts.

_BIG_BYTES = 512  # A smaller object is most likely garbage, so it counts for little.
_SMALL_SHARE = 16
_PEAK_BYTES = 4096  # A larger object may make a peak, even if it is soon dropped.
_MANY_ITEMS = 16
_LEAST_ROOM = 512


surveys: "dict[bytes, Survey]" = {}  # MicroPython is given them by the CPython that starts it.


def with_checks(path: str, source: bytes) -> "tuple[str, Survey]":
    """Return the text to compile, in which each line keeps its number."""
    if sys.implementation.name == "micropython":
        found = surveys.get(source, ([], 0, [], []))
    else:
        from motherdog_tools.virtual.runtime.memory.survey import survey

        found = survey(path, source)
    pieces, start = [], 0
    for offset, text in found[0]:
        pieces += [source[start:offset].decode(), text]
        start = offset
    return "".join(pieces) + source[start:].decode(), found


class Heap:
    def __init__(self, chip: "Chip", modules: "dict[str, Any]") -> None:
        """It lasts for one power-up. `modules` is her `sys.modules`."""
        model, earlier = chip.model, chip.pico.heap
        self.size = _RP2350_BYTES if model.rp2350 else _RP2040_BYTES
        self.size -= _RADIO_BYTES * model.wireless
        self.weighing = False
        self._chip, self._modules = chip, modules
        self._code = Code()
        self._main: dict[str, Any] = {}
        self._room = self.size // 2  # This much may be allocated before the next weighing.
        self._limit = self.size
        self._loaded = 0
        self._harmless = _PEAK_BYTES  # An object of this size has made no new peak.
        self._after_big = False
        self._enabled, self._threshold = True, -1
        self._peak: int = earlier._peak if earlier else 0
        self._fullest: Heap | None = earlier._hand_over() if earlier else None
        chip.pico.heap = self

    def load(self, namespace: "dict[str, Any]", survey: "Survey") -> None:
        """Take the room for a module's code."""
        self._code.add(namespace, *survey[1:])
        self._main = self._main or namespace
        self._loaded += survey[1]
        self._room -= survey[1]
        self.lasting(namespace, None)

    # Her code calls these five. Each returns its first argument, or raises MemoryError.
    # The holder is what will keep the value, which may be a local that cannot be found otherwise.

    def count(self, count: "Any", _holder: None) -> "Any":
        """So many items are about to be made. The host must not try to make billions."""
        if type(count) is int and count > self.size:
            raise _failure(count)
        return count

    def made(self, value: "Any", holder: object) -> "Any":
        if type(value) is not int and value is not None:
            size = self._size_of(value)
            self._take(size if size >= _BIG_BYTES else size // _SMALL_SHARE, value, holder)
        return value

    def kept(self, value: "Any", holder: object) -> "Any":
        """A collection is about to take it."""
        kind = type(value)
        if kind is int and self._room > 0:  # These two come at each press, so they are made quick.
            self._room -= 4
        elif kind is tuple and self._room > 0 and len(value) <= 2:
            self._room -= 4 + BLOCK
        else:
            self._take(4 + self._size_of(value), value, holder)
        return value

    def lasting(self, value: "Any", holder: object) -> "Any":
        """It is made as a module loads. A later weighing will find it, which spares one now."""
        self._room -= own_bytes(value)
        if self._room < 0:
            self._check(0, value, holder)
        return value

    def added(self, value: "Any", holder: object) -> "Any":
        """It follows `+=`."""
        return value if type(value) is int or type(value) is float else self.kept(value, holder)

    def _size_of(self, value: "Any") -> int:
        """A collection is looked into only if it is long, or may hold something big."""
        try:
            if type(value) in COLLECTIONS and (self._after_big or len(value) >= _MANY_ITEMS):
                self._after_big = False
                return sum(self._code.weigh([value]))
            return own_bytes(value)
        except MemoryError:
            return 0  # This is a hard interrupt, in which the host's own heap is locked.

    def _take(self, size: int, value: object, holder: object) -> None:
        self._room -= size
        if size > _PEAK_BYTES:
            self._after_big = True
        if self._room < 0 or size > self._harmless:
            self._check(size, value, holder)

    def _check(self, size: int, value: object, holder: object) -> None:
        try:
            before, after = self._weigh(holder, value)
        except MemoryError:
            return  # The host's own heap is locked in a hard interrupt.
        failed = after > self._limit
        if failed or after <= self.size:
            # A leak may be found a little late. What is then over must not fail her tidying up.
            self._limit = max(self.size, before)
        in_use = before if failed else after
        self._harmless = _PEAK_BYTES if in_use > self._peak or failed else max(size, self._harmless)
        self._room = max(_LEAST_ROOM, (self._limit - in_use) // 2)
        self._peak = max(self._peak, min(self.size, in_use))
        if failed:
            raise _failure(max(BLOCK, after - before - BLOCK))

    def _weigh(self, holder: object = None, value: object = None) -> "tuple[int, int]":
        """Return what is in use without the value, and with it."""
        roots = [self._main, holder] + list(self._modules.values())
        for frame in running_frames():
            if id(frame.f_globals) in self._code.modules and frame.f_locals is not frame.f_globals:
                roots.extend(frame.f_locals.values())
        self.weighing = True
        try:
            before, after = self._code.weigh(roots, [value])
        finally:
            self.weighing = False
        fixed = _BOOT_BYTES + self._code.names_bytes()
        return fixed + before, fixed + after

    # What she has used

    def used(self) -> int:
        used = min(self.size, self._weigh()[0])
        self._peak = max(self._peak, used)
        return used

    def peak(self) -> int:
        """Return the most that was in use, in this power-up or an earlier one."""
        self.used()
        return max(self._peak, self._fullest.used() if self._fullest else 0)

    def _hand_over(self) -> "Heap":
        """Return the power-up that has loaded most. It is weighed only if the peak is wanted."""
        fullest, self._fullest = self._fullest, None
        return fullest if fullest and fullest._loaded > self._loaded else self

    # The built-in modules

    def gc_module(self) -> Module:
        """There is never any garbage, so the settings are only remembered."""

        def threshold(*amount: int) -> "int | None":
            if not amount:
                return self._threshold
            self._threshold = -1 if amount[0] < 0 else amount[0] & -BLOCK
            return None

        return Module(
            "gc",
            collect=lambda: self._chip.pass_time(costs.COLLECT_US),
            disable=lambda: setattr(self, "_enabled", False),
            enable=lambda: setattr(self, "_enabled", True),
            isenabled=lambda: self._enabled,
            mem_alloc=self._mem_alloc,
            mem_free=lambda: self.size - self._mem_alloc(),
            threshold=threshold,
        )

    def mem_info(self) -> str:
        used = self._mem_alloc()
        return f"GC: total: {self.size}, used: {used}, free: {self.size - used}"

    def _mem_alloc(self) -> int:
        self._chip.spend(costs.CALL_US)
        return self.used()


def _failure(size: int) -> MemoryError:
    return MemoryError(f"memory allocation failed, allocating {size} bytes")
