"""A board with its owner's programs on it. Only proven damage may lead to advice that wipes it."""

from pathlib import Path

import pytest

from flashing.pty_board import PtyBoard, dog_flash, flash_holding
from motherdog_tools.cli import main
from motherdog_tools.flashing import archive

COMMANDS = [["backup", "--out", "rex.zip"], ["flash", "--voice", "big"]]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", COMMANDS, ids=lambda words: words[0])
@pytest.mark.parametrize(("line", "gap_s"), [(b"21.5 C", 0.15), (b"42", 0.002)])
def test_a_thread_that_prints_is_named_or_does_no_harm(capsys, clock, command, line, gap_s):
    clock.hurries_reads_up_to_s = 60
    flash = dog_flash({"/log.bin": bytes(60_000)})
    with PtyBoard("pico", flash, quirks={}, chatter=(line, gap_s)) as pico:
        status = main([*command, "--port", pico.port])
    if status:
        assert "a program on the Pico keeps printing" in capsys.readouterr().err
    elif command[0] == "backup":
        assert archive.read(Path("rex.zip"))["/log.bin"] == bytes(60_000)


@pytest.mark.parametrize("command", COMMANDS, ids=lambda words: words[0])
def test_files_named_like_micropythons_modules_do_not_get_in_the_way(command):
    theirs = dict.fromkeys(("/hashlib.py", "/lib/binascii.py", "/io.py"), b"mine = True")
    with PtyBoard("pico", dog_flash(theirs), quirks={}) as pico:
        assert main([*command, "--port", pico.port]) == 0
        assert pico.files().items() >= theirs.items()


@pytest.mark.parametrize("command", COMMANDS, ids=lambda words: words[0])
@pytest.mark.parametrize("error", ["MemoryError", "OSError(5)"])
def test_another_error_is_no_reason_to_wipe_a_board_or_blame_its_cable(capsys, command, error):
    failing = f"import builtins\ndef fail(*_): raise {error}\nbuiltins.open = fail"
    with PtyBoard("pico", flash_holding({"/extras.py": b""}), setup=failing) as pico:
        assert main([*command, "--port", pico.port]) == 1
    said = capsys.readouterr().err
    assert error.partition("(")[0] in said
    assert "uf2" not in said and "cable" not in said


@pytest.mark.parametrize("command", COMMANDS, ids=lambda words: words[0])
def test_a_file_that_littlefs_calls_corrupt_is_named(capsys, command):
    flash = bytearray(flash_holding({"/voice/bark1.woof": bytes(10_000) + b"the end"}))
    last = flash.index(b"the end") // 4096 * 4096  # this sector points to the file's others
    flash[last : last + 4096] = b"\xff" * 4096
    with PtyBoard("pico", bytes(flash)) as pico:
        assert main([*command, "--port", pico.port]) == 1
    assert "is damaged (`OSError: /voice/bark1.woof" in capsys.readouterr().err
