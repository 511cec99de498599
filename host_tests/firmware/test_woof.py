"""The sound file's header, and what she says of a file that cannot be played."""

import pytest

from motherdog import woof

LEVELS = bytes([0, 0, 255, 0, 0, 0])
FORMAT_1 = bytes.fromhex("574f4f46 0100 803e 03000000 52a7c76f") + LEVELS


def check(data):
    return woof.check(data[: woof.HEADER_BYTES], data[woof.HEADER_BYTES :])


def refusal(data):
    with pytest.raises(ValueError) as error:
        check(data)
    return str(error.value)


def test_format_1_is_written_and_read():
    assert woof.pack(LEVELS, 16_000) == FORMAT_1
    assert check(FORMAT_1) == 16_000


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"RIFF" + FORMAT_1[4:], "not a .woof sound"),
        (FORMAT_1[:15], "not a .woof sound"),
        (FORMAT_1[:4] + b"\2" + FORMAT_1[5:], "made by a newer Mother Dog"),
        (FORMAT_1[:-2], "cut short or damaged"),
        (FORMAT_1[:-1] + b"\1", "cut short or damaged"),
    ],
)
def test_a_bad_file_is_refused_with_its_reason(data, why):
    assert refusal(data) == why


def test_a_sound_may_be_8_to_24_khz_and_from_one_sample_to_32_kb():
    assert check(woof.pack(bytes(2), 8000)) == 8000
    assert check(woof.pack(bytes(32_768), 24_000)) == 24_000
    for size, rate_hz in ((2, 7999), (2, 24_001), (0, 8000), (32_770, 8000)):
        assert refusal(woof.pack(bytes(size), rate_hz)) == "its rate or length is out of range"


def test_a_format_1_sound_still_opens():
    stored = bytes.fromhex("574f4f46010022560300000098179b5c") + bytes([0, 0, 128, 0, 0, 0])
    assert woof.check(stored[:16], stored[16:]) == 22_050
