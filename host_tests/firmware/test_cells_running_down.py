"""What she does about her cells, as they run down or sag."""

import pytest

from motherdog_tools.virtual.chip.pico import Pico
from motherdog_tools.virtual.parts import circuit
from toybox import faults, names, new_toy, play, seed_for, spoiled, times_ms


def every_5_s(presses, start_s=1):
    return "".join(f"{start_s + 5 * n}s press;" for n in range(presses))


def test_she_allows_for_a_diode():
    toy = play(
        "0 battery 3.7V; 1s press; 9s expect cue battery_low 0", settings="diode_drop_volts=0,3"
    )
    assert toy.supply.vsys_mv() < 3450


def test_a_reading_too_low_to_be_true_does_not_stop_the_bark(monkeypatch):
    monkeypatch.setattr(Pico, "vsys_divider_mv", lambda *_: 0)
    toy = play("1s press; 9s press; 19s expect rolls 2")
    assert names(toy, "cue") == []
    assert "GP29" in faults(toy)[0]


def test_low_she_finishes_the_roll_whines_and_does_not_nag():
    toy = play("0 battery 3.3V;" + every_5_s(45) + "5min expect rolls 45", seed=seed_for(3))
    assert toy.ear.rolls[0] == 3
    first, second = times_ms(toy, "cue", "battery_low")
    assert times_ms(toy, "bark")[2] < first < 5000
    assert second > 200_000
    assert not spoiled(toy)


def test_empty_she_finishes_the_roll_says_so_and_switches_off():
    toy = play("1s press; 1.1s battery 2.8V; 5s press; 15s expect power off", seed=seed_for(3))
    assert toy.ear.rolls == play("1s press; 5s press", seed=seed_for(3)).ear.rolls
    assert names(toy, "cue") == ["battery_empty"]
    assert not spoiled(toy)


@pytest.mark.parametrize("latch", [True, False])
def test_empty_she_starts_no_roll_until_she_has_fresh_cells(latch):
    play(
        "0 battery 2.8V; 1s press; 20s press; 30s expect rolls 1; 30s expect cue battery_empty 2;"
        "40s battery 4.7V; 50s press; 60s expect rolls 2; 60s expect cue battery_empty 2;"
        "60s expect cue battery_low 0",
        latch=latch,
    )


def test_fresh_cells_clear_the_warning_and_the_next_set_is_warned_of_at_once():
    play(
        "0 battery 3.3V; 1s press; 10s battery 4.6V; 11s press; 20s expect cue battery_low 1;"
        "20s battery 3.3V; 21s press; 30s expect cue battery_low 2"
    )


@pytest.mark.parametrize("sag_from_ms", [990, 1050, 1400])
@pytest.mark.parametrize("sag_ms", [20, 300, 2000])
def test_a_sag_changes_nothing(sag_from_ms, sag_ms):
    lines = [(1000, "press"), (sag_from_ms, "battery 2.6V"), (sag_from_ms + sag_ms, "battery 4.5V")]
    text = "".join(f"{ms}ms {action};" for ms, action in sorted(lines))
    toy = play(text + every_5_s(3, 6) + "30s expect rolls 4; 30s expect power on")
    assert names(toy, "cue") == []


@pytest.mark.parametrize(("volts", "wild_codes", "cues"), [(4.5, -700, []), (3.3, 700, ["low"])])
def test_two_wild_samples_in_five_change_nothing(volts, wild_codes, cues):
    class Wild:
        reads = 0

        def between(self, least, most):
            self.reads += 1
            return wild_codes if self.reads % 5 < 2 else 0

    toy = new_toy(starts_off=True)
    toy.pico.adc_noise = Wild()
    play(f"0 battery {volts}V;" + every_5_s(4) + "30s expect rolls 4", toy)
    assert names(toy, "cue") == [f"battery_{cue}" for cue in cues]
    assert not faults(toy)


