"""Text files read the same however an editor saved them."""

import pytest

from motherdog_tools.host.errors import BadInput
from motherdog_tools.host.userfiles import read_text

SAVED = {
    "UTF-8": lambda text: text.encode(),
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16 LE": lambda text: ("\ufeff" + text).encode("utf-16-le"),
    "UTF-16 BE": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
}


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "mine.txt").write_bytes(data)
        return read_text(tmp_path / "mine.txt", "scenario", 1000)

    return read


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("text", ["", "é", "1s press # Zoë\n", "print(“Œuf…”)\n# 5 €\n"])
def test_a_short_file_is_never_guessed_at(read, caplog, text, newline, saved):
    assert read(SAVED[saved](text.replace("\n", newline))) == text
    assert caplog.text == ""


def test_a_byte_that_windows_1252_lacks_spoils_no_other(read):
    assert read(b"print(\x93wag\x94) # \x8d\x85\n") == "print(“wag”) # \ufffd…\n"


def test_utf_16_without_a_mark_is_refused(read):
    with pytest.raises(BadInput, match="not a text file"):
        read("1s press".encode("utf-16-le"))
