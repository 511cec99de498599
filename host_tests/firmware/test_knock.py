"""The grown-ups' knock, to the millisecond."""

import pytest

from motherdog.knock import Knock, kind_of_press


def knocked(tap_ms=100, long_ms=5000, hold_ms=1500, gap_ms=200, before=(), after=()):
    """Return the knock, and when she was last let go."""
    knock, now_ms = Knock(), 0
    for down_ms in (*before, *[tap_ms] * 4, long_ms, hold_ms, hold_ms, *after):
        knock.on_press(now_ms + gap_ms, 1)
        now_ms += gap_ms + down_ms
        knock.on_release(now_ms, kind_of_press(down_ms))
    return knock, now_ms


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ({"tap_ms": 600}, {"tap_ms": 601}),
        ({"tap_ms": 0}, {"before": [100]}),
        ({"hold_ms": 1000}, {"hold_ms": 999}),
        ({"hold_ms": 2500}, {"hold_ms": 2501}),
        ({"long_ms": 3500}, {"long_ms": 3499}),
        ({"long_ms": 7000}, {"long_ms": 7001}),
        ({"gap_ms": 999}, {"gap_ms": 1000}),
        ({}, {"before": [800]}),
        ({}, {"after": [100]}),
    ],
)
def test_it_counts_a_second_later_and_a_near_miss_does_not(good, bad):
    knock, now_ms = knocked(**good)
    assert (knock.due_ms, knocked(**bad)[0].due_ms) == (now_ms + 1000, None)


@pytest.mark.parametrize(("presses", "due_ms"), [(4, None), (5, 11_000), (6, None), (99, None)])
def test_taps_that_the_loop_was_too_busy_to_tell_apart_still_count(presses, due_ms):
    knock = Knock()
    for at_ms, times, down_ms in ((1000, presses, 5000), (6500, 1, 1500), (8500, 1, 1500)):
        knock.on_press(at_ms, times)
        knock.on_release(at_ms + down_ms, kind_of_press(down_ms))
    assert knock.due_ms == due_ms
