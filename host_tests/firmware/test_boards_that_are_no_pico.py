"""Boards that are no Pico, and packs that are not three AA cells."""

import re

import pytest

from motherdog.settings import Settings
from motherdog_tools.host import paths
from motherdog_tools.image import settings_file
from motherdog_tools.image.assembly import flash_image
from motherdog_tools.sim.bench import Bench
from motherdog_tools.virtual.parts.analyser import Analyser
from motherdog_tools.virtual.timeline import Misuse
from motherdog_tools.virtual.toy import BOARDS_BY_KEY, Quirks, Toy
from motherdog_tools.virtual.wiring import wired_as
from toybox import faults, names, play, spoiled, with_extras

SMALL = ["rp2040-zero", "xiao-rp2040"]
DIVIDER = "battery_pin = 26\ndiode_drop_volts = 0.25\n"
TWO_CELLS = "cell_count = 2\ndiode_drop_volts = 0.25\nhold_pin = none\n"


@pytest.mark.parametrize("stage", ["amplifier", "transistor", "i2s"])
@pytest.mark.parametrize("board", SMALL)
def test_a_small_board_plays_on_its_default_pins_and_a_quick_tap_wakes_her(board, stage):
    toy = play("1s press; 10min press 30ms", board=board, settings=f"speaker = {stage}")
    assert len(toy.ear.rolls) == 2
    assert (spoiled(toy), faults(toy), names(toy, "pin")) == ([], [], [])


@pytest.mark.parametrize("board", SMALL)
def test_every_default_pin_is_on_the_boards_edge(board):
    model = BOARDS_BY_KEY[board]
    written = Settings(settings_file.shipped_for(model) + b"\n", model)
    assert (written.problems, written.values) == ([], Settings(b"", model).values)


@pytest.mark.parametrize(("column", "board"), list(enumerate(["pico", *SMALL], 2)))
def test_the_default_pins_are_those_in_the_manual(column, board):
    page = (paths.PACKAGE.parent / "docs/boards.md").read_text(encoding="utf-8")
    listed = {}
    for row in page.partition("## Default pins")[2].splitlines()[4:]:
        cells = row.split("|")
        gpios = re.findall(r"(?<![D\d])\d+|none", cells[column])
        listed |= zip(re.findall(r"`(\w+)`", cells[1]), gpios)
    values = Settings(b"", BOARDS_BY_KEY[board]).values
    assert listed == {key: str(values[key]).lower() for key in values if key.endswith("_pin")}


@pytest.mark.parametrize(
    ("board", "text", "wanted"),
    [
        ("rp2040-zero", "speaker_pin = 16", "0 to 15, or 17 to 29"),
        ("xiao-rp2040", "led_pin = 5", "0 to 4, or 6 to 7, or 26 to 29"),
        ("xiao-rp2040", "i2s_clock_pin = 4", "0 to 3, or 6, or 26 to 28"),
        ("pico", "battery_pin = 10", "26 to 28"),
        ("rp2040-zero", "battery_pin = 10", "26 to 29"),
        ("rp2040-zero", "cell_count = 2", "Only a Pico can step two cells up"),
        ("pico", "cell_count = 4", "from 2 to 3"),
        *(
            ("pico", f"cells = {name}", "Do not fit a LiPo or Li-ion cell")
            for name in (
                "lipo",
                "Li-Po",
                "li-ion",
                "lithium ion",
                "lithium polymer",
                "3.7 V",
                "14500",
            )
        ),
    ],
)
def test_what_a_board_cannot_do_is_refused_with_what_it_can(board, text, wanted):
    settings = Settings(text.encode(), BOARDS_BY_KEY[board])
    assert wanted in settings.problems[0]
    assert settings.values == Settings(b"", BOARDS_BY_KEY[board]).values


@pytest.mark.parametrize("board", ["generic-rp2040", "generic-rp2350"])
def test_a_generic_board_touches_no_pin_but_those_named(board):
    analyser, named = Analyser(), b"button_pin = 24\nspeaker_pin = 23\nspeaker = transistor"
    toy = Toy(flash_image() | {"/settings.txt": named}, 0, Quirks(board), [analyser])
    play("1s press; 10min press; 11min end", toy)
    assert len(toy.ear.rolls) == 2 and not faults(toy)
    at_reset = (0, 1, True)  # an input, pulled down
    touched = [
        gpio.number
        for gpio in toy.chip.gpios
        if (gpio.mode, gpio.pull >> 1, gpio.input_enabled) != at_reset
    ]
    assert touched == [23, 24]
    assert {gpio for _, gpio, signal in analyser.changes if signal} == {23, 24}


