"""Each promise that the manual makes of a part's `self.dog`."""

import pytest

from firmware.parts.families import advice, part
from motherdog_tools.virtual.parts import circuit
from toybox import (
    faults,
    gaps,
    knock,
    names,
    play,
    seed_for,
    times_ms,
    with_extras,
)


def test_it_can_put_off_bedtime():
    flash = part(
        "def step(self, now): return 20_000 if now < 20_000 else self.dog.put_off_bedtime()"
    )
    play("48s expect power on; 51s expect power off", flash=flash, settings="idle_minutes = 0.5")


def test_its_own_sound_follows_the_count_and_a_new_roll_cuts_it_short():
    flash = part("def on_roll(self, count): self.dog.say('yip'); self.dog.say('celebrate')")
    toy = play("1s press; 3.5s press", flash=flash, seed=seed_for(3))
    assert toy.ear.rolls == play("1s press; 3.5s press", seed=seed_for(3)).ear.rolls
    assert names(toy, "cue") == ["yip", "celebrate"] * 2
    assert times_ms(toy, "cue")[0] > times_ms(toy, "bark")[2] + 590
    assert names(toy, "cut") == ["celebrate"]


def test_a_part_that_never_stops_talking_loses_her_no_roll_and_no_sleep():
    flash = part("def step(self, now): self.dog.say('celebrate'); return now + 50")
    story = "1s press; 5s down; 15s up; 16s press; 1min expect power off"
    toy = play(story, flash=flash, settings="idle_minutes = 0.5")
    assert toy.ear.rolls == play(story, settings="idle_minutes = 0.5").ear.rolls
    assert toy.counts["cue repeat"] == 1


def test_a_cue_with_no_file_is_a_beep_and_is_logged():
    toy = play("1s press", flash=part("def on_roll(self, count): self.dog.say('howl')"))
    assert names(toy, "cue") == ["beep"]
    assert "howl" in faults(toy)[0]


def test_an_interrupt_of_its_own_can_make_her_speak():
    flash = part(
        "def __init__(self):",
        "    from machine import Pin",
        "    Pin(9, Pin.IN, Pin.PULL_UP).irq(lambda _: self.dog.say('yip'), Pin.IRQ_FALLING)",
    )
    toy = play("1.5s end", flash=flash)
    toy.pico.wires[9].drive(0)
    assert times_ms(play("2s end", toy), "cue", "yip") == [pytest.approx(1510, abs=10)]


def test_an_interrupt_of_its_own_can_ask_for_a_step():
    flash = part(
        "def __init__(self):",
        "    from machine import Pin",
        "    Pin(9, Pin.IN, Pin.PULL_UP).irq(lambda _: self.dog.step_soon(), Pin.IRQ_FALLING)",
        "def step(self, now): print(now)",
    )
    toy = play("1.5s end", flash=flash)
    toy.pico.wires[9].drive(0)
    assert len(play("1.52s end", toy).console) == 2


def test_its_file_outlives_a_power_cut_and_is_written_in_silence():
    flash = part(
        "def on_roll(self, count):",
        "    self.dog.save('tally.txt', str(int(self.dog.read('tally.txt') or 0) + count))",
    )
    toy = play("1s press; 5s power cut; 6s press", flash=flash, seed=seed_for(3))
    assert toy.files["/tally.txt"] == b"%d" % sum(toy.ear.rolls)
    assert times_ms(toy, "write")[0] > times_ms(toy, "led_off")[2]


@pytest.mark.parametrize(("size", "said"), [(8192, "8192"), (8193, "tail.txt is over 8192 bytes")])
@pytest.mark.parametrize("write", ["self.dog.save('tail.txt', data)", "put('/tail.txt', data)"])
def test_its_file_is_read_whole_or_refused(write, size, said):
    source = f"""
    def put(path, data):
        with open(path, "wb") as file: file.write(data)
    class Tail(Part):
        def __init__(self):
            data = bytes({size})
            {write}
            print(len(self.dog.read("tail.txt")))
    PARTS = [Tail()]"""
    toy = play("2s end", flash=with_extras(source))
    assert said in (toy.console + faults(toy))[0]


def test_it_knows_her_settings_and_her_cells_and_can_log():
    flash = part(
        "def on_roll(self, count): self.dog.log((self.dog.settings.volume, self.dog.cells_are_low))"
    )
    toy = play("1s press; 5s battery 3.3V; 6s press; 12s press", flash=flash, settings="volume = 2")
    assert faults(toy) == ["(2, False)", "(2, True)"]


