"""Computer players of Diggity Dog. They are shown the table and each turn, never the game."""

from motherdog_tools.games.board import BONES_EACH
from motherdog_tools.games.rules import MOST_BARKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from motherdog_tools.games.chance import Chance
    from motherdog_tools.games.diggity import Diggity, Table, Turn

# We guess that a child forgets this share of the bones in mind before each turn.
CHILD_FORGETS_PERCENT = 25


class Digger:
    """Goes either way with equal chance."""

    def __init__(self, chance: "Chance") -> None:
        self._chance = chance

    def watch(self, turn: "Turn") -> None:
        """See a turn, whoever played it."""

    def choose(self, table: "Table") -> int:
        """Return the square to land on."""
        squares = self._best(table, [route[-1] for route in table.routes])
        return squares[self._chance.pick(len(squares))]

    def _best(self, table: "Table", squares: "list[int]") -> "list[int]":
        return squares


class Rememberer(Digger):
    """Never forgets a bone that it was shown, and thinks one roll ahead."""

    def __init__(self, chance: "Chance") -> None:
        super().__init__(chance)
        self.known: dict[int, int] = {}  # Each square maps to the colour that is buried there.

    def watch(self, turn: "Turn") -> None:
        if turn.kept:
            self.known.pop(turn.square, None)
        elif turn.bone is not None:
            self.known[turn.square] = turn.bone

    def _hopes(self, table: "Table") -> "dict[int, int]":
        """Return the squares that may hide this puppy's bone, each weighted by how likely."""
        mine = [square for square in self.known if self.known[square] == table.puppy]
        unseen = [square for square in table.buried if square not in self.known]
        missing = BONES_EACH - table.found[table.puppy] - len(mine)
        hopes = {square: missing for square in unseen if missing}
        for square in mine:
            hopes[square] = max(1, len(unseen))
        return hopes

    def _best(self, table: "Table", squares: "list[int]") -> "list[int]":
        hopes = self._hopes(table)

        def next_turn(square: int) -> int:
            return sum(
                max(hopes.get(route[-1], 0) for route in table.board.routes(0, square, barks))
                for barks in range(1, MOST_BARKS + 1)
            )

        squares = _highest(squares, lambda square: hopes.get(square, 0))
        if len(squares) > 1:
            squares = _highest(squares, next_turn)
        if len(squares) > 1:
            steps = table.board.steps_to(list(hopes))
            squares = _highest(squares, lambda square: -steps[square])
        return squares


class Child(Rememberer):
    """Forgets bones as the game goes on, and does not think ahead."""

    def _best(self, table: "Table", squares: "list[int]") -> "list[int]":
        for square in sorted(self.known):
            if self._chance.happens(CHILD_FORGETS_PERCENT):
                del self.known[square]
        hopes = self._hopes(table)
        return _highest(squares, lambda square: hopes.get(square, 0))


def _highest(squares: "list[int]", score: "Callable[[int], int]") -> "list[int]":
    scores = [score(square) for square in squares]
    best = max(scores)
    return [square for square, points in zip(squares, scores) if points == best]


STRATEGIES = {"random": Digger, "memory": Rememberer, "child": Child}


def play_turn(game: "Diggity", players: "list[Digger]", barks: int) -> "Turn":
    """Play one turn at a table of computer players."""
    game.bark(barks)
    turn = game.move(players[game.table.seat].choose(game.table))
    for player in players:
        player.watch(turn)
    return turn
