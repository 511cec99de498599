import shutil
from pathlib import Path

import pytest

from motherdog_tools.cli import main
from motherdog_tools.host import paths


@pytest.fixture
def sim(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(arguments, scenario=None):
        if scenario is not None:
            (tmp_path / "game.txt").write_text(scenario.replace(";", "\n"))
        status = main(["sim", *arguments.split()])
        return (status, *capsys.readouterr())

    return run


@pytest.fixture
def theirs(tmp_path, monkeypatch):
    """Makes the folder `fw`, a tester's copy of the firmware. Returns the line that changed."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(paths.MAIN.parent, "fw", ignore=shutil.ignore_patterns("__pycache__", "docs"))

    def change(name, old, new):
        path = Path("fw", name if Path("fw", name).exists() else f"motherdog/{name}")
        text = path.read_text()
        assert old is None or old in text
        path.write_text(new if old is None else text.replace(old, new, 1))
        return 1 if old is None else text[: text.index(old)].count("\n") + 1

    return change


@pytest.fixture
def after_each_bark(theirs):
    old = "self.playing, self.ended_ms = None, now_ms"

    def change(code):
        return theirs("sound_queue.py", old, f"{old}\n        {code}") + 1

    return change
