"""Recognises the grown-ups' knock, which opens the menu: four taps, a long hold and two holds.

It must stand between two pauses. A child whose presses are all much alike cannot make it, and one
whose presses vary seldom does.
"""

TAP, HOLD, LONG_HOLD, OTHER = ".", "-", "=", "?"
PAUSE_MS = 1000

_KNOCK = TAP * 4 + LONG_HOLD + HOLD * 2
_LENGTHS_MS = ((TAP, 0, 600), (HOLD, 1000, 2500), (LONG_HOLD, 3500, 7000))


def kind_of_press(ms: int) -> str:
    for kind, least_ms, most_ms in _LENGTHS_MS:
        if least_ms <= ms <= most_ms:
            return kind
    return OTHER


class Knock:
    def __init__(self) -> None:
        self.due_ms: int | None = None  # The knock counts at this time, if no press follows.
        self._presses = ""  # This holds the kind of each press since the last pause.
        self._released_ms = 0

    def on_press(self, now_ms: int, times: int) -> None:
        """Presses that came too quickly to be told apart must have been taps."""
        if now_ms - self._released_ms >= PAUSE_MS:
            self._presses = ""
        self._presses += TAP * min(times - 1, len(_KNOCK))
        self.due_ms = None

    def on_release(self, now_ms: int, kind: str) -> None:
        self._released_ms = now_ms
        self._presses = (self._presses + kind)[: len(_KNOCK) + 1]  # One too many is enough to fail.
        if self._presses == _KNOCK:
            self.due_ms = now_ms + PAUSE_MS

    def reset(self) -> None:
        self._presses, self.due_ms = "", None
