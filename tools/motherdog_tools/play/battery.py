"""What a game takes from her cells, measured on the virtual Pico."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean

from motherdog_tools.games.rules import MOST_BARKS
from motherdog_tools.host.errors import CheckFailed
from motherdog_tools.testing import VirtualDog

# We guess that a child takes this long to move and dig, from her falling quiet to the next press.
PAUSE_S = 10
TAIL_S = 3600  # She switches off well within this long after the last press.
PRESSES_EACH = 3  # Each count of barks is measured this many times.
MOST_PRESSES = 200  # A fair dog needs about 15.


@dataclass(frozen=True)
class Appetite:
    turn_mah: float  # A turn is a press, its barks and the pause after them.
    tail_mah: float  # After the last turn she uses this much, until she switches off.

    def game_mah(self, turns: float) -> float:
        return turns * self.turn_mah + self.tail_mah


def pressing(seed: int) -> Callable[[], int]:
    """Return a roll that presses a new virtual dog. One for each game never runs down."""
    return VirtualDog(seed=seed).roll


def measure() -> Appetite:
    """Press the real firmware until each roll has come up a few times, then leave her alone."""
    dog = VirtualDog(seed=1)
    charges: dict[int, list[float]] = {barks: [] for barks in range(1, MOST_BARKS + 1)}
    for _ in range(MOST_PRESSES):
        before = dog.charge_mah
        barks = dog.roll()
        dog.wait(PAUSE_S)
        charges.get(barks, []).append(dog.charge_mah - before)
        if min(map(len, charges.values())) >= PRESSES_EACH:
            break
    else:
        raise CheckFailed(
            "the firmware does not give every roll. See `mother-dog sim --presses 30`."
        )
    before = dog.charge_mah
    dog.wait(TAIL_S)
    # The rolls are equally likely, however often each came up here.
    return Appetite(fmean(map(fmean, charges.values())), dog.charge_mah - before)
