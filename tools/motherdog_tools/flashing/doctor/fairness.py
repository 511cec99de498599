"""Judging the chip's own randomness, which no simulator or emulator has."""

from collections.abc import Sequence
from statistics import NormalDist

from motherdog_tools.flashing.board import ConnectedBoard
from motherdog_tools.flashing.doctor.checkup import FAULT, OK, Finding

SIDES = 3
PAIRS = 4500  # This is enough to notice a count that comes 37% of the time.
BYTES = 5120
# Each of the three counts runs this risk, so a fair chip fails once in some 30,000 checks.
FALSE_ALARM = 1e-5
TALLY_S = 60


def check(board: ConnectedBoard) -> Finding:
    return judge(*board.value(f"test.tally({SIDES}, {PAIRS}, {BYTES})", TALLY_S))


def judge(pairs: list[list[int]], byte_counts: list[int]) -> Finding:
    """`pairs` counts each roll followed by each roll, which shows whether one sways the next."""
    rolls = [sum(pairs[side]) + sum(row[side] for row in pairs) for side in range(SIDES)]
    chances = {
        "counts": chance(rolls),
        "pairs of rolls": chance([count for row in pairs for count in row]),
        "random bytes": chance(byte_counts),
    }
    shares = ", ".join(f"{side} {count / sum(rolls):.1%}" for side, count in enumerate(rolls, 1))
    figures = ", ".join(f"{what} {p:.2g}" for what, p in chances.items())
    text = f"{sum(rolls)} rolls gave {shares}. Chi-squared p for {figures}."
    if uneven := [what for what, p in chances.items() if p < FALSE_ALARM]:
        return Finding(FAULT, "Fairness", f"her {' and '.join(uneven)} are uneven. {text}")
    return Finding(OK, "Fairness", text)


def chance(counts: Sequence[int]) -> float:
    """Return how often a fair source is this uneven, by Wilson and Hilferty's approximation."""
    expected, freedom = sum(counts) / len(counts), len(counts) - 1
    chi_squared = sum((count - expected) ** 2 for count in counts) / expected
    variance = 2 / (9 * freedom)
    return 1 - NormalDist(1 - variance, variance**0.5).cdf((chi_squared / freedom) ** (1 / 3))
