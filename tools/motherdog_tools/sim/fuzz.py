"""Random stories, played against her promises. Hypothesis makes them, and shrinks a failing one."""

import re
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import hypothesis
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir

from motherdog.bones.colours import COLOURS
from motherdog.files import SETTINGS
from motherdog.settings import Settings
from motherdog_tools.progress import progress
from motherdog_tools.sim import scenario, suite
from motherdog_tools.sim.bench import Bench
from motherdog_tools.virtual.parts.colour_sensor import STATES

SHRINKING_S = 20  # for each of its two stages
_MOST_EPISODES = 25

Line = tuple[int, str]  # milliseconds after the line before, and what happens
Episode = list[Line]


def _taps(count: int, gap_ms: int, down_ms: int, last_ms: int) -> Episode:
    """A run of presses, of which the last may be a lean."""
    lengths = [min(down_ms, gap_ms - 60)] * (count - 1) + [last_ms]
    return [(gap_ms * bool(n), f"press {ms}ms") for n, ms in enumerate(lengths)]


def _sag(tenths: int, ohms: int, for_ms: int, press: bool) -> Episode:
    """With no length, the cells stay that way."""
    sag = f"battery {tenths / 10}V" + f" {ohms}ohm" * bool(ohms)
    return [(0, sag)] + [(0, "press")] * press + [(for_ms, "battery 4.5V")] * bool(for_ms)


def _one(*choices: str) -> st.SearchStrategy[Episode]:
    return st.sampled_from(choices).map(lambda action: [(0, action)])


_TAP_MS = st.integers(30, 400)
_LEAN_MS = st.integers(1, 25).map(lambda s: s * 1000)
_PRESSES = st.one_of(
    _one("press", "press 200ms worn"),
    st.builds(_taps, st.integers(1, 8), st.integers(150, 900), _TAP_MS, _TAP_MS | _LEAN_MS),
)
_BONES = st.lists(st.sampled_from((*COLOURS, "finger", "plain")), min_size=1, max_size=5).map(
    lambda bones: [line for b in bones for line in ((700, f"bone {b}"), (1500, "bone none"))]
)
_WORLD = st.one_of(
    st.builds(
        _sag,
        st.integers(20, 45),
        st.sampled_from((0, 4, 8, 15)),
        st.just(0) | st.integers(1, 20_000),
        st.booleans(),
    ),
    st.integers(0, 3500).map(lambda ms: [(0, "press"), (ms, "power cut")]),
    _one("power cut", "usb on", "usb off", "spike", "adc wild", "battery 4.5V"),
)


def _episodes(bench: Bench) -> st.SearchStrategy[Episode]:
    """Leave out what this build has no wires for."""
    wiring = bench.quirks()["wiring"]
    kinds = _PRESSES | _WORLD
    if wiring["sda_pin"] is not None:
        kinds = _PRESSES | _BONES | _WORLD | _one(*(f"sensor {state}" for state in STATES))
    if not bench.model.plain_pico and wiring["usb_pin"] is None:
        kinds |= _one("usb suspend", "usb resume")  # Only she can take that for unplugging.
    return kinds


def _stories(kinds: st.SearchStrategy[Episode], idle_ms: int) -> st.SearchStrategy[list[Line]]:
    around_bedtime = st.integers(max(0, idle_ms - 3000), idle_ms + 3000)
    pauses = st.one_of(st.integers(0, 3000), st.integers(3000, 15_000), around_bedtime)
    episodes = st.lists(st.tuples(pauses, kinds), min_size=1, max_size=_MOST_EPISODES)
    return episodes.map(
        lambda story: [
            (ms + pause_ms * (index == 0), action)
            for pause_ms, episode in story
            for index, (ms, action) in enumerate(episode)
        ]
    )


def _written(story: list[Line], seed: int, idle_ms: int) -> str:
    """The story as a scenario, which ends with her left alone on her cells."""
    unplug = [(1000, "usb off")] * any(action == "usb on" for _, action in story)
    lines = [*story, *unplug, (idle_ms + 60_000, "expect promises"), (0, "end")]
    timed = [f"{f'+{ms}ms':10} {action}" for ms, action in lines]
    return "\n".join([f"format {scenario.FORMAT}", f"seed {seed}", *timed, ""])


@dataclass(frozen=True)
class Finding:
    text: str  # of a scenario
    result: suite.Result


class _OutOfTime(BaseException):
    """Ends the shrinking, which keeps the best so far."""


def search(bench: Bench, runs: int, seed: int, name: str) -> Finding | None:
    """Return the shortest failing story that was found. `name` is the file that it will be."""
    idle_ms = round(Settings(bench.flash().get(SETTINGS, b"")).idle_minutes * 60_000)
    found: list[tuple[list[Line], int, Finding]] = []
    until_s = 0.0

    def holds(story: list[Line], story_seed: int) -> bool:
        nonlocal until_s
        if found and time.monotonic() > until_s:
            raise _OutOfTime
        text = _written(story, story_seed, idle_ms)
        result = suite.run(bench, scenario.parse(text, name), None, events=False, quiet=True)
        if not found:
            bar.update()
            until_s = time.monotonic() + SHRINKING_S
        if not result.failures or (found and _kind(result) != _kind(found[0][2].result)):
            return True
        found.append((story, story_seed, Finding(text, result)))
        bar.set_description(f"found one; shrunk to {len(story)} lines")
        return False

    def shortest() -> tuple[list[Line], int, Finding]:
        return min(reversed(found), key=lambda each: len(each[0]))

    with progress(runs, " stories") as bar:
        with suppress(_OutOfTime):
            _try_stories(holds, _stories(_episodes(bench), idle_ms), runs, seed)
        if not found:
            return None
        until_s = time.monotonic() + SHRINKING_S
        with suppress(_OutOfTime):
            _drop_lines(holds, *shortest()[:2])
    return shortest()[2]


def _kind(result: suite.Result) -> str:
    """A shorter story must fail in the same way, whatever the times and counts."""
    return re.sub(r"[0-9]+", "", result.failures[0].split("\n")[-1].rpartition("`")[2])


def _try_stories(
    holds: Callable[[list[Line], int], bool],
    stories: st.SearchStrategy[list[Line]],
    runs: int,
    seed: int,
) -> None:
    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=runs,
        database=None,
        deadline=None,
        derandomize=False,
        phases=(hypothesis.Phase.generate, hypothesis.Phase.shrink),
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(stories, st.integers(0, 999))
    def promises_hold(story: list[Line], story_seed: int) -> None:
        if not holds(story, story_seed):
            raise _Broken

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        set_hypothesis_home_dir(folder)  # or it leaves a cache in the tester's folder
        try:
            promises_hold()
        except _Broken:
            pass
        finally:
            set_hypothesis_home_dir(None)


class _Broken(Exception):
    pass


def _drop_lines(holds: Callable[[list[Line], int], bool], story: list[Line], seed: int) -> None:
    """Hypothesis drops whole episodes. Halves, quarters and single lines of the rest may go too."""
    size = len(story)
    while size := size // 2:
        for start in reversed(range(0, len(story), size)):
            gone_ms = sum(ms for ms, _ in story[start : start + size])
            after = story[start + size :]
            shorter = (
                story[:start] + [(gone_ms + ms, action) for ms, action in after[:1]] + after[1:]
            )
            if not holds(shorter, seed):
                story = shorter
