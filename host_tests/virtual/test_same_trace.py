"""Real MicroPython gives the same trace as CPython. It is installed if need be, never skipped."""

import pytest

from motherdog import files
from motherdog_tools.image.assembly import flash_image
from motherdog_tools.sim import scenario
from motherdog_tools.sim.bench import Bench
from motherdog_tools.sim.trace import simulate
from toybox import knock, patched

LIFE_STORY = scenario.parse(
    f"""
    1s press 200ms worn; 5s down; 12s up; {knock(15)}; 25s press; 26s press 1.5s
    40s battery 3.3V; 41s press
    10min press 30ms; 11min power cut; 12min battery 2.8V; 13min press; 14min battery 4.5V
    15min usb on; 16min press; 960.1s interrupt; 17min usb off; 18min down; 1h expect rolls 99
    """.replace(";", "\n")
)


def on_both(flash, *story, **options):
    return [
        simulate(dict(flash), *story, runtime=runtime, tape=True, chart=True, **options)
        for runtime in ("cpython", "micropython")
    ]


@pytest.mark.parametrize(
    "quirks", [{}, {"board": "pico2-w", "latch": False, "first_tick_ms": 2**30 - 2200}]
)
def test_a_life_story(quirks):
    cpython, micropython = on_both(flash_image(), LIFE_STORY, seed=7, **quirks)
    assert len(cpython.rolls) >= 7
    assert len(cpython.failures) == 1
    assert micropython == cpython


def test_many_presses():
    cpython, micropython = on_both(flash_image(), presses=100, seed=2**64 - 1)
    assert len(cpython.rolls) == 100
    assert micropython == cpython


def test_untidy_settings_and_no_sounds():
    flash = {path: data for path, data in flash_image().items() if not path.endswith(".woof")}
    flash[files.SETTINGS] = "Pace_ms = 650 ms\r\nidle_minutes=0,1 # é\r\nré = 1".encode("utf-16")
    cpython, micropython = on_both(flash, presses=3)
    assert len(cpython.faults) > 2
    assert micropython == cpython


def test_both_log_where_a_fault_was_raised():
    cpython, micropython = on_both(
        patched("drivers/gauge.py", "sleep_us = lambda _: {}[0]"), presses=1
    )
    assert 'KeyError: 0 (File "/lib/motherdog/drivers/gauge.py", line' in micropython.faults[0]
    assert micropython == cpython


def test_a_hard_handler_that_allocates_fails_on_micropython():
    flash = patched(
        "drivers/sleep.py", "Sleep.wake = lambda self, _: setattr(self, 'woken', [0] * 9)"
    )
    trace = simulate(flash, presses=2, runtime="micropython")
    assert "Uncaught exception in IRQ callback handler" in trace.console
    assert trace.console[-1].startswith("MemoryError")


@pytest.mark.parametrize("build", ["simple-i2s", "zero"])
def test_the_other_speaker_stages_and_boards(build):
    bench = Bench(build=build)
    story = scenario.parse("1s press\n5s battery 3.42V\n6s press\n15s end")
    cpython, micropython = on_both(bench.flash(), story, seed=7, **bench.quirks())
    assert cpython == micropython
