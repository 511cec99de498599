"""What the PWM pin and the amplifier give to the ear."""

import numpy as np
import pytest

from motherdog import woof
from motherdog_tools.sim.output import audio
from toybox import (
    analysed,
    at_prompt,
    bursts,
    gaps,
    heard,
    names,
    new_toy,
    play,
    seed_for,
    times_ms,
)


def final_duty(toy):
    _, _, period, levels = toy.loudspeaker.tape[-1]
    return int.from_bytes(levels[-2:], "little") / period


def test_the_wav_has_as_many_bursts_as_the_ear_counted():
    toy = play(presses=6)
    assert bursts(toy) == sum(toy.ear.rolls)


def test_sound_starts_and_ends_without_a_click():
    toy = play("1s press", seed=seed_for(1), settings="volume = 5")
    samples = heard(toy)
    start_us, rate_hz, _, levels = toy.loudspeaker.tape[0]
    start = start_us * audio.RATE_HZ // 1_000_000
    end = start + len(levels) // 2 * audio.RATE_HZ // rate_hz
    for edge in (start, end):
        assert np.abs(np.diff(samples[edge - 20 : edge + 20])).max() < 0.02
    assert final_duty(toy) == 0


@pytest.mark.parametrize("board", ["pico", "pico2"])
def test_a_cue_that_a_press_breaks_off_glides_to_rest(board):
    press_ms = round(times_ms(play("0 battery 3.3V; 1s press"), "cue")[0]) + 150
    toy = play(f"0 battery 3.3V; 1s press; {press_ms}ms press; 9s expect rolls 2", board=board)
    assert names(toy, "cut") == ["battery_low"]
    tape = toy.loudspeaker.tape
    glide = next(
        np.frombuffer(take[3], "<u2") for take in tape if take[1] and take[0] > press_ms * 1000
    )
    broken_off = next(int.from_bytes(take[3], "little") for take in tape if not take[1])
    steps = np.diff(glide.astype(int), prepend=broken_off)
    assert broken_off > 20
    assert np.abs(steps).max() <= 2
    assert glide[-1] == 0


def test_ctrl_c_in_mid_bark_leaves_her_silent_and_at_the_prompt():
    toy = play("0 usb on; 1s press; 1.08s interrupt; 5s expect barks 1; 5s expect led off")
    assert toy.at_prompt
    assert toy.console == ["KeyboardInterrupt"]
    assert toy.chip.channels == []
    assert not toy.chip.gpios[toy.settings.amplifier_pin].level()
    assert final_duty(toy) == 0


def test_pulling_usb_at_the_prompt_switches_her_off():
    play("0 usb on; 1s interrupt; 2s usb off; 3s expect power off")


@pytest.mark.parametrize("mhz", [125, 133, 150, 200])
@pytest.mark.parametrize("volume", [1, 5])
def test_pitch_and_length_do_not_depend_on_the_clock(mhz, volume):
    toy = new_toy(f"volume = {volume}", clock_hz=mhz * 1_000_000, starts_off=True)
    play("0 usb on; 1s press; 4s expect rolls 1; 4s end", toy)
    assert toy.chip.clock_hz == mhz * 1_000_000
    play("5s usb off; 9s press", toy)  # sleep has put the clock back
    assert toy.chip.clock_hz == 125_000_000
    rates = [take[1] for take in toy.loudspeaker.tape if take[1]]
    assert rates == pytest.approx([22_050] * sum(toy.ear.rolls), rel=0.003)


def test_each_volume_is_clearly_louder_than_the_last():
    peaks = [np.abs(heard(play("1s press", settings=f"volume = {v}"))).max() for v in range(1, 6)]
    assert gaps(20 * np.log10(peaks)) == pytest.approx([4.4, 5.1, 5, 2.7], abs=0.2)


def test_the_regulator_is_in_its_quiet_mode_only_for_sound_and_readings():
    toy = new_toy(seed=seed_for(2))
    toy.hand.press()
    for ms in range(20, 3000, 7):
        toy.run_until(ms * 1000)
        if abs(toy.timeline.now_us - toy.loudspeaker.silent_since_us) > 5000:
            assert toy.chip.gpios[23].level() == (toy.loudspeaker.stream is not None)


def test_the_first_bark_waits_100_ms_for_the_amplifier_and_no_longer():
    toy, edges_ms = analysed("10min press", latch=False)
    assert 100 <= times_ms(toy, "bark")[0] - edges_ms[17, 1][-1] < 103
    always_on = play("10min press", latch=False, settings="amplifier_pin = none")
    assert times_ms(always_on, "bark")[0] < 600_030


