"""Plays thousands of random Diggity Dog games side by side, in numpy.

These are the engine's own games, press for press: the moves are read from the board, the rolls
from the firmware's roll code, and the random bytes from the same streams.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from motherdog.roll import pick, roll
from motherdog_tools.games import chance
from motherdog_tools.games.board import BONES, BONES_EACH, KENNEL, GameBoard
from motherdog_tools.games.rules import MOST_BARKS
from motherdog_tools.virtual import splitmix

Array = NDArray[Any]

BATCH_GAMES = 20_000  # A batch hides the cost of each numpy call, and takes only a few megabytes.
_AGAIN = -1  # The byte was thrown away.


def _outcomes(draw: Callable[[Callable[[], int]], int]) -> list[int]:
    """Return what the firmware makes of each possible byte."""
    outcomes = []
    for byte in range(256):
        try:
            outcomes.append(draw([byte].pop))
        except IndexError:  # The draw asked for a second byte.
            outcomes.append(_AGAIN)
    return outcomes


@cache
def _picks(choices: int) -> Array:
    return np.array(_outcomes(partial(pick, choices)))


def _bytes(states: Array) -> Array:
    """Step each stream, as `Chance.byte` does."""
    states += np.uint64(splitmix.STEP)
    words: Any = splitmix.mix(states)  # type: ignore[arg-type]
    return (words >> 56).view(np.int64)  # type: ignore[no-any-return]


def _draw(states: Array, outcomes: Array, offsets: Array | None = None) -> Array:
    """Return an outcome for each stream, from the 256 that start at its offset."""
    index = _bytes(states)
    drawn = outcomes.take(index if offsets is None else index + offsets)
    again = np.flatnonzero(drawn == _AGAIN)
    if again.size:
        retried = states[again]
        drawn[again] = _draw(retried, outcomes, None if offsets is None else offsets[again])
        states[again] = retried
    return drawn


class RandomGames:
    """Games in which every player has one puppy and the `random` strategy."""

    def __init__(self, board: GameBoard, players: int, seed: int) -> None:
        self._players = players
        self._seed = seed
        self._kennel = len(board.squares)  # The kennels' numbers follow the squares'.
        self._rolls = np.array(_outcomes(partial(roll, MOST_BARKS)))
        places = [(0, square) for square in range(self._kennel)]
        places += [(colour, KENNEL) for colour in range(players)]
        # The table says where a puppy lands, by place, roll and random byte.
        landings = np.full((len(places), MOST_BARKS + 1, 256), _AGAIN)
        for index, (colour, place) in enumerate(places):
            for barks in range(1, MOST_BARKS + 1):
                squares = np.array([route[-1] for route in board.routes(colour, place, barks)])
                picks = _picks(len(squares))
                landings[index, barks] = np.where(picks == _AGAIN, _AGAIN, squares[picks])
        self._landings = landings.ravel()
        # A puppy's bones are one bit a hole. Landing on a square clears that square's bit.
        self._left_after = np.full(self._kennel, -1)
        self._left_after[board.holes] = ~(1 << np.arange(BONES))

    def play(self, first: int, count: int) -> tuple[Array, Array]:
        """Return the turns and the winner of each game, from game number `first` on."""
        numbers: Any = np.arange(first, first + count, dtype=np.uint64)
        shuffle, rolls, choices = (
            np.asarray(chance.start(self._seed, numbers, stream))
            for stream in (chance.SHUFFLE, chance.ROLLS, chance.CHOICES)
        )
        bones = self._bury(shuffle)
        places = [np.full(count, self._kennel + seat) for seat in range(self._players)]
        games = np.arange(count)
        turns, winners = np.zeros(count, np.int64), np.zeros(count, np.int64)
        turn = 0
        while games.size:
            playing = np.ones(games.size, bool)
            for seat in range(self._players):
                turn += 1
                offsets = (places[seat] * (MOST_BARKS + 1) + _draw(rolls, self._rolls)) * 256
                places[seat] = squares = _draw(choices, self._landings, offsets)
                for other, place in enumerate(places):
                    if other != seat:
                        np.putmask(place, place == squares, self._kennel + other)
                bones[seat] &= self._left_after.take(squares)
                won = np.flatnonzero(playing & (bones[seat] == 0))
                turns[games[won]], winners[games[won]], playing[won] = turn, seat, False
            if not playing.all():
                games, rolls, choices = games[playing], rolls[playing], choices[playing]
                places = [place[playing] for place in places]
                bones = [mine[playing] for mine in bones]
        return turns, winners

    def _bury(self, states: Array) -> list[Array]:
        """Shuffle as `Chance.shuffled` does, and return each puppy's holes as bits."""
        games = np.arange(len(states))
        colours = np.tile(np.arange(BONES, dtype=np.int8) // BONES_EACH, (len(states), 1))
        for last in range(BONES - 1, 0, -1):
            other = _draw(states, _picks(last + 1))
            colours[:, last], colours[games, other] = colours[games, other], colours[:, last].copy()
        return [(colours == seat) @ (1 << np.arange(BONES)) for seat in range(self._players)]
