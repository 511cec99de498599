"""Computer players of Polly Pudel. Their times and mistakes are guesses, not measurements."""

from motherdog_tools.games.dogs import DIFFERENCES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.games.chance import Chance
    from motherdog_tools.games.polly import Table


class Spotter:
    """Looks over the cards in no order, and claims the first that seems right."""

    reaction_ms = 0  # It takes this long to study the portrait and move a hand.
    glance_ms = 0  # Each card takes this long to look at.
    # These are the chances of accepting a card that has 0, 1, 2 or 3 differences.
    fooled_percent = (100, 100, 100, 100)
    # When beaten to a card, it looks again this often, and otherwise keeps its bone.
    retry_percent = 100

    def __init__(self, chance: "Chance") -> None:
        self.chance = chance

    def look(self, table: "Table", portrait: int) -> "tuple[int, int | None]":
        """Return how many ms the search takes, and the card found, if any."""
        cards = self._cards(table)
        spent_ms = self.reaction_ms + self.reaction_ms * self.chance.pick(100) // 100
        while cards:
            card = cards.pop(self.chance.pick(len(cards)))
            spent_ms += self.glance_ms
            percent = self.fooled_percent[DIFFERENCES[portrait][table.grid[card]]]
            if percent and self.chance.happens(percent):
                return spent_ms, card
        return spent_ms, None

    def tries_again(self) -> bool:
        return self.chance.happens(self.retry_percent)

    def _cards(self, table: "Table") -> "list[int]":
        return [card for card in range(len(table.grid)) if card not in table.bones]


class Guesser(Spotter):
    """Takes any free card."""

    reaction_ms = 1500


class Rememberer(Spotter):
    """Is quick and seldom fooled, and skips the dogs that have been won."""

    reaction_ms = 1200
    glance_ms = 250
    fooled_percent = (100, 5, 0, 0)
    retry_percent = 25

    def _cards(self, table: "Table") -> "list[int]":
        gone = {dog for won in table.won for dog in won}
        return [card for card in super()._cards(table) if table.grid[card] not in gone]


class Child(Spotter):
    """Is slow, may overlook the right card, and often falls for a twin."""

    reaction_ms = 3000
    glance_ms = 600
    fooled_percent = (90, 30, 3, 0)
    retry_percent = 75


class Hopeless(Child):
    """Is never right."""

    fooled_percent = (0, 60, 10, 0)


STRATEGIES = {"random": Guesser, "memory": Rememberer, "child": Child, "hopeless": Hopeless}
