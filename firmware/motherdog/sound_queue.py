"""Plays one sound at a time, spaced so that a child can count the barks."""

BARK = "bark"  # every other sound is a cue

_AFTER_CUE_MS = 250
_AFTER_BARKS_MS = 600  # from the last bark's start to a cue, so that the count stands alone


class SoundQueue:
    def __init__(self, pace_ms: int) -> None:
        self.waiting: list[tuple[str, bool]] = []  # each name, and whether a pause follows it
        self.playing: str | None = None
        self.started_ms = self.ended_ms = 0  # of the latest sound
        self._pace_ms = pace_ms
        self._bark_ms = self._cue_ms = 0  # the soonest that each kind may start
        self._pause = self._interrupting = False

    def add(self, sound: str, times: int = 1, pause: bool = True) -> None:
        self.waiting.extend([(sound, pause and sound != BARK)] * times)

    def interrupt(self) -> None:
        """Drop the cues in hand, so that what is added next starts at once."""
        self.waiting.clear()
        self._pause, self._interrupting = False, True
        self._bark_ms = self._cue_ms = 0

    def quiet(self) -> bool:
        return self.playing is None and not self.waiting

    def due_ms(self) -> "int | None":
        """When the next sound may start, if only the clock is holding it back."""
        if not self.waiting or (self.playing and not self._interrupting):
            return None
        return self._bark_ms if self.waiting[0][0] == BARK else self._cue_ms

    def on_start(self, now_ms: int) -> None:
        self.playing, self._pause = self.waiting.pop(0)
        self.started_ms, self._interrupting = now_ms, False
        if self.playing == BARK:
            self._bark_ms, self._cue_ms = now_ms + self._pace_ms, now_ms + _AFTER_BARKS_MS

    def on_end(self, now_ms: int) -> None:
        self.playing, self.ended_ms = None, now_ms
        if self._pause:
            self._bark_ms = self._cue_ms = now_ms + _AFTER_CUE_MS
