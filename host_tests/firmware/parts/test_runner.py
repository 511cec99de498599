"""What a family's part hears, and when it is stepped."""

import pytest

from firmware.parts.families import advice, part
from motherdog_tools.virtual.chip.cpu import DORMANT, DOZING, IDLE
from toybox import faults, gaps, knock, names, play, seed_for, spoiled, times_ms, with_extras

DIARY = """
    class Diary(Part):
        def on_roll(self, count): print("roll", count)
        def on_bark(self): print("bark")
        def on_cue(self, name): print(name)
        def off(self): print("off")
    PARTS = [Diary()]
"""


@pytest.mark.parametrize("latch", [True, False])
def test_it_hears_each_roll_bark_and_cue_and_is_switched_off_at_bedtime(latch):
    toy = play(
        "40s down; 50s up; 90s press; 130s end",
        flash=with_extras(DIARY),
        latch=latch,
        settings="idle_minutes = 0.5",
    )
    first, second = toy.ear.rolls
    assert toy.console == [
        "off",
        *(f"roll {first}", *["bark"] * first, "repeat", *["bark"] * first, "off"),
        *(f"roll {second}", *["bark"] * second, "off"),
    ]
    assert not faults(toy) + spoiled(toy)


def test_it_hears_of_each_state():
    flash = part("def on_state(self, state): print(state)")
    toy = play(f"1s down; 9s up; {knock(20)}; 5min end", flash=flash, seed=seed_for(1))
    assert toy.console[:6] == ["rolling", "held", "rolling", "resting", "ready", "rolling"]
    assert toy.console[-3:] == ["menu", "ready", "asleep"]


def test_ctrl_c_switches_it_off_and_gives_the_prompt_the_real_machine():
    toy = play("0 usb on; 1s interrupt; 2s end", flash=with_extras(DIARY))
    toy.interpreter.run_source("import machine; machine.Pin(15, machine.Pin.OUT, value=1)")
    assert (toy.console, toy.led.lit) == (["off", "KeyboardInterrupt"], True)


@pytest.mark.parametrize("starts_off", [True, False])
def test_parts_move_no_roll_and_no_bark(starts_off):
    story = "1s press; 5s press; 9s press"
    flash = part("def on_bark(self): import random; random.random()")
    toy, bare = (play(story, flash=each, starts_off=starts_off) for each in (flash, None))
    assert toy.ear.rolls == bare.ear.rolls
    assert times_ms(toy, "bark") == pytest.approx(times_ms(bare, "bark"), abs=2)


def test_step_is_called_when_it_is_due_and_she_sleeps_between():
    toy = play("10s end", flash=part("def step(self, now): print(now); return now + 1500"))
    assert gaps(list(map(int, toy.console))) == pytest.approx([1500] * 7, abs=5)
    assert toy.chip.state == DOZING


@pytest.mark.parametrize("due", ["0", "now", "now + 0.5", "now + 10**12"])
def test_whatever_time_step_returns_she_barks_and_goes_to_bed(due):
    flash = part(f"def step(self, now): self.dog.keep_clocks(9999); return {due}")
    toy = play("1s press; 40s end", flash=flash, settings="idle_minutes = 0.5", latch=False)
    assert (len(toy.ear.rolls), toy.chip.state, faults(toy)) == (1, DORMANT, [])


def test_a_dma_timer_of_its_own_leaves_her_pitch_alone():
    source = """
    import rp2
    class Tail(Part):
        def __init__(self): self.timer = rp2.DMATimer()
        def on_bark(self): self.timer.freq = 8000
    PARTS = [Tail()]"""
    toy, alone = play(presses=3, flash=with_extras(source)), play(presses=3)
    assert {take[1] for take in toy.loudspeaker.tape} == {
        take[1] for take in alone.loudspeaker.tape
    }
    assert (faults(toy), spoiled(toy)) == ([], [])


def test_step_is_called_at_the_start_and_after_its_own_hooks_only():
    flash = part("def on_roll(self, n): print('roll')", "def step(self, now): print('step')")
    assert play("1s press; 5s end", flash=flash).console == ["step", "roll", "step"]


def test_step_is_never_called_before_it_is_due():
    flash = with_extras("""
        class Busy(Part):
            def step(self, now): return now + 1 if now < 1500 else None
        class Mine(Part):
            def step(self, now): return 1200 if now < 1000 else print(now)
        PARTS = [Busy, Mine]
    """)
    assert play("2s end", flash=flash).console in (["1200"], ["1201"])


@pytest.mark.parametrize(
    ("due", "explained"), [("0", False), ("1", True), ("now - 1001", True), ("now - 1000", False)]
)
def test_a_time_over_a_second_past_is_taken_for_a_delay_but_0_means_at_once(due, explained):
    flash = part(
        f"def step(self, now): return 2000 if now < 2000 else {due} if now < 2005 else None"
    )
    assert advice(flash) == explained * [
        "Mine.step returns a time long past, so she cannot sleep. "
        "To wait, return now_ms + 500 and not 500."
    ]


def test_it_can_keep_the_clocks_running_and_a_short_wish_does_not_cut_a_long_one():
    flash = part("def on_roll(self, n): self.dog.keep_clocks(4000.5); self.dog.keep_clocks(100)")
    toy = play("0.9s end", flash=flash)
    assert toy.chip.state == DOZING
    assert play("1s press; 4.99s end", toy).chip.state == IDLE
    assert play("5.03s end", toy).chip.state == DOZING


def test_a_part_that_is_listed_twice_hears_each_thing_once():
    flash = with_extras(DIARY + "    PARTS *= 2")
    assert play("1s press", flash=flash, seed=seed_for(1)).console == ["roll 1", "bark"]


def test_running_out_of_memory_spares_her_own_sensor():
    flash = part("def on_roll(self, count): raise MemoryError")
    toy = play("1s press; 4s bone red; 5s end", flash=flash, sensor=True)
    assert (names(toy, "cue"), len(faults(toy))) == (["sniff", "bone_red"], 1)


WAITS = """
    import time
    class Slow(Part):
        def on_bark(self): time.sleep_ms({})
    class Last(Part):
        wait_ms = 0
        def on_bark(self): self.wait_ms = {}
        def step(self, now):
            while self.dog.now_ms() < now + self.wait_ms: time.sleep_us(50)
            self.wait_ms = 0
    PARTS = [Slow, Last]
"""


@pytest.mark.parametrize(
    ("barks", "slow_ms", "last_ms", "blamed"),
    [
        (1, 0, 625, False),
        (1, 0, 626, True),
        (1, 590, 51, False),  # No bark follows, so their times do not add up.
        (2, 590, 50, False),  # It adds too little to take the blame.
        (2, 590, 51, True),
    ],
)
def test_a_hook_may_take_625_ms_and_between_two_barks_they_share_that(
    barks, slow_ms, last_ms, blamed
):
    flash = with_extras(WAITS.format(slow_ms, last_ms))
    assert faults(play("1s press; 5s end", flash=flash, seed=seed_for(barks))) == blamed * [
        "Last is dropped: step kept her waiting. To wait, return a time from step."
    ]
