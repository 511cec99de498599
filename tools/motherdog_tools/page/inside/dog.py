"""The virtual Pico, run a frame at a time."""

from binascii import hexlify

from motherdog import files as paths
from motherdog import woof
from motherdog_tools.virtual.script import perform
from motherdog_tools.virtual.toy import Quirks, Toy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_EFFECT_PERIOD = 2 * woof.FULL_LEVEL  # half of full swing, so that the barks stay the loudest


class LiveDog:
    def __init__(self, files: "dict[str, bytes]", seed: int, quirks: Quirks) -> None:
        self._toy = Toy(files, seed, quirks)
        self._toy.loudspeaker.tape = []
        self._now_us = 0
        self._rolls_told = 0
        self._barks = 0
        self._bark_us = 0
        # Longer than the gap between two barks, and shorter than her rest after a roll.
        self._count_ends_us = self._toy.ear.rest_us * 3 // 4

    def do(self, verb: str, *args: "Any") -> None:
        """Do one of a scenario's actions."""
        perform(self._toy, verb, args)

    def run(self, for_ms: int) -> "dict[str, Any]":
        """Let time pass, and return what her pins did meanwhile."""
        toy = self._toy
        self._now_us += for_ms * 1000
        toy.run_until(self._now_us)
        barked = False
        for time_us, event, _ in toy.events:
            if event == "bark":
                same_count = time_us - self._bark_us < self._count_ends_us
                self._barks = self._barks * same_count + 1
                self._bark_us, barked = time_us, True
        report = {
            "on": toy.chip is not None,
            "led": toy.led.lit,
            "speaking": toy.loudspeaker.stream is not None,
            "barks": self._barks if barked else None,  # so far, in a roll or in its repeat
            "roll": self._finished_roll(),
            "cues": [name for _, event, name in toy.events if event == "cue"],
            "takes": [_take(*take) for take in toy.loudspeaker.tape or ()],
            "console": list(toy.console),
        }
        toy.events.clear()
        toy.console.clear()
        toy.loudspeaker.tape = []
        return report

    def _finished_roll(self) -> "int | None":
        rolls = self._toy.ear.rolls
        if len(rolls) == self._rolls_told or self._now_us < self._bark_us + self._count_ends_us:
            return None
        self._rolls_told = len(rolls)
        return rolls[-1]

    def effect(self, cue: str) -> "dict[str, Any]":
        """Return one of her cues as a take, for the games to use as a sound effect."""
        files, name = self._toy.files, "/" + cue + woof.SUFFIX
        data = files.get(paths.VOICE + name) or files[paths.SOUNDS + name]
        levels = data[woof.HEADER_BYTES :]
        return _take(0, woof.check(data[: woof.HEADER_BYTES], levels), _EFFECT_PERIOD, levels)


def _take(time_us: int, rate_hz: int, period: int, levels: bytes) -> "dict[str, Any]":
    return {"us": time_us, "hz": rate_hz, "period": period, "levels": hexlify(levels).decode()}
