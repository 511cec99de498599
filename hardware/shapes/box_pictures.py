"""Pictures of the bought box, drawn from the same plan as its template and its sleeve."""

import io

import resvg_py
from PIL import Image

from motherdog_tools.art.outlines import box, curve, oval
from motherdog_tools.art.palette import EARTH, GRASS, INK, PAINTS, SKY, TRACK, WHITE
from motherdog_tools.art.shapes import Group, Label, Part, Picture, Shape, line, patch
from motherdog_tools.art.svg import svg
from motherdog_tools.printing import bought
from motherdog_tools.printing.box import plan, sleeve, template

CASE, STEEL = "#45454a", "#b9bcc2"
LONG, WIDE = plan.TOP_MM
HIGH = plan.OUTSIDE_MM[2]


def finished() -> Image.Image:
    """Three of its faces, each sheared into place."""
    button = oval(plan.BUTTON.x, plan.BUTTON.y, plan.BUTTON_RIM_MM / 2 - 1.5)
    top = (patch(sleeve.BUTTON_WINDOW, CASE), Shape(button, PAINTS["red"], width=0.4))
    front = (
        patch(sleeve.DOORWAY, CASE),
        *(patch(oval(h.x, h.y, h.drill_mm / 2), "black") for h in plan.GRILLE),
        *(patch(oval(h.x, h.y, 2.8), STEEL) for h in plan.SPEAKER_SCREWS),
    )
    along, across = (0.88, -0.26), (0.5, 0.6)  # where a millimetre of its top goes in the picture
    corner = (WIDE * across[0], WIDE * across[1])
    faces = (
        ((*sleeve.top(), *top), LONG, WIDE, (*along, *across, 0, 0)),
        ((*sleeve.front(), *front), WIDE, HIGH, (*across, 0, 0.78, 0, 0)),
        (sleeve.side(), LONG, HIGH, (*along, 0, 0.78, *corner)),
    )
    drawn = "".join(
        f'<g transform="matrix{matrix}">{_face(parts, width, height)}</g>'
        for parts, width, height, matrix in faces
    )
    return _png(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-5 -45 182 135">{drawn}</svg>')


def drilling() -> Image.Image:
    return _png(svg(template.template()), width=760)


def inside() -> Image.Image:
    """From the side, with the near wall cut away. The lid's inner face is y = 0."""
    half, wall, roof = plan.OUTSIDE_MM[0] / 2, plan.WALL_MM, -plan.INSIDE_MM[2]
    middle, post, (rim, thick) = roof - wall + HIGH / 2, 4, bought.SPEAKER_MM
    shelf, front, back = -post - plan.SHELF_MM[2], wall - half, half - wall
    holder, cells = plan.HOLDER, bought.HOLDER_MM[2]

    def block(x: float, top: float, width: float, height: float, fill: str) -> Shape:
        return Shape(box(x - width / 2, top, width, height), fill, INK, 0.2)

    def label(words: str, x: float, y: float, to_x: float, to_y: float) -> Group:
        start = y + (1.5 if y < to_y else -4)
        pointer = line(curve(f"M{x} {start} L{to_x} {to_y}"), PAINTS["blue"], 0.3)
        return Group((Label(words, x, y, 3.2), pointer))

    parts: list[Part] = [
        block(0, roof - wall, 2 * half, 2 * wall - roof, CASE),
        block(0, roof, 2 * back, -roof, WHITE),
        line(curve(f"M{-half} 0 L{half} 0"), WHITE, 0.4),
        *(block(way * plan.LID_POSTS_MM[0] / 2, -post, 6, post, CASE) for way in (-1, 1)),
        block(0, shelf, plan.SHELF_MM[0], plan.SHELF_MM[2], EARTH),
        block(holder.x, shelf - cells, holder.across, cells, SKY),
        *(block(tie.x, shelf - cells - 1, 4, cells + 5, TRACK) for tie in plan.HOLDER_TIES[:2]),
        block(plan.PICO.x, shelf - 2.5, plan.PICO.across, 1.5, GRASS),
        block(plan.BUTTON.x, roof - wall - 8, plan.BUTTON_RIM_MM, 8, PAINTS["red"]),
        block(plan.BUTTON.x, roof, plan.BUTTON_DRILL, 10, CASE),
        block(plan.BUTTON.x, roof, 15, 2, STEEL),
        block(front + thick / 2, middle - rim / 2, thick, rim, STEEL),
        block(front + thick + 1.5, middle - 18, 3, bought.SPEAKER_BASKET_MM[0], STEEL),
        block(back - 3, middle - 3, 6, 6, STEEL),
        block(half + 1.5, middle - 1.5, 3, 3, "black"),
    ]
    for x in sorted({hole.x for hole in plan.SHELF_SCREWS}):
        parts += [block(x, wall - 16, 3, 16, STEEL), block(x, wall, 5.6, 2.4, STEEL)]
        parts.append(block(x, shelf - 4.8, 5.5, 4, STEEL))
    parts += [
        label("speaker", -66, -57, front + 3, middle - 8),
        label("cells, under three ties", -24, -57, holder.x, shelf - cells + 3),
        label("button", 42, -57, plan.BUTTON.x + 6, -53),
        label("slide switch", 68, -57, back - 3, middle),
        label("screw, with its lock nut inside", -52, 15, -46, 4),
        label("lid", -12, 15, -12, 1),
        label("plywood shelf", 8, 15, 8, shelf + 1.5),
        label("Pico", 30, 15, plan.PICO.x, shelf - 2),
        label("the lid's own post", 62, 15, plan.LID_POSTS_MM[0] / 2, -2),
    ]
    return _png(svg(Picture(170, 82, (Group(tuple(parts), 85, 63),))))


def _face(parts: tuple[Part, ...], width: float, height: float) -> str:
    whole = (patch(box(0, 0, width, height), CASE), Group(parts, width / 2, height / 2))
    sized = f'<svg width="{width}" height="{height}" '
    return svg(Picture(width, height, whole)).replace("<svg ", sized, 1)


def _png(document: str, width: int = 1000) -> Image.Image:
    png = resvg_py.svg_to_bytes(
        document, width=width, background="white", sans_serif_family="Liberation Sans"
    )
    return Image.open(io.BytesIO(bytes(png)))


PICTURES = {"box": finished, "box_template": drilling, "box_inside": inside}


def sources() -> object:
    """What the pictures show of the tools' drawings."""
    sizes = [mm for name, mm in vars(plan).items() if name.endswith("_MM")]
    return svg(template.template()), svg(sleeve.sleeve()), sizes, bought.HOLDER_MM
