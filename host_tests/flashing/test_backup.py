"""`backup` and `restore`, through the real mpremote to real MicroPython and littlefs."""

import json
import random
import shutil
import zipfile
from itertools import product
from pathlib import Path

import pytest

from flashing.pty_board import PtyBoard, dog_flash, flash_holding, read_files
from flashing.test_flash import DOG, ONE_PRESS, barks
from flashing.test_spare_sector import PICO2
from motherdog import files
from motherdog_tools.cli import main
from motherdog_tools.flashing import archive, spare_sector
from motherdog_tools.flashing.backup import restore
from motherdog_tools.flashing.board import connect
from motherdog_tools.flashing.board_files import STAGING
from motherdog_tools.host.errors import BadInput
from motherdog_tools.image.assembly import MAIN, read_family
from motherdog_tools.image.shipped import digest

FROZEN = Path(__file__).with_name("format1_backup.zip")
SMALL = {
    "/settings.txt": b"format = 1\r\nvolume = 2\r\n",
    "/extras.py": b"import wag\nPARTS = []\n",
    "/lib/wag.py": b"",
    "/voice/bark1.woof": bytes(range(256)),
    "/Łukasz's tail.txt": b"3",
}
THEIRS = (
    SMALL
    | read_family(voice="big").files()
    | {
        "/volume.txt": b"format = 1\nvolume = 3\ninstead_of = 2\n",
        "/calibration.txt": b"red",
        "/game.txt": b"polly",
        "/settings.txt.bak": b"volume = 5\n",
        "/logs/2026/wags.bin": random.Random(1).randbytes(2 * 3072),
    }
)
NOT_THEIRS = {
    files.FAULTS: b"old news",
    "/draft.tmp": b"half",
    "/extras.slow": b"1234",
    f"{STAGING}/0123": b"half",
    "/voice/._bark1.woof": b"\0\5\26\7",
    spare_sector.FILE: spare_sector.DATA,
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def back_up(flash, *words, **board):
    with PtyBoard("old", flash, **board) as pico:
        return main(["backup", "--port", pico.port, *words])


def put_back(saved, flash, folder="pico"):
    with PtyBoard(folder, flash) as pico, connect(pico.port) as board:
        restore(board, saved, print)
        return pico.files(), list(pico.flash_writes())


def test_everything_of_the_familys_survives_a_wiped_board(capsys):
    assert back_up(dog_flash(THEIRS | NOT_THEIRS), "--out", "rex.zip", heap_kb=95) == 0
    assert "settings.txt.bak, voice/, volume.txt" in capsys.readouterr().out
    with zipfile.ZipFile("rex.zip") as plain:
        stored = {name[5:]: plain.read(name) for name in plain.namelist() if name != archive.INDEX}
    assert stored == THEIRS

    with PtyBoard("new", dog_flash(), quirks={}, setup=ONE_PRESS) as pico:
        assert main(["restore", "r*.zip", "--port", pico.port]) == 0
        assert barks(pico)
        found = pico.files()
    found.pop(files.FAULTS, None)
    assert found == DOG | THEIRS | {"/settings.txt.bak2": DOG[files.SETTINGS]}


def test_a_backup_writes_nothing_to_the_board_and_works_before_an_upgrade():
    with PtyBoard("pico", dog_flash(SMALL), machine=PICO2, micropython="1.24.1") as pico:
        assert main(["backup", "--port", pico.port, "--out", "rex.zip"]) == 0
        assert list(pico.flash_writes()) == []
    assert archive.read(Path("rex.zip")) == SMALL


def test_a_backup_never_overwrites_a_file(capsys):
    assert back_up(dog_flash(), "--out", "safe") == back_up(dog_flash(), "--out", "safe") == 0
    first, _ = Path("safe").iterdir()
    before = first.read_bytes()
    assert back_up(dog_flash(SMALL), "--out", str(first)) == 2
    assert "was not overwritten" in capsys.readouterr().err
    assert first.read_bytes() == before


GARBLING = (
    "import binascii, sys\n"
    "class Garbling:\n"
    "    hexlify = binascii.hexlify\n"
    "    b2a_base64 = lambda data: binascii.b2a_base64(data.replace(b'= 2', b'= 5'))\n"
    "sys.modules['binascii'] = Garbling\n"
)


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [({"pull_after": 4500}, "lost the Pico"), ({"setup": GARBLING}, "txt arrived damaged")],
    ids=["a pulled cable", "a garbled file"],
)
def test_a_backup_that_fails_leaves_no_file(tmp_path, capsys, trouble, cause):
    assert back_up(dog_flash(THEIRS), **trouble) == 1
    assert cause in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["old"]


def test_a_board_past_the_limit_is_refused(capsys):
    crowd = {f"/{n % 40}/{n}": b"" for n in range(archive.MAX_FILES)}
    assert back_up(flash_holding(crowd)) == 2
    assert "the board has more" in capsys.readouterr().err


