import pytest

from motherdog_tools.image.assembly import flash_image
from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.parts import circuit
from motherdog_tools.virtual.parts.cells import PICOCOULOMBS_PER_MAH, Pack
from motherdog_tools.virtual.splitmix import MASK, STEP, mix
from toybox import new_toy, play, times_ms


def test_the_mixer_is_splitmix64():
    words = [mix((1234567 + n * STEP) & MASK) for n in (1, 2)]
    assert words == [6457827717110365317, 3203168211198807973]


def test_a_press_bounces_and_a_lean_does_not():
    toy, edges = new_toy(), []
    toy.hand.wire.drive = lambda level: edges.append(level == 0)
    play("1s down; 2s up; 3s end", toy)
    assert edges == [True, False]
    play("4s press 100ms worn; 5s end", toy)
    assert edges[2:] == [True, False] * 100 + [True] + [False, True] * 100 + [False]
    play(";".join(f"{s}s press" for s in range(6, 16)), toy)
    assert len(edges) - 404 > 40


def test_pausing_changes_nothing_that_can_be_heard():
    whole = play("1s press; 5s down; 12s up; 5min end")
    paused = new_toy()
    for time_us, act, detail in [
        (1_000_000, paused.hand.press, 120),
        (5_000_000, paused.hand.lean, True),
        (12_000_000, paused.hand.lean, False),
    ]:
        paused.timeline.at(time_us, act, detail)
    for ms in range(0, 300_000, 17):
        paused.run_until(ms * 1000)
    assert [event[1:] for event in paused.events] == [event[1:] for event in whole.events]
    assert times_ms(paused, "bark") == pytest.approx(times_ms(whole, "bark"), abs=2)
    assert paused.charge_pc() == pytest.approx(whole.charge_pc(), rel=0.01)


def test_one_step_of_the_loop_can_be_called_alone():
    toy = new_toy()
    toy.timeline.horizon_us = 10**9
    toy.timeline.at(1_000_000, toy.hand.press, 120)
    toy.chip.sleep_on()
    toy.interpreter.main["loop"].step()
    assert toy.counts["bark"] == 1
    assert toy.timeline.now_us < 1_100_000


def test_a_dozing_minute_costs_what_the_parts_add_up_to():
    toy = play("1min end")
    ma = (circuit.AMPLIFIER_IDLE_UA + circuit.LATCH_ON_UA) / 1000 + costs.DOZING_UW / 4740
    assert toy.charge_pc() / PICOCOULOMBS_PER_MAH == pytest.approx(ma / 60, rel=0.02)


def test_usb_spares_the_cells():
    assert play("0 usb on; 1s press; 1h end").charge_pc() == 0


def test_the_pack_follows_its_curve_and_tires():
    pack = Pack("alkaline", endless=False)
    states = [pack.state(mah * PICOCOULOMBS_PER_MAH) for mah in (0, 1250, 2500)]
    assert states == [(4740, 450), (3750, 1011), (3000, 2700)]


@pytest.mark.parametrize("mv", [0, 2700, 3333, 4740, 5000])
def test_fitted_cells_rest_at_the_voltage_asked_for(mv):
    pack = Pack("nimh", endless=False)
    pack.fit(mv, None, 12345)
    assert pack.state(12345)[0] == mv


def test_the_sag_solves_the_circuit():
    supply = play("0 battery 4V 5ohm; 1s end").supply
    volts = supply.vsys_mv(300_000) / 1000
    amps = (supply.total_uw + 300_000) / 1e6 / volts + supply.total_ua / 1e6
    assert volts == pytest.approx(4 - amps * (5 + circuit.SWITCH_MILLIOHM / 1000), abs=0.005)


def test_flat_cells_brown_her_out_and_cannot_start_her():
    toy = play("1s battery 1.5V; 2s expect power off; 3s press; 9s expect rolls 0")
    assert toy.counts["brown_out"] == 1


def test_without_the_hold_pin_the_latch_lets_go():
    toy = new_toy(starts_off=True)
    toy.pico.wires[toy.settings.hold_pin].listeners.clear()
    play("1s press", toy)
    assert times_ms(toy, "power_off") == [1000 + circuit.TAP_HOLD_MS]


def test_comments_and_docstrings_take_no_time():
    flash = flash_image()
    for path in flash:
        if path.endswith(".py"):
            flash[path] += b'\n"""%s"""\n' % (b"Prose.\n" * 40) + b"    # A comment.\n" * 40
    story = "1s press; 5s end"
    assert play(story, flash=flash, starts_off=True).events == play(story, starts_off=True).events
