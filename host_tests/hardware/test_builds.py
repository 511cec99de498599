"""Each build's committed files agree with its netlist, with its board and with the firmware."""

import csv
import json
import re
from collections import Counter
from itertools import pairwise

import pytest

from hardware import FOLDER
from hardware.circuit import pinouts
from hardware.circuit.builds import BUILDS
from hardware.circuit.parts import find
from motherdog.boards import BOARDS
from motherdog.settings import TABLE, Settings
from motherdog_tools.testing import VirtualDog
from motherdog_tools.virtual.wiring import GUIDE, wired_as

BOARD = {board.key: board for board in BOARDS}
PINOUT = {"rp2040-zero": pinouts.ZERO, "xiao-rp2040": pinouts.XIAO}
EACH_BOARD = [(name, key) for name, named in BUILDS.items() for key in named.boards]


def read(name, file):
    return (FOLDER / "builds" / name / file).read_bytes()


def listed(name):
    return list(csv.DictReader(read(name, "parts.csv").decode("utf-8-sig").splitlines()))


def wired_gpios(name):
    """By their settings. A net that is named for no setting is a spare pin, for extras.py."""
    pins = find(BUILDS[name].parts, "U1").nets.items()
    keys = {f"{net.lower()}_pin": int(pin[2:]) for pin, net in pins if pin.startswith("GP")}
    if "i2s_word_pin" in keys:
        keys["i2s_clock_pin + 1"] = keys.pop("i2s_word_pin")
    return {key: gpio for key, gpio in keys.items() if key.split()[0] in TABLE}


def test_the_folder_holds_these_builds_and_no_other():
    assert {path.name for path in (FOLDER / "builds").iterdir()} == set(BUILDS)


@pytest.mark.parametrize(("name", "key"), EACH_BOARD)
def test_the_settings_drive_the_wired_pins_and_no_other(name, key):
    settings = Settings(read(name, "settings.txt"), BOARD[key])
    assert settings.problems == []
    assert settings.pins() == wired_gpios(name)
    assert key in json.loads(read(name, "about.json"))["boards"]


@pytest.mark.parametrize(("name", "key"), EACH_BOARD)
def test_the_wiring_file_leaves_nothing_to_a_default_and_is_what_the_settings_say(name, key):
    data, settings = read(name, "wiring.txt"), Settings(read(name, "settings.txt"), BOARD[key])
    unused = set() if settings.speaker == "i2s" else {"i2s_clock_pin"}
    assert set(Settings(data, BOARD[key]).lines) == set(GUIDE) - unused
    assert wired_as(data, BOARD[key]).items() <= settings.values.items()


@pytest.mark.parametrize("name", BUILDS)
def test_a_build_uses_its_boards_default_pins(name):
    defaults = Settings(b"speaker = i2s", BOARD[BUILDS[name].boards[0]]).pins()
    assert wired_gpios(name).items() <= {"battery_pin": 26, **defaults}.items()


@pytest.mark.parametrize(
    ("name", "speaker", "cells", "drop", "senses_usb", "latched"),
    [
        ("simple", "transistor", "alkaline", 0.25, True, False),
        ("simple-amplifier", "amplifier", "alkaline", 0.25, True, False),
        ("simple-i2s", "i2s", "alkaline", 0.25, True, False),
        ("zero", "transistor", "alkaline", 0.25, False, False),
        ("xiao", "transistor", "alkaline", 0.25, False, False),
        ("breadboard", "amplifier", "none", 0, True, False),
        ("toy", "amplifier", "alkaline", 0, True, True),
    ],
)
def test_the_settings_describe_the_parts(name, speaker, cells, drop, senses_usb, latched):
    said = Settings(read(name, "settings.txt"), BOARD[BUILDS[name].boards[0]])
    assert (said.speaker, said.cells, said.diode_drop_volts) == (speaker, cells, drop)
    assert (said.usb_sense, said.hold_pin is not None) == (senses_usb, latched)


@pytest.mark.parametrize("name", ["zero", "xiao"])
def test_a_small_boards_settings_mean_the_same_under_the_picos_micropython(name):
    own = Settings(read(name, "settings.txt"), BOARD[BUILDS[name].boards[0]])
    as_pico = Settings(read(name, "settings.txt"), BOARD["pico"])
    assert (as_pico.problems, as_pico.pins()) == ([], own.pins())


@pytest.mark.parametrize("key", ["pico", *PINOUT])
def test_the_firmware_allows_every_gpio_of_the_pinout(key):
    pinout = PINOUT.get(key, pinouts.PICO)
    drawn = {int(p[2:]) for p in pinout.left + pinout.right + pinout.bottom if p.startswith("GP")}
    allowed = {gpio for first, last in BOARD[key].edge for gpio in range(first, last + 1)}
    underneath = set(range(17, 26)) if key == "rp2040-zero" else set()
    assert drawn | underneath == allowed


