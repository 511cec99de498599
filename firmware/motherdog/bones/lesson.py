"""Calibrates her on the toy. She waits for a clear nose, and then asks for each bone in turn."""

from motherdog.bones.calibration import Calibration
from motherdog.bones.colours import COLOURS, NAMES, apart
from motherdog.bones.detector import NEARER, OTHER_TINT, STEADY_TINT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.bones.colours import Light, Tint
    from motherdog.bones.exposure import Sight

STILL_MS = 700
PATIENCE_MS = 20_000  # She waits this long for each bone.
STEADY_PART = 4  # A bone is still if its level changes by under one part in this many.


class Lesson:
    def __init__(self, now_ms: int, opener: "Sight") -> None:
        """`opener` is whatever was shown to start the lesson."""
        self.empty: Light = (0, 0, 0)
        self.give_up_ms = now_ms + PATIENCE_MS
        self._opener: Sight | None = opener
        self._bones: list[Light] = []
        self._taken: Tint | None = None  # She has learnt this bone, and it is still there.
        self._still = opener
        self._since_ms = now_ms

    def saw(self, now_ms: int, sight: "Sight") -> "list[str]":
        """Return what to say."""
        if not self._same(sight):
            self._still, self._since_ms = sight, now_ms
        if sight.faint:
            self._taken = None
        if now_ms - self._since_ms < STILL_MS or sight.glare:
            return []
        if self._opener is not None:
            if NEARER * sight.level > sum(self._opener.light):
                return []
            self._opener, self.empty = None, sight.light
        elif sight.faint:
            self.empty = min(self.empty, sight.light, key=sum)  # A finger may have lingered.
            return []
        elif self._taken and apart(sight.tint, self._taken) < OTHER_TINT:
            return []
        else:
            self._bones.append(sight.light)
            self._taken = sight.tint
        self.give_up_ms = now_ms + PATIENCE_MS
        return [] if self.done() else ["pip", NAMES[COLOURS[len(self._bones)]]]

    def done(self) -> bool:
        return len(self._bones) == len(COLOURS)

    def learnt(self) -> Calibration:
        """Raise ValueError if the bones were too alike."""
        return Calibration(self.empty, self._bones)

    def _same(self, sight: "Sight") -> bool:
        still = self._still
        if sight.faint or still.faint:
            return sight.faint == still.faint
        level_held = STEADY_PART * abs(sight.level - still.level) <= still.level
        return level_held and apart(sight.tint, still.tint) <= STEADY_TINT
