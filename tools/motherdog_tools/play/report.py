"""A simulation's results, as JSON fields and as a table."""

from typing import Any

from motherdog_tools.games.rules import COLOURS
from motherdog_tools.play.setup import DiggitySetup, PollySetup
from motherdog_tools.play.tally import Tally

Report = dict[str, Any]

TITLES = {"diggity": "Diggity Dog", "polly": "Polly Pudel"}
TURNS = {"diggity": "presses", "polly": "rounds"}


def summarise(game: str, setup: DiggitySetup | PollySetup, tally: Tally) -> Report:
    report = {
        "game": game,
        "seed": setup.seed,
        "strategies": list(setup.seats),
        "games": tally.games,
        "mean_turns": tally.mean_turns,
        "mean_turns_ci95": tally.mean_interval(),
        "min_turns": min(tally.lengths),
        "median_turns": tally.percentile(50),
        "p90_turns": tally.percentile(90),
        "max_turns": max(tally.lengths),
        "wins": tally.wins,
        "win_rate_ci95": [tally.win_interval(seat) for seat in range(len(tally.wins))],
    }
    if isinstance(setup, PollySetup):
        report |= {"shared_wins": tally.shared, "given_up": tally.given_up}
    return report


def heading(report: Report) -> str:
    games = f"{report['games']:,} simulated game{'s' * (report['games'] != 1)}"
    return f"{TITLES[report['game']]}: {games}, seed {report['seed']}"


def even_share(report: Report) -> float:
    """Return each seat's win rate if no seat had an advantage. Shared wins raise it."""
    return float(sum(report["wins"]) / len(report["wins"]) / report["games"])


def table(report: Report) -> str:
    interval = report["mean_turns_ci95"]
    mean = f"{report['mean_turns']:.1f} {TURNS[report['game']]} a game"
    if interval:
        mean += f" (95% interval {interval[0]:.1f} to {interval[1]:.1f})"
    lines = [
        heading(report),
        "",
        f"Length   {mean}",
        f"         shortest {report['min_turns']}, median {report['median_turns']}, "
        f"9 in 10 within {report['p90_turns']}, longest {report['max_turns']}",
    ]
    if "charge_mah_per_game" in report:
        lines.append(
            f"Battery  {report['charge_mah_per_game']:.2f} mAh a game on the virtual Pico, "
            f"with {report['pause_s']} s between turns"
        )
    else:
        lines.append(
            f"Endings  {report['shared_wins']:,} shared, "
            f"{report['given_up']:,} given up because nobody was right"
        )
    lines += ["", "Seat      Strategy        Wins    Rate      95% interval  Advantage"]
    for seat, (wins, (low, high)) in enumerate(zip(report["wins"], report["win_rate_ci95"])):
        rate = wins / report["games"]
        lines.append(
            f"{seat + 1} {COLOURS[seat]:<7} {report['strategies'][seat]:<8} {wins:>11,} "
            f"{rate:>7.1%}  {f'{low:.1%} to {high:.1%}':>16}  "
            f"{(rate - even_share(report)) * 100:>+5.1f} pts"
        )
    return "\n".join(lines)
