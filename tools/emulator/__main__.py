"""`python -m emulator MICROPYTHON.uf2`: boot the merged dog, press her and count the barks."""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path, PurePosixPath

from emulator import stages, trials
from emulator.chip import Chip, Setup
from emulator.pico import EmulatedPico
from emulator.rp2350.chip import Rp2350
from motherdog import files, woof
from motherdog.boards import BOARDS
from motherdog_tools.errors import BadInput, CheckFailed
from motherdog_tools.flashing import dog_only, uf2_format
from motherdog_tools.flashing.contents import gather
from motherdog_tools.flashing.merge import MicroPython, merge, read_micropython
from motherdog_tools.flashing.models import download_page

PLAIN_BOARDS = {board.chip: board for board in BOARDS if board.plain_pico}
VERDICTS = {True: "ok", False: "WRONG", None: ""}
CAVEAT = """All times are emulated, with no flash cache misses and no wait for the crystal or the
power supply. A real board is slower."""
NOT_COVERED = """Not covered: dormant sleep, clocks stopping in sleep, current, sagging cells, the
colour sensor, pad isolation and errata, the second core and the boot ROM's UF2 drive.
See tools/emulator/README.md."""


def choose_emulator(path: Path, micropython: MicroPython) -> Callable[[Setup], Chip]:
    plain = PLAIN_BOARDS[micropython.model.chip]
    if micropython.model.wireless:
        raise BadInput(
            f"{path} is for the {micropython.model.name}, whose radio chip is not emulated. "
            f"Download the {plain.name}'s UF2 from {download_page(plain)}"
        )
    if micropython.uf2.family == uf2_format.RP2350_RISCV:
        raise BadInput(
            f"{path} is a RISC-V build, and only the Arm cores are emulated. "
            f"Download the UF2 without RISCV in its name from {download_page(plain)}"
        )
    if plain.chip == "RP2350":
        return Rp2350
    try:
        from emulator.rp2040.chip import Rp2040
    except ModuleNotFoundError:
        raise BadInput("this needs the emulator. Run: pip install 'rp2040py==0.3.*'")
    return Rp2040


def after_two_drags(micropython: MicroPython, dog: dict[str, bytes]) -> uf2_format.Uf2:
    """Return the flash when the dog-only UF2 has landed on MicroPython and an older program."""
    older = {"/main.py": b"print('the old program')", files.FAULTS: b"old", "/old": bytes(700_000)}
    used = uf2_format.parse(merge(micropython, older))
    dragged = uf2_format.parse(dog_only.uf2(micropython.model, dog))
    return uf2_format.Uf2(used.family, used.pages | dragged.pages)


def emulate(path: Path, presses: int, seed: int, only: str = "") -> bool:
    micropython = read_micropython(path)
    emulator = choose_emulator(path, micropython)
    dog = gather().on_a_new_board()
    sounds = {PurePosixPath(name).stem: dog[name] for name in dog if name.endswith(woof.SUFFIX)}
    running = ExitStack()

    def start(uf2: uf2_format.Uf2, cells_volts: float | None) -> EmulatedPico:
        running.close()  # one board at a time
        pico = EmulatedPico(emulator, uf2, cells_volts, seed + (cells_volts is not None))
        running.callback(pico.chip.close)
        return pico

    def boot(cells_volts: float | None, changes: dict[str, bytes]) -> EmulatedPico:
        return start(uf2_format.parse(merge(micropython, dog | changes)), cells_volts)

    def boot_source(cells_volts: float | None, changes: dict[str, bytes]) -> EmulatedPico:
        source = gather(source=True).on_a_new_board()
        return start(uf2_format.parse(merge(micropython, source | changes)), cells_volts)

    def two_drags() -> Iterator[trials.Finding]:
        named = micropython.model in dog_only.NAMED_BOARDS
        fits = named and micropython.drive == dog_only.drive(micropython.model)
        yield trials.Finding("it is where MicroPython looks", f"{micropython.drive.start:#x}", fits)
        if fits:
            flash = after_two_drags(micropython, dog)
            yield from trials.on_usb(lambda volts, _: start(flash, volts), sounds)

    chip = micropython.model.chip
    print(f"Mother Dog on MicroPython {micropython.version}, on an emulated {chip}.\n{CAVEAT}")
    all_right, tried = True, False
    with running:
        for title, findings in (
            ("On USB", trials.on_usb(boot, sounds)),
            ("The dog-only UF2, dragged onto a used board", two_drags()),
            ("On cells", trials.on_cells(boot, sounds, presses)),
            (f"On empty cells ({trials.EMPTY_VOLTS} V)", trials.on_empty_cells(boot, sounds)),
            (f"Reset to first sample (target {trials.WAKING_MS} ms)", trials.waking(boot)),
            ("With extras.py", trials.with_extras(boot, sounds)),
            ("A transistor as the speaker stage", stages.transistor(boot, sounds)),
            ("I2S as the speaker stage", stages.i2s(boot, sounds)),
            ("The simple toy as source, with extras.py", stages.from_source(boot_source, sounds)),
            ("The watchdog", trials.with_hangs(boot)),
            ("The button", trials.with_spikes(boot)),
        ):
            if only.lower() not in title.lower():
                continue
            tried = True
            print(f"\n{title}", flush=True)
            for finding in findings:
                print(f"  {VERDICTS[finding.right]:6}{finding.what:38}{finding.value}", flush=True)
                all_right &= finding.right is not False
    if not tried:
        raise BadInput(f"no trial has {only!r} in its title. See tools/emulator/README.md.")
    print(f"\n{NOT_COVERED}")
    return all_right


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m emulator", description=__doc__)
    pages = " or ".join(map(download_page, PLAIN_BOARDS.values()))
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
    except (BadInput, CheckFailed) as error:
        print(f"emulator: {error}", file=sys.stderr)
        return 2 if isinstance(error, BadInput) else 1


if __name__ == "__main__":
    sys.exit(main())
