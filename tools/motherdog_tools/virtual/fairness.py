"""Whether some rolls could have come from a fair die."""

from math import log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

ROLLS_PER_SIDE = 100  # Fewer could hide even a count that comes half as often again as it should.
# By Chernoff's bound, a fair die passes this with a chance under 2 / e**20 for each tally. Six
# sides have 42 tallies, so a fair dog fails less than once in a million checks.
_MOST_SURPRISE = 20


def unfairness(rolls: "Sequence[int]", sides: int) -> "str | None":
    """Tally each count among all the rolls, and then among those that follow each count."""
    after = [[0] * (sides + 1) for _ in range(sides + 1)]  # Row 0 is for the first roll.
    before = 0
    for count in rolls:
        if count > sides:
            return f"a roll of {count} barks"
        after[before][count] += 1
        before = count
    after[0] = [sum(column) for column in zip(*after)]
    for before, tally in enumerate(after):
        total = sum(tally)
        for count in range(1, sides + 1):
            if _surprise(tally[count], total, 1 / sides) > _MOST_SURPRISE:
                which = f" that followed a {before}" * bool(before)
                return f"a {count} in {tally[count]} of the {total} rolls{which}, which is unfair"
    return None


def _surprise(hits: int, total: int, chance: float) -> float:
    pairs = ((hits, total * chance), (total - hits, total * (1 - chance)))
    return sum(seen * log(seen / due) for seen, due in pairs if seen)
