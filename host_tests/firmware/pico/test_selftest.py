import pytest

from motherdog import files
from motherdog_tools.image.assembly import flash_image
from toybox import names, play, spoiled


def self_test(button, **options):
    toy = play("0 usb on; 1s interrupt; 2s end", **options)
    toy.timeline.at(toy.timeline.now_us + 5_000_000, button, toy.hand)
    toy.interpreter.run_source("from motherdog.pico.selftest import run; run()")
    return toy, "\n".join(toy.console)


def test_it_exercises_led_speaker_button_and_battery():
    toy, said = self_test(lambda hand: hand.press())
    assert (toy.counts["led_on"], names(toy, "cue"), toy.counts["bark"]) == (3, ["accepted"], 1)
    assert "Button: fine" in said
    assert "Battery: hidden by USB" in said
    assert "Problem" not in said
    assert not spoiled(toy)


@pytest.mark.parametrize(
    ("button", "verdict"),
    [(lambda hand: None, "wires to GP2"), (lambda hand: hand.lean(True), "short from GP2")],
)
def test_it_names_the_pin_of_a_dead_or_shorted_button(button, verdict):
    assert verdict in self_test(button)[1]


def test_it_names_a_damaged_sound_and_a_bad_setting():
    flash = flash_image() | {f"{files.SOUNDS}/cheer.woof": b"?"}
    said = self_test(lambda hand: hand.press(), flash=flash, settings="volume = 9")[1]
    assert "cheer.woof" in said
    assert "line 1: volume" in said


def test_as_a_script_on_cells_it_holds_the_power_and_reads_them():
    flash = flash_image() | {"/main.py": b"from motherdog.pico.selftest import run; run()"}
    toy = play(
        "0 battery 3.9V; 1s press; 8s press; 12s expect power off; 12s expect faults 1 ended",
        flash=flash,
        starts_off=True,
    )
    assert any("% left" in line for line in toy.console)
    assert toy.console[-1] == "Button: fine."
