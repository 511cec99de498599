"""Reads a board from a map drawn in text, and refuses one that cannot be played."""

from motherdog_tools.games.board import BONES, GameBoard, beside
from motherdog_tools.games.rules import COLOURS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.games.board import Cell

FORMAT = 1
MOST_CELLS_ACROSS = 12  # In print, a board of this size already covers six sheets.

HOLE = "O"
PAW = "+"
GRASS = "."
KENNELS = "".join(colour[0].upper() for colour in COLOURS)

RING = """\
# A Diggity Dog board. Squares that touch side to side are joined.
#   O  a square with a hole (there must be twelve)     +  a square without one
#   R Y G B  the kennels, each beside one square       .  grass
format 1

R O O O O Y
. O . . O .
. O . . O .
B O O O O G
"""

# People type a zero for a hole, and word processors turn three full stops into an ellipsis.
_SPELLINGS = (("0", HOLE), ("\u2026", GRASS * 3))
_BLANKS = " \t\u00a0\u202f\u200b\ufeff"


class BadBoard(ValueError):
    """The message names the cause and the fix."""


def parse(text: str = RING) -> GameBoard:
    """Return the board that the text draws."""
    rows = _rows(text)
    marks = {
        (column, row): mark
        for row, (_, line) in enumerate(rows)
        for column, mark in enumerate(line)
        if mark != GRASS
    }

    def where(cell: "Cell") -> str:
        return f"line {rows[cell[1]][0]}, mark {cell[0] + 1}"

    ground = sorted(cell for cell in marks if marks[cell] in (HOLE, PAW))
    kennels, doors = [], []
    for colour, letter in zip(COLOURS, KENNELS):
        found = [cell for cell in marks if marks[cell] == letter]
        if len(found) != 1:
            raise BadBoard(f"the map has {len(found)} {colour} kennels. Draw exactly one {letter}.")
        touching = [cell for cell in beside(found[0]) if cell in ground]
        if len(touching) != 1:
            raise BadBoard(
                f"{where(found[0])}: the {colour} kennel touches {len(touching)} squares. "
                "Put it side to side with exactly one, its first step out."
            )
        kennels.append(found[0])
        doors.append(touching[0])

    holes = [cell for cell in ground if marks[cell] == HOLE]
    if len(holes) != BONES:
        raise BadBoard(
            f"the map has {len(holes)} holes for {BONES} bones, so the game cannot be played. "
            f"Draw exactly {BONES} of {HOLE}, and {PAW} for the other squares."
        )
    squares = _follow(doors[0], ground)
    for cell in ground:
        if cell not in squares:
            raise BadBoard(
                f"{where(cell)}: no path leads here from the red kennel, so the game cannot be "
                f"won. Join the squares side to side with {PAW}; corners do not join."
            )
    left = min(column for column, _ in marks)
    top = min(row for _, row in marks)
    return GameBoard(
        [(column - left, row - top) for column, row in squares],
        sorted(squares.index(cell) for cell in holes),
        [(column - left, row - top) for column, row in kennels],
    )


def _follow(first: "Cell", ground: "list[Cell]") -> "list[Cell]":
    """Return every square that can be reached, in order along the path."""
    squares: list[Cell] = []
    stack = [first]
    while stack:
        cell = stack.pop()
        if cell in ground and cell not in squares:
            squares.append(cell)
            stack.extend(reversed(beside(cell)))
    return squares


def _rows(text: str) -> "list[tuple[int, str]]":
    """Return each row of the map with its line number, without comments or spaces."""
    rows: list[tuple[int, str]] = []
    versioned = False
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        line = "".join(mark for mark in line.split("#")[0] if mark not in _BLANKS).upper()
        if line and not versioned:
            _check_format(number, line)
            versioned = True
        elif line:
            for typed, meant in _SPELLINGS:
                line = line.replace(typed, meant)
            rows.append((number, line))
            _check_last_row(rows)
    if not rows:
        raise BadBoard(f"there is no map. Write `format {FORMAT}`, and draw the map below it.")
    return rows


def _check_format(number: int, line: str) -> None:
    version = line[len("FORMAT") :].lstrip(":=")
    if not line.startswith("FORMAT") or not version or version.strip("0123456789"):
        raise BadBoard(f"line {number}: a board starts with `format {FORMAT}`. Add that line.")
    if version.lstrip("0") != str(FORMAT):
        raise BadBoard(
            f"line {number}: this release reads boards of format {FORMAT}, not {version[:9]}. "
            "Update Mother Dog, or correct the number."
        )


def _check_last_row(rows: "list[tuple[int, str]]") -> None:
    number, line = rows[-1]
    for mark in line:
        if mark not in HOLE + PAW + GRASS + KENNELS:
            raise BadBoard(
                f"line {number}: {mark!r} is not a mark on a map. Use {HOLE} (hole), {PAW} (plain "
                f"square), {GRASS} (grass) or one of {KENNELS} (kennels); start a comment with #."
            )
    if max(len(line), len(rows)) > MOST_CELLS_ACROSS:
        raise BadBoard(
            f"line {number}: a map is at most {MOST_CELLS_ACROSS} marks wide and "
            f"{MOST_CELLS_ACROSS} high. Make it smaller."
        )
    if len(line) != len(rows[0][1]):
        raise BadBoard(
            f"line {number}: this row has {len(line)} marks and the first has {len(rows[0][1])}. "
            f"Spaces do not count, so fill the gaps with {GRASS} for grass."
        )
