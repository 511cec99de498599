"""volume.txt gives back the parent's choice, and never a volume that she does not have."""

from motherdog.volume import recall, remember


def test_volumes_1_to_5_are_recalled_and_any_other_leaves_the_setting():
    assert [recall(remember(volume, 3), 3) for volume in range(7)] == [3, 1, 2, 3, 4, 5, 3]


def test_a_format_1_volume_is_recalled_until_the_setting_changes():
    stored = b"format = 1\nvolume = 2\ninstead_of = 4\n"
    assert remember(2, 4) == stored
    assert (recall(stored, 4), recall(stored, 5)) == (2, 5)
    for damaged in (b"", b"\xff\xfe\0", stored.replace(b"2", b"9"), stored.replace(b"1", b"2")):
        assert recall(damaged, 4) == 4
