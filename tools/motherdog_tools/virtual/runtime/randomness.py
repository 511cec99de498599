"""The `random` module, with the calls and errors of extmod/modrandom.c but not its sequence."""

from motherdog_tools.virtual.chance import RANDOM_MODULE, Chance
from motherdog_tools.virtual.runtime.arguments import whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any


class Random:
    def __init__(self, seeds: Chance) -> None:
        self._seeds = seeds
        self.seed()

    def seed(self, seed: "int | None" = None) -> None:
        self._chance = Chance(self._seeds.bits64() if seed is None else whole(seed), RANDOM_MODULE)

    def getrandbits(self, bits: int) -> int:
        if not 0 <= whole(bits) <= 32:
            raise ValueError("bits must be 32 or less")
        return self._chance.bits64() >> 64 - bits

    def randrange(self, *limits: int) -> int:
        choices = range(*[whole(limit) for limit in limits])
        if not choices:
            raise ValueError
        return int(self.choice(choices))

    def randint(self, least: int, most: int) -> int:
        return self.randrange(least, most + 1)

    def choice(self, choices: "Sequence[Any]") -> "Any":
        if not choices:
            raise IndexError
        return choices[self._chance.between(0, len(choices) - 1)]

    def random(self) -> float:
        return self.getrandbits(23) / (1 << 23)

    def uniform(self, least: float, most: float) -> float:
        return least + (most - least) * self.random()