def spoken(source, **options):
    """Type this at the prompt, where `speaker` is her Speaker. Return each sound on the pin."""
    toy = at_prompt(
        f"""
        from time import sleep_ms
        from motherdog.drivers.pwm_speaker import PwmSpeaker
        from motherdog.settings import Settings
        speaker = PwmSpeaker(Settings(), True)
        def level(value, samples): return memoryview(bytes([value, 0]) * samples)
        {source}
        sleep_ms(10)
        speaker.close()""",
        **options,
    )
    return toy, [take for take in toy.loudspeaker.tape if take[1]]


@pytest.mark.parametrize("volume", range(1, 6))
def test_at_any_rate_a_sample_is_a_whole_number_of_periods_and_the_carrier_is_silent(volume):
    rates_hz = range(8000, 24_001, 397)
    _, takes = spoken(f"for hz in {rates_hz}: speaker.play(level(0, 8), hz, {volume})")
    assert [take[1] for take in takes] == pytest.approx(list(rates_hz), rel=0.003)
    for _, rate_hz, period, _ in takes:
        periods = 125_000_000 / period / rate_hz
        assert periods == pytest.approx(round(periods), rel=0.0002)
        assert woof.FULL_LEVEL < period < 125_000_000 / 40_000


def test_a_sounds_length_is_never_given_short():
    toy, _ = spoken("print([speaker.play(level(0, n), 8000, 5) for n in (7, 8, 16_000)])")
    assert toy.console == ["[1, 2, 2001]"]


def test_from_any_level_a_hushed_sound_glides_to_zero_and_the_next_waits_for_that():
    levels = (0, 1, 2, 127, 128, 253, 254, 255)
    _, takes = spoken(
        f"for n in {levels}: speaker.play(level(n, 99), 8000, 5); sleep_ms(2); speaker.hush()"
    )
    sounds, glides = takes[::2], takes[1::2]
    for level, glide in zip(levels, glides, strict=True):
        steps = list(np.frombuffer(glide[3], "<u2"))
        assert steps == list(range(min(254, level + level % 2), -1, -2))
    for (start_us, rate_hz, _, glide), sound in zip(glides, sounds[1:]):
        assert 0 <= sound[0] - start_us - len(glide) // 2 * 1_000_000 // rate_hz < 1000


@pytest.mark.parametrize("volume", range(1, 6))
@pytest.mark.parametrize("board", ["pico", "pico2"])
def test_the_transistors_carrier_is_above_hearing_and_slow_enough_for_it(board, volume):
    toy = play(
        "1s press; 1.1s end", settings=f"speaker = transistor\nvolume = {volume}", board=board
    )
    _, period, count_hz = toy.pico.wires[16].signal()
    assert 60_000 < count_hz / period < 70_000


@pytest.mark.parametrize("volume", range(1, 6))
def test_a_transistor_has_the_amplifiers_pitch_and_volumes_at_its_own_carrier(volume):
    ours, theirs = (
        play(
            "1s press; 1.1s end", settings=f"speaker = {stage}\nvolume = {volume}"
        ).loudspeaker.tape[-1]
        for stage in ("transistor", "amplifier")
    )
    assert ours[1] == pytest.approx(theirs[1], rel=0.005)
    assert ours[2] == pytest.approx(woof.PERIODS[volume - 1], rel=0.06)


def test_on_a_slow_clock_a_quiet_sound_has_one_period_in_each_sample():
    options = {"clock_hz": 48_000_000, "starts_off": True}
    _, takes = spoken("speaker.play(level(0, 8), 24_000, 1)", **options)
    assert takes[0][1:3] == (24_000, 2000)


def test_a_sound_that_is_switched_off_leaves_the_pin_low():
    toy, _ = spoken("speaker.play(level(200, 999), 8000, 5); sleep_ms(2); speaker.off()")
    held = [take[3] for take in toy.loudspeaker.tape if not take[1]]
    assert set(held[held.index(bytes([200, 0])) + 1 :]) == {bytes(2)}


def test_it_says_when_the_amplifier_will_be_ready_or_that_it_is_off():
    off = "speaker.close(); speaker = PwmSpeaker(Settings(), False); print(speaker.ready_ms)"
    toy, _ = spoken(f"print(speaker.ready_ms); {off}; speaker.on(5000); print(speaker.ready_ms)")
    assert toy.console == ["101", "None", "5101"]
