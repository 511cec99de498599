"""pytest, coverage.py and pdb, each in a process of its own, as a tester runs them."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

TEST = """
import pytest
def test_roll(mother_dog):
    assert mother_dog.roll() > 0
@pytest.mark.mother_dog(settings={"most_barks": 1})
def test_marked(mother_dog):
    assert {mother_dog.roll() for _ in range(9)} == {1}
"""
ROLL = "from motherdog_tools.testing import VirtualDog\nVirtualDog(firmware='fw').roll()\n"


@pytest.fixture(autouse=True)
def _without_our_own_plugins(monkeypatch):
    """A tester has no need of these, and they are slow to load."""
    monkeypatch.setenv(
        "PYTEST_ADDOPTS", "-p no:hypothesispytest -p no:xdist -p no:xdist.looponfail"
    )


def python(*arguments, keys=""):
    run = subprocess.run([sys.executable, *arguments], input=keys, capture_output=True, text=True)
    return run.returncode, run.stdout + run.stderr


def test_a_crash_fails_the_fixtures_test_and_the_printed_line_replays_it(after_each_bark):
    line = after_each_bark("1 / 0")
    Path("test_dog.py").write_text(TEST)
    status, said = python("-m", "pytest", "--mother-dog-firmware=fw", "--mother-dog-seed=5")
    assert (status, "2 failed" in said) == (1, True)
    assert f'sound_queue.py", line {line}, in on_end' in said
    assert "Mother Dog's console" in said
    replay = shlex.split(said.partition("Seed 5. To replay it: ")[2].splitlines()[0])
    assert "1 failed" in python("-m", *replay)[1]


def test_pytest_collects_scenarios_and_takes_a_board_and_a_runtime(theirs):
    theirs("main.py", "loop = ", "import machine; assert machine.freq() == 150e6\nloop = ")
    Path("test_dog.py").write_text(TEST)
    Path("good.txt").write_text("1s press\n+4s expect rolls 1")
    Path("bad.scenario").write_text("1s expect rolls 1")
    Path("requirements.txt").write_text("pytest")
    options = ("firmware=fw", "board=pico2", "runtime=micropython")
    status, said = python("-m", "pytest", *(f"--mother-dog-{option}" for option in options))
    assert (status, "1 failed, 3 passed" in said) == (1, True)
    assert "bad.scenario --seed 0 --firmware" in said


def test_coverage_sees_their_files(theirs):
    Path("test_dog.py").write_text(TEST)
    options = ("--mother-dog-firmware=fw", "--cov=fw", "--cov-branch", "--cov-report=json")
    assert python("-m", "pytest", *options)[0] == 0
    files = json.loads(Path("coverage.json").read_text())["files"]
    assert files["fw/motherdog/drivers/button.py"]["summary"]["percent_covered"] > 80
    assert files["fw/motherdog/bones/lesson.py"]["summary"]["percent_covered"] == 0


def test_pdb_stops_at_a_line_of_their_file(theirs):
    line = theirs("roll.py", "return 1 + pick", "return 1 + pick")
    Path("try.py").write_text(ROLL)
    keys = f"break fw/motherdog/roll.py:{line}\ncontinue\np most_barks * 111\nquit\n"
    assert "333" in python("-m", "pdb", "try.py", keys=keys)[1]


def test_breakpoint_stops_in_the_firmware_and_waiting_there_is_no_hang(theirs):
    theirs("roll.py", "return 1 + pick", "breakpoint()\n    return 1 + pick")
    Path("try.py").write_text(ROLL + "print('done')")
    keys = "p most_barks * 111\n__import__('pdb').sys.modules['time'].sleep(1.5)\ncontinue\n"
    status, said = python("try.py", keys=keys)
    assert (status, "333" in said, said.endswith("done\n"), "***" in said) == (0, True, True, False)
