"""Every rule of Diggity Dog, by name."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from motherdog_tools.games import boardfile, diggers
from motherdog_tools.games.board import KENNEL
from motherdog_tools.games.chance import CHOICES, ROLLS, Chance
from motherdog_tools.games.diggity import Diggity
from motherdog_tools.games.rules import AgainstTheRules

RED, YELLOW, GREEN, BLUE = range(4)
RING = boardfile.parse()


class Unshuffled:
    """Buries red in holes 0 to 2, yellow in 3 to 5, green in 6 to 8 and blue in 9 to 11."""

    def shuffled(self, items):
        return items


def game(players=2, **options):
    return Diggity(RING, players, Unshuffled(), **options)


def play(game, *moves):
    for barks, square in moves:
        game.bark(barks)
        turn = game.move(square)
    return turn


def dug_up(game):
    """Return the colour in each hole. One puppy walks round, and is never let keep a bone."""
    table, bones = game.table, {}
    for square in range(12):
        table.puppy, table.found[RED], table.places[RED] = RED, 0, (square - 1) % 12
        game.bark(1)
        bones[square] = game.move(square).bone
    return bones


def landings(game, barks):
    return [route[-1] for route in game.bark(barks)]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_all_twelve_bones_are_used_three_of_each_colour_one_in_every_hole(players):
    bones = dug_up(Diggity(RING, players, Chance(1)))
    assert sorted(bones) == list(range(12))
    assert Counter(bones.values()) == {RED: 3, YELLOW: 3, GREEN: 3, BLUE: 3}


def test_the_bones_are_shuffled_fairly():
    seen = Counter(
        pair for n in range(2000) for pair in dug_up(Diggity(RING, 2, Chance(1, game=n))).items()
    )
    assert len(seen) == 12 * 4
    assert all(430 < count < 570 for count in seen.values())


def test_bones_lie_colour_down_so_the_table_looks_the_same_however_they_fall():
    one, other = Diggity(RING, 4, Chance(1)), Diggity(RING, 4, Chance(2))
    assert vars(one.table) == vars(other.table)
    assert dug_up(one) != dug_up(other)


def test_each_puppy_starts_in_its_kennel():
    assert game(3).table.places == [KENNEL] * 3


@pytest.mark.parametrize("players", [-1, 0, 1, 5])
def test_two_to_four_play(players):
    with pytest.raises(AgainstTheRules):
        game(players)


def test_the_youngest_starts():
    assert play(game(3, first=2), (1, 6)).puppy == GREEN


def test_kennels_play_in_order_and_the_first_step_out_is_square_3p():
    three = game(3)
    turns = [play(three, (1, square)) for square in (0, 3, 6, 1)]
    assert [turn.puppy for turn in turns] == [RED, YELLOW, GREEN, RED]
    assert RING.doors == [0, 3, 6, 9]


@pytest.mark.parametrize(("barks", "squares"), [(1, [0]), (2, [1, 11]), (3, [2, 10])])
def test_a_puppy_goes_on_from_its_first_step_in_either_direction(barks, squares):
    assert landings(game(), barks) == squares


@pytest.mark.parametrize("barks", [1, 2, 3])
def test_a_puppy_moves_as_many_squares_as_barks_either_way_without_turning_round(barks):
    for square in range(12):
        ways = {tuple((square + way * n) % 12 for n in range(1, barks + 1)) for way in (1, -1)}
        assert set(RING.routes(RED, square, barks)) == ways


@pytest.mark.parametrize("barks", [0, 4, -1])
def test_she_barks_once_twice_or_three_times(barks):
    with pytest.raises(AgainstTheRules):
        game().bark(barks)


def test_a_turn_is_one_press_and_then_one_legal_move():
    two = game()
    with pytest.raises(AgainstTheRules):
        two.move(0)
    two.bark(3)
    with pytest.raises(AgainstTheRules):
        two.bark(1)
    with pytest.raises(AgainstTheRules):
        two.move(0)
    two.move(2)
    assert (two.table.turns, two.table.seat) == (1, 1)


def test_landing_on_another_puppy_sends_it_back_to_its_kennel_with_its_bones():
    two = game()
    turn = play(two, (3, 2), (2, 2))
    assert turn.sent_home == RED
    assert (two.table.places, two.table.found) == ([KENNEL, 2], [1, 0])
    assert landings(two, 1) == [0]


def test_passing_another_puppy_leaves_it_alone():
    two = game()
    assert play(two, (3, 2), (3, 1)).sent_home is None
    assert two.table.places == [2, 1]


def test_an_empty_hole_ends_the_turn():
    two = game()
    turn = play(two, (3, 2), (2, 2))
    assert (turn.bone, turn.kept, two.table.seat) == (None, False, 0)


def test_your_own_colour_goes_to_your_kennel_and_the_puppy_stays():
    two = game()
    assert play(two, (2, 1)).kept
    assert (two.table.found, two.table.places[RED]) == ([1, 0], 1)
    assert 1 not in two.table.buried


def test_another_colour_is_shown_to_everyone_and_put_back():
    two = game()
    turn = play(two, (2, 11))
    assert (turn.bone, turn.kept) == (BLUE, False)
    assert len(two.table.buried) == 12
    assert play(two, (1, 3), (1, 10), (1, 4), (1, 11)).bone == BLUE


def test_the_first_with_all_three_bones_wins():
    two = game()
    play(two, (1, 0), (1, 3), (1, 1), (1, 4))
    assert two.table.winner is None
    play(two, (1, 2))
    assert two.table.winner == 0
    with pytest.raises(AgainstTheRules):
        two.bark(1)


def test_only_two_players_may_take_two_puppies_each():
    with pytest.raises(AgainstTheRules):
        game(3, puppies_each=2)


def test_with_two_puppies_each_the_players_alternate_and_so_do_their_puppies():
    teams = game(puppies_each=2)
    assert teams.table.teams == [[RED, GREEN], [YELLOW, BLUE]]
    turns = [play(teams, (1, square)) for square in (0, 3, 6, 9, 1)]
    assert [turn.seat for turn in turns] == [0, 1, 0, 1, 0]
    assert [turn.puppy for turn in turns] == [RED, YELLOW, GREEN, BLUE, RED]


def test_a_puppy_with_all_its_bones_rests_and_six_bones_win():
    teams = game(puppies_each=2)
    play(teams, *[(1, square) for square in (0, 3, 6, 9, 1, 4, 7, 10, 2)])
    assert (teams.table.winner, teams.table.places[RED]) == (None, KENNEL)
    play(teams, (1, 3), (2, 5), (1, 9))
    assert play(teams, (3, 8)).puppy == GREEN
    assert teams.table.winner == 0


@given(
    st.integers(),
    st.lists(st.sampled_from(sorted(diggers.STRATEGIES)), min_size=2, max_size=4),
    st.booleans(),
)
def test_any_game_ends_with_no_bone_lost_and_no_square_shared(seed, names, teams):
    each = 2 if teams and len(names) == 2 else 1
    any_game, rolls = Diggity(RING, len(names), Chance(seed), each), Chance(seed, ROLLS)
    players = [diggers.STRATEGIES[name](Chance(seed, CHOICES)) for name in names]
    table = any_game.table
    while table.winner is None:
        diggers.play_turn(any_game, players, rolls.roll())
        out = [place for place in table.places if place != KENNEL]
        assert len(out) == len(set(out))
        assert len(table.buried) + sum(table.found) == 12
        assert table.turns < 5000
    assert table.found[table.winner :: len(names)] == [3] * each
