"""What is drawn on a page. pypdf's own reader of drawings takes a second for each sheet."""

import re

MM = 72 / 25.4
_TOKEN = re.compile(r"\((?:\\.|[^\\)])*\)|[^\s(]+")
_OPERAND_STARTS = frozenset("(/[]+-.0123456789")


def operations(page):
    """Yield each operator, its operands as they are written, and the matrix in force."""
    matrix, saved, operands = (1, 0, 0, 1, 0, 0), [], []
    for token in _TOKEN.findall(page.get_contents().get_data().decode("latin-1")):
        if token[0] in _OPERAND_STARTS:
            operands.append(token)
            continue
        if token == "q":
            saved.append(matrix)
        elif token == "Q":
            matrix = saved.pop()
        elif token == "cm":
            a, b, c, d, e, f = map(float, operands)
            turned = (*matrix[:4], 0, 0)
            matrix = (*_moved(a, b, turned), *_moved(c, d, turned), *_moved(e, f, matrix))
        yield token, operands, matrix
        operands = []


def _moved(x, y, matrix):
    a, b, c, d, e, f = matrix
    return a * x + c * y + e, b * x + d * y + f


def on_paper(x, y, matrix):
    """Return where a point lies, in millimetres."""
    x, y = _moved(float(x), float(y), matrix)
    return x / MM, y / MM


def text(page):
    """Return its words in the order drawn, with one space between each two."""
    shown = (operands[0][1:-1] for operator, operands, _ in operations(page) if operator == "Tj")
    return " ".join(" ".join(shown).split())
