"""The transistor and the I2S amplifier do all that the PAM8302A does."""

import numpy as np
import pytest

from motherdog import files, woof
from motherdog_tools.image.assembly import flash_image
from motherdog_tools.sim.output import audio
from motherdog_tools.sound.levels import encode
from motherdog_tools.virtual.timeline import Misuse
from motherdog_tools.virtual.wiring import wired_as
from toybox import (
    at_prompt,
    faults,
    gaps,
    heard,
    knock,
    names,
    patched,
    play,
    spoiled,
    times_ms,
    with_extras,
)

I2S = "speaker = i2s\n"
every_stage = pytest.mark.parametrize("stage", ["transistor", "i2s"])


def decibels(toy):
    return 10 * np.log10(np.sum(heard(toy) ** 2))


@every_stage
@pytest.mark.parametrize("board", ["pico", "pico2"])
def test_the_same_seed_gives_the_same_rolls_and_the_wav_has_each_bark(stage, board):
    toy = play(presses=6, settings=f"speaker = {stage}", board=board, seed=3)
    assert toy.ear.rolls == play(presses=6, board=board, seed=3).ear.rolls
    assert not spoiled(toy) and not faults(toy)
    loud = np.flatnonzero(np.abs(heard(toy)) > 0.05)
    onsets = 1 + np.sum(np.diff(loud) > audio.RATE_HZ // 10)
    assert onsets == sum(toy.ear.rolls)


@every_stage
@pytest.mark.parametrize("volume", [1, 3, 5])
def test_each_volume_is_as_far_below_full_scale_as_with_the_amplifier(stage, volume):
    ours, theirs = (
        play(presses=1, settings=f"volume = {volume}\nspeaker = {each}")
        for each in (stage, "amplifier")
    )
    assert decibels(ours) == pytest.approx(decibels(theirs), abs=0.7)


@every_stage
def test_a_sound_starts_and_ends_without_a_click(stage):
    toy = play(presses=8, settings=f"volume = 5\nspeaker = {stage}")
    for _, rate_hz, period, levels in toy.loudspeaker.tape:
        if rate_hz:
            samples = np.frombuffer(levels, "<u2" if period else "<i2").astype(int)
            sound = np.trim_zeros(samples)
            steepest = np.abs(np.diff(sound)).max()
            assert max(abs(sound[0]), abs(sound[-1])) < steepest / 2
            assert samples[-1] == 0


@every_stage
def test_between_barks_the_stage_draws_nothing_and_its_pins_are_low(stage):
    toy = play("1s press; 6s end", settings=f"speaker = {stage}", latch=False)
    bare = play("1s press; 6s end", latch=False)
    assert toy.supply.total_uw == bare.supply.total_uw
    assert toy.supply.total_ua == 0 < bare.supply.total_ua
    gpios = (16, 17, 18, 19) if stage == "i2s" else (16,)
    assert [toy.pico.wires[gpio].signal() for gpio in gpios] == [0] * len(gpios)


@every_stage
def test_the_menu_saves_a_volume_which_is_a_flash_write_between_sounds(stage):
    story = f"{knock(1)}; 13s press; 15s press 1.5s; 25s press; 30s end"
    toy = play(story, settings=f"speaker = {stage}")
    assert b"volume = 3" in toy.files[files.VOLUME]
    assert names(toy, "cue") == names(play(story), "cue")
    assert not names(toy, "noise")


@every_stage
def test_a_press_breaks_off_a_cue_with_a_glide_and_is_answered(stage):
    story = "0 battery 3.4V; 1s press; 20s end"
    whine_ms = times_ms(play(story, settings=f"speaker = {stage}"), "cue", "battery_low")[0]
    toy = play(
        story.replace("20s", f"{whine_ms + 150:.0f}ms press; 20s"), settings=f"speaker = {stage}"
    )
    assert (len(toy.ear.rolls), names(toy, "cut"), names(toy, "noise")) == (2, ["battery_low"], [])
    assert toy.ear.starts_us[1] / 1000 - times_ms(toy, "press")[1] < 130
    if stage == "i2s":
        whine = next(take for take in toy.loudspeaker.tape if take[0] > 1000 * whine_ms - 50_000)
        assert abs(np.trim_zeros(np.frombuffer(whine[3], "<i2"))[-1]) < 256


@every_stage
def test_a_bark_that_waited_for_a_cue_to_end_is_not_crowded_by_the_next(stage):
    options = {"settings": f"speaker = {stage}\nmost_barks = 6", "seed": 2}
    whine_ms = times_ms(play("0 battery 3.4V; 1s press; 20s end", **options), "cue")[0]
    toy = play(f"0 battery 3.4V; 1s press; {whine_ms + 150:.0f}ms press; 20s end", **options)
    assert toy.ear.rolls[1] > 1
    assert min(gaps(times_ms(toy, "bark"))) > 465


@every_stage
def test_with_no_sound_files_she_still_barks(stage):
    flash = {path: data for path, data in flash_image().items() if not path.endswith(woof.SUFFIX)}
    toy = play(presses=2, flash=flash, settings=f"speaker = {stage}")
    assert len(toy.ear.rolls) == 2 and not spoiled(toy)


@every_stage
@pytest.mark.parametrize("rate_hz", [8000, 11_025, 13_000, 16_801, 24_000])
def test_a_lone_bark_at_any_rate_that_a_file_may_have_is_played_whole(stage, rate_hz):
    wave = np.random.default_rng(1).uniform(-0.5, 0.5, rate_hz // 5)
    flash = flash_image() | {f"{files.VOICE}/bark1.woof": encode(wave, rate_hz)}
    toy = play(presses=2, flash=flash, settings=f"speaker = {stage}")
    assert len(toy.ear.rolls) == 2 and not spoiled(toy)


@every_stage
def test_the_self_test_chimes_and_barks(stage):
    source = "from motherdog.pico.selftest import SelfTest; SelfTest().speaker()"
    toy = at_prompt(source, settings=f"speaker = {stage}")
    assert (names(toy, "cue"), toy.counts["bark"], spoiled(toy)) == (["accepted"], 1, [])


@every_stage
def test_ctrl_c_in_a_bark_leaves_the_stage_off(stage):
    toy = play("0 usb on; 1s press; 1.1s interrupt; 3s end", settings=f"speaker = {stage}")
    assert names(toy, "cut") == ["bark"]
    assert toy.pico.wires[16].signal() == 0 and toy.loudspeaker.stream is None


# The virtual Pico must refuse what the chips refuse.

TOO_FAST = """
class I2S(I2S):
    def __init__(self, bus, **options):
        super().__init__(bus, **dict(options, rate=48_000))"""


@pytest.mark.parametrize(
    ("module", "mistake", "flaw"),
    [
        ("i2s", "_SLOWEST_HZ = 8000", "the MAX98357A cannot play at 22050 Hz"),
        ("i2s", "_START_MS = 1", "the amplifier was not ready"),
        ("i2s", "_CLOCKS_FIRST_US = 0", "a pop"),
        ("i2s", TOO_FAST, "wrong pitch"),
        ("pwm", "PERIODS = (256,) * 5", "the carrier is too fast for the transistor"),
    ],
)
def test_a_wrong_driver_is_heard(module, mistake, flaw):
    stage = I2S if module == "i2s" else "speaker = transistor"
    toy = play("1s press", flash=patched(f"drivers/{module}_speaker.py", mistake), settings=stage)
    assert any(name.startswith(flaw) for name in names(toy, "noise")), toy.events


def test_stopping_i2s_when_the_last_write_is_copied_cuts_the_sound_short():
    toy = play("1s press", flash=patched("drivers/i2s_speaker.py", "_FLUSH = b'00'"), settings=I2S)
    assert "bark" in names(toy, "cut")


@pytest.mark.parametrize(
    ("code", "refusal"),
    [
        ("machine.lightsleep(50)", "slept while I2S ran"),
        ("open('/a', 'w').close()", "as in a flash write"),
        ("bus.deinit(); bus.write(b'00')", "after deinit"),
    ],
)
def test_i2s_cannot_bear_sleep_or_a_flash_write(code, refusal):
    bus = "I2S(0, sck=10, ws=11, sd=12, mode=I2S.TX, bits=16, format=0, rate=16000, ibuf=999)"
    with pytest.raises(Misuse, match=refusal):
        at_prompt(f"import machine; from machine import I2S; bus = {bus}; {code}")


@pytest.mark.parametrize("settings", ["", I2S + "i2s_clock_pin = 20"])
def test_settings_that_do_not_match_an_i2s_boards_wires_give_no_bark(settings):
    assert play("1s press", settings=settings, wiring=wired_as(I2S.encode())).ear.rolls == []


def test_a_part_may_not_take_the_i2s_pins():
    source = """
    from machine import Pin
    class Thief(Part):
        def __init__(self): Pin(19, Pin.OUT)
    PARTS = [Thief()]"""
    toy = play(presses=2, flash=with_extras(source), settings=I2S)
    assert len(toy.ear.rolls) == 2 and "GP19 is her i2s_clock_pin + 1" in faults(toy)[0]
