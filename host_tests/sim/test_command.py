import json
import subprocess
import sys
import wave

import numpy as np
import pytest

from motherdog import VERSION
from motherdog_tools.cli import COMMANDS, main


def test_json_has_the_fields_of_the_contract(sim):
    status, out, _ = sim("--presses 30 --seed 4 --json")
    result = json.loads(out)
    assert (status, len(result["rolls"])) == (0, 30)
    assert result["events"][0] == {"t_ms": 1000, "event": "press"}
    times = [event["t_ms"] for event in result["events"]]
    assert times == sorted(times)
    kinds = [event["event"] for event in result["events"]]
    assert set(kinds) == {"press", "release", "bark", "led_on", "led_off"}
    assert kinds.count("bark") == sum(result["rolls"])
    assert 0.1 < result["charge_mah"] < 1


def test_a_seed_replays_and_another_differs(sim):
    assert (
        sim("--presses 20 --seed 1") == sim("--presses 20 --seed 1") != sim("--presses 20 --seed 2")
    )


def test_the_wav_starts_at_time_zero_and_keeps_its_silences(sim):
    events = json.loads(sim("game.txt --wav a.wav --json", "29.9s press; 40s press; 45s end")[1])[
        "events"
    ]
    with wave.open("a.wav") as wav:
        assert wav.getparams()[:4] == (1, 2, 22_050, 45 * 22_050)
        samples = np.frombuffer(wav.readframes(wav.getnframes()), np.int16)
    loud_ms = np.flatnonzero(np.abs(samples) > 100) / 22.05
    onsets_ms = loud_ms[np.diff(loud_ms, prepend=0) > 100]
    barks_ms = [event["t_ms"] for event in events if event["event"] == "bark"]
    assert onsets_ms == pytest.approx(barks_ms, abs=5)


@pytest.mark.parametrize(("name", "magic"), [("a.png", b"\x89PNG"), ("a.SVG", b"<?xml")])
def test_the_timeline_is_drawn(sim, tmp_path, name, magic):
    assert sim(f"game.txt --plot {name}", "1s down; 9s battery 3.3V; 1h end")[0] == 0
    assert (tmp_path / name).read_bytes().startswith(magic)


def test_a_failed_expect_is_status_1_with_its_line_and_the_json_is_still_whole(sim):
    status, out, err = sim("game.txt --json", "1s press; 5s expect rolls 2; 6s expect last 1..3")
    assert status == 1
    assert err == (
        "mother-dog: game.txt, line 2: `5s expect rolls 2` failed: found 1\n"
        "Seed 0. To replay it: mother-dog sim game.txt --seed 0\n"
    )
    assert len(json.loads(out)["rolls"]) == 1


def test_nothing_after_the_end_is_reported(sim):
    result = json.loads(sim("game.txt --json", "1s press; 1003ms end")[1])
    assert (result["rolls"], len(result["events"])) == ([], 1)


@pytest.mark.parametrize("arguments", ["game.txt", "--presses 0"])
def test_nothing_to_do_is_no_error(sim, arguments):
    assert sim(f"{arguments} --wav a.wav --plot a.png", "# empty")[1].startswith("Rolls: none")


def test_presses_follow_a_scenario(sim):
    assert len(json.loads(sim("game.txt --presses 3 --json", "1s press")[1])["rolls"]) == 4


def test_a_voice_can_be_chosen(sim, tmp_path):
    for voice in ("default", "big"):
        assert sim(f"--presses 1 --voice {voice} --wav {voice}.wav")[0] == 0
    assert (tmp_path / "big.wav").read_bytes() != (tmp_path / "default.wav").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "scenario", "advice"),
    [
        ("missing.txt", None, "Check the path"),
        (".", None, "has no scenario"),
        ("--presses -1", None, "from 0 to 1000000"),
        ("--presses 1000001", None, "from 0 to 1000000"),
        ("--presses many", None, "whole number"),
        ("--presses 100000 --wav kept.wav", None, "limit is 60"),
        ("--presses 100000 --plot a.png", None, "10,000 presses"),
        ("game.txt --wav kept.wav", "2h end", "limit is 60"),
        ("game.txt --wav kept.wav", "1s press 9h", "limit is 60"),
        ("game.txt --wav game.txt", "1s press", "named twice"),
        ("game.txt --presses 1", "1s end", "`end`"),
        ("--settings game.txt", "volume = 3; volum = 4", "game.txt: line 2"),
        ("--plot a.doc", None, ".png"),
        ("--wav kept.wav/a.wav", None, "cannot write"),
        ("--wav new/a.wav", None, "no folder new"),
        ("--wav .", None, "folder"),
        ("--games-per-day 2", None, "Add --life"),
        ("--life --games-per-day nan", None, "a number from"),
        ("--life --games-per-day 99 --turn-seconds 99", None, "more than a day"),
    ],
)
def test_bad_input_is_status_2_with_one_message_and_nothing_lost(
    sim, tmp_path, arguments, scenario, advice
):
    (tmp_path / "kept.wav").write_text("precious")
    status, out, err = sim(arguments, scenario)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert advice in err
    assert (tmp_path / "kept.wav").read_text() == "precious"


def test_a_missing_micropython_is_explained(tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "motherdog_tools", "sim", "--runtime", "micropython"],
        env={"MOTHER_DOG_MICROPYTHON": str(tmp_path / "none")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 2
    assert "no usable MicroPython" in done.stderr


def test_play_the_latch_the_switch_and_the_size_of_the_cells_change_their_life(sim):
    def life(options):
        return json.loads(sim(f"--life --presses 2 --json {options}")[1])

    forgotten, small = life("--no-latch"), life("--no-latch --cell-size aaa --games-per-day 3")
    assert life("")["days"] > 5 * forgotten["days"] > 0
    assert small["games"] == pytest.approx(3 * small["days"], abs=0.01)
    assert small["mah_per_day"] > forgotten["mah_per_day"]
    assert small["days"] == pytest.approx(0.4 * forgotten["days"], rel=0.05)
    assert life("--build simple --switch-off")["mah_per_day"] < forgotten["mah_per_day"] / 50


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_shows_examples(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([*command.split(), "--help"])
    assert "mother-dog " + command in capsys.readouterr().out.partition("example")[2]


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"mother-dog {VERSION}\n"
