"""The fuzzer, proved on firmware that is broken on purpose, one promise at a time."""

import json
import shlex
from pathlib import Path

import pytest

from motherdog_tools import builds
from motherdog_tools.cli import main
from motherdog_tools.sim import fuzz

BROKEN = {
    "a roll of 4 barks": ("roll.py", "return 1 + pick", "return 2 + pick"),
    "no roll for the press": (
        "dog.py",
        "elif self.state == READY:",
        "elif (self.state, self.rolls) == (READY, 0):",
    ),
    "a roll with no press": ("dog.py", 'self.sounds.add("repeat")', "pass"),
    "still awake": ("dog.py", "self._active_ms + self._idle_ms", "self._active_ms + 10**8"),
    "a child saved /volume.txt": ("pico/loop.py", "if dog.volume != self._volume", "if dog.rolls"),
    "ZeroDivisionError": ("battery.py", "self.pack_mv = pack_mv", "1 // (pack_mv // 3000)"),
}


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(fuzz, "SHRINKING_S", 5)


@pytest.mark.parametrize("build", builds.names())
def test_our_firmware_keeps_her_promises_on_every_build(capsys, build):
    assert main(["fuzz", "--runs", "40", "--build", build]) == 0
    assert "40 stories" in capsys.readouterr().out
    assert not list(Path().iterdir())


@pytest.mark.parametrize("breach", BROKEN)
def test_a_broken_promise_is_shrunk_to_a_short_file_that_replays(theirs, capsys, breach):
    theirs(*BROKEN[breach])
    assert main(["fuzz", "--firmware", "fw", "--json"]) == 1
    failure = json.loads(capsys.readouterr().out)["failure"]
    assert len(Path("failure.scenario").read_text().splitlines()) <= 9
    assert main(shlex.split(failure["replay"])[1:]) == 1
    assert breach in capsys.readouterr().err
    assert main(["sim", "failure.scenario"]) == 0


def test_an_earlier_failure_is_kept_and_slow_shrinking_is_cut_short(theirs, monkeypatch):
    theirs(*BROKEN["a roll of 4 barks"])
    monkeypatch.setattr(fuzz, "SHRINKING_S", 0)
    Path("failure.scenario").write_text("mine")
    assert main(["fuzz", "--firmware", "fw"]) == 1
    assert Path("failure.scenario").read_text() == "mine"
    assert main(["sim", "failure2.scenario", "--firmware", "fw"]) == 1


def test_a_file_that_a_power_cut_tears_is_noticed(sim, theirs):
    theirs("pico/store.py", 'open(files.DRAFT, "wb")', 'open(path, "wb")')
    theirs("pico/store.py", "os.rename(files.DRAFT, path)", "pass")
    Path("fw/motherdog/sounds/repeat.woof").unlink()  # a fault to log
    events = json.loads(sim("game.txt --firmware fw --json", "1s press 6s; 9s expect promises")[1])
    (written_ms,) = (event["t_ms"] for event in events["events"] if event["event"] == "write")
    assert not events["failures"]
    story = f"1s press 6s; {written_ms - 20}ms power cut; 9s expect promises"
    assert "faults.txt is not whole" in sim("game.txt --firmware fw", story)[2]
