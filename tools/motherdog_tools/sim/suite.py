"""Several scenarios as one test suite."""

import re
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from motherdog_tools.host.errors import BadInput
from motherdog_tools.host.terminal import printable
from motherdog_tools.host.userfiles import is_hidden, read_text, replacing
from motherdog_tools.sim import scenario as scenarios
from motherdog_tools.sim.bench import Bench
from motherdog_tools.sim.scenario import Scenario
from motherdog_tools.sim.summary import summary
from motherdog_tools.sim.trace import Trace, as_dicts, simulate
from motherdog_tools.virtual.runtime.lacking import LACKS
from motherdog_tools.virtual.timeline import Misuse

PASSED, FAILED, SKIPPED = "ok", "FAILED", "SKIPPED"
MAX_SCENARIOS = 10_000
_FAILURES_LISTED = 20
_STARTS_WITH_A_TIME = re.compile(r"\+?[0-9.,]+(ms|s|min|h)?")


@dataclass(frozen=True)
class Result:
    scenario: Scenario
    seed: int
    trace: Trace | None  # It is None if the simulation could not go on.
    failures: list[str]
    replay: str
    seconds: float  # This is the host's time, not hers.
    skipped: str = ""  # This says what the simulator lacks, if that spoilt the run.

    @property
    def verdict(self) -> str:
        return SKIPPED if self.skipped else FAILED if self.failures else PASSED

    def report(self) -> str:
        replay = f"Seed {self.seed}. To replay it: {self.replay}"
        return "\n".join([*self.failures[:_FAILURES_LISTED], replay])

    def as_dict(self) -> dict[str, object]:
        about: dict[str, object] = {
            "name": self.scenario.name,
            "passed": self.verdict == PASSED,
            "skipped": self.skipped or None,
            "replay": self.replay,
        }
        if self.trace is None:
            return about | {"seed": self.seed, "failures": self.failures}
        return about | self.trace.fields() | {"events": list(as_dicts(self.trace.events))}


def is_scenario(path: Path) -> bool:
    """Any .scenario file is one, and so is a .txt with a line like `1s press`."""
    if is_hidden(path.name) or path.suffix.lower() not in (".scenario", ".txt"):
        return False
    if path.suffix.lower() == ".scenario":
        return True
    try:
        lines = read_text(path, "scenario", scenarios.MAX_BYTES).split("\n")
    except BadInput:
        return False
    starts = (words[:2] for words in map(scenarios.words_of, lines) if words[1:])
    return any(_STARTS_WITH_A_TIME.fullmatch(at) and verb in scenarios.VERBS for at, verb in starts)


def gather(paths: Iterable[Path]) -> tuple[list[Path], list[Path]]:
    """Return the scenarios, with folders opened, and the text files that were passed over."""
    found, passed_over = [], []
    for path in paths:
        if not path.is_dir():
            found.append(path)
            continue
        visible = (p for p in path.rglob("*") if not any(map(is_hidden, p.relative_to(path).parts)))
        inside = {file: is_scenario(file) for file in sorted(visible) if file.is_file()}
        if not any(inside.values()):
            raise BadInput(f"{path} has no scenario. Put .txt or .scenario files in it.")
        found += [file for file in inside if inside[file]]
        passed_over += [file for file in inside if not inside[file] and file.suffix == ".txt"]
    if len(found) > MAX_SCENARIOS:
        raise BadInput(f"that is over {MAX_SCENARIOS:,} scenarios, the limit. Name fewer.")
    return list(dict.fromkeys(found)), passed_over


def run(
    bench: Bench, scenario: Scenario, seed: int | None, presses: int = 0, **keep: bool
) -> Result:
    """With no seed it takes the scenario's own. `keep` is passed on to `simulate`."""
    seed = (scenario.seed if seed is None else seed) % (1 << 64)
    replay = bench.command(scenario.name, seed) + f" --presses {presses}" * bool(presses)
    if why := refusal(bench, scenario):
        return Result(
            scenario, seed, None, [why] * bench.strict, replay, 0, why * (not bench.strict)
        )
    options = bench.quirks() | keep | {"sensor": bench.sensor or scenario.needs_sensor()}
    options["strict"] = bench.strict
    start_s, trace, skipped = time.perf_counter(), None, ""
    try:
        trace = simulate(
            bench.flash(), scenario, presses, seed=seed, runtime=bench.runtime, **options
        )
        failures = trace.crashes + trace.failures
        if not (failures if bench.strict else any(LACKS not in each for each in trace.crashes)):
            skipped = lack_in(trace.faults)
    except Misuse as misuse:
        failures = [f"the simulation stopped: {misuse}."]
        skipped = "" if bench.strict else lack_in(failures)
    return Result(scenario, seed, trace, failures, replay, time.perf_counter() - start_s, skipped)


def refusal(bench: Bench, scenario: Scenario) -> str:
    return bench.refusal(action[2:] for action in scenario.actions)


def lack_in(faults: Iterable[str]) -> str:
    """Return the first fault that is the simulator's and not the firmware's, if there is one."""
    return next((printable(fault) for fault in faults if LACKS in fault.lower()), "")


def write_junit(path: Path, results: Sequence[Result]) -> None:
    verdicts = Counter(result.verdict for result in results)
    totals = {
        "name": "mother-dog",
        "tests": str(len(results)),
        "failures": str(verdicts[FAILED]),
        "errors": "0",
        "time": f"{sum(result.seconds for result in results):.3f}",
    }
    root = ElementTree.Element("testsuites", totals)
    suite = ElementTree.SubElement(root, "testsuite", totals | {"skipped": str(verdicts[SKIPPED])})
    for result in results:
        name = printable(result.scenario.name or "presses")
        about = {"classname": "scenarios", "name": name, "time": f"{result.seconds:.3f}"}
        case = ElementTree.SubElement(suite, "testcase", about)
        if result.skipped:
            ElementTree.SubElement(case, "skipped", message=result.skipped)
        elif result.failures:
            message = printable(result.failures[0].split("\n")[-1])
            failure = ElementTree.SubElement(case, "failure", message=message)
            failure.text = "\n".join(map(printable, result.report().split("\n")))
        if result.trace is not None:
            lines = summary(result.trace, result.scenario)
            ElementTree.SubElement(case, "system-out").text = "\n".join(map(printable, lines))
    ElementTree.indent(root)
    with replacing(path) as draft:
        ElementTree.ElementTree(root).write(draft, "utf-8", xml_declaration=True)
