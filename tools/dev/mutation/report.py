"""Chooses the mutants, hunts them, and words the figures."""

import os
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from statistics import NormalDist

from dev.figure import Figure
from dev.mutation import equivalents, hunt, places
from dev.mutation.mutants import Mutant, mutants_of
from dev.mutation.survey import Survey, survey

TARGET_COVERAGE = 0.95
TARGET_SCORE = 0.90
SURVIVORS = places.CACHE / "survivors.txt"


@dataclass(frozen=True)
class Options:
    modules: Sequence[str] = ()  # Each is the end of a path. With none, all modules are taken.
    cores: int = os.cpu_count() or 1
    # Each mutant meets this much of the tests, as they were timed under coverage.py.
    budget_s: float = 15
    sample: int = 600  # At most this many mutants are tried, and 0 means all.
    seed: int = 0


def figures(options: Options) -> Iterator[Figure]:
    sources = places.sources()
    endings = tuple("/" + module for module in options.modules)
    modules = [module for module in sources if not endings or f"/{module}".endswith(endings)]
    surveyed = survey(options.cores)
    yield _coverage(surveyed, modules)

    every = [mutant for module in sources for mutant in mutants_of(module, sources[module])]
    tried = pool = [mutant for mutant in every if mutant.module in modules]
    if options.sample and options.sample < len(pool):
        drawn = set(random.Random(options.seed).sample(pool, options.sample))
        tried = [mutant for mutant in pool if mutant in drawn]
    survivors = hunt.survivors(tried, surveyed.tests, options.budget_s, options.cores)

    reasons = equivalents.reasons()
    real = [mutant for mutant in survivors if mutant.name not in reasons]
    SURVIVORS.write_text("".join(f"{mutant}\n" for mutant in real))
    killed = len(tried) - len(survivors)
    sampled = ""
    if tried is not pool:
        low, high = _wilson(killed, len(tried))
        sampled = f" A sample from {len(pool):,}: the 95% interval is {low:.1%} to {high:.1%}."
    yield Figure(
        "Mutation score",
        _share(killed, len(tried)),
        "simulated",
        f"{TARGET_SCORE:.0%}",
        killed >= TARGET_SCORE * len(tried),
        f"The operators of mutmut {version('mutmut')}. Each mutant meets up to "
        f"{options.budget_s:g} s of the tests that reach it, so this is a lower bound.{sampled} "
        f"The survivors are in {SURVIVORS.relative_to(places.ROOT)}.",
    )
    yield Figure(
        "The same, without the equivalent mutants",
        _share(killed, killed + len(real)),
        "simulated",
        method=f"Model-labelled, each with its reason, in {equivalents.FILE.name}.",
    )
    possible = {mutant.name for mutant in {*every} - {*tried} | {*survivors}}
    stale = sorted(set(reasons) - possible)
    yield Figure(
        "Stale entries among the equivalent mutants",
        " ".join(stale) or "none",
        "simulated",
        "none",
        not stale,
        "A test has killed each of these, or its line has changed." if stale else "",
    )
    for module in modules:
        yield from _of_module(module, tried, survivors, surveyed)


def _coverage(surveyed: Survey, modules: list[str]) -> Figure:
    taken, branches = map(sum, zip(*(surveyed.branches[module] for module in modules)))
    return Figure(
        "The firmware's branch coverage",
        _share(taken, branches),
        "simulated",
        f"{TARGET_COVERAGE:.0%}",
        taken >= TARGET_COVERAGE * branches,
        "By coverage.py, over the tests in host_tests/firmware.",
    )


def _of_module(
    module: str, tried: list[Mutant], survivors: list[Mutant], surveyed: Survey
) -> Iterator[Figure]:
    total, alive = (sum(each.module == module for each in some) for some in (tried, survivors))
    if total:
        taken, branches = surveyed.branches[module]
        value = f"{taken} of {branches} branches; {_share(total - alive, total)} mutants"
        yield Figure("  " + module, value, "simulated")


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.1%}, {part:,} of {whole:,}" if whole else "none to count"


def _wilson(successes: int, trials: int) -> tuple[float, float]:
    z = NormalDist().inv_cdf(0.975)
    middle = successes + z * z / 2
    spread = z * (successes * (trials - successes) / trials + z * z / 4) ** 0.5
    return (middle - spread) / (trials + z * z), (middle + spread) / (trials + z * z)
