"""A MicroPython upgrade on an A2 RP2350, played on real littlefs."""

import random

import pytest
from littlefs import LittleFSError

from flashing.pty_board import BLOCK_BYTES, PtyBoard, flash_holding, mount, read_files
from flashing.sample_uf2 import ABSOLUTE_BLOCK, download, drive
from flashing.test_update import FAMILY, LIB, NEW, OLD, flash
from flashing.uf2.test_merge import DOG, drag_onto
from motherdog_tools.cli import main
from motherdog_tools.flashing.spare_sector import DATA, FILE, TAKEN

PICO2 = "Raspberry Pi Pico2 with RP2350"
SPARE = {FILE: DATA}


def upgraded(image):
    """The boot ROM erases the last sector, and writes the UF2's first block to its last page."""
    return bytes(image[:-BLOCK_BYTES]) + b"\xff" * (BLOCK_BYTES - 256) + ABSOLUTE_BLOCK[32:288]


def fill(image, path):
    """Give every free sector to one file."""
    image, data = bytearray(image), b""
    fs = mount(image)
    while free := fs.block_count - fs.used_block_count:
        data += random.Random(free).randbytes(max(1, free - 2) * 4000 if free > 2 else 1000)
        with fs.open(path, "wb"):
            pass
        with fs.open(path, "wb") as file:
            file.write(data)
    return bytes(image)


def harmed(image):
    """Return the files that an upgrade would change, now or once the flash has filled up."""
    changed = set()
    for state in (image, fill(image, "/later")):
        after = mount(bytearray(upgraded(state)))
        for path, data in read_files(state).items():
            try:
                with after.open(path, "rb") as file:
                    changed |= {path} if file.read() != data else set()
            except LittleFSError:  # the sector held pointers to the file's others
                changed.add(path)
    return changed


def test_with_no_spare_file_an_upgrade_harms_a_real_one():
    assert harmed(flash_holding(OLD, blocks=48)) == {"/later"}


@pytest.mark.parametrize("board", ["pico2", "pico2_w"])
def test_after_uf2_only_the_spare_file_can_be_harmed(tmp_path, board):
    (tmp_path / "in.uf2").write_bytes(download(board))
    assert main(["uf2", str(tmp_path / "in.uf2"), "--out", str(tmp_path / "out.uf2")]) == 0
    image = drag_onto(board, tmp_path / "out.uf2")[drive(board).start :]
    assert read_files(image) == DOG | SPARE
    assert harmed(image) == {FILE}
    with PtyBoard(
        tmp_path / "pico", upgraded(image), machine=PICO2, quirks={"board": "pico2"}
    ) as pico:
        assert main(["flash", "--port", pico.port]) == 0
        assert list(pico.flash_writes()) == []


@pytest.mark.parametrize(
    ("stray", "blocks"), [({}, 768), (SPARE, 128), ({FILE: b""}, 128)], ids=["new", "copied", "cut"]
)
def test_after_flash_only_the_spare_file_can_be_harmed(tmp_path, stray, blocks):
    with PtyBoard(tmp_path, flash_holding(OLD | FAMILY | stray, blocks), machine=PICO2) as pico:
        assert flash(pico)[1] == []
        assert pico.files() == NEW | FAMILY | SPARE
        assert harmed(pico.flash()) == {FILE}
        assert len(list(pico.flash_writes())) < 100  # the search erases nothing


def sector_taken_by(path):
    """littlefs starts at a random sector, so write the file until it lands on the last."""
    image = bytearray(flash_holding(OLD | FAMILY, blocks=96))
    fs = mount(image)
    while not image[-BLOCK_BYTES:].startswith(b"rain"):
        with fs.open(path, "wb") as file:
            file.write(b"rain" * 500)
    assert harmed(image) == {path}
    return bytes(image)


def test_a_sector_that_a_familys_file_has_taken_is_left_alone_and_reported(tmp_path):
    with PtyBoard(tmp_path, sector_taken_by("/weather.csv"), machine=PICO2) as pico:
        assert flash(pico)[1] == [TAKEN]
        assert pico.files() == NEW | FAMILY | {"/weather.csv": b"rain" * 500}


def test_a_sector_that_the_update_frees_is_reserved(tmp_path):
    with PtyBoard(tmp_path, sector_taken_by(f"{LIB}/stale.mpy"), machine=PICO2) as pico:
        assert flash(pico)[1] == []
        assert harmed(pico.flash()) == {FILE}


def test_a_power_cut_while_reserving_harms_nothing(tmp_path):
    image = bytearray(flash_holding(NEW | FAMILY, blocks=96))
    with PtyBoard(tmp_path / "whole", bytes(image), machine=PICO2) as pico:
        flash(pico)
        writes = list(pico.flash_writes())
    assert len(writes) > 2
    for number, (address, data) in enumerate(writes):
        for part in (data[: len(data) // 2], data):
            image[address : address + len(part)] = part
            assert read_files(image).items() >= (NEW | FAMILY).items()
        with PtyBoard(tmp_path / str(number), bytes(image), machine=PICO2) as pico:
            flash(pico)
            assert harmed(pico.flash()) == {FILE}


@pytest.mark.parametrize(
    ("machine", "kept"), [(PICO2, False), ("Raspberry Pi Pico with RP2040", True)]
)
def test_flash_promises_that_an_upgrade_keeps_files_only_where_it_does(
    tmp_path, capsys, machine, kept
):
    with PtyBoard(tmp_path, machine=machine, micropython="1.25.0") as pico:
        assert main(["flash", "--port", pico.port]) == 2
    said = capsys.readouterr().err
    assert ("are kept" in said, "mother-dog backup" in said) == (kept, not kept)
