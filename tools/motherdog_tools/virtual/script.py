"""Plays a parsed scenario, or a number of presses, on a toy."""

from motherdog_tools.virtual.fairness import ROLLS_PER_SIDE, unfairness
from motherdog_tools.virtual.parts.probe import FLOATING
from motherdog_tools.virtual.promises import broken_promise

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from motherdog_tools.virtual.toy import Toy

    # An action holds the time in ms, the line number, the verb, and the verb's arguments.
    Action = Sequence[Any]

FIRST_PRESS_US = 1_000_000
QUIET_US = 4_500_000  # She waits less than this to repeat, to warn, or to close the menu.
_SLICE_US = 600_000_000


def wait_until_quiet(toy: "Toy") -> "Iterator[None]":
    """Run until the hand has finished and she has been silent for a while, pausing often."""
    timeline, loudspeaker, hand = toy.timeline, toy.loudspeaker, toy.hand
    start_us = timeline.now_us
    while not toy.crashes.too_many:
        # Each press that is still to come takes at least her rest.
        busy_us = timeline.now_us + min(_SLICE_US, hand.presses_left * toy.ear.rest_us)
        if hand.presses_left or loudspeaker.stream is not None:
            end_us = max(busy_us, timeline.now_us + QUIET_US)
        else:
            end_us = max(start_us, hand.lifts_us, loudspeaker.silent_since_us) + QUIET_US
            if timeline.now_us >= end_us:
                return
        toy.run_until(end_us)
        yield


class Script:
    def __init__(self, toy: "Toy", actions: "Sequence[Action]", presses: int) -> None:
        """The presses follow the scenario's last line."""
        # Each failure holds a line number, and what was found instead.
        self.failures: list[tuple[int, str]] = []
        self.done = 0
        self.end_us = 0
        self.rolls_at_end: list[int] | None = None  # She runs on a little, to her next sleep.
        self.looks_back = any(tuple(action[2:4]) == ("expect", "promises") for action in actions)
        self._toy = toy
        self._actions = actions
        self._presses = presses

    def run(self) -> "Iterator[None]":
        """Yield now and then, so that the caller can take the events and show progress."""
        toy, actions = self._toy, self._actions
        last_us = actions[-1][0] * 1000 if actions else 0
        self._plan(0)
        while self.done < len(actions):
            # The time may be past the last line, if she hung as she started up.
            now_us = toy.timeline.now_us
            toy.run_until(max(now_us, min(last_us, max(toy.timeline.next_us, now_us + _SLICE_US))))
            yield
            if toy.crashes.too_many:
                self.end_us = toy.timeline.now_us
                return
        if actions and actions[-1][2] == "end":
            self.end_us = last_us
            return
        if actions and self._presses:
            yield from wait_until_quiet(toy)
        toy.hand.play(self._presses, max(FIRST_PRESS_US, toy.timeline.now_us))
        yield from wait_until_quiet(toy)
        self.end_us = toy.timeline.now_us

    def progress(self) -> int:
        """Count the lines and the presses that are done."""
        return self.done + len(self._toy.ear.rolls) * bool(self._presses)

    def _plan(self, index: int) -> None:
        if index < len(self._actions):
            self._toy.timeline.at(self._actions[index][0] * 1000, self._act, index)

    def _act(self, index: int) -> None:
        action = self._actions[index]
        self.done = index + 1
        self._plan(index + 1)
        if action[2] == "end":
            self.rolls_at_end = list(self._toy.ear.rolls)
        found = perform(self._toy, action[2], action[3:])
        if found is not None:
            self.failures.append((action[1], found))


