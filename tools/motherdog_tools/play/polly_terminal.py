"""Polly Pudel at the terminal. People race the computer players against the clock."""

import re
import time
from collections.abc import Callable

from motherdog_tools.games.dogs import DOGS
from motherdog_tools.games.polly import GRID_COLUMNS, Polly, Table
from motherdog_tools.games.race import Race
from motherdog_tools.games.rules import COLOURS
from motherdog_tools.play.keyboard import ask
from motherdog_tools.play.setup import PERSON, PollySetup


def play(setup: PollySetup, clock_s: Callable[[], float] = time.monotonic) -> None:
    game, computers = setup.deal()
    table = game.table
    people = [seat for seat, name in enumerate(setup.seats) if name == PERSON]
    print(f"Polly Pudel, seed {setup.seed}. Whoever barks loudest takes red and starts.")
    for seat, name in enumerate(setup.seats):
        print(f"  {COLOURS[seat]}: {'computer, ' * (seat not in people)}{name}")
    print("Find the hind with the portrait's fur and jumper. q leaves the game.")
    while not table.winners:
        turner = COLOURS[table.seat].capitalize()
        if people:
            print(f"\n{draw(table)}\n")
            ask(f"{turner} turns the top portrait of {table.pile}. Ready? (Enter)")
        race = Race(game, computers)
        print(f"{DOGS[race.portrait].name}: {DOGS[race.portrait].describe_portrait()}")
        started_s = clock_s()
        while looking := [seat for seat in people if seat in table.looking]:
            answer = ask(_prompt(looking))
            now_ms = int((clock_s() - started_s) * 1000)
            _run(race, now_ms)
            _answer(game, looking, answer, now_ms)
        _run(race, None)
        _reveal(game)
    if table.pile:
        print("\nNobody has been right for so long that the game stops here.")
    winners = " and ".join(COLOURS[seat] for seat in table.winners).capitalize()
    ending = "wins" if len(table.winners) == 1 else "share the win"
    print(f"\n{winners} {ending}, after {table.rounds} rounds!")


def _prompt(looking: list[int]) -> str:
    if len(looking) == 1:
        return f"  {COLOURS[looking[0]].capitalize()}, which card? (Enter keeps your bone)"
    example = f"{COLOURS[looking[0]][0]} 12"
    return f"  Your colour's letter and your card, such as {example}? (Enter: all keep their bones)"


def _answer(game: Polly, looking: list[int], answer: str, now_ms: int) -> None:
    match = re.fullmatch(r"([a-z]*) *([0-9]*)", answer)
    seats = [seat for seat in looking if match and COLOURS[seat].startswith(match[1])]
    if match and seats and not match[2]:
        for seat in seats:
            game.keep_bone(seat)
    elif not match or len(seats) != 1 or not 1 <= int(match[2]) <= len(DOGS):
        who = " or ".join(COLOURS[seat] for seat in looking)
        print(f"  Waiting for {who} to pick a card from 1 to {len(DOGS)}.")
    else:
        card = int(match[2]) - 1
        _tell(now_ms, seats[0], card, game.claim(seats[0], card, now_ms))


def _run(race: Race, until_ms: int | None) -> None:
    for claim in race.run_until(until_ms):
        _tell(*claim)


def _tell(t_ms: int, seat: int, card: int | None, stayed: bool) -> None:
    if card is None:
        deed = "keeps the bone"
    else:
        deed = f"puts a bone on {card + 1}" if stayed else f"is too slow for {card + 1}"
    print(f"  {t_ms / 1000:5.1f} s  {COLOURS[seat]} {deed}")


def _reveal(game: Polly) -> None:
    result = game.reveal()
    for _, card, dog in result.turned:
        print(f"  Card {card + 1} is {DOGS[dog].name}.")
    name = DOGS[result.portrait].name
    if result.winner is None:
        print(f"  Nobody is right, so {name} goes under the pile.")
    else:
        scores = ", ".join(f"{colour} {len(won)}" for colour, won in zip(COLOURS, game.table.won))
        print(f"  {COLOURS[result.winner].capitalize()} takes {name}! ({scores})")


def draw(table: Table) -> str:
    """Return the hind cards: number and fur, with the jumper below."""
    rows = []
    for first in range(0, len(table.grid), GRID_COLUMNS):
        dogs = [DOGS[dog] for dog in table.grid[first : first + GRID_COLUMNS]]
        furs = "".join(f"{f'{first + n} {dog.fur}':<16}" for n, dog in enumerate(dogs, 1))
        jumpers = "".join(f"{f'{dog.colour} {dog.pattern}':<16}" for dog in dogs)
        rows.append(f"{furs.rstrip()}\n{jumpers.rstrip()}")
    return "\n\n".join(rows)
