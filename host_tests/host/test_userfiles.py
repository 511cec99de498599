"""What shells, systems and editors do to users' files."""

from pathlib import Path

import pytest

from motherdog_tools.cli import main
from motherdog_tools.games import boardfile
from motherdog_tools.host import paths
from motherdog_tools.host.errors import BadInput
from motherdog_tools.host.userfiles import expand, expand_one, is_clutter, replacing
from motherdog_tools.image.typography import plain_python
from motherdog_tools.play.setup import load_board
from motherdog_tools.sim import scenario

CLUTTER = (
    "._a.wav .DS_Store __MACOSX Thumbs.db THUMBS.DB desktop.ini a.txt~ a.txt.bak a.txt.bak2 "
    ".a.txt.swp #a.txt# .#a.txt ~$a.txt .~lock.a.txt# a.wav:Zone.Identifier __pycache__"
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def make(*names):
    for name in names:
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).touch()


def expanded(*words):
    return [path.as_posix() for path in expand(map(Path, words))]


def test_clutter_is_told_from_a_persons_files():
    assert all(map(is_clutter, CLUTTER.split()))
    assert not any(map(is_clutter, ["a.bakery", "_a.py", ".secret", "#1.wav", "a~1.wav", ".."]))


def test_wildcards_give_sorted_files_in_the_order_given():
    make("b.wav", "a.wav", "c.mp3", "folder.wav/d.wav", "Rex [1]/e.wav")
    assert expanded("?.mp3", "*.wav", "missing.wav") == ["c.mp3", "a.wav", "b.wav", "missing.wav"]
    assert expanded("Rex [1]/*") == ["Rex [1]/e.wav"]


def test_a_file_with_that_very_name_wins():
    make("who?.wav", "whoa.wav")
    assert expanded("who?.wav") == ["who?.wav"]


def test_clutter_matches_only_when_it_is_named():
    make("a.txt", "a.txt~", "Thumbs.db", "rex/a.txt", "__MACOSX/a.txt", "old.bak/b.txt")
    assert expanded("*", "*/*") == ["a.txt", "rex/a.txt"]
    assert expanded("a.txt~", "old.bak/*") == ["a.txt~", "old.bak/b.txt"]


def test_no_match_is_refused_and_so_are_two_where_one_is_needed():
    make("a.zip", "b.zip")
    with pytest.raises(BadInput, match=r"no file matches \*\.wav"):
        expanded("*.zip", "*.wav")
    with pytest.raises(BadInput, match="matches 2 files"):
        expand_one(Path("*.zip"))


@pytest.mark.parametrize(
    "words", ["sim", "sim --settings", "sim --extras", "play diggity --board"], ids=str
)
@pytest.mark.parametrize("saved_as", ["mine.txt.txt", "mine.rtf"])
def test_a_hidden_ending_and_rich_text_are_named(capsys, words, saved_as):
    Path(saved_as).write_text(r"{\rtf1\ansi volume = 2}")
    assert main([*words.split(), "mine.txt"]) == 2
    assert f"There is a {saved_as}" in capsys.readouterr().err
    assert main([*words.split(), saved_as]) == 2
    assert "Make Plain Text" in capsys.readouterr().err


def test_boards_and_scenarios_survive_textedits_spaces_and_line_breaks():
    def typed(text):
        Path("typed.txt").write_bytes(text.replace(" ", "\xa0").replace("\n", "\u2028").encode())
        return Path("typed.txt")

    story = "# \u201cone\u201d\n1s press\n2s usb on\n"
    assert scenario.read(typed(story)).actions == scenario.parse(story).actions
    assert vars(load_board(typed(boardfile.RING))) == vars(boardfile.parse())


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("say(\u201cit\u2019s #1\u201d, \u2018b\u2019)", "say(\"it\u2019s #1\", 'b')"),
        ("say(\u201ewuff\u201c)", 'say("wuff")'),
        ("\u201c\u201d\u201dA tail.\u201d\u201d\u201d", '"""A tail."""'),
        ("if\xa0x:\u200b\n\xa0 y", "if x:\n  y"),
    ],
)
def test_python_is_straightened(typed, meant):
    assert plain_python(typed) == meant


def test_strings_comments_and_real_source_are_left_alone():
    marks = "\u201ca\u201d\xa0\u2013"
    sources = [f'x = "\\"{marks}" + \'{marks}\'  # it\'s {marks}\n"""\n"{marks}\n"""']
    sources += [path.read_text("utf-8") for path in paths.PACKAGE.parent.rglob("*.py")]
    assert list(map(plain_python, sources)) == sources


def test_the_longest_name_can_be_written():
    with replacing(Path("x" * 255)) as draft:
        draft.write_text("woof")
    assert Path("x" * 255).read_text() == "woof"
