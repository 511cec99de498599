import json
import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest

from motherdog_tools.sim.scenario import parse


@pytest.fixture
def stories(sim):
    Path("my stories/deep").mkdir(parents=True)
    for name, text in {
        "good.txt": "1s press\n+4s expect rolls 1",
        "deep/bad <&>.scenario": "seed 7\n1s press\n+4s expect rolls 2",
        "notes.txt": "Press her twice.",
        "._good.txt": "1s press\0",
        "good.txt~": "1s dance",
    }.items():
        Path("my stories", name).write_text(text)
    Path("all").symlink_to("my stories")


def test_a_folder_is_a_suite_with_a_summary_and_junit(sim, stories):
    status, out, err = sim("all --junit results.xml")
    assert (status, out.splitlines()[-1]) == (1, "1 passed, 1 failed")
    assert "notes.txt" in err
    suite = ElementTree.parse("results.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    bad, good = suite.findall("testcase")
    assert (bad.get("name"), good.find("failure")) == ("all/deep/bad <&>.scenario", None)
    assert "found 1" in bad.find("failure").text


def test_a_failure_gives_the_line_that_replays_it(sim, stories, capsys):
    from motherdog_tools.cli import main

    failed = json.loads(sim("all --json --board pico2 --no-latch")[1])["scenarios"][0]
    words = shlex.split(failed["replay"])
    assert (words[0], failed["seed"], failed["passed"]) == ("mother-dog", 7, False)
    assert main([*words[1:], "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["events"] == failed["events"]


def test_each_scenario_starts_afresh_and_wildcards_are_expanded(sim):
    for name in ("a.txt", "b.txt"):
        Path(name).write_text("1s press\n+4s expect rolls 1")
    result = json.loads(sim("?.txt --json")[1])
    assert (result["passed"], result["failed"]) == (2, 0)
    assert result["scenarios"][0]["events"] == result["scenarios"][1]["events"]


@pytest.mark.parametrize("more", ["--wav a.wav", "typo.scenario", "--junit all/good.txt"])
def test_bad_input_is_refused_before_any_is_run(sim, stories, more):
    Path("typo.scenario").write_text("1s prss")
    assert sim(f"all {more}")[:2] == (2, "")


def test_a_time_with_a_plus_counts_from_the_line_before():
    actions = parse("+1s press\n# comment\n+ 0.5 s down\n5s up\n+0 end").actions
    assert [action[0] for action in actions] == [1000, 1500, 5000, 5000]
