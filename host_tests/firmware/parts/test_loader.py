"""When extras.py is loaded, how its parts are made, and what she does if they cannot be."""

import re

import pytest

from firmware.parts.families import advice, bad_and_good, dropped, part
from motherdog import files
from motherdog_tools.host import paths
from motherdog_tools.image.assembly import flash_image
from motherdog_tools.sim.trace import simulate
from motherdog_tools.virtual.chip import costs
from toybox import (
    at_prompt,
    faults,
    gaps,
    names,
    new_toy,
    patched,
    play,
    seed_for,
    times_ms,
    with_extras,
)


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("", "extras.py is dropped: it has no list of parts. End it with: PARTS = [Tail]"),
        (
            "PARTS = [3]",
            "int is dropped: it is no Part. Write `class Tail(Part):` and `PARTS = [Tail]`.",
        ),
        ("Part()\nPARTS = [Part()]", "Part is dropped: it is not in the last PARTS list. Add it."),
    ],
)
def test_each_mistake_in_the_list_gets_its_advice(source, line):
    assert advice(with_extras(source)) == [line]


def test_a_part_may_take_arguments():
    source = "class Eye(Part):\n def __init__(self, a, b): print(a, b)\nPARTS = [Eye(1, b=2)]"
    assert play("1s press", flash=with_extras(source)).console == ["1 2"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("class Tail(Part)\n", 'extras.py is dropped: SyntaxError.*extras.py", line 2'),
        ("import servo", "extras.py is dropped: ImportError: no module named 'servo'"),
        ("import asyncio", "the simulator lacks the module asyncio"),
        ("import machine; machine.Pin(3, 0)", "GP3 is her hold_pin"),
        ("parts = []", r"PARTS = \[Tail\]"),
        ("class Tail(Part): pass\nPARTS = Tail()", "no list of parts"),
        ("class Tail: pass\nPARTS = [Tail]", r"Tail is dropped.*Tail\(Part\)"),
        ("class Tail(Part):\n def __init__(self, pin): pass\nPARTS = [Tail]", "Tail.*TypeError"),
        ("class Tail: pass\nPARTS = [Tail()]", r"Tail is dropped.*Tail\(Part\)"),
    ],
)
def test_a_file_that_cannot_be_used(source, cause):
    assert re.search(cause, dropped(with_extras(source))[0])


def test_a_file_of_rubbish():
    assert "extras.py" in dropped(flash_image() | {files.EXTRAS: bytes(range(256))})[0]


@pytest.mark.parametrize(
    ("listed", "runtime"),
    [
        ("Bad, Good", "cpython"),
        ("Bad(), Good", "cpython"),
        ("Bad, Good(), Inner", "cpython"),
        ("Bad(), Good, Inner", "micropython"),
    ],
)
def test_one_that_fails_to_start_spares_the_others_however_they_are_listed(listed, runtime):
    flash = bad_and_good("def __init__(self): 1 / 0")
    flash[files.EXTRAS] = flash[files.EXTRAS].replace(b"PARTS = [Bad(), Good()]", b"")
    flash[files.EXTRAS] += f"class Inner(Part): pass\nPARTS = [{listed}]".encode()
    trace = simulate(flash, presses=1, runtime=runtime)
    assert [fault.split(":")[0] for fault in trace.faults] == ["Bad is dropped"]
    assert trace.console == ["off", str(trace.rolls[0])]


@pytest.mark.parametrize("hook", ["__init__", "on_bark"])
def test_a_part_that_another_makes_raises_as_any_class_would(hook):
    flash = with_extras(f"""
        class Inner(Part):
            def __init__(self): raise OSError
        class Outer(Part):
            def {hook}(self):
                try: Inner()
                except OSError: print("caught")
        PARTS = [Outer]
    """)
    toy = play("1s press", flash=flash)
    assert ("caught" in toy.console, faults(toy)) == (True, [])


@pytest.mark.parametrize(
    ("ending", "cause"),
    [("PARTS = [Lamp(), Colar()]", "NameError"), ("Lamp()\nPARTS = [Part()]", "not in the last")],
)
def test_one_that_was_made_but_is_not_kept_is_switched_off(ending, cause):
    source = "from machine import Pin\nclass Lamp(Part):\n"
    source += " def __init__(self): Pin(10, Pin.OUT, value=1)\n def off(self): Pin(10).off()\n"
    fault, toy = dropped(with_extras(source + ending))
    assert cause in fault
    assert names(toy, "pin")[:2] == ["GP10 high", "GP10 low"]


