"""The fuzzer, proved on firmware that is broken on purpose, one promise at a time."""

import json
import os
import shlex
import signal
import sys
import time
from pathlib import Path
from subprocess import PIPE, Popen

import pytest

from motherdog_tools.cli import main
from motherdog_tools.image import builds

BROKEN = {
    "a roll of 4 barks": ("roll.py", "return 1 + pick", "return 2 + pick"),
    "no roll for the press": (
        "dog.py",
        "elif self.state == READY:",
        "elif (self.state, self._count) == (READY, 0):",
    ),
    "a roll with no press": ("dog.py", 'self.sounds.add("repeat")', "pass"),
    "still awake": ("dog.py", "self._played_ms + self._idle_ms", "self._played_ms + 10**8"),
    "a child saved /volume.txt": ("dog.py", '("on_roll", self._count)', "(NEW_VOLUME, 1)"),
    "ticks wrap": ("drivers/sleep.py", "ticks_diff(ticks, self._ticks)", "ticks - self._ticks"),
    "when left alone": ("drivers/sleep.py", "ms < _SHORTEST_LIGHTSLEEP_MS", "True"),
    "ZeroDivisionError": ("battery.py", "self.pack_mv = pack_mv", "1 // (pack_mv // 3000)"),
}
FUZZ_THEIRS = ["fuzz", "--firmware", "fw"]
SHORT_AND_WRAPPING = "--seed=21"  # Its first story is short, and her ticks wrap in it.


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("seed", "build"), list(enumerate(builds.names())))
def test_our_firmware_keeps_her_promises_on_every_build(capsys, seed, build):
    assert main(["fuzz", "--runs", "6", "--seed", str(seed), "--build", build, "--strict"]) == 0
    assert "6 stories" in capsys.readouterr().out
    assert not list(Path().iterdir())


@pytest.mark.parametrize("breach", BROKEN)
def test_a_broken_promise_is_shrunk_to_a_short_file_that_replays(theirs, capsys, breach):
    theirs(*BROKEN[breach])
    seed = SHORT_AND_WRAPPING if breach in ("ticks wrap", "when left alone") else "--seed=0"
    assert main([*FUZZ_THEIRS, seed, "--json", "--jobs", "1"]) == 1
    failure = json.loads(capsys.readouterr().out)["failure"]
    assert len(Path("failure.scenario").read_text().splitlines()) <= 9
    assert main(shlex.split(failure["replay"])[1:]) == 1
    assert breach in "".join(capsys.readouterr())
    assert main(["sim", "failure.scenario"]) == 0


def test_an_earlier_failure_is_kept(theirs):
    theirs(*BROKEN["a roll with no press"])
    Path("failure.scenario").write_text("mine")
    assert main([*FUZZ_THEIRS, "--jobs", "1"]) == 1
    assert Path("failure.scenario").read_text() == "mine"
    assert main(["sim", "failure2.scenario", "--firmware", "fw"]) == 1


def test_the_finding_is_the_same_on_any_number_of_cores(theirs):
    theirs(*BROKEN["still awake"])
    for jobs in "12":  # The first story passes, and the second fails.
        assert main([*FUZZ_THEIRS, "--runs=3", "--jobs", jobs, "--out", jobs]) == 1
    assert Path("1").read_text() == Path("2").read_text()


def test_a_dropped_part_fails_and_with_strict_so_does_any_fault(theirs, capsys):
    part = "class Tail(Part):\n def on_roll(self, count):\n  1 / 0\nPARTS = [Tail()]"
    Path("extras.py").write_text("from motherdog import Part\n" + part)
    assert main(["fuzz", "--runs", "3", SHORT_AND_WRAPPING, "--extras", "extras.py"]) == 1
    assert "Tail is dropped: ZeroDivisionError" in capsys.readouterr().err
    Path("fw/motherdog/barks/bark1.woof").write_text("damaged")
    assert main([*FUZZ_THEIRS, SHORT_AND_WRAPPING, "--runs", "3"]) == 0
    assert main([*FUZZ_THEIRS, SHORT_AND_WRAPPING, "--runs", "3", "--strict"]) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="it sends Ctrl-C to a process group")
def test_ctrl_c_stops_every_worker_with_one_message():
    code = "from motherdog_tools import cli; import motherdog_tools.sim.fuzz; print(flush=True)"
    command = [
        sys.executable,
        "-c",
        code + "; exit(cli.main())",
        "fuzz",
        "--runs=99999",
        "--jobs=2",
    ]
    with Popen(command, stdout=PIPE, stderr=PIPE, text=True, start_new_session=True) as fuzzer:
        fuzzer.stdout.readline()
        time.sleep(0.5)
        os.killpg(fuzzer.pid, signal.SIGINT)
        assert fuzzer.communicate(timeout=60) == ("", "mother-dog: stopped\n")  # all have let go
    assert fuzzer.returncode == 130


def test_a_file_that_a_power_cut_tears_is_noticed(sim, theirs):
    theirs("drivers/store.py", 'open(files.DRAFT, "wb")', 'open(path, "wb")')
    theirs("drivers/store.py", "os.rename(files.DRAFT, path)", "pass")
    Path("fw/motherdog/sounds/repeat.woof").unlink()  # a fault to log
    events = json.loads(sim("game.txt --firmware fw --json", "1s press 6s; 9s expect promises")[1])
    (written_ms,) = (event["t_ms"] for event in events["events"] if event["event"] == "write")
    assert not events["failures"]
    story = f"1s press 6s; {written_ms - 20}ms power cut; 9s expect promises"
    assert "faults.txt is not whole" in sim("game.txt --firmware fw", story)[2]
