import pytest

from dev.figures import planted
from motherdog_tools.host import paths


@pytest.mark.parametrize("name", planted.BUGS)
def test_each_planted_bug_still_applies(name):
    path, text = planted.edit(name)
    assert text != (paths.MAIN.parent / path).read_text("utf-8")
    compile(text, path, "exec")