def test_a_file_that_is_slow_to_load_waits_for_the_end_of_the_waking_roll():
    flash = bad_and_good("def __init__(self): time.sleep(1)")
    toy = play("0 usb on; 5s usb off; 40s press", flash=flash, starts_off=True, seed=seed_for(3))
    assert (toy.ear.rolls, toy.console, faults(toy)) == ([3], ["off", "3"], [])
    flash[files.EXTRAS] = bad_and_good("pass")[files.EXTRAS]  # and once it is mended, it does not
    assert play("1s press; 1.9s end", flash=flash, starts_off=True, seed=seed_for(3)).console


def test_run_from_source_she_finishes_the_waking_roll_before_she_loads_them(monkeypatch):
    monkeypatch.setattr(costs, "import_us", lambda path, size: 16 * size)
    toy = play("1s press", flash=bad_and_good("pass"), starts_off=True, seed=seed_for(3))
    assert gaps(times_ms(toy, "bark")) == pytest.approx([500, 500], abs=10)
    assert toy.console == ["3"]


def test_the_colour_sensor_works_as_a_familys_own_part():
    """Its very source, on other pins, with her own sensor unfitted."""
    source = (paths.PACKAGE / "bones/sensor.py").read_text()
    source += "\nPart.dog.settings.values.update(scl_pin=9, sda_pin=8, lamp_pin=7)"
    toy = play("0 end", flash=with_extras(source + "\nPARTS = [ColourSensor()]"), starts_off=True)
    toy.sensor.scl, toy.sensor.sda = 9, 8
    toy.pico.wires[7].listeners.append(toy.pico.wires[6].listeners.pop())
    play("0 sensor plug; 1s press; 5s bone red", toy)
    assert (names(toy, "cue"), faults(toy)) == (["sniff", "bone_red"], [])


@pytest.mark.parametrize(("load_ms", "marked"), [(440, False), (505, True)])
def test_a_file_that_takes_over_half_a_pace_to_load_is_marked_as_slow(load_ms, marked):
    flash = with_extras(f"import time\ntime.sleep_ms({load_ms})\nPARTS = []")
    toy = play("1s press", flash=flash, settings="pace_ms = 1000", starts_off=True)
    assert (files.SLOW in toy.files) == marked


def test_no_part_is_loaded_before_the_first_bark_and_no_reader_without_a_sensor():
    def loaded(toy):
        return {name for name in toy.interpreter.modules if re.search(r"(parts|bones)\.", name)}

    toy, at_first_bark = new_toy(sensor=True, starts_off=True), []
    bark_ms = times_ms(play("1s press", sensor=True, starts_off=True), "bark")[0]
    toy.timeline.at(int(bark_ms * 1000), lambda _: at_first_bark.append(loaded(toy)))
    play("1s press; 5s end", toy)
    assert at_first_bark == [set()]
    assert "motherdog.bones.reader" in loaded(toy)
    without = {name for name in loaded(play("1s press; 10s end")) if "bones" in name}
    assert without == {"motherdog.bones.sensor", "motherdog.bones.chips"}


def test_on_a_quick_start_they_hear_of_the_waking_roll_before_its_second_bark():
    flash = part("def on_roll(self, count): print(count)")
    toy = play("1s press; 1.7s end", flash=flash, starts_off=True, seed=seed_for(3))
    assert (toy.console, len(times_ms(toy, "bark"))) == (["3"], 1)


def test_ctrl_c_forgets_the_file_so_that_it_is_read_afresh():
    toy = at_prompt("import extras", flash=with_extras("print('read')\nPARTS = []"))
    assert toy.console == ["read"]


def test_a_bug_in_loading_them_is_logged_and_she_barks_on():
    toy = play("1s press; 5s press", flash=patched("parts/loader.py", "1 / 0"), crashes=True)
    (fault,) = faults(toy)
    assert (fault.partition(":")[0], len(toy.ear.rolls)) == ("ZeroDivisionError", 2)
