"""Which of four recordings is which colour. A wildcard's order says nothing of that."""

import re
import unicodedata
from itertools import takewhile
from pathlib import Path

from motherdog.bones.colours import COLOURS
from motherdog_tools.host.errors import BadInput

# The words are English, German, Dutch, French, Spanish, Portuguese, Italian and Swedish, without
# their accents.
_WORDS = {
    "red": {"red", "rot", "rood", "rouge", "rojo", "vermelho", "rosso", "rod"},
    "yellow": {"yellow", "gelb", "geel", "jaune", "amarillo", "amarelo", "giallo", "gul"},
    "green": {"green", "grun", "gruen", "groen", "vert", "verde", "gron"},
    "blue": {"blue", "blau", "blauw", "bleu", "azul", "blu", "bla"},
}


def in_colour_order(recordings: list[Path]) -> list[Path]:
    """Go by the colours in the files' names, or else by the order that the user chose."""
    if len(recordings) == 1:
        return recordings
    named = {_colour_in(path): path for path in recordings}
    if set(named) == set(COLOURS):
        return [named[colour] for colour in COLOURS]
    ordered = _by_number(recordings) if _as_a_wildcard_gives(recordings) else recordings
    if not ordered or any(_colour_in(path) not in ("", c) for path, c in zip(ordered, COLOURS)):
        raise BadInput(
            f"cannot tell which colour is which in {', '.join(path.name for path in recordings)}. "
            f"Name the files {', '.join(COLOURS)}, and give them again."
        )
    return ordered


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _colour_in(path: Path) -> str:
    words = set(re.findall(r"[^\W\d_]+", _plain(path.stem)))
    colours = [colour for colour in COLOURS if words & _WORDS[colour]]
    return colours[0] if len(colours) == 1 else ""


def _as_a_wildcard_gives(recordings: list[Path]) -> bool:
    """Shells differ in whether case, accents and punctuation count."""
    names = [str(path) for path in recordings]
    plain = [_plain(name) for name in names]
    bare = [re.sub(r"[\W_]", "", name) for name in plain]
    return any(each == sorted(each) for each in (names, plain, bare))


def _by_number(recordings: list[Path]) -> list[Path]:
    """Return them as they are numbered or lettered, or nothing if they are not."""
    names = [_plain(str(path.with_suffix(""))) for path in recordings]
    if len({re.sub("[a-z]$", "", name) for name in names}) == 1:
        return recordings
    # They must first differ in a number. A phone's first has none: "Memo", then "Memo (2)".
    shared = len(list(takewhile(lambda letters: len(set(letters)) == 1, zip(*names))))
    if any(re.match(r"[\W_]*[^\W\d_]", name[shared:]) for name in names):
        return []
    numbers = [[int(digits) for digits in re.findall(r"\d+", name)] for name in names]
    return [path for _, path in sorted(zip(numbers, recordings))]
