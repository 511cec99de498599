"""The bench fails when the firmware does."""

import json
from pathlib import Path

import pytest

from motherdog import files
from motherdog_tools.testing import FirmwareCrash, VirtualDog

both_runtimes = pytest.mark.parametrize("runtime", ["cpython", "micropython"])


@both_runtimes
def test_an_exception_that_she_survives_fails_with_the_real_line(sim, after_each_bark, runtime):
    line = after_each_bark("1 / 0")
    status, out, err = sim(f"--firmware fw --presses 1 --seed 3 --json --runtime {runtime}")
    real = Path("fw/motherdog/sound_queue.py").resolve()
    assert status == 1
    assert f'File "{real}", line {line}, in on_end\n    1 / 0\nZeroDivisionError' in err
    assert json.loads(out)["rolls"]
    assert json.loads(out)["crashes"][0] in err


@both_runtimes
@pytest.mark.parametrize(
    ("main", "cause"),
    [
        ("import nothing", "ImportError"),
        ("def broken(:", "SyntaxError"),
        ("import sys; sys.exit()", "SystemExit"),
        ("while True: pass", "Hang"),
    ],
)
def test_firmware_that_never_starts_fails_with_its_file_and_line(sim, theirs, runtime, main, cause):
    theirs("main.py", None, main)
    status, _, err = sim(f"--firmware fw --presses 1 --runtime {runtime}")
    assert status == 1
    assert f'File "{Path("fw/main.py").resolve()}", line 1' in err
    assert cause in err


@both_runtimes
def test_a_main_that_ends_is_told_so_and_no_line_is_blamed(sim, theirs, runtime):
    theirs("main.py", None, "print('hello')")
    status, _, err = sim(f"--firmware fw --presses 1 --runtime {runtime}")
    assert (status, "line 1" in err, "latch" in err.replace("--no-latch", "")) == (1, False, False)
    assert "main.py has ended" in err and "--extras" in err and "--no-latch" in err
    ends = "1s expect faults 1 ended"
    assert sim(f"game.txt --firmware fw --runtime {runtime}", ends)[0] == 0


def test_a_main_that_knows_nothing_of_the_latch_is_told_the_flag(sim, theirs):
    theirs("main.py", None, "import time\nwhile True: time.sleep(1)")
    status, _, err = sim("game.txt --firmware fw", "3s end")
    assert (status, "never drove GP3 high. Add --no-latch" in err) == (1, True)
    assert sim("game.txt --firmware fw --no-latch")[0] == 0


@pytest.mark.parametrize(
    "hang",
    [
        "while True: __import__('time').sleep_ms(10)",
        "while True: __import__('time').ticks_ms()",
        "for _ in range(3):\n            try: any(iter(lambda: 0, 1))\n            except: pass"
        "\n        while True: pass",
    ],
)
def test_a_hang_fails_and_names_its_line(after_each_bark, hang):
    line = after_each_bark(hang)
    dog = VirtualDog(firmware="fw")
    lines = "|".join(str(line + more) for more in range(hang.count("\n") + 1))
    with pytest.raises(FirmwareCrash, match=rf'(?s)sound_queue.py", line ({lines}),.*Hang'):
        dog.roll()


@pytest.mark.parametrize(
    ("runtime", "module", "old"),
    [
        ("cpython", "roll.py", "return 1 + pick"),
        ("micropython", "drivers/hardware.py", "self.clock ="),
    ],
)
def test_her_tidying_up_does_not_hide_the_line_that_hung(sim, theirs, runtime, module, old):
    indent = "    " * (1 + (module != "roll.py"))
    line = theirs(module, old, f"while True: pass\n{indent}{old}")
    err = sim(f"game.txt --firmware fw --runtime {runtime}", "1s press; 2s end")[2]
    assert f'{module}", line {line}' in err.partition("\n    while True: pass\nHang")[0][-200:]


@pytest.mark.parametrize("latch", ["", "--no-latch"])
def test_a_slow_hang_at_the_start_fails_even_a_short_scenario(sim, theirs, latch):
    theirs("main.py", "loop = ", "import time\nwhile True: time.sleep(1)\nloop = ")
    assert sim(f"game.txt --firmware fw {latch}", "1s press; 2s expect rolls 0")[0] == 1


