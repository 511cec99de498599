"""Installs the project as users do, away from the checkout and with no extras.

It needs git and a package index and takes minutes, so only CI runs it.
"""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from flashing.pty_board import PtyBoard
from flashing.sample_uf2 import download
from motherdog import VERSION, files
from motherdog_tools.host.paths import package_files

ROOT = Path(__file__).parents[2]


def run(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)


def succeed(*command, cwd):
    done = run(*command, cwd=cwd)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(folder):
    # Built by way of the source archive, so that a file missing from either shows.
    succeed(sys.executable, "-m", "build", "--outdir", folder, ROOT, cwd=folder)
    return str(next(folder.glob("*.whl")))


def git_url(_folder):
    return f"git+{ROOT.as_uri()}"  # installs what is committed


@pytest.fixture(scope="module", params=[wheel, git_url])
def installed(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("somebody else's computer")
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / "bin"
    succeed(programs / "python", "-m", "pip", "install", request.param(folder), cwd=folder)
    return programs / "mother-dog"


def test_version_and_help(installed, tmp_path):
    assert succeed(installed, "--version", cwd=tmp_path) == f"mother-dog {VERSION}\n"
    for command in ([], ["sim"], ["flash"], ["uf2"], ["doctor"]):
        assert "examples:" in succeed(installed, *command, "--help", cwd=tmp_path)


def test_sim_barks(installed, tmp_path):
    flags = ("--presses", "5", "--voice", "small", "--wav", "barks.wav", "--json")
    result = json.loads(succeed(installed, "sim", *flags, cwd=tmp_path))
    assert len(result["rolls"]) == 5
    assert sum(result["rolls"]) == [event["event"] for event in result["events"]].count("bark")
    assert (tmp_path / "barks.wav").stat().st_size > 100_000


def test_flash_gives_a_running_dog_with_all_her_sounds(installed, tmp_path):
    with PtyBoard(tmp_path / "pico", quirks={}) as pico:
        said = succeed(installed, "flash", "--port", pico.port, "--voice", "big", cwd=tmp_path)
        assert "is running" in said
        assert "No fault" in succeed(
            installed, "doctor", "--port", pico.port, "--quick", cwd=tmp_path
        )
        flashed = set(pico.files())
    sounds = {f"{files.PACKAGE}/{name}" for name in package_files() if name.startswith("sounds/")}
    assert flashed > sounds | {"/main.py", files.SETTINGS, f"{files.VOICE}/bark1.woof"}


def test_uf2_writes_to_the_current_folder(installed, tmp_path):
    (tmp_path / "RPI_PICO.uf2").write_bytes(download())
    succeed(installed, "uf2", cwd=tmp_path)
    assert (tmp_path / "mother-dog-pico.uf2").stat().st_size > 500_000


def test_a_missing_extra_is_named(installed, tmp_path):
    done = run(installed, "sim", "--plot", "barks.png", cwd=tmp_path)
    assert done.returncode == 2
    assert "[plot]" in done.stderr
