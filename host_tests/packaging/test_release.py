"""`make release`, run on two copies of the project that differ in all that should not matter."""

import hashlib
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from dev.release import downloads
from dev.release.__main__ import main
from flashing.boot_rom import drag
from flashing.pty_board import PtyBoard
from flashing.sample_uf2 import BOARDS, download, drive
from motherdog import VERSION
from motherdog_tools.cli import main as mother_dog

ROOT = Path(__file__).parents[2]
PROJECT = ("firmware", "tools", "hardware", "pyproject.toml", "README.md", "LICENSE", ".gitignore")


def release_from_a_copy(folder, dated, umask, without=(), **environment):
    for name in PROJECT:
        for path in downloads.files_in(ROOT / name).values() or [ROOT / name]:
            if path.suffix in without:
                continue
            copy = folder / path.relative_to(ROOT)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
            copy.chmod(0o666 & ~umask)
            os.utime(copy, (dated, dated))
    environment["PYTHONPATH"] = os.pathsep.join(str(folder / name) for name in PROJECT[:2])
    command = [sys.executable, "-m", "dev.release", "--tag", f"v{VERSION}"]
    subprocess.run(command, cwd=folder, env=os.environ | environment, umask=umask, check=True)
    return folder / "dist"


def contents(folder):
    return {name: path.read_bytes() for name, path in downloads.files_in(folder).items()}


def digests(folder):
    return {name: hashlib.sha256(data).hexdigest() for name, data in contents(folder).items()}


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    return release_from_a_copy(tmp_path_factory.mktemp("one"), 1.6e9, 0o022, PYTHONHASHSEED="1")


def test_another_folder_and_another_day_give_the_same_bytes_in_place_of_the_old(dist, tmp_path):
    earlier = tmp_path / "Mother's dog" / "dist"
    earlier.mkdir(parents=True)
    (earlier / "dropped.uf2").write_text("old")
    (earlier / "SHA256SUMS").write_text("0  dropped.uf2\n")
    elsewhere = {"PYTHONHASHSEED": "2", "TZ": "NZST-12", "LC_ALL": "C", "SOURCE_DATE_EPOCH": "1"}
    again = release_from_a_copy(tmp_path / "Mother's dog", 1.7e9, 0o077, **elsewhere)
    assert digests(again) == digests(dist)


def test_every_file_has_its_checksum(dist):
    lines = (dist / "SHA256SUMS").read_text().splitlines()
    sums = {name: digest for digest, name in (line.split("  ") for line in lines)}
    assert sums == {name: sum for name, sum in digests(dist).items() if name != "SHA256SUMS"}


def test_it_has_every_download_that_the_manual_and_the_notes_name(dist):
    boards = ("pico", "pico-w", "pico2", "pico2-w", "rp2040-zero", "xiao-rp2040")
    zips = ("printable-parts.zip", "carrier-board.zip")
    named = {"mother-dog.html", "built-with.txt", "SHA256SUMS", *zips}
    assert set(contents(dist)) >= named | {
        *(f"dog-only-{board}.uf2" for board in boards),
        *(f"{game}-a4.pdf" for game in ("diggity-dog", "polly-pudel")),
        f"mother_dog-{VERSION}-py3-none-any.whl",
    }
    for page in ("tools/docs/release.md", ".github/release-notes.md"):
        assert [name for name in named if name not in (ROOT / page).read_text()] == []
    for name in zips:
        folder = ROOT / downloads.ZIPS[name][0]
        with zipfile.ZipFile(dist / name) as archive:
            assert {inner: archive.read(inner) for inner in contents(folder)} == contents(folder)


def test_after_two_drags_her_compiled_firmware_is_running(dist, tmp_path, capsys):
    flash = bytearray(b"\xff" * 1024 * BOARDS["pico"][1])
    for data in (download("pico"), (dist / "dog-only-pico.uf2").read_bytes()):
        assert drag(flash, data, rp2350=False)
    with PtyBoard(tmp_path, bytes(flash[drive("pico").start :]), quirks={}) as pico:
        assert mother_dog(["doctor", "--port", pico.port, "--quick"]) == 0
    assert "No fault" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("flags", "mine", "cause"),
    [
        (["--tag", "v99.0"], None, f"Tag v{VERSION}"),
        ([], "notes.txt", "notes.txt is no part of a release"),
    ],
)
def test_a_refusal_loses_nothing(dist, tmp_path, capsys, flags, mine, cause):
    shutil.copytree(dist, tmp_path, dirs_exist_ok=True)
    if mine:
        (tmp_path / mine).write_text("mine")
    before = digests(tmp_path)
    assert main(["--out", str(tmp_path), *flags]) == 2
    assert cause in capsys.readouterr().err
    assert digests(tmp_path) == before


def test_a_release_that_fails_on_the_way_leaves_the_earlier_one(dist, tmp_path, capfd):
    shutil.copytree(dist, tmp_path / "dist")
    with pytest.raises(subprocess.CalledProcessError, match="status 2"):
        release_from_a_copy(tmp_path, 1.6e9, 0o022, without=(".stl", ".3mf"))
    assert "hardware/meshes/ has no .stl" in capfd.readouterr().err
    assert digests(tmp_path / "dist") == digests(dist)
