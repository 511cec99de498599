"""What excuses a press that gets no roll, and when the excuse ends."""

import pytest

from motherdog_tools.sim.bench import Bench
from motherdog_tools.virtual.promises import broken_promise
from motherdog_tools.virtual.toy import Quirks, Toy
from toybox import knock, names, patched, play

DEAF_AFTER_THE_MENU = """
_answer, _toggle, toggles = Dog._answer_press, Dog._open_or_close_menu, []
Dog._open_or_close_menu = lambda self: toggles.append(0) or _toggle(self)
Dog._answer_press = lambda self: len(toggles) > 1 or _answer(self)"""


@pytest.mark.parametrize(("tap", "ending"), [("", "menu_close"), ("13s press", "refused")])
def test_a_lost_press_is_noticed_however_the_menu_has_ended(tap, ending):
    story = f"{knock(1)}; {tap}; 30s press; 35s end"
    toy = play(story, flash=patched("dog.py", DEAF_AFTER_THE_MENU))
    assert names(toy, "cue")[-1] == ending
    assert broken_promise(toy) == "no roll for the press at 30000 ms"
    assert broken_promise(play(story)) is None


@pytest.mark.parametrize("gap_ms", range(46, 66, 2))
def test_a_child_may_take_over_a_hold_within_the_bounce(gap_ms):
    toy = play(f"1s press 1.9s; {2900 + gap_ms}ms press 4s; 12s end")
    assert broken_promise(toy) is None


@pytest.mark.parametrize("after_ms", range(330, 380, 5))
def test_a_hold_that_follows_the_waking_tap_may_go_unrepeated(after_ms):
    toy = play(f"1s press; +{after_ms}ms press 8s; 12s end", starts_off=True)
    assert broken_promise(toy) is None


def test_i2s_bears_interrupts_that_are_off_twice_for_a_moment():
    bench = Bench(build="simple-i2s")
    toy = Toy(bench.flash(), 626, Quirks(**bench.quirks()))
    assert broken_promise(play("1s press; +2293ms press; +610ms spike; +2s end", toy)) is None
