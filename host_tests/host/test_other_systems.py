"""Windows and macOS, as far as stand-ins can show them. test_ports.py has their serial ports."""

import errno
import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from motherdog_tools import cli
from motherdog_tools.flashing import board, ports
from motherdog_tools.host import errors, micropython, npm, userfiles
from motherdog_tools.host.errors import BadInput
from motherdog_tools.image.assembly import flash_image
from motherdog_tools.sim import live
from motherdog_tools.sim.arguments import check_outputs
from motherdog_tools.sim.output import player
from motherdog_tools.virtual.toy import Toy

# Runs commands as if the parts of Python that only Unix has were missing.
WITHOUT_UNIX = """
import os, signal, sys, warnings
import serial.tools.list_ports, mpremote.transport_serial  # they choose their own back ends
from motherdog_tools.cli import main
sys.modules.update(dict.fromkeys(["termios", "tty", "pty", "fcntl", "resource", "pwd", "grp"]))
del os.fork, os.symlink, os.killpg, signal.SIGALRM, signal.SIGPIPE, signal.SIGKILL, signal.alarm
warnings.filterwarnings("error", category=EncodingWarning, module="motherdog")
print([main(line.split("|")) for line in sys.argv[1:]])
"""


@pytest.fixture
def system(monkeypatch):
    """Only our own modules are told, because the libraries must go on working."""

    def become(platform):
        for module in (errors, live, micropython, npm, player, ports, userfiles):
            monkeypatch.setattr(
                module, "sys", Mock(wraps=sys, platform=platform, stderr=sys.stderr)
            )
        monkeypatch.setitem(sys.modules, "sounddevice", None)

    return become


def test_commands_need_nothing_of_unix_and_no_default_encoding(tmp_path):
    (tmp_path / "Łapa 1.txt").write_text("1s press\r\n5s expect rolls 1 # ż\r\n", "utf-16")
    commands = [
        "sim|Łapa 1.txt|--wav|Łapa.wav|--vcd|Łapa.vcd|--junit|Łapa.xml",
        "play|diggity|--games|50|--json",
        "flash|--port|COM9",
    ]
    done = subprocess.run(
        [sys.executable, "-X", "warn_default_encoding", "-c", WITHOUT_UNIX, *commands],
        cwd=tmp_path,
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "cp437"},
    )
    assert done.stdout.splitlines()[-1:] == [b"[0, 0, 2]"], done.stderr
    assert b"there is no port COM9" in done.stderr


def test_paths_as_windows_shells_pass_them(system, monkeypatch, tmp_path, capsys):
    typed = ["~\\rex.m4a", "~", "~rex", '.\\my dog"']
    assert userfiles.as_meant(typed) == typed
    system("win32")
    monkeypatch.setenv("HOME", str(tmp_path))
    assert userfiles.as_meant(typed) == [f"{tmp_path}\\rex.m4a", str(tmp_path), "~rex", ".\\my dog"]
    monkeypatch.setattr(sys, "argv", ["mother-dog", "sim", "--presses", "1", "--wav", "~/a.wav"])
    assert cli.main() == 0 and (tmp_path / "a.wav").exists()


@pytest.mark.parametrize("locked_tries", [2, 99])
def test_windows_will_not_replace_a_file_that_is_open(system, monkeypatch, tmp_path, locked_tries):
    system("win32")
    path, replace, waits = tmp_path / "rules.pdf", Path.replace, []
    path.write_bytes(b"old")

    def replace_unless_locked(draft, target):
        if len(waits) < locked_tries:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(draft, target)

    monkeypatch.setattr(Path, "replace", replace_unless_locked)
    monkeypatch.setattr("time.sleep", waits.append)
    try:
        with userfiles.replacing(path) as draft:
            draft.write_bytes(b"new")
    except BadInput as error:
        assert "Close any program that has the file open" in str(error)
    assert [p.read_bytes() for p in tmp_path.iterdir()] == [b"new" if locked_tries == 2 else b"old"]


