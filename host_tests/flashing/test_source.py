"""Her source on the board: no update deletes an edit, and a backup brings it back."""

import shutil
from pathlib import Path

import pytest

from flashing.pty_board import PtyBoard, dog_flash, flash_holding, read_files
from flashing.sample_uf2 import download, drive
from flashing.test_flash import DOG, ONE_PRESS, barks
from flashing.test_plan import survey
from flashing.uf2.test_merge import drag_onto
from motherdog import files
from motherdog.boards import PICO
from motherdog.settings import Settings
from motherdog_tools.cli import main
from motherdog_tools.flashing import archive
from motherdog_tools.flashing.plan import make_plan
from motherdog_tools.host import paths
from motherdog_tools.image import builds, shipped
from motherdog_tools.image.assembly import MAIN, flash_image
from motherdog_tools.image.contents import gather
from motherdog_tools.image.shipped import GIVEN
from motherdog_tools.testing import VirtualDog

SOURCE = gather(source=True).on_a_new_board()
BY_THONNY = flash_image() | {files.SETTINGS: DOG[files.SETTINGS]}
ROLL, TRICKS = f"{files.PACKAGE}/roll.py", f"{files.PACKAGE}/tricks/beg.py"
MARK = b"print('my roll runs')\n"
EDITS = {ROLL: SOURCE[ROLL] + MARK, TRICKS: b"'mine'"}
SAVED = EDITS | {
    files.SETTINGS: DOG[files.SETTINGS],
    shipped.LISTING: shipped.listing({ROLL: shipped.ours()[ROLL]}),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.uf2").write_bytes(download())


def board(flash):
    return PtyBoard("pico", flash_holding(flash), quirks={}, setup=ONE_PRESS)


def flash(pico, *flags):
    assert main(["flash", "--port", pico.port, *flags]) == 0
    return pico.files()


def uf2(*flags):
    assert main(["uf2", "in.uf2", "--out", "out.uf2", *flags]) == 0
    return read_files(drag_onto("pico", "out.uf2")[drive("pico").start :])


def plan_for(flash, contents):
    found = survey(flash)
    installed = shipped.baseline(flash.get(shipped.LISTING, b""), found)
    return make_plan(contents, found, PICO, installed)


def changed_firmware(roll=EDITS[ROLL]):
    shutil.copytree(paths.MAIN.parent, "fw", dirs_exist_ok=True)
    Path("fw/motherdog/roll.py").write_bytes(roll)
    return ["--firmware", "fw"]


def test_she_stays_source_until_she_is_asked_to_go_back():
    assert uf2("--source") == SOURCE
    with board(DOG) as pico:
        assert flash(pico, "--source") == SOURCE
        assert barks(pico)
        assert flash(pico) == SOURCE
        assert flash(pico, "--no-source") == DOG


@pytest.mark.parametrize("installed", [SOURCE, BY_THONNY], ids=["by flash", "by Thonny"])
def test_an_edit_outlives_an_update_and_is_in_a_backup(capsys, installed):
    with board(installed | EDITS) as pico:
        assert main(["backup", "--port", pico.port, "--out", "rex.zip"]) == 0
        assert flash(pico, "--voice", "big").items() >= EDITS.items()
        assert main(["doctor", "--quick", "--port", pico.port]) == 0
    said = capsys.readouterr().out
    assert "stay in place: lib/motherdog/roll.py" in said
    assert "as source, with your edits in lib/motherdog/roll.py" in said
    assert archive.read(Path("rex.zip")) == SAVED


def test_an_edit_comes_back_from_a_backup_to_a_wiped_board():
    archive.write(Path("rex.zip"), SAVED, "")
    with board(DOG) as pico:
        assert main(["restore", "rex.zip", "--port", pico.port]) == 0
        pico.wait_for(b"my roll runs")
        assert pico.files() == SOURCE | EDITS


def test_going_back_sets_a_broken_edit_aside(capsys):
    broken = {shipped.INIT: b"1 / 0"}
    with board(SOURCE | EDITS | broken) as pico:
        assert main(["flash", "--port", pico.port]) == 1
        assert "--no-source" in capsys.readouterr().err
        aside = {f"{ROLL}.bak": EDITS[ROLL], f"{shipped.INIT}.bak": b"1 / 0", TRICKS: EDITS[TRICKS]}
        assert flash(pico, "--no-source") == DOG | aside
    assert "no longer run: __init__.py.bak, roll.py.bak." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("flash", "verdict"),
    [
        (BY_THONNY, "as source, verified by hash"),
        (BY_THONNY | EDITS, "as source, with your edits in lib/motherdog/roll.py."),
        (DOG | dict.fromkeys([MAIN, shipped.MAIN_AS_SHIPPED], DOG[MAIN] + b"#"), "files differ"),
        (DOG | {MAIN: DOG[MAIN] + b"#"}, "main.py is missing or not ours"),
    ],
    ids=["by Thonny", "edited", "an earlier release", "their own main"],
)
def test_the_doctor_tells_what_is_ours_however_it_was_installed(capsys, flash, verdict):
    with board(flash) as pico:
        assert main(["doctor", "--quick", "--port", pico.port]) == 0
    assert verdict in capsys.readouterr().out


