"""The code in firmware/docs/parts.md does what that page says."""

import re
from pathlib import Path

from motherdog_tools.testing import VirtualDog

PAGE = (Path(__file__).parents[3] / "firmware/docs/parts.md").read_text(encoding="utf-8")
EYES, ITS_TEST, EAR = (
    re.sub(f"(?m)^{indent}", "", code)
    for indent, code in re.findall(r"(?ms)^( *)```python\n(.*?)^ *```", PAGE)
)


def test_the_first_part_passes_its_own_test(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "extras.py").write_text(EYES)
    names = {}
    exec(ITS_TEST, names)
    names["test_her_eyes_light_up_and_go_out"]()


def test_the_second_button_rolls_her(tmp_path):
    (tmp_path / "extras.py").write_text(EAR)
    dog = VirtualDog(extras=tmp_path / "extras.py")
    dog.pin(9).drive(0)
    dog.wait(1)
    assert (len(dog.rolls), dog.faults) == (1, [])
