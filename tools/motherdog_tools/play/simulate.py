"""Plays many games between computer players."""

from collections.abc import Callable

from motherdog_tools.games.diggers import play_turn
from motherdog_tools.games.race import Race
from motherdog_tools.play.bulk import BATCH_GAMES, RandomGames
from motherdog_tools.play.setup import DiggitySetup, PollySetup
from motherdog_tools.play.tally import Tally

Played = Callable[[int], object]  # It is told how many more games have ended.


def one_diggity(setup: DiggitySetup, number: int) -> tuple[int, int]:
    """Return the turns and the winner of one game, played on the rules engine."""
    game, computers, roll = setup.deal(number)
    players = list(computers.values())
    while game.table.winner is None:
        play_turn(game, players, roll())
    return game.table.turns, game.table.winner


def diggity(setup: DiggitySetup, games: int, played: Played = lambda count: None) -> Tally:
    tally = Tally(len(setup.seats))
    if set(setup.seats) == {"random"} and setup.puppies_each == 1 and not setup.dog:
        bulk = RandomGames(setup.board, len(setup.seats), setup.seed)
        for first in range(0, games, BATCH_GAMES):
            turns, winners = bulk.play(first, min(BATCH_GAMES, games - first))
            for length, winner in zip(turns.tolist(), winners.tolist()):
                tally.add(length, (winner,))
            played(len(turns))
        return tally
    for number in range(games):
        length, winner = one_diggity(setup, number)
        tally.add(length, (winner,))
        played(1)
    return tally


def polly(setup: PollySetup, games: int, played: Played = lambda count: None) -> Tally:
    tally = Tally(len(setup.seats))
    for number in range(games):
        game, computers = setup.deal(number)
        while not game.table.winners:
            Race(game, computers).run_until()
            game.reveal()
        tally.add(game.table.rounds, game.table.winners, given_up=game.table.pile > 0)
        played(1)
    return tally
