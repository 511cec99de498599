"""The display example, and the panel that it draws on."""

import json
from pathlib import Path

import pytest
from matplotlib.image import imread

from motherdog_tools.cli import main
from motherdog_tools.testing import I2CDevice, VirtualDog

EXAMPLE = Path(__file__).parents[2] / "firmware" / "examples" / "display.py"


def bones(rows):
    return sum(rows[12 + 20 * (bone % 3)][80 + 32 * (bone // 3)] == "#" for bone in range(6))


def lit(rows):
    return {(x, y) for y, row in enumerate(rows) for x, pixel in enumerate(row) if pixel == "#"}


def bark_times(dog):
    return [event["t_ms"] for event in dog.events if event["event"] == "bark"]


@pytest.mark.parametrize("build", ["simple", "simple-i2s", "toy"])
def test_it_shows_each_count_and_delays_no_bark(build):
    options = {"build": build, "settings": {"most_barks": 6}}
    dog, plain = VirtualDog(extras=EXAMPLE, **options), VirtualDog(**options)
    pictures = {}
    for _ in range(8):
        for each in (dog, plain):
            each.press()
            each.wait(5)
        assert bones(dog.screen) == dog.rolls[-1]
        pictures[dog.rolls[-1]] = tuple(row[:64] for row in dog.screen)
    assert len(set(pictures.values())) == len(pictures) > 2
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
    (tmp_path / "game.txt").write_text("1s press\n5s press\n10min end")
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


SSD1306 = ["00 8d14 a1 c8 af 2000", "40" + "00" * 1024]
SH1106 = ["80af"] + [f"80b{page} 8000 8010 40" + "00" * 132 for page in range(8)]


@pytest.mark.parametrize(
    ("messages", "pixels"),
    [
        ([*SSD1306, "00 210506 220102", "40 01 02 04"], {(5, 8), (6, 9), (5, 18)}),
        ([*SSD1306, "00 2001 210506 220102", "40 01 02 04"], {(5, 8), (5, 17), (6, 10)}),
        ([*SSD1306, "00 2002 b3 0f 17", "40 01 02"], {(127, 24), (0, 25)}),
        ([*SSD1306, "8021 8003 807f c001 c080"], {(3, 0), (4, 7)}),
        ([*SSD1306, "00 a0 c0", "40 01"], {(127, 63)}),
        ([*SSD1306, "00 41", "40 01"], {(0, 63)}),
        ([*SSD1306, "00 a81f c0", "40 01"], {(0, 31)}),
        ([*SSD1306, "00 8d10", "40 01"], set()),
        ([*SH1106, "80b1 8002 8010", "40 01 02"], {(0, 8), (1, 9)}),
        ([*SH1106, "80b0 8001 8018", "40 01 01 01 01 01"], {(127, 0)}),
    ],
    ids="across down page control turned scrolled half no-pump sh1106 sh1106-edge".split(),  # noqa: SIM905
)
def test_the_panel_puts_each_byte_where_its_datasheet_says(messages, pixels):
    source = f"""from machine import SoftI2C
for message in {messages}: SoftI2C(9, 8).writeto(0x3C, bytes.fromhex(message))
PARTS = []"""
    dog = VirtualDog(files={"extras.py": source}, display=True)
    assert (lit(dog.screen), dog.faults) == (pixels, [])