def test_a_hang_in_an_interrupt_is_found_too():
    code = "from machine import Pin\ndef stuck(_):\n while 1: pass\nPin(9).irq(stuck)\nPARTS = []"
    dog = VirtualDog(files={"extras.py": code})
    dog.do("usb on")
    dog.wait(1)
    with pytest.raises(FirmwareCrash, match="line 3, in stuck"):
        dog.pin(9).drive(1)


def test_what_would_corrupt_a_chip_names_its_line(sim, after_each_bark):
    line = after_each_bark("__import__('machine').mem32[0x40000000] = 1")
    status, _, err = sim("--firmware fw --presses 1")
    assert status == 1
    assert f'sound_queue.py", line {line}' in err


@both_runtimes
def test_a_test_may_expect_the_crash_and_go_on(after_each_bark, runtime):
    after_each_bark("assert now_ms > 5000")
    dog = VirtualDog(firmware="fw", runtime=runtime)
    with pytest.raises(FirmwareCrash, match="AssertionError"):
        dog.roll()
    dog.wait(5)
    assert dog.roll() > 0
    lenient = VirtualDog(firmware="fw", runtime=runtime, allow_crashes=True)
    lenient.roll()
    assert [fault.partition(":")[0] for fault in lenient.faults] == ["AssertionError"]
    assert "Traceback" in lenient.console


@pytest.mark.parametrize(
    ("lines", "status"),
    [
        ("5s expect faults 1", 0),
        ("5s expect faults 1 ZeroDivisionError", 0),
        ("5s expect faults 0..1 KeyError", 1),
        ("5s expect faults 0", 1),
        ("5s expect faults 1; 6s press", 1),
    ],
)
def test_a_scenario_may_expect_the_crashes_so_far(sim, after_each_bark, lines, status):
    after_each_bark("1 / 0")
    assert sim("game.txt --firmware fw", f"1s press; {lines}")[0] == status


@pytest.mark.parametrize(("presses", "more"), [(1, ""), (2, ", and once more")])
def test_the_same_crash_is_told_once(sim, after_each_bark, presses, more):
    after_each_bark("1 / 0")
    Path("one.txt").write_text("most_barks = 1")
    assert f" s{more}\n" in sim(f"--firmware fw --settings one.txt --presses {presses}")[2]


def test_a_run_that_keeps_crashing_is_stopped(sim, after_each_bark):
    after_each_bark("1 / 0")
    status, out, err = sim("--firmware fw --presses 1000000 --json")
    assert (status, len(json.loads(out)["rolls"]) <= 100) == (1, True)
    assert "99 times more" in err


def test_life_fails_too(sim, after_each_bark):
    after_each_bark("1 / 0")
    assert sim("--firmware fw --life")[0] == 1


@pytest.mark.parametrize(
    "flash",
    [
        {"voice/bark1.woof": b"damaged"},
        {"settings.txt": "volume = 99"},
        {"extras.py": "1 / 0"},
    ],
)
def test_a_fault_that_she_handles_by_design_is_no_crash(flash):
    dog = VirtualDog(files=flash)
    assert dog.roll() > 0
    assert len(dog.faults) == 1
    assert dog.files[files.FAULTS].decode() == dog.faults[0] + "\n"
    with pytest.raises(AssertionError, match="found 1: "):
        dog.do("expect faults 0")


def test_an_exception_that_a_part_catches_and_prints_is_no_crash():
    code = "import sys\ntry: 1 / 0\nexcept Exception as e: sys.print_exception(e)\nPARTS = []"
    dog = VirtualDog(files={"extras.py": code})
    assert ("ZeroDivisionError" in dog.console, dog.faults) == (True, [])


def test_a_brown_out_and_an_injected_fault_are_in_the_plain_output(sim):
    out = sim("game.txt", "1s sensor stuck; 2s battery 3.3V 90ohm; 3s press; 9s power cut")[1]
    assert "Injected: sensor stuck at 1.000 s, power cut at 9.000 s" in out
    assert "Brown-out: at " in out
