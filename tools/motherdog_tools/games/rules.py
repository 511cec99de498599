"""What the two games share."""

from motherdog.bones import colours

# She can name these colours. The kennels and the seats follow their order.
COLOURS = colours.COLOURS
# The symbols help players who cannot tell the colours apart.
SYMBOLS = ("heart", "star", "triangle", "moon")
MOST_BARKS = 3  # Diggity Dog keeps to this, whatever her most_barks setting says.
MOST_PLAYERS = len(COLOURS)


class AgainstTheRules(ValueError):
    """The game does not allow this now. Nothing has changed."""
