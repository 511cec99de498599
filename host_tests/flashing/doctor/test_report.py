"""`doctor --report`: one text to send back, whatever goes wrong on the way."""

import random
from contextlib import ExitStack

import pytest

from flashing.doctor.test_checkup import PRESSING
from flashing.pty_board import PtyBoard, dog_flash
from motherdog import VERSION, files
from motherdog_tools.cli import main
from motherdog_tools.flashing.doctor import fairness
from motherdog_tools.virtual.timeline import NEVER_US
from toybox import new_build, play, times_ms

SOURCE = """
import random, sys
random.seed(1)
type(sys.modules['os']).urandom = lambda _, n: bytes({} for _ in range(n))
"""
FAIR = SOURCE.format("random.getrandbits(8)")
# Seven in eight of its bits are ones, which even her folding cannot hide.
LEANING = SOURCE.format("255 if random.getrandbits(2) else random.getrandbits(8)")


class Builder:
    """Answers the questions, and has her port in a folder that bears a name."""

    def __init__(self, folder, stack):
        self._folder, self._stack, self._boards = folder, stack, 0
        self.port = folder / "Ada Lovelace"
        self.at = {}  # what to do at a question that holds these words

    def plug_in(self, changes=None, source=FAIR, **options):
        self._boards += 1
        folder, setup = self._folder / str(self._boards), f"{PRESSING}\n{source}"
        pico = PtyBoard(folder, dog_flash(changes), quirks={}, setup=setup, **options)
        self.port.unlink(missing_ok=True)
        self.port.symlink_to(self._stack.enter_context(pico).port)

    def input(self, question):
        for words, action in self.at.items():
            if words in question:
                return action() or "y"
        return "y"

    def report(self, *flags):
        path = self._folder / "report.txt"
        status = main(["doctor", "--port", str(self.port), "--report", str(path), *flags])
        text = path.read_text(encoding="utf-8")
        assert "Lovelace" not in text and str(self._folder) not in text
        return status, " ".join(text.split())


@pytest.fixture
def builder(tmp_path, monkeypatch):
    with ExitStack() as stack:
        builder = Builder(tmp_path, stack)
        monkeypatch.setattr("builtins.input", builder.input)
        yield builder


def fail(error):
    def action():
        raise error

    return action


def test_her_port_goes_away_and_comes_back_twice(builder):
    builder.plug_in(pull_at=b"deepest_sleep")
    builder.at["until your tap"] = builder.plug_in
    builder.at["first bark whole"] = lambda: builder.plug_in({files.FAULTS: b"her own code hung"})
    status, text = builder.report()
    for fact in (
        f"mother-dog {VERSION}",
        "MicroPython 1.27.0, PORT",
        "cells alkaline",
        "ok Fairness 9000 rolls gave 1 3",
        "ok Deep sleep her port went away",
        "ok Waking",
        "ok USB her port came back",
        "ok Night",
        "FAULT Fault log her own code hung The end.",
    ):
        assert fact in text
    assert (status, text.count("FAULT")) == (1, 1)


def test_a_port_that_stays_away_is_a_fault_and_the_rest_is_still_asked(builder, clock, monkeypatch):
    def stay_away():
        builder.port.unlink()
        monkeypatch.setattr("time.sleep", clock.skip)
        return "n"

    builder.plug_in(pull_at=b"deepest_sleep")
    builder.at = {"until your tap": stay_away, "cells?": lambda: "n"}
    status, text = builder.report()
    assert status == 1
    assert "FAULT Waking" in text and "FAULT USB her port did not come back" in text
    assert text.endswith("On cells not tried. The end.")


def test_with_nobody_to_answer_it_is_whole(builder):
    builder.plug_in()
    builder.at[""] = fail(EOFError)
    status, text = builder.report()
    assert (status, "Deep sleep not tried" in text, text.endswith("The end.")) == (0, True, True)


def test_it_is_written_when_there_is_no_board_and_after_ctrl_c(builder):
    status, text = builder.report()
    assert (status, "Stopped early: there is no port PORT" in text) == (2, True)
    builder.plug_in()
    builder.at[""] = fail(KeyboardInterrupt)
    status, text = builder.report()
    assert (status, "ok Fairness" in text, text.endswith("early: Ctrl-C")) == (130, True, True)


def test_it_overwrites_neither_an_earlier_try_nor_another_file(builder, tmp_path):
    builder.report()
    assert builder.report()[1].count("Stopped early") == 2
    (tmp_path / "report.txt").write_text("volume = 3")
    assert builder.report() == (2, "volume = 3")


def test_a_chip_whose_bits_lean_fails(builder):
    builder.plug_in(source=LEANING)
    status, text = builder.report("--quick")
    assert (status, "FAULT Fairness her counts and" in text) == (1, True)


def tally(roll):
    pairs = [[0] * 3 for _ in range(3)]
    for _ in range(fairness.PAIRS):
        first = roll(None)
        pairs[first][roll(first)] += 1
    return fairness.judge(pairs, [20] * 256)


@pytest.mark.parametrize("seed", range(5))
def test_a_small_lean_or_a_roll_that_sways_the_next_is_noticed(seed):
    dice = random.Random(seed)
    assert tally(lambda _: dice.randrange(3)).verdict == "ok"
    assert "her counts" in tally(lambda _: dice.choices(range(3), (37, 31.5, 31.5))[0]).text
    sticky = tally(lambda last: dice.randrange(3) if last is None or dice.random() > 0.1 else last)
    assert "her pairs of rolls are uneven" in sticky.text


@pytest.mark.parametrize(
    ("counts", "exact"),
    [([110, 100, 90], 0.368), ([130, 100, 70], 1.2e-4), ([15, 25] * 128, 0.0036)],
)
def test_the_chance_is_near_the_exact_one(counts, exact):
    assert fairness.chance(counts) == pytest.approx(exact, rel=0.6)


@pytest.mark.parametrize("build", ["simple", "xiao"])
def test_the_deepest_sleep_drops_her_port_until_a_press(build):
    toy = play("0 usb on; 1s press; 4s interrupt; 5s end", new_build(build))
    toy.timeline.horizon_us = NEVER_US
    seen = []
    for at_s in (30, 45):
        toy.timeline.at(at_s * 10**6, lambda _: seen.append(toy.chip.usb.works()), None)
    toy.timeline.at(40 * 10**6, lambda hand: hand.press(), toy.hand)
    # The soft reset with which `doctor` begins would end this timer.
    toy.interpreter.run_source(
        "from motherdog.recovery.supervisor import _prompt_timer as t\nt.deinit()"
    )
    toy.interpreter.run_source(
        "from motherdog.pico.selftest import *\nSelfTest().deepest_sleep()\nsleep_ms(5000)"
    )
    assert seen == [False, True]
    assert [ms // 2000 for ms in times_ms(toy, "bark") if ms > 5000] == [20]
