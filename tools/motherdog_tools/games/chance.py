"""A game's seeded shuffles, rolls and choices."""

from motherdog.roll import pick, roll
from motherdog_tools.games.rules import MOST_BARKS
from motherdog_tools.virtual.splitmix import MASK, STEP, mix

# A game draws on separate streams, so that a change of strategy changes no shuffle and no roll.
SHUFFLE = 0
ROLLS = 1
CHOICES = 2
STREAMS = 3


def start(seed: int, game: int, stream: int) -> int:
    """Return a stream's first state. No game depends on the games before it."""
    return mix((mix(seed & MASK) + (game * STREAMS + stream + 1) * STEP) & MASK)


class Chance:
    """One stream of one game of one seed."""

    def __init__(self, seed: int, stream: int = SHUFFLE, game: int = 0) -> None:
        self._state = start(seed, game, stream)

    def byte(self) -> int:
        self._state = (self._state + STEP) & MASK
        return mix(self._state) >> 56

    def pick(self, choices: int) -> int:
        """Return 0 to choices - 1, for up to 256 choices."""
        return pick(choices, self.byte)

    def happens(self, percent: int) -> bool:
        return self.pick(100) < percent

    def roll(self) -> int:
        """Return a count of barks, from the firmware's own roll code."""
        return roll(MOST_BARKS, self.byte)

    def shuffled(self, items: "list[int]") -> "list[int]":
        items = list(items)
        for last in range(len(items) - 1, 0, -1):
            other = self.pick(last + 1)
            items[last], items[other] = items[other], items[last]
        return items
