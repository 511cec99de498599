"""The two sheets for a bought box."""

from motherdog_tools.art.shapes import placed
from motherdog_tools.printing.box.sleeve import sleeve
from motherdog_tools.printing.box.template import template
from motherdog_tools.printing.sheet import Sheets


def pdf(paper: str) -> bytes:
    sheets = Sheets(paper, "Mother Dog's box: the drilling template and the sleeve")
    for page in (template(), sleeve()):
        sheets.draw(placed(page, 0, 0, page.width))
        sheets.next_page()
    return sheets.finish()
