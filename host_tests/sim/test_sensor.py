"""The sensor from a scenario, from a tester's own tests, and on MicroPython."""

import json

import pytest

from firmware.bones.sniffing import steps
from motherdog import files
from motherdog.bones.colours import COLOURS
from motherdog_tools.cli import main
from motherdog_tools.host.errors import BadInput
from motherdog_tools.image.assembly import flash_image
from motherdog_tools.sim import life, scenario
from motherdog_tools.sim.trace import simulate
from motherdog_tools.testing import VirtualDog
from toybox import knock


def test_a_scenario_that_mentions_a_bone_has_a_sensor(tmp_path, capsys):
    path = tmp_path / "bones.txt"
    path.write_text("1s Bone RED 1,5 cm\n2s room warm 500 lux\n3s colour 250, 300, 900, 1500\n")
    assert main(["sim", str(path), "--json"]) == 0
    events = json.loads(capsys.readouterr().out)["events"]
    assert [event["name"] for event in events] == ["sniff", "bone_red", "sniff", "bone_blue"]


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("bone", "`bone red`"),
        ("bone purple", "`bone none`"),
        ("bone red 5", "15mm"),
        ("bone red 2000mm", "limit"),
        ("bone red 5mm now", "Delete"),
        ("colour 1 2 3", "900 300 250 1500"),
        ("colour 1 2 3 65536", "65535"),
        ("colour 1 2 3 -4", "65535"),
        ("color 1 2 3 4", "Did you mean colour"),
        ("sensor", "`sensor unplug`"),
        ("sensor plug bh1745", "`sensor plug apds9960`"),
        ("room disco", "`room warm`"),
        ("room warm 999999lux", "sun"),
    ],
)
def test_a_mistake_is_explained(line, fix):
    with pytest.raises(BadInput, match=f"line 1: .*{fix}"):
        scenario.parse(f"1s {line}")


@pytest.mark.parametrize("fitted", [True, False])
def test_a_tester_shows_her_a_bone(fitted):
    dog = VirtualDog(sensor=fitted)
    dog.do("bone red")
    dog.wait(0.5)
    assert dog.cues == ["sniff", "bone_red"]


def test_battery_life_counts_the_sensor(monkeypatch):
    monkeypatch.setattr(life, "STEPS", 2)
    without, fitted = (
        life.project(flash_image(), life.Pattern(presses=4, sensor=sensor)) for sensor in (0, 1)
    )
    assert without.mah_per_day * 1.1 < fitted.mah_per_day < without.mah_per_day * 1.6


def test_micropython_gives_the_same_trace():
    actions = ["red", "blue", "press", "red", "sensor rubbish", "sensor plug apds9960", "finger"]
    actions += ["room warm", "sensor stuck", "power cut", "press", "sensor plug", "blue"]
    actions += ["sensor plug opt4048", "green"]
    lesson = f"{knock(1)}; 11s bone plain; 13s bone none;" + steps(*COLOURS, from_s=16, every_s=4)
    game = scenario.parse(f"{lesson};{steps(*actions, from_s=34)}".replace(";", "\n"))
    ours, theirs = (
        simulate(flash_image() | {files.SETTINGS: b"referee = yes"}, game, runtime=runtime)
        for runtime in ("cpython", "micropython")
    )
    assert (theirs.events, theirs.charge_mah, theirs.faults) == (ours.events, ours.charge_mah, [])
    cues = [name for _, event, name in ours.events if event == "cue"]
    assert (cues.count("accepted"), cues.count("cheer")) == (3, 2)
