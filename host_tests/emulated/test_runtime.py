"""All of `--runtime chip` that needs no emulator. A whole run needs a UF2: see `make emulate`."""

import struct
import sys
from types import SimpleNamespace

import pytest

from dev.emulator.run import judge_roll
from flashing.sample_uf2 import download
from motherdog.woof import FULL_LEVEL
from motherdog_tools.cli import main
from motherdog_tools.emulated import image, node
from motherdog_tools.emulated.console import Console
from motherdog_tools.emulated.limits import refusal
from motherdog_tools.flashing.uf2.uf2_format import FLASH_START, RP2350_RISCV
from motherdog_tools.sim.bench import Bench
from motherdog_tools.testing import VirtualDog
from motherdog_tools.virtual.parts.sound.ear import Sound

CHIP = "--runtime chip --uf2 a.uf2"


@pytest.fixture
def uf2(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.uf2").write_bytes(download("pico2"))
    return tmp_path / "a.uf2"


@pytest.fixture
def refused(uf2, capsys):
    def run(command):
        assert main(command.split()) == 2
        return capsys.readouterr().err

    return run


@pytest.mark.parametrize(
    ("data", "cause", "page"),
    [
        (download("pico_w"), "radio chip is not emulated", "RPI_PICO/"),
        (download("pico2_w"), "radio chip is not emulated", "RPI_PICO2/"),
        (download("pico2", family=RP2350_RISCV), "RISC-V", "RPI_PICO2/"),
        (download("pico2", version="v1.24.1"), "she needs 1.26", "RPI_PICO2/"),
        (b"<html>", "cannot use a.uf2", ""),
    ],
    ids=["Pico W", "Pico 2 W", "RISC-V", "old", "no UF2"],
)
def test_a_uf2_that_cannot_be_emulated_is_refused(refused, uf2, data, cause, page):
    uf2.write_bytes(data)
    said = refused(f"sim {CHIP}")
    assert cause in said and f"download/{page}" in said


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("sim --runtime chip", "needs --uf2 FILE"),
        ("sim --uf2 a.uf2", "Add --runtime chip"),
        ("sim --runtime chip --uf2 b.uf2", "b.uf2"),
        (f"sim {CHIP} --board pico", "is for the Pico 2, not the Pico"),
        (f"sim {CHIP} --plot a.png", "--plot"),
        (f"sim {CHIP} --life", "--life"),
        (f"fuzz {CHIP}", "too slow for fuzz"),
    ],
)
def test_flags_that_do_not_fit_are_refused(refused, command, cause):
    assert cause in refused(command)


def test_a_line_that_cannot_be_modelled_is_refused_by_name(refused, uf2):
    uf2.with_name("a.txt").write_text("1s press\n9s expect current under 2mA")
    assert "cannot model `expect current`" in refused(f"sim a.txt {CHIP}")
    assert "`a-later-verb`" in refusal([("press", 1), ("a-later-verb",)])
    assert not refusal([("press", 1), ("expect", "cue repeat", 1, None)])


def test_the_uf2_chooses_the_board(uf2):
    assert Bench(runtime="chip", uf2=uf2, build="simple").model.key == "pico2"


def test_a_missing_extra_is_named(uf2, monkeypatch):
    monkeypatch.setitem(sys.modules, "littlefs", None)
    with pytest.raises(ValueError, match=r"pip install \"\.\[emulator\]\""):
        VirtualDog(runtime="chip", uf2="a.uf2")


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for npm is a shell script")
@pytest.mark.parametrize(
    ("npm", "cause"),
    [("echo other > a.tgz", "wrong checksum"), ("echo offline >&2", "emulator (offline)")],
)
def test_a_failed_fetch_is_explained_and_not_kept(refused, tmp_path, monkeypatch, npm, cause):
    for program in ("npm", "node"):
        (tmp_path / program).write_text(f"#!/bin/sh\n{npm}\n")
        (tmp_path / program).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    for variable in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(variable, str(tmp_path))
    assert cause in refused(f"sim {CHIP}")
    assert not node.cached().exists()


def test_her_files_are_read_back_from_what_the_chip_writes(uf2):
    micropython = image.read_uf2(uf2)
    before, after = {"/a": b"1"}, {"/a": b"2", "/lib/b": bytes(9000)}
    drive = image.Drive(micropython.drive, image.pages(micropython, before))
    assert before.items() <= drive.files().items()
    for address, page in image.pages(micropython, after).items():
        drive.write(address - FLASH_START, page)
    assert after.items() <= drive.files().items()


def traceback(name, cause="KeyError: 1"):
    return f'Traceback (most recent call last):\n  File "{name}", line 2, in f\n{cause}'


@pytest.mark.parametrize(
    ("name", "cause", "caught", "crashes"),
    [
        ("extras.py", "KeyError: 1", False, [traceback("/extras.py")]),
        ("extras.py", "KeyError: 1", True, []),
        ("motherdog/dog.py", "KeyError: 1", True, [traceback("/lib/motherdog/dog.py")]),
        ("extras.py", "KeyboardInterrupt: ", False, []),
    ],
)
def test_a_traceback_is_a_crash_unless_it_was_meant(name, cause, caught, crashes):
    found, files = [], {"/extras.py": b"", "/lib/motherdog/dog.py": b""}
    console = Console(SimpleNamespace(console=[], crash=found.append, files=files), print)
    console.caught = caught
    console.write((traceback(name, cause) + "\n").replace("\n", "\r\n").encode())
    assert found == crashes


def test_the_console_keeps_half_a_line_and_leaves_out_the_prompt():
    lines, prompts = [], []
    console = Console(SimpleNamespace(console=lines), lambda _: prompts.append(len(lines)))
    for byte in 'café\r\nMicroPython v1.27.0\r\nType "help()" for more.\r\n>>> ha'.encode():
        console.write(bytes([byte]))
    assert (lines, prompts) == (["café", "ha"], [1])


LEVELS = [*range(100, 200), 7, 7, 90] * 8
FILE = struct.pack(f"<{len(LEVELS)}H", *LEVELS)
AS_I2S = b"".join(struct.pack("<2h", *[(level - FULL_LEVEL // 2) * 60] * 2) for level in LEVELS)
FIRST = (100_000, 16_000, 300, FILE)


@pytest.mark.parametrize(
    ("second", "blinks", "fault"),
    [
        ((600_000, 16_000, 300, FILE), 2, ""),
        ((600_000, 32_000, 0, AS_I2S + bytes(40)), 2, ""),
        ((600_000, 16_000, 300, FILE), 1, "the LED blinked 1 times"),
        ((600_000, 16_160, 300, FILE), 2, "the pitch is wrong"),
        ((400_000, 16_000, 300, FILE), 2, "two barks are 300 ms apart"),
        ((600_000, 16_000, 300, FILE[:-2] + b"\1\0"), 2, "not those of a bark's file"),
        ((600_000, 32_000, 0, AS_I2S[:400] + AS_I2S[404:]), 2, "not those of a bark's file"),
        ((600_000, 32_000, 0, AS_I2S[:400]), 2, "not those of a bark's file"),
    ],
)
def test_make_emulate_notices_each_fault_in_a_roll(second, blinks, fault):
    finding = judge_roll([FIRST, second], blinks, [Sound("bark", FILE, 16_000)])
    assert fault in finding.value and finding.right == (not fault)
