"""Regenerate those lists, pictures, meshes and simulated figures whose sources have changed."""

import argparse
import os
import sys

from hardware import programs
from motherdog_tools.host.errors import BadInput, CheckFailed

# Each kind of output needs these programs.
KINDS = {
    "builds": (),
    "lists": (),
    "meshes": ("openscad",),
    "pictures": ("openscad",),
    "carrier": ("kicad-cli",),
    "figures": ("ngspice",),
}


def regenerate(wanted: list[str], force: bool) -> None:
    kinds = [word for word in wanted if word in KINDS]
    needed = [program for kind in kinds for program in KINDS[kind]]
    if "pictures" in kinds and programs.needs_virtual_display():
        needed.append("xvfb-run")
    programs.require(*dict.fromkeys(needed))
    try:
        from hardware import outputs
    except ModuleNotFoundError as error:
        raise BadInput(
            f"The Python package {error.name} is missing. Run: pip install -e '.[hardware]'"
        ) from error
    for output in [output for word in wanted for output in outputs.named(word)]:
        # This is asked only now, because an output can be a source of a later one. The programs
        # write dates, so making a current file again would change it for nothing.
        if force or not output.is_current():
            print(os.path.relpath(output.write()), flush=True)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python -m hardware", description=__doc__)
    parser.add_argument(
        "wanted",
        nargs="*",
        metavar="WHAT",
        help=f"any of {', '.join(KINDS)}, or a generated file or folder (default: all)",
    )
    parser.add_argument("--force", action="store_true", help="also make what is up to date")
    parser.add_argument("--stale", action="store_true", help="skip what is up to date: the default")
    chosen = parser.parse_args(arguments)
    try:
        regenerate(chosen.wanted or list(KINDS), chosen.force)
    except (BadInput, CheckFailed) as error:
        print(error, file=sys.stderr)
        return 2 if isinstance(error, BadInput) else 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
