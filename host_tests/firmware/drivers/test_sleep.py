"""How deeply she sleeps, for how long, and what may wake her."""

import pytest

from motherdog_tools.virtual.chip import registers
from motherdog_tools.virtual.chip.cpu import DORMANT, DOZING, IDLE, Cpu
from motherdog_tools.virtual.parts import circuit
from motherdog_tools.virtual.parts.cells import PICOCOULOMBS_PER_MAH
from motherdog_tools.virtual.toy import PICOS
from toybox import LONG_DOZES, chip_states, names, new_toy, play, spoiled, times_ms, with_extras

SHORT_IDLE = "idle_minutes = 0,5"


def test_she_dozes_between_presses_and_switches_off_after_the_idle_time():
    toy = play("1s press; 10s end")
    assert toy.chip.state == DOZING
    play("180s expect power on; 182s expect power off", toy)


@pytest.mark.parametrize("board", PICOS)
def test_a_30_ms_tap_powers_her_up_and_is_one_roll(board):
    toy = play("10min expect power off; 10min press 30ms; 11min expect rolls 1", board=board)
    assert not spoiled(toy)


@pytest.mark.parametrize("board", PICOS)
@pytest.mark.parametrize("button_pin", [2, 27])
def test_without_the_latch_she_goes_dormant_and_a_tap_wakes_her(board, button_pin):
    toy = play("10min end", board=board, latch=False, settings=f"button_pin = {button_pin}")
    assert toy.chip.state == DORMANT
    play("11min press 30ms; 12min expect rolls 1; 20min down; 21min end", toy)
    assert toy.chip.state == DORMANT
    play("22min up; 22.1min expect rolls 2; 22.1min end", toy)
    assert toy.chip.state == DORMANT
    play("23min press; 24min expect rolls 3", toy)
    assert not spoiled(toy)


def test_fitting_cells_is_no_roll():
    play("1s power cut; 9s expect power off")
    play("1s power cut; 9s expect power on; 9s expect rolls 0", settings="hold_pin = none")


@pytest.mark.parametrize("latch", [True, False])
def test_a_press_at_every_other_millisecond_around_switching_off_is_one_prompt_roll(latch):
    for ms in range(30_990, 31_060, 2):
        toy = play(
            f"1s press; {ms}ms press 30ms; 40s expect rolls 2", settings=SHORT_IDLE, latch=latch
        )
        assert min(t for t in times_ms(toy, "bark") if t > ms) - ms < 500
        assert not spoiled(toy)


def slowest_answer_around_a_doze_ms():
    """She wakes by herself a minute after her roll. Press at every 20 us as she dozes off again."""
    quiet = play("100s end", play("1s press; 9s end"))
    woke_us = quiet.chip.slept_us
    waits = []
    for us in range(woke_us - 1500, woke_us + 200, 20):
        toy = play("1s press; 9s end")
        toy.timeline.at(us, toy.hand.lean, True)
        toy.run_until(us + 1_000_000)
        waits.append(min([t for t in times_ms(toy, "bark") if t > us / 1000] or [1e9]) - us / 1000)
    return max(waits)


def test_no_press_is_slept_through():
    assert slowest_answer_around_a_doze_ms() < 50


def test_without_masking_interrupts_one_would_be(monkeypatch):
    monkeypatch.setattr(Cpu, "disable_irq", lambda _: 0)
    assert slowest_answer_around_a_doze_ms() > 1000


def test_sleep_that_ends_every_64_ms_makes_no_sound_and_keeps_the_idle_time():
    toy = play("1s press; 180s expect power on; 182s expect power off", longest_sleep_ms=64)
    assert len(toy.ear.rolls) == 1
    assert not names(toy, "cue") + spoiled(toy)


@pytest.mark.parametrize("board", PICOS)
@pytest.mark.parametrize("latch", [True, False])
@pytest.mark.parametrize("plugged_s", [20, 600])
def test_usb_plugged_into_a_sleeping_dog_reaches_the_prompt(board, latch, plugged_s):
    toy = play(f"{plugged_s}s usb on; {plugged_s + 2}s interrupt", board=board, latch=latch)
    assert toy.at_prompt
    assert toy.ear.rolls == []


def test_on_usb_she_stays_reachable_and_plays_for_ever():
    play("0 usb on; 5h press; 6h expect rolls 1; 6h expect power on; 6h interrupt")


def test_a_w_board_without_the_divider_stays_reachable_too():
    toy = play("0 usb on; 10min interrupt", board="pico-w", usb_divider=False, starts_off=True)
    assert toy.at_prompt


def test_a_month_in_the_box_costs_only_leakage():
    toy = play("10min end")
    before_pc = toy.charge_pc()
    toy.run_until(toy.timeline.now_us + 30 * 86_400_000_000)
    assert toy.charge_pc() - before_pc == circuit.OFF_UA * 30 * 86_400_000_000


def test_without_the_latch_the_cells_run_out_in_the_box():
    toy = play("1s press; 1000h expect power on; 3000h expect power off", latch=False)
    assert toy.charge_pc() / PICOCOULOMBS_PER_MAH == pytest.approx(2500, rel=0.05)


def test_the_alarm_that_ended_one_doze_does_not_end_the_next(monkeypatch):
    cleared_pc = play("2min end").charge_pc()
    monkeypatch.setattr(registers, "LIGHTSLEEP_ALARM", 2)  # as if she cleared the wrong one
    assert cleared_pc < play("2min end").charge_pc()


def test_a_doze_lasts_four_seconds_at_most_so_the_watchdog_never_expires_in_it():
    chip = play("1s press; 30s end", settings=LONG_DOZES).chip
    assert (chip.state, chip.wake_us - chip.slept_us) == (DOZING, 4_000_000)
    assert chip.watchdog.enabled


@pytest.mark.parametrize(("every_ms", "depth"), [(9, IDLE), (14, DOZING)])
def test_she_stops_the_clocks_only_for_10_ms_or_more(every_ms, depth):
    part = f"class Tick(Part):\n def step(self, now): return now + {every_ms}\nPARTS = [Tick()]"
    toy = new_toy(LONG_DOZES, flash=with_extras(part))
    states = chip_states(toy, range(1000, 1100))
    play("1.1s end", toy)
    assert {*states} & {IDLE, DOZING} == {depth}


@pytest.mark.parametrize("lean", ["", "1s down;"])
def test_dormant_she_has_no_watchdog_and_no_other_pin_wakes_her(lean):
    chip = (toy := play(f"{lean} 10min end", latch=False)).chip
    slept_us = chip.slept_us
    spare = (0, 1, 7, 8, 9, 10, 14, 20, 21, 22, 26, 27, 28)
    play("".join(f"11min pin {n} high;" for n in spare) + "1h end", toy)
    assert (chip.state, chip.slept_us, chip.watchdog.enabled) == (DORMANT, slept_us, False)


def test_she_waits_up_for_a_release_to_settle_and_then_dozes():
    toy = new_toy(LONG_DOZES)
    states = chip_states(toy, (10_010, 10_055, 10_075))
    play("1s down; 10s up; 11s end", toy)
    assert states == [IDLE, IDLE, DOZING]
