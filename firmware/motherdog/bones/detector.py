"""Turns a stream of sights into one answer for each thing that is shown to her."""

from motherdog.bones.colours import COLOURS, apart

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.bones.colours import Palette
    from motherdog.bones.exposure import Sight

SOMETHING = "something"  # Something has come, and is worth a sniff.
UNSURE = "unsure"
NOTHING = "nothing"

SURE_MS = 65  # This takes three looks, because one may blend two bones as they change places.
UNSURE_MS = 700  # Fingers often arrive before the bone does.
EAGER_MS = 1200  # After a sniff she looks without a pause, for this long at most.
STEADY_TINT = 60
OTHER_TINT = 150  # A tint this far from the bone that she named is no longer that bone.
NEARER = 2  # A thing with no name is new if it is this many times brighter than the last.


class BoneDetector:
    def __init__(self) -> None:
        self.curious = True  # While this is true, every look uses the lamp.
        self.eager_until_ms = 0
        self.just_woken = True  # What she sees now was there before she looked.
        self._verdict = NOTHING
        self._tint = (0, 0)
        self._since_ms: int | None = None
        self._named: tuple[str, Sight] | None = None
        self._backdrop = 0  # This is the level of the nameless thing that she has got used to.
        self._sniffed_level = 0  # She has sniffed at something this bright, and not yet answered.

    def saw(self, now_ms: int, sight: "Sight", palette: "Palette") -> "str | None":
        """Return SOMETHING, and later a colour or UNSURE. Mostly there is nothing new."""
        verdict = NOTHING if sight.faint else UNSURE
        if not (sight.faint or sight.glare):
            verdict = palette.name(sight.tint) or UNSURE
        drifted = verdict in COLOURS and apart(sight.tint, self._tint) > STEADY_TINT
        if self._since_ms is None or verdict != self._verdict or drifted:
            self._since_ms, self._verdict, self._tint = now_ms, verdict, sight.tint
        steady_ms = now_ms - self._since_ms

        news = None
        if not self._is_new(verdict, sight):
            if steady_ms >= SURE_MS:
                self._get_used_to(verdict, sight)
        elif not self._sniffed_level:
            self._sniffed_level, self.eager_until_ms = sight.level, now_ms + EAGER_MS
            news = SOMETHING
        elif steady_ms >= (UNSURE_MS if verdict == UNSURE else SURE_MS):
            self._sniffed_level, self.eager_until_ms, news = 0, 0, verdict
            if verdict == UNSURE:
                self._backdrop = sight.level
            else:
                self._named = (verdict, sight)
        self.curious = verdict != NOTHING or steady_ms < SURE_MS
        return news

    def _is_new(self, verdict: str, sight: "Sight") -> bool:
        if verdict in COLOURS:
            return self._named is None or verdict != self._named[0]
        if verdict == NOTHING or self._named or self.just_woken:
            return False
        return sight.level > NEARER * self._backdrop

    def _get_used_to(self, verdict: str, sight: "Sight") -> None:
        if self._named:
            # A bone at the edge of what she can name must not be greeted at each wobble.
            bone = self._named[1]
            dimmed = sight.faint and NEARER * sight.level < bone.level
            replaced = verdict == UNSURE and not sight.glare
            if dimmed or (replaced and apart(sight.tint, bone.tint) > OTHER_TINT):
                self._named, self._backdrop = None, sight.level
        elif self.just_woken or sight.level < self._backdrop:
            self._backdrop = sight.level
        self.just_woken = False
        if NEARER * sight.level < self._sniffed_level:
            self._sniffed_level = self.eager_until_ms = 0  # It only passed by.
