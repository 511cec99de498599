"""`mother-dog calibrate`: teach a connected dog the colours of your bones."""

import argparse
from typing import TYPE_CHECKING

from motherdog import files
from motherdog.bones.calibration import FILE, Calibration
from motherdog.bones.colours import COLOURS
from motherdog.bones.exposure import Sight
from motherdog_tools.flashing.board import BoardError, ConnectedBoard, add_port_argument, connect
from motherdog_tools.host.errors import BadInput, CheckFailed

if TYPE_CHECKING:
    from motherdog.bones.colours import Light

TRIES = 3
KEPT = "Her calibration is as it was."

EXAMPLES = """Have one bone of each colour ready. Nothing changes until all four have been accepted.

examples:
  mother-dog calibrate            show her each bone when asked
  mother-dog calibrate --reset    go back to the colours that she came with
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    add_port_argument(parser)
    parser.add_argument("--reset", action="store_true", help="forget her calibration")


def run(args: argparse.Namespace) -> int:
    with connect(args.port) as board:
        board.forget()
        _save(board, b"" if args.reset else _teach(board).remember())
    print("She has her usual colours again." if args.reset else "She knows your four bones.")
    return 0


def _teach(board: ConnectedBoard) -> Calibration:
    board.run("from motherdog.pico.selftest import SelfTest\ntest = SelfTest()")
    chip, sda, scl = board.value("(test.sensor(), test.settings.sda_pin, test.settings.scl_pin)")
    if sda is None or scl is None:
        raise CheckFailed(f"sda_pin or scl_pin is none in {files.SETTINGS[1:]}. Give both a GPIO.")
    if chip is None:
        raise CheckFailed(
            "no colour sensor answers. Check its wires to 3V3 and ground, "
            f"from SDA to GP{sda} and from SCL to GP{scl}."
        )
    print(f"Colour sensor: {chip}")
    empty = _look(board, "Clear everything away from her nose", None)
    bones = [_look(board, f"Hold the {colour} side of a bone to it", empty) for colour in COLOURS]
    try:
        return Calibration(empty, bones)
    except ValueError as flaw:
        raise CheckFailed(
            f"{flaw}. {KEPT} Show each bone when it is asked for, close to her nose, "
            "or give it a stronger colour."
        )


def _look(board: ConnectedBoard, request: str, empty: "Light | None") -> "Light":
    """Ask until she sees something, or anything at all if there is no `empty` to compare with."""
    for _ in range(TRIES):
        try:
            input(f"{request}, and press Enter. ")
        except EOFError:
            raise BadInput(f"nobody pressed Enter. Run this in a terminal. {KEPT}")
        seen = board.value("test.look()")
        if seen is None:
            if board.value("test.sensor()") is None:
                raise CheckFailed(f"the colour sensor stopped answering. Check its wires. {KEPT}")
            trouble = "she is dazzled. Move her out of the sun, or tilt a shiny bone."
        else:
            sight = Sight(seen[0], seen[1], empty or (0, 0, 0))
            if empty is None or not sight.faint:
                print("  red {}, green {}, blue {}".format(*sight.light))
                return sight.light
            trouble = "she sees nothing. Hold it closer, and check that her lamp flashes."
        print(f"  Try again: {trouble}")
    raise CheckFailed(f"{trouble} {KEPT}")


def _save(board: ConnectedBoard, data: bytes) -> None:
    """An empty file means the defaults. The rename replaces the old file whole or not at all."""
    board.run("import os, motherdog")
    try:
        board.run(f"with open({files.DRAFT!r}, 'wb') as file: file.write({data!r})")
        board.run(f"os.rename({files.DRAFT!r}, {FILE!r})")
    except BoardError as error:
        raise CheckFailed(f"her flash cannot be written: `{error.reason}`. Is it full? {KEPT}")
