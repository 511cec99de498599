"""Where her files are, and how their lines are read."""

from pathlib import Path

import pytest

from motherdog import files
from motherdog.bones import calibration, referee

MANUAL = Path(__file__).parents[2] / "firmware"
NAMED = (files.SETTINGS, files.EXTRAS, files.VOICE, files.VOLUME, files.FAULTS)


@pytest.mark.parametrize("path", [*NAMED, calibration.FILE, referee.FILE])
def test_each_is_at_the_top_of_her_flash_under_its_name_in_the_manual(path):
    """A family's toy would lose a file that an update renamed."""
    manual = "".join(page.read_text() for page in MANUAL.rglob("*.md"))
    assert path[0] == "/"
    assert f"`{path[1:]}" in manual


def test_a_file_is_read_to_one_byte_past_the_limit(tmp_path):
    (tmp_path / "long").write_bytes(b"ab" * 5000)
    assert files.read(tmp_path / "long") == b"ab" * 4096 + b"a"
    assert files.read(tmp_path / "missing") == b""


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_long_file_keeps_its_lines_whole_and_their_numbers(ending):
    lines = [f"x{number} = {number}" for number in range(1, 600)]
    found = list(files.entries(ending.join(lines).encode()))
    assert found == [(number, f"x{number}", str(number)) for number in range(1, 600)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_is_no_part_of_the_first_key(encoding):
    assert list(files.entries("\ufeffVolume = 2".encode(encoding))) == [(1, "volume", "2")]