def test_every_command_names_a_broken_edits_line_and_a_cure_that_works(capsys):
    with board(SOURCE | {ROLL: b"\n\nwoof woof\n"}) as pico:
        assert main(["backup", "--port", pico.port, "--out", "rex.zip"]) == 0
        for command in (["doctor", "--quick"], ["flash"], ["restore", "rex.zip"]):
            assert main([*command, "--port", pico.port]) == 1
            said = "".join(capsys.readouterr())
            assert "lib/motherdog/roll.py, line 3)`. Mend your edits" in said


def test_edits_go_back_to_a_new_board_with_no_other_wiring_between(capsys):
    simple = {files.SETTINGS: builds.find("simple").settings.read_bytes()}
    archive.write(Path("rex.zip"), SAVED | simple, "")
    with board({}) as pico:
        assert main(["restore", "rex.zip", "--port", pico.port]) == 0
        assert pico.files() == SOURCE | EDITS | simple
    assert "Note" not in capsys.readouterr().out


def test_a_new_release_replaces_what_it_changes_and_keeps_a_copy_of_an_edit():
    dog, gone = f"{files.PACKAGE}/dog.py", f"{files.PACKAGE}/gone.py"
    old = {ROLL: b"old roll", dog: b"old dog", gone: b"dropped since"}
    hashes = shipped.ours() | {path: shipped.digest(data) for path, data in old.items()}
    older = SOURCE | old | {shipped.LISTING: shipped.listing(hashes), ROLL: b"old roll, edited"}
    plan = plan_for(older, gather(source=True))
    assert set(plan.copies) == {ROLL, dog, shipped.LISTING}
    assert (plan.backups, plan.removals) == ({ROLL: f"{ROLL}.bak"}, [gone])


def test_another_release_from_thonny_is_updated_with_nothing_lost():
    old = {path: b"old" for path in BY_THONNY if path.startswith(f"{files.PACKAGE}/bones/")}
    plan = plan_for(BY_THONNY | old, gather(source=True))
    assert set(plan.backups) == set(old) <= set(plan.copies)


def test_a_replaced_sound_is_put_back_and_kept():
    sound = f"{files.BARKS}/bark1.woof"
    plan = plan_for(DOG | {sound: b"mine, or damaged"}, gather())
    assert (list(plan.copies), plan.backups) == ([sound], {sound: f"{sound}.bak"})


def test_changes_that_cannot_run_come_back_aside_and_are_named(capsys):
    listing = {shipped.LISTING: shipped.listing({ROLL: shipped.digest(b"old roll")})}
    given = f"{files.PACKAGE}/dog.py{GIVEN}"
    saved = dict.fromkeys([ROLL, given, "/motherdog/dog.py"], b"1 / 0")
    archive.write(Path("rex.zip"), saved | listing, "")
    with board(DOG) as pico:
        assert main(["restore", "rex.zip", "--port", pico.port]) == 0
        aside = [f"{ROLL}.bak", f"{given}.bak", "/motherdog.bak/dog.py"]
        assert pico.files() == DOG | dict.fromkeys(aside, b"1 / 0")
    assert "will not use them: dog.py.given.bak, roll.py.bak." in capsys.readouterr().out


