"""The manual names her files. A family's toy would lose one that an update renamed."""

from pathlib import Path

import pytest

from motherdog import files
from motherdog.bones import calibration, referee

MANUAL = Path(__file__).parents[2] / "firmware"
NAMED = (files.SETTINGS, files.EXTRAS, files.VOICE, files.VOLUME, files.FAULTS)


@pytest.mark.parametrize("path", [*NAMED, calibration.FILE, referee.FILE])
def test_each_is_at_the_top_of_her_flash_under_its_name_in_the_manual(path):
    manual = "".join(page.read_text() for page in MANUAL.rglob("*.md"))
    assert path[0] == "/"
    assert f"`{path[1:]}" in manual
