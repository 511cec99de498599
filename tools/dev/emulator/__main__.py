"""`python -m dev.emulator MICROPYTHON.uf2`: boot the merged dog, press her and count the barks."""

import argparse
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from dev.emulator import trials
from dev.emulator.run import Finding, Run
from motherdog import files
from motherdog_tools.emulated import image
from motherdog_tools.flashing.models import download_page
from motherdog_tools.flashing.uf2 import dog_only, uf2_format
from motherdog_tools.flashing.uf2.merge import MicroPython
from motherdog_tools.host.errors import BadInput
from motherdog_tools.image.contents import gather
from motherdog_tools.virtual.timeline import Misuse

VERDICTS = {True: "ok", False: "WRONG", None: ""}
CAVEAT = """All times are emulated, with no flash cache misses and no wait for the crystal or the
power supply. A real board is slower. For what is not covered, see tools/docs/emulator.md."""


def two_drags(play: trials.Play, micropython: MicroPython) -> Iterator[Finding]:
    """The dog-only UF2 lands on MicroPython and an older program."""
    named = micropython.model in dog_only.NAMED_BOARDS
    fits = named and micropython.drive == dog_only.drive(micropython.model)
    yield Finding("it is where MicroPython looks", f"{micropython.drive.start:#x}", fits)
    if fits:
        older = {"/main.py": b"print('old')", files.FAULTS: b"old", "/old": bytes(700_000)}
        dragged = uf2_format.parse(dog_only.uf2(micropython.model, gather().on_a_new_board()))
        yield from trials.on_usb(play, image.pages(micropython, older) | dragged.pages)


def emulate(path: Path, presses: int, seed: int, only: str = "") -> bool:
    micropython = image.read_uf2(path)
    play = partial(Run, path, seed)
    chip = micropython.model.chip
    print(f"Mother Dog on MicroPython {micropython.version}, on an emulated {chip}.\n{CAVEAT}")
    all_right, tried = True, False
    for title, findings in (
        ("On USB", trials.on_usb(play)),
        ("The dog-only UF2, dragged onto a used board", two_drags(play, micropython)),
        ("On cells", trials.on_cells(play, presses)),
        ("On empty cells", trials.on_empty_cells(play)),
        (f"Reset to first sample (target {trials.WAKING_MS} ms)", trials.waking(play)),
        ("With extras.py", trials.with_extras(play)),
        ("A transistor as the speaker stage", trials.transistor(play)),
        ("I2S as the speaker stage", trials.i2s(play)),
        ("The simple toy as source, with extras.py", trials.from_source(play)),
        ("The watchdog", trials.with_hangs(play)),
        ("The button", trials.with_spikes(play)),
    ):
        if only.lower() not in title.lower():
            continue
        tried = True
        print(f"\n{title}", flush=True)
        for finding in findings:
            print(f"  {VERDICTS[finding.right]:6}{finding.what:46}{finding.value}", flush=True)
            all_right &= finding.right is not False
    if not tried:
        raise BadInput(f"no trial has {only!r} in its title. See tools/docs/emulator.md.")
    return all_right


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m dev.emulator", description=__doc__)
    pages = " or ".join(map(download_page, image.PLAIN_BOARDS.values()))
    parser.add_argument("uf2", type=Path, help=f"MicroPython for a Pico or Pico 2, from {pages}")
    parser.add_argument("--presses", type=int, default=4, help="in the game on cells (default: 4)")
    parser.add_argument("--seed", type=int, default=0, help="for the chip's random bits")
    parser.add_argument(
        "--only", default="", metavar="WORD", help="the trials with it in their title"
    )
    args = parser.parse_args(argv)
    if args.presses < 1:
        parser.error("--presses must be 1 or more")
    try:
        return 0 if emulate(args.uf2, args.presses, args.seed, args.only) else 1
    except (BadInput, Misuse) as error:
        print(f"emulator: {error}", file=sys.stderr)
        return 2 if isinstance(error, BadInput) else 1


if __name__ == "__main__":
    sys.exit(main())
