import json
from array import array
from itertools import pairwise

import pytest

from motherdog_tools.cli import main
from motherdog_tools.image.assembly import flash_image
from motherdog_tools.virtual.toy import Toy
from page.visitor import BACK

AGAIN = "Hear the last count again"
SEED_OF_LONG_ROLLS = 2
FRAMES_UNTIL_A_ROLL = """async (framesMs) => {
  const before = told.length;
  for (let n = 0; n < 500 && told.length === before; n++) {
    await oneFrame(framesMs[n % framesMs.length]);
  }
}"""


def test_a_seed_gives_the_same_rolls_as_on_cpython(visit, capsys):
    seed = (1 << 63) + 1  # more than a JavaScript number can hold
    main(["sim", "--presses", "12", "--seed", str(seed), "--json"])
    expected = json.loads(capsys.readouterr().out)["rolls"]
    child = visit("--seed", seed)
    for _ in expected:
        child.roll()
    assert child.rolls() == expected


def test_without_a_seed_each_visit_draws_its_own(visit):
    child, seed = visit(), "document.getElementById('seed').textContent"
    first = child.js(seed)
    child.reload()
    assert child.js(seed) != first


def test_the_page_plays_what_the_pin_plays_in_the_chosen_voice_and_volume(visit, tmp_path):
    settings = tmp_path / "settings.txt"
    settings.write_text("volume = 2\n")
    toy = Toy(flash_image(settings, "small"), 1)
    toy.loudspeaker.tape = []
    toy.hand.press()
    toy.run_until(3_000_000)
    takes = [take for take in toy.loudspeaker.tape if take[1]]

    child = visit("--seed", 1, "--settings", settings, "--voice", "small")
    child.roll()
    heard = child.js("sounds.map(({buffer}) => [buffer.sampleRate, [...buffer.getChannelData(0)]])")
    assert len(heard) == len(takes) == toy.ear.rolls[0]
    for (heard_hz, duties), (_, rate_hz, period, levels) in zip(heard, takes):
        assert heard_hz == rate_hz
        assert duties == pytest.approx([level / period for level in array("H", levels)])


@pytest.mark.only_in("chromium")  # the only one with a pretend sound card
def test_in_real_time_the_very_first_touch_is_heard(visit):
    child = visit("--seed", 1, motion="no-preference", real_time=True)
    child.js("import('settle.js').then(({settling}) => void (window.settling = settling))")
    child.until("!settling('touches')")
    child.tap(BACK, at_once=True)
    child.until("told.includes('2 barks.') && heard().length === 2")


def gaps(starts):
    return [later - earlier for earlier, later in pairwise(starts)]


@pytest.mark.essential
def test_every_bark_of_a_long_press_is_heard_after_the_phone_was_locked(visit):
    child = visit("--seed", 1)
    child.roll()
    for _ in range(3):
        before = len(child.heard())
        child.js("lockPhone()")
        child.put(1, BACK)
        child.wait(1.5)
        child.lift(1)
        child.wait(3)
        assert len(child.heard()) - before == child.rolls()[-1]
    assert len(child.rolls()) == 4 and max(child.rolls()[1:]) > 1


@pytest.mark.essential
def test_the_pace_holds_on_a_slow_device_from_the_roll_that_wakes_her(visit, tmp_path):
    settings = tmp_path / "settings.txt"
    settings.write_text("idle_minutes = 0.5\n")
    child = visit("--seed", SEED_OF_LONG_ROLLS, "--settings", settings)
    child.wait_for(".mother.asleep", 60)
    for frames_ms in ([77, 77, 400], [77], [1000], [16, 16, 1000]):
        before = len(child.heard())
        child.tap(BACK)
        child.js(FRAMES_UNTIL_A_ROLL, frames_ms)
        child.wait(1)
        count = child.rolls()[-1]
        assert count > 1
        assert gaps(child.heard()[before:]) == [pytest.approx(0.5, abs=0.02)] * (count - 1)


def test_her_paw_prints_keep_up_with_her_barks_through_a_stall(visit):
    child = visit("--seed", 1)
    child.tap(BACK)
    child.wait_for(".mother.lit")
    child.js("oneFrame(900)")
    assert child.sees(".bubble img") == len(child.heard()) == 2


