"""Every command agrees on how much fits."""

from pathlib import Path

import pytest

from flashing.pty_board import PtyBoard, flash_holding, read_files
from flashing.sample_uf2 import download, drive
from flashing.uf2.test_merge import DOG, drag_onto
from motherdog_tools.cli import main
from motherdog_tools.flashing import archive
from motherdog_tools.flashing.board import connect
from motherdog_tools.flashing.update import update
from motherdog_tools.host import paths
from motherdog_tools.image import room
from motherdog_tools.image.contents import LOADER, Contents
from motherdog_tools.image.shipped import LISTING, PACK_SUFFIX

PICO_W = {"machine": "Raspberry Pi Pico W with RP2040", "quirks": {"board": "pico-w"}}
BLOCKS = 848 // 4
CUE = (paths.SOUNDS / "pip.woof").read_bytes()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.uf2").write_bytes(download("pico_w"))


def voice(cues):
    Path(str(cues)).mkdir()
    for number in range(cues):
        Path(str(cues), f"own_{number}.woof").write_bytes(CUE)
    return ["--voice", str(cues)]


def most_cues():
    sizes = {path: len(data) for path, data in DOG.items()} | {"/voice/empty": 0}
    return -room.lacking_kib(sizes, 4096 * BLOCKS) // 4 // room.blocks([len(CUE)])


@pytest.mark.parametrize(("extra", "status"), [(0, 0), (1, 2)])
def test_uf2_flash_and_sim_draw_the_same_line(capsys, extra, status):
    flags = voice(most_cues() + extra)
    assert main(["uf2", "in.uf2", *flags]) == status
    assert main(["sim", "--board", "pico-w", "--presses", "1", *flags]) == status
    with PtyBoard("pico", flash_holding({}, BLOCKS), **PICO_W) as pico:
        assert main(["flash", "--port", pico.port, *flags]) == status
        assert bool(pico.files()) == (status == 0)


def test_the_fullest_board_can_be_updated_and_its_backup_restored(capsys):
    assert main(["uf2", "in.uf2", "--out", "full.uf2", *voice(most_cues())]) == 0
    full = drag_onto("pico_w", "full.uf2")[drive("pico_w").start :]
    # The next release changes all of her code, and is a block larger.
    (pack,) = [path for path in DOG if path.endswith(PACK_SUFFIX)]
    newer = {path: data for path, data in DOG.items() if path != pack}
    newer |= {path: DOG[path] + b" " for path in (LOADER, LISTING)}
    newer |= {f"/lib/motherdog/new{PACK_SUFFIX}": DOG[pack] + bytes(room.BLOCK_BYTES)}
    with PtyBoard("full", full, **PICO_W) as pico:
        assert main(["backup", "--port", pico.port, "--out", "rex.zip"]) == 0
        with connect(pico.port) as board:
            update(board, Contents(newer), print)
    with PtyBoard("new", flash_holding(DOG, BLOCKS), **PICO_W) as pico:
        assert main(["restore", "rex.zip", "--port", pico.port]) == 0
        assert pico.files() == read_files(full)
    assert "short of room" not in capsys.readouterr().out


def test_a_backup_that_breaks_the_rule_still_goes_back_if_it_can(capsys):
    saved = {f"/voice/own_{number}.woof": CUE for number in range(most_cues() + 3)}
    archive.write(Path("rex.zip"), saved, "Pico W")
    with PtyBoard("pico", flash_holding(DOG, BLOCKS), **PICO_W) as pico:
        assert main(["restore", "rex.zip", "--port", pico.port]) == 0
        assert pico.files() == DOG | saved
        assert main(["flash", "--port", pico.port]) == 0
    assert "short of room" in capsys.readouterr().out


def test_the_room_for_her_code_holds_it_twice():
    code = [len(data) for path, data in DOG.items() if room.is_code(path)]
    assert 2 * room.blocks(code) <= room.CODE_BLOCKS
