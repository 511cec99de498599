"""The same seed gives the same rolls, cues and files as it did at commit 29df2ca.

The folder `released` is a frozen sample, from that commit's virtual Pico. Each scenario's `expect`
lines have the counts, and records.json has the toy, the order of things and the files she wrote.
"""

import json
from pathlib import Path

import pytest

from motherdog import files
from motherdog_tools.image.assembly import flash_image
from motherdog_tools.sim import scenario
from toybox import names, play

FOLDER = Path(__file__).with_name("released")
RECORDS = json.loads((FOLDER / "records.json").read_text())


@pytest.mark.parametrize(
    "name", sorted({*RECORDS, *(path.stem for path in FOLDER.glob("*.scenario"))})
)
def test_a_released_game_plays_as_it_did(name):
    record, text = RECORDS[name], (FOLDER / f"{name}.scenario").read_text()
    story, flash = scenario.parse(text), flash_image(voice=record["voice"])
    before = {*flash, files.SETTINGS}
    toy = play(text, flash=flash, seed=story.seed, sensor=story.needs_sensor(), **record["toy"])
    assert (toy.ear.rolls, names(toy, "cue")) == (record["rolls"], record["cues"].split())
    assert {path: flash[path].decode() for path in set(flash) - before} == record["files"]
