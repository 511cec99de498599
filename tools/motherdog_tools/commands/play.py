"""`mother-dog play`: either game, at the terminal or simulated."""

import argparse
import json
import secrets
import textwrap
from pathlib import Path

from motherdog_tools.games import boardfile, diggers, diggity, polly, spotters
from motherdog_tools.games.rules import MOST_PLAYERS
from motherdog_tools.host.errors import BadInput
from motherdog_tools.play.setup import PERSON, DiggitySetup, PollySetup, load_board
from motherdog_tools.virtual.splitmix import MASK

MOST_GAMES = 100_000_000
PLOT_KINDS = (".png", ".svg", ".pdf")
ALSO_CALLED = {"forgetful": "child"}

EPILOG = f"""strategies:
  diggity  random    goes either way with equal chance
           memory    never forgets a bone it was shown
           child     forgets bones as the game goes on (also called forgetful)
  polly    random    takes any card
           memory    is quick, seldom fooled, and skips the dogs that have been won
           child     is slow, and often takes a dog for its twin
           hopeless  is never right

the default board, to copy into a file and change:
{textwrap.indent(boardfile.RING, "  ")}
examples:
  mother-dog play diggity                           you against a computer child
  mother-dog play polly --people 2 --players 3      two of you and one computer player
  mother-dog play diggity --games 100000            is the first seat lucky?
  mother-dog play diggity --games 2000 --strategy memory,child --plot wins.png
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EPILOG
    add = parser.add_argument
    add("game", choices=("diggity", "polly"), type=str.lower)
    add("--games", type=int, metavar="N", help="simulate N games between computer players")
    add("--players", type=int, metavar="N", help="seats (default: 4 simulated, 2 at the terminal)")
    add("--people", type=int, metavar="N", help="seats for people (default: 1; 0 to watch)")
    add(
        "--strategy",
        metavar="NAME",
        help="for all computer players, or one each with commas "
        "(default: child, but random in simulated Diggity Dog)",
    )
    add("--seed", type=int, metavar="N", help="replay the same games (default: a new one, shown)")
    add("--json", action="store_true", help="simulate (one game, without --games) and print JSON")
    add("--plot", type=Path, metavar="FILE", help="also draw the results: .png, .svg or .pdf")
    add = parser.add_argument_group("Diggity Dog only").add_argument
    add("--board", type=Path, metavar="FILE", help="play on your own board")
    add("--puppies", type=int, choices=(1, 2), help="for each player; 2 needs two players")
    add("--pico", action="store_true", help="get each roll by pressing the virtual Pico (slower)")


def run(args: argparse.Namespace) -> int:
    simulated = args.games is not None or args.json
    _check(args, simulated)
    seed = secrets.randbelow(1_000_000) if args.seed is None else args.seed
    seats = _seats(args, simulated)
    setup: DiggitySetup | PollySetup = PollySetup(seed, seats)
    if args.game == "diggity":
        board, dog = load_board(args.board), None
        if args.pico:
            from motherdog_tools.play.battery import pressing

            dog = pressing
        setup = DiggitySetup(seed, seats, board, args.puppies or 1, dog)
    if simulated:
        _simulate(args, setup)
    else:
        _play(setup)
    return 0


def _check(args: argparse.Namespace, simulated: bool) -> None:
    if args.games is not None and not 1 <= args.games <= MOST_GAMES:
        raise BadInput(f"cannot play {args.games} games. Give --games 1 to {MOST_GAMES:,}.")
    if args.seed is not None and abs(args.seed) > MASK:
        raise BadInput("that seed has more than 64 bits. Give a smaller --seed.")
    if simulated and args.people:
        raise BadInput("--games and --json are for computer players alone. Leave out --people.")
    if args.plot and not simulated:
        raise BadInput("--plot draws a simulation. Add --games, such as --games 10000.")
    if args.plot and args.plot.suffix.lower() not in PLOT_KINDS:
        raise BadInput(f"cannot draw {args.plot}. End its name with {' or '.join(PLOT_KINDS)}.")
    for flag in ("board", "puppies", "pico"):
        if args.game == "polly" and getattr(args, flag):
            raise BadInput(f"--{flag} is for Diggity Dog. Leave it out for Polly Pudel.")


def _seats(args: argparse.Namespace, simulated: bool) -> tuple[str, ...]:
    """Return who sits in each seat. People come first."""
    is_polly = args.game == "polly"
    known = spotters.STRATEGIES if is_polly else diggers.STRATEGIES
    default = "random" if simulated and not is_polly else "child"
    typed = default if args.strategy is None else args.strategy
    names = [ALSO_CALLED.get(name, name) for name in map(str.strip, typed.lower().split(","))]
    for name in names:
        if name not in known:
            raise BadInput(f"{args.game} has no strategy {name!r}. Choose from {', '.join(known)}.")

    people = int(not simulated) if args.people is None else args.people
    players = args.players
    if players is None and len(names) > 1:
        players = people + len(names)
    elif players is None:
        players = MOST_PLAYERS if simulated and args.puppies != 2 else max(2, people)
    fewest = polly.FEWEST_PLAYERS if is_polly else diggity.FEWEST_PLAYERS
    if not fewest <= players <= MOST_PLAYERS:
        raise BadInput(f"{args.game} is for {fewest} to {MOST_PLAYERS} players, not {players}.")
    if not 0 <= people <= players:
        raise BadInput(
            f"{people} people cannot take {players} seats. Change --people or --players."
        )
    if args.puppies == 2 and players != 2:
        raise BadInput(f"there are not two puppies each for {players} players. Use --players 2.")
    computers = players - people
    if len(names) not in (1, computers):
        raise BadInput(
            f"--strategy names {len(names)} strategies for {computers} computer players. "
            "Name one for all, or one for each."
        )
    return (PERSON,) * people + tuple(names * computers if len(names) == 1 else names)


def _simulate(args: argparse.Namespace, setup: DiggitySetup | PollySetup) -> None:
    from motherdog_tools.host.progress import progress
    from motherdog_tools.play import report, simulate

    if args.plot:  # It is imported now, so that a missing matplotlib wastes no long run.
        from motherdog_tools.play import plot

    games = args.games or 1
    with progress(games, "game") as bar:
        if isinstance(setup, PollySetup):
            tally = simulate.polly(setup, games, bar.update)
        else:
            tally = simulate.diggity(setup, games, bar.update)
    results = report.summarise(args.game, setup, tally)
    if isinstance(setup, DiggitySetup):
        from motherdog_tools.play import battery

        results["charge_mah_per_game"] = battery.measure().game_mah(tally.mean_turns)
        results["pause_s"] = battery.PAUSE_S
    print(json.dumps(results) if args.json else report.table(results))
    if args.plot:
        plot.save(args.plot, results, tally)


def _play(setup: DiggitySetup | PollySetup) -> None:
    from motherdog_tools.play import diggity_terminal, keyboard, polly_terminal

    try:
        if isinstance(setup, PollySetup):
            polly_terminal.play(setup)
        else:
            diggity_terminal.play(setup)
    except keyboard.Left:
        print("The game stops here. To simulate games instead, add --games N.")
