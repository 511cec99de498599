"""Writes a family's extras.py, and plays with it."""

import pytest

from motherdog import files
from motherdog_tools.host import paths
from toybox import faults, names, play, spoiled, times_ms, with_extras

YIP = {f"{files.VOICE}/yip.woof": (paths.VOICES / "small/bark1.woof").read_bytes()}
STORY = "1s press; 5s press; 9s press; 45s expect power off"
EARLY_BED = "idle_minutes = 0.5"
BARE = play(STORY, starts_off=True, settings=EARLY_BED)


def part(*methods):
    body = "".join(f"    {method}\n" for method in methods or ["pass"])
    return with_extras(f"class Mine(Part):\n{body}PARTS = [Mine()]") | YIP


def bad_and_good(method):
    flash = with_extras(
        f"from machine import *\nimport machine, sys, time, umachine\n"
        f"class Bad(Part):\n    def off(self): print('off')\n    {method}\n"
        "class Good(Part):\n    def on_roll(self, count): print(count)\n"
        "PARTS = [Bad(), Good()]"
    )
    return flash | {files.SETTINGS: EARLY_BED.encode()}


def dropped(flash):
    """Play, check that she came to no harm, and return the one fault."""
    toy = play(STORY, flash=flash, starts_off=True, settings=EARLY_BED)
    assert toy.ear.rolls == BARE.ear.rolls
    assert times_ms(toy, "bark") == pytest.approx(times_ms(BARE, "bark"), abs=2)
    assert not spoiled(toy)
    assert names(toy, "write").count(files.FAULTS) == 1
    (fault,) = faults(toy)
    return fault, toy


def advice(flash):
    """Return her faults after one roll, without their places."""
    return [line.partition(" (File")[0] for line in faults(play("1s press; 5s end", flash=flash))]
