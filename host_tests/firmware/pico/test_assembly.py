"""What a new dog starts with."""

import pytest

from motherdog import files, volume, woof
from motherdog_tools.image.assembly import flash_image
from toybox import play


@pytest.mark.parametrize(("setting", "heard"), [(4, 2), (5, 5)])
def test_she_starts_at_the_volume_from_the_menu_until_the_setting_changes(setting, heard):
    flash = flash_image() | {files.VOLUME: volume.remember(2, 4)}
    toy = play("1s press; 1.1s end", flash=flash, settings=f"volume = {setting}")
    assert toy.loudspeaker.tape[-1][2] == pytest.approx(woof.PERIODS[heard - 1], rel=0.06)