def test_a_generic_board_with_no_pins_named_says_which_to_name():
    wiring = wired_as(b"button_pin = 2\nspeaker_pin = 3", BOARDS_BY_KEY["generic-rp2040"])
    toy = play("1s press", board="generic-rp2040", wiring=wiring, crashes=True)
    assert "Set button_pin and speaker_pin in settings.txt" in "".join(toy.console)
    assert not any(wire.chips_signal() is not None for wire in toy.pico.wires)


def test_a_part_may_have_the_pins_that_only_a_pico_keeps_inside():
    source = """
    from machine import Pin
    class Lamp(Part):
        def __init__(self): Pin(29, Pin.OUT, value=1)
    PARTS = [Lamp()]"""
    toy = play(presses=1, flash=with_extras(source), board="rp2040-zero")
    assert (toy.pico.wires[29].signal(), faults(toy)) == (1, [])


@pytest.mark.parametrize("board", [*SMALL, "pico"])
@pytest.mark.parametrize("volts", [3.2, 3.45, 3.7, 4.8])
def test_the_divider_reads_right_even_when_the_adcs_reference_falls_with_the_cells(board, volts):
    toy = play(f"0 battery {volts}V 0.1ohm; 1s end", board=board, settings=DIVIDER, latch=False)
    toy.interpreter.run_source(
        "from motherdog.pico.selftest import SelfTest; mv = SelfTest().hardware.gauge.pack_mv()"
    )
    assert toy.interpreter.main["mv"] == pytest.approx(1000 * volts, rel=0.02)


@pytest.mark.parametrize(
    ("board", "settings", "volts", "cues"),
    [
        ("rp2040-zero", DIVIDER, 3.7, []),
        ("rp2040-zero", DIVIDER, 3.42, ["battery_low"]),
        ("rp2040-zero", DIVIDER, 3.2, ["battery_empty"]),
        ("pico", DIVIDER, 3.2, ["battery_empty"]),
        ("rp2040-zero", "", 3.2, []),
        ("pico", TWO_CELLS, 2.7, []),
        ("pico", TWO_CELLS, 2.42, ["battery_low"]),
        ("pico", TWO_CELLS, 2.25, ["battery_empty"]),
    ],
)
def test_she_warns_before_the_board_gives_up(board, settings, volts, cues):
    toy = play(f"0 battery {volts}V 0.3ohm; 1s press; 20s end", board=board, settings=settings)
    assert (names(toy, "cue"), spoiled(toy), faults(toy)) == (cues, [], [])


def test_a_board_that_only_steps_down_cannot_run_on_two_cells():
    assert play("0 battery 2.7V; 1s press; 5s end", board="rp2040-zero").chip is None


def test_a_battery_pin_with_no_divider_is_logged_and_she_plays():
    board = BOARDS_BY_KEY["rp2040-zero"]
    toy = play(presses=2, board=board.key, settings=DIVIDER, wiring=wired_as(b"", board))
    assert len(toy.ear.rolls) == 2
    assert faults(toy) == ["GP26 does not show the cells, so she cannot warn. Set cells = none."]


def xiao(micropython_of, **settings):
    bench = Bench(build="xiao", settings=settings)
    return Toy(bench.flash(), 0, Quirks(**bench.quirks(), micropython_of=micropython_of))


@pytest.mark.parametrize("micropython_of", ["xiao-rp2040", "pico"])
def test_a_xiao_sleeps_safely_with_its_leds_dark_whichever_micropython_it_runs(micropython_of):
    toy = play("1s press; 10min press 30ms; 20min end", xiao(micropython_of))
    assert (len(toy.ear.rolls), faults(toy)) == (2, [])
    assert [toy.pico.wires[gpio].signal() for gpio in (16, 17, 25)] == [1, 1, 1]


def test_a_xiao_that_is_taken_for_a_pico_goes_dormant_too_hastily_but_lights_no_led():
    toy = play("1s press; 1min end", xiao("pico", board_model="auto"))
    assert toy.pico.wires[25].output is None
    with pytest.raises(Misuse, match="waits too briefly for this crystal"):
        play("10min end", toy)


def test_a_board_that_names_itself_is_believed_before_the_setting():
    zero = BOARDS_BY_KEY["rp2040-zero"]
    assert Settings(b"board_model = xiao-rp2040", zero).board is zero
