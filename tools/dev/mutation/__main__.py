"""Measure the firmware's tests on some modules, on a sample, or on fewer cores."""

import argparse

from dev.mutation import places
from dev.mutation.report import Options, figures
from dev.mutation.runner import TestsFail


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m dev.mutation", description=__doc__)
    add = parser.add_argument
    add("modules", nargs="*", metavar="MODULE", help="such as battery.py; by default, all")
    add("--cores", type=int, default=Options.cores, help="by default, all")
    add("--budget-s", type=float, default=Options.budget_s, help="of tests for each mutant")
    add("--sample", type=int, default=Options.sample, help="the most mutants to try; 0 for all")
    add("--seed", type=int, default=Options.seed, help="of the sample")
    options = Options(**vars(parser.parse_args()))
    for module in options.modules:
        if not any(f"/{path}".endswith("/" + module) for path in places.sources()):
            parser.error(f"the firmware has no {module}")
    try:
        for figure in figures(options):
            print(f"{figure.name}: {figure.value}", figure.method, sep=". " * bool(figure.method))
    except TestsFail as test:
        parser.exit(1, f"With no mutant, this fails: {test}\n")


if __name__ == "__main__":
    main()
