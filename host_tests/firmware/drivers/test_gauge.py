"""How well she reads her cells, which readings she believes, and what a reading switches on."""

import pytest

from motherdog_tools.virtual.toy import PICOS
from toybox import analysed, faults, gaps, knock, names, play

REGULATOR, DIVIDER = 23, 25


def facts(toy):
    toy.at_prompt = True
    toy.interpreter.run_source(
        "from motherdog.pico.selftest import SelfTest; f = SelfTest().facts()"
    )
    return toy.interpreter.main["f"]


@pytest.mark.parametrize("board", PICOS)
@pytest.mark.parametrize("volts", [2.7, 3.3, 3.71, 4.5, 5.0])
def test_she_reads_the_right_voltage(board, volts):
    toy = play(f"0 battery {volts}V; 1s end", board=board, latch=False)
    read_mv = facts(toy)["pack_mv"]
    assert read_mv == pytest.approx(toy.supply.pack_mv(), abs=50)


@pytest.mark.parametrize("board", PICOS)
def test_on_usb_there_is_no_reading_and_no_warning(board):
    toy = play(f"0 usb on; 0 battery 1V; 1s press; {knock(9)}", board=board, settings="repeat = no")
    assert names(toy, "cue") == ["menu_open", "refused", "menu_close"]
    assert facts(toy)["pack_mv"] is None


def test_the_drops_of_the_latch_and_a_diode_are_added_to_vsys():
    for settings, drop_mv in (("", 10), ("diode_drop_volts = 1", 1010)):
        read = facts(play("0 pin 29 1.4V; 1s end", settings=settings, latch=False))
        assert read["pack_mv"] == pytest.approx(3 * 1400 + drop_mv, abs=7)


@pytest.mark.parametrize(("vsys_mv", "believed"), [(1485, 0), (1515, 1), (5785, 1), (5815, 0)])
def test_only_a_reading_that_she_could_be_running_on_is_believed(vsys_mv, believed):
    read = facts(play(f"0 pin 29 {vsys_mv // 3}mV; 1s end", latch=False))
    assert (read["pack_mv"] is not None, read["impossible_reading"]) == (believed, not believed)


def test_an_impossible_reading_is_logged_with_its_remedy():
    assert faults(play("0 pin 29 0.4V; 1s press; 9s expect rolls 1")) == [
        "GP29 does not show VSYS, so she cannot warn. Set cells = none."
    ]


@pytest.mark.parametrize(("volts", "pulses"), [(2.97, 0), (3.1, 1)])
def test_at_a_start_the_regulator_is_made_quiet_to_read_only_over_3_volts(volts, pulses):
    story = f"0 battery {volts}V 0.1ohm; 0 power cut; 0.95s end"
    _, edges_ms = analysed(story, settings="hold_pin = none")
    assert bool(edges_ms[REGULATOR, 1]) == pulses


def test_a_ws_divider_is_on_only_for_each_reading():
    _, edges_ms = analysed("1s press; 9s press", board="pico-w")
    edges = sorted(edges_ms[DIVIDER, 1] + edges_ms[DIVIDER, 0])
    assert len(edges_ms[DIVIDER, 1]) == len(edges_ms[DIVIDER, 0]) >= 2
    assert max(gaps(edges)[::2]) < 1
