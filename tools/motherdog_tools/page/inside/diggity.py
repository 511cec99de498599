"""One game of Diggity Dog, as the page sees it."""

from motherdog_tools.games.chance import CHOICES, SHUFFLE, Chance
from motherdog_tools.games.diggers import STRATEGIES
from motherdog_tools.games.diggity import Diggity

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from motherdog_tools.games.board import GameBoard, Route


class DiggityGame:
    def __init__(
        self,
        seed: int,
        number: int,
        seats: "list[str | None]",
        board: "GameBoard",
        puppies_each: int,
    ) -> None:
        """`seats` holds each computer player's strategy, and None for a person."""
        self._game = Diggity(board, len(seats), Chance(seed, SHUFFLE, number), puppies_each)
        choices = Chance(seed, CHOICES, number)
        self._computers = {
            seat: STRATEGIES[name](choices) for seat, name in enumerate(seats) if name
        }

    def table(self) -> "dict[str, Any]":
        table = self._game.table
        return {
            "teams": table.teams,
            "places": table.places,
            "found": table.found,
            "buried": table.buried,
            "seat": table.seat,
            "puppy": table.puppy,
            "routes": table.routes,
            "winner": table.winner,
        }

    def replay(self, step: str, number: int) -> None:
        """Take a stored step: ("bark", count) or ("move", square)."""
        table = self._game.table
        if step == "move" and table.seat in self._computers:
            # The computer thinks again, so that it forgets what it forgot the first time.
            self.computers_choice()
        {"bark": self.bark, "move": self.move}[step](number)

    def bark(self, count: int) -> "list[Route]":
        return self._game.bark(count)

    def computers_choice(self) -> int:
        table = self._game.table
        return self._computers[table.seat].choose(table)

    def move(self, square: int) -> "dict[str, Any]":
        turn = self._game.move(square)
        for computer in self._computers.values():
            computer.watch(turn)
        return {
            "route": turn.route,
            "sentHome": turn.sent_home,
            "bone": turn.bone,
            "kept": turn.kept,
        }
