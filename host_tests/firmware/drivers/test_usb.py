"""A computer can always reach her again, and having met one costs her cells nothing."""

from itertools import pairwise

import pytest

from motherdog_tools.sim.bench import Bench
from motherdog_tools.virtual.chip.cpu import AWAKE, DOZING, IDLE
from motherdog_tools.virtual.toy import Quirks, Toy
from motherdog_tools.virtual.wiring import GUIDE
from toybox import LONG_DOZES, at_prompt, chip_states, new_build, new_toy, patched, play, spoiled

BLIND = [("zero", None), ("xiao", None), ("simple", "pico-w"), ("simple", "pico2-w")]
SENSING = [("simple", None), ("simple", "pico2"), ("toy", None), ("toy", "pico-w")]


@pytest.mark.parametrize("plugged", ["20s", "10min"], ids=["in a game", "asleep"])
@pytest.mark.parametrize(("build", "board"), BLIND)
def test_with_no_usb_pin_a_press_brings_the_port(build, board, plugged):
    story = f"{plugged} usb on; +30s expect usb off; +0s press; +2s expect usb on"
    toy = play(story + "; +10min interrupt; +1s end", new_build(build, board=board))
    assert (len(toy.ear.rolls), toy.at_prompt, spoiled(toy)) == (1, True, [])


@pytest.mark.parametrize("plugged", ["20s", "10min"], ids=["in a game", "asleep"])
@pytest.mark.parametrize(("build", "board"), SENSING)
def test_with_a_usb_pin_the_port_comes_by_itself_each_time(build, board, plugged):
    again = "+2s expect usb on; +1s usb suspend; +10min expect usb on; +0s usb off; +10min usb on"
    play(f"{plugged} usb on; {again}; {again}; +2s interrupt", new_build(build, board=board))


@pytest.mark.parametrize(("build", "board"), BLIND)
def test_a_suspended_port_lasts_until_bedtime_and_then_a_press_brings_it_back(build, board):
    story = """0 usb on; 1s press; 5s usb suspend; 1min expect usb on; +0s usb resume
        +10s usb suspend; 10min usb resume; +10s expect usb off; +0s press; +2s interrupt"""
    assert play(story, new_build(build, board=board)).at_prompt


def test_a_press_brings_the_port_to_a_dog_whose_every_step_fails():
    flash = Bench(build="zero").flash()
    flash |= patched("pico/loop.py", "Loop.step = lambda self: 1 / 0")
    toy = Toy(flash, 0, Quirks(**Bench(build="zero").quirks()))
    play("20s usb on; +30s expect usb off; +0s press; +2s expect usb on", toy, crashes=True)


def mean_ma(toy, minutes):
    before_pc = toy.charge_pc()
    toy.run_until(toy.timeline.now_us + minutes * 60_000_000)
    return (toy.charge_pc() - before_pc) / (minutes * 60e9)


@pytest.mark.parametrize(("build", "board"), BLIND + SENSING)
@pytest.mark.parametrize(("then", "minutes"), [("20s press; 25s end", 2), ("5min end", 480)])
def test_a_visit_to_a_computer_does_not_raise_her_sleep_current(build, board, then, minutes):
    visited = play(
        f"0 usb on; 1s press; 5s expect usb on; 6s usb off; {then}", new_build(build, board=board)
    )
    stayed_home = play(f"1s press; {then}", new_build(build, board=board))
    assert mean_ma(visited, minutes) == pytest.approx(mean_ma(stayed_home, minutes), rel=0.02)


def test_with_no_pin_she_stays_up_until_a_computer_has_been_silent_for_three_seconds():
    toy = new_toy(f"usb_sense = no\n{LONG_DOZES}")
    states = chip_states(toy, (11_900, 14_200))
    play("1s usb on; 2s press; 10s usb off; 15s end", toy)  # She looks once a second.
    assert states == [IDLE, DOZING]


def test_with_no_pin_she_listens_for_three_seconds_after_a_start():
    toy = new_toy(f"usb_sense = no\n{LONG_DOZES}", latch=False)
    states = chip_states(toy, (3600, 3800))
    play("0 power cut; 5s end", toy)  # Her clock starts 0.7 s later.
    assert states == [IDLE, DOZING]


@pytest.mark.parametrize(("board", "nap_ms"), [("pico", 4000), ("pico2", 1000)])
def test_an_rp2350_unlatches_its_pin_each_second_and_those_edges_do_not_wake_her(board, nap_ms):
    toy = new_toy(LONG_DOZES, board=board)
    states = chip_states(toy, range(10_000, 14_000))
    play("0 usb on; 14.1s end", toy)
    wakes = sum(pair == (IDLE, AWAKE) for pair in pairwise(states))
    assert wakes == 4000 // nap_ms


# The virtual Pico must refuse what MicroPython's lightsleep does to USB.


def test_a_sleep_that_stops_usbs_clock_loses_the_computer_for_good():
    toy = at_prompt("""
        import machine
        machine.mem32[0x40014160] = 1 << 4 * 7  # GP7 is low, so dormant sleep ends at once
        machine.lightsleep()""")
    play("10s expect usb off; 11s usb off; 12s usb on; 13s expect usb on", toy)


def test_a_timed_sleep_draws_more_once_usb_has_been_mounted():
    never_disconnects = patched("drivers/usb.py", "Usb.disconnect = lambda *_: None")
    story = "0 usb on; 5s usb off; 6s press; 20s end"
    currents = [mean_ma(play(story, flash=flash), 1) for flash in (None, never_disconnects)]
    assert currents[1] - currents[0] == pytest.approx(2.3, abs=0.2)


@pytest.mark.parametrize("board", ["pico", "pico2"])
def test_a_usb_pin_that_floats_is_not_believed(board):
    toy = new_toy(board=board, wiring=GUIDE | {"usb_sense": False}, latch=False, starts_off=True)
    play("20s usb on; +30s expect usb off; +0s press; +2s expect usb on", toy)


def test_unplugging_wakes_her_at_once_so_that_she_can_doze():
    toy = new_toy(LONG_DOZES)
    states = chip_states(toy, (9990, 10_020))
    play("1s usb on; 10s usb off; 11s end", toy)
    assert states == [IDLE, DOZING]
