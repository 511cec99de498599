import pytest
from hypothesis import given
from hypothesis import strategies as st

from motherdog_tools.host.errors import BadInput
from motherdog_tools.sim import scenario

FORMAT_1 = """format 1
1s     press 120ms  # café
1.5s   down
0.1min up
10s    battery 3.3V
20s    usb on
60s    power cut
2min   expect rolls 2
2min   expect cue repeat
1h     end
"""

SAVED_AS = {
    "plain": lambda text: text.encode(),
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "capitals": lambda text: text.upper().encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "commas": lambda text: text.replace(".", ",").encode(),
    "spaced units": lambda text: text.replace("0ms", "0 ms").replace("3V", "3 V").encode(),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_format_1_scenario_reads_the_same_however_it_was_saved(form, tmp_path):
    (tmp_path / "s").write_bytes(SAVED_AS[form](FORMAT_1))
    assert scenario.read(tmp_path / "s").actions == [
        (1000, 2, "press", 120, False),
        (1500, 3, "down"),
        (6000, 4, "up"),
        (10_000, 5, "battery", 3300, None),
        (20_000, 6, "usb", True),
        (60_000, 7, "power", "cut"),
        (120_000, 8, "expect", "rolls", 2, 2),
        (120_000, 9, "expect", "cue repeat", 1, None),
        (3_600_000, 10, "end"),
    ]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("2s pres", "Did you mean press?"),
        ("2s dance", "not a verb"),
        ("press", "time is missing"),
        ("2s", "a verb must follow"),
        ("2 press", "with a unit"),
        ("-2s press", "with a unit"),
        ("nans press", "with a unit"),
        ("1,500ms press", "could mean 1500 or 1.500"),
        ("0.5s press", "earlier than line 1"),
        ("99999h press", "limit of 10000 hours"),
        ("2s press 0ms", "1ms or more"),
        ("2s press 1s 2s", "one length"),
        ("2s down now", "Delete 'now'"),
        ("2s battery", "battery 3.3V"),
        ("2s battery 9V", "0V to 5.5V"),
        ("2s usb maybe", "`usb on` or `usb off`"),
        ("2s expect", "expect rolls 2"),
        ("2s expect rolls two", "a count or a range"),
        ("2s expect barks 3..1", "a count or a range"),
        ("2s expect cue meow", "battery_low"),
        ("format 2", "Update it"),
    ],
)
def test_a_bad_line_gets_its_number_the_cause_and_the_fix(line, advice):
    with pytest.raises(BadInput, match=r"^game\.txt, line 3: ") as refusal:
        scenario.parse(f"1s press\n# a comment\n{line}", "game.txt")
    assert advice in str(refusal.value)


def test_nothing_may_follow_the_end():
    with pytest.raises(BadInput, match=r"line 2: .* after the `end` on line 1"):
        scenario.parse("1s end\n2s press")


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b"#" * (scenario.MAX_BYTES + 1), "4,000,000 bytes"),
        (b"\n" * (scenario.MAX_LINES + 1), "100,000 lines"),
        (b"RIFF\0\0\0\0WAVE", "not a text file"),
    ],
    ids=["bytes", "lines", "binary"],
)
def test_what_is_no_scenario_is_refused(data, advice, tmp_path):
    (tmp_path / "s").write_bytes(data)
    with pytest.raises(BadInput, match=advice):
        scenario.read(tmp_path / "s")


@given(st.lists(st.sampled_from([*scenario.VERBS, "1s", "3V", "on", "rolls", "2"]) | st.text()))
def test_any_words_give_actions_or_a_refusal_that_names_a_line(words):
    try:
        actions = scenario.parse("1s " + " ".join(words)).actions
    except BadInput as refusal:
        assert ", line " in str(refusal)
    else:
        assert actions[0][2] in scenario.VERBS
