"""She follows the game: who plays, whose turn it is, and how many bones each has found."""

from motherdog.bones.colours import COLOURS
from motherdog.files import entries

FILE = "/game.txt"
FORMAT = 1
BONES_TO_WIN = 3
RESTART_MS = 30_000  # To restart, the menu must open this soon after all four colours.
SHOWING_OFF_MS = 10_000  # For this long, the winning bone does not join the next game.


class Referee:
    def __init__(self) -> None:
        self.unsaved = False
        self._players: list[str] = []  # They are in the order of their turns.
        self._found: list[int] = []
        self._turn: int | None = None  # It is None while the players are joining.
        self._shown: set[str] = set()  # She has seen these colours in this turn.
        self._judged = False  # A turn digs up one bone, however many she is shown.
        self._winner = ("", 0)  # This has the winner's colour, and when the showing off ends.
        self._restart_until_ms = 0

    def rolled(self) -> None:
        if self._players:
            self.unsaved = self.unsaved or self._turn is None
            self._turn = 0 if self._turn is None else (self._turn + 1) % len(self._players)
            self._shown, self._judged = set(), False

    def whose_turn(self) -> "str | None":
        """She says this after each roll, so that a stray press is noticed and can be put right."""
        return None if self._turn is None or len(self._players) < 2 else self._players[self._turn]

    def shown(self, now_ms: int, colour: str) -> "str | None":
        """Return what to say after the colour's name."""
        turn = self._turn
        if turn is None:
            return self._join(now_ms, colour)
        judged, self._judged = self._judged, True
        self._shown.add(colour)
        if len(self._shown) == len(COLOURS):
            self._restart_until_ms = now_ms + RESTART_MS
        if judged:
            return None
        if colour != self._players[turn]:
            return "sigh"
        self._found[turn] += 1
        self.unsaved = True
        if self._found[turn] < BONES_TO_WIN:
            return "cheer"
        self._start_again()
        self._winner = (colour, now_ms + SHOWING_OFF_MS)
        return "celebrate"

    def menu_opened(self, now_ms: int) -> bool:
        """Return whether that starts a new game. All four colours alone are a child at play."""
        restart, self._restart_until_ms = now_ms < self._restart_until_ms, 0
        if restart:
            self._start_again()
        return restart

    def bedtime(self) -> None:
        """Keep a game that has begun. Players who never rolled have gone."""
        if self._turn is None:
            self._players, self._found = [], []
        else:
            self.unsaved = True

    def remember(self) -> bytes:
        self.unsaved = False
        lines = [f"format = {FORMAT}"]
        if self._turn is not None:
            lines.append("players = " + " ".join(self._players))
            lines.append("found = " + " ".join(str(bones) for bones in self._found))
            lines.append("turn = " + self._players[self._turn])
        return ("\n".join(lines) + "\n").encode()

    def recall(self, data: bytes) -> None:
        """Take up a saved game, or raise ValueError with the reason and change nothing."""
        stored = {key: value or "" for _, key, value in entries(data)}
        if stored and stored.pop("format", "") != str(FORMAT):
            raise ValueError(f"it is not format {FORMAT}, so it may be from a newer Mother Dog")
        if not stored:
            return
        players, found = stored.get("players", "").split(), stored.get("found", "").split()
        if not (
            len(set(players) & set(COLOURS)) == len(players) == len(found)
            and all(bones.isdigit() and int(bones) < BONES_TO_WIN for bones in found)
            and stored.get("turn") in players
        ):
            raise ValueError("it is damaged")
        self._players, self._found = players, [int(bones) for bones in found]
        self._turn = players.index(stored["turn"])
        self._judged = True  # That turn is over, and only a roll starts the next.

    def _join(self, now_ms: int, colour: str) -> "str | None":
        if colour in self._players or (colour == self._winner[0] and now_ms < self._winner[1]):
            return None
        self._players.append(colour)
        self._found.append(0)
        return "accepted"

    def _start_again(self) -> None:
        self._players, self._found, self._turn, self.unsaved = [], [], None, True
