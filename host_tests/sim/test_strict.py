"""`--strict`, and the skip for what the simulator lacks, in `sim`, pytest and VirtualDog."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from motherdog_tools.image import builds
from motherdog_tools.testing import FirmwareCrash, VirtualDog
from toybox import knock

pytest_plugins = ["pytester"]

DROPPED = "1 / 0"
LACKING = "import rp2; rp2.StateMachine(0)"
SHAKE = """from machine import Pin
from motherdog import Part
class Shake(Part):
    def __init__(self):
        self.dog.cap_volume(1)
        Pin(9, Pin.IN, Pin.PULL_UP).irq(lambda _: self.dog.roll(), Pin.IRQ_FALLING, hard=True)
PARTS = [Shake]
"""


def write_part(on_roll):
    part = f"class Tail(Part):\n def on_roll(self, count):\n  {on_roll}\nPARTS = [Tail()]"
    Path("extras.py").write_text("from motherdog import Part\n" + part)


@pytest.mark.parametrize(
    ("ending", "status"),
    [
        ("", 1),
        ("+5s expect faults 1", 0),
        ("+5s expect faults 1 ZeroDivision", 0),
        ("+5s expect faults 0 settings", 1),
        ("+0s expect faults 0..9", 1),  # It names only those that there are by then.
    ],
)
def test_a_fault_fails_unless_it_is_named(sim, ending, status):
    write_part(DROPPED)
    assert sim("game.txt --extras extras.py", f"1s press; {ending}")[0] == 0
    found, _, err = sim("game.txt --extras extras.py --strict")
    assert (found, "Tail is dropped" in err, "--strict" in err) == (status, status, status)


@pytest.mark.parametrize("runtime", ["cpython", "micropython"])
def test_presses_fail_on_a_broken_promise(sim, theirs, runtime):
    theirs("roll.py", "return 1 + pick", "return 2 + pick")
    assert sim(f"--presses 9 --firmware fw --runtime {runtime}")[0] == 0
    status, _, err = sim(f"--presses 9 --firmware fw --runtime {runtime} --strict")
    assert (status, "a roll of 4 barks" in err) == (1, True)


def test_a_promise_that_is_broken_late_in_a_long_run_is_found(sim, theirs):
    theirs("roll.py", "def roll(", "rolls = []\n\n\ndef roll(")
    theirs(
        "roll.py", "return 1 + pick(", "rolls.append(0)\n    return len(rolls) != 500 and 1 + pick("
    )
    assert "no roll for the press" in sim("--presses 510 --firmware fw --strict")[2]


@pytest.mark.parametrize("build", builds.names())
def test_a_grown_up_may_set_the_volume_and_stop_her(sim, build):
    story = f"{knock(1)}; 12s press; 13s press 1.5s; 20s press; 25s usb on; 30s press"
    story += "; 35s press; +99ms interrupt"
    status, out, err = sim(f"game.txt --strict --json --build {build}", story)
    assert status == 0, err
    assert "/volume.txt" in out


@pytest.mark.parametrize("runtime", ["cpython", "micropython"])
def test_a_part_may_roll_her_and_quieten_her(sim, runtime):
    Path("extras.py").write_text(SHAKE)
    story = "1s pin 9 low; 2s pin 9 high; 9s pin 9 low; +5s expect rolls 2; 5min expect promises"
    status, _, err = sim(f"game.txt --extras extras.py --strict --runtime {runtime}", story)
    assert status == 0, err


def test_a_roll_that_nobody_asked_for_is_broken_even_with_such_a_part(sim, theirs):
    Path("extras.py").write_text(SHAKE)
    theirs("dog.py", "self._press_waits = False", "self._press_waits = now_ms < 6000")
    err = sim("game.txt --extras extras.py --strict --firmware fw", "1s pin 9 low; 9s end")[2]
    assert "a roll with no press" in err


def test_what_the_simulator_lacks_is_a_skip_in_a_suite(sim):
    write_part(LACKING)
    for name, text in {"a": "1s press", "b": "1s press\n5s expect faults 0", "c": "1s end"}.items():
        Path(f"{name}.txt").write_text(text)
    status, out, _ = sim("?.txt --extras extras.py --junit out.xml")
    assert (status, out.splitlines()[-1]) == (0, "1 passed, 0 failed, 2 skipped")
    assert out.startswith("SKIPPED a.txt\n  Tail is dropped: NotImplementedError: the simulator")
    suite = ElementTree.parse("out.xml").find("testsuite")
    assert (suite.get("skipped"), suite.get("failures")) == ("2", "0")
    assert "--runtime chip" in suite.find("testcase/skipped").get("message")
    told = json.loads(sim("?.txt --extras extras.py --json")[1])
    assert (told["skipped"], told["scenarios"][0]["passed"]) == (2, False)
    status, out, _ = sim("?.txt --extras extras.py --strict")
    assert (status, out.splitlines()[-1]) == (1, "1 passed, 2 failed")


def test_one_skipped_scenario_keeps_the_status_that_its_expects_give(sim):
    write_part(LACKING)
    status, out, _ = sim("game.txt --extras extras.py", "1s press")
    assert (status, "Skipped: Tail is dropped" in out) == (0, True)
    status, out, _ = sim("game.txt --extras extras.py --json", "1s press; 5s expect faults 0")
    assert (status, "the simulator lacks" in json.loads(out)["skipped"]) == (1, True)


def test_a_main_py_that_needs_what_the_simulator_lacks_is_not_blamed(sim):
    Path("mine").mkdir()
    Path("mine/main.py").write_text(LACKING)
    status, out, err = sim("game.txt --firmware mine --no-latch", "1s press")
    assert (status, "Skipped: " in out, "firmware failed" in err) == (1, True, False)
    assert "the simulator could not do what the firmware asked as she started up" in err


def test_a_register_that_the_simulator_lacks_is_a_skip_too(sim):
    write_part("import machine; machine.mem32[0x4005C000] = 1")
    assert sim("game.txt game.txt --extras extras.py", "1s press")[1].startswith("SKIPPED")


def test_a_real_crash_is_not_hidden_by_a_skip(sim, after_each_bark):
    write_part(LACKING)
    after_each_bark(DROPPED)
    assert "Skipped" not in sim("game.txt --extras extras.py --firmware fw", "1s press")[1]


def test_a_strict_dog_raises_at_once_or_when_her_block_ends(theirs):
    write_part(DROPPED)
    with pytest.raises(FirmwareCrash, match="Tail is dropped"):
        VirtualDog(extras="extras.py", strict=True).roll()
    with VirtualDog(extras="extras.py", strict=True) as dog:
        dog.roll()
        dog.do("expect faults 1")
    theirs("roll.py", "return 1 + pick", "return 4 + 0 * pick")
    dog = VirtualDog(firmware="fw", strict=True)
    with pytest.raises(FirmwareCrash, match="a roll of 4 barks"):
        dog.roll()


@pytest.mark.parametrize(
    ("code", "flags", "outcomes"),
    [
        (DROPPED, [], {"passed": 3}),
        (DROPPED, ["--mother-dog-strict"], {"passed": 1, "failed": 2}),
        (LACKING, [], {"skipped": 3}),
        (LACKING, ["--mother-dog-strict"], {"skipped": 1, "failed": 2}),
    ],
)
def test_pytest_is_strict_and_skips_as_sim_does(pytester, code, flags, outcomes):
    write_part(code)
    Path("game.scenario").write_text("1s press")
    pytester.makepyfile("""
        def test_roll(mother_dog):
            mother_dog.roll()
        def test_named(mother_dog):
            mother_dog.roll()
            mother_dog.do("expect faults 1")
    """)
    pytester.runpytest("--mother-dog-extras=extras.py", *flags).assert_outcomes(**outcomes)
