"""One changed setting never changes her wiring."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flashing.pty_board import PtyBoard, dog_flash, flash_holding
from flashing.sample_uf2 import download
from flashing.test_flash import DOG
from motherdog import files
from motherdog.boards import PICO
from motherdog.settings import Settings
from motherdog_tools.cli import main
from motherdog_tools.flashing import archive, wiring
from motherdog_tools.flashing.board_files import staged_name
from motherdog_tools.image import builds
from motherdog_tools.virtual.toy import BOARDS_BY_KEY

SIMPLE = builds.find("simple").settings.read_bytes()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def change(pico, text, *flags, status=0):
    Path("mine.txt").write_text(text)
    assert main(["flash", "--port", pico.port, "--settings", "mine.txt", *flags]) == status
    return Settings(pico.files()[files.SETTINGS]).values


def test_change_after_change_keeps_the_wiring_and_says_what_else_goes(capsys):
    simple = Settings(SIMPLE).values
    with PtyBoard("pico", dog_flash({files.SETTINGS: SIMPLE}), quirks={}) as pico:
        assert change(pico, "volume = 3") == simple | {"volume": 3}
        assert "Note" not in capsys.readouterr().out
        # The full toy has its LED on this pin, and she has none.
        assert change(pico, "button_pin = 15") == simple | {"button_pin": 15}
        said = capsys.readouterr().out
        assert "button_pin from 2 to 15" in said and "defaults: volume from 3 to 4" in said
        assert change(pico, "pace_ms = 600") == simple | {"button_pin": 15, "pace_ms": 600}
        assert change(pico, "led_pin = 15", status=2)["button_pin"] == 15
        assert change(pico, "volume = 2", "--build", "simple") == simple | {"volume": 2}
        assert "button_pin from 15 to 2" in capsys.readouterr().out


def test_the_good_lines_of_a_file_with_bad_ones_are_kept(capsys):
    old = b"speaker = transistor\nhold_pin = nnoe\nwag\n"
    with PtyBoard("pico", dog_flash({files.SETTINGS: old}), quirks={}) as pico:
        assert change(pico, "volume = 3") == Settings(old).values | {"volume": 3}
        assert Settings(pico.files()[files.SETTINGS]).problems == []
    assert "not kept: line 2: hold_pin cannot be 'nnoe'" in capsys.readouterr().out


def test_a_power_cut_between_the_old_file_and_the_new_loses_no_wiring():
    cut = {path: data for path, data in DOG.items() if path != files.SETTINGS}
    cut[staged_name(files.SETTINGS)] = wiring.keep(SIMPLE, b"volume = 3", PICO)
    with PtyBoard("pico", flash_holding(cut), quirks={}) as pico:
        assert change(pico, "volume = 3") == Settings(SIMPLE).values | {"volume": 3}


@settings(max_examples=40, derandomize=True)
@given(
    st.sampled_from(builds.names()),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be"]),
    st.sampled_from(["", "\n", "\r\n", "\r", "  # no new line"]),
)
def test_every_builds_wiring_is_kept_however_the_file_was_saved(name, encoding, ending):
    build = builds.find(name)
    old, board = build.settings.read_bytes(), BOARDS_BY_KEY[build.boards[0]]
    text = "\ufeff" * encoding.endswith("be") + "volume = 3" + ending
    new = wiring.keep(old, text.encode(encoding), board)
    assert new.decode(encoding).startswith(text)
    assert Settings(new, board).values == Settings(old, board).values | {"volume": 3}
    assert wiring.keep(new, text.encode(encoding), board) == new


@pytest.mark.parametrize(
    ("saved", "speaker"), [(b"volume = 3", "transistor"), (DOG[files.SETTINGS], "amplifier")]
)
def test_restore_changes_only_the_wiring_that_the_backup_names_and_says_so(capsys, saved, speaker):
    archive.write(Path("rex.zip"), {files.SETTINGS: saved}, "Pico")
    with PtyBoard("pico", dog_flash({files.SETTINGS: SIMPLE}), quirks={}) as pico:
        assert main(["restore", "rex.zip", "--port", pico.port]) == 0
        assert Settings(pico.files()[files.SETTINGS]).speaker == speaker
    assert ("speaker from transistor" in capsys.readouterr().out) == (speaker == "amplifier")


def test_with_no_build_a_first_flash_and_uf2_say_what_they_assume(capsys):
    def assumes(*words):
        assert main(list(words)) == 0
        return "set for the full toy (--build toy): speaker = amplifier" in capsys.readouterr().out

    Path("in.uf2").write_bytes(download())
    assert assumes("uf2", "in.uf2")
    assert not assumes("uf2", "in.uf2", "--build", "toy")
    unset = {path: data for path, data in DOG.items() if path != files.SETTINGS}
    with PtyBoard("pico", flash_holding(unset), quirks={}) as pico:
        assert assumes("flash", "--port", pico.port)
        assert not assumes("flash", "--port", pico.port)
