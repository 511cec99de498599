import numpy as np
import pytest

from motherdog import files, woof
from motherdog_tools.host import paths
from motherdog_tools.image.assembly import flash_image
from motherdog_tools.sim.output import audio
from toybox import faults, gaps, names, new_toy, play, seed_for, spoiled, times_ms

BARK1 = (paths.BARKS / "bark1.woof").read_bytes()


def heard(toy):
    return audio.render(toy.loudspeaker.tape, toy.timeline.now_us)


def bursts(toy):
    """Count sounds by their loudness alone, without the virtual ear."""
    samples = heard(toy)
    frames = np.abs(samples[: len(samples) // 441 * 441]).reshape(-1, 441).max(axis=1)
    return int((np.diff((frames > 0.03).astype(int)) == 1).sum())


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


DAMAGE = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[:-100],
    "one bit": lambda data: data[:999] + bytes([data[999] ^ 64]) + data[1000:],
    "too long": lambda data: data + bytes(100),
    "a WAV": lambda data: b"RIFF" + data[4:],
    "newer": lambda data: data[:4] + b"\2" + data[5:],
    "missing": None,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_without_her_sounds_she_still_gives_countable_barks(damage):
    flash = flash_image()
    for path in [path for path in flash if path.endswith(woof.SUFFIX)]:
        data = flash.pop(path)
        if DAMAGE[damage]:
            flash[path] = DAMAGE[damage](data)
    toy = play("1s press; 5s down; 15s up", flash=flash)
    first, second = toy.ear.rolls
    assert (toy.counts["bark"], names(toy, "cue")) == (first + 2 * second, ["beep"])
    assert bursts(toy) == toy.counts["bark"] + 1
    assert not spoiled(toy)
    assert any(fault.startswith(files.BARKS) for fault in faults(toy))


def test_the_familys_barks_replace_ours_and_a_lone_one_is_varied():
    toy = play(presses=5, flash=flash_image() | {f"{files.VOICE}/bark1.woof": BARK1})
    takes = [take for take in toy.loudspeaker.tape if take[1]]
    assert {take[3] for take in takes} == {BARK1[woof.HEADER_BYTES :]}
    assert all(gaps([take[1] for take in takes]))
    assert len(times_ms(toy, "bark")) == len(takes)


def test_a_damaged_voice_falls_back_to_ours():
    own = {f"{files.VOICE}/{name}.woof": BARK1[:50] for name in ("bark1", "repeat")}
    toy = play("1s down; 9s expect cue repeat 1; 9s expect rolls 1", flash=flash_image() | own)
    assert len(faults(toy)) == 2


def test_a_format_1_sound_still_opens():
    stored = bytes.fromhex("574f4f46010022560300000098179b5c") + bytes([0, 0, 128, 0, 0, 0])
    assert woof.check(stored[:16], stored[16:]) == 22_050
