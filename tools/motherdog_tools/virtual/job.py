"""One simulation, asked and answered in plain data so that any runtime can do it.

As a MicroPython program, it reads its order from a JSON file. Then it takes one call on each line
of standard input, and prints each answer as a line of JSON.
"""

import json
import sys
from binascii import hexlify

from motherdog_tools.virtual.faults import tells_of
from motherdog_tools.virtual.parts.analyser import Analyser
from motherdog_tools.virtual.parts.colour.colour_sensor import PLUG
from motherdog_tools.virtual.promises import Monitor
from motherdog_tools.virtual.quirks import Quirks
from motherdog_tools.virtual.runtime import sentry
from motherdog_tools.virtual.runtime.memory import heap
from motherdog_tools.virtual.script import Script, perform
from motherdog_tools.virtual.timeline import Misuse
from motherdog_tools.virtual.toy import Toy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

    from motherdog_tools.virtual.script import Action
    from motherdog_tools.virtual.toy import Accessory

_FINDING_US = 3_000_000  # She needs this long to notice a sensor.


class Job:
    def __init__(
        self,
        order: "dict[str, Any]",
        files: "dict[str, bytes]",
        accessories: "Iterable[Accessory]" = (),
        make_toy: "Callable[..., Toy]" = Toy,
    ) -> None:
        """The order has a `seed` and `quirks`, and may set `tape`, `chart`, `pins` and `strict`."""
        self._analyser = Analyser()
        attached = list(accessories) + [self._analyser] * bool(order.get("pins"))
        self._toy = toy = make_toy(files, order["seed"], Quirks(**order["quirks"]), attached)
        toy.loudspeaker.tape = [] if order.get("tape") else None
        toy.supply.chart = [] if order.get("chart") else None
        toy.supply.plot()
        self._monitor = Monitor(toy) if order.get("strict") else None
        self._events_told = 0

    # A whole scenario

    def start(self, actions: "Sequence[Action]", presses: int) -> None:
        self._script = Script(self._toy, actions, presses)
        self._steps = self._script.run()

    def go_on(self) -> "dict[str, Any]":
        """Return what has happened since the last call. The final answer also has `end_us`."""
        toy, script = self._toy, self._script
        going = next(self._steps, False) is None
        events = toy.events[self._events_told :]
        news = {"events": events, "done": script.progress()}
        breach = self._monitor.check(events) if self._monitor else None
        if not script.looks_back:
            toy.events.clear()
        self._events_told = len(toy.events)
        if not going:
            toy.supply.refresh()
            if self._monitor:
                script.failures += [(0, found) for found in [breach] + self.new_faults() if found]
            news.update(
                end_us=script.end_us,
                rolls=toy.ear.rolls if script.rolls_at_end is None else script.rolls_at_end,
                failures=script.failures,
            )
        return news

    # One thing at a time

    def wait(self, us: int) -> None:
        self._toy.run_until(self._toy.timeline.now_us + us)

    def wait_for_rest(self) -> None:
        toy = self._toy
        self.wait(toy.ear.rest_us)
        while toy.timeline.now_us < toy.ear.last_bark_us + toy.ear.rest_us:
            toy.run_until(toy.ear.last_bark_us + toy.ear.rest_us)

    def fit_sensor(self) -> None:
        if not self._toy.sensor.fitted:
            self._toy.sensor.set_state(PLUG)
            self.wait(_FINDING_US)

    def do(self, verb: str, args: "Sequence[Any]") -> "str | None":
        """If it is a check and it fails, return what was found instead."""
        found: list[str | None] = [None]
        self._toy.watch(lambda: found.append(perform(self._toy, verb, args)))
        return found[-1]

    def broken_promise(self) -> "str | None":
        assert self._monitor is not None
        events, self._events_told = self._toy.events[self._events_told :], len(self._toy.events)
        return self._monitor.check(events)

    # What was seen

    def new_faults(self) -> "list[str]":
        """List the faults that no `expect faults` has named, and that were not listed before.

        A crash is left out, because it is told with its traceback.
        """
        toy = self._toy
        faults = [fault for fault in toy.faults() if fault not in toy.named_faults]
        toy.named_faults.update(faults)
        return [
            "a fault that no `expect faults` names: " + fault
            for fault in faults
            if not any(tells_of(fault, traceback) for traceback in toy.crashes.tracebacks)
        ]

    def look(self, what: str) -> "Any":
        toy = self._toy
        return {
            "barks": lambda: toy.counts.get("bark", 0),
            "changes": lambda: self._analyser.changes,
            "charge_pc": toy.charge_pc,
            "chart": lambda: toy.supply.chart or [],
            "console": lambda: toy.console,
            "events": lambda: toy.events,
            "faults": toy.faults,
            "files": lambda: {path: _hex(data) for path, data in toy.files.items()},
            "heap_peak_bytes": lambda: toy.pico.heap.peak() if toy.pico.heap else None,
            "last_picture": toy.display.last_picture,
            "now_us": lambda: toy.timeline.now_us,
            "pack_mv": lambda: toy.supply.rest_mv,
            "picture": toy.display.picture,
            "rolls": lambda: toy.ear.rolls,
            "tape": self._tape,
        }[what]()

    def output(self, gpio: int) -> "Any":
        return self._toy.pico.wires[gpio].chips_signal()

    def unexpected_crashes(self) -> "tuple[list[tuple[int, str]], bool]":
        """Return those not yet given, and whether there have been too many to go on."""
        return self._toy.crashes.take(""), self._toy.crashes.too_many

    def _tape(self) -> "tuple[list[str], list[tuple[int, int, int, int]]]":
        """Return each different sound once, and the takes, which give their sound by number."""
        numbers: dict[bytes, int] = {}
        takes = [
            (time_us, rate_hz, period, numbers.setdefault(levels, len(numbers)))
            for time_us, rate_hz, period, levels in self._toy.loudspeaker.tape or ()
        ]
        return [_hex(levels) for levels in sorted(numbers, key=lambda key: numbers[key])], takes


def _hex(data: bytes) -> str:
    return hexlify(data).decode()


def read_order(path: str) -> "tuple[dict[str, Any], dict[str, bytes]]":
    with open(path) as text:
        order = json.load(text)
    files = {}
    with open(path + ".flash", "rb") as flash:
        for name, size in order["files"]:
            files[name] = flash.read(size)
    heap.surveys.update({files[name]: survey for name, survey in order["surveys"].items()})
    return order, files


def _say(**message: "Any") -> None:
    sys.stdout.write(json.dumps(message) + "\n")


def main(path: str) -> None:
    import _thread

    # No thread can raise an exception in another, so the caller is asked to send Ctrl-C.
    _thread.start_new_thread(sentry.keep_watch, (lambda _: _say(stuck=True),))
    job = Job(*read_order(path))
    _say(answer=None)
    for line in sys.stdin:
        method, args = json.loads(line)
        _say(answer=getattr(job, method)(*args))


if __name__ == "__main__":
    try:
        main(sys.argv[1])
    except Misuse as misuse:
        _say(misuse=str(misuse))
