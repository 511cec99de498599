"""volume.txt gives back the parent's choice, and never a volume that she does not have."""

from motherdog.volume import recall, remember


def test_volumes_1_to_5_are_recalled_and_any_other_leaves_the_setting():
    assert [recall(remember(volume, 3), 3) for volume in range(7)] == [3, 1, 2, 3, 4, 5, 3]
