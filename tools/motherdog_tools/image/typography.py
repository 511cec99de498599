"""Undoing what word processors and web pages do to Python source."""

import re
import unicodedata

_TOKEN = re.compile(
    r"""
      (?P<kept> \#[^\n]*
        | \"{3} (?:\\.|[^\\])*? \"{3}  | '{3} (?:\\.|[^\\])*? '{3}
        | "(?:\\.|[^"\\\n])*"          | '(?:\\.|[^'\\\n])*' )
    | [\u201c-\u201e] (?P<double> [^"\u201c-\u201e\n]* ) ["\u201c\u201d]
    | [\u2018-\u201a] (?P<single> [^'\u2018-\u201a\n]* ) ['\u2018\u2019]
    | (?P<space> [\u00a0\u2000-\u200a\u202f\u3000] )
    | (?P<invisible> [\u200b\u2060\ufeff] )
    | [\u00ab\u00bb\u2010-\u201f\u2026\u2212]
    """,
    re.VERBOSE | re.DOTALL,
)


def plain_python(source: str) -> str:
    """Straighten curly quotes and odd spaces, but not within strings and comments.

    MicroPython would take them for letters of a name, and fail only when that line runs.
    Raises ValueError, with the line and the fix, at a mark whose meaning is not certain.
    """

    def plain(token: re.Match[str]) -> str:
        match token.lastgroup:
            case "kept":
                return token[0]
            case "double":
                return f'"{token["double"]}"'
            case "single":
                return f"'{token['single']}'"
            case "space":
                return " "
            case "invisible":
                return ""
        line = source.count("\n", 0, token.start()) + 1
        raise ValueError(
            f"line {line}: the {unicodedata.name(token[0]).lower()} is not Python. "
            "Type it again in a code editor, such as Thonny"
        )

    return _TOKEN.sub(plain, source)
