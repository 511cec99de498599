"""Print every figure beside its target. Name parts to run only those."""

import importlib
import pkgutil
import sys
import textwrap

from dev import figures

VERDICTS = {True: "met ", False: "MISS", None: "    "}


def main(wanted: list[str]) -> int:
    modules = (module.name for module in pkgutil.iter_modules(figures.__path__))
    parts = [name for name in modules if name != "__main__"]
    if unknown := set(wanted) - set(parts):
        print(f"no part called {', '.join(unknown)}; choose from {parts}", file=sys.stderr)
        return 2
    misses = 0
    for part in wanted or parts:
        print(f"\n== {part}", flush=True)
        for figure in importlib.import_module(f"dev.figures.{part}").figures():
            target = f"; target {figure.target}" if figure.target else ""
            print(f"{VERDICTS[figure.met]} {figure.name}: {figure.value} ({figure.kind}{target})")
            for line in textwrap.wrap(figure.method, 90):
                print(" " * 8 + line)
            sys.stdout.flush()
            misses += figure.met is False
    print(f"\nTargets missed: {misses}")
    return 0


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
