import pytest

from dev.figures.soak import soak


@pytest.mark.parametrize("seed", range(8))
def test_a_short_soak_loses_doubles_and_miscounts_nothing(seed):
    tally = soak(seed, presses=100)
    assert tally["faults"] > 0
    assert tally["at sleep entry"] > 5
    assert (tally["lost"], tally["doubled"], tally["miscounted"]) == (0, 0, 0)
