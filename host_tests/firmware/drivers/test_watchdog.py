"""The watchdog ends every hang in its time, and nothing else."""

import pytest

from motherdog import files
from motherdog_tools.sim import scenario
from motherdog_tools.sim.trace import simulate
from motherdog_tools.virtual.runtime import sentry
from motherdog_tools.virtual.toy import PICOS
from toybox import (
    LONG_DOZES,
    at_prompt,
    at_rest,
    faults,
    patched,
    play,
    resets_ms,
    times_ms,
    with_extras,
)

latch_or_none = pytest.mark.parametrize("latch", [True, False])
every_board = pytest.mark.parametrize("board", PICOS)

HANGER = """
    import time
    class Tail(Part):
        def on_roll(self, count):
            while True: {}
    class Collar(Part):
        def on_roll(self, count): print("collar")
    PARTS = [Collar(), Tail()]
"""
SLEEPS = "time.sleep_ms(100)"


@pytest.fixture(autouse=True)
def _quick_to_find_a_hang(monkeypatch):
    monkeypatch.setattr(sentry, "PATIENCE_S", 0.15)


@latch_or_none
@pytest.mark.parametrize("body", ["pass", "__import__('time').sleep_ms(100)"])
def test_a_hang_in_her_own_code_ends_in_ten_seconds_and_is_logged(latch, body):
    flash = patched("sound_queue.py", f"def _f(*_):\n while True: {body}\nSoundQueue.on_end = _f")
    toy = play("1s press; 11s end", flash=flash, latch=latch, crashes=True)
    assert at_rest(toy)
    assert faults(toy)[0].startswith("her own code hung")
    play("10min expect rolls 1; 10min end", toy)  # the restart was no roll, and so no new hang
    assert len(resets_ms(toy)) == 1


def test_micropython_ends_it_in_the_same_way():
    story = scenario.parse("1s press\n20s expect power off\n20s expect faults 1..2")
    flash = with_extras(HANGER.format("pass"))
    ours, theirs = (simulate(dict(flash), story, runtime=r) for r in ("cpython", "micropython"))
    assert (ours.failures, ours.faults[0][:9]) == ([], "Tail hung")
    assert (theirs.events, theirs.faults[0]) == (ours.events, ours.faults[0])


IN_A_CALLBACK = """
    import machine
    def stuck(_):
        while True: pass
    class Ear(Part):
        def __init__(self): machine.Pin(9, machine.Pin.IN, machine.Pin.PULL_UP).irq(stuck)
    PARTS = [Ear()]
"""


@latch_or_none
def test_where_no_callback_can_run_the_chips_watchdog_ends_it(latch):
    flash = with_extras(IN_A_CALLBACK)
    toy = play(
        "30s pin 9 low; 40s end", settings=LONG_DOZES, flash=flash, latch=latch, crashes=True
    )
    assert (at_rest(toy), len(times_ms(toy, "watchdog"))) == (True, 1)
    assert [fault[:15] for fault in faults(toy)] == ([] if latch else ["a callback hung"])
    play("50s press; 55s expect rolls 1", toy)


