"""Who plays what: everything that a seeded game depends on."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from motherdog_tools.games import boardfile, diggers, spotters
from motherdog_tools.games.board import GameBoard
from motherdog_tools.games.chance import CHOICES, ROLLS, SHUFFLE, Chance, start
from motherdog_tools.games.diggity import Diggity
from motherdog_tools.games.polly import Polly
from motherdog_tools.host import userfiles
from motherdog_tools.host.errors import BadInput

Roll = Callable[[], int]

PERSON = "person"  # This stands in place of a computer player's strategy.
BOARD_LIMIT_BYTES = 20_000


def load_board(path: Path | None) -> GameBoard:
    """Return the board in this file, or the ring."""
    if path is None:
        return boardfile.parse()
    try:
        return boardfile.parse(userfiles.read_text(path, "board", BOARD_LIMIT_BYTES))
    except boardfile.BadBoard as error:
        raise BadInput(f"{path}: {error}")


@dataclass(frozen=True)
class DiggitySetup:
    seed: int
    seats: tuple[str, ...]  # Each seat is given by its strategy.
    board: GameBoard
    puppies_each: int = 1
    dog: Callable[[int], Roll] | None = None  # Given a seed, it makes something else to roll with.

    def deal(self, number: int = 0) -> tuple[Diggity, dict[int, diggers.Digger], Roll]:
        """Return this seed's numbered game, its computer players by seat, and its roll."""
        shuffle, choices = Chance(self.seed, SHUFFLE, number), Chance(self.seed, CHOICES, number)
        game = Diggity(self.board, len(self.seats), shuffle, self.puppies_each)
        computers = {
            seat: diggers.STRATEGIES[name](choices)
            for seat, name in enumerate(self.seats)
            if name != PERSON
        }
        if self.dog:
            return game, computers, self.dog(start(self.seed, number, ROLLS))
        return game, computers, Chance(self.seed, ROLLS, number).roll


@dataclass(frozen=True)
class PollySetup:
    seed: int
    seats: tuple[str, ...]

    def deal(self, number: int = 0) -> tuple[Polly, list[spotters.Spotter | None]]:
        """Return this seed's numbered game, and each seat's computer player."""
        game = Polly(len(self.seats), Chance(self.seed, SHUFFLE, number))
        choices = Chance(self.seed, CHOICES, number)
        kinds = spotters.STRATEGIES
        return game, [None if name == PERSON else kinds[name](choices) for name in self.seats]
