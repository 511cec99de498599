"""How fast the games simulate, and what a game is like."""

import time
import tracemalloc
from collections.abc import Iterator

from dev.figure import Figure
from motherdog_tools.games import boardfile
from motherdog_tools.play import battery, simulate
from motherdog_tools.play.bulk import BATCH_GAMES
from motherdog_tools.play.setup import DiggitySetup, PollySetup

TARGET_GAMES_PER_S = 10_000
TIMED_GAMES = 200_000
THINKING_GAMES = 20_000  # So many games put a seat's win rate within 0.6 points.
POLLY_GAMES = 1_000
LEVEL = 1.1  # Ten times as many games may take this much more memory.


def _four(strategy: str) -> DiggitySetup:
    return DiggitySetup(1, (strategy,) * 4, boardfile.parse())


def _peak_mb(games: int) -> float:
    tracemalloc.start()
    simulate.diggity(_four("random"), games)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def figures() -> Iterator[Figure]:
    started = time.process_time()
    tally = simulate.diggity(_four("random"), TIMED_GAMES)
    speed = TIMED_GAMES / (time.process_time() - started)
    yield Figure(
        "Four-player random Diggity Dog",
        f"{speed:,.0f} games a second",
        "host",
        f"{TARGET_GAMES_PER_S:,}",
        speed >= TARGET_GAMES_PER_S,
        f"CPU time of {TIMED_GAMES:,} games on one core, without start-up.",
    )
    few, many = 2 * BATCH_GAMES, 20 * BATCH_GAMES
    small, large = _peak_mb(few), _peak_mb(many)
    yield Figure(
        "Memory while simulating",
        f"{small:.1f} MB for {few:,} games, {large:.1f} MB for {many:,}",
        "host",
        "level",
        large <= small * LEVEL,
        "Peak allocation by tracemalloc, which includes numpy's arrays.",
    )
    appetite = battery.measure()
    for strategy in ("random", "child", "memory"):
        if strategy != "random":
            started = time.process_time()
            tally = simulate.diggity(_four(strategy), THINKING_GAMES)
            speed = THINKING_GAMES / (time.process_time() - started)
        yield Figure(
            f"Diggity Dog between four {strategy} players",
            f"{tally.mean_turns:.1f} presses, {appetite.game_mah(tally.mean_turns):.2f} mAh, "
            f"first seat wins {tally.wins[0] / tally.games:.1%}",
            "simulated",
            method=f"{tally.games:,} games at {speed:,.0f} a second. Charge from the virtual "
            f"Pico: {appetite.turn_mah:.4f} mAh a press with its {battery.PAUSE_S} s pause, and "
            f"{appetite.tail_mah:.3f} mAh in the {battery.TAIL_S} s after the game.",
        )
    started = time.process_time()
    tally = simulate.polly(PollySetup(1, ("child",) * 4), POLLY_GAMES)
    speed = POLLY_GAMES / (time.process_time() - started)
    yield Figure(
        "Polly Pudel between four child players",
        f"{tally.mean_turns:.1f} rounds",
        "simulated",
        method=f"{tally.games:,} games at {speed:,.0f} a second.",
    )
