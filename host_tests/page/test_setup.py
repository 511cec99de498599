"""The set-up screen. Its UF2 is dragged onto a model of the boot ROM, and read by littlefs."""

import shutil

import pytest
from selenium.webdriver.support.wait import WebDriverWait

from flashing.pty_board import PtyBoard, read_files
from motherdog import files
from motherdog.settings import TABLE, Settings
from motherdog_tools.flashing.uf2 import dog_only
from motherdog_tools.host import paths
from motherdog_tools.image import builds
from motherdog_tools.image.assembly import flash_image
from motherdog_tools.image.contents import gather
from motherdog_tools.image.voice import read_voice
from motherdog_tools.page.labels import LABELS
from motherdog_tools.virtual.toy import BOARDS_BY_KEY
from motherdog_tools.virtual.wiring import wired_as
from page.browsers import HUNG_S
from page.parent import DOWNLOAD, dragged_onto
from toybox import play

MADE = ".setup [role=status] a"
ONLY_SETTINGS = "Save only the settings"
SUM = ".sum"


def settings_of(parent, board="pico"):
    return Settings(parent.download(ONLY_SETTINGS)["settings.txt"], BOARDS_BY_KEY[board])


def shown_settings(parent):
    controls = "[...document.querySelectorAll('.setup [name]')]"
    return parent.js(f"{controls}.filter((it) => it.checkVisibility()).map((it) => it.name)")


@pytest.mark.essential
def test_the_download_barks_as_chosen_on_the_virtual_pico(open_setup, tmp_path):
    parent = open_setup()
    parent.choose(board="pico2-w", build="simple-amplifier", voice="small")
    parent.choose(volume=2, pace_ms="650 ms", most_barks=6)
    image = dragged_onto("pico2-w", parent.download()["dog-only-pico2-w.uf2"])

    found, board = read_files(image), BOARDS_BY_KEY["pico2-w"]
    settings = Settings(found[files.SETTINGS], board)
    assert (settings.volume, settings.pace_ms, settings.most_barks) == (2, 650, 6)
    assert found[f"{files.VOICE}/bark1.woof"] == read_voice("small")["bark1.woof"]

    # CPython cannot run her bytecode, so her source plays these sounds and settings first...
    wiring = wired_as(builds.find("simple-amplifier").wiring.read_bytes(), board)
    quirks = {"board": board.key, "wiring": wiring}
    source = {path: data for path, data in flash_image().items() if path.endswith(".py")}
    toy = play(presses=20, flash=source | found, **quirks)
    assert (len(toy.ear.rolls), toy.faults()) == (20, [])
    assert max(toy.ear.rolls) > Settings().most_barks

    # ...and then MicroPython mounts the image itself, and runs its main.py and bytecode.
    machine, press = f"{board.machine} with {board.chip}", "toy.hand.play(1, 1_000_000)"
    with PtyBoard(tmp_path / "pico", image, machine=machine, quirks=quirks, setup=press) as pico:
        WebDriverWait(pico, HUNG_S, 0.05).until(lambda _: "bark" in pico.events())
        assert files.FAULTS not in pico.files()


def test_every_build_is_pictured_and_heard_and_gives_the_tools_own_bytes(open_setup):
    parent = open_setup()
    assert list(parent.options("board")) == [board.key for board in dog_only.NAMED_BOARDS]
    for number, build in enumerate(map(builds.find, builds.names())):
        board = BOARDS_BY_KEY[build.boards[number % len(build.boards)]]
        parent.choose(board=board.key, build=build.name)
        offered = {name for name in builds.names() if board.key in builds.find(name).boards}
        assert set(parent.options("build")) == offered
        picture = parent.blob(parent.js("document.querySelector('#setup-picture').src"))
        assert picture == build.picture.read_bytes()

        sounds = len(parent.heard())
        parent.roll()
        assert len(parent.rolls()) == number + 1
        assert len(parent.heard()) == sounds + parent.rolls()[-1]

        expected = dog_only.uf2(board, gather(build=build.name).on_a_new_board(board))
        assert parent.download() == {f"dog-only-{board.key}.uf2": expected}
    assert len(set(parent.rolls())) > 1


@pytest.mark.essential
def test_the_firmware_refuses_a_setting_and_no_file_is_made_until_it_is_mended(open_setup):
    parent = open_setup()
    assert parent.download()
    parent.choose(pace_ms="<b>fast</b>")
    assert parent.problems() == ["Type a number from 400 to 1000 milliseconds."]
    assert not parent.sees(MADE)  # that file was made from other choices
    for button in (DOWNLOAD, ONLY_SETTINGS, "Save a backup"):
        assert parent.download(button) == {}
        assert parent.js("document.activeElement.name") == "pace_ms"

    parent.choose(pace_ms=400)
    assert settings_of(parent).pace_ms == 400


