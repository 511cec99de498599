"""The same seed gives the same rolls, cues and files as in the release at 29df2ca.

released_traces.jsonl is a frozen sample: random stories, played on that release's virtual Pico.
It leaves out the one story in a hundred whose outcome changes if start-up moves by 30 ms.
"""

import json
from pathlib import Path

import pytest

from motherdog import files
from motherdog.bones.calibration import FILE as CALIBRATION
from motherdog_tools.image.assembly import flash_image
from toybox import names, play

LINES = Path(__file__).with_name("released_traces.jsonl").read_text().splitlines()
STORIES = {story["name"]: story for story in map(json.loads, LINES)}
# That simulator missed that lighting the sensor's lamp during a cue is too much for these cells.
CORRECTED = STORIES.pop("mixed-134")
# Starting on these cells, she cannot tell whether a warning would reset her again and again.
TOO_WEAK = STORIES.pop("cells-101")
# A child could give that release's knock by chance, so it no longer opens the menu.
KNOCKED = {name: STORIES.pop(name) for name in [*STORIES] if "menu_open" in STORIES[name]["cues"]}


def replay(story, flash):
    return play(
        story["scenario"],
        flash=flash,
        sensor="bone" in story["scenario"] or "sensor" in story["scenario"],
        **{option: story[option] for option in ("settings", "seed", "board", "latch")},
    )


def test_the_corrected_story_has_its_rolls_and_a_brown_out():
    toy = replay(CORRECTED, flash_image(voice=CORRECTED["voice"]))
    assert (toy.ear.rolls, names(toy, "cut")) == (CORRECTED["rolls"], ["sniff"])


def test_the_story_with_dead_cells_has_its_rolls_and_one_warning_fewer():
    toy = replay(TOO_WEAK, flash_image(voice=TOO_WEAK["voice"]))
    assert (toy.ear.rolls, names(toy, "cue")) == (TOO_WEAK["rolls"], TOO_WEAK["cues"].split()[1:])


@pytest.mark.parametrize("story", KNOCKED.values(), ids=KNOCKED)
def test_the_released_knock_is_only_presses_now(story):
    toy = replay(story, flash_image(voice=story["voice"]))
    assert toy.ear.rolls[:2] == story["rolls"][:2]
    assert "menu_open" not in names(toy, "cue")
    assert not {files.VOLUME, CALIBRATION} & set(toy.files)


@pytest.mark.parametrize("story", STORIES.values(), ids=STORIES)
def test_a_released_story_plays_as_it_did(story):
    flash = flash_image(voice=story["voice"])
    before = {*flash, files.SETTINGS}
    toy = replay(story, flash)
    assert (toy.ear.rolls, toy.counts.get("bark", 0)) == (story["rolls"], story["barks"])
    assert names(toy, "cue") == story["cues"].split()
    assert set(flash) - before == set(story["files"])
    for path, text in story["files"].items():
        assert flash[path].decode() == text
