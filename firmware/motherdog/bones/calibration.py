"""calibration.txt holds the light from each bone, and from her own nose with nothing at it."""

from motherdog.bones.colours import COLOURS, Palette, less
from motherdog.files import entries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from motherdog.bones.colours import Light

FILE = "/calibration.txt"
FORMAT = 1
_KEYS = ("empty",) + COLOURS
_MOST_DIGITS = 5

# A TCS34725 sees strong paints like this, under a neutral white LED.
_USUAL_BONES = ((660, 185, 165), (480, 375, 130), (265, 490, 225), (200, 280, 530))
_USUAL = Palette(_USUAL_BONES)


class Calibration:
    def __init__(self, empty: "Light" = (0, 0, 0), bones: "Sequence[Light]" = _USUAL_BONES) -> None:
        """Raise ValueError, with the reason, if she could not tell these bones apart."""
        self.empty = empty
        self.palette = Palette([less(light, empty) for light in bones])
        self._bones = list(bones)
        flaw = self.palette.flaw(_USUAL)
        if flaw:
            raise ValueError(flaw)

    def remember(self) -> bytes:
        lights = zip(_KEYS, [self.empty] + self._bones)
        lines = [f"{key} = {red} {green} {blue}\n" for key, (red, green, blue) in lights]
        return (f"format = {FORMAT}\n" + "".join(lines)).encode()


def recall(data: bytes) -> Calibration:
    """No data means the defaults. Raise ValueError, with the reason, if it cannot be used."""
    stored = {key: value or "" for _, key, value in entries(data)}
    if not stored:
        return Calibration()
    if stored.get("format") != str(FORMAT):
        raise ValueError(f"it is not format {FORMAT}, so it may be from a newer Mother Dog")
    lights = []
    for key in _KEYS:
        words = stored.get(key, "").replace(",", " ").split()
        if len(words) != 3 or not all(w.isdigit() and len(w) <= _MOST_DIGITS for w in words):
            raise ValueError(f"{key} needs three counts")
        lights.append((int(words[0]), int(words[1]), int(words[2])))
    return Calibration(lights[0], lights[1:])
