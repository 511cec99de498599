"""What is a press, and what is a spike or a bounce."""

import pytest

from motherdog_tools.virtual.runtime.peripherals.pin import Pin
from motherdog_tools.virtual.runtime.ticks import TICKS_PERIOD
from toybox import (
    at_prompt,
    knock,
    names,
    play,
    spoiled,
    times_ms,
    with_extras,
)


def rolls_from(*stays_us):
    """The contact closes, and stays closed and open for these times in turn. She is on USB."""
    toy, at_us = play("0 usb on; 1s end"), 2_000_000
    for turn, us in enumerate((*stays_us, 0)):
        toy.timeline.at(at_us, toy.hand.wire.drive, None if turn % 2 else 0)
        at_us += us
    return len(play("20s end", toy).ear.rolls)


def test_a_contact_of_100_us_is_a_press_and_a_shorter_one_is_a_spike():
    assert (rolls_from(99), rolls_from(100)) == (0, 1)


def test_bounces_add_up_and_each_gap_takes_away_a_quarter_of_its_length():
    assert (rolls_from(75, 203, 75), rolls_from(75, 204, 75)) == (1, 0)


def test_a_spike_leaves_nothing_behind():
    assert rolls_from(99, 9000, 99) == 0


def test_she_must_be_let_go_for_50_ms_before_another_press():
    assert [rolls_from(10_000_000, open_us, 9000) for open_us in (49_999, 50_000)] == [1, 2]


def test_a_button_that_is_down_as_the_cells_go_in_is_no_press():
    story = "1s down; 9s power cut; 15s expect rolls 1; 15s up; 16s press; 20s expect rolls 2"
    play(story, settings="hold_pin = none")


def test_a_worn_switch_gives_one_roll_and_never_fills_the_scheduler():
    toy = play("1s press 200ms worn; 9s expect rolls 1")
    assert not spoiled(toy)


def test_a_soft_handler_would_have_filled_it(monkeypatch):
    irq = Pin.irq
    monkeypatch.setattr(Pin, "irq", lambda pin, handler, trigger, hard: irq(pin, handler, trigger))
    assert names(play("1s press 200ms worn"), "overflow")


def test_the_bounce_of_letting_go_is_no_press():
    for seed in range(10):
        play("1s press 10s; 20s expect rolls 1", seed=seed)


def test_a_press_one_whole_tick_period_after_the_last_is_still_a_press():
    for us in range(-1000, 60_000, 7000):
        again_ms = 1100 + (TICKS_PERIOD + us) // 1000
        play(f"0 usb on; 1s down; 1.1s up; {again_ms}ms press 20ms; +5s expect rolls 2")


def test_a_tap_during_a_flash_write_is_not_lost():
    script = f"{knock(1)}; 11s press; 12s press 1.5s; "
    write_ms = times_ms(play(script + "1min end"), "write")[0]
    rolls = len(play(script + "1min end").ear.rolls)
    play(script + f"{write_ms - 45:.0f}ms press 30ms; 1min expect rolls {rolls + 1}")


def test_the_bounce_of_letting_go_is_no_press_even_when_a_flash_write_delays_it():
    diarist = """
    class Diarist(Part):
        def step(self, now_ms):
            if now_ms < 11_000:
                return 11_000
            self.dog.log("a note")
    PARTS = [Diarist()]"""
    write_ms = round(times_ms(play("1s down; 15s end", flash=with_extras(diarist)), "write")[0])
    for up_ms in range(write_ms - 70, write_ms, 10):
        play(f"1s press {up_ms - 1000}ms worn; 15s expect rolls 1", flash=with_extras(diarist))


WAYS_TO_WAIT = {"dozing": "1s", "on USB": "0 usb on; 1s", "dormant": "10min"}


@pytest.mark.parametrize("when", WAYS_TO_WAIT.values(), ids=WAYS_TO_WAIT)
@pytest.mark.parametrize("noise", ["spike 20us", "spike 80us", "spike" + "; +1ms spike" * 50])
def test_a_spike_on_the_wire_is_no_roll(when, noise):
    play(f"{when} {noise}; +5s expect rolls 0; +0s press; +5s expect rolls 1", latch=False)


@pytest.mark.parametrize("gap_ms", [5, 30, 45])
def test_a_late_recontact_is_no_roll(gap_ms):
    play(f"1s down; 9s up; +{gap_ms}ms down; +5ms up; +5s expect rolls 1")


@pytest.mark.parametrize("when", WAYS_TO_WAIT.values(), ids=WAYS_TO_WAIT)
def test_the_lightest_tap_is_a_roll(when):
    for seed in range(5):
        play(f"{when} press 15ms; +5s expect rolls 1", seed=seed, latch=False)
    play(f"{when} down; +10ms up; +5s expect rolls 1", latch=False)


def test_a_spike_just_before_a_press_does_not_hide_it():
    play("1s spike; +10ms press; +5s expect rolls 1")


def polled(*stays_us, then_us=0, late=False):
    """At the prompt, move the contact as above. Return what `poll` says, and how long it took."""
    toy = at_prompt(
        f"""
        from machine import disable_irq, enable_irq
        from time import sleep_us
        from motherdog.drivers.button import Button
        button = Button(2, lambda _: None)
        button.edges_come_late = {late}"""
    )
    at_us = toy.timeline.now_us + 1000
    for turn, us in enumerate((*stays_us, then_us)):
        toy.timeline.at(at_us, toy.hand.wire.drive, None if turn % 2 else 0)
        at_us += us
    mask, unmask = ("state = disable_irq();", "; enable_irq(state)") if late else ("", "")
    toy.interpreter.run_source(f"{mask} sleep_us({at_us - toy.timeline.now_us}){unmask}".strip())
    started_us = toy.timeline.now_us
    toy.interpreter.run_source("answer = button.poll()")
    return toy.interpreter.main["answer"], toy.timeline.now_us - started_us


@pytest.mark.parametrize(
    ("stays_us", "then_us", "answer", "least_us", "most_us"),
    [
        ((), 10, (1, True), 90, 400),
        ((), 9000, (1, True), 0, 100),
        ((20,), 10, (0, False), 2400, 2800),
        ((20,), 2400, (0, False), 90, 400),
        ((9000,), 49_000, (1, True), 0, 100),
        ((9000,), 50_000, (1, False), 0, 100),
    ],
)
def test_after_an_edge_she_waits_only_until_she_knows_what_it_was(
    stays_us, then_us, answer, least_us, most_us
):
    found, took_us = polled(*stays_us, then_us=then_us)
    assert found == answer and least_us <= took_us <= most_us


def test_a_whole_tap_while_interrupts_wait_is_one_press():
    assert polled(30_000, then_us=20_000, late=True)[0] == (1, True)
