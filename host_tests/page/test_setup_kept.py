"""Nothing is made twice: the set-up screen's stored record, and the tools' backup zip."""

import base64
import json
from pathlib import Path

import numpy as np
import pytest

from flashing.pty_board import PtyBoard
from motherdog import files, volume, woof
from motherdog.bones import calibration
from motherdog.settings import Settings
from motherdog_tools.cli import main
from motherdog_tools.flashing import archive
from motherdog_tools.image import builds, sound_meter
from motherdog_tools.image.contents import our_files
from motherdog_tools.image.settings_text import with_values
from motherdog_tools.image.voice import read_voice
from page.parent import recorder
from sound.conftest import Studio

HERE = Path(__file__).parent
FORMAT_1 = (HERE / "format1_setup_record.json").read_text(encoding="utf-8")
CALIBRATION = (HERE.parent / "firmware" / "bones" / "format1_calibration.txt").read_bytes()
BARK = read_voice("big")["bark1.woof"]


def shriek(seconds):
    wave = np.sign(np.sin(2 * np.pi * 2000 * np.arange(round(16000 * seconds)) / 16000 + 0.1))
    return woof.pack(np.rint(127.5 * (1 + np.r_[-1, wave, -1])).astype("<u2").tobytes(), 16000)


def backup_of(parent, folder):
    ((name, data),) = parent.download("Save a backup").items()
    (folder / name).write_bytes(data)
    return folder / name


def test_a_voice_goes_from_a_phone_to_restore_and_back_to_another_browser(open_setup, tmp_path):
    phone = open_setup()
    phone.choose(board="pico-w", build="simple-i2s", cells="nimh", pace_ms=700, led_pin=9)
    phone.give(recorder("bark"), Studio(tmp_path, None).save())
    phone.keep("bark 1", "bark 3")
    hers = phone.her_files("pico-w")
    saved = backup_of(phone, tmp_path)
    family = {path: data for path, data in hers.items() if path not in our_files()}
    assert archive.read(saved) == family and len(family) == 3

    with PtyBoard(tmp_path / "pico", machine="Raspberry Pi Pico W with RP2040") as pico:
        assert main(["restore", str(saved), "--port", pico.port]) == 0
        assert main(["backup", "--out", str(tmp_path / "back.zip"), "--port", pico.port]) == 0

    phone.js("localStorage.clear()")
    phone.reload()
    assert (phone.values("board"), phone.kept()) == (["pico"], [])
    assert phone.open_backup(tmp_path / "back.zip").endswith("Check the board and the build.")
    assert phone.values("board", "build", "voice") == ["pico-w", "simple-i2s", "own"]
    assert phone.her_files("pico-w") == hers


@pytest.mark.essential
def test_every_file_of_a_backup_is_carried_or_named_and_none_is_too_loud(open_setup, tmp_path):
    settings = with_values(builds.find("toy").settings.read_bytes(), {"tail": "long"})
    carried = {
        files.EXTRAS: b"while True: pass\n",
        calibration.FILE: CALIBRATION,
        "/lib/<b>Łukasz.py": b"",
        f"{files.VOICE}/bark1.woof": BARK,
    }
    loud = {f"{files.VOICE}/bark2.woof": shriek(0.29), f"{files.VOICE}/cheer.woof": shriek(1)}
    edited = {f"{files.PACKAGE}/dog.py": b"# mine\n", "/main.py": b"print(1)\n"}
    others = {
        files.SETTINGS: settings,
        files.VOLUME: volume.remember(2, Settings().volume),
        f"{files.VOICE}/bark3.woof": shriek(1),
        f"{files.VOICE}/sigh.woof": BARK[:-2],
    }
    archive.write(tmp_path / "old.zip", carried | loud | edited | others, "Pico, MicroPython 1.27")
    parent = open_setup()
    parent.give(recorder("bark"), Studio(tmp_path, None).save())
    parent.keep("bark 1")
    parent.open_backup(tmp_path / "old.zip")
    notes = "\n".join(parent.texts(".note"))
    for words in (
        "no setting called 'tail'",
        "voice/bark2.woof was too loud",
        "voice/cheer.woof was too loud",
        "voice/bark3.woof is left out: it is over 300 ms",
        "voice/sigh.woof is left out: cut short",
        "lib/motherdog/dog.py stays in your backups, but does not go into her file",
        "main.py stays in your backups",
        "earlier sounds are here, unticked",
    ):
        assert words in notes

    parent.reload()
    assert (parent.values("build", "volume"), parent.kept()) == (["toy", "2"], ["bark 4", "bark 5"])
    assert "lib/<b>Łukasz.py" in parent.texts("#setup-others .name")
    parent.roll()  # the page does not run extras.py
    hers, again = parent.her_files(), archive.read(backup_of(parent, tmp_path))
    assert hers.items() >= (carried | our_files()).items()
    assert set(hers) - set(our_files()) == {*carried, *loud, files.SETTINGS}
    assert again == {path: hers[path] for path in (*carried, *loud, files.SETTINGS)} | edited
    for path in loud:
        assert -0.2 < sound_meter.excess_db(Path(path).name, hers[path]) <= 0

    before = parent.record()
    (tmp_path / "cut.zip").write_bytes((tmp_path / "old.zip").read_bytes()[:-99])
    assert "it is damaged, or it is no backup" in parent.open_backup(tmp_path / "cut.zip")
    assert parent.record() == before
    parent.use("Drop extras.py")
    assert files.EXTRAS not in parent.her_files()
    archive.write(tmp_path / "other.zip", edited, "Pico, MicroPython 1.27")
    said = parent.open_backup(tmp_path / "other.zip")
    assert "lib/<b>Łukasz.py, of an earlier backup, is dropped" in said
    assert "main.py, of" not in said


