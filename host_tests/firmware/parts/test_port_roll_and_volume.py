"""A part can roll her as a press does, and can make her quieter."""

import pytest

from firmware.parts.families import advice, part
from motherdog import files
from motherdog.woof import PERIODS
from motherdog_tools.virtual.parts import circuit
from toybox import KNOCK, faults, knock, names, new_toy, play, spoiled, times_ms, with_extras

SHAKE = """
    from machine import Pin
    class Shake(Part):
        def __init__(self):
            Pin(9, Pin.IN, Pin.PULL_UP).irq(lambda pin: self.dog.roll(), Pin.IRQ_FALLING, True)
    PARTS = [Shake]
"""
NIGHT = """
    from machine import Pin
    class Night(Part):
        def __init__(self):
            Pin(9, Pin.IN, Pin.PULL_UP).irq(self.follow)
        def follow(self, pin):
            self.dog.cap_volume(None if pin.value() else 2)
    PARTS = [Night]
"""


def shakes(*times_s):
    return "; ".join(f"{s:.2f}s pin GP9 low; {s + 0.05:.2f}s pin GP9 high" for s in times_s)


def in_order(*stories):
    lines = "; ".join(stories).split("; ")
    seconds = {line: float(line.split("s ")[0].replace("m", "e-3")) for line in lines}
    return "; ".join(sorted(lines, key=seconds.get))


def periods(toy):
    """Of each bark. A longer one is quieter."""
    return [period for _, rate_hz, period, _ in toy.loudspeaker.tape if rate_hz]


@pytest.mark.parametrize("before", ["0s battery 4.5V", "0s battery 3.3V", "0s battery 2.9V"])
def test_its_rolls_are_those_that_presses_would_give(before):
    times_s = (1, 1.2, 1.9, 6, 6.5, 150, 300)  # Some come in a roll, and the last after 3 minutes.
    shaken = play(f"{before}; {shakes(*times_s)}", flash=with_extras(SHAKE), latch=False)
    presses = "; ".join(f"{s}s press 50ms" for s in times_s[: 3 if "2.9" in before else None])
    pressed = play(f"{before}; {presses}", latch=False)
    assert shaken.ear.rolls == pressed.ear.rolls
    assert times_ms(shaken, "bark") == pytest.approx(times_ms(pressed, "bark"), abs=5)
    assert set(names(shaken, "cue")) == set(names(pressed, "cue"))
    assert not faults(shaken) + spoiled(shaken)


def test_it_cannot_knock():
    story = "; ".join(
        f"{1000 + start}ms pin GP9 low; {1000 + start + ms}ms pin GP9 high" for start, ms in KNOCK
    )
    assert names(play(story + "; 15s end", flash=with_extras(SHAKE)), "cue") == []


def test_it_spoils_no_knock_and_does_nothing_in_the_menu():
    story = in_order(knock(1), shakes(1.5, 3, 6.6, 11, 12), "25s end")
    toy = play(story, flash=with_extras(SHAKE))
    (opened_ms,) = times_ms(toy, "cue", "menu_open")
    assert max(times_ms(toy, "bark")) < opened_ms + 2000 < 11_000
    assert "accepted" not in names(toy, "cue")
    assert files.VOLUME not in toy.files


def test_the_cap_holds_until_it_is_lifted_and_is_not_saved():
    story = "1s pin GP9 low; 2s press; 6s pin GP9 high; 7s press"
    toy = play(story, flash=with_extras(NIGHT), settings="volume = 4")
    quiet, loud = (periods(play("1s press", settings=f"volume = {step}"))[0] for step in (2, 4))
    first, second = toy.ear.rolls
    assert periods(toy) == [quiet] * first + [loud] * second
    assert not names(toy, "write")


def test_a_cap_above_her_volume_does_not_raise_it():
    toy = play("1s pin GP9 low; 2s press", flash=with_extras(NIGHT), settings="volume = 1")
    assert min(periods(toy)) >= PERIODS[0]


def test_quiet_barks_do_not_vouch_for_the_cells_at_full_volume(monkeypatch):
    monkeypatch.setattr(circuit, "SPEAKER_FULL_SCALE_MW", 900)  # Its gain is turned right up.
    toy = new_toy(flash=with_extras(NIGHT), settings="volume = 5")
    play("0 battery 4.2V 5ohm; 1s pin GP9 low; 2s press; 6s pin GP9 high; 7s press", toy)
    assert periods(toy)[-1] >= PERIODS[0]  # She watched the loud one, and ducked.


def test_a_cap_that_is_given_at_every_step_lets_her_sleep():
    source = "class Night(Part):\n def step(self, now):\n  self.dog.cap_volume(1)\n"
    toy = play(
        "1s press; 30s end", flash=with_extras(source + "  return now + 500\nPARTS = [Night]")
    )
    assert toy.charge_pc() < 1.2 * play("1s press; 30s end").charge_pc()


@pytest.mark.parametrize(("step", "allowed"), [(0, False), (1, True), (5, True), (6, False)])
def test_a_cap_is_a_step_of_her_volume(step, allowed):
    refusal = "Mine is dropped: ValueError: cap_volume takes a step from 1 to 5, or None"
    assert advice(part(f"def __init__(self): self.dog.cap_volume({step})")) == [refusal][allowed:]
