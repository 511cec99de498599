"""What comes before everything else, and what a failed start leaves behind."""

from toybox import patched, play


def test_the_latch_and_the_amplifier_are_on_and_the_lamp_is_out_before_the_rest_is_loaded():
    look = "from machine import Pin\nprint(Pin(3).value(), Pin(17).value(), Pin(6))"
    assert play("1s press", flash=patched("drivers/button.py", look), starts_off=True).console == [
        "1 1 Pin(GPIO6, mode=OUT)"
    ]


def test_a_start_that_fails_lets_go_of_the_latch():
    flash = patched("drivers/button.py", "1 / 0")
    play("1s press; 5s expect power off", flash=flash, starts_off=True, crashes=True)


def test_a_safe_boot_says_how_to_leave_it():
    toy = play("0 battery 0V; 1s down; 2s usb on; 5s end", starts_off=True)
    assert toy.console == ["Mother Dog: safe boot. Restart her with the button up to play."]