def test_an_edited_main_is_saved_but_never_replaces_hers():
    theirs = {MAIN: b"'edited'", "/main.py.bak": b"'blink'"}
    assert back_up(dog_flash(theirs), "--out", "rex.zip") == 0
    saved = archive.read(Path("rex.zip")) | {f"{files.PACKAGE}/__init__.py": b"1 / 0"}
    found, _ = put_back(saved, dog_flash())
    aside = {"/main.py.bak.bak": b"'edited'", f"{files.PACKAGE}/__init__.py.bak": b"1 / 0"}
    assert found == DOG | {"/main.py.bak": b"'blink'"} | aside


def test_restoring_loses_nothing_mixes_no_voices_and_survives_a_power_cut():
    voice = {"/voice/bark1.woof": SMALL["/voice/bark1.woof"], "/voice/bark2.woof": b"Fifi"}
    there = {"/settings.txt": b"volume = 5", "/lib": b"a file", "/extras.py/x": b"", "/y": b"y"}
    image = bytearray(flash_holding(voice | there, blocks=48))
    finished, writes = put_back(SMALL, bytes(image))
    assert finished == SMALL | {
        "/voice.bak/bark1.woof": voice["/voice/bark1.woof"],
        "/voice.bak/bark2.woof": b"Fifi",
        "/settings.txt.bak": b"volume = 5",
        "/lib.bak": b"a file",
        "/extras.py.bak/x": b"",
        "/y": b"y",
    }
    cuts = {}
    for address, data in writes:
        for part in (data[: len(data) // 2], data):
            image[address : address + len(part)] = part
            cuts.setdefault(frozenset(read_files(image).items()), bytes(image))
    assert len(cuts) > 10
    for number, cut in enumerate(cuts.values()):
        assert put_back(SMALL, cut, str(number))[0] == finished
    assert put_back(SMALL, bytes(image), "again")[1] == []


def test_the_frozen_sample_is_restored_to_a_board_with_no_dog(capsys):
    with PtyBoard("pico") as pico:
        assert main(["restore", str(FROZEN), "--port", pico.port]) == 0
        assert pico.files() == SMALL
    assert "Run `mother-dog flash`" in capsys.readouterr().out


def test_a_backup_that_a_mac_unpacked_and_zipped_again_is_read():
    shutil.unpack_archive(FROZEN, "mac/rex")
    for name in ("__MACOSX/rex/._files", "rex/files/.DS_Store", "rex/files/settings.txt~"):
        Path("mac", name).parent.mkdir(parents=True, exist_ok=True)
        Path("mac", name).write_bytes(b"\0")
    assert archive.read(Path("mac/rex")) == SMALL
    assert archive.read(Path(shutil.make_archive("again", "zip", "mac"))) == SMALL


@pytest.mark.parametrize("top", ["", "rex\\"])
def test_a_backup_that_powershell_zipped_again_is_read(top):
    with zipfile.ZipFile(FROZEN) as made, zipfile.ZipFile("again.zip", "w") as again:
        again.writestr(f"{top}files\\voice\\", b"")
        for name in made.namelist():
            again.writestr(top + name.replace("/", "\\"), made.read(name))
    assert archive.read(Path("again.zip")) == SMALL


def index(hashes, version=1):
    return {archive.INDEX: json.dumps({"format": version, "sha256": hashes})}


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ({}, "no backup"),
        ({"holiday.jpg": ""}, "no backup"),
        ({archive.INDEX: "[" * 100_000}, "no backup"),
        (index([]), "no backup"),
        (index({}, version=2), "Update Mother Dog"),
        (index({"a": digest(b"")}), "files/a is missing"),
        (index({"a": digest(b"")}) | {"files/a": "edited"}, "files/a is damaged or edited"),
        (index({"../a": digest(b"")}) | {"files/../a": ""}, "no backup"),
        (index(dict.fromkeys(["a", "a/b"], digest(b""))) | {"files/a": "", "files/a/b": ""}, "no "),
        (index({"a": ""}) | {"files/a": bytes(archive.MAX_BYTES + 1)}, "more than fits"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_backup_is_refused_before_the_board_is_touched(capsys, entries, cause):
    with zipfile.ZipFile("bad.zip", "w", zipfile.ZIP_DEFLATED) as bad:
        for name, data in entries.items():
            bad.writestr(name, data)
    assert main(["restore", "bad.zip", "--port", "no-such-port"]) == 2
    said = capsys.readouterr().err
    assert "cannot use bad.zip" in said and cause in said


def test_a_backup_with_any_byte_changed_is_refused_or_still_right():
    whole, refused = FROZEN.read_bytes(), 0
    with open("damaged.zip", "wb", 0) as damaged:
        for at, flip in product(range(len(whole)), (0x01, 0x04, 0xFF)):
            damaged.seek(0)
            damaged.write(whole[:at] + bytes([whole[at] ^ flip]) + whole[at + 1 :])
            try:
                assert archive.read(Path("damaged.zip")) == SMALL
            except BadInput:
                refused += 1
    assert refused > len(whole)
