"""What a family's part hears, and what it may ask of her."""

import pytest

from motherdog import files
from motherdog_tools.host import paths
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
YIP = {f"{files.VOICE}/yip.woof": (paths.VOICES / "small/bark1.woof").read_bytes()}


def part(*methods):
    body = "".join(f"    {method}\n" for method in methods or ["pass"])
    return with_extras(f"class Mine(Part):\n{body}PARTS = [Mine()]") | YIP


@pytest.mark.parametrize("latch", [True, False])
def test_it_hears_each_roll_bark_and_cue_and_is_switched_off_at_bedtime(latch):
    toy = play("10min down; 610s up; 20min press; 30min end", flash=with_extras(DIARY), latch=latch)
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


def test_it_can_keep_the_clocks_running():
    flash = part("def on_roll(self, count): self.dog.keep_clocks(4000)")
    toy = play("1s press; 4.9s end", flash=flash)
    assert toy.chip.state == IDLE
    assert play("5.1s end", toy).chip.state == DOZING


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


def test_its_file_outlives_a_power_cut_and_is_written_in_silence():
    flash = part(
        "def on_roll(self, count):",
        "    self.dog.save('tally.txt', str(int(self.dog.read('tally.txt') or 0) + count))",
    )
    toy = play("1s press; 5s power cut; 6s press", flash=flash, seed=seed_for(3))
    assert toy.files["/tally.txt"] == b"%d" % sum(toy.ear.rolls)
    assert times_ms(toy, "write")[0] > times_ms(toy, "led_off")[2]


def test_it_knows_her_settings_and_her_cells_and_can_log():
    flash = part(
        "def on_roll(self, count): self.dog.log((self.dog.settings.volume, self.dog.cells_are_low))"
    )
    toy = play("1s press; 5s battery 3.3V; 6s press; 12s press", flash=flash, settings="volume = 2")
    assert faults(toy) == ["(2, False)", "(2, True)"]


def test_the_colour_sensor_works_as_a_familys_own_part():
    """Its very source, on other pins, with her own sensor unfitted."""
    source = (paths.PACKAGE / "bones/sensor.py").read_text()
    for setting, gpio in (("scl", 9), ("sda", 8), ("lamp", 7)):
        source = source.replace(f"settings.{setting}_pin", str(gpio))
    toy = play("0 end", flash=with_extras(source + "\nPARTS = [ColourSensor()]"), starts_off=True)
    toy.sensor.scl, toy.sensor.sda = 9, 8
    toy.pico.wires[7].listeners.append(toy.pico.wires[6].listeners.pop())
    play("0 sensor plug; 1s press; 5s bone red", toy)
    assert (names(toy, "cue"), faults(toy)) == (["sniff", "bone_red"], [])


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
