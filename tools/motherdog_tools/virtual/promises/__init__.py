"""What she promises whatever happens to her, judged from her pins and her flash.

A Monitor reads each event and each line of the story once, in order, and keeps only what is recent.
"""

from motherdog_tools.virtual.promises.history import History
from motherdog_tools.virtual.promises.power import Power
from motherdog_tools.virtual.promises.rolls import Rolls
from motherdog_tools.virtual.promises.saving import Saving

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from motherdog_tools.virtual.toy import Toy


class Monitor:
    def __init__(self, toy: "Toy") -> None:
        self._toy = toy
        self._history = history = History(toy)
        self._power = Power(toy, history)
        self._promises = (Rolls(toy, history), self._power, Saving(toy, history))
        self._lines = 0

    def check(self, events: "Sequence[tuple[int, str, str]]") -> "str | None":
        """Take the events since the last call, and return the first promise that was broken."""
        history, now_us = self._history, self._toy.timeline.now_us
        for time_us, event, name in events:
            self._read_story(time_us)
            history.advance(time_us)
            for promise in self._promises:
                promise.on_event(time_us, event, name)
            history.on_event(time_us, event, name)
        self._read_story(now_us)
        history.advance(now_us)
        for promise in self._promises:
            promise.look(now_us)
        return history.breach

    def _read_story(self, until_us: int) -> None:
        story = self._toy.story
        while self._lines < len(story) and story[self._lines][0] <= until_us:
            time_us, verb, args, used_pc, rest_mv = story[self._lines]
            self._lines += 1
            if verb not in ("expect", "end", "ticks"):
                self._history.advance(time_us)
                self._power.on_line(time_us, used_pc)
                self._history.on_line(time_us, verb, args, rest_mv)


def broken_promise(toy: "Toy") -> "str | None":
    """Judge the whole run so far."""
    return Monitor(toy).check(toy.events)


def times_of(toy: "Toy", *wanted: str) -> "list[int]":
    return [time_us for time_us, event, name in toy.events if event in wanted or name in wanted]
