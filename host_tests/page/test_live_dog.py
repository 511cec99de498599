"""The page's dog runs ahead of the page during a count. No browser is needed to see that."""

from itertools import pairwise

import pytest

from motherdog.files import SETTINGS
from motherdog.settings import Settings
from motherdog_tools.image.assembly import flash_image
from motherdog_tools.page.inside.dog import LiveDog
from motherdog_tools.virtual.toy import Quirks

FRAME_MS = 20


def frames(dog, seconds):
    return [dog.run(FRAME_MS) for _ in range(round(seconds * 1000 / FRAME_MS))]


@pytest.mark.parametrize("speaker", ["amplifier", "i2s"])
@pytest.mark.parametrize("pace_ms", [400, 1000])
def test_a_rolls_barks_come_in_one_frame_and_a_finger_that_lifts_meanwhile_brings_no_repeat(
    tmp_path, speaker, pace_ms
):
    settings = tmp_path / "settings.txt"
    settings.write_text(f"speaker = {speaker}\npace_ms = {pace_ms}\nmost_barks = 6\n")
    dog = LiveDog(flash_image(settings, "big"), 3, Quirks())
    dog.do("down")
    reports = frames(dog, 0.3)
    dog.do("up")
    reports += frames(dog, 12)

    [count] = [report["roll"] for report in reports if report["roll"]]
    barks = [[take["us"] / 1000 for take in report["takes"] if take["hz"]] for report in reports]
    [starts_ms] = filter(None, barks)
    shown_ms = [FRAME_MS * (n + 1) for n, report in enumerate(reports) if report["barks"]]
    assert len(starts_ms) == count > 3
    assert [b - a for a, b in pairwise(starts_ms)] == pytest.approx([pace_ms] * (count - 1), abs=20)
    assert shown_ms == pytest.approx(starts_ms, abs=100)
    assert not any(report["cues"] for report in reports)


def test_she_does_not_watch_endless_cells_and_rolls_as_if_she_did():
    rolls = {}
    for endless in (False, True):
        flash = flash_image() | {SETTINGS: b"cells = nimh\n"}
        dog, reports = LiveDog(flash, 3, Quirks(endless_cells=endless)), []
        for _ in range(8):
            dog.do("press")
            reports += frames(dog, 3)
        rolls[Settings(flash[SETTINGS]).cells] = [it["roll"] for it in reports if it["roll"]]
    assert rolls["none"] == rolls["nimh"] and len(rolls["none"]) == 8
