"""The rules of Diggity Dog. A turn is `bark(count)`, then `move(square)`.

A puppy is known by its colour, 0 to 3. With two puppies each, seat 0 has red and green, and
seat 1 yellow and blue. The players still alternate, and each moves their two puppies in turn.
A puppy with all its bones rests in its kennel, and the first player with all six wins.
"""

from motherdog_tools.games.board import BONES, BONES_EACH, KENNEL
from motherdog_tools.games.rules import MOST_BARKS, MOST_PLAYERS, AgainstTheRules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.games.board import GameBoard, Route
    from motherdog_tools.games.chance import Chance

FEWEST_PLAYERS = 2


def teams(players: int, puppies: int) -> "list[list[int]]":
    """Return each seat's puppies."""
    return [list(range(seat, puppies, players)) for seat in range(players)]


TWO_EACH = teams(2, MOST_PLAYERS)  # Only at this table does a player have more than one puppy.


class Table:
    """All that the players can see. The colours of the buried bones are not here."""

    def __init__(self, board: "GameBoard", players: int, puppies: int, first: int) -> None:
        self.board = board
        self.players = players
        self.teams = teams(players, puppies)
        self.places = [KENNEL] * puppies
        self.found = [0] * puppies  # It counts the bones in each kennel.
        self.buried = list(board.holes)  # These squares still have a bone in their hole.
        self.seat = first  # It is this seat's turn.
        self.puppy = first  # This puppy moves next.
        # The puppy may take these routes. There are none until she has barked.
        self.routes: list[Route] = []
        self.turns = 0
        self.winner: int | None = None  # The winner is a seat.


class Turn:
    """What everyone saw happen in one turn."""

    def __init__(self, seat: int, puppy: int, route: "Route") -> None:
        self.seat = seat
        self.puppy = puppy
        self.route = route
        self.square = route[-1]
        self.sent_home: int | None = None  # A puppy that stood on the square is sent home.
        self.bone: int | None = None  # If a bone was picked up, this is its colour.
        self.kept = False


class Diggity:
    def __init__(
        self,
        board: "GameBoard",
        players: int,
        chance: "Chance",
        puppies_each: int = 1,
        first: int = 0,
    ) -> None:
        """Set the game up. `first` is the seat of the youngest player."""
        if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
            raise AgainstTheRules(f"Diggity Dog is for {FEWEST_PLAYERS} to {MOST_PLAYERS} players")
        if puppies_each != 1 and (puppies_each, players) != (2, len(TWO_EACH)):
            raise AgainstTheRules("each player has one puppy, or two players have two each")
        if not 0 <= first < players:
            raise AgainstTheRules("the youngest player must have a seat")
        self.table = Table(board, players, players * puppies_each, first)
        colours = chance.shuffled([bone // BONES_EACH for bone in range(BONES)])
        self._bones = dict(zip(board.holes, colours))
        # Each seat queues its puppies that still have bones to find, with the next to move first.
        self._waiting = [list(team) for team in self.table.teams]

    def bark(self, count: int) -> "list[Route]":
        """Take Mother dog's roll, and return the routes that the puppy may choose from."""
        table = self.table
        if table.winner is not None:
            raise AgainstTheRules("the game is over")
        if table.routes:
            raise AgainstTheRules("she has barked already: move the puppy")
        if not 1 <= count <= MOST_BARKS:
            raise AgainstTheRules(f"she barks 1 to {MOST_BARKS} times")
        table.routes = list(table.board.routes(table.puppy, table.places[table.puppy], count))
        return table.routes

    def move(self, square: int) -> Turn:
        """Land the puppy on this square, dig there, and pass the turn on."""
        table = self.table
        for route in table.routes:
            if route[-1] == square:
                break
        else:
            raise AgainstTheRules("the puppy cannot land there" if table.routes else "press her")
        turn = Turn(table.seat, table.puppy, route)
        if square in table.places:
            turn.sent_home = table.places.index(square)
            table.places[turn.sent_home] = KENNEL
        table.places[turn.puppy] = square
        if square in table.buried:
            turn.bone = self._bones[square]
            turn.kept = turn.bone == turn.puppy
        if turn.kept:
            table.buried.remove(square)
            table.found[turn.puppy] += 1
        self._pass_on()
        return turn

    def _pass_on(self) -> None:
        table = self.table
        table.routes = []
        table.turns += 1
        waiting = self._waiting[table.seat]
        puppy = waiting.pop(0)
        if table.found[puppy] < BONES_EACH:
            waiting.append(puppy)
        elif waiting:
            table.places[puppy] = KENNEL
        else:
            table.winner = table.seat
            return
        table.seat = (table.seat + 1) % table.players
        table.puppy = self._waiting[table.seat][0]
