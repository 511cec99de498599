"""Merged files are read back by uf2utils, and their files by MicroPython's own littlefs."""

import hashlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from uf2utils.file import UF2File

from flashing import sample_uf2
from flashing.boot_rom import drag
from flashing.pty_board import PtyBoard, flash_holding, mount, read_files
from flashing.sample_uf2 import ABSOLUTE_BLOCK, BOARDS, FLASH, RP2350, download, drive
from motherdog import files
from motherdog_tools.cli import main
from motherdog_tools.flashing.board import connect
from motherdog_tools.flashing.uf2.merge import merge, read_micropython
from motherdog_tools.host.errors import BadInput
from motherdog_tools.image.contents import gather
from motherdog_tools.image.voice import read_voice

DOG = gather().on_a_new_board()


@pytest.fixture(autouse=True)
def downloads(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "RPI_PICO.uf2").write_bytes(download())


def drag_onto(board, path, old_sector=bytes(4096)):
    """Return the flash that a boot ROM leaves."""
    flash = bytearray(old_sector * (drive(board).stop // 4096))
    assert {block.header.payload_size for block in UF2File(str(path))} == {256}
    assert drag(flash, Path(path).read_bytes(), BOARDS[board][0] == RP2350)
    return bytes(flash)


@pytest.mark.parametrize("board", BOARDS)
def test_each_board_gets_micropython_and_the_dog(tmp_path, board, capsys):
    (tmp_path / "download.uf2").write_bytes(download(board))
    assert main(["uf2", "download.uf2"]) == 0
    assert "replaces ALL the files" in capsys.readouterr().out
    merged = tmp_path / f"mother-dog-{board.replace('_', '-')}.uf2"
    assert merged.read_bytes().startswith(ABSOLUTE_BLOCK) == (BOARDS[board][0] == RP2350)

    flash = drag_onto(board, merged)
    assert flash.startswith(sample_uf2.program(board))
    with PtyBoard(tmp_path / "pico", flash[drive(board).start :]) as pico, connect(pico.port) as b:
        b.run("from hashlib import sha256")
        hashes = b.value(f"[sha256(open(path, 'rb').read()).digest() for path in {list(DOG)}]")
    assert hashes == [hashlib.sha256(data).digest() for data in DOG.values()]


def test_nothing_of_a_used_picos_files_comes_back(tmp_path):
    assert main(["uf2"]) == 0
    used = bytearray(flash_holding({}))
    fs = mount(used)
    for _ in range(100):  # until its folder's revision is well ahead of a new one's
        with fs.open("/old.py", "wb") as file:
            file.write(b"old")
    flash = drag_onto("pico", tmp_path / "mother-dog-pico.uf2", old_sector=bytes(used[:4096]))
    assert read_files(flash[drive("pico").start :]) == DOG


def test_settings_and_a_voice_go_in_and_a_merged_file_can_be_merged_again(tmp_path):
    (tmp_path / "mine.txt").write_bytes(b"format = 1\n# mine\n")
    assert main(["uf2", "--voice", "big", "--settings", "mine.txt", "--out", "big.uf2"]) == 0
    found = read_files(drag_onto("pico", "big.uf2")[drive("pico").start :])
    assert b"# mine" in found[files.SETTINGS]
    assert found[f"{files.VOICE}/bark1.woof"] == read_voice("big")["bark1.woof"]

    assert main(["uf2", "big.uf2", "--out", "again.uf2"]) == main(["uf2"]) == 0
    assert (tmp_path / "again.uf2").read_bytes() == (tmp_path / "mother-dog-pico.uf2").read_bytes()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a UF2"),
        (b"<!doctype html>", "not a UF2"),
        (download()[:-100], "cut short"),
        (download()[:-512], "cut short"),
        (ABSOLUTE_BLOCK, "cut short"),
        (download()[:600] + bytes(500) + download()[1100:], "damaged"),
        (download() + download("pico2")[512:], "more than one kind of chip"),
        (download(family=0x55114460), "not for a Pico"),
        (download(name="blink"), "not MicroPython"),
        (download("pico2_w", version="v1.25.0"), "download/RPI_PICO2_W/"),
        (download(version="v9.1.0"), "mpy-cross==9.1.*"),
        (bytes(9_000_001), "the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_refused_and_nothing_is_written(tmp_path, capsys, data, cause):
    (tmp_path / "RPI_PICO.uf2").write_bytes(data)
    assert main(["uf2"]) == 2
    assert cause in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["RPI_PICO.uf2"]


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("damaged") / "download.uf2"


@given(
    at=st.integers(0, 40) | st.integers(0x2EC + 8, 0x30C) | st.integers(0x2020, 0x20C0),
    byte=st.integers(0, 255),
)
def test_a_damaged_header_is_refused_or_still_gives_a_file_system_in_flash(scratch, at, byte):
    data = bytearray(download())
    data[at] = byte
    scratch.write_bytes(data)
    try:
        found = read_micropython(scratch).drive
    except BadInput:
        return
    assert FLASH < found.start < found.stop <= FLASH + 16 * 1024 * 1024


def test_the_download_is_never_overwritten(tmp_path):
    assert main(["uf2", "RPI_PICO.uf2", "--out", str(tmp_path / "RPI_PICO.uf2")]) == 2
    assert (tmp_path / "RPI_PICO.uf2").read_bytes() == download()


def test_no_download_or_two_must_be_sorted_out_by_the_user(tmp_path, capsys):
    (tmp_path / "RPI_PICO2 (1).uf2").write_bytes(download("pico2"))
    assert main(["uf2"]) == 2
    assert '"RPI_PICO.uf2", "RPI_PICO2 (1).uf2"' in capsys.readouterr().err
    for path in tmp_path.glob("*.uf2"):
        path.unlink()
    assert main(["uf2"]) == 2
    assert "micropython.org/download" in capsys.readouterr().err


def test_files_that_do_not_fit_are_refused(tmp_path):
    with pytest.raises(BadInput, match="do not fit"):
        merge(read_micropython(tmp_path / "RPI_PICO.uf2"), {"/huge": bytes(1500 * 1024)})
