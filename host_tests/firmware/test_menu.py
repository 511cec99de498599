import pytest

from motherdog import files, volume
from toybox import knock, names, play, times_ms


def loudness(toy):
    return 1 / toy.loudspeaker.tape[-1][2]


@pytest.mark.parametrize(("volts", "pips"), [(4.7, 5), (3.97, 4), (3.79, 3), (3.62, 2)])
def test_the_knock_has_her_pip_out_the_charge_left(volts, pips):
    toy = play(f"0 battery {volts}V; {knock(1)}", settings="repeat = no")
    assert names(toy, "cue") == ["menu_open"] + ["pip"] * pips + ["menu_close"]
    assert toy.counts["led_on"] == toy.counts["bark"] + pips


@pytest.mark.parametrize(
    "child",
    [
        "1s press; 1.5s press; 2s press; 2.5s press; 3s press 4.2s; 10s press; 13s press",
        "0.7s press; " + knock(1),
        knock(1) + "; 7s press",
        knock(1).replace("1100ms", "800ms", 1),
        knock(1).removesuffix("1100ms") + "3s",
        knock(1).rpartition(";")[0],
        knock(1).replace("1250ms press 100ms;", ""),
        "; ".join(knock(1).split("; ")[:6] + knock(2).split("; ")[6:]),
    ],
)
def test_near_misses_are_only_presses(child):
    toy = play(child, settings="volume = 2")
    assert set(names(toy, "cue")) <= {"repeat"}
    assert names(toy, "write") == []


@pytest.mark.parametrize(("tap_s", "hold_s", "gap_s"), [(0.05, 1.05, 0.1), (0.5, 2.4, 0.9)])
def test_the_knock_may_be_brisk_or_slow(tap_s, hold_s, gap_s):
    lengths = [tap_s, tap_s, hold_s] * 3
    lines = [f"+{before + gap_s:.2f}s press {s}s" for before, s in zip([0, *lengths], lengths)]
    assert "menu_open" in names(play(";".join(lines)), "cue")


def test_the_setting_shuts_the_menu():
    toy = play(f"{knock(1)}; 11s press", settings="menu = no")
    assert (names(toy, "cue"), times_ms(toy, "bark")[-1] > 11_000) == ([], True)


def test_a_lean_in_the_menu_keeps_the_old_volume():
    toy = play(f"{knock(1)}; 11s press; 12s press 2s; 20s press")
    assert (names(toy, "cue")[-1], names(toy, "write")) == ("refused", [])
    assert loudness(toy) == loudness(play("1s press"))


def test_each_tap_is_heard_at_the_volume_on_trial():
    toy = play(f"{knock(1)}; 11s press; 11.1s end")
    assert loudness(toy) == pytest.approx(loudness(play("1s press", settings="volume = 3")), 0.1)


def test_taps_change_the_volume_which_is_remembered_with_one_write():
    toy = play(f"{knock(1)}; 11s press; 12s press; 30s power cut; 31s press")
    assert toy.counts["cue accepted"] == 2
    assert names(toy, "write").count(files.VOLUME) == 1
    assert loudness(toy) == loudness(play("1s press", settings="volume = 2"))


def test_after_the_quietest_comes_the_loudest():
    toy = play(f"{knock(1)}; 11s press; 30s press", settings="volume = 1")
    assert loudness(toy) == loudness(play("1s press", settings="volume = 5"))


def test_looking_at_the_battery_writes_nothing():
    assert names(play(knock(1) + "; 1min end"), "write") == []


def test_a_child_who_keeps_tapping_gets_her_dog_back_as_she_was():
    toy = play(knock(1) + "".join(f"; {s}s press" for s in range(10, 21)))
    assert (toy.counts["cue accepted"], names(toy, "write")) == (10, [])
    assert times_ms(toy, "bark")[-1] > 20_000


def test_a_format_1_volume_is_recalled_until_the_setting_changes():
    stored = b"format = 1\nvolume = 2\ninstead_of = 4\n"
    assert volume.remember(2, 4) == stored
    assert (volume.recall(stored, 4), volume.recall(stored, 5)) == (2, 5)
    for damaged in (b"", b"\xff\xfe\0", stored.replace(b"2", b"9"), stored.replace(b"1", b"2")):
        assert volume.recall(damaged, 4) == 4
