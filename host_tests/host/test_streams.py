"""The real command line, with its streams connected to awkward things."""

import errno
import io
import json
import os
import resource
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout

import numpy as np
import pytest
import soundfile

from flashing.pty_board import PtyBoard, dog_flash
from flashing.sample_uf2 import download
from motherdog_tools.cli import main
from motherdog_tools.host import console
from motherdog_tools.host.progress import progress

SHORT = ["play", "polly", "--games", "2"]
LONG = ["play", "diggity", "--people", "0", "--players", "4", "--seed", "1"]
FAILING = ["sim", "failing.txt"]
SHEETS = ["print", "box", "--paper", "a4"]
NO_ROOM = "mother-dog: cannot write the output: "


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    (tmp_path / "failing.txt").write_text("1s press\n9s expect rolls 5\n")


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.fixture
def full_disk(tmp_path):
    """Return options under which no file can grow, and a file to try it on."""

    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    with (tmp_path / "output").open("w") as file:
        yield {"preexec_fn": no_room, "PYTHONDONTWRITEBYTECODE": "1"}, file


def run(words, **options):
    """Options in capitals are environment variables."""
    variables = {name: options.pop(name) for name in list(options) if name.isupper()}
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    done = subprocess.run(
        [sys.executable, "-m", "motherdog_tools", *words],
        env=os.environ | variables,
        timeout=120,
        **streams | options,
    )
    return done.returncode, done.stdout, (done.stderr or b"").decode(errors="replace")


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("words", [["--help"], ["--version"], SHORT, LONG], ids=str)
def test_a_closed_pipe_is_quiet_and_a_full_disk_is_one_line(
    words, unbuffered, closed_pipe, full_disk
):
    assert run(words, stdout=closed_pipe, PYTHONUNBUFFERED=unbuffered) == (0, None, "")
    no_room, file = full_disk
    status, _, error = run(words, stdout=file, PYTHONUNBUFFERED=unbuffered, **no_room)
    assert (status, error.count("\n")) == (2, 1)
    assert error.startswith(NO_ROOM) and "Make room" in error


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(("words", "status"), [(FAILING, 1), (["woof"], 2)], ids=str)
def test_a_failure_keeps_its_status_when_nothing_can_be_printed(
    words, status, unbuffered, closed_pipe, full_disk
):
    no_room, file = full_disk
    for lost in (closed_pipe, file):
        options = no_room | {"stdout": lost, "stderr": lost, "PYTHONUNBUFFERED": unbuffered}
        assert run(words, **options)[0] == status


@pytest.mark.parametrize("closed", [(0,), (1,), (2,), (0, 1, 2)], ids=str)
def test_closed_streams_change_no_status(closed):
    def close():
        for number in closed:
            os.close(number)

    assert run(["play", "diggity"], preexec_fn=close)[::2] == (0, "")
    assert run(SHORT, preexec_fn=close)[::2] == (0, "")
    if 2 in closed:  # The message has nowhere to go, and must not end up in the JSON.
        status, said, _ = run([*FAILING, "--json"], preexec_fn=close)
        assert status == 1
        assert 1 in closed or len(json.loads(said)["rolls"]) == 1


def test_the_work_is_finished_after_the_reader_has_left(tmp_path, closed_pipe):
    assert run(["print", "box"], stdout=closed_pipe, PYTHONUNBUFFERED="1") == (0, None, "")
    assert len(list(tmp_path.glob("*.pdf"))) == 2
    with PtyBoard(tmp_path / "pico", dog_flash(), quirks={}) as pico:
        assert run(["flash", "--port", pico.port, "--voice", "big"], stdout=closed_pipe)[0] == 0
        assert "/voice/bark1.woof" in pico.files()


def test_a_game_that_nobody_sees_stops_asking(closed_pipe):
    with subprocess.Popen(["yes"], stdout=subprocess.PIPE) as endless:
        assert run(["play", "diggity"], stdin=endless.stdout, stdout=closed_pipe) == (0, None, "")


def test_keys_in_another_encoding_are_only_a_wrong_answer():
    keys = {"stdin": None, "input": b"\xff\xfe\nq\n", "PYTHONIOENCODING": "utf-8"}
    assert run(["play", "diggity"], **keys)[::2] == (0, "")


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("cp1252", "Łukasz"), ("ascii", "犬 🐕"), ("utf-8", os.fsdecode(b"caf\xe9"))],
    ids=ascii,
)
def test_any_name_can_be_printed_in_any_encoding(tmp_path, encoding, name):
    def said(*words):
        out, error = (io.TextIOWrapper(io.BytesIO(), encoding) for _ in range(2))
        with redirect_stdout(out), redirect_stderr(error):
            return main(words), error.buffer.getvalue().count(b"\n")

    try:
        (tmp_path / name).mkdir()
    except OSError:
        name = "café"  # macOS allows only UTF-8
        (tmp_path / name).mkdir()
    (tmp_path / name / "in.uf2").write_bytes(download())
    with (tmp_path / name / "in.wav").open("wb") as file:
        soundfile.write(file, 0.5 * np.sin(np.arange(8000) / 3), 22050, format="WAV")
    for words in (
        [*SHEETS, "--out", name],
        ["uf2", f"{name}/*.uf2", "--out", f"{name}/out.uf2"],
        ["sound", "import", f"{name}/*.wav", "--cue", "wag", "--out", name],
        ["sim", "--presses=1", "--voice", name, f"--wav={name}/out.wav", f"--plot={name}/out.pdf"],
    ):
        assert said(*words) == (0, 0)
    assert len(list((tmp_path / name).glob("*.pdf"))) == 2
    assert said("sim", f"{name}/none.txt") == (2, 1)


@pytest.mark.parametrize(
    "words",
    [
        [*SHEETS, "--out", "kept"],
        ["sim", "--presses", "1", "--wav", "kept/mother-dog-box-a4.pdf"],
        ["flash", "--port", "no-such-port"],  # which compiles in a temporary folder
    ],
    ids=str,
)
def test_a_full_disk_is_one_line_and_spoils_no_file(tmp_path, words, full_disk):
    old = tmp_path / "kept" / "mother-dog-box-a4.pdf"
    old.parent.mkdir()
    old.write_text("old")
    status, _, error = run(words, **full_disk[0])
    assert (status, error.count("\n")) == (2, 1)
    assert [path.read_text() for path in old.parent.iterdir()] == ["old"]


@pytest.mark.parametrize("words", [[*SHEETS, "--out"], ["page", "--out"], ["uf2"]], ids=str)
def test_a_name_that_is_too_long_is_one_line(words, capfd):
    assert (main([*words, "x" * 300]), capfd.readouterr().err.count("\n")) == (2, 1)


@pytest.mark.parametrize(("platform", "lost"), [("win32", False), ("linux", True)])
def test_an_invalid_argument_is_a_closed_pipe_on_windows_alone(monkeypatch, platform, lost):
    output = console.Output(io.StringIO())
    output.failure = OSError(errno.EINVAL, "Invalid argument")
    monkeypatch.setattr(sys, "platform", platform)
    assert bool(output.loss()) == lost


@pytest.mark.parametrize("terminal", [True, False])
def test_a_progress_bar_is_drawn_only_in_a_terminal(terminal, monkeypatch):
    monkeypatch.setattr(sys, "stderr", stream := io.StringIO())
    stream.isatty = lambda: terminal
    with progress(2, " presses") as bar:
        bar.delay = bar.mininterval = 0
        bar.update()
    assert ("1/2" in stream.getvalue()) == terminal
