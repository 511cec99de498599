"""The set-up screen's Python, on CPython, where many choices can be tried quickly."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.circuit import pinouts
from motherdog import files, volume
from motherdog.settings import TABLE, Settings
from motherdog_tools.flashing import archive
from motherdog_tools.image import builds, sound_meter
from motherdog_tools.page import labels, setup
from motherdog_tools.page.inside.backup import Backups, Refusal
from motherdog_tools.page.inside.setup import Setup
from motherdog_tools.virtual.toy import BOARDS_BY_KEY

DATA = setup.data({})
BOARDS = {board["key"]: board for board in DATA["boards"]}
PAIRS = [(board, build["name"]) for build in DATA["builds"] for board in build["boards"]]
BACKUPS = Backups(**DATA["inside"]["backup"])
RELEASED = Path(__file__).parents[1] / "flashing" / "format1_backup.zip"
TYPED = st.integers(0, 30).map(str) | st.sampled_from(["none", "0,5", "600"]) | st.text(max_size=12)
CHANGES = st.lists(
    st.one_of(
        st.tuples(st.just(key), st.sampled_from(list(dict(choices))) if choices else TYPED)
        for key, choices in BOARDS["pico"]["choices"].items()
    ),
    max_size=3,
).map(dict)


def screen(things=None):
    opened = Setup({} if things is None else things, 1, sound_meter.meter)
    opened.load(DATA["inside"])
    return opened


def rezipped(change):
    """Return the released backup, with each (name, contents) changed."""
    packed = io.BytesIO()
    with zipfile.ZipFile(RELEASED) as old, zipfile.ZipFile(packed, "w") as new:
        for name in old.namelist():
            new.writestr(*change(name, old.read(name)))
    return packed.getvalue()


def with_index(**changes):
    def change(name, data):
        return name, json.dumps(json.loads(data) | changes) if name == archive.INDEX else data

    return rezipped(change)


def test_every_setting_has_a_label_and_every_choice_that_is_named_exists():
    assert set(labels.LABELS) == set(TABLE) - {"format", "board_model"}
    for key, label in labels.LABELS.items():
        assert set(label.names) <= set(dict(BOARDS["pico"]["choices"][key])) | {"none"}


def test_a_xiaos_pins_are_named_as_in_its_picture():
    marks = {f"GP{gpio}": mark for gpio, mark in labels.PIN_MARKS["xiao-rp2040"].items()}
    assert marks == pinouts.XIAO.marks


def test_every_board_has_a_build_whose_values_are_all_on_offer():
    assert {board for board, _ in PAIRS} == set(BOARDS)
    for build in DATA["builds"]:
        for board in build["boards"]:
            verdict = screen().choose(board, build["name"], "default", build["values"], [])
            assert (verdict["refused"], verdict["clashes"], verdict["rewired"]) == ([], {}, False)
            choices = BOARDS[board]["choices"]
            assert all(
                build["values"][key] in dict(choices[key]) for key in choices if choices[key]
            )


@given(st.sampled_from(PAIRS), CHANGES)
def test_the_page_accepts_just_what_the_toy_will_and_no_change_reaches_another_setting(
    pair, changes
):
    things, board = {}, BOARDS_BY_KEY[pair[0]]
    opened = screen(things)
    before = Settings(opened.choose(*pair, "big", {}, [])["text"].encode(), board)
    verdict = opened.choose(*pair, "big", changes, [])
    after = Settings(verdict["text"].encode(), board)
    assert bool(verdict["clashes"]) == bool(after.problems)
    if not after.problems:
        assert {key for key in TABLE if after.values[key] != before.values[key]} <= set(changes)
    opened.start_trial()
    things["trial"].do("press")
    assert things["trial"].run(1000)["barks"] or verdict["rewired"]


@given(st.sampled_from(PAIRS), CHANGES)
def test_a_backup_gives_back_every_value(tmp_path_factory, pair, changes):
    place, board = str(tmp_path_factory.mktemp("backup") / "zip"), BOARDS_BY_KEY[pair[0]]
    opened = screen()
    saved = Settings(opened.choose(*pair, "default", changes, [])["text"].encode(), board)
    opened.write_backup(place)
    found = opened.open_backup(place)
    again = opened.choose(found["board"], found["build"], "default", found["changes"], [])
    assert Settings(again["text"].encode(), board).values == saved.values
    assert found["board"] == pair[0] and (changes or found["build"] == pair[1])


def test_the_backup_of_a_xiao_that_runs_the_picos_micropython_opens_as_a_xiao(tmp_path):
    settings = builds.find("xiao").settings.read_bytes()
    archive.write(tmp_path / "zip", {"/settings.txt": settings}, "Pico, MicroPython 1.27.0")
    found = screen().open_backup(str(tmp_path / "zip"))
    assert (found["board"], found["build"], found["changes"]) == ("xiao-rp2040", "xiao", {})


@pytest.mark.parametrize(
    "zipped",
    [
        RELEASED.read_bytes(),
        rezipped(lambda name, data: (f"My backup/{name}", data)),
        rezipped(lambda name, data: (name.replace("/", "\\"), data)),
        rezipped(lambda name, data: (name, data, zipfile.ZIP_DEFLATED)),
    ],
    ids=["released", "one folder deeper", "PowerShell", "deflated"],
)
def test_a_released_backup_reads_as_the_tools_read_it_however_it_was_zipped_again(zipped):
    assert BACKUPS.read(zipped)[0] == archive.read(RELEASED)


@pytest.mark.parametrize(
    ("zipped", "words"),
    [
        (b"", "no backup"),
        (rezipped(lambda name, data: (name + ".txt", data)), "no backup"),
        (with_index(format=2), "newer"),
        (with_index(sha256={"../main.py": ""}), "no backup"),
        (with_index(sha256={"lib": "", "lib/wag.py": ""}), "no backup"),
        (rezipped(lambda name, data: (name, data + b"\n")), "extras.py in it is damaged or edited"),
        (rezipped(lambda name, data: (name, data.ljust(5_000_000), 8)), "more than fits"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_backup_is_refused_with_its_cause(zipped, words):
    with pytest.raises(Refusal, match=words):
        BACKUPS.read(zipped)


def opened_backup(folder, contents, board="Pico"):
    archive.write(folder / "backup.zip", contents, f"{board}, MicroPython 1.27")
    opened = screen()
    opened.choose("pico2", "simple", "default", {}, [])
    return opened.open_backup(str(folder / "backup.zip"))


def test_her_menus_volume_cannot_overrule_the_page_from_a_backup_with_no_settings(tmp_path):
    found = opened_backup(tmp_path, {files.VOLUME: volume.remember(5, Settings().volume)})
    assert (found["changes"], found["paths"]) == ({"volume": "5"}, [])


@pytest.mark.parametrize(("board", "build"), [("rp2040-zero", "zero"), ("xiao-rp2040", "xiao")])
def test_a_small_board_is_named_in_her_settings_and_known_by_that_in_a_backup(
    tmp_path, board, build
):
    text = screen().choose(board, build, "default", {"volume": "2"}, [])["text"].encode()
    assert Settings(text).board.key == board
    found = opened_backup(tmp_path, {files.SETTINGS: text})
    assert (found["board"], found["build"], found["changes"]) == (board, build, {"volume": "2"})
