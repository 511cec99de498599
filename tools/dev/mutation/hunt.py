"""Tries the likeliest tests on each mutant, until one fails or the mutant's budget is spent."""

import json
from collections import Counter, defaultdict

from dev.mutation import places
from dev.mutation.mutants import Mutant
from dev.mutation.reach import Line, Reach
from dev.mutation.runner import Runner, TestsFail, for_each
from dev.mutation.survey import Test

_KILLERS = places.CACHE / "killers.json"
_START_S = 0.005  # what pytest itself adds to each test
_FILE_S = 0.03  # and to the first one of each file
_QUICK_S = 0.008  # a test of logic alone, which starts no toy


def known_killers() -> dict[str, str]:
    """The test that last killed each mutant. It is only a hint of what to try first."""
    return dict(json.loads(_KILLERS.read_text())) if _KILLERS.exists() else {}


class Hunt:
    def __init__(self, mutants: list[Mutant], tests: list[Test], budget_s: float) -> None:
        self._sources = places.sources()
        self._reach = Reach(self._sources)
        self._tests = {test.name: test for test in tests}
        self._budget_s = budget_s
        self._killers = known_killers()
        self._runs: dict[Line, set[str]] = defaultdict(set)
        for test in tests:
            for module, numbers in test.lines.items():
                for number in numbers:
                    self._runs[module, number].add(test.name)
        # A test that runs lines which few others run is probably about those lines.
        self._focus: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for (module, _), names in self._runs.items():
            for name in names:
                self._focus[module][name] += 1 / len(names)
        # Quick tests cost so little that all those of a file are tried on each module that it runs.
        quick = [test for test in tests if test.seconds < _QUICK_S]
        self._quick: dict[str, list[str]] = {}
        for module in self._sources:
            files = {_file(test.name) for test in quick if module in test.lines}
            self._quick[module] = [test.name for test in quick if _file(test.name) in files]
        self._kills: dict[object, Counter[str]] = defaultdict(Counter)
        for mutant in mutants:
            if mutant.name in self._killers:
                self._credit(mutant, self._killers[mutant.name])

    def survivors(self, mutants: list[Mutant], cores: int) -> list[Mutant]:
        try:
            for_each(mutants, self._try, cores, "Mutants")
        finally:
            _KILLERS.write_text(json.dumps(self._killers))
        return [mutant for mutant in mutants if mutant.name not in self._killers]

    def check_killers(self, mutants: list[Mutant]) -> None:
        """With no mutant, each test that killed one must pass within the same limit."""

        def run(runner: Runner, names: list[str]) -> None:
            if failed := runner.first_failure(self._limits_s(names)):
                raise TestsFail(failed)

        names = [self._killers[mutant.name] for mutant in mutants if mutant.name in self._killers]
        for_each([names], run, 1, "Killers")

    def _try(self, runner: Runner, mutant: Mutant) -> None:
        with runner.edited(mutant.module, mutant.apply(self._sources[mutant.module])):
            killer = runner.first_failure(self._limits_s(self._choose(mutant)))
        if killer:
            self._killers[mutant.name] = killer
            self._credit(mutant, killer)
        else:
            self._killers.pop(mutant.name, None)

    def _limits_s(self, names: list[str]) -> dict[str, float]:
        return {name: 1 + 3 * self._tests[name].seconds for name in names}

    def _credit(self, mutant: Mutant, killer: str) -> None:
        for place in (mutant.line, mutant.scope, None):
            self._kills[mutant.module, place][killer] += 1

    def _choose(self, mutant: Mutant) -> list[str]:
        lines = self._reach.lines((mutant.module, mutant.line))
        reaching = set().union(*(self._runs.get(each, ()) for each in lines))
        reaching |= {name for name in self._tests if _is_named_for(mutant.module, name)}
        neighbours = self._kills[mutant.module, mutant.line].most_common(1)
        hints = [self._killers.get(mutant.name, ""), *(name for name, _ in neighbours)]
        quick = sorted(self._quick[mutant.module], key=lambda name: name not in reaching)
        chosen = dict.fromkeys(name for name in hints + quick if name in self._tests)
        left_s, files = self._budget_s, set(map(_file, chosen))
        for name in self._likeliest_first(mutant, reaching - set(chosen)):
            cost_s = self._tests[name].seconds + (_START_S if _file(name) in files else _FILE_S)
            if cost_s <= left_s:
                chosen[name] = None
                files.add(_file(name))
                left_s -= cost_s
        return list(chosen)

    def _likeliest_first(self, mutant: Mutant, names: set[str]) -> list[str]:
        """By a rough chance of a kill for each second. It decides only how soon one is found."""
        line, scope, module = (
            self._kills[mutant.module, place] for place in (mutant.line, mutant.scope, None)
        )
        promise = {}
        for name in sorted(names):
            chance = 10 * (name in line) + 3 * (name in scope) + (name in module)
            chance += 10 * _is_named_for(mutant.module, name)
            cost_s = self._tests[name].seconds + _FILE_S
            promise[name] = (chance + self._focus[mutant.module][name]) / cost_s
        before: Counter[str] = (
            Counter()
        )  # each further case of a test, or test of a file, adds less
        for name in sorted(promise, key=promise.__getitem__, reverse=True):
            function = name.partition("[")[0]
            before.update([function, _file(name)])
            promise[name] /= before[function] * before[_file(name)] ** 0.5
        return sorted(promise, key=promise.__getitem__, reverse=True)


def _is_named_for(module: str, test: str) -> bool:
    return "/test_" + module.rpartition("/")[2].removesuffix(".py") in _file(test)


def _file(test: str) -> str:
    return test.partition("::")[0]
