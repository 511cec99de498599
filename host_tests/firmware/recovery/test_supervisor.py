"""She barks on through a fault, logs it, and gives up on one that keeps coming back."""

from collections import Counter

import pytest

from firmware.parts.families import part
from motherdog import files
from motherdog_tools.image.assembly import flash_image
from motherdog_tools.virtual.chip.cpu import DORMANT
from motherdog_tools.virtual.chip.dma import Channel
from motherdog_tools.virtual.runtime.peripherals.adc import ADC
from toybox import (
    faults,
    knock,
    names,
    new_toy,
    patched,
    play,
    seed_for,
    spoiled,
    times_ms,
    with_extras,
)

DAMAGED_BARKS = {f"/voice/bark{number}.woof": b"WOOF" for number in range(16)}


class Saboteur:
    """Makes chosen calls to the hardware raise."""

    def __init__(self, fails, error=MemoryError):
        self.calls = 0
        self.fails = fails
        self.error = error

    def __call__(self):
        self.calls += 1
        if self.fails(self.calls):
            raise self.error("injected")


def test_an_exception_at_any_point_of_a_roll_is_logged_and_the_count_is_right():
    seed = seed_for(2)
    counting = new_toy(seed=seed)
    play("1s press; 4s end", counting)  # the first roll reads the cells all through
    counting.pico.sabotage = Saboteur(lambda call: False)
    play("5s press; 9s end", counting)
    for bad_call in range(1, counting.pico.sabotage.calls + 1):
        toy = play("1s press; 4s end", seed=seed)
        toy.pico.sabotage = Saboteur(bad_call.__eq__, (MemoryError, OSError)[bad_call % 2])
        play("5s press; 9s expect rolls 2; 9s expect led off; 10s press; 14s expect rolls 3", toy)
        assert toy.ear.rolls[:2] == counting.ear.rolls
        assert toy.loudspeaker.stream is None
        assert len(faults(toy)) == 1
        assert not spoiled(toy)


def test_an_exception_while_she_starts_up_does_not_lose_the_press():
    clean = play("1s press", starts_off=True)
    flash = patched("dog.py", "import os\nif not hasattr(os, 'tried'):\n os.tried = 1\n 1 / 0")
    toy = play("1s press; 5s expect faults 1", starts_off=True, flash=flash)
    assert toy.ear.rolls == clean.ear.rolls
    assert "ZeroDivisionError" in faults(toy)[0]


def test_a_fault_of_her_own_costs_the_family_no_part():
    toy = play("1s press; 4s end", flash=part("def on_roll(self, count): print('rolled')"))
    toy.pico.sabotage = Saboteur((20).__eq__, OSError)
    play("5s press; 9s press; 13s expect faults 1 OSError; 13s expect faults 1", toy)
    assert toy.console.count("rolled") == 3


BUGS = {
    "at every step": ("dog.py", "Dog.on_tick = lambda *_: 1 / 0"),
    "after a roll": ("sound_queue.py", "SoundQueue.on_end = lambda *_: 1 / 0"),
    "in an import": ("battery.py", "class Broken"),
    "in the speaker": ("drivers/pwm_speaker.py", "PwmSpeaker.play = lambda *_: 1 / 0"),
}


@pytest.mark.parametrize("latch", [True, False])
@pytest.mark.parametrize("bug", BUGS)
def test_a_crash_loop_cannot_drain_the_cells_or_wear_the_flash(bug, latch):
    toy = new_toy(flash=patched(*BUGS[bug]), latch=latch)
    play("1s press; 10s press; 20s press; 30s expect faults 1; 30s end", toy)
    assert toy.chip is None if latch else toy.chip.state == DORMANT
    assert toy.loudspeaker.stream is None
    assert len(faults(toy)) == 1
    assert names(toy, "write").count(files.FAULTS) <= 1


@pytest.mark.parametrize("latch", [True, False])
def test_after_a_storm_of_faults_she_is_silent_and_the_next_press_barks(latch):
    toy = play("1s press; 1.05s end", latch=latch)
    toy.pico.sabotage = Saboteur(lambda call: call <= 4)
    play("8s expect barks 1; 8s expect led off; 9s press; 14s expect rolls 2", toy)
    assert faults(toy)[0].startswith("MemoryError: injected (File")


