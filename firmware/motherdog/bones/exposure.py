"""Decides when to expose the sensor, at what gain, and whether to light the lamp.

A look is one exposure in the dark and one with the lamp: their difference is free of room light.
Most of the time the first will do, because whatever comes to her nose casts a shadow.
"""

from motherdog.bones.colours import less, tint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog.bones.colours import Light

    Counts = tuple[int, int, int, int]  # They are red, green, blue and clear.

GAP_MS = 150  # With a look and a sniff, she still names a bone within half a second.
LAMP_EVERY_MS = 2000  # Something may have come without a shadow.

# These are the chip's own counts, which go up to 4096.
SATURATED = 3072  # Flicker clips a short exposure from three quarters of the scale.
ROOMY = 600  # Four times this is still not saturated.
DIM_ROOM = 24  # This is too little light to see a shadow in.
SHADOW_PART = 12  # A shadow changes the light by one part in this many.

RESTING_GAIN = 1  # Most bones can be seen at this gain, and few saturate it.
TOP_GAIN = 3

# From here on, light is in counts at gain 2 (16 times), whatever gain it was measured at.
FAINTEST = 80  # This is the sum of red, green and blue.
ROOM_PART = 4  # A reflection under this part of the room's light may be only its flicker.
GLARE = (65535, 65535, 65535)


class Sight:
    """A Sight is what her lamp lit up in one look."""

    def __init__(self, light: "Light", room: int, empty: "Light") -> None:
        self.light = light
        self.room = room
        self.glare = light == GLARE
        beyond_her_nose = less(light, empty)
        self.level = sum(beyond_her_nose)
        self.tint = tint(beyond_her_nose)
        self.faint = self.level < max(FAINTEST, (room + sum(empty)) // ROOM_PART)


class Exposure:
    def __init__(self, has_lamp: bool) -> None:
        """Without a pin for the lamp, room light cannot be told from it."""
        self.due_ms = 0
        self.lit = False
        self.gain = RESTING_GAIN
        self._has_lamp = has_lamp
        self._dark = (0, 0, 0, 0)
        self._usual_dark = 0  # The clear channel counted this in the dark, at the last look.
        self._lamp_due_ms = 0

    def start_again(self) -> None:
        """Drop the half of a look that is in hand."""
        self.lit = False
        self._lamp_due_ms = 0

    def on_counts(
        self, now_ms: int, counts: "Counts", curious: bool, empty: "Light"
    ) -> "Sight | None":
        """Plan the next exposure. Return a sight if this one completes a look."""
        peak = max(counts)
        self.due_ms = now_ms
        if peak >= SATURATED and self.gain:
            self.gain = 0
            self.start_again()
            return None
        if self._has_lamp and not self.lit:
            self._dark = counts
            self.lit = peak < SATURATED and (curious or self._worth_the_lamp(now_ms, counts[3]))
            if not self.lit:
                self.due_ms += GAP_MS
            return None
        light = GLARE if peak >= SATURATED else self._scaled(less(counts, self._dark))
        sight = Sight(light, sum(self._scaled(less(self._dark, (0, 0, 0)))), empty)
        # A shadow that fell in the middle of the dark exposure spoils a look, so another follows.
        darkened = (self._usual_dark - self._dark[3]) * SHADOW_PART > self._usual_dark
        self._lamp_due_ms = now_ms if darkened else now_ms + LAMP_EVERY_MS
        self._usual_dark = self._dark[3]
        self._choose_gain(peak, RESTING_GAIN if sight.faint else TOP_GAIN)
        self.lit, self.due_ms = False, now_ms + GAP_MS
        return sight

    def _worth_the_lamp(self, now_ms: int, clear: int) -> bool:
        shadow = abs(clear - self._usual_dark) * SHADOW_PART > self._usual_dark
        return shadow or clear < DIM_ROOM or now_ms >= self._lamp_due_ms

    def _scaled(self, light: "Light") -> "Light":
        shift = 2 * self.gain
        return light[0] * 16 >> shift, light[1] * 16 >> shift, light[2] * 16 >> shift

    def _choose_gain(self, peak: int, most: int) -> None:
        self.gain = min(self.gain, most)
        while self.gain < most and peak < ROOMY:
            self.gain, peak = self.gain + 1, 4 * peak + 3
