"""What the MAX98357A is sent, sample for sample, and when."""

import numpy as np
import pytest

from toybox import analysed, at_prompt, faults, names, patched, play, times_ms

I2S = "speaker = i2s"


def spoken(source):
    """Type this at the prompt, where `speaker` is her Speaker. Return the rate and the samples."""
    toy = at_prompt(
        f"""
        from array import array
        from time import sleep_ms
        from motherdog.drivers.i2s_speaker import I2sSpeaker
        from motherdog.settings import Settings
        speaker = I2sSpeaker(Settings(), True)
        def levels(*values): return memoryview(bytes(array("H", values)))
        {source}
        sleep_ms(1200)""",
        settings=I2S,
    )
    takes = [take for take in toy.loudspeaker.tape if take[1]]
    samples = np.frombuffer(b"".join(take[3] for take in takes), "<i2")
    return toy, takes[0][1], list(np.trim_zeros(samples))


@pytest.mark.parametrize(("rate_hz", "repeats"), [(8000, 4), (15_200, 3), (15_201, 2)])
def test_the_glides_are_left_out_and_samples_are_repeated_to_over_30_4_khz(rate_hz, repeats):
    sound = f"levels(0, 60, 126, 128, 0, 255, 100, 129, 126, 60, 0), {rate_hz}, 5"
    _, sent_hz, samples = spoken(f"speaker.play({sound})")
    assert sent_hz == pytest.approx(rate_hz * repeats, rel=0.001)
    assert samples == [255 * step for step in (1, -127, 128, -27, 2) for _ in range(repeats)]


def test_a_sounds_length_allows_for_starting_the_chip():
    toy, _, _ = spoken("print(speaker.ready_ms, speaker.play(levels(*[200] * 8000), 8000, 1))")
    assert toy.console == ["0 1012"]


@pytest.mark.parametrize("level", [120, 135])
def test_a_hushed_sound_glides_to_the_middle_a_level_at_a_time(level):
    sound = f"levels(255, *[{level}] * 4000, 255), 16_000, 5"
    hush = "sleep_ms(30); speaker.hush(); print(speaker.playing())"
    toy, _, samples = spoken(f"speaker.play({sound}); {hush}")
    steps = [sample // 255 for sample in samples[::2]]
    glide = [level - 127, *range(level - 127, 0, 1 if level < 127 else -1)]
    assert (steps[-len(glide) :], toy.console) == (glide, ["False"])


def test_the_amplifier_is_on_only_for_each_bark_and_just_before_it():
    toy, edges_ms = analysed("1s press", settings=I2S + "\nmost_barks = 1")
    (on_ms,), (off_ms,) = edges_ms[17, 1], edges_ms[17, 0]
    assert 7.5 <= times_ms(toy, "bark")[0] - on_ms < 10
    assert off_ms - on_ms < 400


def test_a_lost_callback_costs_one_bark_and_no_more():
    lose_one = """
_send, calls = I2sSpeaker._send, []
I2sSpeaker._send = lambda self, bus: calls.append(0) or len(calls) == 9 or _send(self, bus)"""
    toy = play(presses=3, flash=patched("drivers/i2s_speaker.py", lose_one), settings=I2S)
    assert (len(toy.ear.rolls), names(toy, "cut"), faults(toy)) == (3, ["bark"], [])
