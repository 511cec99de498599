"""Which file she plays, and what she logs of one that she cannot."""

import pytest

from motherdog import files, woof
from motherdog_tools.host import paths
from motherdog_tools.image.assembly import flash_image
from toybox import bursts, faults, names, play, spoiled

BARK1 = (paths.BARKS / "bark1.woof").read_bytes()
LEVELS = BARK1[woof.HEADER_BYTES :]


def voice(**rates_hz):
    sounds = {f"{files.VOICE}/{name}.woof": woof.pack(LEVELS, hz) for name, hz in rates_hz.items()}
    return flash_image() | sounds


def takes(lines, flash):
    """Each roll is of one bark. Return the rate and the levels of each sound."""
    toy = play(lines, flash=flash, settings="most_barks = 1")
    assert not faults(toy)
    return [
        (pytest.approx(hz, rel=0.003), levels) for _, hz, _, levels in toy.loudspeaker.tape if hz
    ]


def test_the_familys_barks_replace_ours_and_a_lone_one_is_raised_4_percent_every_other_time():
    played = takes("1s press 4 times", voice(bark1=20_000))
    assert played == [(20_000, LEVELS), (20_800, LEVELS)] * 2


def test_with_two_barks_she_takes_turns_and_raises_neither():
    played = takes("1s press 4 times", voice(bark1=20_000, bark2=22_000))
    turns = [(20_000, LEVELS), (22_000, LEVELS)] * 2
    assert played in (turns, turns[::-1])


def test_the_familys_cue_replaces_ours_and_a_macs_hidden_copies_are_passed_over():
    flash = voice(repeat=19_000) | {f"{files.BARKS}/._bark{n}.woof": b"Mac" for n in range(30)}
    assert takes("1s down; 9s up", flash)[1] == (19_000, LEVELS)


def test_the_longest_sound_fits():
    levels = bytes(2 * woof.MAX_SAMPLES)
    flash = flash_image() | {f"{files.VOICE}/repeat.woof": woof.pack(levels, 24_000)}
    assert takes("1s down; 9s up", flash)[1] == (24_000, levels)


def test_each_missing_or_damaged_sound_is_logged_with_its_remedy():
    flash = {path: data for path, data in flash_image().items() if not path.endswith(woof.SUFFIX)}
    assert faults(play("1s down; 9s up", flash=dict(flash))) == [
        f"{files.BARKS}: missing or empty. Flash her again.",
        f"{files.SOUNDS}/repeat.woof: missing or unreadable. "
        "Flash her again, with --voice if it is your own.",
    ]
    flash[f"{files.BARKS}/bark1.woof"] = woof.pack(LEVELS, 1)
    assert faults(play("1s press", flash=flash)) == [
        f"{files.BARKS}/bark1.woof: its rate or length is out of range. Flash her again."
    ]


DAMAGE = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[:-100],
    "one bit": lambda data: data[:999] + bytes([data[999] ^ 64]) + data[1000:],
    "too long": lambda data: data + bytes(100),
    "a WAV": lambda data: b"RIFF" + data[4:],
    "newer": lambda data: data[:4] + b"\2" + data[5:],
    "missing": None,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_without_her_sounds_she_still_gives_countable_barks(damage):
    flash = flash_image()
    for path in [path for path in flash if path.endswith(woof.SUFFIX)]:
        data = flash.pop(path)
        if DAMAGE[damage]:
            flash[path] = DAMAGE[damage](data)
    toy = play("1s press; 5s down; 15s up", flash=flash)
    first, second = toy.ear.rolls
    assert (toy.counts["bark"], names(toy, "cue")) == (first + 2 * second, ["beep"])
    assert bursts(toy) == toy.counts["bark"] + 1
    assert not spoiled(toy)
    assert any(fault.startswith(files.BARKS) for fault in faults(toy))


def test_a_damaged_voice_falls_back_to_ours():
    own = {f"{files.VOICE}/{name}.woof": BARK1[:50] for name in ("bark1", "repeat")}
    toy = play("1s down; 9s expect cue repeat 1; 9s expect rolls 1", flash=flash_image() | own)
    assert len(faults(toy)) == 2
