"""What the self-test tells a builder, word for word, and the facts that `doctor` asks for."""

import re

import pytest

from motherdog import VERSION, files
from motherdog.settings import Settings
from motherdog_tools.image.assembly import flash_image
from motherdog_tools.virtual.chip.cpu import DORMANT
from motherdog_tools.virtual.chip.pico import Pico
from toybox import at_prompt, chip_states, gaps, names, play, times_ms

RUN = "from motherdog.pico.selftest import run; run()"


def ask(question, **options):
    toy = at_prompt(f"from motherdog.pico.selftest import *\nanswer = {question}", **options)
    return toy.interpreter.main["answer"], toy


def on_cells(lines, **options):
    flash = flash_image() | {"/main.py": RUN.encode()}
    lines = f"0 battery 3.9V; 1s press; {lines}"
    return play(lines, flash=flash, starts_off=True, crashes=True, **options)  # main.py ends


def transcript(toy):
    return [re.sub(r"\d{4} mV", "N mV", re.sub(r"\d+ %", "N %", line)) for line in toy.console]


def test_a_good_toy_on_cells():
    toy = on_cells("8s press; 12s end", sensor=True)
    assert transcript(toy) == [
        f"Mother Dog {VERSION} on a Pico",
        "Battery: N mV, about N % left.",
        "Colour sensor: TCS34725",
        "The light beside the USB socket: it should blink 3 times.",
        "LED: it should blink 3 times. If not, check GP15 and its polarity.",
        "Speaker: a chime and a bark. If not, check GP16 and the amplifier.",
        "Now press her back and let go.",
        "Button: fine.",
    ]
    blinks_ms = sorted(times_ms(toy, "led_on") + times_ms(toy, "led_off"))
    assert gaps(blinks_ms) == pytest.approx([250] * 5, abs=0.5)


def test_a_toy_on_usb_with_no_led_no_sensor_no_cues_and_a_dead_button():
    flash = {path: data for path, data in flash_image().items() if files.SOUNDS not in path}
    toy = at_prompt(RUN, flash=flash | {files.FAULTS: b"old news\n"}, settings="led_pin = none")
    assert transcript(toy)[1:] == [
        "Battery: hidden by USB, which gives N mV.",
        "Colour sensor: none found.",
        "Problem: old news",
        "Problem: /lib/motherdog/sounds: missing or empty. Flash her again.",
        "The light beside the USB socket: it should blink 3 times.",
        "Speaker: a chime and a bark. If not, check GP16 and the amplifier.",
        "Now press her back and let go.",
        "Button: no press seen. Check its wires to GP2 and to ground.",
    ]


def test_a_shorted_button_is_named_after_ten_seconds():
    toy = on_cells("6s down; 16s end")
    assert times_ms(toy, "prompt")[0] - times_ms(toy, "bark")[0] == pytest.approx(10_500, abs=200)
    assert toy.console[-1] == "Button: always down. Look for a short from GP2 to ground."


def test_a_board_that_cannot_read_its_cells_is_told_apart_from_one_that_is_set_not_to(monkeypatch):
    assert at_prompt(RUN, settings="cells = none").console[1] == (
        "Battery: not measured, because cells = none or there is no battery_pin."
    )
    monkeypatch.setattr(Pico, "vsys_divider_mv", lambda *_: 0)
    assert at_prompt(RUN).console[1] == (
        "Battery: an impossible reading. If this board is a clone, set cells = none."
    )


def test_the_facts_on_usb():
    settings = "volume = 2\nwag = 1\ndiode_drop_volts = 0.3"
    facts, toy = ask("SelfTest().facts()", settings=settings, board="pico2")
    problem = "line 2: there is no setting called 'wag'. Check its spelling."
    assert re.fullmatch(r"1\.\d+\.\d+", facts.pop("micropython"))
    assert facts == {
        "version": VERSION,
        "board": "Pico 2",
        "settings": Settings(settings.encode()).values,
        "settings_problems": [problem],
        "volume": 2,
        "usb": True,
        "usb_pin_works": True,
        "impossible_reading": False,
        "supply_mv": pytest.approx(toy.supply.vsys_mv(), abs=50),
        "pack_mv": None,
        "percent_left": None,
        "low_mv": 3450,
        "gauge_gpio": 29,
        "pins_in_use": Settings().pins(),
        "board_led": True,
        "damaged_sounds": [],
        "sensor": None,
        "faults": [f"/settings.txt: {problem}"],
    }


@pytest.mark.parametrize("pin", ["sda_pin", "scl_pin"])
def test_a_sensor_with_a_wire_set_to_none_is_not_looked_at(pin):
    answer, _ = ask("SelfTest().look()", sensor=True, settings=f"{pin} = none")
    assert answer is None


def test_the_speaker_trial_plays_both_sounds_whole_and_leaves_the_amplifier_off():
    _, toy = ask("SelfTest().speaker()")
    assert (names(toy, "cue"), toy.counts["bark"], names(toy, "cut")) == (["accepted"], 1, [])
    assert not toy.chip.gpios[Settings().amplifier_pin].level()


def test_on_cells_the_supply_is_the_pack_with_its_diode_allowed_for():
    toy = play("0 battery 3.75V; 1s end", settings="diode_drop_volts = 0.3", latch=False)
    toy.at_prompt = True
    toy.interpreter.run_source("from motherdog.pico.selftest import *; f = SelfTest().facts()")
    facts = toy.interpreter.main["f"]
    assert facts["supply_mv"] == facts["pack_mv"] == pytest.approx(3750, abs=50)
    assert facts["percent_left"] == pytest.approx(50, abs=10)


def test_the_tally_counts_the_same_rolls_and_bytes_that_she_would_draw():
    (after, seen), _ = ask("SelfTest().tally(3, 20, 30)")
    (rolls, drawn), _ = ask(
        "[roll(3, random_byte) for _ in range(40)], [random_byte() for _ in range(30)]"
    )
    pairs = list(zip(rolls[::2], rolls[1::2]))
    assert after == [[pairs.count((one, two)) for two in (1, 2, 3)] for one in (1, 2, 3)]
    assert seen == [drawn.count(byte) for byte in range(256)]


def test_the_deepest_sleep_lasts_until_a_press_and_then_she_barks_and_is_on_usb_again():
    toy = at_prompt("from motherdog.pico.selftest import SelfTest; test = SelfTest()")
    states = chip_states(toy, [9000])
    toy.timeline.at(10_000_000, lambda _: toy.hand.press())
    toy.interpreter.run_source("test.deepest_sleep()")
    assert (states, names(toy, "cue"), toy.counts["bark"]) == ([DORMANT], ["accepted"], 1)
    assert times_ms(toy, "cue")[0] > 10_000
    assert toy.chip.usb.pulled_up


def test_with_a_transistor_and_no_light_at_all_it_names_the_stage_and_blinks_nothing():
    toy = at_prompt(RUN, board="pico-w", settings="speaker = transistor\nled_pin = none")
    assert toy.console[3] == "Speaker: a chime and a bark. If not, check GP16 and the transistor."
    assert times_ms(toy, "cue")[0] < 3000


def test_a_sensor_that_is_dazzled_gives_no_sight():
    toy = play("0 usb on; 0 room daylight 100000lux; 1s interrupt; 2s end", sensor=True)
    toy.interpreter.run_source("from motherdog.pico.selftest import *; print(SelfTest().look())")
    assert toy.console[-1] == "None"
