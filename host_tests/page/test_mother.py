import json
from array import array

import pytest

from motherdog_tools.cli import main
from motherdog_tools.image import flash_image
from motherdog_tools.virtual.toy import Toy

BACK = "Press Mother dog's back"


def roll(child):
    child.tap(BACK)
    child.wait(3)


def test_a_seed_gives_the_same_rolls_as_on_cpython(visit, capsys):
    seed = (1 << 63) + 1  # more than a JavaScript number can hold
    main(["sim", "--presses", "20", "--seed", str(seed), "--json"])
    expected = json.loads(capsys.readouterr().out)["rolls"]
    child = visit("--seed", seed)
    for _ in expected:
        roll(child)
    assert child.rolls() == expected


def test_without_a_seed_each_visit_draws_its_own(visit):
    assert visit().page.text_content("#seed") != visit().page.text_content("#seed")


def test_the_page_plays_what_the_pin_plays_in_the_chosen_voice_and_volume(visit, tmp_path):
    settings = tmp_path / "settings.txt"
    settings.write_text("volume = 2\n")
    toy = Toy(flash_image(settings, "small"), 1)
    toy.loudspeaker.tape = []
    toy.hand.press()
    toy.run_until(3_000_000)
    takes = [take for take in toy.loudspeaker.tape if take[1]]

    child = visit("--seed", 1, "--settings", settings, "--voice", "small")
    roll(child)
    heard = child.page.evaluate("sounds.map(s => [s.sampleRate, [...s.getChannelData(0)]])")
    assert len(heard) == len(takes) == toy.ear.rolls[0]
    for (heard_hz, duties), (_, rate_hz, period, levels) in zip(heard, takes):
        assert heard_hz == rate_hz
        assert duties == pytest.approx([level / period for level in array("H", levels)])


def test_in_real_time_the_very_first_touch_is_heard(visit):
    child = visit("--seed", 1, motion="no-preference")
    child.page.evaluate("useRealFrames()")
    child.tap(BACK)
    child.page.get_by_text("2 barks.").wait_for(state="attached")
    assert child.page.evaluate("sounds.length") == 2
    child.page.wait_for_function("() => audio.state === 'running'")


def test_her_led_her_mouth_and_a_paw_print_mark_each_bark(visit):
    child = visit("--seed", 1)
    child.tap(BACK)
    for barks in (1, 2):
        child.wait_for(".mother.lit.speaking", 1)
        assert child.sees(".bubble img") == barks
        child.wait_for(".mother:not(.lit):not(.speaking)", 1)
    child.wait(2)
    assert child.rolls() == [2]


def test_holding_her_repeats_the_count_and_is_no_new_roll(visit):
    child = visit("--seed", 1)
    child.page.mouse.move(**child.middle(BACK))
    child.page.mouse.down()
    child.wait(7)
    child.page.mouse.up()
    child.wait(3)
    assert child.told() == ["2 barks.", "She says: repeat."]


def test_she_falls_asleep_and_the_tap_that_wakes_her_is_a_roll(visit, tmp_path):
    settings = tmp_path / "settings.txt"
    settings.write_text("idle_minutes = 0.5\n")
    child = visit("--seed", 1, "--settings", settings)
    child.wait_for(".mother.asleep", 60)
    roll(child)
    assert len(child.rolls()) == 1
    assert not child.sees(".asleep")


def test_she_whines_on_low_cells_is_silenced_by_flat_ones_and_barks_on_new_ones(visit):
    child = visit("--seed", 1)
    slider = child.page.get_by_role("slider", name="Battery voltage")
    slider.fill("3300")
    assert slider.get_attribute("aria-valuetext") == "3.30 volts"
    roll(child)
    child.wait(8)
    assert child.told("She says: (.*)") == ["battery low."]

    child.page.mouse.move(**child.middle(slider))
    child.page.mouse.down()
    child.page.mouse.move(0, child.middle(slider)["y"])
    child.page.mouse.up()
    roll(child)
    child.wait(8)
    assert child.told("She says: (.*)")[-1] == "battery empty."
    before = len(child.rolls())
    roll(child)
    child.wait(8)
    assert len(child.rolls()) == before

    slider.press("End")
    roll(child)
    assert len(child.rolls()) == before + 1


def test_she_names_each_bone_that_she_is_shown(visit):
    child = visit("--seed", 1)
    colours = ["red", "yellow", "green", "blue"]
    for colour in colours:
        child.tap(f"Show her the {colour} bone")
        child.wait(2)  # the next takes its place, with no gap
    assert child.told(r"She says: bone (\w+)") == colours


def test_a_day_in_a_hidden_tab_is_not_caught_up_on(visit):
    child = visit("--seed", 1)
    child.tap(BACK)
    child.wait_for(".mother.lit")
    child.page.evaluate("oneFrame(24 * 3600 * 1000)")
    assert (child.rolls(), child.sees(".asleep")) == ([], 0)
    child.wait(3)
    assert child.rolls() == [2]
