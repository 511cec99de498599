"""The virtual Pico, run a frame at a time.

Once a count begins she is run on to its end at once, so that the page can hand every bark to the
audio clock before a slow frame can come between two of them. What she looked like meanwhile is
kept, and is shown when its time comes.
"""

from binascii import hexlify

from motherdog import files as paths
from motherdog import woof
from motherdog.sound_queue import BARK
from motherdog_tools.image.settings_text import with_values
from motherdog_tools.virtual.quirks import Quirks
from motherdog_tools.virtual.script import perform
from motherdog_tools.virtual.toy import Toy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Effects play at half of full swing, so that the barks stay the loudest.
_EFFECT_PERIOD = 2 * woof.FULL_LEVEL
_DIGITS_PER_LEVEL = 4
_STEP_US = 50_000  # The page looks at her this often while she is run ahead.
_LEAD_IN_US = 3_000_000  # A repeat's first bark follows its cue within this time.
_MOST_AHEAD_US = 10_000_000  # This outlasts any count, and stops the run if she barks without end.


class LiveDog:
    def __init__(self, files: "dict[str, bytes]", seed: int, quirks: Quirks) -> None:
        if quirks.endless_cells:  # Watching them is most of the work that her first bark waits for.
            files[paths.SETTINGS] = with_values(files[paths.SETTINGS], {"cells": "none"})
        self._toy = Toy(files, seed, quirks)
        self._toy.loudspeaker.tape = []
        self._shown_us = self._ahead_us = 0  # The first is the page's time, and the second is hers.
        self._rolls_begun = self._rolls_told = 0
        self._period = _EFFECT_PERIOD  # The period follows her volume, as it was last heard.
        self._barks = self._count_ends_us = 0
        # This silence is longer than the gap between barks, and shorter than her rest after a roll.
        self._silence_us = self._toy.ear.rest_us * 3 // 4
        self._looks = self._look()
        # Each entry holds a time, how she looks then, and the news.
        self._unshown: list[tuple[int, dict[str, Any], dict[str, Any]]] = []

    def do(self, verb: str, *args: "Any") -> None:
        """Do one of a scenario's actions."""
        perform(self._toy, verb, args)

    def run(self, for_ms: int, heard_us: int = 0) -> "dict[str, Any]":
        """Let time pass, and return what she did meanwhile. Only `takes` may lie in the future.

        `heard_us` is how far the audio clock has come. After a stall, her looks catch up with it.
        """
        toy = self._toy
        self._shown_us = max(self._shown_us + for_ms * 1000, min(heard_us, self._ahead_us))
        if self._ahead_us < self._shown_us:
            self._run_until(self._shown_us)
        while self._ahead_us < min(self._count_ends_us, self._shown_us + _MOST_AHEAD_US):
            self._run_until(self._ahead_us + _STEP_US)

        report: dict[str, Any] = {"barks": None, "rolling": False, "roll": None, "cues": []}
        while self._unshown and self._unshown[0][0] <= self._shown_us:
            _, self._looks, news = self._unshown.pop(0)
            report["cues"] += news.pop("cues")
            report.update(news)
        tape, toy.loudspeaker.tape = toy.loudspeaker.tape or [], []
        for _, rate_hz, period, _ in tape:
            self._period = period if rate_hz and period else self._period
        report.update(self._looks)
        report.update(takes=[_take(*take) for take in tape], console=list(toy.console))
        toy.console.clear()
        return report

    def _run_until(self, time_us: int) -> None:
        toy, rolls = self._toy, self._toy.ear.rolls
        self._ahead_us = time_us
        toy.run_until(time_us)
        news: dict[str, Any] = {"cues": []}
        for event_us, event, name in toy.events:
            if event == "bark":
                same_count = event_us < self._count_ends_us
                news["barks"] = self._barks = self._barks * same_count + 1
                self._count_ends_us = event_us + self._silence_us
            elif event == "cue":
                news["cues"].append(name)
                if name == "repeat":
                    self._barks, self._count_ends_us = 0, event_us + _LEAD_IN_US
        toy.events.clear()
        looks = self._look()
        if len(rolls) > self._rolls_begun:
            news["rolling"], self._rolls_begun = True, len(rolls)
        if len(rolls) > self._rolls_told and not looks["counting"]:
            news["roll"], self._rolls_told = rolls[-1], len(rolls)
        self._unshown.append((time_us, looks, news))

    def _look(self) -> "dict[str, Any]":
        toy = self._toy
        return {
            "on": toy.chip is not None,
            "led": toy.led.lit,
            "speaking": toy.loudspeaker.stream is not None,
            # She counts both in a roll and in its repeat.
            "counting": self._ahead_us < self._count_ends_us,
        }

    def effect(self, cue: str) -> "dict[str, Any]":
        """Return one of her cues as a take, for the games to use as a sound effect."""
        return self._sound(self._cue_file(cue), 0, _EFFECT_PERIOD)

    def recital(self, count: int) -> "list[dict[str, Any]]":
        """Return a count as she repeats it: her lead-in, and then the barks, at her pace."""
        toy = self._toy
        barks = sorted(path for path in toy.files if path.split("/")[-1].startswith(BARK))
        barks = [path for path in barks if path.endswith(woof.SUFFIX)]
        barks = [path for path in barks if path.startswith(paths.VOICE + "/")] or barks
        pace_ms, at_ms, sounds = toy.settings.pace_ms, 0, []
        for n in range(count + 1):
            path = barks[n % len(barks)] if n else self._cue_file("repeat")
            take = self._sound(path, at_ms * 1000, self._period)
            ms = 1000 * len(take["levels"]) // _DIGITS_PER_LEVEL // take["hz"]
            end_ms = at_ms + ms
            at_ms = (at_ms if n else end_ms) + pace_ms
            sounds.append({"take": take, "endMs": end_ms, "nextMs": at_ms})
        return sounds

    def _cue_file(self, cue: str) -> str:
        name = "/" + cue + woof.SUFFIX
        return paths.VOICE + name if paths.VOICE + name in self._toy.files else paths.SOUNDS + name

    def _sound(self, path: str, time_us: int, period: int) -> "dict[str, Any]":
        data = self._toy.files[path]
        levels = data[woof.HEADER_BYTES :]
        return _take(time_us, woof.check(data[: woof.HEADER_BYTES], levels), period, levels)


def _take(time_us: int, rate_hz: int, period: int, levels: bytes) -> "dict[str, Any]":
    return {"us": time_us, "hz": rate_hz, "period": period, "levels": hexlify(levels).decode()}
