"""Plays random stories against her promises, on every core, and shrinks the first that fails.

The stories are numbered, and the lowest that fails is the finding. Nothing here reads a clock, so
neither the cores nor their load can change it.
"""

import multiprocessing
import os
import re
import signal
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace

from motherdog_tools.host.progress import progress
from motherdog_tools.sim import scenario, suite
from motherdog_tools.sim.bench import Bench
from motherdog_tools.sim.stories import Story, Teller
from motherdog_tools.virtual.chip.crashes import HANG

MAX_JOBS = 61  # Windows cannot wait for more processes than this.
SHRINKING_STEPS = 10_000  # Each try costs a step for each of its actions.
_STEPS_PER_TRY = 30
_STEPS_PER_HANG = 1000  # A hang takes seconds to tell from slow code.
_LATCHLESS_ONE_IN = 4
_STORIES_PER_JOB = 50  # Fewer are over before another process has started.
_QUEUED_PER_JOB = 100  # The queue keeps the other jobs busy through a long story.


@dataclass(frozen=True)
class Finding:
    text: str  # This is the story, written as a scenario.
    result: suite.Result


class _Player:
    def __init__(self, bench: Bench, seed: int, name: str) -> None:
        """The latch is optional, and hides how she sleeps. So unless the tester has said how she
        is wired, some stories go without it."""
        self._seed, self._name = seed, name
        self._tellers = [Teller(bench)] * _LATCHLESS_ONE_IN
        if bench.build is None and bench.wiring is None:
            self._tellers[-1] = Teller(replace(bench, no_latch=True))

    def story(self, number: int) -> Story:
        return self._teller(number).tell(self._seed, number)[0]

    def play(self, number: int, instead: Story | None = None) -> Finding:
        """Play the story of this number, or another on its toy."""
        teller = self._teller(number)
        story, toy_seed = teller.tell(self._seed, number)
        text = teller.write(story if instead is None else instead, toy_seed)
        parsed = scenario.parse(text, self._name)
        return Finding(text, suite.run(teller.bench, parsed, None, events=False, quiet=True))

    def fails(self, number: int) -> bool:
        return bool(self.play(number).result.failures)

    def _teller(self, number: int) -> Teller:
        return self._tellers[number % _LATCHLESS_ONE_IN]


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return min(MAX_JOBS, len(usable(0)) if usable else os.cpu_count() or 1)


def search(
    bench: Bench, runs: int, seed: int, name: str, jobs: int | None = None
) -> Finding | None:
    """Return the first failing story, shrunk. `name` is the file that it will be."""
    player = _Player(bench, seed, name)
    jobs = min(runs, jobs or min(cores(), 1 + runs // _STORIES_PER_JOB))
    if jobs == 1:
        verdicts = (player.fails(number) for number in range(runs))
    else:
        verdicts = _in_parallel((replace(bench), seed, name), runs, jobs)
    with progress(runs, " stories") as bar:
        with closing(verdicts):
            number = 0
            while number < runs and not next(verdicts):
                number += 1
                bar.update()
        if number == runs:
            return None
        bar.set_description("found one; shrinking it")
        return _shrink(player, number)


_workers_player: list[_Player] = []


def _start_worker(bench: Bench, seed: int, name: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent alone answers Ctrl-C.
    _workers_player.append(_Player(bench, seed, name))


def _fails(number: int) -> bool:
    return _workers_player[0].fails(number)


def _in_parallel(
    order: tuple[Bench, int, str], runs: int, jobs: int
) -> Generator[bool, None, None]:
    """Yield whether each story fails, in order."""
    context = multiprocessing.get_context("spawn")  # Only this start method works on every system.
    pool = ProcessPoolExecutor(jobs, context, _start_worker, order)
    queued: deque[Future[bool]] = deque()
    try:
        # Workers inherit this, so that a Ctrl-C while they start up gives no traceback.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            queued.extend(pool.submit(_fails, number) for number in range(jobs))
        finally:
            signal.signal(signal.SIGINT, handler)
        for number in range(jobs, runs):
            queued.append(pool.submit(_fails, number))
            if len(queued) >= _QUEUED_PER_JOB * jobs:
                yield queued.popleft().result()
        yield from (future.result() for future in queued)
    finally:
        pool.shutdown(cancel_futures=True)


def _shrink(player: _Player, number: int) -> Finding:
    """Keep taking a simpler story that fails in the same way, while the steps last."""
    story, best, steps = player.story(number), player.play(number), SHRINKING_STEPS
    tried = {tuple(story)}
    candidates = _simpler(story)
    while steps > 0 and (simpler := next(candidates, None)) is not None:
        if tuple(simpler) not in tried:
            tried.add(tuple(simpler))
            finding = player.play(number, simpler)
            failures = finding.result.failures
            steps -= _STEPS_PER_TRY + len(finding.result.scenario.actions)
            steps -= _STEPS_PER_HANG * any(HANG in failure for failure in failures)
            if failures and _kind(finding) == _kind(best):
                best, candidates = finding, _simpler(simpler)
    return best


def _kind(finding: Finding) -> str:
    """Say how it fails, leaving out the times and counts."""
    cause = finding.result.failures[0].split("\n")[-1].rpartition("`")[2]
    return re.sub(r"[0-9]+", "", cause)


def _simpler(story: Story) -> Iterator[Story]:
    """Drop each half, quarter and so on. Then try fewer presses, or a shorter pause."""
    size = len(story)
    while size:
        for start in reversed(range(0, len(story), size)):
            before, after = story[:start], story[start + size :]
            gone_ms = sum(ms for ms, _ in story[start : start + size])
            yield before + after
            yield before + [(gone_ms + ms, action) for ms, action in after[:1]] + after[1:]
        size //= 2
    for index, (ms, action) in enumerate(story):
        fewer = re.sub(r"[0-9]+(?= times)", lambda times: str((int(times[0]) + 1) // 2), action)
        plain = "press" if action.startswith("press") else action
        for line in ((ms, plain), (ms, fewer), (min(ms, 1000), action)):
            yield [*story[:index], line, *story[index + 1 :]]
