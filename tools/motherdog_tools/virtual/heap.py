"""A MicroPython program: plays a job's presses in a Pico W's heap, and prints how it fares.

All that is allocated from her first line on counts as hers.
"""

import builtins
import gc
import json
import sys

from motherdog_tools.virtual.job import read_order
from motherdog_tools.virtual.runtime.interpreter import Interpreter
from motherdog_tools.virtual.runtime.modules import host_import
from motherdog_tools.virtual.script import wait_until_quiet
from motherdog_tools.virtual.timeline import Pause
from motherdog_tools.virtual.toy import Quirks, Toy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from motherdog_tools.virtual.chip.chip import Chip

HEAP_BYTES = 190 * 1024
CHECKS = 10
_gc: "Any" = gc  # MicroPython's, which CPython's types do not describe
_ballast: "list[Any]" = [None]


class BytecodeInterpreter(Interpreter):
    """Leaves her package to MicroPython's own importer, from a folder of .mpy files.

    Her heap is then as on a flashed Pico. It takes over the process, so there can be only one.
    """

    def __init__(self, chip: "Chip", folder: str) -> None:
        super().__init__(chip)
        for name in list(sys.modules):
            if name.split(".")[0] == "motherdog":
                del sys.modules[name]
        sys.path.insert(0, folder)
        self.modules["gc"] = gc
        for name in ("machine", "os", "rp2", "sys", "time"):
            self.built_ins.find(name)  # now, because a Pico has these in its flash
        builtins.open = self.built_ins.flash.open  # type: ignore[assignment]

    def _import(self, name: str, *args: "Any") -> object:
        if name.split(".")[0] == "motherdog":
            return host_import(name, None, None, args[2] if args else None)
        return super()._import(name, *args)


def grow_name_table() -> None:
    """The table of names doubles when it fills. With the virtual Pico's names in it, a doubling
    would cost her several times what her own names need, so get it over with."""
    for number in range(10_000):
        before = _gc.mem_alloc()
        hasattr(None, f"name{number}")
        if _gc.mem_alloc() > before + 8192:
            return


def leave_only(reserve: "list[None]") -> None:
    """Fill the heap, and then free the reserve."""
    gc.collect()
    for size in (8192, 512, 32):
        try:
            while True:
                _ballast[0] = (_ballast[0], bytearray(size))
        except MemoryError:
            pass
    reserve.clear()
    gc.collect()


def largest_block() -> int:
    """To the nearest kilobyte."""
    for kilobytes in range(_gc.mem_free() // 1024, 0, -1):
        try:
            bytearray(kilobytes * 1024)
        except MemoryError:
            continue
        return kilobytes * 1024
    return 0


def play(toy: Toy, presses: int) -> int:
    """Return the rolls, and forget them: the record is not hers."""
    rolls = 0
    for _ in range(presses):
        toy.hand.play(1, toy.timeline.now_us)
        for _ in wait_until_quiet(toy):
            pass
        rolls += len(toy.ear.rolls)
        toy.events.clear()
        toy.ear.rolls.clear()
        toy.ear.starts_us.clear()
    return rolls


def main(path: str) -> None:
    reserve = [None] * (HEAP_BYTES // 8)  # clearing a list frees it, whatever still points to it
    job, files = read_order(path)
    toy = Toy(files, job["seed"], Quirks(starts_off=True, **job["quirks"]))
    toy.ear.weigh_all()
    toy.usb(True, computer=False)  # this builds the virtual chip, and runs nothing yet
    assert toy.chip is not None
    toy.interpreter = BytecodeInterpreter(toy.chip, job["bytecode"])
    grow_name_table()
    leave_only(reserve)
    before = _gc.mem_alloc()
    try:
        toy.interpreter.run_main()
    except Pause:
        toy.usb(False)
    toy.run_until(toy.timeline.now_us + 1_000_000)
    for _ in range(CHECKS):
        rolls = play(toy, job["presses"] // CHECKS)
        gc.collect()
        used = _gc.mem_alloc() - before
        print(json.dumps({"answer": {"rolls": rolls, "used": used, "largest": largest_block()}}))
    print('{"answer": null}')


if __name__ == "__main__":
    main(sys.argv[1])
