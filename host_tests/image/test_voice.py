import struct

import pytest

from motherdog import woof
from motherdog_tools.host.errors import BadInput
from motherdog_tools.image.sound_meter import excess_db
from motherdog_tools.image.voice import read_voice

# Frozen: a file of format 1 must open in every later release.
FORMAT_1 = bytes.fromhex("574f4f460100401f0400000040cd97a500008000ff000000")


def sound(*middle, rate_hz=8000):
    return woof.pack(struct.pack(f"<{len(middle) + 2}H", 0, *middle, 0), rate_hz)


def read(folder, files):
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return read_voice(str(folder))


def test_the_default_voice_replaces_nothing():
    assert read_voice("default") == {}


def test_a_format_1_sound_opens(tmp_path):
    assert read(tmp_path, {"bark1.woof": FORMAT_1}) == {"bark1.woof": FORMAT_1}


def test_a_folder_that_people_have_tidied(tmp_path):
    files = {"bark10.woof": sound(10), "Bark2.WOOF": sound(2), "cheer.woof": sound(3)}
    litter = {"preview.wav": b"", "._bark2.woof": b"macOS", "Thumbs.db": b""}
    assert read(tmp_path, files | litter) == {
        "bark1.woof": sound(2),
        "bark2.woof": sound(10),
        "cheer.woof": sound(3),
    }


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "has no .woof sounds"),
        ({"bone_rde.woof": sound(1)}, "no sound called.*bone_red"),
        ({"bark1.woof": FORMAT_1[:-1]}, "cut short"),
        ({"bark1.woof": b""}, "not a .woof"),
        ({"bark1.woof": FORMAT_1[:4] + b"\2" + FORMAT_1[5:]}, "newer Mother Dog. Update"),
        ({"bark1.woof": sound(256)}, "click"),
        ({"bark1.woof": woof.pack(b"\0\0\x80\0", 8000)}, "click"),
        ({"bark1.woof": sound(*[128] * 2400)}, "too long for a bark"),
        ({f"bark{n}.woof": sound(n) for n in range(1, 18)}, "has 17 barks"),
    ],
)
def test_a_bad_voice_is_refused_with_the_cause(tmp_path, files, cause):
    with pytest.raises(BadInput, match=cause):
        read(tmp_path, files)


def test_an_unknown_name_lists_the_voices():
    with pytest.raises(BadInput, match="default, big, small or a folder"):
        read_voice("enormous")


@pytest.mark.parametrize("name", ["Bark1.WOOF", "cheer.woof"])
def test_a_sound_that_is_too_loud_is_turned_down_and_its_file_is_kept(tmp_path, capsys, name):
    loud = sound(*[0, 0, 255, 255] * 500)
    (copy,) = read(tmp_path, {name: loud}).values()
    assert -0.2 < excess_db(name.lower(), copy) <= 0 < excess_db(name.lower(), loud)
    assert (tmp_path / name).read_bytes() == loud
    assert f"{name} is too loud" in capsys.readouterr().err
