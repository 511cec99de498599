"""The display example, and the pictures that `sim` saves of it."""

import json
from pathlib import Path

import pytest
from matplotlib.image import imread

from motherdog_tools.cli import main
from motherdog_tools.testing import I2CDevice, VirtualDog

EXAMPLE = Path(__file__).parents[3] / "firmware" / "examples" / "display.py"


def bones(rows):
    return sum(rows[12 + 20 * (bone % 3)][80 + 32 * (bone // 3)] == "#" for bone in range(6))


def bark_times(dog):
    return [event["t_ms"] for event in dog.events if event["event"] == "bark"]


@pytest.mark.parametrize(("build", "rolls"), [("simple", 8), ("simple-i2s", 2), ("toy", 2)])
def test_it_shows_each_count_and_delays_no_bark(build, rolls):
    options = {"build": build, "settings": {"most_barks": 6}}
    dog, plain = VirtualDog(extras=EXAMPLE, **options), VirtualDog(**options)
    pictures = {}
    for _ in range(rolls):
        for each in (dog, plain):
            each.press()
            each.wait(5)
        assert bones(dog.screen) == dog.rolls[-1]
        pictures[dog.rolls[-1]] = tuple(row[:64] for row in dog.screen)
    assert len(set(pictures.values())) == len(pictures) > rolls // 4
    assert bark_times(dog) == pytest.approx(bark_times(plain), abs=5)
    dog.wait(4)
    assert (dog.screen, dog.faults) == ([], [])


def test_it_shows_the_roll_that_wakes_her():
    dog = VirtualDog(extras=EXAMPLE)
    dog.wait(600)
    assert dog.roll() == bones(dog.screen)


def test_it_is_off_at_bedtime_though_it_still_has_power():
    source = EXAMPLE.read_text().replace("SHOW_MS = 8000", "SHOW_MS = 8_000_000")
    dog = VirtualDog(build="simple", files={"extras.py": source})
    dog.roll()
    dog.wait(60)
    assert dog.screen
    dog.wait(200)
    assert not dog.screen


@pytest.mark.parametrize("runtime", ["cpython", "micropython"])
def test_sim_saves_the_last_picture_though_it_ends_dark(tmp_path, capsys, runtime):
    (tmp_path / "game.txt").write_text("1s press\n5s press\n15s end")
    game, png = str(tmp_path / "game.txt"), str(tmp_path / "count.png")
    flags = ["--extras", str(EXAMPLE), "--screen", png, "--json", "--runtime", runtime]
    assert main(["sim", game, *flags]) == 0
    rows = ["".join(".#"[int(pixel)] for pixel in row) for row in imread(png)[::4, ::4]]
    assert (len(rows), bones(rows)) == (64, json.loads(capsys.readouterr().out)["rolls"][-1])


def test_she_barks_with_the_display_missing(capsys):
    assert main(["sim", "--extras", str(EXAMPLE), "--no-display", "--presses=2", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert len(result["rolls"]) == 2
    assert "Display is dropped: OSError: [Errno 5] EIO" in result["faults"][0]


def test_a_testers_own_device_takes_its_place():
    theirs = I2CDevice(0x3C, sda=12, scl=13)
    dog = VirtualDog(extras=EXAMPLE, attach=[theirs])
    dog.roll()
    assert (dog.screen, dog.faults, any(theirs.registers)) == ([], [], True)


@pytest.mark.parametrize("flags", [["--screen", "a.jpg"], ["--screen", "a.png", "--no-display"]])
def test_a_picture_that_cannot_be_made_is_refused(flags, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["sim", *flags]) == 2
