"""Showing other people's text in a terminal."""


def printable(text: str) -> str:
    """What a board or a part wrote must not reach the terminal as control codes."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def say(news: str) -> None:
    """Print one line at once, so that it shows before the slow step that follows."""
    print(printable(news), flush=True)
