"""How good the firmware's tests are: branch coverage and a mutation score. See ../tests.md."""

from collections.abc import Iterator

from bench.figure import Figure


def figures() -> Iterator[Figure]:
    from bench.tests import report  # only now: each runner imports this package, and must be small

    return report.figures(report.Options())
