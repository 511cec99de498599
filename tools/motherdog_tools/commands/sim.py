"""`mother-dog sim`."""

import argparse
import json
import re
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from motherdog import Part
from motherdog.boards import BOARDS
from motherdog.files import EXTRAS
from motherdog_tools.errors import BadInput, CheckFailed
from motherdog_tools.image import add_family_arguments, flash_image
from motherdog_tools.terminal import printable
from motherdog_tools.virtual.timeline import Misuse
from motherdog_tools.voice import cues_in

if TYPE_CHECKING:
    from motherdog_tools.sim.scenario import Scenario
    from motherdog_tools.sim.trace import Trace

DEMO_PRESSES = 5
MAX_PRESSES = 1_000_000
_ROLLS_LISTED = 60
_FAILURES_LISTED = 20
_LINES_LISTED = 40
_CHANGES_LISTED = 4

Number = TypeVar("Number", int, float)

EXAMPLES = """examples:
  mother-dog sim                                  live: the space bar is her back
  mother-dog sim --presses 5 --wav barks.wav --plot barks.png
  mother-dog sim game.txt --json                  play a scenario and check its expects
  mother-dog sim --extras extras.py --presses 3   try your own parts
  mother-dog sim --life --games-per-day 2         how long will the cells last?

a scenario:
  1s    press 120ms
  5s    battery 3.3V
  6s    press
  12s   expect rolls 2
  12s   expect cue battery_low
  13s   bone red
  14s   expect cue bone_red
"""


def _between(kind: type[Number], least: Number, most: Number) -> Callable[[str], Number]:
    def number(text: str) -> Number:
        try:
            if least <= kind(text) <= most:
                return kind(text)
        except ValueError:
            pass
        what = "a whole number" if kind is int else "a number"
        raise argparse.ArgumentTypeError(f"give {what} from {least} to {most}, not {text!r}")

    return number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    add = parser.add_argument
    add("scenario", nargs="?", type=Path, metavar="SCENARIO", help="a file of TIME VERB ARGS lines")
    add("--presses", type=_between(int, 0, MAX_PRESSES), metavar="N", help="press her N times")
    add("--seed", type=int, default=0, metavar="N", help="the same seed gives the same run")
    add_family_arguments(parser)
    add("--board", choices=[board.key for board in BOARDS], default="pico")
    add("--no-latch", action="store_true", help="leave the soft latch out of the circuit")
    add("--sensor", action="store_true", help="fit the colour sensor; with --life, show it bones")
    add("--runtime", choices=("cpython", "micropython"), default="cpython")
    add("--wav", type=Path, metavar="FILE", help="write what the speaker pin played")
    add("--plot", type=Path, metavar="FILE", help="draw the timeline (.png, .svg or .pdf)")
    add("--json", action="store_true", help="print one JSON object")
    add = parser.add_argument_group("battery life").add_argument
    add("--life", action="store_true", help="project it, for games of --presses presses (40)")
    add("--games-per-day", type=_between(float, 0.01, 100), metavar="N", help="default: 1")
    add("--turn-seconds", type=_between(float, 3, 3600), metavar="N", help="default: 15")


def run(args: argparse.Namespace) -> int:
    try:
        _run(args, flash_image(args.settings, args.voice, args.extras))
    except Misuse as misuse:
        raise CheckFailed(f"the simulation stopped: {misuse}.")
    return 0


def _run(args: argparse.Namespace, files: dict[str, bytes]) -> None:
    _note_unknown_hooks(files.get(EXTRAS, b"").decode())
    seed = args.seed % (1 << 64)
    outputs = args.wav or args.plot or args.runtime != "cpython"
    if args.life:
        if outputs or args.scenario:
            raise BadInput(
                "--life plays its own games. Leave out the scenario, --wav, --plot and --runtime."
            )
        _project_life(args, files, seed)
    elif args.games_per_day or args.turn_seconds:
        raise BadInput("--games-per-day and --turn-seconds describe play for --life. Add --life.")
    elif outputs or args.json or args.scenario or args.presses is not None or not _in_terminal():
        _simulate(args, files, seed)
    else:
        from motherdog_tools.sim.live import play_live
        from motherdog_tools.virtual.toy import Quirks, Toy

        play_live(Toy(files, seed, Quirks(args.board, not args.no_latch, sensor=args.sensor)))


def _note_unknown_hooks(extras: str) -> None:
    """A method that looks like a hook, and that nothing calls, is probably a misspelt one."""
    hooks = [name for name in vars(Part) if name.startswith("on_")]
    for name in re.findall(r"def (on_\w+)", extras):
        if name not in hooks and len(re.findall(rf"\b{name}\b", extras)) == 1:
            print(f"Note: she never calls {name}. Her hooks: {', '.join(hooks)}.", file=sys.stderr)


