"""What the two games share."""

from motherdog.bones import colours

COLOURS = colours.COLOURS  # those that she can name, in the order of the kennels and the seats
SYMBOLS = ("heart", "star", "triangle", "moon")  # for players who cannot tell the colours apart
MOST_BARKS = 3  # in Diggity Dog, whatever her most_barks is set to
MOST_PLAYERS = len(COLOURS)


class AgainstTheRules(ValueError):
    """The game does not allow this now. Nothing has changed."""
