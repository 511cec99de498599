"""Their firmware, our wiring."""

import json
import sys
from pathlib import Path

import pytest

from motherdog.settings import TABLE
from motherdog_tools.testing import Pwm, VirtualDog
from motherdog_tools.virtual.wiring import GUIDE

BLINK = """
from machine import Pin
import time
led, count = Pin(15, Pin.OUT), 0
while True:
    led.toggle()
    count += 1
    print(count)
    time.sleep(1)
"""


def test_our_own_defaults_suit_the_guides_wiring():
    assert {key: TABLE[key][0] for key in GUIDE} == GUIDE
    assert {key for key in TABLE if key.endswith("_pin")} <= set(GUIDE)


def test_an_unchanged_copy_plays_as_ours_does(theirs):
    ours, copy = VirtualDog(5), VirtualDog(5, firmware="fw")
    assert [ours.roll() for _ in range(9)] == [copy.roll() for _ in range(9)]


@pytest.mark.parametrize(
    ("name", "old", "new", "pin"),
    [
        ("settings.py", '"button_pin": (2', '"button_pin": (9', {"button_pin": 9}),
        ("settings.py", '"speaker_pin": (16', '"speaker_pin": (20', {"speaker_pin": 20}),
        ("settings.txt", "button_pin = 2", "button_pin = 9", {"button_pin": 9}),
    ],
)
def test_a_moved_default_leaves_her_mute_until_the_wire_is_moved_too(theirs, name, old, new, pin):
    theirs(name, old, new)
    if name != "settings.txt":
        Path("fw/settings.txt").unlink()
    assert VirtualDog(firmware="fw").roll() == 0
    assert VirtualDog(firmware="fw", wiring=pin).roll() > 0


def test_settings_move_the_wires_unless_the_wiring_is_given(sim, tmp_path):
    (tmp_path / "moved.txt").write_text("speaker_pin = 20")
    (tmp_path / "guide.txt").write_text("# as the guide says")
    assert sim("game.txt --settings moved.txt", "1s press; 5s expect rolls 1")[0] == 0
    status, out, _ = sim("game.txt --settings moved.txt --wiring guide.txt")
    assert (status, "GP20: a sound, low" in out) == (1, True)


def test_their_firmware_is_never_imported(sim, theirs):
    theirs("__init__.py", "VERSION =", "import machine; print(machine.freq())\nVERSION =")
    result = json.loads(sim("--firmware fw --presses 1 --json")[1])
    assert result["console"] == "125000000\n"
    assert not list(Path("fw").rglob("__pycache__"))
    assert "machine" not in sys.modules


def test_their_own_setting_is_judged_by_their_parser(theirs):
    with pytest.raises(ValueError, match="no setting called 'wags'"):
        VirtualDog(firmware="fw", settings={"wags": 2})
    theirs("settings.py", '    "volume":', '    "wags": (1, number, 1, 3),\n    "volume":')
    assert VirtualDog(firmware="fw", settings={"wags": 2}).faults == []
    assert "wags cannot be" in VirtualDog(firmware="fw", settings={"wags": 9}).faults[0]


def test_a_main_with_its_own_loop_keeps_its_place_between_waits(theirs):
    theirs("main.py", None, BLINK)
    dog = VirtualDog(firmware="fw", latch=False)
    for _ in range(80):
        dog.wait(0.5)
    assert dog.console.split() == [str(count) for count in range(1, 42)]
    assert [level for _, level in dog.pin(15).history[:5]] == [0, 1, 0, 1, 0]
    dog.do("power cut")
    dog.wait(1)
    assert dog.console.endswith("41\n1\n")


def test_a_main_that_starts_her_another_way_plays_the_same(theirs):
    theirs("main.py", None, "from motherdog.pico.wiring import wire\nwire().run()")
    ours, copy = VirtualDog(), VirtualDog(firmware="fw")
    assert [ours.roll() for _ in range(9)] == [copy.roll() for _ in range(9)]
    with pytest.raises(AssertionError, match=r"must end with `loop\.run\(\)`"):
        VirtualDog(firmware="fw", runtime="micropython")


def test_settings_may_be_a_dict():
    dog = VirtualDog(settings={"most_barks": 1, "repeat": False, "led_pin": None, "button_pin": 9})
    dog.press(6)
    assert (dog.barks, dog.pin(15).output) == (1, None)


def test_a_folders_files_are_on_her_flash_and_the_folder_is_left_alone(sim, tmp_path):
    start = tmp_path / "start"
    (start / "lib").mkdir(parents=True)
    (start / "lib/helper.py").write_text("print('helped')", encoding="utf-8-sig")
    (start / "extras.py").write_text("import helper\n1 / 0")
    (start / "._extras.py").write_bytes(b"\0\5\x16\7")
    result = json.loads(sim("--files start --presses 1 --json")[1])
    assert (result["console"], len(result["faults"])) == ("helped\n", 1)
    assert not (start / "faults.txt").exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"firmware": "nowhere"}, "has no main.py"),
        ({"files": "nowhere"}, "cannot read the folder"),
        ({"files": {"big": bytes(2_000_000)}}, "more than fits"),
        ({"wiring": {"buton_pin": 9}}, "no setting called"),
        ({"settings": {"volume": "2\nrepeat = no"}}, "line break"),
        ({"runtime": "pypy"}, "no runtime"),
    ],
)
def test_a_bad_bench_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        VirtualDog(**options)


@pytest.mark.parametrize("runtime", ["cpython", "micropython"])
def test_a_pin_has_its_history_and_can_be_driven(runtime):
    dog = VirtualDog(runtime=runtime, settings={"most_barks": 1})
    button = dog.pin(2)
    button.drive(0)
    dog.wait(0.1)
    assert (button.level, button.output, dog.pin(15).level) == (0, None, 1)
    assert isinstance(dog.pin(16).output, Pwm)
    button.drive(None)
    dog.wait(1)
    assert button.history[-2:] == [(0, 0), (pytest.approx(100, abs=2), 1)]
    assert (dog.rolls, dog.pin(16).level) == ([1], 0)


def test_a_scenario_drives_and_expects_pins(sim):
    lines = (
        "1s expect pin 2 high; +0s pin GP2 low; +50ms expect pin 15 1; +0s expect GP16 pwm;"
        "+0s pin 2 floating; +5min expect pin 3 floating; +0s expect pin 15 high"
    )
    status, _, err = sim("game.txt", lines)
    assert status == 1
    assert err.count("failed") == 1
    assert "line 7: `+0s expect pin 15 high` failed: found floating" in err
