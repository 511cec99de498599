"""Judges the cells to be good, low or empty, from their voltage at rest and under a bark.

A reading at rest that suggests a lower level is repeated for three seconds before it counts. If
the cells seem unable to finish a roll, she hesitates: the press waits for a quicker verdict.
Readings under a bark give the voltage to spare. With none, she finishes that roll quietly, and
several such rolls lower the level. With plenty, the cells are proven, and she stops watching.
"""

from motherdog.settings import LOUDEST, QUIETEST, Settings

EMPTY, LOW, GOOD = 0, 1, 2

# Each row has one cell's millivolts: low, empty, and the curve from 0% to 100% in tenths.
# The first two curves are the resting-voltage estimates of the Meshtastic firmware.
CHEMISTRIES = {
    "alkaline": (1150, 1000, (1000, 1100, 1150, 1190, 1230, 1250, 1280, 1300, 1350, 1400, 1580)),
    # She stops early, because the weakest of three is ruined if the others drive it backwards.
    "nimh": (1170, 1030, (1000, 1150, 1210, 1230, 1240, 1250, 1260, 1270, 1280, 1300, 1400)),
    # We estimate that Li-FeS2 starts at 1.8 V, stays level and then drops, so she warns early.
    "lithium": (1420, 1100, (1000, 1400, 1450, 1480, 1500, 1520, 1550, 1600, 1660, 1720, 1790)),
}

_CONFIRM_MS = 3000  # A lower level counts only when it has lasted this long.
_HESITATE_MS = 600  # This is enough when a press is waiting for the verdict.
_RECHECKS = 6
_DYING_MV = 2300
SPEECHLESS_MV = 1950  # On less, even a warning would reset her again and again.
_HYSTERESIS_MV = 200  # This is more than tired cells recover by resting.
_WAKING_MV = 100  # She forgets empty cells when she switches off, so waking has its own margin.
# A board needs this much from resting cells, allowing for a diode and a bark. A Pico's regulator
# steps up from 1.8 V. Other boards' only step down, and their flash needs 2.7 V.
_STEP_UP_MV = 2300
_STEP_DOWN_MV = 3300
_WARNING_MV = 150  # Low is at least this far above empty.
# A bark must not pull the cells down by more than _SAG_MV, nor below a floor. The regulator draws
# more as they fall, so the last part of the way is sudden.
_SAG_MV = 500
_CELL_FLOOR_MV = 900
_BOARD_SPARE_MV = 100  # A bark may go this far below what the board needs at rest.
_SAFE_MV = 250  # After a roll with this much to spare, she stops watching the barks.
_DRIFT_MV = 100  # She watches again when the resting voltage has fallen by this much.
_SAGS_TO_LOW = 2  # These are rolls in a row, since one may be only a knock on the cell holder.
_SAGS_TO_EMPTY = 4
_LOW_VOLUME = 3


