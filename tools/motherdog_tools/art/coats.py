"""Each kind of fur: its colour, its edge and its markings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from motherdog_tools.art.outlines import Outline, Point, curly, curve, oval, shaggy
from motherdog_tools.art.shapes import Group, Part, inked, line, patch

_CURL = curve("M-1.8 0.8 C-2.6 -2.4 2.2 -2.8 2.2 0 C2.2 1.8 -0.2 2 -0.2 0.4")
_HAIRS = curve("M-1.5 -3 C-2.4 -1 -2.4 1 -1.8 3 M1.7 -1.5 C1 0 1 2 1.6 3.8")
_SPOT = oval(0, 0, 3.1, 2.6)


@dataclass(frozen=True)
class Coat:
    colour: str
    shade: str  # The far legs and the ears have this colour.
    mark_colour: str
    muzzle: str
    edge: Callable[[Outline], Outline] = lambda outline: outline
    mark: Outline = ()  # This shape is scattered over the coat.
    stripes: bool = False

    def over(
        self,
        outline: Outline,
        marks: Sequence[Point],
        stripes: str = "",
        *extra: Part,
        far: bool = False,
    ) -> Group:
        """Return a part of the dog in this fur, given where marks or stripes would go."""
        markings = list(extra)
        if self.stripes and stripes:
            markings.append(patch(curve(stripes), self.mark_colour))
        if self.mark:
            solid = self.mark is _SPOT
            mark = (patch if solid else line)(self.mark, self.mark_colour)
            for n, (x, y) in enumerate(marks):
                size = (1.15, 0.8, 1)[n % 3] if solid else 0.85
                markings.append(Group((mark,), x, y, size, n * 50 if solid else 0))
        return inked(self.edge(outline), self.shade if far else self.colour, markings)


COATS = {
    "curly": Coat("#ffdbe6", "#f8bdd0", "#dd86a5", "#fff6f8", curly, _CURL),
    "spotted": Coat("#ffffff", "#e4e2e6", "#3a3238", "#ffffff", mark=_SPOT),
    "shaggy": Coat("#bcc4d0", "#929dae", "#6c778a", "#f7f7f7", shaggy, _HAIRS),
    "smooth": Coat("#f7a548", "#dc8630", "#dc8630", "#fff4de"),
    "striped": Coat("#c69568", "#a4754e", "#5e3b26", "#f6e3c8", stripes=True),
}
