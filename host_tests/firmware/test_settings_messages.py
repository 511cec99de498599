"""What a family may write in settings.txt, and the advice that a mistake gets, word for word."""

import pytest

from motherdog.boards import identify
from motherdog.settings import Settings

EDGE = "a GPIO on the Pico's edge: 0 to 22, or 26 to 28"


def read(text):
    return Settings(text.encode())


def accepted(key, text):
    settings = read(f"{key} = {text}")
    assert settings.problems == []
    return getattr(settings, key)


@pytest.mark.parametrize(
    ("key", "least", "most", "unit"),
    [
        ("volume", 1, 5, ""),
        ("pace_ms", 400, 1000, "ms"),
        ("most_barks", 1, 6, ""),
        ("diode_drop_volts", 0, 1, "V"),
        ("idle_minutes", 0.5, 60, "min"),
    ],
)
def test_a_number_may_be_at_either_end_of_its_range_and_no_further(key, least, most, unit):
    assert (accepted(key, least), accepted(key, f"{most} {unit}")) == (least, most)
    for bad in (f"{least - 0.001:.3f}", f"{most}.001", "many"):
        assert read(f"{key} = {bad}").problems == [
            f"line 1: {key} cannot be '{bad}'. Make it a number from {least} to {most}."
        ]


def test_a_fraction_is_read_to_three_places_and_a_count_stays_an_integer():
    assert accepted("diode_drop_volts", ".3219") == 0.321
    assert repr(accepted("volume", "2.0")) == "2"


def test_there_are_four_ways_to_say_yes_or_no():
    assert {accepted("referee", word) for word in ("yes", "on", "true", "1")} == {True}
    assert {accepted("repeat", word) for word in ("no", "off", "false", "0")} == {False}


def test_the_format_may_have_been_through_a_spreadsheet():
    assert {accepted("format", text) for text in ("1", "1.0", "1,0")} == {1}


def test_only_the_pins_on_the_picos_edge_are_accepted():
    problems = {gpio: "".join(read(f"usb_pin = {gpio}").problems) for gpio in range(31)}
    assert [gpio for gpio in problems if EDGE in problems[gpio]] == [23, 24, 25, 29, 30]
    assert {accepted("led_pin", text) for text in ("9", "GP9", "gpio 9")} == {9}


@pytest.mark.parametrize(
    ("key", "text", "wanted"),
    [
        ("volume", "2.5", "a whole number from 1 to 5"),
        ("repeat", "maybe", "yes or no"),
        ("cells", "zinc", "one of alkaline, lithium (1.5 V), nimh, none"),
        ("led_pin", "x9", EDGE),
        ("format", "2", "1, or update Mother Dog if this file is from a newer one"),
    ],
)
def test_a_bad_value_is_quoted_with_what_would_do(key, text, wanted):
    assert read(f"{key} = {text}").problems == [
        f"line 1: {key} cannot be '{text}'. Make it {wanted}."
    ]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("volume 3", "there is no = sign. Write it like: volume = 3"),
        ("= 3", "there is no setting called ''. Check its spelling."),
        ("lautstärke = 3", "there is no setting called 'lautst??rke'. Check its spelling."),
        ("x" * 41 + " = 3", f"there is no setting called '{'x' * 40}'. Check its spelling."),
        ("repeat = " + "x" * 41, f"repeat cannot be '{'x' * 40}'. Make it yes or no."),
        ("repeat = a=b # c # d", "repeat cannot be 'a=b'. Make it yes or no."),
        ("led_pin = 8", "led_pin is already set on line 1. Delete one of them."),
        ("hold_pin = 9", "hold_pin is 9, and so is led_pin. Give each part its own pin, or none."),
        ("button_pin = 9", "button_pin is 9, and so is led_pin. Give each part its own pin."),
    ],
)
def test_a_bad_line_gets_its_advice(line, advice):
    assert read(f"led_pin = 9\n{line}").problems == [f"line 2: {advice}"]


@pytest.mark.parametrize("key", ["most barks", "most-barks", "Most - Barks"])
def test_a_name_may_have_spaces_or_hyphens(key):
    assert read(f"{key} = 5").most_barks == 5


def test_a_file_of_rubbish_gets_twelve_complaints_and_no_more():
    assert len(read("rubbish\n" * 99).problems) == 12


def test_a_file_may_be_8192_bytes_and_no_longer():
    full = "\nvolume = 2\n".rjust(8192, "#")
    assert (read(full).volume, read(full).problems) == (2, [])
    assert read(full + "#").problems == ["only its first 8192 bytes were read. Shorten it."]
    assert len(read("x" * 9000).problems) == 1


