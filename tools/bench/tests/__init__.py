"""The firmware's branch coverage and mutation score. See tools/docs/mutation.md."""

from collections.abc import Iterator

from bench.figure import Figure


def figures() -> Iterator[Figure]:
    from bench.tests import report  # only now: each runner imports this package, and must be small

    return report.figures(report.Options())