def test_a_callback_that_hangs_on_usb_is_ended_when_she_is_unplugged():
    story = scenario.parse("0 usb on\n9s pin 9 low\n1min usb off\n70s expect power off\n70s end")
    for runtime in ("cpython", "micropython"):
        trace = simulate(with_extras(IN_A_CALLBACK), story, runtime=runtime)
        assert trace.failures == []
        assert [us // 10**6 for us, event, _ in trace.events if event == "watchdog"] == [68]


def test_under_a_computer_a_hang_waits_for_ctrl_c_and_ends_when_she_is_unplugged():
    flash = with_extras(HANGER.format("pass"))
    toy = play("0 usb on; 5s press; 5min end", flash=flash, crashes=True)
    assert resets_ms(toy) == []
    play("6min usb off; 365s expect power off; 365s end", toy)
    assert faults(toy)[0].startswith("Tail hung")


def test_on_a_charger_a_hang_ends_too():
    toy = play("0 end", flash=with_extras(HANGER.format(SLEEPS)))
    toy.usb(True, computer=False)
    play("5s press; 20s press; 40s press; 50s expect rolls 3", toy, crashes=True)
    assert len(resets_ms(toy)) == 2


@every_board
@pytest.mark.parametrize(("latch", "settings"), [(True, ""), (False, LONG_DOZES)])
def test_it_never_fires_in_a_game_in_sleep_or_at_the_prompt(board, latch, settings):
    presses = "; ".join(f"+{s}s press" for s in (1, 3.9, 4.1, 5, 6, 7, 8, 9, 61, 179, 3600))
    ending = "+1s usb on; +1h press; +0.1s interrupt; +1h end"
    toy = play(
        f"{presses}; +1h down; +1h up; +5s press; {ending}",
        board=board,
        latch=latch,
        settings=settings,
    )
    assert (resets_ms(toy), toy.at_prompt, toy.chip.watchdog.enabled) == ([], True, False)


def test_a_part_may_keep_the_clocks_for_a_long_time():
    part = "class Fan(Part):\n def on_roll(self, n): self.dog.keep_clocks(60000)\nPARTS = [Fan()]"
    toy = play("1s press; 30s end", flash=with_extras(part))
    assert (resets_ms(toy), toy.chip.watchdog.enabled) == ([], True)


@pytest.mark.parametrize(
    ("board", "mend", "events"),
    [
        ("pico", "", ["lock_up"]),
        ("pico", "machine.mem32[0x40012008] = 1", ["watchdog", "power_on"]),
        ("pico2", "", []),
    ],
)
def test_the_virtual_chip_does_what_a_real_one_would_if_it_expired_in_sleep(board, mend, events):
    flash = patched("drivers/watchdog.py", f"import machine\n{mend}\n_TIMER_MS = 99_000")
    flash[f"{files.PACKAGE}/drivers/sleep.py"] += b"_LONGEST_NAP_MS = 60_000"
    options = {"settings": LONG_DOZES, "board": board, "latch": False, "crashes": True}
    toy = play("1s press; 30s end", flash=flash, **options)
    kinds = ("lock_up", "watchdog", "power_on")
    assert [event for _, event, _ in toy.events if event in kinds][:2] == events


def test_the_virtual_watchdog_refuses_what_the_chip_does():
    with pytest.raises(ValueError, match="timeout exceeds 8388"):
        at_prompt("import machine; machine.WDT(timeout=9000)")


def test_the_timer_that_can_log_comes_after_six_seconds_and_the_chips_own_after_eight():
    toy = play("29s end", settings=LONG_DOZES, flash=with_extras(HANGER.format(SLEEPS)))
    play("30s press; 40s end", toy, crashes=True)
    assert times_ms(toy, "reset") == [pytest.approx(36_010, abs=20)]
    toy = play("30s end", settings=LONG_DOZES, flash=with_extras(IN_A_CALLBACK))
    fed_ms = toy.chip.slept_us / 1000
    play("30.01s pin 9 low; 40s end", toy, crashes=True)
    assert times_ms(toy, "watchdog") == [pytest.approx(fed_ms + 8000, abs=5)]


@pytest.mark.parametrize("after_ms", [900, 1900])
def test_it_is_fed_each_second_so_a_hook_may_always_take_almost_five(after_ms):
    slow = f"""
    import time
    class Slow(Part):
        due_ms = None
        def on_roll(self, count): self.due_ms = self.dog.now_ms() + {after_ms}
        def step(self, now_ms):
            if self.due_ms and now_ms >= self.due_ms:
                self.due_ms = time.sleep_ms(4900)
                print("done")
            return self.due_ms
    PARTS = [Slow()]"""
    toy = play("30s press; 40s end", settings="most_barks = 1", flash=with_extras(slow))
    assert (toy.console, resets_ms(toy)) == (["done"], [])


def test_on_usb_the_chips_own_is_stopped_and_it_starts_again_on_cells():
    toy = play("1s press; 5s usb on; 6s end")
    assert not toy.chip.watchdog.enabled
    assert play("7s usb off; 7.1s end", toy).chip.watchdog.enabled