def _in_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def _check_outputs(
    args: argparse.Namespace, files: dict[str, bytes], scenario: "Scenario", presses: int
) -> None:
    """Refuse before the run whatever would be refused after it."""
    from motherdog_tools.sim.trace import longest_us

    given = (args.scenario, args.settings, args.extras, args.wav, args.plot)
    named = [path.resolve() for path in given if path]
    if len(set(named)) < len(named):
        raise BadInput("one file is named twice, and would be overwritten. Give each its own name.")
    for path in filter(None, (args.wav, args.plot)):
        if not path.parent.is_dir():
            raise BadInput(f"cannot write {path}: there is no folder {path.parent}. Make it first.")
    if presses and scenario.ends():
        raise BadInput("the presses would follow the scenario's `end`. Leave out one or the other.")
    if args.wav:
        from motherdog_tools.sim import audio

        audio.check_length(longest_us(files, scenario, presses))
    if args.plot:
        from motherdog_tools.sim import plot

        plot.check(args.plot, presses + sum(action[2] == "press" for action in scenario.actions))


def _simulate(args: argparse.Namespace, files: dict[str, bytes], seed: int) -> None:
    from motherdog_tools.sim import scenario as scenarios
    from motherdog_tools.sim.trace import NO_SCENARIO, simulate

    scenario = scenarios.read(args.scenario, cues_in(files)) if args.scenario else NO_SCENARIO
    presses = args.presses if args.presses is not None else 0 if args.scenario else DEMO_PRESSES
    _check_outputs(args, files, scenario, presses)
    trace = simulate(
        files,
        scenario,
        presses,
        seed=seed,
        runtime=args.runtime,
        events=bool(args.json or args.plot or args.scenario or args.extras),
        tape=bool(args.wav or args.plot),
        chart=bool(args.plot),
        board=args.board,
        latch=not args.no_latch,
        sensor=args.sensor or scenario.needs_sensor(),
    )
    if args.wav:
        from motherdog_tools.sim.audio import write_wav

        write_wav(args.wav, trace.tape, trace.end_us)
    if args.plot:
        from motherdog_tools.sim.plot import write_plot

        write_plot(args.plot, trace)
    if args.json:
        trace.write_json(sys.stdout)
    else:
        _summarise(trace, args)
    if trace.failures:
        raise CheckFailed("\n  ".join(trace.failures[:_FAILURES_LISTED]))


def _summarise(trace: "Trace", args: argparse.Namespace) -> None:
    rolls, tally = trace.rolls, Counter(trace.rolls)
    listed = " ".join(map(str, rolls[:_ROLLS_LISTED])) + " ..." * (len(rolls) > _ROLLS_LISTED)
    print(f"Rolls: {listed or 'none'}")
    if len(rolls) > _ROLLS_LISTED:
        print(f"  {len(rolls):,} in all:", ", ".join(f"{tally[n]:,} of {n}" for n in sorted(tally)))
    if cues := Counter(name for _, event, name in trace.events if event == "cue"):
        print("Cues:", ", ".join(name + f" x{times}" * (times > 1) for name, times in cues.items()))
    _summarise_pins(trace)
    for line in trace.console[:_LINES_LISTED]:
        print("Printed:", printable(line))
    if len(trace.console) > _LINES_LISTED:
        print(f"  and {len(trace.console) - _LINES_LISTED:,} more lines, which --json gives")
    for fault in trace.faults:
        print("Fault:", printable(fault))
    print(f"Charge: {trace.charge_mah:.4f} mAh in {trace.end_us / 1e6:,.1f} s (simulated)")
    for label, path in (("Look at", args.plot), ("Listen to", args.wav)):
        if path:
            print(label, path)


def _summarise_pins(trace: "Trace") -> None:
    changes: dict[str, list[str]] = {}
    for _, event, name in trace.events:
        if event == "pin":
            pin, _, what = name.partition(" ")
            changes.setdefault(pin, []).append(what)
    for pin, seen in changes.items():
        more = f" and {len(seen) - _CHANGES_LISTED:,} more" * (len(seen) > _CHANGES_LISTED)
        print(f"{pin}: {', '.join(seen[:_CHANGES_LISTED])}{more}")


def _project_life(args: argparse.Namespace, files: dict[str, bytes], seed: int) -> None:
    from motherdog_tools.sim.life import DAYS_PER_YEAR, Pattern, project

    pattern = Pattern(
        Pattern.presses if args.presses is None else args.presses,
        args.turn_seconds or Pattern.turn_s,
        args.games_per_day or Pattern.games_per_day,
        args.sensor,
    )
    life = project(files, pattern, args.board, not args.no_latch, seed)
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
