"""The rules of Polly Pudel.

A round is `turn_portrait()`, then each player's `claim(...)` or `keep_bone(...)`, then
`reveal()`. A dog is an index into `dogs.DOGS`, and a card is a place in the grid, row by row.
"""

from motherdog_tools.games.dogs import DOGS
from motherdog_tools.games.rules import MOST_PLAYERS, AgainstTheRules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.games.chance import Chance

FEWEST_PLAYERS = 1
GRID_COLUMNS = 5
# By the leaflet, players who are never right play for ever. Ours stop after this many misses
# in a row: twice through the whole pile.
MOST_MISSES = 2 * len(DOGS)


class Table:
    """All that the players can see. The order of the pile is not here."""

    def __init__(self, grid: "list[int]", players: int, first: int) -> None:
        self.grid = grid  # Each entry is the dog whose hind that card shows.
        self.players = players
        self.seat = first  # This seat turns the portrait.
        # The players look for this dog. It is None between rounds.
        self.portrait: int | None = None
        self.pile = len(grid)  # This many portraits are still face down.
        self.bones: dict[int, int] = {}  # Each claimed card maps to the seat whose bone is on it.
        self.looking: list[int] = []  # These seats have neither claimed nor passed.
        self.now_ms = 0  # The last claim came this long after the portrait was turned.
        # Each seat keeps the portraits that it has won.
        self.won: list[list[int]] = [[] for _ in range(players)]
        self.rounds = 0
        self.winners: list[int] = []  # It is empty until the game is over.


class Round:
    """What everyone saw when the cards with bones were turned over."""

    def __init__(self, portrait: int, turned: "list[tuple[int, int, int]]") -> None:
        self.portrait = portrait
        # Each entry holds a seat, its card and the dog on it, in order of seat.
        self.turned = turned
        self.winner: int | None = None  # The winner is a seat.
        for seat, _, dog in turned:
            if dog == portrait:
                self.winner = seat


class Polly:
    def __init__(self, players: int, chance: "Chance", first: int = 0) -> None:
        """Set the game up. `first` is the seat of the player who barks loudest."""
        if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
            raise AgainstTheRules(f"Polly Pudel is for {FEWEST_PLAYERS} to {MOST_PLAYERS} players")
        if not 0 <= first < players:
            raise AgainstTheRules("the loudest player must have a seat")
        dogs = list(range(len(DOGS)))
        self._pile = chance.shuffled(dogs)
        self._misses = 0
        self.table = Table(chance.shuffled(dogs), players, first)

    def turn_portrait(self) -> int:
        """Start a round, and return the dog to look for."""
        table = self.table
        if table.winners:
            raise AgainstTheRules("the game is over")
        if table.portrait is not None:
            raise AgainstTheRules("a portrait is face up already")
        table.portrait = self._pile.pop(0)
        table.pile = len(self._pile)
        table.looking = list(range(table.players))
        table.now_ms = 0
        return table.portrait

    def claim(self, seat: int, card: int, t_ms: int) -> bool:
        """Put a bone on a card. False means too slow: pick another card, or keep the bone."""
        table = self.table
        self._check_looking(seat)
        if not 0 <= card < len(table.grid):
            raise AgainstTheRules("there is no such card")
        if t_ms < table.now_ms:
            raise AgainstTheRules("claims must come in order of time")
        table.now_ms = t_ms
        if card in table.bones:
            return False
        table.bones[card] = seat
        table.looking.remove(seat)
        return True

    def keep_bone(self, seat: int) -> None:
        """Pass for this round."""
        self._check_looking(seat)
        self.table.looking.remove(seat)

    def reveal(self) -> Round:
        """Turn over the cards with bones and end the round. Anyone still looking has passed."""
        table = self.table
        if table.portrait is None:
            raise AgainstTheRules("turn a portrait first")
        turned = sorted((seat, card, table.grid[card]) for card, seat in table.bones.items())
        result = Round(table.portrait, turned)
        if result.winner is None:
            self._pile.append(table.portrait)
            self._misses += 1
        else:
            table.won[result.winner].append(table.portrait)
            self._misses = 0
        table.portrait = None
        table.pile = len(self._pile)
        table.bones = {}
        table.looking = []
        table.rounds += 1
        table.seat = (table.seat + 1) % table.players
        if not self._pile or self._misses == MOST_MISSES:
            most = max(len(won) for won in table.won)
            table.winners = [seat for seat, won in enumerate(table.won) if len(won) == most]
        return result

    def _check_looking(self, seat: int) -> None:
        if seat not in self.table.looking:
            raise AgainstTheRules("that player has no bone to play now")