def test_a_sound_that_never_ends_is_noticed(monkeypatch):
    monkeypatch.setattr(Channel, "_rate_hz", lambda _: 0)
    toy = play("1s press; 9s expect power off; 9s expect faults 1; 9s end")
    assert [fault.partition(" (")[0] for fault in faults(toy)] == [
        "RuntimeError: a sound did not end"
    ]


def test_a_broken_gauge_does_not_stop_the_bark(monkeypatch):
    monkeypatch.setattr(ADC, "read_u16", lambda _: 1 / 0)
    toy = play(presses=3, crashes=True)
    assert len(toy.ear.rolls) == 3
    assert len(faults(toy)) == 1


def test_the_log_is_bounded_and_keeps_the_newest():
    flash = flash_image() | {files.FAULTS: b"".join(b"old %d\n" % n for n in range(12))}
    flash[files.EXTRAS] = with_extras("Part.dog.log('x' * 500)")[files.EXTRAS]
    toy = play("1s press", flash=flash)
    assert len(faults(toy)) == 12
    assert faults(toy)[0] == "old 2"
    assert max(map(len, faults(toy))) <= 160


def test_a_flash_write_waits_for_silence():
    flash = flash_image()
    del flash[f"{files.SOUNDS}/repeat.woof"]
    toy = play("1s down", flash=flash, seed=seed_for(3))
    assert min(times_ms(toy, "write")) > times_ms(toy, "led_off")[-1]


def test_a_flash_write_waits_for_stronger_cells():
    flash = flash_image()
    del flash[f"{files.SOUNDS}/battery_empty.woof"]  # a fault to log, once she is empty
    toy = play("0 battery 2.9V; 1s press; 1min end", flash=flash, latch=False)
    assert names(toy, "write") == []
    play("90s battery 4.5V; 91s press", toy)
    assert "battery_empty.woof" in faults(toy)[0]


def test_cells_that_are_only_low_still_save_the_volume():
    toy = play(f"0 battery 3.3V; {knock(1)}; 11s press; 12s press 1.5s; 1min end")
    assert files.VOLUME in names(toy, "write")


def test_a_full_flash_does_not_stop_her():
    flash = flash_image() | {"/big": bytes(1408 * 1024)}
    toy = play("1s press; 5s press; 5min expect power off", flash=flash, settings="volume = 0")
    assert len(toy.ear.rolls) == 2


def test_many_bad_settings_and_sounds_leave_room_for_an_exception():
    flash = patched("sound_queue.py", "SoundQueue.on_end = lambda *_: 1 / 0") | DAMAGED_BARKS
    bad_lines = "\n".join(f"nonsense{number} = 1" for number in range(12))
    logged = faults(play("1s press; 5s end", flash=flash, settings=bad_lines, crashes=True))
    assert Counter(line[:6] for line in logged) == {"/setti": 12, "/voice": 12, "ZeroDi": 1}


def test_many_failing_parts_leave_room_for_an_exception():
    parts = "PARTS = [type(f'Bad{n}', (Part,), {'step': lambda *_: 1 / 0})() for n in range(14)]"
    flash = patched("sound_queue.py", "SoundQueue.on_end = lambda *_: [][0]")
    flash[files.EXTRAS] = with_extras(parts)[files.EXTRAS]
    assert faults(play("1s press; 5s end", flash=flash, crashes=True))[-1].startswith("IndexError")


@pytest.mark.parametrize("whole", [0, 1])
def test_more_damaged_barks_than_the_log_holds_do_not_rewrite_it_at_every_wake(whole):
    flash = flash_image() | DAMAGED_BARKS
    if whole:
        flash["/voice/bark0.woof"] = flash[f"{files.BARKS}/bark1.woof"]
    toy = play("1s press; 5s press; 9s press; 5min end", flash=flash)
    toy.events.clear()
    play("6min press; 12min press; 18min press; 24min end", toy)
    assert (len(faults(toy)), names(toy, "write"), len(toy.ear.rolls)) == (12, [], 6)


@pytest.mark.parametrize(("latch", "starts"), [(True, 2), (False, 3)])
def test_she_tries_four_times_for_each_press(latch, starts):
    """With no latch, fitting the cells is one more start."""
    flash = patched("pico/loop.py", "Loop.step = lambda _: print('try') or 1 / 0")
    story = "1s press; 9s press; 20s end"
    toy = play(story, flash=flash, starts_off=True, latch=latch, crashes=True)
    assert toy.console.count("try") == 4 * starts
