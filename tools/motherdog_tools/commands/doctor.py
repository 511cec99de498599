"""`mother-dog doctor`: walk through a connected dog's wiring, cells and settings."""

import argparse
import shutil
import sys
import textwrap
from collections.abc import Iterator

from motherdog_tools.errors import CheckFailed
from motherdog_tools.flashing import checkup
from motherdog_tools.flashing.board import Board, BoardError, add_port_argument, connect
from motherdog_tools.flashing.board_files import opened
from motherdog_tools.flashing.checkup import FAULT, OK, Finding
from motherdog_tools.terminal import printable

EXAMPLES = """It changes nothing on the Pico. The exit status is 1 if it finds a fault.

examples:
  mother-dog doctor            try the LED, the speaker and the button with you
  mother-dog doctor --quick    only show versions, settings, battery and the fault log
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    add_port_argument(parser)
    parser.add_argument("--quick", action="store_true", help="leave out the wiring")


def run(args: argparse.Namespace) -> int:
    faulty = []
    with connect(args.port) as board:
        for finding in _examine(board, args.quick):
            _show(finding)
            if finding.verdict == FAULT and finding.part not in faulty:
                faulty.append(finding.part)
    if faulty:
        raise CheckFailed(f"see the faults above: {', '.join(faulty)}.")
    print("No fault found.")
    return 0


def _examine(board: Board, quick: bool) -> Iterator[Finding]:
    from motherdog_tools.flashing.contents import gather
    from motherdog_tools.flashing.update import compare

    yield Finding(OK, "Board", f"{board.model.name}, MicroPython {board.micropython}, {board.port}")
    source = board.has_source()
    with opened(board):
        plan = compare(board, gather(source=source))[1]
    try:
        facts = checkup.read_facts(board)
    except BoardError as error:
        yield Finding(FAULT, "Firmware", f"`{error.reason}`. Run `mother-dog flash`.")
        return
    yield from checkup.firmware(facts, plan, source)
    yield from checkup.records(facts)
    yield from checkup.supply(facts)
    yield from checkup.sensor(facts)
    if not quick:
        yield from checkup.wiring(board, facts, _ask, lambda text: print(f"\n{text}", flush=True))
    if last_words := board.restart():
        yield Finding(FAULT, "Start-up", f"she stopped as she started: `{last_words}`")


def _ask(question: str) -> bool | None:
    while True:
        try:
            answer = input(f"{question} [y/n] ").strip().lower()
        except EOFError:
            print()
            return None
        if answer in ("y", "yes", "n", "no"):
            return answer.startswith("y")


def _show(finding: Finding) -> None:
    label = f"{finding.verdict:7}{finding.part:11}"
    text = printable(finding.text)
    if sys.stdout.isatty():
        width = max(20, shutil.get_terminal_size().columns - len(label) - 1)
        text = f"\n{'':{len(label)}}".join(textwrap.wrap(text, width, break_on_hyphens=False))
    print(label + text, flush=True)
