"""A current, a delay, printed text and a fair spread, and the example suite that uses them."""

import random
from pathlib import Path

import pytest

from motherdog_tools.host import paths
from motherdog_tools.host.errors import BadInput
from motherdog_tools.sim.scenario import parse
from motherdog_tools.virtual.fairness import unfairness

CHATTY = """from motherdog import Part
class Chatty(Part):
    def on_roll(self, count):
        print("Roll  #1 took 5 s")
PARTS = [Chatty()]
"""


def test_she_meets_her_design_card(sim):
    status, out, _ = sim("--design-card")
    count = len(list(paths.DESIGN_CARD.iterdir()))
    assert (status, out.splitlines()[-1]) == (0, f"{count} passed, 0 failed")


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("current under 2mA", (0, 1999)),
        ("current <= 2 mA", (0, 2000)),
        ("current < 1,5 \u00b5A", (0, 1)),
        ("current over 0.1A", (100_001, None)),
        ("current 500uA..1.5mA", (500, 1500)),
        ("current 1 to 3 mA", (1000, 3000)),
        ("delay at most 15 ms", (0, 15_000, 1)),
        ("delay 0.1..0.4s", (100_000, 400_000, 1)),
        ("printed Took 5 s  # a comment", (1, None, "took 5 s")),
        ("printed \u201croll #1\u201d 2 times # twice", (2, 2, "roll #1")),
        ("faults 1 a sound", (1, 1, "a sound")),
    ],
)
def test_limits_and_text_are_read_as_people_write_them(line, meant):
    assert parse(f"1s expect {line}").actions[0][4:] == meant


@pytest.mark.parametrize("times", ["3 times", "x3", "3x", "3 times, every 3 s"])
def test_a_plus_counts_from_the_end_of_the_last_turn(times):
    actions = parse(f"1s press 50ms {times}\n+0s end").actions
    assert actions == [(ms, 1, "press", 50, False) for ms in (1000, 4000, 7000)] + [
        (10_000, 2, "end")
    ]


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("1s expect current 2mA", "under 2mA"),
        ("1s expect current under 2", "with a unit"),
        ("1s expect current under 1,000uA", "could mean"),
        ("1s expect delay 9..3ms", "a limit or a range"),
        ("1s expect latency under 9ms", "Did you mean delay?"),
        ("1s expect printed", "give the text"),
        ('1s expect printed "woof', "never closed"),
        ("1s press 100", "press 100 times"),
        ("1s press 0 times", "from 1 to 100,000"),
        ("1s press 5s 2 times", "longer turn"),
        ("1s press 9999 times every 2h", "past the limit"),
        ("1s press 9 times\n5s end", "acts at 25.0s"),
        ("+1s press 100,000 times\n" * 3, "over 200,000 actions"),
    ],
)
def test_a_mistake_is_told_with_its_fix(text, fix):
    with pytest.raises(BadInput, match=fix):
        parse(text)


@pytest.mark.parametrize(
    ("story", "found"),
    [
        ("5s expect current under 1mA", "mA\n"),
        ("4min expect current over 1mA", "found 1uA"),
        ("1s expect delay under 15ms", "no press"),
        ("4min press 3 times; +0s expect delay under 15ms", "ms, for the press at 240000 ms"),
        ("1s press 2 times every 300ms; +2s expect delay < 1s", "no roll for the press at 1300"),
        ("1s press 20 times; +0s expect fair", "too few rolls to tell: 20"),
        ("1s expect printed woof", "found it 0 times"),
    ],
)
def test_what_was_found_instead_is_told(sim, story, found):
    status, _, err = sim("game.txt", story)
    assert status == 1
    assert found in err


@pytest.mark.parametrize("runtime", ["cpython", "micropython"])
def test_each_passes_on_both_runtimes(sim, runtime):
    Path("extras.py").write_text(CHATTY)
    Path("settings.txt").write_text("most_barks = 2")
    story = """1s press 200 times; +0s expect fair; +0s expect delay 1..15ms
        +0s expect printed "roll #1 took 5 s" 200; +5s expect current 4..8mA"""
    status, _, err = sim(
        f"game.txt --extras extras.py --settings settings.txt --runtime {runtime}", story
    )
    assert status == 0, err


@pytest.mark.parametrize("sides", range(1, 7))
def test_a_fair_die_passes_whatever_the_seed(sides):
    for seed in range(200):
        rolls = random.Random(seed).choices(range(1, sides + 1), k=100 * sides)
        assert unfairness(rolls, sides) is None


def test_a_loaded_die_fails_and_so_does_one_that_remembers():
    assert "a 1 in" in unfairness(random.Random(0).choices((1, 1, 2, 3), k=1000), 3)
    assert "that followed a 1" in unfairness([1, 2, 3, 1, 3, 2] * 50, 3)
    assert unfairness([1, 4], 3) == "a roll of 4 barks"
