"""`python -m emulator MICROPYTHON.uf2`: boot the merged dog, press her and count the barks."""

import argparse
import sys
from pathlib import Path, PurePosixPath

from motherdog import woof
from motherdog.boards import BOARDS
from motherdog_tools.errors import BadInput, CheckFailed
from motherdog_tools.flashing import uf2_format
from motherdog_tools.flashing.contents import gather
from motherdog_tools.flashing.merge import merge, read_micropython
from motherdog_tools.flashing.models import download_page

PICO = BOARDS[0]
VERDICTS = {True: "ok", False: "WRONG", None: ""}
CAVEAT = """All times are emulated, at 125 MHz, with no flash cache misses and no wait for the
crystal or the power supply. A real Pico is slower."""


def emulate(path: Path, presses: int, seed: int) -> bool:
    micropython = read_micropython(path)
    if micropython.model != PICO:
        raise BadInput(
            f"{path} is for the {micropython.model.name}, and only the plain Pico is emulated. "
            f"Download its UF2 from {download_page(PICO)}"
        )
    try:
        from emulator import trials
        from emulator.pico import EmulatedPico
    except ModuleNotFoundError:
        raise BadInput("this needs the emulator. Run: pip install 'rp2040py==0.3.*'")
    dog = gather().on_a_new_board()
    sounds = {PurePosixPath(name).stem: dog[name] for name in dog if name.endswith(woof.SUFFIX)}

    def boot(usb: bool, changes: dict[str, bytes] | None = None) -> EmulatedPico:
        uf2 = uf2_format.parse(merge(micropython, dog | (changes or {})))
        return EmulatedPico(uf2, usb, seed + (not usb))

    print(f"Mother Dog on MicroPython {micropython.version}, on an emulated RP2040.\n{CAVEAT}")
    all_right = True
    for title, findings in (
        ("On USB", trials.on_usb(boot(usb=True), sounds)),
        ("On cells", trials.on_cells(boot(usb=False), sounds, presses)),
        (f"Reset to first sample (target {trials.WAKING_MS} ms)", trials.waking(boot)),
        ("With extras.py", trials.with_extras(boot, sounds)),
    ):
        print(f"\n{title}", flush=True)
        for finding in findings:
            print(f"  {VERDICTS[finding.right]:6}{finding.what:38}{finding.value}", flush=True)
            all_right &= finding.right is not False
    return all_right


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m emulator", description=__doc__)
    parser.add_argument(
        "uf2", type=Path, help=f"MicroPython for the Pico, from {download_page(PICO)}"
    )
    parser.add_argument("--presses", type=int, default=4, help="in the game on cells (default: 4)")
    parser.add_argument("--seed", type=int, default=0, help="for the chip's random bits")
    args = parser.parse_args(argv)
    if args.presses < 1:
        parser.error("--presses must be 1 or more")
    try:
        return 0 if emulate(args.uf2, args.presses, args.seed) else 1
    except (BadInput, CheckFailed) as error:
        print(f"emulator: {error}", file=sys.stderr)
        return 2 if isinstance(error, BadInput) else 1


if __name__ == "__main__":
    sys.exit(main())
