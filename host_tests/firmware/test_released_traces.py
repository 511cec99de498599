"""The same seed gives the same rolls, cues and files as in the release at 29df2ca.

released_traces.jsonl is a frozen sample: random stories, played on that release's virtual Pico.
It leaves out the one story in a hundred whose outcome changes if start-up moves by 30 ms.
"""

import json
from pathlib import Path

import pytest

from motherdog import files
from motherdog.bones.calibration import FILE as CALIBRATION
from motherdog_tools.image import flash_image
from toybox import names, play

LINES = Path(__file__).with_name("released_traces.jsonl").read_text().splitlines()
STORIES = {story["name"]: story for story in map(json.loads, LINES)}
# That simulator missed that lighting the sensor's lamp during a cue is too much for these cells.
CORRECTED = STORIES.pop("mixed-134")


def counts(calibration):
    return [int(word) for word in calibration.split()[3:] if word.isdigit()]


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


@pytest.mark.parametrize("story", STORIES.values(), ids=STORIES)
def test_a_released_story_plays_as_it_did(story):
    flash = flash_image(voice=story["voice"])
    before = {*flash, files.SETTINGS}
    toy = replay(story, flash)
    assert (toy.ear.rolls, toy.counts.get("bark", 0)) == (story["rolls"], story["barks"])
    assert names(toy, "cue") == story["cues"].split()
    assert set(flash) - before == set(story["files"])
    for path, text in story["files"].items():
        found = flash[path].decode()
        if path == CALIBRATION:  # it carries the sensor's noise, which depends on the moment
            assert counts(found) == pytest.approx(counts(text), rel=0.05, abs=8)
        else:
            assert found == text
