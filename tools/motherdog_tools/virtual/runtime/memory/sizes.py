"""What objects take in the heap of a 32-bit MicroPython. The layouts are those of py/obj*.h."""

from array import array
from collections import deque

from motherdog_tools.virtual.runtime.memory.referents import attributes, captured, storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    # A survey holds the text to put in at each offset, the size of the code, its names, and its
    # literals' lengths.
    Survey = tuple[list[tuple[int, str]], int, list[str], list[int]]

CHECKER = "__heap__"  # The heap has this name among her globals.
BLOCK = 16  # The heap is handed out in these (py/gc.c). Most objects have one as their header.
LONG_TEXT = 11  # The compiler keeps a shorter string among the names, once for all modules.
BUFFERS = (bytes, bytearray, array, memoryview)
COLLECTIONS = (list, tuple, dict, set, frozenset, deque)
_SMALL_INT = 1 << 30
# Besides its text, a name has a pointer, a length, a hash and a closing zero (py/qstr.c).
_NAME_BYTES = 7
_CLASS_BYTES = 64
_CALLABLES = ("function", "closure", "method", "bound_method", "generator", "coroutine")
_WRAPPERS = ("property", "staticmethod", "classmethod")
# A hash table fills completely, and then grows to the next of these (py/map.c).
_TABLES = (0, 2, 4, 6, 8, 10, 12, 17, 23, 29, 37, 47, 59, 73, 97, 127, 167, 223, 293, 389, 521)
_LARGE_TABLES = (691, 919, 1223, 1627, 2161, 3229, 4831, 7243, 10861, 16273, 24407, 36607)
_ALL_TABLES = _TABLES + _LARGE_TABLES


def _blocks(size: int) -> int:
    return (size + BLOCK - 1) & -BLOCK


def _table(count: int, slot_bytes: int = 8) -> int:
    for slots in _ALL_TABLES:
        if slots >= count:
            return BLOCK + _blocks(slots * slot_bytes)
    return BLOCK + _blocks(count * slot_bytes)


def _data_bytes(buffer: "Any") -> int:
    if isinstance(buffer, (bytes, bytearray)):
        return _blocks(len(buffer))
    return _blocks(len(buffer) * min(4, memoryview(buffer).itemsize))  # A host's `long` has 8.


def own_bytes(thing: "Any") -> int:
    """Leave out what it points to, and a list's spare slots, which cannot be seen."""
    kind = type(thing)
    if kind is str:
        return BLOCK + _blocks(len(thing) + 1) if len(thing) > 1 else 0
    if kind is tuple:
        return _blocks(8 + 4 * len(thing)) if thing else 0
    if kind is list or kind is deque:
        return BLOCK + _blocks(4 * len(thing) or 1)
    if kind is dict:
        return _table(len(thing))
    if kind is set or kind is frozenset:
        return _table(len(thing), 4)
    if kind is not memoryview and kind in BUFFERS:
        return BLOCK + _data_bytes(thing)
    return BLOCK


class Code:
    """The modules that have been loaded. Anything of another module's is the simulator's."""

    def __init__(self) -> None:
        # The id of each module's globals maps to those globals and their size.
        self.modules: dict[int, tuple[dict[str, Any], int]] = {}
        self._module_names: set[str] = set()
        self._names: set[str] = set()
        self._literals: list[int] = []

    def add(
        self, namespace: "dict[str, Any]", size: int, names: "list[str]", literals: "list[int]"
    ) -> None:
        self.modules[id(namespace)] = (namespace, size)
        self._module_names.add(namespace["__name__"])
        self._names.update(names)
        self._literals += literals

    def names_bytes(self) -> int:
        """Names are never freed."""
        return sum(map(len, self._names)) + _NAME_BYTES * len(self._names)

    def weigh(self, *roots: "list[Any]") -> "Iterator[int]":
        """For each list, yield the size of all that it and those before it reach."""
        total = 0
        # Keeping each object keeps its id from being used again. MicroPython searches a large
        # dict slowly, so there is one for each page of the host's memory.
        seen: dict[int, dict[int, object]] = {}
        buffers: dict[int, int] = {}
        literals = list(self._literals)
        for waiting in roots:
            while waiting:
                thing = waiting.pop()
                kind = type(thing)
                if kind is int and -_SMALL_INT <= thing < _SMALL_INT:
                    continue
                page = seen.setdefault(id(thing) >> 12, {})
                if thing is None or kind is bool or id(thing) in page:
                    continue
                page[id(thing)] = thing
                if kind is str and thing in self._names:
                    continue
                if (kind is str or kind is bytes) and len(thing) in literals:
                    literals.remove(len(thing))  # It is taken for that literal, which is code.
                elif kind in BUFFERS:
                    key, whole = storage(thing)
                    buffers[key] = max(buffers.get(key, 0), _data_bytes(whole))
                    total += BLOCK
                else:
                    total += self._open(thing, kind, waiting)
            yield total + sum(buffers.values())

    def _open(self, thing: "Any", kind: type, waiting: "list[Any]") -> int:
        """Return its own size, and add what it points to."""
        if kind is str or kind is float:
            return own_bytes(thing)
        if kind is int:
            return 2 * BLOCK
        if kind is dict and id(thing) in self.modules:
            return self.modules[id(thing)][1] + _members(thing, waiting)
        if kind is dict:
            if "__name__" not in thing:  # If it is, these are the globals of one of our functions.
                waiting.extend(thing)
                waiting.extend(thing.values())
                return own_bytes(thing)
        elif kind in COLLECTIONS:
            waiting.extend(thing)
            return own_bytes(thing)
        elif kind.__name__ in _CALLABLES:
            waiting += captured(thing)
            return BLOCK
        elif kind is type:
            if self._is_hers(thing):
                waiting.extend(thing.__bases__)
                return _CLASS_BYTES + _members(thing.__dict__, waiting)
        elif isinstance(thing, (tuple, list, dict)):  # It is a namedtuple, or another subclass.
            waiting += [base(thing) for base in (tuple, list, dict) if isinstance(thing, base)]
        elif self._is_hers(kind):
            values = attributes(thing)
            waiting += values + [kind]
            return 0 if len(values) == 1 and type(values[0]) is dict else _table(len(values))
        elif kind.__name__ == "FrameBuffer":
            waiting.append(thing._frame_spec)
        elif kind.__name__ == "SourceModule":
            waiting.append(thing._globals)
        return 2 * BLOCK * (kind.__name__ in _WRAPPERS)

    def _is_hers(self, kind: type) -> bool:
        return getattr(kind, "__module__", None) in self._module_names


def _members(namespace: "Any", waiting: "list[Any]") -> int:
    """Weigh a module's or class's members, but not what only CPython keeps, such as docstrings."""
    members = [
        value
        for name, value in namespace.items()
        if name[:2] != "__" or type(value).__name__ in _CALLABLES
    ]
    waiting += members
    return _table(len(members))