def test_a_warning_stands_well_clear_of_the_count():
    toy = play("0 battery 3.3V; 1s press; 3.7s press", seed=seed_for(1))
    (whine_ms,) = times_ms(toy, "cue", "battery_low")
    last_bark_ms = max(ms for ms in times_ms(toy, "bark") if ms < whine_ms)
    assert whine_ms - last_bark_ms == pytest.approx(600, abs=10)


def test_empty_she_does_not_repeat_the_count():
    toy = play("0 battery 2.8V; 1s down; 15s up", seed=seed_for(3))
    assert (toy.counts["bark"], names(toy, "cue")) == (3, ["battery_empty"])


@pytest.mark.parametrize(
    ("cells", "volts", "warned"),
    [("alkaline", 3.6, 0), ("nimh", 3.7, 0), ("nimh", 3.45, 1), ("lithium", 4.1, 1)],
)
def test_each_chemistry_has_its_own_warning(cells, volts, warned):
    play(
        f"0 battery {volts}V; 1s press; 9s expect cue battery_low {warned}",
        settings=f"cells={cells}",
    )


WEAK = "0 battery 4.2V 8ohm;"  # they look fine at rest


@pytest.fixture
def loud_amplifier(monkeypatch):
    """One with its gain turned right up, so that a bark on WEAK would reset the chip."""
    monkeypatch.setattr(circuit, "SPEAKER_FULL_SCALE_MW", 900)


@pytest.mark.parametrize("latch", [True, False])
def test_cells_that_sag_under_the_bark_cause_no_reset_and_she_warns(loud_amplifier, latch):
    toy = play(WEAK + every_5_s(12), settings="volume = 5", latch=latch)
    assert not spoiled(toy)
    assert names(toy, "cue")[0] == "battery_low"
    assert toy.ear.rolls == play(every_5_s(12)).ear.rolls[: len(toy.ear.rolls)]


def test_without_ducking_those_cells_would_reset_her(loud_amplifier, monkeypatch):
    monkeypatch.setattr(Pico, "vsys_divider_mv", lambda *_: 1400)  # so that she sees no sag
    assert names(play(WEAK + "1s press", settings="volume = 5"), "brown_out")


def test_cells_too_weak_even_for_a_whisper_make_her_stop():
    toy = play("0 battery 3.9V 22ohm;" + every_5_s(6) + "1min expect power off")
    assert "battery_empty" in names(toy, "cue")
    assert not spoiled(toy)


@pytest.mark.parametrize("latch", [True, False])
def test_at_no_voltage_does_she_leave_a_wrong_count(latch):
    for mv in range(1500 + 50 * latch, 3300, 100):
        toy = play(f"0 battery {mv}mV; 1s press; 20s end", seed=seed_for(3), latch=latch)
        assert toy.ear.rolls in ([], [3])
        assert not names(toy, "cut")
        assert mv < 2100 or not spoiled(toy)  # lower still, the Pico cannot even start up


@pytest.mark.parametrize("volts", [3.0, 3.3, 3.6, 4.0, 4.5])
def test_at_no_resistance_does_she_leave_a_wrong_count(volts):
    for ohms in range(2 + round(10 * volts) % 4, 45, 4):
        toy = play(f"0 battery {volts}V {ohms}ohm; 1s press; 9s end", seed=seed_for(3))
        assert toy.ear.rolls in ([], [3])
        assert toy.counts.get("brown_out", 0) <= 4


def test_empty_cells_that_recover_a_little_while_she_is_off_are_still_empty():
    play("1s battery 2.9V; 2s press; 10s battery 3.12V; 20s press; 30s expect rolls 1")


@pytest.mark.parametrize(
    "knocked",
    [
        "10min battery 2.9V; 10min press; 600.5s battery 4.5V",
        "1.9s battery 2.25V; 2s press; 2.1s battery 4.5V",
    ],
)
def test_a_press_that_knocks_the_cells_is_still_a_roll(knocked):
    toy = play(knocked)
    assert (len(toy.ear.rolls), names(toy, "cue")) == (1, [])
