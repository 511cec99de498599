"""Everything that the page can ask for. Only JSON text crosses to and from JavaScript."""

import json

from motherdog.files import SETTINGS
from motherdog.settings import Settings
from motherdog_tools.games.board import GameBoard
from motherdog_tools.games.chance import ROLLS, start
from motherdog_tools.games.rules import MOST_BARKS
from motherdog_tools.page.inside.diggity import DiggityGame
from motherdog_tools.page.inside.dog import LiveDog
from motherdog_tools.page.inside.polly import PollyGame
from motherdog_tools.virtual.quirks import Quirks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Playroom:
    def __init__(self, setup_json: str) -> None:
        setup = json.loads(setup_json)
        # The seed comes as text, because JavaScript's numbers stop at 53 bits.
        self._seed = int(setup["seed"])
        self._files = {}
        for path in setup["flash"]:
            with open(path, "rb") as file:
                self._files[path] = file.read()
        squares, kennels = ([(x, y) for x, y in setup["board"][k]] for k in ("squares", "kennels"))
        self._board = GameBoard(squares, setup["board"]["holes"], kennels)
        self._things: dict[str, Any] = {
            "room": self,
            "pet": LiveDog(self._flash(), self._seed, Quirks(sensor=True)),
        }

    def ask(self, question_json: str) -> str:
        """Take `[thing, method, arguments]`, and return what the method returns."""
        thing, method, arguments = json.loads(question_json)
        return json.dumps(getattr(self._things[thing], method)(*arguments))

    def start_setup(self) -> None:
        """Imported only now, so that it does not slow a child's way to her."""
        from motherdog_tools.page.inside.setup import Setup

        self._things["setup"] = Setup(self._things, self._seed)

    def start_game(
        self,
        name: str,
        seed_text: str,
        number: int,
        seats: "list[str | None]",
        puppies_each: int,
        steps: int,
    ) -> None:
        """Deal a game. `steps` is how many stored steps will be replayed."""
        seed = int(seed_text)
        if name == "polly":
            self._things["game"] = PollyGame(seed, number, seats)
        elif name == "diggity":
            self._things["game"] = DiggityGame(seed, number, seats, self._board, puppies_each)
            # The game has a dog of its own, whatever the pet's cells and most_barks. After a
            # reload she must not give the game's first rolls again.
            rolls = start(seed + steps, number, ROLLS)
            flash = self._flash(most_barks=MOST_BARKS)
            self._things["roller"] = LiveDog(flash, rolls, Quirks(endless_cells=True))
        else:
            raise ValueError(name)

    def _flash(self, **changes: int) -> "dict[str, bytes]":
        """Return her files, with the usual wiring and no mode that the screen would not show."""
        files = dict(self._files)
        values = dict(Settings(files.get(SETTINGS, b"")).values, menu=False, referee=False)
        values.update(changes)
        lines = [f"{key} = {value}\n" for key, value in values.items() if not key.endswith("_pin")]
        files[SETTINGS] = "".join(lines).encode()
        return files
