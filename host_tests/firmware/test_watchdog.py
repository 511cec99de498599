"""No hang, prompt or weak cell drains the cells."""

import pytest

from motherdog import files
from motherdog_tools.sim import scenario
from motherdog_tools.sim.trace import simulate
from motherdog_tools.virtual.chip.cpu import DORMANT
from motherdog_tools.virtual.runtime import sentry
from motherdog_tools.virtual.toy import PICOS
from toybox import at_prompt, faults, names, patched, play, times_ms, with_extras

latch_or_none = pytest.mark.parametrize("latch", [True, False])
every_board = pytest.mark.parametrize("board", PICOS)

HANGER = """
    import time
    class Tail(Part):
        def on_roll(self, count):
            while True: {}
    class Collar(Part):
        def on_roll(self, count): print("collar")
    PARTS = [Collar(), Tail()]
"""
LONG_DOZES = "sda_pin = none"  # or she looks for a sensor every two seconds
SLEEPS = "time.sleep_ms(100)"


@pytest.fixture(autouse=True)
def _quick_to_find_a_hang(monkeypatch):
    monkeypatch.setattr(sentry, "PATIENCE_S", 0.3)


def at_rest(toy):
    return toy.chip is None or toy.chip.state == DORMANT


def resets_ms(toy):
    return times_ms(toy, "reset") + times_ms(toy, "watchdog") + times_ms(toy, "lock_up")


@latch_or_none
@pytest.mark.parametrize("body", ["pass", "__import__('time').sleep_ms(100)"])
def test_a_hang_in_her_own_code_ends_in_ten_seconds_and_is_logged(latch, body):
    flash = patched("sound_queue.py", f"def _f(*_):\n while True: {body}\nSoundQueue.on_end = _f")
    toy = play("1s press; 11s end", flash=flash, latch=latch, crashes=True)
    assert at_rest(toy)
    assert faults(toy)[0].startswith("her own code hung")
    play("10min expect rolls 1; 10min end", toy)  # the restart was no roll, and so no new hang
    assert len(resets_ms(toy)) == 1


