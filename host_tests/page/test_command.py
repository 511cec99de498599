"""`mother-dog page` itself. Where npm is called, it is a script that stands in for it."""

import shutil
import sys
import webbrowser

import pytest

from motherdog_tools.cli import main
from motherdog_tools.page import webassembly


@pytest.fixture(scope="module")
def tarball():
    webassembly.find()
    return webassembly.cached()


@pytest.fixture
def new_computer(tarball, tmp_path, monkeypatch):
    """Has an empty cache and nothing on its PATH. Returns a function that installs an npm."""
    for variable in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(variable, str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setitem(sys.modules, "rattler", None)
    monkeypatch.chdir(tmp_path)

    def install_npm(python):
        npm = tmp_path / "bin" / "npm"
        npm.parent.mkdir(exist_ok=True)
        npm.write_text(f"#!{sys.executable}\nimport shutil, sys\n{python}\n")
        npm.chmod(0o755)

    return install_npm


def test_it_writes_to_the_current_folder_and_opens_a_browser_only_when_asked(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    monkeypatch.chdir(tmp_path)
    assert main(["page"]) == 0
    assert ([path.name for path in tmp_path.iterdir()], opened) == (["mother-dog.html"], [])
    assert main(["page", "--open", "--out", "toys"]) == 0
    assert opened == [(tmp_path / "toys" / "mother-dog.html").as_uri()]
    page = (tmp_path / "mother-dog.html").read_bytes()
    assert page == (tmp_path / "toys" / "mother-dog.html").read_bytes()
    assert b"Damien P. George" in page


def test_it_will_not_write_over_a_file_that_is_no_page(tmp_path, capsys):
    settings = tmp_path / "settings.txt"
    settings.write_text("volume = 2\n")
    assert main(["page", "--out", str(settings)]) == 2
    assert ".html" in capsys.readouterr().err
    assert settings.read_text() == "volume = 2\n"


def test_npm_is_asked_once_and_again_if_the_cache_is_damaged(new_computer, tarball):
    fetch = f"shutil.copy({str(tarball)!r}, 'package.tgz')"
    new_computer(fetch)
    build = webassembly.find()
    new_computer("sys.exit('offline')")
    assert webassembly.find() == build
    webassembly.cached().write_bytes(b"cut short")
    new_computer(fetch)
    assert webassembly.find() == build


@pytest.mark.parametrize(
    ("npm", "cause"),
    [
        (None, "Install Node.js"),
        ("sys.exit('npm error code ENOTFOUND')", "ENOTFOUND"),
        ("open('package.tgz', 'w').write('something else')", "wrong checksum"),
    ],
)
def test_without_the_build_it_names_the_cause_and_the_fix(new_computer, capsys, npm, cause):
    if npm:
        new_computer(npm)
    assert main(["page"]) == 2
    complaint = capsys.readouterr().err
    assert cause in complaint
    assert "--webassembly" in complaint
    assert not webassembly.cached().exists()


def test_a_tarball_brought_by_hand_needs_no_npm_then_or_later(new_computer, tarball):
    brought = shutil.copy(tarball, "brought.tgz")
    assert main(["page", "--webassembly", brought]) == 0
    assert main(["page"]) == 0


def test_the_hosted_folder_is_the_same_each_time_and_may_be_written_again(tmp_path, monkeypatch):
    def written():
        assert main(["page", "--hosted"]) == 0
        return {path.name: path.read_bytes() for path in (tmp_path / "mother-dog-site").iterdir()}

    monkeypatch.chdir(tmp_path)
    first = written()
    assert {"index.html", "manifest.webmanifest", "worker.js"} < set(first)
    assert written() == first


@pytest.mark.parametrize("out", [".", "index.html", "dog.html"])
def test_hosting_writes_over_no_other_site_and_needs_a_folder(tmp_path, capsys, out):
    (tmp_path / "index.html").write_text("Our holiday")
    assert main(["page", "--hosted", "--out", str(tmp_path / out)]) == 2
    assert "Give --out a folder" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Our holiday"]
