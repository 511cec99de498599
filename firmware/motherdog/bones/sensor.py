"""The colour sensor is a Part. It looks in the gaps between rolls, and never waits.

    state      what is going on                          next state
    searching  no chip answers; she asks now and then    testing, or watching if one has before
    testing    one exposure, since rubbish can pass      watching
               for an ID but not for a whole reading
    watching   the chip sleeps, and the lamp is out      exposing
    exposing   the chip counts                           watching

Any trouble on the bus goes back to searching.
"""

from machine import Pin

from motherdog import Part
from motherdog.bones.chips import find_chip, open_bus

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.bones.chips import ColourChip, Counts
    from motherdog.bones.reader import BoneReader

SEARCHING, TESTING, WATCHING, EXPOSING = "searching", "testing", "watching", "exposing"

SEARCH_MS = 2000  # She seldom asks for a sensor that has never answered, as most dogs have none.
SEARCH_AGAIN_MS = 400  # She asks sooner for one that has answered before.
MOST_CUES_OWED = 2  # With more cues waiting, she stops looking until she has caught up.


class ColourSensor(Part):
    def __init__(self) -> None:
        settings = self.dog.settings
        self._lamp = None if settings.lamp_pin is None else Pin(settings.lamp_pin, Pin.OUT, value=0)
        wired = settings.scl_pin is not None and settings.sda_pin is not None
        self._bus = open_bus(settings.scl_pin, settings.sda_pin) if wired else None
        self._state = SEARCHING
        self._due_ms = 0  # The next search starts, or the exposure ends, at this time.
        self._chip: ColourChip | None = None
        self._reader: BoneReader | None = None
        self._rolls = 0  # The reader has yet to hear of these.

    def on_roll(self, count: int) -> None:
        self._rolls += 1

    def on_cue(self, name: str) -> None:
        """Having this hook brings a step after each cue, to see whether she has caught up."""

    def on_state(self, state: str) -> None:
        if state == "asleep" and self._reader:
            self._reader.on_bedtime(self._take_rolls())
        elif state == "menu" and self._reader:
            self._reader.on_menu(self._take_rolls())

    def step(self, now_ms: int) -> "int | None":
        if self._bus is None:
            return None
        if self.dog.state in ("rolling", "held") or self.dog.cues_waiting > MOST_CUES_OWED:
            self.off()
            return None
        if self._state == SEARCHING and now_ms >= self._due_ms:
            self._due_ms = now_ms + (SEARCH_AGAIN_MS if self._reader else SEARCH_MS)
            self._chip = find_chip(self._bus, self.dog.log)
            if self._chip:
                self._state = WATCHING
        if self._chip is None or (self._state != WATCHING and now_ms < self._due_ms):
            return self._due_ms
        try:
            return self._look(self._chip, now_ms)
        except OSError:
            self.off()
            self._chip, self._state = None, SEARCHING
            self._due_ms = now_ms + (SEARCH_AGAIN_MS if self._reader else SEARCH_MS)
            return self._due_ms

    def off(self) -> None:
        """Drop the look in hand."""
        if self._reader:
            self._reader.exposure.start_again()
        try:
            self._rest()
        except OSError:
            pass  # The next look will find the trouble.

    def _look(self, chip: "ColourChip", now_ms: int) -> int:
        counts: Counts | None = None if self._state == WATCHING else chip.read()
        if self._state == TESTING:
            from motherdog.bones.reader import BoneReader  # Dogs with no sensor save its memory.

            self._reader, counts = BoneReader(self.dog), None
        self._rest()
        if self._reader is None:
            return self._expose(chip, TESTING, False, 0)
        self._reader.step(now_ms, counts, self._take_rolls())
        exposure = self._reader.exposure
        if now_ms < exposure.due_ms:
            return exposure.due_ms
        return self._expose(chip, EXPOSING, exposure.lit, exposure.gain)

    def _expose(self, chip: "ColourChip", state: str, lit: bool, gain: int) -> int:
        self._state = state
        if self._lamp and lit:
            self._lamp.value(1)  # This comes first, because an OPT4048 starts to count at once.
        chip.start(gain)
        self._due_ms = self.dog.now_ms() + chip.EXPOSURE_MS + 1  # The clock rounds down.
        return self._due_ms

    def _rest(self) -> None:
        if self._chip and self._state != WATCHING:
            self._state = WATCHING
            if self._lamp:
                self._lamp.value(0)
            self._chip.sleep()

    def _take_rolls(self) -> int:
        rolls, self._rolls = self._rolls, 0
        return rolls


PARTS = [ColourSensor]