def test_a_part_that_asks_for_no_such_setting_is_told_so():
    with pytest.raises(AttributeError, match=r"^there is no setting called wag$"):
        _ = Settings().wag


@pytest.mark.parametrize("space", [b"\xa0", b"\xc2\xa0"])
def test_a_no_break_space_is_a_space_in_either_encoding(space):
    assert Settings(b"most" + space + b"barks = 5").most_barks == 5


def test_a_character_that_cannot_be_printed_is_shown_as_a_question_mark():
    assert "'~?'" in Settings(b"~\x7f = 1").problems[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_word_processors_curly_quotes_do_no_harm(encoding):
    settings = Settings("\u201ccells\u201d = \u2018nimh\u2019".encode(encoding))
    assert (settings.cells, settings.problems) == ("nimh", [])


def test_she_reads_200_settings_and_no_more():
    assert [read("x\n" * before + "volume = 2").volume for before in (199, 200)] == [2, 4]


@pytest.mark.parametrize("text", ["1,000", "1.000", "1 000 ms", "1'000", "1\u202f000"])
def test_a_thousand_may_be_written_as_any_country_does(text):
    assert accepted("pace_ms", text) == 1000


@pytest.mark.parametrize("text", ["1,001", "0,500", "1,00", "1,0000", "5.00", "4,50 ms"])
def test_nothing_else_is_taken_for_thousands(text):
    assert "400 to 1000" in read(f"pace_ms = {text}").problems[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["« nimh »", "«\xa0nimh\xa0»", "»nimh«", "„nimh“", "`nimh`"])
def test_any_languages_quotes_are_quotes(encoding, text):
    settings = Settings(f"cells = {text}".encode(encoding))
    assert (settings.cells, settings.problems) == ("nimh", [])


def test_a_value_with_a_strange_character_says_so():
    (problem,) = read("volume = \uff13").problems
    assert "?', where ? is no plain letter or digit. Make it" in problem


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("led_pin = 19", ""),
        ("speaker = i2s\nled_pin = 19", "led_pin is 19, and so is i2s_clock_pin + 1"),
        ("speaker = i2s\ni2s_clock_pin = 14", "i2s_clock_pin + 1 is 15, and so is led_pin"),
        ("speaker = i2s\ni2s_clock_pin = 22", "0 to 21, or 26 to 27"),
        ("speaker = dac", "one of amplifier, transistor, i2s"),
    ],
)
def test_i2s_takes_two_more_pins_and_only_when_it_is_chosen(text, problem):
    settings = Settings(text.encode())
    assert [problem in each for each in settings.problems] == [True] * bool(problem)
    assert len(set(settings.pins().values())) == len(settings.pins())


def test_a_transistor_has_no_enable_pin_so_another_part_may_have_gp17():
    assert read("speaker = transistor\nled_pin = 17").problems == []
    assert read("led_pin = 17").problems != []


@pytest.mark.parametrize(
    "text", ["LiPo", "li-ion", "lithium ion", "lithium polymer", "3.7 V", "3,7", "14500", "18650"]
)
def test_a_cell_that_could_catch_fire_is_warned_against(text):
    (problem,) = read(f"cells = {text}").problems
    assert problem.endswith(
        "none. Do not fit a LiPo or Li-ion cell: she cannot charge or protect one."
    )


@pytest.mark.parametrize("space", "\xa0\u2009\u202f")
def test_a_word_processors_spaces_are_spaces(space):
    assert accepted("pace_ms", f"1{space}000") == 1000


def test_a_generic_board_needs_its_button_its_speaker_and_an_i2s_clock_named():
    def unnamed(text):
        return Settings(text, identify("A clone with RP2040")).unnamed_pins()

    assert unnamed(b"") == ["button_pin", "speaker_pin"]
    assert unnamed(b"speaker = i2s\nbutton_pin = 1") == ["speaker_pin", "i2s_clock_pin"]
    assert unnamed(b"button_pin = 0\nspeaker_pin = 1") == []


def test_a_picos_micropython_may_be_told_that_it_runs_on_a_smaller_board():
    for model in ("rp2040-zero", "xiao-rp2040"):
        settings = read(f"board_model = {model}")
        assert (settings.board.key, settings.problems) == (model, [])
    assert (accepted("board_model", "auto"), Settings().board_model) == ("auto", "auto")


def test_only_a_pico_may_have_two_cells():
    assert [bool(read(f"cell_count = {n}").problems) for n in (1, 2, 3, 4)] == [1, 0, 0, 1]
    assert read("board_model = rp2040-zero\ncell_count = 3").problems == []
    assert read("board_model = rp2040-zero\ncell_count = 2").problems == [
        "line 2: cell_count cannot be '2'. Make it 3. Only a Pico can step two cells up to 3.3 V."
    ]
