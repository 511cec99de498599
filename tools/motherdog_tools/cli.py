"""The `mother-dog` command line. Only the chosen command is imported, so help is quick."""

import argparse
import importlib
import sys
from collections.abc import Sequence
from typing import NoReturn

from motherdog import VERSION
from motherdog_tools.host import console
from motherdog_tools.host.errors import BadInput, CheckFailed, advice
from motherdog_tools.host.userfiles import as_meant

COMMANDS = {
    "sim": "run the firmware on a virtual Pico",
    "fuzz": "search for a story that breaks one of her promises",
    "flash": "put the dog on a connected Pico",
    "uf2": "merge the dog and MicroPython into one file to drag onto a Pico",
    "backup": "save a connected dog's settings, voice, calibration and extras",
    "restore": "put a backup back on a connected dog",
    "doctor": "check a connected dog's wiring, cells and settings",
    "calibrate": "teach a connected dog the colours of your bones",
    "sound": "make a voice from your own recordings",
    "play": "play or simulate Diggity Dog and Polly Pudel",
    "print": "write both games, and the sheets for a bought box, as PDFs",
    "page": "write one offline web page with the dog and both games",
}

EXAMPLES = """examples:
  mother-dog sim --presses 5 --wav barks.wav     hear five rolls without a Pico
  mother-dog flash                               put her on the Pico that is plugged in
  mother-dog sound import rex.mp3 --out rex      make a voice from your own dog
  mother-dog play diggity --games 10000          is the first seat lucky?
  mother-dog COMMAND --help                      more on one command
"""

# Each optional library maps to the extra that installs it.
EXTRAS = {
    "matplotlib": "plot",
    "scipy": "sound",
    "av": "sound",
    "reportlab": "print",
    "resvg_py": "hosted",
}


class Parser(argparse.ArgumentParser):
    """Reports a mistake as one plain message, and keeps the layout of examples."""

    def __init__(self, **options: object) -> None:
        options.setdefault("formatter_class", argparse.RawDescriptionHelpFormatter)
        options.setdefault("allow_abbrev", False)  # A new flag must not break old scripts.
        super().__init__(**options)  # type: ignore[arg-type]

    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message}. See `{self.prog} --help`.")


def _run(argv: Sequence[str]) -> int:
    parser = Parser(
        prog="mother-dog",
        description="Tools for Mother Dog, the Pico that barks one, two or three times.",
        epilog=EXAMPLES,
    )
    parser.add_argument("--version", action="version", version=f"mother-dog {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if argv and argv[0] == name:
            module = importlib.import_module(f"motherdog_tools.commands.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(argv or ["--help"])
    return int(args.run(args))


def _fail(message: object, status: int) -> int:
    print(f"mother-dog: {message}", file=sys.stderr)
    return status


def _status(argv: Sequence[str]) -> int:
    """Run the command, and turn each failure that a user can mend into one message."""
    try:
        return _run(argv)
    except BadInput as error:
        return _fail(error, 2)
    except CheckFailed as error:
        return _fail(error, 1)
    except ModuleNotFoundError as error:
        library = (error.name or "").partition(".")[0]
        if library not in EXTRAS:
            raise
        fix = f'In the Mother Dog folder, run: pip install ".[{EXTRAS[library]}]"'
        return _fail(f"this needs {library}, which is optional and not installed. {fix}", 2)
    except KeyboardInterrupt:
        return _fail("stopped", 130)
    except OSError as error:  # An example is a full disk under a temporary file.
        where = f"cannot use {error.filename}: " if error.filename else ""
        return _fail(f"{where}{error.strerror or error}. {advice(error)}", 2)


def main(argv: Sequence[str] | None = None) -> int:
    with console.guarded() as output:
        try:
            status = _status(as_meant(sys.argv[1:]) if argv is None else argv)
        except SystemExit:  # argparse exits after --help or --version.
            if not output.loss():
                raise
            status = 0
        if error := output.loss():
            return _fail(f"cannot write the output: {error.strerror}. {advice(error)}", status or 2)
        return status