def test_pins_have_the_boards_own_names_and_are_heard_on_the_builds_wiring(open_setup):
    parent = open_setup()
    assert parent.texts(".boot-button") == ["BOOTSEL"] * 2
    parent.choose(button_pin=16)
    assert parent.problems() == [
        "“Sound output” uses the same pin. Choose a free pin for one of them."
    ]
    assert "none" not in parent.options("button_pin")
    parent.choose(button_pin=2, speaker_pin=20)
    assert (parent.problems(), parent.sees("#setup-rewired")) == ([], 1)
    parent.roll()
    assert parent.heard() == []

    parent.choose(board="xiao-rp2040")
    assert not parent.sees("#setup-rewired")
    assert parent.options("button_pin")[parent.values("button_pin")[0]] == "D8"
    assert set(parent.options("button_pin").values()) == {f"D{n}" for n in range(11)}
    assert parent.texts(".boot-button") == ["B"] * 2


def test_it_shows_only_what_the_build_has_in_plain_words_and_folds_the_rest_away(open_setup):
    parent = open_setup(size=(320, 600))
    assert shown_settings(parent) == ["board", "build", "voice", "volume", "cells"]
    assert not parent.sees("#setup-words")
    parent.use(".setup #setup-play summary")
    assert "referee" not in shown_settings(parent)
    parent.choose(build="toy")
    assert "referee" in shown_settings(parent) and parent.sees("#setup-words")
    parent.choose(build="breadboard")
    assert "cells" not in shown_settings(parent)

    parent.js("document.querySelectorAll('.setup details').forEach((it) => it.open = true)")
    assert set(shown_settings(parent)) == {*LABELS, "board", "build", "voice"}
    assert "_" not in parent.js("document.querySelector('.setup').innerText")
    assert list(parent.options("volume")) == list("12345")
    assert "every file" in parent.texts("#setup-replaces")[0]
    assert parent.js("it => it.scrollWidth <= it.clientWidth", parent.element(".setup"))


@pytest.mark.essential
def test_choices_outlast_another_board_another_build_and_a_reload(open_setup):
    parent = open_setup()
    parent.choose(build="simple-i2s", cells="nimh", voice="big", volume=2, led_pin=9)
    parent.choose(board="xiao-rp2040")
    assert parent.values("build", "cells", "led_pin") == ["xiao", "nimh", "none"]
    parent.reload()
    parent.choose(board="pico2", build="breadboard")
    assert settings_of(parent).cells == "none"  # it has none to watch
    parent.choose(build="simple-i2s", board="rp2040-zero")
    parent.choose(board="pico")
    parent.reload()
    assert parent.values("build", "voice") == ["simple-i2s", "big"]
    settings = settings_of(parent)
    assert (settings.cells, settings.volume, settings.led_pin) == ("nimh", 2, 9)


def test_the_keyboard_alone_gets_from_the_top_to_the_file(open_setup):
    parent = open_setup()
    for _ in range(len(TABLE)):
        parent.press("Tab")
        if parent.js("document.activeElement.name") == "volume":
            parent.press("End")
        if parent.js("document.activeElement.textContent") == DOWNLOAD:
            break
    parent.press("Enter")
    found = read_files(dragged_onto("pico", parent.saved()["dog-only-pico.uf2"]))
    assert Settings(found[files.SETTINGS]).volume == 5


def test_a_page_with_a_voice_of_its_own_offers_it_first_and_can_leave_it_out(open_setup, tmp_path):
    (tmp_path / "rex").mkdir()
    shutil.copy(paths.VOICES / "big" / "bark2.woof", tmp_path / "rex" / "bark1.woof")
    parent = open_setup("--voice", tmp_path / "rex")
    for voice, sounds in (("page", [f"{files.VOICE}/bark1.woof"]), ("default", [])):
        assert parent.values("voice") == [voice]
        assert [path for path in parent.her_files() if path.startswith(files.VOICE)] == sounds
        parent.choose(voice="default")


def test_the_sum_is_answered_in_our_words_and_the_screen_can_be_left_and_come_back_to(open_setup):
    parent = open_setup()
    parent.tap("Back to Mother dog", "For grown-ups")
    parent.fill(SUM, "7")
    parent.tap("Set up a Pico")
    assert parent.texts("#to-setup [role=alert]") == ["That is not the answer. Try again."]
    parent.fill(SUM, "12")
    parent.use("Set up a Pico")
    parent.roll()
    assert len(parent.heard()) == parent.rolls()[0]
