"""The simulation against the engine, exact sums, and a second reading of the rules."""

import math
import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path
from statistics import fmean, stdev

import pytest
from scipy.stats import binomtest

from motherdog_tools.games import boardfile
from motherdog_tools.games.polly import MOST_MISSES
from motherdog_tools.play import simulate
from motherdog_tools.play.bulk import BATCH_GAMES, RandomGames
from motherdog_tools.play.setup import DiggitySetup, PollySetup
from motherdog_tools.play.tally import Tally

RING = boardfile.parse()
FORKED = boardfile.parse((Path(__file__).parents[1] / "games/format1_board.txt").read_text())
STEPS = (-3, -2, -1, 1, 2, 3)


@cache
def step(seat, place, by):
    return (3 * seat + by - (1 if by > 0 else -1) if place is None else place + by) % 12


def naive_game(players, dice):
    bones = dict(enumerate(dice.sample([0, 1, 2, 3] * 3, 12)))
    places, turns = [None] * players, 0
    while True:
        seat, turns = turns % players, turns + 1
        square = step(seat, places[seat], dice.choice(STEPS))
        if square in places:
            places[places.index(square)] = None
        places[seat] = square
        if bones.get(square) == seat:
            del bones[square]
            if seat not in bones.values():
                return turns, seat


@pytest.mark.parametrize("board", [RING, FORKED], ids=["ring", "forked"])
@pytest.mark.parametrize(("players", "seed"), [(2, 0), (3, -5), (4, 2**64 - 1)])
def test_the_fast_path_plays_the_engines_own_games(board, players, seed):
    setup = DiggitySetup(seed, ("random",) * players, board)
    turns, winners = RandomGames(board, players, seed).play(1000, 200)
    assert list(zip(turns, winners)) == [simulate.one_diggity(setup, n) for n in range(1000, 1200)]


def test_the_size_of_a_batch_changes_nothing():
    games = BATCH_GAMES + 50
    turns, winners = RandomGames(RING, 2, 1).play(0, games)
    tally = simulate.diggity(DiggitySetup(1, ("random",) * 2, RING), games)
    assert tally.lengths == Counter(turns.tolist())
    assert tally.wins == [winners.tolist().count(seat) for seat in range(2)]


def test_the_chance_of_the_quickest_win_matches_an_exact_count():
    # Red wins on the fifth press if it lands on three different squares, and they are its three.
    different = 0
    for moves in product(STEPS, repeat=5):
        places, dug = [None, None], set()
        for turn, by in enumerate(moves):
            square = step(turn % 2, places[turn % 2], by)
            places = [None if place == square else place for place in places]
            places[turn % 2] = square
            dug |= set() if turn % 2 else {square}
        different += len(dug) == 3
    exact = different / 6**5 / math.comb(12, 3)
    tally = simulate.diggity(DiggitySetup(1, ("random",) * 2, RING), 200_000)
    assert min(tally.lengths) == 5
    assert binomtest(tally.lengths[5], tally.games, exact).pvalue > 0.01


@pytest.mark.parametrize("players", [2, 4])
def test_length_and_wins_match_a_second_reading_of_the_rules(players):
    dice = random.Random(1)
    lengths, winners = zip(*(naive_game(players, dice) for _ in range(20_000)))
    tally = simulate.diggity(DiggitySetup(1, ("random",) * players, RING), 100_000)
    assert tally.mean_turns == pytest.approx(fmean(lengths), abs=3.5 * stdev(lengths) / 20_000**0.5)
    for seat, wins in enumerate(tally.wins):
        assert wins / tally.games == pytest.approx(winners.count(seat) / 20_000, abs=0.012)


def test_memory_beats_a_child_and_a_child_beats_random_even_from_the_second_seat():
    for seats in (("child", "memory"), ("random", "child")):
        assert simulate.diggity(DiggitySetup(1, seats, RING), 1000).win_interval(1)[0] > 0.5


def test_a_game_is_given_something_that_rolls():
    rolled = []
    setup = DiggitySetup(1, ("random",) * 2, RING)
    tally = simulate.diggity(replace(setup, dog=lambda seed: lambda: rolled.append(1) or 1), 3)
    assert len(rolled) == round(tally.mean_turns * 3)


def test_a_lone_guesser_is_right_one_time_in_25():
    # Each portrait is won within MOST_MISSES rounds with chance q, or else the game stops.
    q = 1 - (24 / 25) ** MOST_MISSES
    low, high = simulate.polly(PollySetup(1, ("random",)), 200).mean_interval()
    assert low < sum(25 * q * q**won for won in range(25)) < high


def test_polly_ends_even_if_nobody_is_ever_right():
    tally = simulate.polly(PollySetup(1, ("hopeless",) * 3), 5)
    assert (tally.lengths, tally.given_up, tally.shared) == ({MOST_MISSES: 5}, 5, 5)


@pytest.mark.parametrize(("wins", "games"), [(0, 10), (10, 10), (3, 40), (260, 1000)])
def test_intervals_agree_with_scipy(wins, games):
    tally = Tally(2)
    for number in range(games):
        tally.add(number, [int(number >= wins)])
    wilson = binomtest(wins, games).proportion_ci(method="wilson")
    assert tally.win_interval(0) == pytest.approx(wilson, abs=1e-9)
    assert tally.percentile(90) == games * 9 // 10 - 1
    if games >= 30:
        low, high = tally.mean_interval()
        assert (high - low) / 2 == pytest.approx(1.96 * stdev(range(games)) / games**0.5, rel=1e-3)
