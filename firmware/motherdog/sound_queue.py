"""Decides which sound starts next, and when, so that a child can count the barks."""

BARK = "bark"  # Every other sound is a cue.
PIP = "pip"  # In the menu, a parent counts these as a child counts barks.

_AFTER_CUE_MS = 250
_AFTER_BARKS_MS = 600  # A cue waits this long from a bark's start, so that the count stands alone.


class SoundQueue:
    def __init__(self, pace_ms: int) -> None:
        self.waiting: list[tuple[str, bool]] = []  # Each is a name, and whether a pause follows.
        self.playing: str | None = None
        self.started_ms = self.ended_ms = 0  # These are the latest sound's times.
        self._pace_ms = pace_ms
        self._next_bark_ms = self._next_cue_ms = 0  # Neither kind may start before its time.
        self._pause = self._interrupting = False

    def add(self, sound: str, times: int = 1, pause: bool = True) -> None:
        self.waiting.extend([(sound, pause and sound != BARK)] * times)

    def interrupt(self) -> None:
        """Drop what is waiting, and let the next sound cut short the one that is playing."""
        self.waiting.clear()
        self._pause, self._interrupting = False, True
        self._next_bark_ms = self._next_cue_ms = 0

    def quiet(self) -> bool:
        return self.playing is None and not self.waiting

    def has_a_bark(self) -> bool:
        return self.playing == BARK or (BARK, False) in self.waiting

    def due_ms(self) -> "int | None":
        """Return when the next sound may start, if only the clock is holding it back."""
        if not self.waiting or (self.playing and not self._interrupting):
            return None
        return self._next_bark_ms if self.waiting[0][0] == BARK else self._next_cue_ms

    def due(self, now_ms: int) -> "str | None":
        """Return the sound that should start now, if there is one."""
        due_ms = self.due_ms()
        return None if due_ms is None or due_ms > now_ms else self.waiting[0][0]

    def on_start(self, now_ms: int) -> None:
        self.playing, self._pause = self.waiting.pop(0)
        self.started_ms, self._interrupting = now_ms, False
        if self.playing == BARK:
            self._next_bark_ms = now_ms + self._pace_ms
            self._next_cue_ms = now_ms + _AFTER_BARKS_MS

    def on_end(self, now_ms: int) -> None:
        self.playing, self.ended_ms = None, now_ms
        if self._pause:
            self._next_bark_ms = self._next_cue_ms = now_ms + _AFTER_CUE_MS
