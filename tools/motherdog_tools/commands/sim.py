"""`mother-dog sim`.

The simulator is imported only where it is used, so that `--help` stays quick.
"""

import argparse
import json
import re
import sys
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

from motherdog import Part
from motherdog.files import EXTRAS
from motherdog_tools.host.errors import BadInput, CheckFailed
from motherdog_tools.host.paths import DESIGN_CARD
from motherdog_tools.host.terminal import printable
from motherdog_tools.host.userfiles import expand
from motherdog_tools.image.voice import cues_in
from motherdog_tools.sim.arguments import between, check_outputs
from motherdog_tools.sim.bench import Bench, add_bench_arguments
from motherdog_tools.virtual.timeline import Misuse

if TYPE_CHECKING:
    from motherdog_tools.sim.scenario import Scenario

DEMO_PRESSES = 5
MAX_PRESSES = 1_000_000
_PRESSES_TOLD_IN_FULL = 10_000  # Past this the summary leaves out events, to spare memory.

EXAMPLES = """examples:
  mother-dog sim                                  live: the space bar is her back
  mother-dog sim --presses 5 --wav barks.wav --plot barks.png
  mother-dog sim game.txt --json                  play a scenario and check its expects
  mother-dog sim --build simple --presses 3       a build from the guide
  mother-dog sim --extras extras.py --presses 3   try your own parts
  mother-dog sim tests/ --firmware my-firmware --junit results.xml
  mother-dog sim --design-card                    does she meet her design?
  mother-dog sim --life --games-per-day 2         how long will the cells last?

a scenario:
  1s    press 120ms
  5s    battery 3.3V
  6s    press
  12s   expect rolls 2
  12s   expect cue battery_low
  13s   bone red
  +1s   expect cue bone_red
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    add = parser.add_argument
    add("scenarios", nargs="*", type=Path, metavar="SCENARIO", help="files, or folders of them")
    add("--design-card", action="store_true", help="play the example suite: the full toy's design")
    add("--presses", type=between(int, 0, MAX_PRESSES), metavar="N", help="press her N times")
    add("--seed", type=int, metavar="N", help="the same seed gives the same run")
    add_bench_arguments(parser)
    add = parser.add_argument_group("what to write").add_argument
    add("--wav", type=Path, metavar="FILE", help="what the speaker pin played")
    add("--plot", type=Path, metavar="FILE", help="the timeline (.png, .svg or .pdf)")
    add("--vcd", type=Path, metavar="FILE", help="the pins and the supply, for GTKWave")
    add("--screen", type=Path, metavar="FILE", help="the last picture on her display (.png)")
    add("--junit", type=Path, metavar="FILE", help="each scenario's verdict, as JUnit XML")
    add("--json", action="store_true", help="one JSON object, on standard output")
    add = parser.add_argument_group("battery life").add_argument
    add("--life", action="store_true", help="project it, for games of --presses presses (40)")
    add("--games-per-day", type=between(float, 0.01, 100), metavar="N", help="default: 1")
    add("--turn-seconds", type=between(float, 3, 3600), metavar="N", help="default: 15")
    add("--cell-size", choices=("aa", "aaa"), type=str.lower, help="default: aa")
    add("--switch-off", action="store_true", help="her slide switch is used after each game")


def run(args: argparse.Namespace) -> int:
    try:
        _run(args, Bench.from_arguments(args))
    except Misuse as misuse:
        raise CheckFailed(f"the simulation stopped: {misuse}.")
    return 0


def _run(args: argparse.Namespace, bench: Bench) -> None:
    _note_unknown_hooks(bench.flash().get(EXTRAS, b"").decode(errors="replace"))
    args.scenarios += [DESIGN_CARD] * args.design_card
    seed = (args.seed or 0) % (1 << 64)
    scripted = args.scenarios or _outputs(args) or args.runtime != "cpython" or args.strict
    if args.life:
        if scripted:
            raise BadInput(
                "--life plays its own games. "
                "Leave out the scenario, --runtime, --strict and files to write."
            )
        _project_life(args, bench, seed)
    elif args.games_per_day or args.turn_seconds or args.cell_size or args.switch_off:
        raise BadInput(
            "--games-per-day, --turn-seconds, --cell-size and --switch-off describe play for "
            "--life. Add --life."
        )
    elif scripted or args.json or args.presses is not None or not _in_terminal():
        _simulate(args, bench)
    else:
        from motherdog_tools.sim.live import play_live
        from motherdog_tools.virtual.quirks import Quirks
        from motherdog_tools.virtual.toy import Toy

        play_live(Toy(bench.flash(), seed, Quirks(**bench.quirks())))


def _note_unknown_hooks(extras: str) -> None:
    """A method that looks like a hook, and that nothing calls, is probably a misspelt one."""
    hooks = [name for name in vars(Part) if name.startswith("on_")]
    for name in re.findall(r"def (on_\w+)", extras):
        if name not in hooks and len(re.findall(rf"\b{name}\b", extras)) == 1:
            print(f"Note: she never calls {name}. Her hooks: {', '.join(hooks)}.", file=sys.stderr)


def _in_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def _outputs(args: argparse.Namespace) -> list[Path]:
    return [path for path in (args.wav, args.plot, args.vcd, args.screen, args.junit) if path]


def _simulate(args: argparse.Namespace, bench: Bench) -> None:
    from motherdog_tools.sim import scenario, suite
    from motherdog_tools.sim.trace import NO_SCENARIO

    paths, passed_over = suite.gather(expand(args.scenarios))
    for path in passed_over:
        print(f"Note: {printable(str(path))} has no line like `1s press`.", file=sys.stderr)
    cues = cues_in(bench.flash())
    scenarios = [scenario.read(path, cues) for path in paths] or [NO_SCENARIO]
    presses = args.presses if args.presses is not None else 0 if paths else DEMO_PRESSES
    given = [*paths, args.settings, args.extras, args.wiring]
    check_outputs(_outputs(args), [path for path in given if path])
    if presses and any(each.ends() for each in scenarios):
        raise BadInput("the presses would follow the scenario's `end`. Leave out one or the other.")
    if len(args.scenarios) > 1 or paths != args.scenarios:
        _run_suite(args, bench, scenarios, presses)
    else:
        _run_one(args, bench, scenarios[0], presses)


def _run_one(args: argparse.Namespace, bench: Bench, scenario: "Scenario", presses: int) -> None:
    from motherdog_tools.sim import suite
    from motherdog_tools.sim.recordings import Recordings
    from motherdog_tools.sim.summary import summary

    if args.plot and bench.runtime == "chip":
        raise BadInput("--plot draws the current, which --runtime chip cannot know. Use --vcd.")
    if why := suite.refusal(bench, scenario):
        raise BadInput(f"{scenario.name}: {why}")
    if args.screen and bench.no_display:
        raise BadInput("--screen needs her display. Leave out --no-display.")
    recordings = Recordings(args.wav, args.plot, args.vcd, args.screen)
    recordings.check(bench.flash(), scenario, presses)
    events = bool(args.json or args.plot or presses <= _PRESSES_TOLD_IN_FULL)
    result = suite.run(bench, scenario, args.seed, presses, events=events, **recordings.needs())
    if args.junit:
        suite.write_junit(args.junit, [result])
    if result.trace is not None:
        recordings.write(result.trace)
        if len(result.trace.rolls) < presses and not result.failures:
            heard = f"{presses:,} presses gave {len(result.trace.rolls):,} rolls"
            print(f"Note: {heard}. To fail on that, add --strict.", file=sys.stderr)
        if args.json:
            result.trace.write_json(sys.stdout, skipped=result.skipped or None)
        else:
            print(*summary(result.trace, scenario), *recordings.hints(result.trace), sep="\n")
    if result.skipped:
        print(f"Skipped: {result.skipped}", file=sys.stderr if args.json else sys.stdout)
    # This fails even after a skip, since the one check that was asked for has not passed.
    if result.failures:
        raise CheckFailed(result.report())


def _run_suite(
    args: argparse.Namespace, bench: Bench, scenarios: "list[Scenario]", presses: int
) -> None:
    from motherdog_tools.sim import suite

    if args.wav or args.plot or args.vcd or args.screen:
        raise BadInput("--wav, --plot, --vcd and --screen record one run. Name one scenario file.")
    results = []
    for scenario in scenarios:
        results.append(result := suite.run(bench, scenario, args.seed, presses))
        verdict = f"{result.verdict:6} {printable(scenario.name)}"
        details = result.skipped or result.report() * bool(result.failures)
        details = textwrap.indent("\n" + details, "  ") * bool(details)
        print(verdict + details, file=sys.stderr if args.json else sys.stdout, flush=True)
    verdicts = [result.verdict for result in results]
    passed, failed, skipped = map(verdicts.count, (suite.PASSED, suite.FAILED, suite.SKIPPED))
    if args.junit:
        suite.write_junit(args.junit, results)
    if args.json:
        each = [result.as_dict() for result in results]
        totals = {"passed": passed, "failed": failed, "skipped": skipped}
        print(json.dumps({"format": 1, **totals, "scenarios": each}))
    else:
        print(f"{passed} passed, {failed} failed" + f", {skipped} skipped" * bool(skipped))
    if failed:
        raise CheckFailed(f"{failed} of {len(results)} scenarios failed.")


def _project_life(args: argparse.Namespace, bench: Bench, seed: int) -> None:
    from motherdog_tools.sim.life import DAYS_PER_YEAR, Pattern, project

    pattern = Pattern(
        Pattern.presses if args.presses is None else args.presses,
        args.turn_seconds or Pattern.turn_s,
        args.games_per_day or Pattern.games_per_day,
        args.sensor,
        args.switch_off,
    )
    wiring, size = bench.quirks()["wiring"], args.cell_size or "aa"
    life = project(bench.flash(), pattern, bench.model.key, not bench.no_latch, seed, wiring, size)
    if args.json:
        fields = ("days", "games", "games_after_warning", "mah_per_day")
        print(
            json.dumps(
                {name: round(getattr(life, name), 3) for name in fields} | {"faults": life.faults}
            )
        )
        return
    print(
        f"Battery life: {life.days:,.0f} days ({life.days / DAYS_PER_YEAR:.1f} years), simulated\n"
        f"  {life.games:,.0f} games, the last {life.games_after_warning:,.0f} with a warning\n"
        f"  {pattern.games_per_day:g} a day, of {pattern.presses} presses {pattern.turn_s:g} s "
        f"apart: {life.mah_per_day:.2f} mAh a day\n"
        f"  cells of {life.capacity_mah} mAh that lose {life.self_discharge_percent}% a year"
    )
    for fault in life.faults:
        print("Fault:", printable(fault))
