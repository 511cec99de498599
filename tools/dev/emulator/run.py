"""One scenario on the emulated chip, and what is judged of every roll in it."""

import math
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

from motherdog import files, woof
from motherdog.settings import Settings
from motherdog.sound_queue import BARK
from motherdog_tools.emulated import image
from motherdog_tools.emulated.toy import EmulatedToy
from motherdog_tools.host import paths
from motherdog_tools.sim import scenario
from motherdog_tools.sim.bench import Bench
from motherdog_tools.virtual.parts.analyser import Analyser
from motherdog_tools.virtual.parts.sound.ear import Sound
from motherdog_tools.virtual.quirks import Quirks
from motherdog_tools.virtual.script import Script

if TYPE_CHECKING:
    from motherdog_tools.virtual.parts.sound.loudspeaker import Take

PITCH_TOLERANCE = 0.005  # The pitch may be off by less than a tenth of a semitone.
PACE_TOLERANCE_MS = 25
_GLIDES_MS = 40


@dataclass(frozen=True)
class Finding:
    what: str
    value: str = ""
    right: bool | None = None  # A figure has None here, because it is reported and not judged.


class _SwitchedOff(EmulatedToy):
    def _attach_parts(self, seed: int) -> None:
        super()._attach_parts(seed)
        self.latch.switched_off = not self.latch.fitted


class Run:
    """She is off at time zero, so a press, `power on` or `usb on` there is the chip's reset."""

    def __init__(
        self,
        uf2: Path,
        seed: int,
        text: str,
        changes: dict[str, bytes] | None = None,
        source: bool = False,
        pages: image.Pages | None = None,
        **options: Any,
    ) -> None:
        """`changes` are files for her flash, and `options` are a Bench's."""
        given = {files.SETTINGS: paths.SETTINGS.read_bytes()} | (changes or {})
        bench = Bench(files=given, runtime="chip", uf2=uf2, **options)
        micropython, flash, quirks = image.read_uf2(uf2), bench.flash(), bench.quirks()
        del quirks["uf2"]
        if source:
            pages = image.pages(micropython, flash)
        self._analyser = Analyser()
        self.toy = toy = _SwitchedOff(
            micropython, flash, seed, Quirks(starts_off=True, **quirks), [self._analyser], pages
        )
        toy.loudspeaker.tape = []
        self._scenario = scenario.parse(text)
        self._script = Script(toy, self._scenario.actions, 0)
        for _ in self._script.run():
            pass

    def expects(self) -> Iterator[Finding]:
        """Judge each commented `expect`, together with the uncommented ones after it."""
        failures, found = dict(self._script.failures), dict[str, list[str]]()
        what = ""
        for _, number, verb, *_ in self._scenario.actions:
            said, _, comment = self._scenario.lines[number - 1].partition("#")
            if verb == "expect":
                wrong = found.setdefault(what := comment.strip() or what, [])
                if number in failures:
                    wrong.append(f"`{' '.join(said.split())}` found {failures[number]}")
        for what, wrong in found.items():
            yield Finding(what, "; ".join(wrong), not wrong)
        for _, traceback in self.toy.crashes.unexpected:
            yield Finding("she crashed", traceback, False)

    def times_ms(self, event: str) -> list[float]:
        return [us / 1000 for us, happened, _ in self.toy.events if happened == event]

    def rises_ms(self, gpio: int) -> list[float]:
        return [us / 1000 for us, pin, signal in self._analyser.changes if pin == gpio and signal]

    def falls_ms(self, gpio: int) -> list[float]:
        changes = [change for change in self._analyser.changes if change[1] == gpio]
        return [now[0] / 1000 for before, now in pairwise(changes) if before[2] and not now[2]]

    def still_high(self, ms: float, gpios: Sequence[int]) -> list[int]:
        last = {pin: signal for us, pin, signal in self._analyser.changes if us / 1000 <= ms}
        return [gpio for gpio in gpios if last.get(gpio)]

    def delays(self) -> Finding:
        starts, delays = [take[0] / 1000 for take in self._barks()], []
        for at, until in pairwise([*self.times_ms("press"), math.inf]):
            delays.append(next((f"{ms - at:.1f} ms" for ms in starts if at < ms < until), "lost"))
        return Finding("each press to its first sample", ", ".join(delays))

    def rolls(self, led_gpio: int | None = None, until_ms: float = math.inf) -> Iterator[Finding]:
        """The toy's ear has checked each level, the amplifier and the carrier. This is finer."""
        ear, barks = self.toy.ear, self._barks()
        blinks = [] if led_gpio is None else self.rises_ms(led_gpio)
        ends_us = [*ear.starts_us[1:], math.inf]
        for count, start_us, end_us in zip(ear.rolls, ear.starts_us, ends_us):
            if start_us / 1000 < until_ms:
                least_ms, most_ms = (us / 1000 - PACE_TOLERANCE_MS for us in (start_us, end_us))
                takes = [take for take in barks if least_ms < take[0] / 1000 < most_ms]
                lit = count if led_gpio is None else sum(least_ms < ms < most_ms for ms in blinks)
                yield judge_roll(takes, lit, ear.sounds())

    def _barks(self) -> "list[Take]":
        starts_ms = self.times_ms("bark")
        return [
            take
            for take in self.toy.loudspeaker.tape or ()
            if take[1] and any(0 <= ms - take[0] / 1000 < PACE_TOLERANCE_MS for ms in starts_ms)
        ]


def judge_roll(takes: "Sequence[Take]", blinks: int, sounds: Sequence[Sound]) -> Finding:
    settings, faults = Settings(), []
    speeds = [_speed(take, [sound for sound in sounds if sound.name == BARK]) for take in takes]
    if not 1 <= len(takes) <= settings.most_barks:
        faults.append("that is no roll")
    if blinks != len(takes):
        faults.append(f"the LED blinked {blinks} times")
    if not all(speeds):
        faults.append("the levels are not those of a bark's file")
    if any(speed and abs(speed - 1) > PITCH_TOLERANCE for speed in speeds):
        faults.append("the pitch is wrong")
    for first, second in pairwise(takes):
        if abs((gap_ms := (second[0] - first[0]) / 1000) - settings.pace_ms) > PACE_TOLERANCE_MS:
            faults.append(f"two barks are {gap_ms:.0f} ms apart")
    played = ", ".join(f"{speed:.2%}" for speed in speeds)
    return Finding(f"a right roll of {len(takes)}", "; ".join([played, *faults]), not faults)


def _speed(take: "Take", sounds: Sequence[Sound]) -> float:
    """Return its rate over that of the file whose every level it has, or else 0."""
    _, rate_hz, period, levels = take
    for sound in sounds:
        if period and levels == sound.levels:
            return rate_hz / sound.rate_hz
        repeats = max(1, round(rate_hz / sound.rate_hz))
        if not period and _is_scaled(array("h", levels)[::repeats], sound):
            return rate_hz / repeats / sound.rate_hz
    return 0


def _is_scaled(samples: "array[int]", sound: Sound) -> bool:
    """An I2S sample is a level times some gain. The glides at a file's ends may be left out."""
    gain, middle = math.gcd(*samples) or 1, woof.FULL_LEVEL // 2
    played = bytes(sample // gain + middle & 0xFF for sample in samples).rstrip(bytes([middle]))
    left_out = len(sound.levels) // 2 - len(played)
    return played in sound.levels[::2] and left_out < _GLIDES_MS * sound.rate_hz / 1000
