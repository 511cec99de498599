"""Checks on the command line that `sim` and `fuzz` share."""

import argparse
from collections.abc import Callable, Sequence
from itertools import combinations, product
from pathlib import Path
from typing import TypeVar

from motherdog_tools.host.errors import BadInput
from motherdog_tools.host.userfiles import same_file

Number = TypeVar("Number", int, float)


def between(kind: type[Number], least: Number, most: Number) -> Callable[[str], Number]:
    def number(text: str) -> Number:
        try:
            if least <= kind(text) <= most:
                return kind(text)
        except ValueError:
            pass
        what = "a whole number" if kind is int else "a number"
        raise argparse.ArgumentTypeError(f"give {what} from {least} to {most}, not {text!r}")

    return number


def check_outputs(outputs: Sequence[Path], inputs: Sequence[Path]) -> None:
    if any(same_file(*pair) for pair in (*combinations(outputs, 2), *product(outputs, inputs))):
        raise BadInput("one file is named twice, and would be overwritten. Give each its own name.")
    for path in outputs:
        if not path.parent.is_dir():
            raise BadInput(f"cannot write {path}: there is no folder {path.parent}. Make it first.")
