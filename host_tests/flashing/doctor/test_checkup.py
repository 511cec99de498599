"""`mother-dog doctor` on a dog whose pins are the virtual Pico's."""

import io

import pytest

from flashing.pty_board import PtyBoard, dog_flash
from motherdog import VERSION, files
from motherdog.boards import PICO
from motherdog_tools.cli import main
from motherdog_tools.flashing.doctor import checkup
from motherdog_tools.virtual.wiring import GUIDE

PICO_W = "Raspberry Pi Pico W with RP2040"
PRESSING = "if not with_main: toy.hand.play(100, toy.timeline.now_us)"
JAMMED = "toy.hand.lean(True)"


@pytest.fixture
def doctor(tmp_path, monkeypatch, capsys):
    def examine(answers="", changes=None, flags=(), **board):
        monkeypatch.setattr("sys.stdin", io.StringIO(answers))
        board.setdefault("quirks", {})
        with PtyBoard(tmp_path, dog_flash(changes), **board) as pico:
            status = main(["doctor", "--port", pico.port, *flags])
            examine.events = pico.events()
        return status, " ".join(capsys.readouterr().out.split())

    return examine


def test_a_healthy_dog(doctor):
    status, said = doctor("maybe\nYes\ny\ny\n", setup=PRESSING)
    assert status == 0
    for fact in (
        "Pico, MicroPython 1.27.0",
        f"Mother Dog {VERSION}, verified by hash",
        "cells alkaline",
        "repeat yes",
        "idle_minutes 3,",
        "speaker GP16",
        "hidden by USB, which gives 4.",
        "ok Fault log empty",
        "ok LED",
        "ok Speaker",
        "ok Button",
        "ok Board LED",
    ):
        assert fact in said
    assert doctor.events.count("led_on") == 6
    assert doctor.events.count("bark") == 1


def test_dead_parts_are_named_with_the_pins_in_her_settings(doctor):
    status, said = doctor("n\nn\n", {files.SETTINGS: b"led_pin = 28\nbutton_pin = 10\n"})
    assert status == 1
    assert "FAULT LED check the wire from GP28 (pin 34)" in said
    assert "FAULT Speaker check the wires from GP16 (pin 21)" in said
    assert "GP17 (pin 22) to its SD" in said
    assert "FAULT Button check the switch and its path to GP10 (pin 14)" in said


def test_a_jammed_button_is_found_even_with_nobody_there(doctor):
    status, said = doctor(setup=JAMMED)
    assert status == 1
    assert "short from GP2 (pin 4) to ground" in said
    assert "note Speaker nobody answered" in said


def test_parts_that_are_not_fitted_are_not_asked_about(doctor):
    bare = b"led_pin = none\nhold_pin = none\namplifier_pin = none\n"
    status, said = doctor("y\n", {files.SETTINGS: bare}, setup=PRESSING)
    assert status == 0
    assert "Watch the LED" not in said
    assert "Latch" not in said


def test_with_no_latch_a_dead_buttons_advice_names_only_its_wires(doctor):
    said = doctor("y\ny\nn\n", {files.SETTINGS: b"hold_pin = none"})[1]
    assert "one to GP2 (pin 4), and one to ground" in said and "Q5" not in said
    assert "note Board LED a clone" in said


def test_bad_settings_damaged_sounds_and_the_fault_log_are_shown(doctor):
    changes = {
        files.SETTINGS: b"volume = loud",
        f"{files.BARKS}/bark1.woof": b"WOOF",
        files.FAULTS: b"MemoryError: \x1b[2J at line 3\n",
    }
    status, said = doctor(changes=changes, flags=["--quick"])
    assert status == 1
    assert "FAULT Settings settings.txt, line 1: volume cannot be 'loud'" in said
    assert f"FAULT Sounds {files.BARKS}/bark1.woof" in said
    assert "some files differ" in said
    assert "MemoryError: ?[2J at line 3" in said
    assert "bark" not in doctor.events


def test_a_dropped_part_is_a_fault(doctor):
    status, said = doctor(
        changes={files.FAULTS: b"Tail is dropped: NameError\n"}, flags=["--quick"]
    )
    assert (status, "FAULT Fault log Tail is dropped" in said) == (1, True)


@pytest.mark.parametrize(
    ("fitted", "verdict"), [(True, "ok USB sense"), (False, "(pin 29) is low")]
)
def test_a_w_boards_usb_divider(doctor, fitted, verdict):
    assert verdict in doctor(machine=PICO_W, quirks={"board": "pico-w", "usb_divider": fitted})[1]


@pytest.mark.parametrize("chip", ["tcs34725", "opt4048"])
def test_a_sensor_is_named_and_its_lamp_tried(doctor, chip):
    setup = f"{PRESSING}\ntoy.sensor.set_state('plug', {chip!r})"
    said = doctor("y\ny\nn\n", quirks={"sensor": True}, setup=setup)[1]
    assert f"ok Sensor {chip.upper()}" in said
    assert "FAULT Lamp check the wire from GP6 (pin 9)" in said


def test_a_missing_sensor_is_a_fault_only_for_a_referee(doctor):
    assert doctor(flags=["--quick"])[0] == 0
    status, said = doctor(changes={files.SETTINGS: b"referee = yes"}, flags=["--quick"])
    assert status == 1
    assert "SDA on GP4 (pin 6) and SCL on GP5 (pin 7)" in said


def test_a_board_without_the_dog(tmp_path, capsys):
    with PtyBoard(tmp_path) as pico:
        assert main(["doctor", "--port", pico.port]) == 1
    assert "Run `mother-dog flash`" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("usb", "millivolts", "verdict", "text"),
    [
        (False, 4400, "ok", "4.40 V"),
        (False, 3300, "FAULT", "Change all three"),
        (True, 3600, "FAULT", "VSYS (pin 39)"),
        (True, 2000, "FAULT", "impossible. Some clones cannot measure VSYS. Put `cells = none`"),
    ],
)
def test_the_supply_is_judged(usb, millivolts, verdict, text):
    facts = {"usb": usb, "supply_mv": millivolts, "pack_mv": millivolts, "percent_left": 50}
    facts |= {"pins": {}, "model": PICO, "gauge_gpio": 29, "low_mv": 3450}
    settings = {"cells": "alkaline", "usb_sense": False}
    (finding,) = checkup.supply(facts | {"settings": settings, "impossible_reading": False})
    assert finding.verdict == verdict
    assert text in finding.text


def test_a_clones_impossible_reading_names_the_settings(doctor):
    wiring = GUIDE | {"cells": "none", "usb_sense": False}
    status, said = doctor(flags=["--quick"], quirks={"wiring": wiring})
    assert status == 1
    assert "the reading on GP29 is impossible" in said
    assert ("`cells = none`" in said, "`usb_sense = no`" in said) == (True, True)
    assert "Change all three" not in said


def test_a_clone_with_those_settings_is_healthy(doctor):
    status, said = doctor(changes={files.SETTINGS: b"cells=none\nusb_sense=no"}, flags=["--quick"])
    assert (status, "not measured" in said) == (0, True)


def test_the_first_release_is_sent_to_flash(doctor):
    old = b"class SelfTest:\n def facts(self): return {'version': '0.1.0', 'pins': {}}"
    status, said = doctor(changes={"/motherdog/pico/selftest.py": old})
    assert status == 1
    assert "0.1.0, which is too old to examine`. Run `mother-dog flash`" in said
