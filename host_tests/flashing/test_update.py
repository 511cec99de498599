"""Updates through the real mpremote, to a real MicroPython with a real littlefs."""

import random

import pytest
import serial

from flashing.pty_board import PtyBoard, flash_holding, read_files
from motherdog import files
from motherdog.bones.calibration import FILE as CALIBRATION
from motherdog.bones.referee import FILE as GAME
from motherdog_tools.flashing.board import Unplugged, connect
from motherdog_tools.flashing.board_files import STAGING
from motherdog_tools.flashing.update import update
from motherdog_tools.host.errors import BadInput, CheckFailed
from motherdog_tools.image.assembly import MAIN, Family
from motherdog_tools.image.contents import Contents, our_files
from motherdog_tools.image.settings_file import SettingsFile
from motherdog_tools.image.shipped import MAIN_AS_SHIPPED

LIB = files.PACKAGE
INIT = {f"{LIB}/__init__.mpy": our_files()[f"{LIB}/__init__.mpy"]}
SOUND = random.Random(1).randbytes(9000)  # more than one piece
FAMILY = {
    files.SETTINGS: b"format = 1\r\nvolume = 2\r\n",
    f"{files.VOICE}/bark1.woof": b"our own Rex",
    files.VOLUME: b"3",
    CALIBRATION: b"red",
    GAME: b"polly",
    files.FAULTS: b"none",
    "/lib/ssd1306.py": b"somebody's library",
}


def small_dog(main, **others):
    named = {f"{LIB}/{name.replace('_', '.')}": data for name, data in others.items()}
    return {**INIT, **named, MAIN: main, MAIN_AS_SHIPPED: main}


OLD = small_dog(b"'old'", roll_mpy=b"old roll", gone_mpy=b"dropped since")
NEW = small_dog(b"'new'", roll_mpy=b"new roll", **{"sounds/bark1_woof": SOUND})


def flash(pico, contents=None):
    news = []
    with connect(pico.port) as board:
        return update(board, contents or Contents(NEW), news.append), news


def test_an_update_keeps_the_familys_files_and_drops_our_stale_ones(tmp_path):
    with PtyBoard(tmp_path, flash_holding(OLD | FAMILY)) as pico:
        plan, news = flash(pico)
        assert pico.files() == NEW | FAMILY
    assert plan.removals == [f"{LIB}/gone.mpy"]
    assert news == []


def test_only_changed_files_are_copied(tmp_path):
    with PtyBoard(tmp_path, flash_holding(NEW | FAMILY)) as pico:
        assert flash(pico)[0].copies == {}
        assert list(pico.flash_writes()) == []
        pico.received = 0
        plan, _ = flash(pico, Contents(NEW | {f"{LIB}/roll.mpy": b"mended"}))
        assert list(plan.copies) == [f"{LIB}/roll.mpy"]
        assert pico.received < len(SOUND)


def test_somebody_elses_main_is_stopped_and_backed_up(tmp_path):
    blink = b"import time\nwhile True:\n    time.sleep(0.01)\n"
    theirs = {MAIN: blink, "/main.py.bak": b"an earlier one"}
    with PtyBoard(tmp_path, flash_holding(theirs | FAMILY)) as pico:
        _, news = flash(pico)
        backups = {"/main.py.bak": b"an earlier one", "/main.py.bak2": blink}
        assert pico.files() == NEW | FAMILY | backups
    assert news == ["Keeping the board's main.py as main.py.bak2."]


def test_a_boot_py_is_kept_and_mentioned(tmp_path):
    with PtyBoard(tmp_path, flash_holding({"/boot.py": b"pass"})) as pico:
        assert "boot.py" in flash(pico)[1][0]
        assert pico.files()["/boot.py"] == b"pass"


def test_files_where_our_folders_go_are_cleared_away(tmp_path):
    for number, path in enumerate(("/lib", LIB, f"{LIB}/sounds")):
        with PtyBoard(tmp_path / str(number), flash_holding({path: b"?"})) as pico:
            flash(pico)
            assert pico.files().items() >= NEW.items()


