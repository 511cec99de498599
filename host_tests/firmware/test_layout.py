"""The rules that keep the firmware portable."""

import ast
import subprocess
import sys

import pytest

from motherdog_tools.host import paths

SOURCES = [paths.MAIN, *sorted(paths.PACKAGE.rglob("*.py"))]


def imported(source):
    for node in ast.walk(ast.parse(source.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_it_compiles_and_keeps_to_its_layer(source, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "mpy_cross", "-o", tmp_path / "x.mpy", source], check=True
    )
    assert (tmp_path / "x.mpy").read_bytes()[:2] == b"M\6"
    modules = set(imported(source))
    assert not [name for name in modules if name.startswith("motherdog_tools")]
    if "pico" not in source.relative_to(paths.MAIN.parent).parts and source != paths.MAIN:
        assert not modules & {"machine", "rp2", "time", "os", "random"}
        assert not [name for name in modules if name.startswith("motherdog.pico")]
