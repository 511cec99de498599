"""MicroPython's UF2 and the dog's, dragged onto a board one after the other."""

import random

import pytest

from flashing import sample_uf2
from flashing.boot_rom import drag
from flashing.pty_board import flash_holding, read_files
from flashing.sample_uf2 import download, drive
from motherdog_tools.cli import main
from motherdog_tools.flashing import spare_sector
from motherdog_tools.flashing.uf2 import dog_only
from motherdog_tools.image.contents import gather

DOG = gather().on_a_new_board()
BOARDS = {board.key: board for board in dog_only.NAMED_BOARDS}
# The two small boards lay their flash out as a Pico does.
TWINS = {key: key.replace("-", "_") if key.startswith("pico") else "pico" for key in BOARDS}


def used_board(key):
    where = drive(TWINS[key])
    old = {"/main.py": b"blink", "/lib/old/x.py": b"x" * 9000, "/calibration.txt": b"old"}
    return bytearray(
        random.Random(0).randbytes(where.start) + flash_holding(old, len(where) // 4096)
    )


@pytest.mark.parametrize("key", BOARDS)
@pytest.mark.parametrize("order", [1, -1], ids=["MicroPython first", "the dog first"])
def test_two_drags_leave_micropython_and_just_her_files(key, order):
    board, twin, flash = BOARDS[key], TWINS[key], used_board(key)
    for data in [download(twin), dog_only.uf2(board, DOG)][::order]:
        assert drag(flash, data, board.rp2350)
    assert flash.startswith(sample_uf2.program(twin))
    found = read_files(flash[drive(twin).start :])
    assert (found.pop(spare_sector.FILE, None) is not None) == board.rp2350
    assert found == DOG


@pytest.mark.parametrize("key", BOARDS)
def test_it_writes_only_to_the_file_system_and_the_other_chip_ignores_it(key):
    board, before, start = BOARDS[key], used_board(key), drive(TWINS[key]).start
    flash, data = bytearray(before), dog_only.uf2(board, DOG)
    assert not drag(flash, data, not board.rp2350)
    assert flash == before
    assert drag(flash, data, board.rp2350)
    assert flash[:start] == before[:start]


@pytest.mark.parametrize("key", ["pico", "pico2"])
def test_it_is_not_taken_for_micropython(tmp_path, capsys, key):
    (tmp_path / "dog.uf2").write_bytes(dog_only.uf2(BOARDS[key], DOG))
    assert main(["uf2", str(tmp_path / "dog.uf2"), "--out", str(tmp_path / "out.uf2")]) == 2
    assert "not MicroPython" in capsys.readouterr().err
