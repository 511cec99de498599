"""The knock and the menu, as a grown-up or a child meets them on the toy."""

import pytest

from motherdog import files, volume
from toybox import knock, names, patched, play, times_ms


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
        knock(1) + "; 8.5s press",
        knock(1).replace("1050ms", "800ms", 1),
        knock(1).replace("3600ms", "3s"),
        knock(1).removesuffix("1050ms") + "3s",
        knock(1).rpartition(";")[0],
        knock(1).replace("1200ms press 80ms;", ""),
        "; ".join(knock(1).split("; ")[:5] + knock(2).split("; ")[5:]),
    ],
)
def test_near_misses_are_only_presses(child):
    toy = play(child, settings="volume = 2")
    assert set(names(toy, "cue")) <= {"repeat"}
    assert names(toy, "write") == []


@pytest.mark.parametrize(
    ("tap_s", "long_s", "hold_s", "gap_s"), [(0.05, 3.55, 1.05, 0.1), (0.5, 6.9, 2.4, 0.9)]
)
def test_the_knock_may_be_brisk_or_slow(tap_s, long_s, hold_s, gap_s):
    lengths = [tap_s] * 4 + [long_s, hold_s, hold_s]
    lines = [f"+{before + gap_s:.2f}s press {s}s" for before, s in zip([0, *lengths], lengths)]
    assert "menu_open" in names(play(";".join(lines)), "cue")


def test_the_setting_shuts_the_menu():
    toy = play(f"{knock(1)}; 11s press", settings="menu = no\nrepeat = no")
    assert (names(toy, "cue"), times_ms(toy, "bark")[-1] > 11_000) == ([], True)


@pytest.mark.parametrize("then", ["12s press 3s", "12s press 1.5s; 14s press", "12s up"])
def test_a_lean_or_silence_or_a_press_after_the_hold_keeps_the_old_volume(then):
    toy = play(f"{knock(1)}; 11s press; {then}; 20s press")
    assert ("menu_close" in names(toy, "cue"), names(toy, "write")) == (False, [])
    assert loudness(toy) == loudness(play("1s press"))


def test_each_tap_is_heard_at_the_volume_on_trial():
    toy = play(f"{knock(1)}; 11s press; 11.25s end")
    assert names(toy, "cue")[-1] == "accepted"
    assert loudness(toy) == pytest.approx(loudness(play("1s press", settings="volume = 3")), 0.1)


def test_taps_change_the_volume_and_a_hold_keeps_it_with_one_write():
    toy = play(f"{knock(1)}; 11s press; 12s press; 13s press 1.5s; 30s power cut; 31s press")
    assert (toy.counts["cue accepted"], names(toy, "cue")[-1]) == (2, "menu_close")
    assert names(toy, "write").count(files.VOLUME) == 1
    assert loudness(toy) == loudness(play("1s press", settings="volume = 2"))


def test_after_the_quietest_comes_the_loudest():
    toy = play(f"{knock(1)}; 11s press; 12s press 1.5s; 30s press", settings="volume = 1")
    assert loudness(toy) == loudness(play("1s press", settings="volume = 5"))


def test_looking_at_the_battery_writes_nothing():
    assert names(play(knock(1) + "; 1min end"), "write") == []


def test_a_child_who_keeps_tapping_gets_her_dog_back_as_she_was():
    toy = play(knock(1) + "".join(f"; {s}s press" for s in range(10, 22)))
    assert (toy.counts["cue accepted"], names(toy, "write")) == (11, [])
    assert times_ms(toy, "bark")[-1] > 21_000


@pytest.mark.parametrize("tap_s", [9.4, 10.5, 12, 13, 14, 15])
def test_a_tap_counts_though_the_menu_opened_in_a_long_roll(tap_s):
    settings = "most_barks = 6\npace_ms = 1000\nrepeat = no"
    flash = patched("roll.py", "roll = lambda *_: 6")
    toy = play(
        f"0 press; {knock(1.4)}; {tap_s}s press; +1s press 1.5s",
        flash=flash,
        settings=settings,
    )
    assert (volume.recall(toy.files[files.VOLUME], 4), names(toy, "cue")[-1]) == (3, "menu_close")
    assert toy.ear.rolls == [6, 6]
