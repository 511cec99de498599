import random
from collections import Counter

import pytest
from scipy.stats import chisquare

from motherdog.roll import pick, roll
from toybox import new_toy, play


@pytest.mark.parametrize("choices", range(1, 17))
def test_every_choice_owns_the_same_number_of_bytes(choices):
    tally = Counter()
    for byte in range(256):
        source = iter([byte, 0])
        choice = pick(choices, source.__next__)
        if list(source):  # the byte was accepted
            tally[choice] += 1
    assert tally == dict.fromkeys(range(choices), 256 // choices)


def test_the_odd_byte_is_drawn_again():
    assert roll(3, iter([255, 255, 5]).__next__) == 3


def test_first_rolls_after_300_cold_boots_are_uniform_and_in_no_rut():
    toy = new_toy(starts_off=True, endless_cells=True)
    toy.loudspeaker.tape = None
    play(";".join(f"{10 * n}s press 30ms; {10 * n + 2}s power cut" for n in range(300)), toy)
    rolls = toy.ear.rolls
    assert toy.counts["power_on"] == len(rolls) == 300
    assert chisquare(list(Counter(rolls).values())).pvalue > 0.001
    pairs = Counter(zip(rolls[::2], rolls[1::2]))
    assert len(pairs) == 9
    assert chisquare(list(pairs.values())).pvalue > 0.001


def test_sequences_differ_from_one_boot_to_the_next():
    game = "".join(f"{{0}}{n * 3 + 1:02}s press;" for n in range(12)) + "{0}99s power cut;"
    rolls = play(game.format(1) + game.format(2)).ear.rolls
    assert len(rolls) == 24
    assert rolls[:12] != rolls[12:]


def test_rolls_stay_fair_when_the_oscillators_bits_lean():
    class Leaning(random.Random):
        def some_bytes(self, count):
            return bytes(self.getrandbits(8) | self.getrandbits(8) for _ in range(count))

    toy = new_toy(endless_cells=True)
    toy.pico.entropy = Leaning(1)
    tally = Counter(play(toy=toy, presses=300).ear.rolls)
    assert chisquare([tally[1], tally[2], tally[3]]).pvalue > 0.001


def test_how_she_is_pressed_does_not_change_the_roll():
    taps = play("1s press 30ms; 5s press 30ms; 9s press 30ms", seed=5)
    leans = play("1.37s press 900ms; 7s down; 8s up; 31s press 400ms worn", seed=5)
    assert taps.ear.rolls == leans.ear.rolls


@pytest.mark.parametrize("most_barks", [1, 2, 6])
def test_most_barks_makes_her_a_fair_die(most_barks):
    toy = new_toy(f"most_barks = {most_barks}", endless_cells=True)
    tally = Counter(play(toy=toy, presses=40 * most_barks).ear.rolls)
    assert (sorted(tally), tally.total()) == (list(range(1, most_barks + 1)), 40 * most_barks)
    assert most_barks == 1 or chisquare(list(tally.values())).pvalue > 0.001


def test_six_barks_at_the_slowest_pace_can_be_repeated():
    settings = "most_barks = 6\npace_ms = 1000"
    seed = next(
        n for n in range(99) if play("1s press", settings=settings, seed=n).ear.rolls == [6]
    )
    play("1s down; 30s expect rolls 1; 30s expect barks 12", settings=settings, seed=seed)
