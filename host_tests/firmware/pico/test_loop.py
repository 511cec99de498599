"""From a press to its barks, through every turn of the loop."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware.parts.families import part
from motherdog_tools.virtual.chip.cpu import AWAKE, IDLE
from motherdog_tools.virtual.runtime.ticks import TICKS_PERIOD
from motherdog_tools.virtual.toy import PICOS
from toybox import chip_states, gaps, names, new_toy, play, seed_for, spoiled, times_ms, with_extras


@pytest.mark.parametrize("board", PICOS)
@pytest.mark.parametrize("speaker_pin", [16, 11])
def test_each_press_is_one_roll_with_a_blink_for_each_bark(board, speaker_pin):
    toy = play(presses=20, board=board, settings=f"speaker_pin = {speaker_pin}")
    assert len(toy.ear.rolls) == 20
    assert set(toy.ear.rolls) == {1, 2, 3}
    assert times_ms(toy, "led_on") == pytest.approx(times_ms(toy, "bark"), abs=1)
    assert not toy.led.lit
    assert not spoiled(toy)


@pytest.mark.parametrize("pace_ms", [400, 500, 1000])
def test_barks_keep_her_pace(pace_ms):
    toy = play("1s press", seed=seed_for(3), settings=f"pace_ms = {pace_ms}")
    assert gaps(times_ms(toy, "bark")) == pytest.approx([pace_ms] * 2, abs=5)


def test_no_two_barks_in_a_row_are_the_same_sound():
    played = [take[3] for take in play(presses=60).loudspeaker.tape if take[1]]
    assert len(set(played)) >= 6
    assert all(one != other for one, other in zip(played, played[1:]))  # noqa: RUF007


def test_presses_during_a_roll_and_its_rest_are_ignored_and_not_queued():
    toy = play("1s press; 1.4s press; 2.1s press; 2.8s press; 9s expect rolls 1", seed=seed_for(3))
    assert toy.ear.rolls == [3]


def test_keeping_her_pressed_repeats_the_count_once_after_a_lead_in():
    toy = play("1s down; 15s up", seed=seed_for(2))
    assert (toy.ear.rolls, toy.counts["bark"], names(toy, "cue")) == ([2], 4, ["repeat"])
    roll_end_ms = times_ms(toy, "led_off")[1]
    assert times_ms(toy, "cue")[0] - roll_end_ms == pytest.approx(2000, abs=30)


def test_a_contact_that_flickers_under_her_hand_still_repeats():
    play("1s down; 2s up; 2.005s down; 9s expect cue repeat 1; 9s expect rolls 1")


def test_letting_go_in_time_or_the_setting_prevents_the_repeat():
    play("1s down; 3s up; 9s expect cue repeat 0")
    play("1s down; 9s expect cue repeat 0; 9s expect rolls 1", settings="repeat = no")


def test_the_press_that_wakes_her_can_ask_for_the_repeat():
    play("1s down; 9s expect rolls 1; 9s expect cue repeat 1", starts_off=True)


def test_a_jammed_button_gives_a_roll_a_repeat_and_then_nothing():
    toy = play(
        "1s down; 30s expect power off; 10h expect rolls 1; 10h expect cue repeat 1;"
        "10h up; 11h expect power off; 11h press; 12h expect rolls 2"
    )
    assert not spoiled(toy)


def test_she_needs_only_a_button_and_a_speaker():
    optional = ("amplifier", "led", "hold", "usb", "sda", "scl", "lamp")
    toy = play(
        "1s press; 1h press; 2h expect rolls 2",
        settings="\n".join(f"{part}_pin = none" for part in optional),
    )
    assert not spoiled(toy)


@settings(max_examples=25)
@given(
    st.lists(st.tuples(st.integers(45, 1800), st.integers(70, 2500)), min_size=1, max_size=12),
    st.integers(0, 12_000),
    st.integers(0, 1000),
)
def test_any_mashing_across_the_tick_wrap_gives_whole_separate_rolls(presses, wrap_ms, seed):
    lines, time_ms = [], 500
    for down_ms, up_ms in presses:
        lines.append(f"{time_ms}ms press {down_ms}ms")
        time_ms += down_ms + up_ms
    toy = play(
        ";".join(lines),
        seed=seed,
        settings="menu = no",
        first_tick_ms=TICKS_PERIOD - 1000 - wrap_ms,
    )

    barks, rolls = times_ms(toy, "bark"), iter(toy.ear.rolls)
    rested_ms = heard = 0
    for press_ms in times_ms(toy, "press"):
        answered = heard < len(barks) and 0 < barks[heard] - press_ms < 30
        assert answered or press_ms < rested_ms + 5
        if answered:
            assert press_ms > rested_ms - 20
            heard += next(rolls)
            rested_ms = barks[heard - 1] + 1000
    assert heard == len(barks)
    assert all(abs(gap - 500) < 6 or gap > 990 for gap in gaps(barks))
    assert set(toy.ear.rolls) <= {1, 2, 3}
    assert not spoiled(toy)


def test_a_press_during_the_lead_in_is_ignored_like_any_in_a_roll():
    toy = play("1s down; 3.4s up; 3.5s press; 10s expect rolls 1", seed=seed_for(1))
    assert (toy.counts["bark"], names(toy, "cue")) == (2, ["repeat"])


@pytest.mark.parametrize("cues", [[], ["cheer"]])
def test_garbage_is_collected_once_in_the_rest_after_a_roll(cues):
    says = [f"def on_roll(self, count): self.dog.say({cue!r})" for cue in cues]
    rehearsal, toy = (new_toy(seed=seed_for(2), flash=part(*says)) for _ in range(2))
    play("9s press", rehearsal)
    ended_ms = round(times_ms(rehearsal, "cue" if cues else "led_off")[-1])  # By then it is loaded.
    rest = chip_states(toy, range(ended_ms, ended_ms + 2000))
    play("9s press", toy)
    assert names(toy, "cue") == cues
    assert 13 <= rest.count(AWAKE) < 26  # A collection takes 13.5 ms.


def test_a_tap_that_is_over_before_her_first_step_is_no_hold():
    play("1s press 30ms; 9s expect rolls 1; 9s expect cue repeat 0", starts_off=True)


def test_woken_from_her_night_she_starts_the_amplifier_and_keeps_her_pace_from_the_first_bark():
    toy = play("0 usb on; 10min press; +3s end", seed=seed_for(2), settings="sda_pin = none")
    assert (toy.ear.rolls, spoiled(toy)) == ([2], [])
    assert gaps(times_ms(toy, "bark")) == [pytest.approx(500, abs=10)]


def test_a_part_may_ask_for_a_roll_and_for_the_clocks():
    part = """
    class Fan(Part):
        def __init__(self): self.dog.roll(); self.dog.keep_clocks(9000)
    PARTS = [Fan()]"""
    toy = play("1s power cut; 8s end", flash=with_extras(part), settings="hold_pin = none")
    assert (toy.chip.state, times_ms(toy, "bark")[-1] > 1500) == (IDLE, True)