@pytest.mark.parametrize("name", BUILDS)
def test_the_parts_list_has_every_part_with_a_number_a_substitute_and_a_price(name):
    rows = listed(name)
    refs = [ref for row in rows for ref in row["references"].split()]
    assert sorted(refs) == sorted(part.ref for part in BUILDS[name].parts)
    assert all(row["part number"] and row["substitute"] and float(row["USD each"]) for row in rows)


@pytest.mark.parametrize("name", BUILDS)
def test_the_wiring_picture_is_small_enough_to_ship(name):
    assert len(read(name, "wiring.png")) < 100_000


def test_the_simple_toy_stays_simple():
    assert len(BUILDS["simple"].parts) <= 11
    assert sum(part.item.dollars for part in BUILDS["simple"].parts) < 14


@pytest.mark.parametrize("name", BUILDS)
def test_only_a_build_with_the_latch_says_that_she_switches_off(name):
    assert (b"switches off" in read(name, "settings.txt")) == (name == "toy")


@pytest.mark.parametrize("name", BUILDS)
def test_the_list_has_the_meters_and_the_spare_caps_that_the_checks_need(name):
    names = [row["part"] for row in listed(name)]
    assert {"multimeter", "sound level meter"} <= set(names)
    assert sum(name.endswith("a spare R3") for name in names) == 2


def test_the_currents_that_a_builder_should_measure_are_the_virtual_toys():
    page = (FOLDER / "docs/safety.md").read_text(encoding="utf-8")
    dog, milliamps = VirtualDog(build="simple"), []
    for seconds in (10, 240):
        dog.wait(seconds)
        before_mah = dog.charge_mah
        dog.wait(10)
        milliamps.append((dog.charge_mah - before_mah) * 360)
    stated = [float(ma) for ma in re.findall(r"about ([\d.]+) mA, simulated", page)]
    assert stated == pytest.approx(milliamps, rel=0.15)


@pytest.mark.parametrize(
    ("supply", "settings", "lit_ms"),
    [
        (["power on"], {}, [100, 100]),
        (["usb on"], {}, [100, 100]),
        (["battery 3.3V", "power on"], {}, []),
        (["power on"], {"hold_pin": 3, "most_barks": 1}, [270]),  # the full toy's: a roll
    ],
)
def test_the_light_at_switch_on_is_as_the_troubleshooting_page_says(supply, settings, lit_ms):
    wiring = FOLDER / "builds/simple/wiring.txt"
    dog = VirtualDog(build="simple", settings=settings, wiring=wiring)
    dog.do("power off")
    dog.wait(5)
    before = len(dog.pin(25).history)
    for line in supply:
        dog.do(line)
    dog.wait(2)
    changes = pairwise(dog.pin(25).history[before:])
    assert [end - start for (start, lit), (end, _) in changes if lit] == pytest.approx(
        lit_ms, rel=0.3
    )


@pytest.mark.parametrize("body", ["kennel", "box"])
def test_each_body_of_the_simple_toy_comes_with_one_button(body):
    rows = [row for row in listed("simple") if row["basket"] in ("circuit", body)]
    assert sum("SW1" in row["part"] + row["references"] for row in rows) == 1


@pytest.mark.parametrize("body", ["kennel", "box"])
def test_the_simple_toys_list_has_as_many_of_each_m3_screw_as_its_body_takes(body):
    page = " ".join((FOLDER / f"docs/{body}.md").read_text(encoding="utf-8").split())
    counts = {"last": 1, "two": 2, "three": 3, "four": 4}
    used = Counter()
    for count, size in re.findall(r"(\w+) (M3 x \d+) screw", page):
        used[size] += counts[count]
    screws = [row for row in listed("simple") if row["basket"] == body and "M3 x" in row["part"]]
    assert used == {row["part"].rsplit(" ", 2)[0]: int(row["quantity"]) for row in screws}


def test_the_full_toys_list_marks_what_the_assembler_supplies():
    ordered = (FOLDER / "carrier/order/parts.csv").read_text(encoding="ascii").splitlines()
    supplied = {row["Part number"]: row["Quantity"] for row in csv.DictReader(ordered)}
    marked = [row for row in listed("toy") if row["basket"] == "assembler"]
    assert supplied.items() <= {(row["part number"], row["quantity"]) for row in marked}
    assert all(row["part number"] in supplied for row in marked if row["references"])


@pytest.mark.parametrize("name", ["toy", "simple"])
def test_the_total_in_the_kennel_is_all_of_the_list_but_the_tools_and_the_box(name):
    rows = [row for row in listed(name) if row["basket"] not in ("tools", "box")]
    total = sum(float(row["USD each"]) * int(row["quantity"]) for row in rows)
    guide = (FOLDER / "README.md").read_text(encoding="utf-8").splitlines()
    assert next(r for r in guide if r.startswith(f"| [`{name}`]")).endswith(f"| {total:.0f} |")
