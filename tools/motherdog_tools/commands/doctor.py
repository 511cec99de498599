"""`mother-dog doctor`: walk through a connected dog's wiring, cells and settings."""

import argparse
import datetime
import platform
import shutil
import sys
import textwrap
from collections.abc import Iterator
from contextlib import ExitStack
from importlib import metadata
from pathlib import Path
from typing import TextIO

from motherdog import VERSION
from motherdog_tools.flashing.board import BoardError, ConnectedBoard, add_port_argument, connect
from motherdog_tools.flashing.board_files import opened
from motherdog_tools.flashing.doctor import checkup, fairness, field_trials
from motherdog_tools.flashing.doctor.checkup import FAULT, NOTE, OK, Facts, Finding
from motherdog_tools.flashing.update import compare
from motherdog_tools.host.errors import BadInput, CheckFailed
from motherdog_tools.host.terminal import printable
from motherdog_tools.image.contents import gather
from motherdog_tools.image.shipped import MEND_EDITS

HEADING = "Report of"
EXAMPLES = """It changes nothing on the Pico. The exit status is 1 if it finds a fault.

examples:
  mother-dog doctor                        try the LEDs, the speaker and the button with you
  mother-dog doctor --quick                only show versions, settings, battery and the fault log
  mother-dog doctor --report report.txt    also try her dice, sleep and cells, for us to read
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    add_port_argument(parser)
    parser.add_argument("--quick", action="store_true", help="leave out all that needs you")
    parser.add_argument(
        "--report", type=Path, metavar="FILE", help="check more, and write one text to send back"
    )


def run(args: argparse.Namespace) -> int:
    faulty = []
    with ExitStack() as stack:
        report = args.report and stack.enter_context(_open_report(args.report))

        def record(line: str) -> None:
            """Each line is saved at once, because any step may be the last."""
            if report:
                print(_impersonal(printable(line), args.port), file=report, flush=True)

        record(_versions())
        try:
            for finding in _findings(args):
                record(_label(finding) + finding.text)
                _show(finding)
                if finding.verdict == FAULT and finding.part not in faulty:
                    faulty.append(finding.part)
            record("The end.")
        except (BadInput, CheckFailed, KeyboardInterrupt) as error:
            record(f"Stopped early: {str(error) or 'Ctrl-C'}")
            raise
        finally:
            if report:
                print(f'\nWrote {args.report}. Please send it in a "First build" issue.')
    if faulty:
        raise CheckFailed(f"see the faults above: {', '.join(faulty)}.")
    print("No fault found.")
    return 0


def _open_report(path: Path) -> TextIO:
    """A second try goes after the first, which may have got further."""
    if path.is_file():
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            if file.read(len(HEADING)) not in ("", HEADING):
                raise BadInput(f"{path} exists, and is no report. Give --report another name.")
    return path.open("a", encoding="utf-8")


def _findings(args: argparse.Namespace) -> Iterator[Finding]:
    with connect(args.port) as board:
        name = f"{board.model.name}, MicroPython {board.micropython}"
        yield Finding(OK, "ConnectedBoard", f"{name}, {board.port}")
        if args.report:
            yield Finding(OK, "Its build", board.value("sys.version + ' ' + os.uname().machine"))
        source = board.has_source()
        with opened(board):
            found, plan = compare(board, gather(source=source))
        try:
            facts = checkup.read_facts(board)
        except BoardError as error:
            fix = MEND_EDITS if plan.edits else "Run `mother-dog flash`."
            yield Finding(FAULT, "Firmware", f"`{error.last_words}`. {fix}")
            return
        yield from checkup.firmware(facts, found, plan)
        yield from _examine(board, facts, args)
    if args.report and not args.quick:
        for trial in (field_trials.deepest_sleep, field_trials.on_cells):
            try:
                yield from trial(args.port, facts, _ask, _say)
            except (BadInput, CheckFailed) as error:
                yield Finding(FAULT, "Trial", f"it did not finish: {error}")


def _examine(board: ConnectedBoard, facts: Facts, args: argparse.Namespace) -> Iterator[Finding]:
    yield from checkup.records(facts)
    yield from checkup.supply(facts)
    yield from checkup.sensor(facts)
    if args.report:
        try:
            yield fairness.check(board)
        except BoardError as error:
            yield Finding(NOTE, "Fairness", f"not checked: {error}")
    if not args.quick:
        yield from checkup.wiring(board, facts, _ask, _say)
    if last_words := board.restart():
        yield Finding(FAULT, "Start-up", f"she stopped as she started: `{last_words}`")


def _versions() -> str:
    libraries = ", ".join(f"{name} {metadata.version(name)}" for name in ("mpremote", "mpy-cross"))
    return (
        f"{HEADING} {datetime.date.today()}, by mother-dog {VERSION} on {platform.system()} "
        f"{platform.release()}, with Python {platform.python_version()}, {libraries}"
    )


def _impersonal(text: str, port: str | None) -> str:
    """A path can hold somebody's name."""
    text = text.replace(port, "PORT") if port else text
    home = Path.home()
    return text.replace(str(home), "~") if home.name else text


def _say(text: str) -> None:
    print(f"\n{text}", flush=True)


def _ask(question: str) -> bool | None:
    while True:
        try:
            answer = input(f"{question} [y/n] ").strip().lower()
        except EOFError:
            print()
            return None
        if answer in ("y", "yes", "n", "no"):
            return answer.startswith("y")


def _label(finding: Finding) -> str:
    return f"{finding.verdict:7}{finding.part:11}"


def _show(finding: Finding) -> None:
    label, text = _label(finding), printable(finding.text)
    if sys.stdout.isatty():
        width = max(20, shutil.get_terminal_size().columns - len(label) - 1)
        text = f"\n{'':{len(label)}}".join(textwrap.wrap(text, width, break_on_hyphens=False))
    print(label + text, flush=True)
