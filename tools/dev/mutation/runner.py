"""Runs tests on private copies of the firmware, one for each core."""

import compileall
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from py_compile import PycInvalidationMode
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from tqdm import tqdm

from dev.mutation import places

Job = TypeVar("Job")


class TestsFail(Exception):
    """A test fails with no mutant, so its failures would prove nothing."""


class Runner:
    def __init__(self, firmware: Path, forks: "subprocess.Popen[str]") -> None:
        self._firmware = firmware
        self._forks = forks

    def survey(self, file: str) -> dict[str, Any]:
        answer = self._ask(survey=file)
        if not answer["passed"]:
            raise TestsFail(answer.get("started", file))
        return {"arcs": answer["arcs"], "tests": answer["tests"]}

    def first_failure(self, limits_s: dict[str, float]) -> str | None:
        """Run these tests in order. One that uses more CPU time than its limit has failed."""
        answer = self._ask(limits_s=limits_s)
        return None if answer["passed"] else str(answer["started"])

    @contextmanager
    def edited(self, module: str, source: str) -> Iterator[None]:
        path = self._firmware / module
        original = path.read_bytes()
        path.write_text(source)
        try:
            yield
        finally:
            path.write_bytes(original)

    def _ask(self, **request: Any) -> dict[str, Any]:
        assert self._forks.stdin and self._forks.stdout
        print(json.dumps(request), file=self._forks.stdin, flush=True)
        answer: dict[str, Any] = {}
        for line in self._forks.stdout:
            answer |= json.loads(line)
            if "passed" in answer:
                return answer
        raise TestsFail("pytest could not start")


@contextmanager
def _runner() -> Iterator[Runner]:
    with TemporaryDirectory() as folder:
        firmware = Path(folder) / "firmware"
        shutil.copytree(places.FIRMWARE, firmware, ignore=shutil.ignore_patterns("__pycache__"))
        # The tools look for the guide's builds beside the firmware that they import.
        (Path(folder) / "hardware").symlink_to(places.ROOT / "hardware")
        # By time and size, Python would take one mutant's bytecode for the next one's.
        compileall.compile_dir(
            firmware, quiet=1, invalidation_mode=PycInvalidationMode.CHECKED_HASH
        )
        with subprocess.Popen(
            [sys.executable, "-m", "dev.mutation.forks", str(firmware)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=places.ROOT,
            env=os.environ | {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"},
        ) as forks:
            yield Runner(firmware, forks)


def for_each(
    jobs: Iterable[Job], work: Callable[[Runner, Job], None], cores: int, doing: str
) -> None:
    """Do the work for each job, with whichever runner is free."""
    jobs = list(jobs)
    idle: SimpleQueue[Runner] = SimpleQueue()

    def with_a_runner(job: Job) -> None:
        runner = idle.get()
        try:
            work(runner, job)
        finally:
            idle.put(runner)

    with ExitStack() as stack:
        for _ in range(min(cores, len(jobs))):
            idle.put(stack.enter_context(_runner()))
        threads = ThreadPoolExecutor(cores)
        stack.callback(threads.shutdown, cancel_futures=True)
        for _ in tqdm(threads.map(with_a_runner, jobs), doing, len(jobs), False, disable=None):
            pass