def test_a_repeat_keeps_its_pace_on_a_slow_device(visit):
    child = visit("--seed", 1)
    child.wait(1)
    child.mouse(BACK, "pointerDown")
    child.wait_for(".bubble .icon")
    child.js("async () => { for (let n = 0; n < 30; n++) await oneFrame(1000) }")
    assert gaps(child.heard()[3:]) == [pytest.approx(0.5, abs=0.02)]


def test_barks_wait_whole_and_at_their_pace_for_audio_that_stalls(visit):
    child = visit("--seed", 1)
    child.tap(BACK)
    child.js("lockPhone()")
    child.wait(3)
    assert child.heard() == []
    child.js("audio.running = true")
    child.wait(3)
    assert gaps(child.heard()) == [pytest.approx(0.5, abs=0.02)]


def test_a_count_that_was_never_heard_does_not_add_to_the_next(visit):
    child = visit("--seed", 1)
    child.tap(BACK)
    child.js("lockPhone()")
    child.wait(3)
    child.roll()
    child.wait(3)
    assert len(child.heard()) == child.rolls()[1]


def test_with_no_sound_to_be_had_she_still_shows_the_count(visit):
    child = visit("--seed", 1, script="audio.broken = true")
    child.roll()
    assert (child.rolls(), child.sees(".last-count img"), child.heard()) == ([2], 2, [])


@pytest.mark.essential
def test_the_last_count_stays_in_view_and_can_be_heard_again_even_after_a_reload(visit):
    child = visit("--seed", 1)
    assert not child.sees(".last-count")
    child.roll()
    child.reload()
    assert child.labels(".last-count") == [f"{AGAIN}: 2 barks"]
    child.tap(AGAIN, BACK, AGAIN)  # she takes no press until she has finished
    child.wait(4)
    _lead_in, *barks = child.heard()
    assert gaps(barks) == [pytest.approx(0.5, abs=0.02)]
    assert (child.rolls(), child.sees(".last-count img")) == ([], 2)
    child.roll()
    assert len(child.heard()) == 3 + child.rolls()[0]


def test_the_last_count_does_not_break_in_on_a_roll(visit):
    child = visit("--seed", 1)
    child.roll()
    child.tap(BACK)
    child.wait_for(".mother.lit")
    child.tap(AGAIN, at_once=True)
    child.wait(4)
    assert len(child.heard()) == sum(child.rolls())


def test_the_grown_ups_knock_opens_no_menu(visit):
    child = visit("--seed", 1)
    child.wait(2)
    child.mouse(BACK)
    for seconds in (0.2, 0.2, 0.2, 0.2, 4.5, 1.5, 1.5):
        child.mouse("pointerDown")
        child.wait(seconds)
        child.mouse("pointerUp")
        child.wait(0.3)
    child.wait(3)
    rolls = len(child.rolls())
    child.roll()
    assert (child.told("menu"), len(child.rolls())) == ([], rolls + 1)


@pytest.mark.only_in("chromium")
def test_she_squashes_only_for_a_press_that_counts(visit):
    count = """window.squashes = 0;
      const { animate } = Element.prototype;
      Element.prototype.animate = function (...how) {
        squashes += this.matches(".body");
        return animate.apply(this, how);
      };"""
    child = visit("--seed", 1, motion="no-preference", script=count)
    child.tap(BACK)
    child.wait_for(".mother.lit")
    child.tap(BACK, BACK, at_once=True)
    child.wait(3)
    assert child.js("squashes") == len(child.rolls()) == 1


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
    child.wait(1)
    child.mouse(BACK, "pointerDown")
    child.wait(7)
    child.mouse("pointerUp")
    child.wait(3)
    assert child.told() == ["2 barks.", "She says: repeat."]


def test_she_falls_asleep_and_the_tap_that_wakes_her_is_a_roll(visit, tmp_path):
    settings = tmp_path / "settings.txt"
    settings.write_text("idle_minutes = 0.5\n")
    child = visit("--seed", 1, "--settings", settings)
    face = """[...document.querySelectorAll(".body > img:not(.tail)")]
      .filter((image) => getComputedStyle(image).opacity === "1").map((image) => image.className)"""
    assert child.js(face) == ["calm"]
    child.wait_for(".mother.asleep", 60)
    assert child.js(face) == ["sleeping"]
    child.roll()
    assert len(child.rolls()) == 1
    assert not child.sees(".asleep")


