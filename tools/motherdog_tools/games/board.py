"""A Diggity Dog board: its squares, holes and kennels, and the ways across it."""

from motherdog_tools.games.rules import COLOURS, MOST_BARKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    Cell = tuple[int, int]  # A cell is a column and a row, counted from the map's top left.
    # A route lists the squares stepped on, and the puppy lands on the last.
    Route = tuple[int, ...]

BONES_EACH = 3
BONES = BONES_EACH * len(COLOURS)
KENNEL = -1  # A puppy that is on no square has this place.


def beside(cell: "Cell") -> "list[Cell]":
    """Return the four cells that share a side with this one, clockwise from the right."""
    column, row = cell
    return [(column + 1, row), (column, row + 1), (column - 1, row), (column, row - 1)]


class GameBoard:
    """Made by `boardfile.parse`. Squares are numbered along the path from the red kennel."""

    def __init__(self, squares: "list[Cell]", holes: "list[int]", kennels: "list[Cell]") -> None:
        self.squares = squares  # A square's number is its index in this list.
        self.holes = holes  # These are the numbers of the squares that have a hole.
        self.kennels = kennels  # Each colour has one kennel.
        self.columns = 1 + max(column for column, _ in squares + kennels)
        self.rows = 1 + max(row for _, row in squares + kennels)
        self.neighbours = [self._touching(cell) for cell in squares]
        # A kennel's door is the square of the first step out of it.
        self.doors = [self._touching(cell)[0] for cell in kennels]
        self._from_square = [self._walks((square,), 1) for square in range(len(squares))]
        self._from_kennel = [self._walks((door,), 0) for door in self.doors]

    def routes(self, colour: int, place: int, barks: int) -> "list[Route]":
        """Return one route to each square on which this puppy may land."""
        walks = self._from_kennel[colour] if place == KENNEL else self._from_square[place]
        return walks[barks - 1]

    def steps_to(self, squares: "list[int]") -> "dict[int, int]":
        """Return how far each square is from the nearest of these."""
        steps = {square: 0 for square in squares}  # noqa: C420
        queue = list(squares)
        for square in queue:
            for neighbour in self.neighbours[square]:
                if neighbour not in steps:
                    steps[neighbour] = steps[square] + 1
                    queue.append(neighbour)
        return steps

    def _touching(self, cell: "Cell") -> "list[int]":
        return [self.squares.index(other) for other in beside(cell) if other in self.squares]

    def _walks(self, first: "Route", skip: int) -> "list[list[Route]]":
        """Return the routes for each roll. `skip` is 1 if the puppy already stands on `first`."""
        by_roll = []
        walks = [first]
        for barks in range(1, MOST_BARKS + 1):
            if len(walks[0]) - skip < barks:
                walks = [
                    walk + (square,)
                    for walk in walks
                    for square in self.neighbours[walk[-1]]
                    if square not in walk[-2:]  # A puppy may not turn round.
                ]
            landings = {walk[-1]: walk[skip:] for walk in walks}
            by_roll.append([landings[square] for square in sorted(landings)])
        return by_roll
