"""What a calibration names, which ones are refused, and its file."""

from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from motherdog.bones.calibration import Calibration, recall
from motherdog.bones.colours import COLOURS, less, tint
from motherdog_tools.virtual.parts.colour.optics import SURFACES

FORMAT_1 = Path(__file__).with_name("format1_calibration.txt").read_bytes()
BONES = [SURFACES[name][:3] for name in COLOURS]
lights = st.tuples(*[st.integers(0, 65535)] * 3)


def name(light, calibration=None):
    calibration = calibration or Calibration()
    return calibration.palette.name(tint(less(light, calibration.empty)))


@pytest.mark.parametrize(("strong", "weak"), [(1000, 0), (900, 100), (900, 300), (255, 60)])
def test_plain_colours(strong, weak):
    shown = [(1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 0, 1)]
    assert [name([strong if on else weak for on in light]) for light in shown] == list(COLOURS)


@given(st.sampled_from(list(SURFACES)), st.floats(0.05, 15))
def test_brightness_makes_no_difference(surface, times):
    light = [round(count * times) for count in SURFACES[surface][:3]]
    assert name(light) == (surface if surface in COLOURS else None)


@given(st.integers(80, 50_000), st.tuples(*[st.floats(0.85, 1.15)] * 3))
def test_no_grey_has_a_name(level, cast):
    assert name([round(level * part) for part in cast]) is None


@given(lights, st.tuples(lights, lights, lights, lights))
def test_any_calibration_is_refused_or_knows_its_own_bones_and_survives_saving(empty, bones):
    empty = tuple(count // 50 for count in empty)
    try:
        calibration = recall(Calibration(empty, bones).remember())
    except ValueError as flaw:
        assert any(word in str(flaw) for word in ("alike", "pale", "order"))
    else:
        assert [name(light, calibration) for light in bones] == list(COLOURS)


def test_only_the_right_order_is_accepted():
    for order in list(permutations(BONES))[1:]:
        with pytest.raises(ValueError, match="order"):
            Calibration(bones=order)


@pytest.mark.parametrize("wrong", ["plain", "finger", "table"])
@pytest.mark.parametrize("index", range(4))
def test_something_else_in_place_of_a_bone_is_refused(index, wrong):
    with pytest.raises(ValueError):
        Calibration(bones=[*BONES[:index], SURFACES[wrong][:3], *BONES[index + 1 :]])


@pytest.mark.parametrize(
    "data", [FORMAT_1, b"\xef\xbb\xbf" + FORMAT_1.upper().replace(b"\n", b"  # note\r\n")]
)
def test_format_1_opens(data):
    lemon = (2440, 2136, 1130)
    assert (name(lemon), name(lemon, recall(data))) == (None, "yellow")
    assert recall(data).remember() == FORMAT_1


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (b"format = 1", b"format = 2", "newer"),
        (b"1240 536 430", b"1240 536", "red needs"),
        (b"40 36 30", b"-1 0 0", "empty needs"),
        (b"blue", b"bleu", "blue needs"),
        (b"640 1036 630", b"1220 1068 565", "yellow and green look too alike"),
    ],
)
def test_a_bad_file_is_refused_with_its_reason(old, new, reason):
    with pytest.raises(ValueError, match=reason):
        recall(FORMAT_1.replace(old, new))


PLAIN = b"format = 1\nempty = 0 0 0\nred = 900 0 0\nyellow = 900 900 0\ngreen = 0 900 0\n"


def test_uncalibrated_she_takes_her_nose_to_reflect_nothing():
    assert recall(b"").empty == Calibration().empty == (0, 0, 0)


def test_counts_may_have_commas_and_five_digits():
    assert recall(PLAIN + b"blue = 1, 2,99999").remember().endswith(b"blue = 1 2 99999\n")


@pytest.mark.parametrize("line", [b"blue = 0 0 100000", b"blue = 0 0 9 9", b"blue"])
def test_anything_else_is_not_three_counts(line):
    with pytest.raises(ValueError, match=r"^blue needs three counts$"):
        recall(PLAIN + line)