@pytest.mark.parametrize(
    ("platform", "number", "name", "fix"),
    [
        ("darwin", errno.EPERM, "rex.m4a", "Privacy & Security"),
        ("win32", errno.EACCES, "rex.m4a", "Close any program"),
        ("win32", errno.EACCES, "", "not a folder"),
    ],
)
def test_a_file_that_may_not_be_read(system, monkeypatch, tmp_path, platform, number, name, fix):
    system(platform)
    monkeypatch.setattr(Path, "open", Mock(side_effect=PermissionError(number, "Denied")))
    with pytest.raises(BadInput, match=fix):
        userfiles.read_bytes(tmp_path / name, "recording", 100)


def test_an_input_is_not_overwritten_under_its_name_in_another_case(tmp_path):
    (tmp_path / "game.txt").touch()
    os.link(tmp_path / "game.txt", tmp_path / "Game.TXT")  # two names, as on macOS
    with pytest.raises(BadInput, match="named twice"):
        check_outputs([tmp_path / "Game.TXT"], [tmp_path / "game.txt"])


@pytest.mark.parametrize("port", ["COM12", "com12", "COM12:", "\\\\.\\COM12"])
def test_each_spelling_of_a_windows_port(system, monkeypatch, port):
    system("win32")
    monkeypatch.setattr("serial.serial_for_url", opened := Mock(side_effect=KeyboardInterrupt))
    with pytest.raises(KeyboardInterrupt), board.connect(port):
        pass
    assert opened.call_args.args == ("COM12",)
    with pytest.raises(BadInput, match="such as COM3"), board.connect("E:\\"):
        pass


def test_live_on_windows_barks_aloud_and_ignores_the_arrow_keys(system, monkeypatch, capsys):
    system("win32")
    keys = ["\xe0", "H", "\xe0", "Q", " ", *[""] * 300, " ", *[""] * 300, "q"]
    ticks, sizes = [], []

    def pressed():
        return keys[0] or keys.pop(0)

    def play_sound(path, flags):
        sizes.append((os.path.getsize(path), flags))
        if len(sizes) == 2:
            raise RuntimeError("Failed to play sound")

    clock = SimpleNamespace(sleep=ticks.append, monotonic=lambda: sum(ticks) + 1 * bool(ticks))
    monkeypatch.setattr(live, "time", clock)
    monkeypatch.setitem(sys.modules, "msvcrt", Mock(kbhit=pressed, getwch=lambda: keys.pop(0)))
    monkeypatch.setitem(
        sys.modules, "winsound", Mock(PlaySound=play_sound, SND_FILENAME=0x20000, SND_ASYNC=1)
    )
    live.play_live(Toy(flash_image(), 1))
    said = capsys.readouterr().out
    assert (keys, len(re.findall(r"\* Woof!", said))) == ([], 2)
    assert [(size > 5000, flags) for size, flags in sizes] == [(True, 0x20001)] * 2
    assert said.count("The sound device failed") == 1


def test_macos_plays_through_afplay(system, monkeypatch, tmp_path):
    system("darwin")
    (tmp_path / "afplay").touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(subprocess, "Popen", started := Mock())
    assert player.find_player()(Path("0.wav"))
    assert started.call_args.args == ([str(tmp_path / "afplay"), Path("0.wav")],)


def test_windows_is_told_that_it_cannot_use_micropython(system):
    system("win32")
    with pytest.raises(BadInput, match="WSL"):
        micropython.find.__wrapped__()


def test_windows_runs_npms_batch_file(system, monkeypatch, tmp_path):
    system("win32")
    for name in ("npm", "npm.cmd"):
        (tmp_path / name).write_text(f"#!/bin/sh\necho I am {name} >&2")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BadInput, match=r"I am npm\.cmd"):
        npm.Package("it", "it@1", "", tmp_path / "none.tgz", "go on").files()