def test_a_power_cut_at_any_flash_write_is_repaired_by_the_same_command(tmp_path):
    theirs = OLD | FAMILY | {MAIN: b"'edited'", f"{LIB}/roll.py": b"from mip"}
    voice = {f"{files.VOICE}/bark2.woof": b"a new voice"}
    contents = Contents(NEW, Family(SettingsFile("mine", b"format = 1\n"), voice, b"PARTS = []\n"))
    image = bytearray(flash_holding(theirs, blocks=96))
    with PtyBoard(tmp_path / "whole", bytes(image)) as pico:
        flash(pico, contents)
        finished = pico.files()
        writes = list(pico.flash_writes())
    assert finished["/main.py.bak"] == b"'edited'"
    assert finished["/settings.txt.bak"] == FAMILY[files.SETTINGS]

    cuts = {}  # one flash image for each different set of files that a cut can leave
    for address, data in writes:
        for part in (data[: len(data) // 2], data):
            image[address : address + len(part)] = part
            cuts.setdefault(frozenset(read_files(image).items()), bytes(image))
    assert len(cuts) > 15

    for number, (left, cut) in enumerate(cuts.items()):
        in_use = {path: data for path, data in left if not path.startswith(STAGING)}
        with PtyBoard(tmp_path / str(number), cut) as pico:
            flash(pico, contents)
            assert pico.files() == finished
            # The old dog is touched only once the new one has wholly arrived.
            assert in_use == theirs or pico.received < len(SOUND)


@pytest.mark.parametrize("sent", [2, 60, 1500, 5000, 13000])
def test_a_pulled_cable_is_reported_and_leaves_the_old_dog_whole(tmp_path, sent):
    with PtyBoard(tmp_path, flash_holding(OLD | FAMILY), pull_after=sent) as pico:
        with pytest.raises(Unplugged, match="run the same command"):
            flash(pico)
        assert pico.files().items() >= (OLD | FAMILY).items()


def test_an_update_that_was_given_up_resumes_without_copying_again(tmp_path):
    def give_up(_):
        raise KeyboardInterrupt

    with PtyBoard(tmp_path, flash_holding(FAMILY | {MAIN: b"'theirs'"})) as pico:
        with pytest.raises(KeyboardInterrupt), connect(pico.port) as board:
            update(board, Contents(NEW), give_up)
        first_try = pico.received
        flash(pico)
        assert pico.received - first_try < len(SOUND)
        assert pico.files() == NEW | FAMILY | {"/main.py.bak": b"'theirs'"}


def test_a_board_that_her_cells_kept_in_the_middle_of_a_transfer_is_reached_again(tmp_path):
    with PtyBoard(tmp_path, flash_holding(OLD | FAMILY)) as pico:
        with serial.Serial(pico.port) as cable:
            pico.wait_for(b">>> ")
            cable.write(b"\x01\x05A\x01file.write(unpack(b'half a pie")
            pico.wait_for(b"R\x01")
        flash(pico)
        assert pico.files() == NEW | FAMILY


def test_a_full_flash_names_what_fills_it_and_changes_nothing(tmp_path):
    crowded = OLD | FAMILY | {"/logs/weather.csv": bytes(300 * 1024)}
    with PtyBoard(tmp_path, flash_holding(crowded, blocks=96)) as pico:
        with pytest.raises(BadInput, match=r"too full.*logs \(300 KB\).*mpremote rm"):
            flash(pico)
        assert pico.files() == crowded


def test_a_flash_that_fills_up_on_the_way_says_so_too(tmp_path):
    roomy = "import os\nos.statvfs = lambda path: (4096, 4096, 999, 999)"
    with PtyBoard(tmp_path, flash_holding(OLD, blocks=8), setup=roomy) as pico:
        with pytest.raises(BadInput, match="flash is full"):
            flash(pico)
        assert pico.files().items() >= OLD.items()


def test_a_file_that_arrives_damaged_is_never_put_in_place(tmp_path):
    garbling = (
        "import builtins\n"
        "real = bytes\n"
        "builtins.bytes = lambda data: real(data).replace(b'new roll', b'new r0ll')"
    )
    with PtyBoard(tmp_path, flash_holding(OLD), setup=garbling) as pico:
        with pytest.raises(CheckFailed, match=r"roll\.mpy arrived damaged"):
            flash(pico)
        assert pico.files().items() >= OLD.items()


def test_bytecode_that_the_board_cannot_load_is_refused(tmp_path):
    future = Contents(NEW | {f"{LIB}/__init__.mpy": b"M\x07\x00\x1f"})
    with PtyBoard(tmp_path) as pico:
        with pytest.raises(BadInput, match=r'pip install "mpy-cross==1\.27\.\*"'):
            flash(pico, future)
        assert pico.files() == {}


def test_the_whole_dog_arrives_through_half_a_pico_ws_heap(tmp_path):
    with PtyBoard(tmp_path, heap_kb=95) as pico:
        flash(pico, Contents(our_files()))
        assert pico.files().items() >= our_files().items()
