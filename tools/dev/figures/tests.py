"""The firmware's branch coverage and mutation score. See host_tests/README.md."""

from collections.abc import Iterator

from dev.figure import Figure
from dev.mutation import report


def figures() -> Iterator[Figure]:
    return report.figures(report.Options())
