"""Tries tests on each mutant, until one fails or the mutant's budget is spent."""

from collections import Counter
from pathlib import PurePosixPath

from dev.mutation import places
from dev.mutation.mutants import Mutant
from dev.mutation.runner import Runner, TestsFail, for_each
from dev.mutation.survey import Test

_START_S = 0.005  # pytest itself adds this much to each test.


def survivors(
    mutants: list[Mutant], tests: list[Test], budget_s: float, cores: int
) -> list[Mutant]:
    """Return the mutants on which no test failed."""
    sources, tests = places.sources(), sorted(tests, key=lambda test: test.seconds)
    limits_s = {test.name: 1 + 3 * test.seconds for test in tests}
    killers: dict[Mutant, str] = {}

    def try_mutant(runner: Runner, mutant: Mutant) -> None:
        chosen = {name: limits_s[name] for name in _choose(mutant, tests, budget_s)}
        with runner.edited(mutant.module, mutant.apply(sources[mutant.module])):
            if killer := runner.first_failure(chosen):
                killers[mutant] = killer

    def try_no_mutant(runner: Runner, names: list[str]) -> None:
        """A kill counts only if the test passes on the true firmware, within the same limit."""
        if failed := runner.first_failure({name: limits_s[name] for name in names}):
            raise TestsFail(failed)

    for_each(mutants, try_mutant, cores, "Mutants")
    for_each([sorted(killers.values())], try_no_mutant, 1, "Killers")
    return [mutant for mutant in mutants if mutant not in killers]


def _choose(mutant: Mutant, quickest_first: list[Test], budget_s: float) -> list[str]:
    """Take the module's own tests first. The other files then take turns, for variety."""
    own_file = "/test_" + PurePosixPath(mutant.module).stem
    in_module = [test for test in quickest_first if mutant.module in test.lines]
    on_line = [test for test in in_module if mutant.line in test.lines[mutant.module]]
    # A constant is set at import, before a test starts, so any user of the module may notice it.
    reaching = {test.name for test in (on_line if mutant.scope and on_line else in_module)}
    taken: Counter[str] = Counter()
    turns = {}
    for test in quickest_first:
        file = test.name.partition("::")[0]
        if own_file in file or test.name in reaching:
            taken[file] += 1
            turns[test.name] = (own_file not in file, taken[file]), test.seconds + _START_S
    chosen = []
    for name in sorted(turns, key=turns.__getitem__):
        if turns[name][1] <= budget_s:
            budget_s -= turns[name][1]
            chosen.append(name)
    return chosen
