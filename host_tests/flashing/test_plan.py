import pytest
from hypothesis import given
from hypothesis import strategies as st

from motherdog import files
from motherdog.bones.calibration import FILE as CALIBRATION
from motherdog.bones.referee import FILE as GAME
from motherdog_tools.flashing.plan import make_plan
from motherdog_tools.host import paths
from motherdog_tools.image.assembly import MAIN, Family
from motherdog_tools.image.contents import Contents
from motherdog_tools.image.shipped import MAIN_AS_SHIPPED, digest

OURS = {f"{files.PACKAGE}/roll.mpy": b"roll", MAIN: b"main", MAIN_AS_SHIPPED: b"main"}
REX = {f"{files.VOICE}/bark1.woof": b"rex", f"{files.VOICE}/bark2.woof": b"rex again"}
FAMILY = [files.SETTINGS, files.EXTRAS, files.VOLUME, CALIBRATION, GAME, files.FAULTS, *REX]


def survey(board):
    folders = {path[:end] for path in board for end in range(1, len(path)) if path[end] == "/"}
    return dict.fromkeys(folders) | {path: digest(data) for path, data in board.items()}


def test_a_new_board_gets_the_settings_template():
    assert make_plan(Contents(OURS), {}).copies[files.SETTINGS] == paths.SETTINGS.read_bytes()


@given(
    st.dictionaries(
        st.sampled_from([*FAMILY, *OURS, "/lib/motherdog_extra.py", "/voice.txt", "/main.py.bak"]),
        st.sampled_from([b"main", b"roll", b"other"]),
    )
)
def test_a_plain_update_touches_nothing_that_is_not_ours(board):
    plan = make_plan(Contents(OURS), survey(board))
    assert {*plan.copies, *plan.removals, *plan.backups} & set(board) <= set(OURS)
    for path, backup in plan.backups.items():
        assert board.get(backup, board[path]) == board[path]


def test_our_own_older_main_needs_no_backup_but_an_edited_one_does():
    older = {MAIN: b"older", MAIN_AS_SHIPPED: b"older"}
    assert make_plan(Contents(OURS), survey(older)).backups == {}
    edited = older | {MAIN: b"older, with a wagging tail"}
    assert make_plan(Contents(OURS), survey(edited)).backups == {MAIN: "/main.py.bak"}


def test_the_same_file_is_not_backed_up_twice():
    board = {MAIN: b"blink", "/main.py.bak": b"clock", "/main.py.bak2": b"blink"}
    assert make_plan(Contents(OURS), survey(board)).backups == {MAIN: "/main.py.bak2"}


def test_a_new_voice_leaves_no_bark_of_the_old_one():
    plan = make_plan(
        Contents(OURS, Family(voice={f"{files.VOICE}/bark1.woof": b"fifi"})), survey(REX)
    )
    assert plan.removals == [f"{files.VOICE}/bark2.woof"]


def test_the_default_voice_removes_the_familys():
    plan = make_plan(Contents(OURS, Family(voice={})), survey(REX))
    assert sorted(plan.removals) == [files.VOICE, *REX]


@pytest.mark.parametrize("voice", [{}, {f"{files.VOICE}/bark3.woof": b"fifi"}])
def test_changing_her_voice_removes_only_her_sounds(voice):
    theirs = {f"{files.VOICE}/grandma.wav": b"hello", f"{files.VOICE}/spare/bark1.woof": b"old"}
    plan = make_plan(Contents(OURS, Family(voice=voice)), survey(REX | theirs))
    assert sorted(plan.removals) == [*REX]


def test_a_file_where_her_voice_goes_is_backed_up():
    plan = make_plan(Contents(OURS, Family(voice=REX)), survey({files.VOICE: b"somebody's"}))
    assert (plan.removals, plan.backups) == ([], {files.VOICE: f"{files.VOICE}.bak"})
