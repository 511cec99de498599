"""The `mother_dog` fixture, and scenario files as tests. pytest finds this plugin by itself.

It is loaded by every run of pytest, so the simulator is imported only when it is needed.
"""

import os
from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from motherdog_tools.host.errors import BadInput, CheckFailed

if TYPE_CHECKING:
    from motherdog_tools.testing import VirtualDog

_PATHS = ("firmware", "settings", "wiring", "files", "extras", "uf2")
_OPTIONS = ("seed", "build", "board", "runtime", "voice", *_PATHS)
_SEED = pytest.StashKey[int]()
_STRICT = pytest.StashKey[bool]()
_DOG = pytest.StashKey["VirtualDog"]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("mother-dog", "Mother Dog's fixture and scenarios")
    for name in _OPTIONS:
        kind = int if name == "seed" else Path if name in _PATHS else str
        about = f"as `mother-dog sim --{name}`"
        group.addoption(f"--mother-dog-{name}", type=kind, metavar=name.upper(), help=about)
    about = "as `mother-dog sim --strict`"
    group.addoption("--mother-dog-strict", action="store_true", default=None, help=about)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers", "mother_dog(**options): VirtualDog's options for the fixture"
    )


def _options(config: pytest.Config) -> dict[str, Any]:
    """A path is relative to where pytest was started, even if a test has moved since."""
    given = {name: config.getoption(f"mother_dog_{name}") for name in (*_OPTIONS, "strict")}
    return {
        name: config.invocation_params.dir / value if name in _PATHS else value
        for name, value in given.items()
        if value is not None
    }


@pytest.fixture
def mother_dog(request: pytest.FixtureRequest) -> "VirtualDog":
    """A running, silent Mother dog on a virtual Pico: press, wait, count barks."""
    __tracebackhide__ = True
    from motherdog_tools.testing import FirmwareCrash, VirtualDog

    options = _options(request.config)
    for marker in reversed(list(request.node.iter_markers("mother_dog"))):
        options |= marker.kwargs
    request.node.stash[_SEED] = options.get("seed", 0)
    request.node.stash[_STRICT] = strict = bool(options.get("strict"))
    try:
        dog = request.node.stash[_DOG] = VirtualDog(**options)
    except FirmwareCrash as crash:
        _skip_if_lacking([] if strict else str(crash).split("\n"))
        raise
    return dog.__enter__()


def _skip_if_lacking(faults: list[str]) -> None:
    from motherdog_tools.sim.suite import lack_in

    if lack := lack_in(faults):
        pytest.skip(lack)


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, Any, None]:
    """Judge the fixture's faults as a part of the test, since its teardown could only err."""
    __tracebackhide__ = True
    outcome = yield
    if _DOG in item.stash:
        dog, error = item.stash[_DOG], outcome.exception
        try:
            with suppress(CheckFailed, OSError):  # MicroPython may have stopped.
                dog.__exit__(error)
                if error is None:
                    _skip_if_lacking(dog.faults)
                elif isinstance(error, Exception) and not item.stash[_STRICT]:
                    _skip_if_lacking(dog.faults + str(error).split("\n")[-1:])
        except (AssertionError, pytest.skip.Exception) as verdict:
            outcome.force_exception(verdict)


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, Any, None]:
    report = (yield).get_result()
    if _DOG in item.stash and report.when != "setup":
        dog = item.stash[_DOG]
        del item.stash[_DOG]  # Otherwise pytest would keep every test's toy until the end.
        with suppress(CheckFailed, OSError):  # MicroPython may have stopped.
            if report.failed and dog.console:
                report.sections.append(("Mother Dog's console", dog.console))
    if report.failed and _SEED in item.stash:
        from motherdog_tools.sim.bench import command_line

        options = _options(item.config) | {"seed": item.stash[_SEED]}
        path = os.path.relpath(item.path, item.config.invocation_params.dir)
        words = ["pytest", f"{path}::{item.nodeid.partition('::')[2]}"]
        words += [
            f"--mother-dog-{name}" + f"={value}" * (value is not True)
            for name, value in options.items()
        ]
        replay = f"Seed {options['seed']}. To replay it: {command_line(words)}"
        report.sections.append(("Mother Dog", replay))


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() not in (".scenario", ".txt"):
        return None
    from motherdog_tools.sim.suite import is_scenario

    return ScenarioFile.from_parent(parent, path=file_path) if is_scenario(file_path) else None


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield ScenarioTest.from_parent(self, name=self.path.stem)


class ScenarioTest(pytest.Item):
    def runtest(self) -> None:
        from motherdog_tools.image.voice import cues_in
        from motherdog_tools.sim import scenario, suite
        from motherdog_tools.sim.bench import Bench

        options = _options(self.config)
        seed = options.pop("seed", None)
        try:
            bench = Bench(**options)
            result = suite.run(bench, scenario.read(self.path, cues_in(bench.flash())), seed)
            if result.skipped:
                pytest.skip(result.skipped)
            problem = result.report() if result.failures else ""
        except (BadInput, CheckFailed) as error:
            problem = str(error)
        if problem:
            pytest.fail(problem, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"scenario {self.name}"
