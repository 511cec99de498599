"""Names the colour of a light, however bright it is.

A tint is two contrasts: red against green, and green against blue. The four bones' tints lie
around their middle, which is near white. Each owns a wedge that starts well out from that middle,
and what falls between or short of the wedges (skin, wood, the plain side) has no name.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Light = tuple[int, int, int]  # These are red, green and blue counts.
    Tint = tuple[int, int]  # Each contrast runs from -1000 to 1000.

COLOURS = ("red", "yellow", "green", "blue")
NAMES = {colour: "bone_" + colour for colour in COLOURS}  # These cues say the colours.

HAZE_PART = 8  # Adding this part of the light keeps two dark channels from swinging the tint.

# A slope is the tangent of an angle, in thousandths.
WEDGE_SLOPE = 577  # A wedge reaches 30 degrees to each side.
CLEAR_WIN = 2  # The next wedge must be this many times further off.
# A tint must lie this far out towards its bone's. Wood reaches about half.
LEAST_STRENGTH_PERCENT = 68
ALIKE_SLOPE = 577  # Two bones within one wedge cannot be told apart.
PALEST = 80  # A bone must lie this far from the middle: four times a dim reading's noise.
PALEST_RED = 300  # If red were paler, its wedge would take in skin.
_BEHIND = 1 << 20


def tint(light: "Light") -> "Tint":
    red, green, blue = light
    haze = 1 + (red + green + blue) // HAZE_PART
    return (
        1000 * (red - green) // (red + green + haze),
        1000 * (green - blue) // (green + blue + haze),
    )


def apart(one: "Tint", other: "Tint") -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def less(light: "Sequence[int]", other: "Sequence[int]") -> "Light":
    return max(0, light[0] - other[0]), max(0, light[1] - other[1]), max(0, light[2] - other[2])


def _dot(one: "Tint", other: "Tint") -> int:
    return one[0] * other[0] + one[1] * other[1]


def _cross(one: "Tint", other: "Tint") -> int:
    return one[0] * other[1] - one[1] * other[0]


def _slope(one: "Tint", other: "Tint") -> int:
    along = _dot(one, other) // 100  # Dividing keeps the sums below within a small integer.
    return 10 * abs(_cross(one, other)) // along if along > 0 else _BEHIND


class Palette:
    def __init__(self, bones: "Sequence[Light]") -> None:
        """`bones` are in the order of COLOURS."""
        tints = [tint(light) for light in bones]
        self._middle = [sum(each[axis] for each in tints) // len(tints) for axis in (0, 1)]
        self._spokes = [self._from_middle(each) for each in tints]

    def name(self, seen: "Tint") -> "str | None":
        """Return None unless she is sure."""
        way = self._from_middle(seen)
        slopes = sorted([(_slope(way, spoke), index) for index, spoke in enumerate(self._spokes)])
        (slope, index), next_slope = slopes[0], slopes[1][0]
        spoke = self._spokes[index]
        strong = _dot(way, spoke) >= _dot(spoke, spoke) // 100 * LEAST_STRENGTH_PERCENT
        sure = strong and slope <= WEDGE_SLOPE and CLEAR_WIN * slope <= next_slope
        return COLOURS[index] if sure else None

    def flaw(self, usual: "Palette") -> "str | None":
        """Return why these bones could not be told apart, or would get each other's names."""
        spokes = self._spokes
        for index, spoke in enumerate(spokes):
            for earlier in range(index):
                other = spokes[earlier]
                if apart(spoke, other) < PALEST or _slope(spoke, other) < ALIKE_SLOPE:
                    return f"{COLOURS[earlier]} and {COLOURS[index]} look too alike"
        strongest = max(apart(spoke, (0, 0)) for spoke in spokes)
        for colour, spoke in zip(COLOURS, spokes):
            if apart(spoke, (0, 0)) < max(PALEST, strongest // 3):
                return f"{colour} looks too pale"
        for index, spoke in enumerate(spokes):
            if _cross(spokes[index - 1], spoke) <= 0 or _dot(spoke, usual._spokes[index]) <= 0:
                return "the colours are not in the order " + ", ".join(COLOURS)
        if apart(spokes[0], (0, 0)) < PALEST_RED:
            return "red looks too pale, and a finger would pass for it"
        return None

    def _from_middle(self, seen: "Tint") -> "Tint":
        return seen[0] - self._middle[0], seen[1] - self._middle[1]
