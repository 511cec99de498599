"""`mother-dog flash` with the real firmware, which then barks on the virtual Pico's pins."""

import subprocess
import sys
import time
from pathlib import Path

import pytest

from flashing.pty_board import PtyBoard, dog_flash, flash_holding
from motherdog import files, woof
from motherdog.settings import Settings
from motherdog_tools.cli import main
from motherdog_tools.flashing import mip
from motherdog_tools.flashing.board import connect
from motherdog_tools.host import paths
from motherdog_tools.host.errors import CheckFailed
from motherdog_tools.host.paths import package_files
from motherdog_tools.image.assembly import MAIN
from motherdog_tools.image.contents import gather
from motherdog_tools.image.voice import read_voice

ROOT = Path(__file__).parents[2]
ONE_PRESS = "if with_main: toy.hand.play(1, toy.timeline.now_us + 2_000_000)"
DOG = gather().on_a_new_board()


def barks(pico):
    """Wait for the roll that follows a start, in which the LED lights once for each bark."""
    deadline = time.monotonic() + 30
    while "led_off" not in pico.events() and time.monotonic() < deadline:
        time.sleep(0.02)
    return "bark" in pico.events()


def test_from_box_to_bark(tmp_path, capsys):
    with PtyBoard(tmp_path, quirks={}, setup=ONE_PRESS) as pico:
        assert main(["flash", "--port", pico.port]) == 0
        assert barks(pico)
        assert pico.files() == DOG
    said = capsys.readouterr().out
    assert f"{len(DOG)} copied" in said
    assert "Press her back" in said


@pytest.mark.parametrize(
    "old",
    [
        {"/main.mpy": b"compiled, so never run"},
        {f"{files.PACKAGE}/__init__.py": b"1 / 0", f"{files.PACKAGE}/roll.py": b"1 / 0"},
        {"/motherdog/__init__.py": b"1 / 0"},
        {"/motherdog.py": b"1 / 0"},
    ],
    ids=lambda old: next(iter(old)),
)
def test_the_new_firmware_runs_whatever_old_copy_lay_beside_it(tmp_path, old):
    sounds = {path: data for path, data in DOG.items() if path.endswith(woof.SUFFIX)}
    with PtyBoard(tmp_path, flash_holding(sounds | old), quirks={}, setup=ONE_PRESS) as pico:
        assert main(["flash", "--port", pico.port]) == 0
        assert barks(pico)


def test_settings_and_a_voice_are_replaced_only_when_given(tmp_path):
    mine = tmp_path / "mine.txt"
    mine.write_bytes(b"\xef\xbb\xbfVolume = 2\r\n")
    with PtyBoard(tmp_path, dog_flash(), quirks={}) as pico:
        assert main(["flash", "--port", pico.port, "--settings", str(mine), "--voice", "big"]) == 0
        assert main(["flash", "--port", pico.port]) == 0
        found = pico.files()
    assert Settings(found[files.SETTINGS]).volume == 2
    assert found["/settings.txt.bak"] == paths.SETTINGS.read_bytes()
    assert all(found[f"/voice/{name}"] == data for name, data in read_voice("big").items())


def test_extras_are_kept_by_updates_and_run_on_real_micropython(tmp_path):
    mine, lamp = tmp_path / "my tail.py", "from machine import *\nPin(10, Pin.OUT, value=1)\n"
    mine.write_bytes((lamp + "PARTS = []\n").replace("\n", "\r\n").encode("utf-16"))
    old = {files.EXTRAS: b"# edited in Thonny"}
    with PtyBoard(tmp_path, dog_flash(old), quirks={}, setup=ONE_PRESS) as pico:
        assert main(["flash", "--port", pico.port, "--extras", str(mine)]) == 0
        assert main(["flash", "--port", pico.port]) == 0
        assert barks(pico)
        assert "pin" in pico.events()
        found = pico.files()
    assert found[files.EXTRAS].decode() == lamp + "PARTS = []\n"
    assert found["/extras.py.bak"] == old[files.EXTRAS]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("PARTS = []\nclass Tail\n", "line 2"),
        ("#" * 40_000, "the limit"),
        ("\0", "not a text file"),
        ("PARTS = []\nx = 3 \u2013 1\n", "line 2: the en dash"),
    ],
    ids=["a syntax error", "too long", "binary", "a dash"],
)
def test_bad_extras_are_refused_before_the_board_is_touched(tmp_path, capsys, source, cause):
    (tmp_path / "mine.py").write_text(source)
    assert main(["flash", "--port", "no-such-port", "--extras", str(tmp_path / "mine.py")]) == 2
    assert cause in capsys.readouterr().err


def test_bad_settings_are_refused_before_the_board_is_touched(tmp_path, capsys):
    (tmp_path / "mine.txt").write_text("volume = 11")
    with PtyBoard(tmp_path) as pico:
        assert main(["flash", "--port", pico.port, "--settings", str(tmp_path / "mine.txt")]) == 2
        assert pico.received == 0
    assert "volume cannot be '11'" in capsys.readouterr().err


def test_a_dog_that_crashes_as_she_starts_is_no_success(tmp_path, capsys, clock):
    clock.hurries_reads_up_to_s = 0
    with PtyBoard(tmp_path, dog_flash()) as pico:  # this one has no pins at all
        assert main(["flash", "--port", pico.port]) == 1
    assert "she stopped as she started: `ImportError" in capsys.readouterr().err


def test_every_module_loads_from_the_pack(tmp_path):
    names = [f"motherdog/{name[:-3]}" for name in package_files() if name.endswith(".py")]
    with PtyBoard(tmp_path, dog_flash(), quirks={}) as pico, connect(pico.port) as board:
        board.forget()
        for name in names:
            board.run("import " + name.replace("/", ".").removesuffix(".__init__"))
        assert (
            board.value("__import__('os').listdir(motherdog.__path__)") == []
        )  # as Thonny would ask
        with pytest.raises(CheckFailed, match="ImportError"):
            board.run("import motherdog.cat")


def test_package_json_is_current():
    fix = "Run: python -m motherdog_tools.flashing.mip > package.json"
    assert (ROOT / "package.json").read_text() == mip.package_json(), fix


def test_mip_installs_a_dog_that_barks_and_flash_can_follow_it(tmp_path):
    with PtyBoard(tmp_path, quirks={}, setup=ONE_PRESS) as pico:
        steps = f"connect {pico.port} mip install package.json + cp firmware/main.py :main.py"
        command = [sys.executable, "-m", "mpremote", *steps.split()]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stdout[-500:] + done.stderr
        assert pico.files()[MAIN] == DOG[MAIN]
        with connect(pico.port):
            pass  # which restarts her
        assert barks(pico)

        assert main(["flash", "--port", pico.port]) == 0
        assert pico.files() == gather(source=True).on_a_new_board()
