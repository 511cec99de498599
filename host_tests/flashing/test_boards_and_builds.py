"""`flash`, `uf2` and `doctor` with boards that are no Pico, and with a build's name."""

import io

import pytest

from flashing.pty_board import PtyBoard, flash_holding, read_files
from flashing.sample_uf2 import download, drive
from flashing.test_flash import ONE_PRESS
from flashing.uf2.test_merge import drag_onto
from motherdog import files
from motherdog.settings import Settings
from motherdog_tools.cli import main
from motherdog_tools.host import paths
from motherdog_tools.image import builds
from motherdog_tools.image.contents import gather
from motherdog_tools.virtual.toy import BOARDS_BY_KEY

ZERO, XIAO = "Waveshare RP2040-Zero with RP2040", "Seeed Studio XIAO RP2040 with RP2040"
FEATHER = "Adafruit Feather RP2040 with RP2040"
# After a second, by when the computer has begun to send the frames that tell a Zero of USB.
PRESSING = "if not with_main: toy.chip.spend(10**6); toy.hand.play(100, toy.timeline.now_us)"


def test_flash_gives_a_small_board_its_own_default_pins(tmp_path, capsys):
    with PtyBoard(tmp_path, machine=XIAO, quirks={"board": "xiao-rp2040"}, setup=ONE_PRESS) as xiao:
        assert main(["flash", "--port", xiao.port]) == 0
        written = Settings(xiao.files()[files.SETTINGS], BOARDS_BY_KEY["xiao-rp2040"])
    assert (written.problems, written.speaker_pin, written.hold_pin) == ([], 3, None)
    assert "Found a XIAO RP2040" in capsys.readouterr().out


def test_flash_refuses_a_build_that_the_board_has_no_pins_for_and_changes_nothing(tmp_path, capsys):
    with PtyBoard(tmp_path, machine=ZERO) as zero:
        assert main(["flash", "--port", zero.port, "--build", "simple"]) == 2
        assert zero.files() == {}
    assert "does not fit the RP2040-Zero. Use --build zero" in capsys.readouterr().err


@pytest.mark.parametrize("flags", [[], ["--build", "simple"]])
def test_flash_warns_when_the_full_toys_settings_go_onto_a_simple_one(tmp_path, capsys, flags):
    with PtyBoard(
        tmp_path, flash_holding(gather(build="simple").on_a_new_board()), quirks={}
    ) as dog:
        assert main(["flash", "--port", dog.port, "--settings", str(paths.SETTINGS), *flags]) == 0
    assert "change speaker from transistor to amplifier" in capsys.readouterr().out


def test_flash_accepts_any_other_board_and_asks_for_its_pins(tmp_path, capsys):
    with PtyBoard(tmp_path, machine=FEATHER) as feather:
        assert main(["flash", "--port", feather.port]) == 0
        assert "Write button_pin and speaker_pin in a file" in capsys.readouterr().out
        assert (
            Settings(feather.files()[files.SETTINGS], BOARDS_BY_KEY["generic-rp2040"]).pins() == {}
        )


@pytest.mark.parametrize(
    ("twin", "sdk_name", "key", "flags"),
    [
        ("pico", "waveshare_rp2040_zero", "rp2040-zero", ["--build", "zero"]),
        ("pico", "seeed_xiao_rp2040", "xiao-rp2040", ["--build", "xiao"]),
        ("pico", "adafruit_qtpy_rp2040", "generic-rp2040", ["--build", "simple"]),
        ("pico2", "seeed_xiao_rp2350", "generic-rp2350", []),
    ],
)
def test_uf2_knows_the_board_and_the_build(
    tmp_path, monkeypatch, capsys, twin, sdk_name, key, flags
):
    monkeypatch.chdir(tmp_path)
    name = f"{sdk_name.upper()}-20260406-v1.28.0.uf2"
    (tmp_path / name).write_bytes(download(twin, calls_itself=sdk_name))
    assert main(["uf2", *flags]) == 0
    found = read_files(drag_onto(twin, f"mother-dog-{key}.uf2")[drive(twin).start :])
    assert ("name her pins" in capsys.readouterr().out) == (not flags)
    if flags:
        assert found[files.SETTINGS] == builds.find(flags[1]).settings.read_bytes()


@pytest.mark.parametrize(
    ("build", "machine", "board", "advice"),
    [
        (
            "simple",
            None,
            "pico",
            "from GP16 (pin 21) through its resistor to the transistor's base",
        ),
        ("simple-i2s", None, "pico", "from GP18 (pin 24) to BCLK, from GP19 (pin 25) to LRC"),
        ("zero", ZERO, "rp2040-zero", "from GP14 through its resistor"),
    ],
)
def test_doctor_plays_each_stage_and_names_its_wires(
    tmp_path, monkeypatch, capsys, build, machine, board, advice
):
    monkeypatch.setattr("sys.stdin", io.StringIO("n\n"))
    flash = flash_holding(gather(build=build).on_a_new_board(BOARDS_BY_KEY[board]))
    options = {"machine": machine} if machine else {}
    with PtyBoard(tmp_path, flash, quirks={"board": board}, setup=PRESSING, **options) as dog:
        assert main(["doctor", "--port", dog.port]) == 1
        assert dog.events().count("bark") == 1
    said, complaint = capsys.readouterr()
    assert advice in said and "hidden by USB, which gives 4." in said
    assert complaint.strip().endswith("see the faults above: Speaker.")
