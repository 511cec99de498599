"""Polly Pudel's sheets, printed on both sides: the cards and bones, then the rules."""

from motherdog_tools.art import cards, pieces
from motherdog_tools.art.shapes import placed
from motherdog_tools.games.dogs import DOGS
from motherdog_tools.games.rules import MOST_PLAYERS
from motherdog_tools.printing import rules
from motherdog_tools.printing.sheet import Sheets, cut_round

COLUMNS, ROWS = 3, 4
CARD_MM = 62
# Each picture has a white margin, in case the printer's two sides do not quite meet.
SLACK_MM = 2.5


def pdf(paper: str) -> bytes:
    sheets = Sheets(paper, "Polly Pudel")
    dogs = range(len(DOGS))
    things = [(cards.portrait(dog), cards.portrait_back()) for dog in dogs]
    things += [(cards.hind(dog), cards.hind_back(dog)) for dog in dogs]
    things += [(pieces.bone(seat), pieces.bone(seat)) for seat in range(MOST_PLAYERS)]
    for first in range(0, len(things), COLUMNS * ROWS):
        for side in (0, 1):
            for index, faces in enumerate(things[first : first + COLUMNS * ROWS]):
                x = (index % COLUMNS - (COLUMNS - 1) / 2) * CARD_MM
                y = (index // COLUMNS - (ROWS - 1) / 2) * CARD_MM
                # Turning the sheet over on its long edge swaps left and right.
                sheets.draw(placed(faces[side], -x if side else x, y, CARD_MM - 2 * SLACK_MM))
                if not side:
                    sheets.draw(
                        cut_round(x, y, CARD_MM, CARD_MM * faces[0].height / faces[0].width)
                    )
            if not side:
                sheets.heading("Print at actual size on both sides, flipping on the long edge.")
            sheets.next_page()
    rules.add_page(sheets, rules.polly())
    return sheets.finish()