class Battery:
    def __init__(self, cells: str, count: int = 3, least_mv: int = _STEP_UP_MV) -> None:
        """The cells count as empty below `least_mv`, whatever is left in them."""
        low_mv, empty_mv, curve_mv = CHEMISTRIES["alkaline" if cells == "none" else cells]
        self.empty_mv = max(empty_mv * count, least_mv)
        self.low_mv = max(low_mv * count, self.empty_mv + _WARNING_MV)
        self.curve_mv = [mv * count for mv in curve_mv]
        self._floor_mv = max(_CELL_FLOOR_MV * count, least_mv - _BOARD_SPARE_MV)
        self.level = GOOD
        self.loudest = LOUDEST  # It is QUIETEST if they seem empty, or give way under a load.
        # This is read at rest. It is None on USB, which hides the cells.
        self.pack_mv: int | None = None
        self.recheck_ms: int | None = None  # It is set while a lower level awaits confirmation.
        self.hesitating = False
        self.just_woken = True  # This holds until her first verdict on the cells.
        self._doubted_ms = self._sags = self._sagged_from_mv = 0
        self._proven: tuple[int, int] | None = None  # A safe roll had this voltage and volume.
        self._spare_mv: int | None = None  # This is the least there has been in this roll.

    def percent_left(self, pack_mv: int) -> int:
        for tenth in range(10):
            below, above = self.curve_mv[tenth : tenth + 2]
            if pack_mv < above:
                return 10 * tenth + max(0, 10 * (pack_mv - below) // (above - below))
        return 100

    def needs_watching(self, volume: int) -> bool:
        """Return whether a bark at this volume might pull the cells down too far."""
        if self.pack_mv is None or self.pack_mv < self.empty_mv:
            return False  # She is at her quietest already, and a reading is itself a load.
        proven = self._proven
        return proven is None or self.pack_mv < proven[0] - _DRIFT_MV or volume > proven[1]

    def on_usb(self) -> None:
        self.pack_mv = self._spare_mv = self.recheck_ms = None
        self.hesitating = self.just_woken = False
        self.level, self.loudest, self._sags = GOOD, LOUDEST, 0

    def on_rest(self, now_ms: int, pack_mv: "int | None") -> None:
        """Take a reading that was made in silence, or None if there is none to believe."""
        if pack_mv is None:
            self.recheck_ms, self.hesitating = None, False
            return
        self.pack_mv = pack_mv
        if pack_mv > self._sagged_from_mv + _HYSTERESIS_MV:
            self._sags = 0  # These must be fresh cells.
        level = self._judge(pack_mv)
        self.hesitating = level < self.level and (
            pack_mv < _DYING_MV or (self.just_woken and level == EMPTY)
        )
        if self.recheck_ms is None:
            self._doubted_ms = now_ms
        patience_ms = _HESITATE_MS if self.hesitating else _CONFIRM_MS
        if level >= self.level or now_ms - self._doubted_ms >= patience_ms:
            self.level, self.recheck_ms, self.hesitating = level, None, False
        else:
            self.recheck_ms = now_ms + patience_ms // _RECHECKS
        self.just_woken = self.just_woken and self.hesitating
        if self._spare_mv is None or self._spare_mv >= 0:  # Otherwise this roll stays quiet.
            weak = level == EMPTY or self._sags >= _SAGS_TO_LOW
            self.loudest = QUIETEST if weak else _LOW_VOLUME if level == LOW else LOUDEST

    def on_load(self, pack_mv: int) -> None:
        """Take a reading that was made during a bark."""
        spare_mv = pack_mv - max(self._floor_mv, (self.pack_mv or 0) - _SAG_MV)
        if self._spare_mv is None or spare_mv < self._spare_mv:
            self._spare_mv = spare_mv
        if spare_mv < 0:
            self.loudest = QUIETEST

    def on_roll_end(self, volume: int) -> None:
        spare_mv, self._spare_mv = self._spare_mv, None
        if spare_mv is None or self.pack_mv is None:
            return
        self._proven = (self.pack_mv, volume) if spare_mv >= _SAFE_MV else None
        if spare_mv < 0:
            self._sags += 1
            self._sagged_from_mv = self.pack_mv
            self.level = min(self.level, self._judge_sags())
        elif self._sags < _SAGS_TO_LOW:
            self._sags = 0

    def _judge(self, pack_mv: int) -> int:
        margin_mv = _HYSTERESIS_MV if self.level == EMPTY else _WAKING_MV * self.just_woken
        if pack_mv < self.empty_mv + margin_mv:
            return EMPTY
        low = pack_mv < self.low_mv + (_HYSTERESIS_MV if self.level < GOOD else 0)
        return min(LOW if low else GOOD, self._judge_sags())

    def _judge_sags(self) -> int:
        return GOOD if self._sags < _SAGS_TO_LOW else LOW if self._sags < _SAGS_TO_EMPTY else EMPTY


def battery_for(settings: Settings) -> Battery:
    """A "Pico" that needs a battery_pin is most likely another board, on the Pico's MicroPython."""
    count = settings.cell_count
    steps_up = settings.board.pico and (count < 3 or not settings.battery_pin)
    return Battery(settings.cells, count, _STEP_UP_MV if steps_up else _STEP_DOWN_MV)