def test_a_changed_firmware_runs_compiled_and_the_next_update_keeps_a_copy():
    counting = EDITS[ROLL] + b"_ROLLS = 0\n_ROLLS += 1\n"  # which is no constant
    with board(DOG) as pico:
        assert flash(pico, *changed_firmware(b"'a first try'\n" + SOURCE[ROLL]))
        assert flash(pico, *changed_firmware(counting)) == uf2("--firmware", "fw")
        pico.wait_for(b"my roll runs")
        assert flash(pico) == DOG | {f"{ROLL}{GIVEN}.bak": counting}


def test_a_changed_firmware_as_source_is_an_edit_and_leaves_her_wiring_alone(capsys):
    flags = changed_firmware()
    Path("fw/settings.txt").write_text("volume = 1")
    theirs = uf2("--source", *flags)
    assert theirs == SOURCE | {ROLL: EDITS[ROLL], files.SETTINGS: b"volume = 1"}
    assert plan_for(theirs, gather(source=True)).edits == [ROLL]
    with board(SOURCE) as pico:
        assert flash(pico, *flags) == SOURCE | {ROLL: EDITS[ROLL]}
    assert "settings.txt is not installed" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("path", "text", "flag", "cause"),
    [
        ("motherdog/roll.py", "\nwoof woof", "--firmware", "roll.py, line 2"),
        ("main.py", "print(1)", "--firmware", "has no motherdog/__init__.py"),
        ("lib/oled.py", "def", "--files", "oled.py, line 1"),
        ("main.py", "", "--files", "Use --firmware"),
        ("motherdog/dog.py", "", "--files", "Use --firmware"),
        ("lib", "", "--files", "a name that she needs"),
        ("settings.txt", "volume = 11", "--files", "volume cannot be"),
        ("voice/bark1.woof", "woof", "--files", "cannot use voice"),
    ],
)
def test_a_bad_folder_is_refused_before_the_board_is_touched(capsys, path, text, flag, cause):
    if "roll" in path:
        changed_firmware()
    Path("fw", path).parent.mkdir(parents=True, exist_ok=True)
    Path("fw", path).write_text(text)
    assert main(["flash", "--port", "no-such-port", flag, "fw"]) == 2
    assert cause in capsys.readouterr().err


def test_more_files_go_on_and_a_missing_import_is_named(capsys):
    Path("more/lib").mkdir(parents=True)
    Path("more/lib/oled.py").write_text("new = 1")
    Path("tail.py").write_text("import oled, utime, framebuf\nfrom servo.fast import x\nPARTS = []")
    flags = ["--files", "more", "--extras", "tail.py"]
    assert uf2(*flags)["/lib/oled.py"] == b"new = 1"
    with PtyBoard("pico", dog_flash({"/lib/oled.py": b"old"}), quirks={}) as pico:
        found = flash(pico, *flags)
    assert (found["/lib/oled.py"], found["/lib/oled.py.bak"]) == (b"new = 1", b"old")
    said = capsys.readouterr().out
    assert said.count("imports") == said.count("imports servo, which is not on the board") == 2


def test_a_build_does_not_drop_a_folders_settings_in_silence(capsys):
    Path("more").mkdir()
    Path("more/settings.txt").write_text("volume = 2")
    flags = ["--build", "simple", "--files", "more"]
    assert main(["uf2", "in.uf2", *flags]) == 2
    assert "Give it with --settings" in capsys.readouterr().err
    assert Settings(uf2(*flags, "--settings", "more/settings.txt")[files.SETTINGS]).volume == 2


def test_a_full_board_names_old_edits_and_never_her_folder(capsys):
    with board(DOG | {f"{ROLL}.bak": bytes(700_000), "/lib/font.bin": bytes(150_000)}) as pico:
        assert main(["flash", "--port", pico.port, "--voice", "big"]) == 2
    assert "it: lib/motherdog/roll.py.bak (683 KB), lib/font.bin" in capsys.readouterr().err


def test_the_first_releases_main_still_starts_her():
    dog = VirtualDog(files={MAIN: Path(__file__).with_name("format1_main.txt").read_bytes()})
    assert dog.roll() in (1, 2, 3)
