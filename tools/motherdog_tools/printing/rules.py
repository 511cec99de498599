"""One page of rules for each game."""

from dataclasses import dataclass

from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Frame, Paragraph

from motherdog_tools.art import cards, pieces
from motherdog_tools.art.palette import INK
from motherdog_tools.art.shapes import Label, Picture, placed
from motherdog_tools.games.polly import MOST_MISSES
from motherdog_tools.printing.sheet import Sheets

_TEXT = ParagraphStyle("text", fontName="Helvetica", fontSize=10.5, leading=13, textColor=INK)
_STEP = ParagraphStyle("step", _TEXT, leftIndent=16, spaceAfter=2, bulletFontSize=10.5)
_HEADING = ParagraphStyle(
    "heading", _TEXT, fontName="Helvetica-Bold", fontSize=12, spaceBefore=7, spaceAfter=2
)


@dataclass(frozen=True)
class Rules:
    title: str
    subtitle: str
    pictures: list[Picture]
    sections: dict[str, str | list[str]]  # A list is numbered.


@dataclass(frozen=True)
class ToyFeatures:
    """What the rules need to know of her build. The default is the simple toy."""

    slide_switch: bool = True
    sensor: bool = False


SIMPLE_TOY = ToyFeatures()
_SENSOR = (
    "While she is awake, hold a bone's underside a finger's width from her nose, and she says its "
    "colour. <b>She can be the referee</b>, with one puppy each, if her settings say "
    "<i>referee = yes</i>. Wake her, and show her each player's colour in turn order. She then "
    "calls the turns. Show her every bone that you dig up."
)
_SWITCH = "A grown-up slides her switch to ON, and back after the game, to save her cells."


def diggity(look: str = "Look underneath.", toy: ToyFeatures = SIMPLE_TOY) -> Rules:
    """`look` says how to see a bone's colour, which depends on the pieces."""
    return Rules(
        "Diggity Dog",
        "Two to four players, aged three and up",
        [pieces.puppy(0), pieces.puppy(1), pieces.mother(), pieces.puppy(2), pieces.puppy(3)],
        {
            "Get ready": [
                "Mix all twelve bones with their colours hidden, however many are playing, and "
                "lay one in each hole.",
                "Take puppies in the order red, yellow, green, blue, and stand each on its kennel "
                "on the board. Keep the big kennel of your colour in front of you.",
                *([_SWITCH] if toy.slide_switch else []),
                "The youngest takes red and goes first. The others follow in that order.",
            ],
            "On your turn": [
                "Press Mother dog's back, and count her barks: one, two or three.",
                "Walk your puppy that many squares, whichever way you like, but never turn round "
                "on the way. The square beside your kennel is your first step.",
                "Is another puppy on the square where you stop? It runs back to its kennel.",
                f"Is there a bone? {look} <b>Your colour:</b> put it in your kennel, and "
                "leave your puppy where it is. <b>Another colour:</b> show everyone, then hide it "
                "in the same hole. With no bone, your turn is over.",
            ],
            "Who wins": "The first player with all three of their bones.",
            "Two puppies each": "Two players may share all four puppies: red and green against "
            "yellow and blue. Take turns as usual, and move your two puppies in turn. A puppy "
            "keeps only bones of its own colour, and can send its partner home too. Once it has "
            "all three, it rests in its kennel and its partner takes all your turns. The first "
            "player with six bones wins.",
            "No Mother dog yet?": "Throw a die. 1 or 2: one bark. 3 or 4: two. 5 or 6: three.",
            **({"Her colour sensor": _SENSOR} if toy.sensor else {}),
            "How a grown-up sets her volume": "While she is awake and quiet, press five times "
            "quickly, and hold the fifth for a count of five. "
            "At once, hold her twice more, each for a count of two, "
            "and let go. After her chime and pips, each tap makes her quieter; after the quietest "
            "comes the loudest. To keep a volume, hold her for a count of two.",
            "For the grown-ups": "<b>Not for children under three: small parts.</b> "
            "Her 1.5 V cells stay behind a panel closed with a screw. "
            "An adult changes the cells, matching the + and - marks. Do not mix old "
            "cells with new, or one type with another. Take flat cells out, and never short the "
            "terminals. Never recharge cells that are not rechargeable. Take rechargeable ones "
            "out to charge them, with an adult present.",
        },
    )


def polly() -> Rules:
    return Rules(
        "Polly Pudel",
        "A race to find the other end of the dog, for up to four players",
        [cards.portrait_back(), cards.portrait(0), cards.hind(0), cards.hind(2), cards.hind(5)],
        {
            "Get ready": [
                "Shuffle the 25 portraits into a pile, paw print up.",
                "Lay out the 25 hind cards, tails up, five by five. Small children may find it "
                "easier with the cards in longer rows.",
                "Take one bone each. Whoever barks loudest starts.",
            ],
            "Each round": [
                "Turn over the top portrait.",
                "Everyone looks at once. Which hind has <b>the same fur and the same jumper</b>? "
                "Put your bone on it, quickly! Only the first of the three hinds above is Polly's.",
                "The first bone on a card stays there. If you were too slow, pick another card or "
                "keep your bone.",
                "Turn over each card that has a bone, to see whose hind it is. If yours shows the "
                "dog in the portrait, the portrait is yours. If nobody is right, it goes under "
                "the pile.",
                "Turn the cards back, so that all 25 stay in their places. Take back your bones. "
                "The next player turns the next portrait.",
            ],
            "Who wins": "When the pile is gone, the player with the most portraits. Players who "
            f"tie share the win. If nobody is right {MOST_MISSES} times running, stop and count.",
            "For the grown-ups": "<b>Not for children under three: small parts.</b> Print on card "
            "at actual size, on both sides, flipping on the long edge. Cut along the grey lines. "
            "No two dogs differ by colour alone: the fur and the jumper's pattern always tell.",
        },
    )


def add_page(sheets: Sheets, rules: Rules) -> None:
    sheets.draw(Label(rules.title, 0, -117, 13), Label(rules.subtitle, 0, -108, 4.2))
    widths = [31 * picture.width / picture.height for picture in rules.pictures]
    x = -(sum(widths) + 2 * (len(widths) - 1)) / 2
    for picture, width in zip(rules.pictures, widths):
        sheets.draw(placed(picture, x + width / 2, -87, width))
        x += width + 2
    story = []
    for heading, body in rules.sections.items():
        story.append(Paragraph(heading, _HEADING))
        if isinstance(body, str):
            story.append(Paragraph(body, _TEXT))
        else:
            story += [Paragraph(step, _STEP, f"{n}.") for n, step in enumerate(body, 1)]
    left, foot = sheets.width / 2 - 90, sheets.height / 2 - 128
    frame = Frame(left * mm, foot * mm, 180 * mm, 198 * mm)
    for paragraph in story:
        if not frame.add(paragraph, sheets.canvas):
            raise OverflowError(f"the rules of {rules.title} no longer fit one page")
    sheets.next_page()
