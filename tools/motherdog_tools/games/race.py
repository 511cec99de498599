"""One round's race in Polly Pudel: plays the computer players' claims as their time comes."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from motherdog_tools.games.polly import Polly
    from motherdog_tools.games.spotters import Spotter

    # A claim holds the time in ms, the seat, the card (None for a pass), and whether the bone
    # stayed.
    Claim = tuple[int, int, int | None, bool]


class Race:
    """Turns the next portrait, unless one is up. Before a person's claim, call `run_until`."""

    def __init__(self, game: "Polly", seats: "Sequence[Spotter | None]") -> None:
        """`seats` holds a computer player for each seat, or None for a person."""
        self._game = game
        self._players = {seat: player for seat, player in enumerate(seats) if player}
        up = game.table.portrait
        self.portrait = game.turn_portrait() if up is None else up
        # Each plan holds the time in ms, the luck, the seat and the card.
        self._plans: list[tuple[int, int, int, int | None]] = []
        for seat in sorted(self._players):
            if seat in game.table.looking:
                self._plan(seat, 0)

    def run_until(self, now_ms: "int | None" = None) -> "list[Claim]":
        """Play and return everything due by now, or with no time given, all that is left."""
        claims = []
        while self._plans and (now_ms is None or self._plans[0][0] <= now_ms):
            t_ms, _, seat, card = self._plans.pop(0)
            stayed = card is not None and self._game.claim(seat, card, t_ms)
            claims.append((t_ms, seat, card, stayed))
            if card is not None and not stayed and self._players[seat].tries_again():
                self._plan(seat, t_ms)
            elif not stayed:
                self._game.keep_bone(seat)
        return claims

    def _plan(self, seat: int, from_ms: int) -> None:
        player = self._players[seat]
        spent_ms, card = player.look(self._game.table, self.portrait)
        # Luck settles a dead heat, which would otherwise favour seat 0.
        luck = player.chance.byte()
        self._plans.append((from_ms + spent_ms, luck, seat, card))
        self._plans.sort()
