"""The results of many games, in memory that does not grow with their number."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)  # The intervals have 95% confidence.


class Tally:
    def __init__(self, players: int) -> None:
        # It counts the games that took each number of turns.
        self.lengths: Counter[int] = Counter()
        self.wins = [0] * players  # A shared win counts for everyone who shares it.
        self.shared = 0
        self.given_up = 0

    def add(self, turns: int, winners: Sequence[int], given_up: bool = False) -> None:
        self.lengths[turns] += 1
        for seat in winners:
            self.wins[seat] += 1
        self.shared += len(winners) > 1
        self.given_up += given_up

    @property
    def games(self) -> int:
        return self.lengths.total()

    @property
    def mean_turns(self) -> float:
        return sum(turns * count for turns, count in self.lengths.items()) / self.games

    def mean_interval(self) -> tuple[float, float] | None:
        """Return the normal 95% interval of the mean, unless there are too few games for it."""
        if self.games < 30:
            return None
        mean = self.mean_turns
        squares = sum(count * (turns - mean) ** 2 for turns, count in self.lengths.items())
        reach = _Z * math.sqrt(squares / (self.games - 1) / self.games)
        return mean - reach, mean + reach

    def percentile(self, percent: int) -> int:
        """Return the number of turns within which this share of the games ended."""
        ended, games = 0, self.games
        for turns in sorted(self.lengths):
            ended += self.lengths[turns]
            if ended * 100 >= percent * games:
                break
        return turns

    def win_interval(self, seat: int) -> tuple[float, float]:
        """Return Wilson's 95% interval for the chance that this seat wins."""
        wins, games = self.wins[seat], self.games
        middle = (wins + _Z**2 / 2) / (games + _Z**2)
        reach = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
        return max(0.0, middle - reach), min(1.0, middle + reach)
