"""The light that reaches the colour sensor: its lamp, off whatever is at her nose, and the room's.

Light is in counts at 16 times gain and 9.6 ms, as red, green, blue and clear. The surfaces are
plausible ones, not measured; `make bench` also plays published spectra through this model.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from motherdog_tools.virtual.timeline import Timeline

UNIT_US = 9600
USUAL_MM = 10
USUAL_LUX = 200

# Each surface gives these counts under the lamp, at the usual distance.
SURFACES = {
    "red": (1500, 380, 340, 2050),
    "yellow": (3300, 2450, 950, 6600),
    "green": (640, 1120, 520, 2300),
    "blue": (310, 520, 900, 1700),
    "plain": (3900, 3450, 2350, 9600),  # A bone's plain side is cream.
    "finger": (1800, 1050, 780, 3500),
    "table": (1350, 950, 540, 2800),  # The table is oak.
}
# Each room has its counts for 100 lux, its ripple in percent, and its clear count in percent on a
# chip that also sees infrared. The last is calculated for black bodies of 6,500 K and 2,856 K,
# since warm is a filament lamp.
ROOMS = {
    "dark": ((0, 0, 0, 0), 0, 100),
    "daylight": ((62, 71, 74, 200), 0, 134),
    "warm": ((123, 77, 53, 230), 15, 209),
}

_NONE = (0, 0, 0, 0)
_STRAY = (9, 8, 6, 23)  # This light goes straight from the lamp to the chip.
_RECESS_MM = 8  # The chip lies this far behind the tip of her nose.
_HALF_SHADE_MM = 25  # A bone this far off hides half of the room.
_RIPPLE_US = 8333  # For a 10 ms exposure, 60 Hz mains is the worse case.
_MEMORY = 16  # A hand and the lamp make fewer changes than this in one exposure.


def _ripple_us(time_us: int) -> int:
    """Integrate a square wave of height one."""
    phase_us = time_us % _RIPPLE_US
    return min(phase_us, _RIPPLE_US - phase_us)


class Optics:
    def __init__(self, timeline: "Timeline") -> None:
        self.stray: Sequence[int] = _STRAY
        self.lit = False
        self._timeline = timeline
        self._reflected: Sequence[int] | None = None
        self._open_percent = 100
        self._history: list[tuple[int, Sequence[int], Sequence[int], int]] = []
        self.light_room("daylight")

    def show(self, surface: "str | Sequence[int]", mm: int = USUAL_MM) -> None:
        """Hold a surface to her nose: one of SURFACES, its like, or "none"."""
        if surface == "none":
            self._reflected, self._open_percent = None, 100
        else:
            counts = SURFACES[surface] if isinstance(surface, str) else surface
            near, far = (USUAL_MM + _RECESS_MM) ** 2, (mm + _RECESS_MM) ** 2
            self._reflected = [n * near // far + stray for n, stray in zip(counts, self.stray)]
            self._open_percent = 100 * mm * mm // (mm * mm + _HALF_SHADE_MM**2)
        self._change()

    def show_counts(self, counts: "Sequence[int]") -> None:
        """Make these the counts while the lamp is lit, with the room shut out."""
        self._reflected, self._open_percent = counts, 0
        self._change()

    def light_room(self, kind: str, lux: int = USUAL_LUX) -> None:
        counts, self._ripple_percent, wide_percent = ROOMS[kind]
        self._room = [n * lux // 100 for n in counts]
        self._room.append(self._room[3] * wide_percent // 100)
        self._change()

    def light_lamp(self, lit: bool) -> None:
        self.lit = lit
        self._change()

    def gathered(self, start_us: int, end_us: int) -> "list[int]":
        """Return each channel's light, times the microseconds that it shone between these times.

        A fifth channel is the clear one with infrared, of which the lamp has none.
        """
        total = [0, 0, 0, 0, 0]
        for since_us, lamp, room, ripple_percent in reversed(self._history):
            if since_us < end_us:
                from_us = start_us if since_us == self._history[0][0] else max(start_us, since_us)
                us = end_us - from_us
                room_us = us + (_ripple_us(end_us) - _ripple_us(from_us)) * ripple_percent // 100
                total = [n + a * us + b * room_us for n, a, b in zip(total, lamp, room)]
                end_us = from_us
                if end_us == start_us:
                    break
        return total

    def _change(self) -> None:
        lamp = (self._reflected or self.stray) if self.lit else _NONE
        lamp = list(lamp) + [lamp[3]]
        room = [n * self._open_percent // 100 for n in self._room]
        self._history.append((self._timeline.now_us, lamp, room, self._ripple_percent))
        if len(self._history) > _MEMORY:
            self._history.pop(0)
