"""How long a set of cells lasts: one game is simulated at each step of their discharge."""

from dataclasses import dataclass

from motherdog.bones.colours import COLOURS
from motherdog_tools.host.errors import BadInput
from motherdog_tools.host.progress import progress
from motherdog_tools.sim.tracebacks import fail_on_crashes
from motherdog_tools.virtual.parts.cells import FULL_PPM, PICOCOULOMBS_PER_MAH
from motherdog_tools.virtual.quirks import Quirks
from motherdog_tools.virtual.toy import Toy

STEPS = 50
MAX_PRESSES = 1000
DAYS_PER_YEAR = 365.25
SHOWN_US = 1_500_000
_DAY_S = 86_400
_START_US = 1_000_000  # The first press comes this long after she is switched on.


@dataclass(frozen=True)
class Pattern:
    presses: int = 40
    turn_s: float = 15
    games_per_day: float = 1
    sensor: bool = False  # If a sensor is fitted, it is shown a bone in each turn.
    # If this is set, a slide switch turns her off one turn after each game's last press.
    switched_off: bool = False


@dataclass(frozen=True)
class Life:
    days: float
    games: float
    games_after_warning: float
    mah_per_day: float  # Self-discharge is not included.
    capacity_mah: int
    self_discharge_percent: int
    faults: list[str]


def _one_game(toy: Toy, pattern: Pattern) -> float:
    """Return the charge for a game and the wait until the next."""
    for turn in range(pattern.presses):
        toy.run_until(round(turn * pattern.turn_s * 1e6) or _START_US * pattern.switched_off)
        toy.hand.press()
        if pattern.sensor:
            shown_us = round((turn + 0.5) * pattern.turn_s * 1e6)
            toy.timeline.at(shown_us, toy.sensor.optics.show, COLOURS[turn % len(COLOURS)])
            toy.timeline.at(shown_us + SHOWN_US, toy.sensor.optics.show, "none")
    if pattern.switched_off:
        toy.run_until(round(pattern.presses * pattern.turn_s * 1e6))
        toy.switch(False)
    toy.run_until(round(_DAY_S / pattern.games_per_day * 1e6))
    return toy.charge_pc() / PICOCOULOMBS_PER_MAH


def project(
    files: dict[str, bytes],
    pattern: Pattern,
    board: str = "pico",
    latch: bool = True,
    seed: int = 0,
    wiring: dict[str, object] | None = None,
    cell_size: str = "aa",
) -> Life:
    if not 1 <= pattern.presses <= MAX_PRESSES:
        raise BadInput(f"with --life, --presses is those of one game: give 1 to {MAX_PRESSES}.")
    if pattern.presses * pattern.turn_s * pattern.games_per_day > _DAY_S:
        raise BadInput("those games take more than a day. Give fewer, or shorter turns.")
    games = warned_games = drawn_mah = 0.0
    faults: dict[str, None] = {}
    with progress(STEPS, " steps") as bar:
        for step in range(STEPS):
            quirks = Quirks(board, latch, starts_off=latch, sensor=pattern.sensor, wiring=wiring)
            quirks.cell_size = cell_size
            toy = Toy(dict(files), seed + step, quirks)
            pack = toy.pack
            toy.fit_cells(pack.on_curve_mv(round(FULL_PPM * (1 - (step + 0.5) / STEPS))))
            # She must start up on these cells, so that the charge for it is counted.
            if pattern.switched_off:
                toy.cut_power()
            game_mah = _one_game(toy, pattern)
            fail_on_crashes(toy)
            faults |= dict.fromkeys(toy.faults())
            if "cue battery_empty" in toy.counts or not toy.ear.rolls:
                break
            leak_mah = pack.capacity_mah * pack.self_discharge / 100 / DAYS_PER_YEAR
            step_games = pack.capacity_mah / STEPS / (game_mah + leak_mah / pattern.games_per_day)
            games += step_games
            drawn_mah += step_games * game_mah
            warned_games += step_games * ("cue battery_low" in toy.counts)
            bar.update()
    days = games / pattern.games_per_day
    per_day = drawn_mah / days if days else 0
    return Life(
        days, games, warned_games, per_day, pack.capacity_mah, pack.self_discharge, [*faults]
    )