def test_an_i2s_amplifiers_samples_are_heard_and_her_wiring_does_not_matter(visit, tmp_path):
    settings = tmp_path / "settings.txt"
    settings.write_text("speaker = i2s\nhold_pin = none\nidle_minutes = 0.5\n")
    child = visit("--seed", 1, "--settings", settings)
    child.roll()
    assert gaps(child.heard()) == [pytest.approx(0.5, abs=0.05)] * (child.rolls()[0] - 1)
    samples = child.js("[...sounds[0].buffer.getChannelData(0)]")
    assert -0.5 <= min(samples) < -0.05 and 0.05 < max(samples) <= 0.5
    child.wait_for(".mother.asleep", 60)


def test_she_whines_on_low_cells_is_silenced_by_flat_ones_and_barks_on_new_ones(visit):
    child = visit("--seed", 1)
    slider = "Battery voltage"
    child.fill(slider, "3300")
    assert child.element(slider).get_attribute("aria-valuetext") == "3.30 volts"
    child.roll()
    child.wait(8)
    assert child.told("She says: (.*)") == ["battery low."]

    child.mouse(slider, "pointerDown", (1, child.middle(slider)[1]), "pointerUp")
    child.roll()
    child.wait(8)
    assert child.told("She says: (.*)")[-1] == "battery empty."
    before = len(child.rolls())
    child.roll()
    child.wait(8)
    assert len(child.rolls()) == before

    child.focus(slider)
    child.press("End")
    child.roll()
    assert len(child.rolls()) == before + 1


@pytest.mark.parametrize("meanwhile", ["waits", "looks at a game"])
def test_a_battery_that_a_child_leaves_flat_fills_again(visit, meanwhile):
    child = visit("--seed", 1)
    slider = "Battery voltage"
    child.fill(slider, "0")
    child.roll()
    child.wait(8)
    assert child.told("She says: (.*)") == ["battery empty."]
    before = len(child.rolls())

    if meanwhile == "waits":
        child.wait(5)
    else:
        child.tap("Diggity Dog", "Back to Mother dog")
    assert child.element(slider).get_attribute("aria-valuetext") == "4.74 volts"
    assert len(child.rolls()) == before
    child.roll()
    assert len(child.rolls()) == before + 1


def test_she_names_each_bone_that_she_is_shown(visit):
    child = visit("--seed", 1)
    colours = ["red", "yellow", "green", "blue"]
    for colour in colours:
        child.tap(f"Show her the {colour} bone")
        child.wait(1.4)  # the next takes its place, with no gap
    assert child.told(r"She says: bone (\w+)") == colours


def test_she_names_the_same_bone_at_every_tap(visit):
    child = visit("--seed", 1)
    child.wait(1)
    for seconds in (1.5, 1.5, 1.5, 1, 1, 2.3, 2.3, 2):
        child.tap("Show her the red bone", at_once=True)
        child.wait(seconds)
    assert child.told(r"She says: bone (\w+)") == ["red"] * 8


def test_a_bone_that_is_tapped_during_a_roll_or_a_repeat_is_named_after_it(visit):
    child = visit("--seed", 3)
    child.tap(BACK, "Show her the red bone")
    child.wait(4)
    child.tap(AGAIN)
    child.tap("Show her the green bone", at_once=True)
    child.wait(5)
    child.mouse(BACK, "pointerDown")
    child.wait(1)
    child.tap("Show her the blue bone")
    child.wait_for(".bubble .icon")
    child.mouse("pointerUp")
    child.wait(6)
    assert child.told(r"She says: bone (\w+)") == ["red", "green", "blue"]
    assert not child.sees(".sniffed img")


def test_she_names_a_bone_that_is_dragged_to_her_nose_and_not_one_dropped_elsewhere(visit):
    child = visit("--seed", 1)
    child.wait(1)
    for colour, place in (("red", ".battery"), ("green", ".led")):
        child.put(1, f"Show her the {colour} bone")
        child.slide(1, place)
        child.wait(3)
        child.lift(1)
        child.wait(3)
    assert child.told(r"She says: bone (\w+)") == ["green"]


def test_a_day_in_a_hidden_tab_is_not_caught_up_on(visit):
    child = visit("--seed", 1)
    child.tap(BACK)
    child.wait_for(".mother.lit")
    child.js("oneFrame(24 * 3600 * 1000)")
    child.wait(3)
    assert (child.rolls(), child.sees(".asleep")) == ([2], 0)
