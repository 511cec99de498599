import pytest
from hypothesis import given
from hypothesis import strategies as st

from motherdog import files
from motherdog.settings import TABLE, Settings
from motherdog_tools.host import paths
from motherdog_tools.image.assembly import flash_image
from motherdog_tools.sim.trace import simulate
from toybox import faults, gaps, names, play, seed_for, times_ms

FORMAT_1 = """format = 1
volume = 2  # quiet, für Oma
pace_ms = 650
repeat = no
referee = yes
cells = nimh
diode_drop_volts = 0.3
idle_minutes = 2.5
button_pin = 9
hold_pin = none
"""

SAVED_AS = {
    "plain": lambda text: text.encode(),
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 BE": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "capitals": lambda text: text.upper().encode(),
    "spaces": lambda text: text.replace(" = ", "\t=  ").replace("\n", " \n\n  ").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "narrow spaces": lambda text: text.replace(" =", "\u202f=").replace("= ", "=\u2009").encode(),
    "quoted keys": lambda text: text.replace("pace_ms", '"pace_ms"').encode(),
    "commas": lambda text: text.replace(".", ",").encode(),
    "units": lambda text: text.replace("650", "650 ms").replace("0.3", "0.3V").encode(),
    "quotes and names": lambda text: text.replace("nimh", '"Ni-MH"').replace("9", "GP9").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_format_1_file_reads_the_same_however_it_was_saved(form):
    read = Settings(SAVED_AS[form](FORMAT_1))
    assert read.problems == []
    assert (read.volume, read.pace_ms, read.repeat, read.referee) == (2, 650, False, True)
    assert (read.cells, read.diode_drop_volts, read.idle_minutes) == ("nimh", 0.3, 2.5)
    assert (read.button_pin, read.hold_pin) == (9, None)


def test_the_template_spells_out_the_defaults():
    template = paths.SETTINGS.read_bytes()
    assert (Settings(template).values, Settings(template).problems) == (Settings().values, [])
    assert [key for _, key, _ in files.entries(template)] == list(TABLE)


def test_the_released_default_pins_do_not_move():
    assert Settings().pins() == {
        "button_pin": 2, "hold_pin": 3, "sda_pin": 4, "scl_pin": 5, "lamp_pin": 6,
        "led_pin": 15, "speaker_pin": 16, "amplifier_pin": 17, "usb_pin": 22,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("volume = 11", "from 1 to 5"),
        ("volume = 2,5", "whole number"),
        ("volume = -1", "from 1 to 5"),
        ("volume =", "from 1 to 5"),
        ("volume = ³", "from 1 to 5"),
        ("volume 3", "no = sign"),
        ("volum = 3", "no setting called 'volum'"),
        ("idle_minutes = 1.2.3", "from 0.5 to 60"),
        ("most_barks = 7", "from 1 to 6"),
        ("most_barks = 0", "from 1 to 6"),
        ("repeat = maybe", "yes or no"),
        ("cells = zinc", "alkaline, lithium (1.5 V), nimh"),
        ("button_pin = none", "0 to 22"),
        ("led_pin = 25", "0 to 22"),
        ("button_pin = 16", "so is speaker_pin"),
        ("pace_ms = 700", "already set on line 1"),
        ("format = 2", "update Mother Dog"),
    ],
)
def test_a_bad_line_is_named_keeps_its_default_and_spares_the_rest(line, advice):
    read = Settings(f"pace_ms = 600\n{line}\nreferee = yes".encode())
    (problem,) = read.problems
    assert problem.startswith("line 2: ")
    assert advice in problem
    assert read.values == Settings().values | {"pace_ms": 600, "referee": True}


def test_two_parts_may_swap_pins():
    read = Settings(b"button_pin = 16\nspeaker_pin = 2")
    assert (read.button_pin, read.speaker_pin, read.problems) == (16, 2, [])


pin_lines = st.lists(
    st.tuples(st.sampled_from(sorted(Settings().pins())), st.integers(2, 6) | st.just("none"))
).map(lambda pins: "".join(f"{part} = {gpio}\n" for part, gpio in pins).encode())


@given(st.binary(max_size=200) | pin_lines)
def test_any_file_at_all_leaves_her_a_button_and_a_speaker_on_pins_of_their_own(data):
    pins = Settings(data).pins()
    assert {"button_pin", "speaker_pin"} <= set(pins)
    assert len(set(pins.values())) == len(pins)


def test_an_overlong_file_is_cut_at_a_whole_line():
    read = Settings(b"volume = 2\n" + b"#" * (files.MAX_BYTES - 28) + b"\nidle_minutes = 15\n")
    assert (read.volume, read.idle_minutes, len(read.problems)) == (2, 3, 1)


def test_on_the_toy_she_barks_applies_the_rest_and_logs_the_cause_once():
    toy = play(
        "1s press; 9s power cut; 10s press",
        settings="volume = loud\npace_ms = 700",
        seed=seed_for(2),
        starts_off=True,
    )
    assert gaps(times_ms(toy, "bark"))[0] == pytest.approx(700, abs=10)
    assert faults(toy) == [
        "/settings.txt: line 1: volume cannot be 'loud'. Make it a number from 1 to 5."
    ]
    assert names(toy, "write").count("/faults.txt") == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("quotes", ["\u201c\u201d", "\u2018\u2019", "\u201e\u201c"])
def test_curly_quotes_are_quotes(encoding, quotes):
    settings = Settings(f"cells = {quotes[0]}nimh{quotes[1]}\n".encode(encoding))
    assert (settings.cells, settings.problems) == ("nimh", [])


@pytest.mark.parametrize("line", [b"x\n", b"x\r", b"\n", b"a=\n", b"#\n"])
def test_a_file_full_of_short_lines_fits_a_picos_heap(line):
    flash = flash_image() | {files.SETTINGS: line * (files.MAX_BYTES // len(line))}
    trace = simulate(flash, presses=3, board="pico-w")
    assert len(trace.rolls) == 3
    assert trace.heap_peak_bytes < simulate(flash_image(), presses=3).heap_peak_bytes + 16_000


def test_lines_are_numbered_right_through_a_long_file():
    for end in (b"\n", b"\r\n", b"\r"):
        data = (b"# a remark" + end) * 600 + b"volume = 9"
        assert Settings(data).problems[0].startswith("line 601:")
