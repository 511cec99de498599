"""pyvcd writes it, and vcdvcd, which shares no code with that, reads it back."""

import json
from itertools import pairwise

import pytest
from vcdvcd import VCDVCD

from motherdog_tools.host import paths


def rises(signal):
    return [time_us for time_us, level in signal.tv if level == "1"]


@pytest.mark.parametrize("runtime", ["cpython", "micropython"])
def test_it_agrees_with_the_events_and_the_charge(sim, runtime):
    story = "1s down; 1.2s up; 5s battery 3.9V; 6s press; 4min end"
    result = json.loads(sim(f"game.txt --vcd a.vcd --json --runtime {runtime}", story)[1])
    vcd = VCDVCD("a.vcd")
    barks_ms = [event["t_ms"] for event in result["events"] if event["event"] == "bark"]
    assert (float(vcd.timescale["timescale"]), vcd.endtime) == (1e-6, 240_000_000)
    assert vcd["pico.GP2"].tv[:3] == [(0, "1"), (1_000_000, "0"), (1_200_000, "1")]
    assert [us // 1000 for us in rises(vcd["pico.GP16"])] == barks_ms
    assert len(rises(vcd["pico.GP15"])) == len(barks_ms)
    assert (vcd["pico.GP3"][100_000_000], vcd["pico.GP3"][239_000_000]) == ("1", "z")
    assert float(vcd["pico.battery_V"][239_000_000]) == pytest.approx(3.9, abs=0.005)
    assert float(vcd["pico.VSYS_V"][239_000_000]) == 0
    steps = pairwise([*vcd["pico.current_mA"].tv, (vcd.endtime, "0")])
    mah = sum(float(ma) * (end - start) for (start, ma), (end, _) in steps) / 3.6e9
    assert mah == pytest.approx(result["charge_mah"], rel=0.001)


def test_a_servos_pulses_are_drawn(sim):
    sim(f"--presses 1 --vcd a.vcd --extras {paths.PACKAGE.with_name('examples') / 'tail.py'}")
    tail = VCDVCD("a.vcd")["pico.GP10"]
    widths = {end - start for (start, level), (end, _) in pairwise(tail.tv) if level == "1"}
    assert {1250, 1500, 1750} <= widths
    assert rises(tail)[1] - rises(tail)[0] == pytest.approx(20_000, abs=1)


def test_too_long_a_run_is_refused_at_once(sim):
    assert sim("--presses 1000000 --vcd a.vcd")[0] == 2
