"""Diggity Dog at the terminal."""

from motherdog_tools.games.board import BONES_EACH, KENNEL
from motherdog_tools.games.diggity import Table, Turn
from motherdog_tools.games.rules import COLOURS
from motherdog_tools.play.keyboard import ask
from motherdog_tools.play.setup import DiggitySetup

KEY = "(?) a bone   ( ) an empty hole   R Y G B the puppies   q leaves the game"


def play(setup: DiggitySetup) -> None:
    game, computers, roll = setup.deal()
    table = game.table
    print(f"Diggity Dog, seed {setup.seed}. The youngest takes red and starts.")
    for seat, name in enumerate(setup.seats):
        print(f"  {_team(table, seat)}: {'computer, ' * (seat in computers)}{name}")
    print(KEY)
    while table.winner is None:
        name = COLOURS[table.puppy].capitalize()
        computer = computers.get(table.seat)
        if not computer:
            print(f"\n{draw(table)}\n")
            ask(f"{name}, press Mother dog's back (Enter).")
        barks = roll()
        game.bark(barks)
        print(f"{name}: {' '.join(['Woof!'] * barks)}")
        turn = game.move(computer.choose(table) if computer else _ask_square(table))
        for player in computers.values():
            player.watch(turn)
        print(f"  {tell(turn, table)}")
    wins = "wins" if setup.puppies_each == 1 else "win"
    print(f"\n{draw(table)}\n")
    print(f"{_team(table, table.winner).capitalize()} {wins}, after {table.turns} presses!")


def _team(table: Table, seat: int) -> str:
    return " and ".join(COLOURS[puppy] for puppy in table.teams[seat])


def _ask_square(table: Table) -> int:
    squares = [str(route[-1]) for route in table.routes]
    answer = squares[0] if len(squares) == 1 else None
    while answer not in squares:
        answer = ask(f"  Go to square {' or '.join(squares)}?")
    return int(answer)


def tell(turn: Turn, table: Table) -> str:
    story = f"Goes to {turn.square}"
    if turn.sent_home is not None:
        story += f", sends {COLOURS[turn.sent_home]} back to its kennel,"
    if turn.bone is None:
        return f"{story} and finds nothing."
    ending = f"That makes {table.found[turn.puppy]}!" if turn.kept else "Back it goes."
    return f"{story} and digs up a {COLOURS[turn.bone]} bone. {ending}"


def draw(table: Table) -> str:
    """Return the board as the players see it."""
    board = table.board
    letters = [colour[0].upper() for colour in COLOURS]
    cells = {}
    for square, cell in enumerate(board.squares):
        hole = "(?)" if square in table.buried else "( )" if square in board.holes else " . "
        puppy = letters[table.places.index(square)] if square in table.places else " "
        cells[cell] = f"{square:>3}{hole}{puppy}"
    for colour, (place, found) in enumerate(zip(table.places, table.found)):
        puppy = letters[colour] if place == KENNEL else " "
        cells[board.kennels[colour]] = f"{COLOURS[colour]} {found}/{BONES_EACH} {puppy}"
    rows = [[cells.get((x, y), "") for x in range(board.columns)] for y in range(board.rows)]
    widths = [max(len(text) for text in column) for column in zip(*rows)]
    return "\n".join(
        " ".join(text.rjust(width) for text, width in zip(row, widths)).rstrip() for row in rows
    )
