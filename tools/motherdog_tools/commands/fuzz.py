"""`mother-dog fuzz`."""

import argparse
import itertools
import json
from pathlib import Path

from motherdog_tools.host.errors import BadInput, CheckFailed
from motherdog_tools.host.userfiles import replacing
from motherdog_tools.sim.arguments import between, check_outputs
from motherdog_tools.sim.bench import Bench, add_bench_arguments
from motherdog_tools.sim.fuzz import MAX_JOBS, search

RUNS = 200
MAX_RUNS = 1_000_000

EXAMPLES = """It plays random children, cell sags, power cuts and sensor faults. Her promises:
  she neither crashes nor hangs, and drops no part
  each press that finds her ready soon gives one fair roll, and only a part may ask for another
  her barks are whole, evenly paced and lit, and holding her repeats them once
  her files stay whole, and no child saves a setting
  she warns of low cells, and weak ones do not reset her again and again
  she dozes between turns, stays on through a game, and ends asleep or off

examples:
  mother-dog fuzz
  mother-dog fuzz --firmware my-firmware --runs 5000 --seed 2
  mother-dog fuzz --extras extras.py --board pico-w --no-latch
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    add = parser.add_argument
    add("--runs", type=between(int, 1, MAX_RUNS), default=RUNS, metavar="N", help="stories to try")
    add("--seed", type=int, default=0, metavar="N", help="the same seed tries the same stories")
    add("--jobs", type=between(int, 1, MAX_JOBS), metavar="N", help="default: one for each core")
    add_bench_arguments(parser)
    add("--out", type=Path, metavar="FILE", help="for a failing story (default: failure.scenario)")
    add("--json", action="store_true", help="print one JSON object")


def _unused_name() -> Path:
    numbers = itertools.chain([""], itertools.count(2))
    return next(path for n in numbers if not (path := Path(f"failure{n}.scenario")).exists())


def run(args: argparse.Namespace) -> int:
    out = args.out or _unused_name()
    check_outputs([out], [path for path in (args.settings, args.extras, args.wiring) if path])
    if args.runtime == "chip":
        raise BadInput("--runtime chip is too slow for fuzz. Replay what it finds there, with sim.")
    finding = search(Bench.from_arguments(args), args.runs, args.seed, str(out), args.jobs)
    if finding is not None:
        with replacing(out) as draft:
            draft.write_text(finding.text, encoding="utf-8")
    if args.json:
        about = {"format": 1, "seed": args.seed, "runs": args.runs, "passed": finding is None}
        print(json.dumps(about | {"failure": finding and finding.result.as_dict()}))
    elif finding is None:
        print(f"She kept her promises in {args.runs:,} stories (seed {args.seed}).")
    elif finding.result.skipped:
        print(f"Skipped: {finding.result.skipped}")
    else:
        print(f"This story, saved as {out}, breaks a promise:\n\n{finding.text}")
    if finding is not None:
        raise CheckFailed(finding.result.report())
    return 0