@every_board
@latch_or_none
def test_a_part_that_hangs_twice_is_left_out_and_the_others_stay(board, latch):
    story = "1s press; 20s press; 40s press; 50s press; 60s expect rolls 4; 60s end"
    toy = play(
        story, flash=with_extras(HANGER.format(SLEEPS)), board=board, latch=latch, crashes=True
    )
    assert [ms // 10_000 for ms in resets_ms(toy)] == [0, 2]
    assert [fault.partition(",")[0] for fault in faults(toy)] == [
        "Tail hung",
        "Tail is dropped: it has hung twice. Change extras.py",
    ]
    assert toy.console.count("collar") == 4

    toy.files[files.EXTRAS] = toy.files[files.EXTRAS].replace(b"while True:", b"print('tail');")
    assert "tail" in play("61s power cut; 63s press", toy).console


def test_a_file_that_hangs_as_it_loads_is_left_out_whole():
    flash = with_extras(f"import time\nwhile True: {SLEEPS}")
    toy = play(
        "1s press; 20s press; 40s press; 50s end", flash=flash, starts_off=True, crashes=True
    )
    assert (len(resets_ms(toy)), toy.chip is None) == (2, False)
    assert "extras.py is dropped: it has hung twice" in faults(toy)[-1]


def test_micropython_ends_it_in_the_same_way():
    story = scenario.parse("1s press\n20s expect power off\n20s expect faults 1..2")
    flash = with_extras(HANGER.format("pass"))
    ours, theirs = (simulate(dict(flash), story, runtime=r) for r in ("cpython", "micropython"))
    assert (ours.failures, ours.faults[0][:9]) == ([], "Tail hung")
    assert (theirs.events, theirs.faults[0]) == (ours.events, ours.faults[0])


IN_A_CALLBACK = """
    import machine
    def stuck(_):
        while True: pass
    class Ear(Part):
        def __init__(self): machine.Pin(9, machine.Pin.IN, machine.Pin.PULL_UP).irq(stuck)
    PARTS = [Ear()]
"""


@latch_or_none
def test_where_no_callback_can_run_the_chips_watchdog_ends_it(latch):
    flash = with_extras(IN_A_CALLBACK)
    toy = play(
        "30s pin 9 low; 40s end", settings=LONG_DOZES, flash=flash, latch=latch, crashes=True
    )
    assert (at_rest(toy), len(times_ms(toy, "watchdog"))) == (True, 1)
    assert [fault[:15] for fault in faults(toy)] == ([] if latch else ["a callback hung"])
    play("50s press; 55s expect rolls 1", toy)


def test_a_callback_that_hangs_on_usb_is_ended_when_she_is_unplugged():
    story = scenario.parse("0 usb on\n9s pin 9 low\n1min usb off\n70s expect power off\n70s end")
    for runtime in ("cpython", "micropython"):
        trace = simulate(with_extras(IN_A_CALLBACK), story, runtime=runtime)
        assert trace.failures == []
        assert [us // 10**6 for us, event, _ in trace.events if event == "watchdog"] == [68]


@latch_or_none
@pytest.mark.parametrize(
    ("module", "stuck"), [("drivers/hardware.py", "Hardware.__init__"), ("roll.py", "roll")]
)
def test_a_hang_before_her_first_bark_is_logged_and_ends(latch, module, stuck):
    hang = f"import time\ndef _f(*_):\n while True: {SLEEPS}\n{stuck} = _f"
    toy = play("0 end", flash=patched(module, hang), latch=latch, starts_off=latch, crashes=True)
    play("1s press; 20s end", toy, crashes=True)
    assert at_rest(toy)
    assert faults(toy)[0].startswith("her own code hung")
    assert toy.loudspeaker.ready_us > toy.timeline.now_us  # the amplifier is off


def test_under_a_computer_a_hang_waits_for_ctrl_c_and_ends_when_she_is_unplugged():
    flash = with_extras(HANGER.format("pass"))
    toy = play("0 usb on; 5s press; 5min end", flash=flash, crashes=True)
    assert resets_ms(toy) == []
    play("6min usb off; 365s expect power off; 365s end", toy)
    assert faults(toy)[0].startswith("Tail hung")


def test_on_a_charger_a_hang_ends_too():
    toy = play("0 end", flash=with_extras(HANGER.format(SLEEPS)))
    toy.usb(True, computer=False)
    play("5s press; 20s press; 40s press; 50s expect rolls 3", toy, crashes=True)
    assert len(resets_ms(toy)) == 2


@every_board
@latch_or_none
@pytest.mark.parametrize("settings", ["", LONG_DOZES])
def test_it_never_fires_in_a_game_in_sleep_or_at_the_prompt(board, latch, settings):
    presses = "; ".join(f"+{s}s press" for s in (1, 3.9, 4.1, 5, 6, 7, 8, 9, 61, 179, 3600))
    ending = "+1s usb on; +1h press; +0.1s interrupt; +1h end"
    toy = play(
        f"{presses}; +1h down; +1h up; +5s press; {ending}",
        board=board,
        latch=latch,
        settings=settings,
    )
    assert (resets_ms(toy), toy.at_prompt, toy.chip.watchdog.enabled) == ([], True, False)


def test_a_part_may_keep_the_clocks_for_a_long_time():
    part = "class Fan(Part):\n def on_roll(self, n): self.dog.keep_clocks(60000)\nPARTS = [Fan()]"
    toy = play("1s press; 30s end", flash=with_extras(part))
    assert (resets_ms(toy), toy.chip.watchdog.enabled) == ([], True)


@pytest.mark.parametrize(
    ("board", "mend", "events"),
    [
        ("pico", "", ["lock_up"]),
        ("pico", "machine.mem32[0x40012008] = 1", ["watchdog", "power_on"]),
        ("pico2", "", []),
    ],
)
def test_the_virtual_chip_does_what_a_real_one_would_if_it_expired_in_sleep(board, mend, events):
    flash = patched("drivers/watchdog.py", f"import machine\n{mend}\n_TIMER_MS = 99_000")
    flash[f"{files.PACKAGE}/pico/hardware.py"] += b"_LONGEST_NAP_MS = 60_000"
    options = {"settings": LONG_DOZES, "board": board, "latch": False, "crashes": True}
    toy = play("1s press; 30s end", flash=flash, **options)
    kinds = ("lock_up", "watchdog", "power_on")
    assert [event for _, event, _ in toy.events if event in kinds][:2] == events


def test_the_virtual_watchdog_refuses_what_the_chip_does():
    with pytest.raises(ValueError, match="timeout exceeds 8388"):
        at_prompt("import machine; machine.WDT(timeout=9000)")


@every_board
@pytest.mark.parametrize("way_there", ["2s interrupt", "0 power cut; 0 down; 5s up"])
def test_unplugged_at_the_prompt_with_no_latch_she_sleeps_and_then_plays(board, way_there):
    toy = play(f"0 usb on; {way_there}; 2min end", board=board, latch=False)
    assert toy.at_prompt
    play("3min usb off; 190s end", toy)
    assert (at_rest(toy), faults(toy)) == (True, [])
    rolls = len(toy.ear.rolls)
    play(f"4min press; 5min expect rolls {rolls + 1}", toy)


def test_firmware_that_cannot_start_sleeps_unless_a_computer_is_there():
    flash = patched("drivers/hardware.py", "1 / 0")
    assert at_rest(play("10s end", flash=flash, latch=False, crashes=True))
    plugged = play("0 usb on; 0 power cut; 1min end", flash=flash, latch=False, crashes=True)
    assert (plugged.at_prompt, at_rest(plugged)) == (True, False)


@pytest.mark.parametrize("board", ["pico", "pico-w"])
@pytest.mark.parametrize("volts", [2.6, 2.9, 3.05, 3.3])
def test_weak_cells_give_no_reset_loop(board, volts):
    for ohms in range(6, 30):
        toy = play(f"1s battery {volts}V {ohms}ohm; 2s press; 5min end", board=board, latch=False)
        assert toy.counts.get("power_on", 0) <= 3  # at most one for each thing that happens to her
        assert at_rest(toy)


def test_on_weak_cells_she_warns_if_she_can():
    toy = play("1s battery 3.05V 15ohm; 2s press; 2min end", latch=False)
    assert (names(toy, "cue"), at_rest(toy)) == (["battery_empty"], True)


def test_cells_that_dip_as_she_starts_still_give_the_roll():
    story = "0 battery 2.1V; 1s press; 1.6s battery 4.5V; 9s expect rolls 1"
    assert not names(play(story, starts_off=True), "noise")


def test_a_press_as_usb_arrives_is_no_safe_boot():
    play("0s battery 0V; 1s press 600ms; 1.1s usb on; 5s press; 10s press; 15s expect rolls 2")


def test_a_lean_on_a_charger_is_no_safe_boot():
    toy = play("0 battery 0V; 1s press 5s; 1.1s end")
    toy.usb(True, computer=False)
    play("10s press; 15s expect rolls 1", toy)


def test_a_long_file_that_is_mended_in_its_last_line_runs_again():
    padding = "# This line only takes up room.\n" * 280
    hanger = (
        "class Tail(Part):\n def on_roll(self, count):\n  while HANG: time.sleep(1)\n  print('wag')"
    )
    flash = with_extras(f"import time\n{padding}{hanger}\nPARTS = [Tail()]\nHANG = 1")
    toy = play("1s press; 20s press; 40s press; 50s end", flash=flash, crashes=True)
    assert "hung twice" in faults(toy)[-1]
    toy.files[files.EXTRAS] = toy.files[files.EXTRAS][:-1] + b"0"
    assert "wag" in play("61s power cut; 63s press", toy).console