def test_it_cannot_load_the_die():
    flash = part("def __init__(self): self.dog.settings.most_barks = 0")
    assert play(presses=9, flash=flash).ear.rolls == play(presses=9).ear.rolls


def test_it_cannot_keep_her_up_on_empty_cells():
    flash = part("def step(self, now): self.dog.put_off_bedtime(); return now + 5000")
    play("1s battery 2.6V; 7min expect cue battery_empty 1; 7min expect power off", flash=flash)


def test_talking_without_a_pause_cannot_hide_empty_cells():
    flash = part(
        "def on_cue(self, name): self.dog.say('sigh', False)",
        "def on_roll(self, count): self.dog.say('sigh', False)",
    )
    presses = "".join(f"{s}s press;" for s in range(5, 90, 5))
    story = f"1s press; 4s battery 2.8V; {presses} 2min expect cue battery_empty"
    play(story, flash=flash, settings="idle_minutes = 0.5")


def test_its_logging_leaves_room_for_her_own_faults():
    flash = part(
        "def on_roll(self, n): [self.dog.log(i) for i in range(20)]", "def on_bark(_): 1 / 0"
    )
    assert "ZeroDivisionError" in faults(play("1s press", flash=flash))[-1]


def test_eight_cues_may_wait_with_her_own():
    flash = part(
        "def on_roll(self, count):",
        "    for _ in range(9): self.dog.say('yip')",
        "    print(self.dog.cues_waiting)",
    )
    toy = play("1s press; 20s end", flash=flash, seed=seed_for(3))
    assert (toy.console, names(toy, "cue")) == (["8"], ["yip"] * 6)  # Two barks were waiting too.


def test_a_cue_is_followed_by_a_pause_unless_it_asks_for_none():
    def gap_ms(more):
        flash = part(f"def on_roll(self, n): self.dog.say('yip'{more}); self.dog.say('yip')")
        return gaps(times_ms(play("1s press; 5s end", flash=flash), "cue"))[0]

    assert gap_ms("") > gap_ms(", pause=False") + 50


def test_it_may_not_bark():
    assert advice(part("def on_roll(self, count): self.dog.say('bark2')")) == [
        "Mine is dropped: ValueError: only a roll may bark, or the count would be wrong. "
        "Use another cue"
    ]


def test_cells_are_low_when_they_sag_under_a_bark_too(monkeypatch):
    monkeypatch.setattr(circuit, "SPEAKER_FULL_SCALE_MW", 900)  # Its gain is turned right up.
    flash = part("def on_bark(self): print(self.dog.cells_are_low)")
    toy = play("0 battery 4.2V 8ohm; 1s press", flash=flash, settings="volume=5", seed=seed_for(3))
    assert toy.console == ["False", "True", "True"]


@pytest.mark.parametrize("name", ["tail.txt", "/tail.txt"])
def test_its_file_is_at_the_top_of_her_flash(name):
    flash = part(f"def on_roll(self, n): self.dog.save({name!r}, self.dog.read({name!r}) + b'!')")
    assert play("1s press", flash=flash | {"/tail.txt": b"wag"}).files["/tail.txt"] == b"wag!"


def test_it_may_not_write_her_files_or_code_or_into_a_folder():
    refused = ("settings.txt", "volume.txt", "faults.txt", "extras.hung", "boot.py", "a/b", "a/")
    flash = part(
        "def __init__(self):",
        f"    for name in {refused}:",
        "        try: self.dog.save(name, b'')",
        "        except ValueError as error: print(error)",
    )
    advised = [f"{name} is not a part's to write. Use a name like tail.txt" for name in refused]
    assert play("1s end", flash=flash).console == advised


def test_it_may_log_six_different_lines():
    flash = part("def __init__(self): [self.dog.log(line) for line in (0, 0, *range(1, 9))]")
    assert faults(play("1s end", flash=flash)) == list("012345")


def test_it_can_close_the_menu():
    flash = part(
        "def step(self, now):",
        "    if self.dog.in_menu: self.dog.close_menu(); print(self.dog.in_menu)",
        "def on_state(self, state): pass",
    )
    toy = play(f"{knock(1)}; 12s press; 16s end", flash=flash)
    assert toy.console == ["False"]
    assert times_ms(toy, "bark")[-1] > 12_000  # In the menu, that press would be no roll.
