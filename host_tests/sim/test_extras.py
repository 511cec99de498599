"""`--extras` on the command line."""

import json

import pytest

from flashing.sample_uf2 import download
from motherdog_tools.cli import main
from motherdog_tools.host import paths

HOWLER = """from motherdog import Part
class Howler(Part):
    def on_roll(self, count):
        print("rolled \\x1b", count)
        self.dog.say("howl")
PARTS = [Howler()]
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(HOWLER, encoding="utf-8-sig")
    (tmp_path / "rex").mkdir()
    (tmp_path / "rex/Howl.woof").write_bytes((paths.VOICES / "big/bark1.woof").read_bytes())


@pytest.mark.parametrize("runtime", ["cpython", "micropython"])
def test_a_part_with_its_own_cue(tmp_path, capsys, runtime):
    (tmp_path / "story.txt").write_text("1s press\n5s expect cue howl 1")
    flags = ["--extras", "mine.py", "--voice", "rex", "--runtime", runtime, "--json"]
    assert main(["sim", "story.txt", *flags]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["console"], result["faults"]) == (f"rolled \x1b {result['rolls'][0]}\n", [])


def test_the_plain_output_shows_prints_pins_and_faults(tmp_path, capsys):
    with (tmp_path / "mine.py").open("a") as file:
        file.write("import machine\nmachine.PWM(10, freq=50, duty_ns=1_500_000)\n")
    assert main(["sim", "--presses", "1", "--extras", "mine.py"]) == 0
    said = capsys.readouterr().out
    assert "Printed: rolled ? " in said
    assert "GP10: PWM 50 Hz 1500 us" in said
    assert "Fault: /lib/motherdog/sounds/howl.woof" in said


@pytest.mark.parametrize("runtime", ["cpython", "micropython"])
def test_an_endless_loop_is_a_failure_with_its_cause(tmp_path, capsys, runtime):
    (tmp_path / "mine.py").write_text("import time\nwhile True: time.sleep_ms(100)")
    assert main(["sim", "--presses", "1", "--extras", "mine.py", "--runtime", runtime]) == 1
    assert 'mine.py", line 2, in <module>\n    while True' in capsys.readouterr().err


@pytest.mark.parametrize("command", [["sim", "--wav"], ["uf2", "pico.uf2", "--out"]])
def test_no_command_overwrites_it(tmp_path, command):
    (tmp_path / "pico.uf2").write_bytes(download())
    assert main([*command, "mine.py", "--extras", "mine.py"]) == 2
    assert (tmp_path / "mine.py").read_text(encoding="utf-8-sig") == HOWLER


def test_a_misspelt_hook_is_pointed_out(tmp_path, capsys):
    (tmp_path / "mine.py").write_text(HOWLER.replace("on_roll", "on_rol"))
    assert main(["sim", "--presses", "1", "--extras", "mine.py"]) == 0
    assert "never calls on_rol. Her hooks: on_roll," in capsys.readouterr().err


def test_battery_life_shows_that_a_part_was_dropped(tmp_path, capsys):
    (tmp_path / "mine.py").write_text("1 / 0")
    (tmp_path / "early.txt").write_text("idle_minutes = 0.5\nsda_pin = none")
    flags = ["--presses", "1", "--extras", "mine.py", "--settings", "early.txt"]
    assert main(["sim", "--life", *flags]) == 0
    assert "Fault: extras.py is dropped" in capsys.readouterr().out
