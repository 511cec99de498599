"""How quickly and fairly she answers, and what simulating her costs."""

import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator

import numpy as np
from scipy.stats import chisquare

from dev.figure import Figure
from motherdog_tools.host import paths
from motherdog_tools.image.assembly import flash_image
from motherdog_tools.sim import scenario
from motherdog_tools.sim.output import audio
from motherdog_tools.sim.trace import Trace, simulate
from motherdog_tools.sound.levels import SPEAKER_CORNER_HZ, through_speaker
from motherdog_tools.sound.measure import AUDIBLE_DB, delay_ms

CORE = (
    *("dog.py", "roll.py", "sound_queue.py", "pico/loop.py"),
    *("drivers/button.py", "drivers/sound_files.py", "drivers/pwm_speaker.py"),
)


def waits_ms(trace: Trace) -> list[float]:
    """Time each press from its first edge to the first sample heard from a small speaker."""
    sounds = [take for take in trace.tape if take[1]]
    starts = [take[0] for take in sounds]
    barks = [time_us for time_us, event, _ in trace.events if event == "bark"]
    waits = []
    for press_us in (time_us for time_us, event, _ in trace.events if event == "press"):
        time_us, *take = sounds[int(np.searchsorted(starts, press_us))]
        named_us = barks[int(np.searchsorted(barks, time_us))]
        assert named_us - time_us < 20_000, "the amplifier was not ready for it"
        ((_, samples),) = audio.pieces([(0, *take)])  # type: ignore[list-item]
        silent_ms = delay_ms(through_speaker(samples, audio.RATE_HZ), audio.RATE_HZ)
        waits.append((time_us - press_us) / 1000 + silent_ms)
    return waits


def _latency() -> Figure:
    game = scenario.parse("\n".join(f"{1 + 17.3 * turn:.1f}s press" for turn in range(200)))
    waits = waits_ms(simulate(flash_image(), game, tape=True))
    return Figure(
        "Press to first audible sample, in a game",
        f"{np.median(waits):.1f} ms, at worst {max(waits):.1f}",
        "simulated",
        "15 ms",
        max(waits) <= 15,
        f"200 presses, from sleep. Audible: within {-AUDIBLE_DB} dB of the bark's peak, through a "
        f"{SPEAKER_CORNER_HZ} Hz high-pass. The amplifier is kept on during a game.",
    )


def _timed(presses: int) -> tuple[Trace, float]:
    start_s = time.process_time()
    trace = simulate(flash_image(), presses=presses, seed=1, events=False)
    return trace, time.process_time() - start_s


def _fairness_and_speed() -> Iterator[Figure]:
    _, short_s = _timed(10_000)
    trace, long_s = _timed(100_000)
    rolls = trace.rolls
    singles, pairs = Counter(rolls), Counter(zip(rolls[::2], rolls[1::2]))
    p_counts = chisquare([singles[n] for n in (1, 2, 3)]).pvalue
    p_pairs = chisquare([pairs[a, b] for a in (1, 2, 3) for b in (1, 2, 3)]).pvalue
    yield Figure(
        "100,000 bouncy presses through the pins",
        f"{len(rolls):,} rolls; p = {p_counts:.2f} on counts, {p_pairs:.2f} on pairs",
        "simulated",
        "100,000 rolls, p > 0.001",
        len(rolls) == 100_000 and set(singles) == {1, 2, 3} and min(p_counts, p_pairs) > 0.001,
        "Chi-squared. This tests the firmware, and not the chip's own randomness.",
    )
    yield Figure(
        "Simulation speed without a WAV",
        f"ten times as many presses take {long_s / short_s:.1f} times as long",
        "host",
        "under 12 times",
        long_s / short_s < 12,
        "CPU time on one core, for 100,000 presses and for 10,000.",
    )


def _core() -> Figure:
    lines = sum((paths.PACKAGE / name).read_text("utf-8").count("\n") for name in CORE)
    return Figure(
        "The core that a newcomer reads",
        f"{lines} lines in {len(CORE)} files",
        "calculated",
        "about 750 lines",
        lines <= 750 * 1.05,
        f"With comments and blank lines: {', '.join(CORE)}. Within 5% counts as met.",
    )


def _idle() -> Figure:
    slowest_s = 0.0
    for text, latch in (("1h end", True), ("1h end", False), ("0 usb on\n1h end", True)):
        start_s = time.process_time()
        simulate(flash_image(), scenario.parse(text), latch=latch)
        slowest_s = max(slowest_s, time.process_time() - start_s)
    return Figure(
        "An hour of idle virtual time",
        f"{slowest_s:.3f} s",
        "host",
        "under 1 s",
        slowest_s < 1,
        "The slowest of three: with the latch, without it, and on USB.",
    )


def _help() -> Figure:
    def once_s() -> float:
        start_s = time.perf_counter()
        command = [sys.executable, "-m", "motherdog_tools", "--help"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start_s

    typical_s = float(np.median([once_s() for _ in range(7)]))
    return Figure("mother-dog --help", f"{typical_s:.2f} s", "host", "under 0.3 s", typical_s < 0.3)


def figures() -> Iterator[Figure]:
    yield _latency()
    yield from _fairness_and_speed()
    yield _core()
    yield _idle()
    yield _help()
