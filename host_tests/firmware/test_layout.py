"""What keeps the firmware portable, beyond the layers that `make lint` checks."""

import ast

import mpy_cross

from motherdog_tools.host import paths


def imported(source):
    for node in ast.walk(ast.parse(source.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_micropython_can_compile_every_file(tmp_path):
    for source in (paths.MAIN, *paths.PACKAGE.rglob("*.py")):
        assert mpy_cross.run("-o", str(tmp_path / "x.mpy"), str(source)).wait() == 0, source


def test_the_rules_read_no_clock_and_draw_no_chance_of_their_own():
    bones = {*paths.PACKAGE.glob("bones/*.py")}
    drivers = {paths.PACKAGE / "bones" / name for name in ("sensor.py", "chips.py")}
    for source in {*paths.PACKAGE.glob("*.py")} | bones - drivers:
        assert not {*imported(source)} & {"time", "os", "random"}, source
