"""Ends a loop that never calls the hardware.

Such a loop takes no virtual time, so only a second thread, with the host's own clock, can see it.
"""

import sys
import time

from motherdog_tools.virtual.timeline import Hang

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from motherdog_tools.virtual.chip.cpu import Cpu

PATIENCE_S = 1  # This much of the host's CPU time is about a minute of a Pico's.
_LOOK_S = 0.05
_BUSY_S = _LOOK_S / 10
_WEIGHING_SHARE = 0.2  # Weighing her heap is our work, but a loop may cause it without end.
_IDLE_LOOKS = 4  # After this many, somebody must be sitting at a debugger's prompt.

_time: "Any" = time
_cpu_s = _time.process_time if hasattr(time, "process_time") else getattr(time, "clock", None)
watched: "dict[int, Cpu]" = {}  # Each key is the thread that is running that processor's firmware.
_threads: "list[Any]" = []


def keep_watch(stop: "Callable[[int], None]") -> None:
    """This never returns. `stop` must raise an exception in the thread that it is given."""
    assert _cpu_s is not None
    seen: dict[int, int] = {}
    stuck_s, idle_looks, before_s = 0.0, 0, _cpu_s()
    while True:
        time.sleep(_LOOK_S)
        busy_s, before_s = _cpu_s() - before_s, _cpu_s()
        chips = watched.copy()
        now = {thread: chip.timeline.now_us for thread, chip in chips.items()}
        idle_looks = idle_looks + 1 if busy_s < _BUSY_S else 0
        if now != seen or not now or idle_looks >= _IDLE_LOOKS:
            seen, stuck_s = now, 0
        elif not idle_looks:
            weighing = any(chip.pico.heap.weighing for chip in chips.values())
            busy_s = min(busy_s, 2 * _LOOK_S)  # A longer gap is the host collecting garbage.
            stuck_s += busy_s * (_WEIGHING_SHARE if weighing else 1)
            # This repeats at each look, in case a bare `except` caught it.
            if stuck_s >= PATIENCE_S:
                for thread, chip in chips.items():
                    chip.hung = True
                    stop(thread)


def this_thread() -> int:
    """On CPython this also starts the watch. On MicroPython, job.py does."""
    if sys.implementation.name == "micropython":
        return 0
    import threading

    if not (_threads and _threads[-1].is_alive()):  # A fork leaves it behind.
        _threads.append(threading.Thread(target=keep_watch, args=(_raise_in,), daemon=True))
        _threads[-1].start()
    return threading.get_ident()


def _raise_in(thread: int) -> None:
    import ctypes

    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Hang))