def test_her_file_and_a_backup_each_say_which_sounds_they_lack(open_setup, tmp_path):
    def lacking():
        assert parent.download() and parent.download("Save a backup")
        hers, backups = (parent.texts(f"#setup-{line} .note") for line in ("made", "saved"))
        assert hers == backups
        return " ".join(hers)

    parent = open_setup()
    parent.give(recorder("bark"), Studio(tmp_path, None).save())
    assert lacking() == "It does not have 3 of your sounds, where Keep is not ticked."
    parent.keep("bark 1", "bark 2", "bark 3")
    assert lacking() == ""
    parent.choose(voice="big")
    assert lacking().startswith("It does not have your dog's barks.")


def test_a_backup_too_big_to_store_says_so_and_still_makes_her_file(open_setup, tmp_path):
    songs = {f"/song{n}.raw": np.random.default_rng(n).bytes(1_040_000) for n in range(4)}
    archive.write(tmp_path / "big.zip", songs, "Pico 2, MicroPython 1.27")
    parent = open_setup()
    parent.open_backup(tmp_path / "big.zip")
    assert parent.sees("#setup-unstored")
    assert parent.download() == {}
    assert "too big for the Pico 2" in parent.problems()[0]
    parent.use("Drop song0.raw", "Drop song1.raw")
    assert not parent.sees("#setup-unstored")
    assert parent.her_files("pico2")["/song2.raw"] == songs["/song2.raw"]


@pytest.mark.essential
def test_a_record_of_format_1_opens_whole_and_the_games_record_is_left_alone(open_setup):
    games = (HERE / "format1_polly_record.json").read_text(encoding="utf-8")
    parent = open_setup(record=FORMAT_1, stored=games)
    hers = parent.her_files("pico2")
    settings = Settings(hers[files.SETTINGS])
    assert (settings.volume, settings.cells, settings.led_pin, settings.hold_pin) == (
        2,
        "nimh",
        9,
        3,
    )
    assert set(hers) - set(our_files()) - {files.SETTINGS, "/spare.sector"} == {
        f"{files.VOICE}/bark1.woof",
        f"{files.VOICE}/bone_red.woof",
        files.EXTRAS,
    }
    parent.keep("bark 2")
    assert parent.stored() == json.loads(games)


def test_a_damaged_record_opens_and_cannot_pass_the_limit(open_setup):
    loud = base64.b64encode(shriek(0.29)).decode()
    choices = {"board": 7, "build": "gone", "voice": "own", "settings": {"volume": "9"}}
    entries = [None, {"path": "/a", "data": "?"}, {"path": "/voice/bark.woof", "data": "AAAA"}]
    entries.append({"path": "/voice/bark.woof", "kept": True, "data": loud})
    record = {"format": 1, "choices": choices | {"wiring": {"simple": 3}}, "files": entries}
    parent = open_setup(record=json.dumps(record))
    assert parent.problems() == ["Choose from the list."]
    parent.choose(volume=3)
    assert sound_meter.excess_db("bark", parent.her_files()["/voice/bark1.woof"]) <= 0


def test_another_tabs_record_is_followed_and_a_later_pages_is_not_written_over(open_setup):
    in_another_tab = """(text) => {
      const { contentWindow } = document.body.appendChild(document.createElement("iframe"));
      contentWindow.localStorage["mother-dog-setup"] = text;
    }"""
    parent = open_setup()
    parent.js(in_another_tab, FORMAT_1)
    parent.until("document.querySelector('.kept')")
    parent.choose(volume=1)
    assert parent.record()["files"] == json.loads(FORMAT_1)["files"]

    later = {"format": 2, "choices": {"board": "pico2"}}
    parent.js(in_another_tab, json.dumps(later))
    parent.choose(volume=1)
    assert (parent.record(), parent.sees("#setup-unstored")) == (later, 1)
