"""A pytest that stays ready, and forks for each request that it reads from its input.

Each fork imports the project afresh from a copy of the firmware. So the tools and the tests see
a mutant just as they would see an edit.
"""

import gc
import json
import os
import resource
import signal
import sys
import time
from pathlib import Path
from typing import Any

import coverage
import hypothesis
import pytest

from dev.mutation import places

_MOST_BYTES = 4 << 30  # A mutant may allocate for ever.
_SPAWN = "subprocess.Popen"
_OPTIONS = """--assert=plain --capture=sys --tb=no --disable-plugin-autoload
    -p no:cacheprovider -p no:logging -p no:warnings -p no:unraisableexception"""


class Forks:
    def __init__(self, firmware: Path) -> None:
        self._firmware = firmware
        self._requests = sys.stdin  # This is kept now, before pytest takes it away.
        self._answers = os.fdopen(os.dup(1), "w", buffering=1)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # pytest's own report is of no use here.

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        """Collecting once has loaded every library that the tests use. Keep only those."""
        ours = (f"{self._firmware}/", f"{places.ROOT}/tools/", f"{places.TESTS}/")
        for name, module in list(sys.modules.items()):
            if name != __name__ and (vars(module).get("__file__") or "").startswith(ours):
                del sys.modules[name]
        hypothesis.settings.register_profile(
            "unshrunk", hypothesis.settings(), phases=["explicit", "generate"]
        )
        hypothesis.settings.load_profile("unshrunk")
        sys.dont_write_bytecode = True
        gc.freeze()
        for line in self._requests:
            request = json.loads(line)
            if (child := os.fork()) == 0:
                status = 1
                try:
                    if "survey" in request:
                        self._survey(session, request["survey"])
                    else:
                        self._run(session, request["limits_s"])
                    status = 0
                finally:
                    os._exit(status)
            self._answer(passed=os.waitpid(child, 0)[1] == 0)
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> None:
        if call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            os._exit(1)

    def _run(self, session: pytest.Session, limits_s: dict[str, float]) -> None:
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
        items: dict[str, pytest.Item] = {}
        for test, limit_s in limits_s.items():
            self._answer(started=test)
            # This counts CPU time, and its signal is fatal.
            signal.setitimer(signal.ITIMER_PROF, limit_s)
            if test not in items:
                items |= {item.nodeid: item for item in _collect(session, test.partition("::")[0])}
            session.ihook.pytest_runtest_protocol(item=items[test], nextitem=None)

    def _survey(self, session: pytest.Session, file: str) -> None:
        """Report each test's arcs and CPU time, and whether it starts another program."""
        spawned: list[str] = []
        sys.addaudithook(lambda event, _: spawned.append(event) if event == _SPAWN else None)
        tracer = coverage.Coverage(
            data_file=None, branch=True, include=f"{self._firmware}/*", config_file=False
        )
        tracer.start()
        tests = {}
        for item in _collect(session, file):
            self._answer(started=item.nodeid)
            tracer.switch_context(item.nodeid)
            spawned.clear()
            started_s = time.process_time()
            session.ihook.pytest_runtest_protocol(item=item, nextitem=None)
            tests[item.nodeid] = {
                "seconds": time.process_time() - started_s,
                "spawns": bool(spawned),
            }
        tracer.stop()
        data = tracer.get_data()
        modules = {
            path: Path(path).relative_to(self._firmware).as_posix()
            for path in data.measured_files()
        }
        arcs = {module: data.arcs(path) for path, module in modules.items()}
        lines: dict[str, dict[str, list[int]]] = {test: {} for test in tests}
        for path, module in modules.items():
            for line, contexts in data.contexts_by_lineno(path).items():
                for test in filter(None, contexts):
                    lines[test].setdefault(module, []).append(line)
        self._answer(
            arcs=arcs, tests={test: tests[test] | {"lines": lines[test]} for test in tests}
        )

    def _answer(self, **answer: Any) -> None:
        print(json.dumps(answer), file=self._answers)


def _collect(session: pytest.Session, file: str) -> list[pytest.Item]:
    items = [item for item in session.perform_collect([file]) if places.TOO_SLOW not in item.name]
    if not items:
        raise ImportError(file)
    return items


if __name__ == "__main__":
    copy = Path(sys.argv[1]).resolve()
    sys.path.insert(0, str(copy))
    sys.dont_write_bytecode = False  # Otherwise each fork would compile the tools again.
    options = [*_OPTIONS.split(), f"--basetemp={copy.parent / 'tmp'}"]
    pytest.main([*options, *places.test_files()], [Forks(copy)])
