"""A simulation's results, as a picture."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from motherdog_tools.art.palette import EARTH, INK, PAINTS
from motherdog_tools.games.rules import COLOURS
from motherdog_tools.host.userfiles import replacing
from motherdog_tools.play.report import TURNS, Report, even_share, heading
from motherdog_tools.play.tally import Tally

MOST_BARS = 50


def save(path: Path, report: Report, tally: Tally) -> None:
    figure = Figure(figsize=(10, 4), layout="constrained")
    battery = report.get("charge_mah_per_game")
    figure.suptitle(heading(report) + (f", {battery:.2f} mAh a game" if battery else ""))
    lengths, seats = figure.subplots(1, 2)

    players, shortest, longest = len(tally.wins), report["min_turns"], report["max_turns"]
    step = 1 + (longest - shortest) // MOST_BARS
    edges = [turns - 0.5 for turns in range(shortest, longest + step + 1, step)]
    lengths.hist(list(tally.lengths), edges, weights=list(tally.lengths.values()), color=EARTH)
    lengths.axvline(tally.mean_turns, color=INK, ls="--", label=f"mean {tally.mean_turns:.1f}")
    lengths.set(title="Length", xlabel=TURNS[report["game"]], ylabel="games")
    lengths.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    lengths.legend()

    for seat, (low, high) in enumerate(report["win_rate_ci95"]):
        seats.vlines(seat, low, high, color=INK)
        rate = tally.wins[seat] / tally.games
        seats.plot(seat, rate, "o", ms=9, color=PAINTS[COLOURS[seat]], mec=INK)
    seats.axhline(even_share(report), color=INK, ls=":", label="no advantage")
    names = [f"{colour}\n{name}" for colour, name in zip(COLOURS, report["strategies"])]
    seats.set_xticks(range(players), names)
    seats.set(title="Wins by seat, with 95% intervals", xlim=(-0.5, players - 0.5))
    seats.yaxis.set_major_formatter(PercentFormatter(1))
    seats.legend()

    with replacing(path) as draft:
        figure.savefig(draft, format=path.suffix[1:].lower(), dpi=120)
