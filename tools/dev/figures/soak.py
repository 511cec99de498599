"""A million awkward presses. What is heard must be what she rolled, once for each press."""

import random
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

from dev.figure import Figure
from motherdog import files
from motherdog_tools.host.progress import progress
from motherdog_tools.image.assembly import flash_image
from motherdog_tools.virtual.chip.cpu import DOZING
from motherdog_tools.virtual.quirks import Quirks
from motherdog_tools.virtual.runtime.ticks import TICKS_PERIOD
from motherdog_tools.virtual.toy import PICOS, Toy

RUNS, PRESSES_PER_RUN = 200, 5000
LATEST_ANSWER_US = 600_000

# This makes the firmware print each roll, to compare with what the pins play.
_TELLTALE = b"""
_roll = roll
def roll(*args):
    count = _roll(*args)
    print(count)
    return count
"""


class Soak:
    def __init__(self, seed: int) -> None:
        self.tally: Counter[str] = Counter()
        self._chance = random.Random(seed)
        flash = flash_image()
        flash[f"{files.PACKAGE}/roll.py"] += _TELLTALE
        quirks = Quirks(
            PICOS[seed % len(PICOS)],
            latch=seed // len(PICOS) % 2 == 0,
            endless_cells=True,
            # Her tick counter wraps round soon after every start.
            first_tick_ms=TICKS_PERIOD - self._chance.randrange(2000, 30_000),
        )
        self._toy = Toy(flash, seed, quirks)
        self._pressed_us = 0
        self._calls_until_fault = 0

    def _next_press_us(self) -> int:
        toy, chance = self._toy, self._chance
        luck = chance.random()
        if luck < 0.005:
            self.tally["at switching off"] += 1
            idle_us: int = toy.settings.idle_minutes * 60_000_000
            return self._pressed_us + idle_us + chance.randint(-5000, 40_000)
        if luck < 0.2 and toy.chip is not None and toy.chip.state == DOZING:
            self.tally["at sleep entry"] += 1  # She wakes by herself then, and dozes off again.
            return toy.chip.wake_us + chance.randint(-200, 3000)
        return toy.timeline.now_us + chance.randint(0, 500_000)

    def _fail_soon(self) -> None:
        toy = self._toy
        if toy.interpreter is not None and "loop" in toy.interpreter.main:
            self._calls_until_fault -= 1
        if self._calls_until_fault <= 0:
            toy.pico.sabotage = None
            self.tally["faults"] += 1
            raise self._chance.choice((MemoryError, OSError, ValueError))("injected")

    def _press(self, _: None) -> None:
        self._toy.hand.press(self._chance.randint(30, 400), worn=self._chance.random() < 0.01)

    def turn(self) -> None:
        toy = self._toy
        self._pressed_us = self._next_press_us()
        toy.timeline.at(self._pressed_us, self._press)
        if self._chance.random() < 0.05:
            self._calls_until_fault = self._chance.randint(1, 80)
            toy.pico.sabotage = self._fail_soon
        toy.run_until(self._pressed_us + LATEST_ANSWER_US)
        answered = toy.ear.last_bark_us > self._pressed_us
        while toy.timeline.now_us < toy.ear.last_bark_us + toy.ear.rest_us:
            toy.run_until(toy.ear.last_bark_us + toy.ear.rest_us)

        heard, rolled = toy.ear.rolls, [int(line) for line in toy.console if line.isdigit()]
        spoiled = any(event in ("noise", "cut") for _, event, _ in toy.events)
        toy.crashes.take("injected")
        self.tally["presses"] += 1
        self.tally["crashed"] += len(toy.crashes.take(""))
        self.tally["lost"] += not (answered and heard)
        self.tally["doubled"] += len(heard) > 1
        self.tally["miscounted"] += heard != rolled or spoiled
        for record in (toy.events, toy.console, toy.ear.rolls):
            record.clear()


def soak(seed: int, presses: int = PRESSES_PER_RUN) -> Counter[str]:
    run = Soak(seed)
    for _ in range(presses):
        run.turn()
    return run.tally


def figures() -> Iterator[Figure]:
    total: Counter[str] = Counter()
    with ProcessPoolExecutor() as pool, progress(RUNS * PRESSES_PER_RUN, " presses") as bar:
        for tally in pool.map(soak, range(RUNS)):
            total.update(tally)
            bar.update(tally["presses"])
    wrong = ("lost", "doubled", "miscounted", "crashed")
    yield Figure(
        f"{total['presses']:,} awkward presses",
        ", ".join(f"{total[kind]} {kind}" for kind in wrong),
        "simulated",
        "none",
        not any(total[kind] for kind in wrong),
        f"All bounce, and 1% are worn. {total['at sleep entry']:,} are aimed at sleep entry and "
        f"{total['at switching off']:,} at switching off, and {total['faults']:,} exceptions are "
        "raised from random calls to the hardware. The ticks wrap soon after each start. All four "
        "boards, with and without the latch.",
    )