def perform(toy: "Toy", verb: str, args: "Sequence[Any]") -> "str | None":
    """Do one action now. If it is a check and it fails, return what was found instead."""
    toy.story.append((toy.timeline.now_us, verb, args, toy.supply.used_pc(), toy.supply.rest_mv))
    if verb == "press":
        toy.hand.press(*args)
    elif verb in ("down", "up"):
        toy.hand.lean(verb == "down")
    elif verb == "spike":
        toy.hand.spike(*args)
    elif verb == "adc":
        toy.pico.wild_samples = args[0]
    elif verb == "battery":
        toy.fit_cells(*args)
    elif verb == "usb" and args[0] in ("suspend", "resume"):
        toy.suspend_usb(args[0] == "suspend")
    elif verb == "usb":
        toy.usb(*args)
    elif verb == "power" and args[0] == "cut":
        toy.cut_power()
    elif verb == "power":
        toy.switch(args[0] == "on")
    elif verb == "bone":
        toy.sensor.optics.show(*args)
    elif verb == "colour":
        toy.sensor.optics.show_counts(args)
    elif verb == "room":
        toy.sensor.optics.light_room(*args)
    elif verb == "sensor":
        toy.sensor.set_state(*args)
    elif verb == "interrupt":
        return None if toy.ctrl_c() else "no computer connected to her"
    elif verb == "pin":
        wire = toy.pico.wires[args[0]]
        wire.outside_mv = args[2]
        wire.drive(args[1])
    elif verb == "expect":
        return _check(toy, args[0], args[1:])
    elif verb not in ("end", "ticks"):  # The toy was built with its ticks set.
        raise ValueError(verb)
    return None


def _check(toy: "Toy", what: str, args: "Sequence[Any]") -> "str | None":
    if what == "promises":
        return broken_promise(toy)
    if what == "fair":
        rolls, sides = toy.ear.rolls, toy.settings.most_barks
        if len(rolls) < ROLLS_PER_SIDE * sides:
            fix = f"Put `press {ROLLS_PER_SIDE * sides} times`, or more, before it"
            return f"too few rolls to tell: {len(rolls)}. {fix}"
        return unfairness(rolls, sides)
    if what == "delay":
        return _wrong_delay(toy, *args)
    if what == "pin":
        signal = toy.pico.wires[args[0]].signal()
        shown = (
            ("low", "high")[signal] if isinstance(signal, int) else "pwm" if signal else FLOATING
        )
        return None if shown == args[1] else shown
    if what == "faults":
        faults = [fault for fault in toy.faults() if args[2] in fault.lower()]
        if not args[0] <= len(faults) <= args[1]:
            return ": ".join([str(len(faults))] + ["; ".join(faults)] * bool(faults))
        if faults:
            toy.crashes.take(args[2])
            toy.named_faults.update(faults)
        return None
    found = _observe(toy, what, *args[2:])
    if _within(found, args[0], args[1]):
        return None
    if what == "current":
        return f"{found}uA" if found < 1000 else f"{found / 1000:.2f}mA"
    if what == "printed":
        return f"it {found} times" + "".join(f". She last printed: {x}" for x in toy.console[-1:])
    return ("off", "on")[found] if what in ("power", "led", "usb") else str(found)


def _within(found: int, least: int, most: "int | None") -> bool:
    return least <= found and (most is None or found <= most)


def _wrong_delay(toy: "Toy", least_us: int, most_us: "int | None", presses: int) -> "str | None":
    """Each of the latest presses must have a roll of its own, in time."""
    starts_us = toy.ear.starts_us
    index = len(starts_us)
    for line in reversed(toy.story):
        if line[1] in ("press", "down"):
            press, later = f"the press at {line[0] // 1000} ms", index
            while index and starts_us[index - 1] >= line[0]:
                index -= 1
            if index == later:
                return "no roll for " + press
            delay_us = starts_us[index] - line[0]
            if not _within(delay_us, least_us, most_us):
                return f"{delay_us / 1000:.1f}ms, for {press}"
            presses -= 1
            if not presses:
                return None
    return "no press"


def _observe(toy: "Toy", what: str, text: str = "") -> int:
    if what == "current":
        return toy.supply.pack_ua()
    if what == "printed":
        return sum(" ".join(line.lower().split()).count(text) for line in toy.console)
    if what == "rolls":
        return len(toy.ear.rolls)
    if what == "last":
        return toy.ear.rolls[-1] if toy.ear.rolls else 0
    if what == "power":
        return int(toy.chip is not None)
    if what == "usb":
        return int(toy.chip is not None and toy.chip.usb.works())
    if what == "led":
        return int(toy.led.lit)
    return toy.counts.get("bark" if what == "barks" else what, 0)
