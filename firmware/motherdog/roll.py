"""Draws how many times she barks, with an equal chance for each count."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def pick(choices: int, random_byte: "Callable[[], int]") -> int:
    """Return 0 to choices - 1, each exactly as likely as the others."""
    # The bytes left over after the last full set would favour the low choices.
    fair = 256 - 256 % choices
    while True:
        byte = random_byte()
        if byte < fair:
            return byte % choices


def roll(most_barks: int, random_byte: "Callable[[], int]") -> int:
    return 1 + pick(most_barks, random_byte)
