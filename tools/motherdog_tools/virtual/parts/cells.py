"""A pack of cells, with a discharge curve and an internal resistance that grows as they tire."""

from motherdog.battery import Battery

PICOCOULOMBS_PER_MAH = 3_600_000_000_000  # A picocoulomb is a microampere for a microsecond.
FULL_PPM = 1_000_000
_CLIFF_MV_PER_PERCENT = 600  # We assume that the pack falls this fast past the end of the curve.

# Each kind gives an AA cell's mAh, its milliohms new and spent, and its self-discharge in percent a
# year. For alkaline, Duracell Procell gives 2900 mAh at 50 mA to 0.8 V, and we stop at 1.0 V. NiMH
# is Eneloop, and lithium is Energizer L91. The resistances and the self-discharge are typical
# figures.
KINDS = {
    "alkaline": (2500, 150, 900, 3),
    "nimh": (2000, 30, 100, 15),
    "lithium": (3000, 120, 600, 1),
}
# Alkaline is the middle of the 800 to 1200 mAh that is quoted. The others are Eneloop and L92.
AAA_MAH = {"alkaline": 1000, "nimh": 800, "lithium": 1200}
_AAA_RESISTANCE_PERCENT = 150  # This ratio is assumed.


class Pack:
    def __init__(self, kind: str, endless: bool, count: int = 3, size: str = "aa") -> None:
        self.capacity_mah, self._new_mohm, self._spent_mohm, self.self_discharge = KINDS[kind]
        if size == "aaa":
            self.capacity_mah = AAA_MAH[kind]
            self._new_mohm = self._new_mohm * _AAA_RESISTANCE_PERCENT // 100
            self._spent_mohm = self._spent_mohm * _AAA_RESISTANCE_PERCENT // 100
        self._count = count
        self._curve_mv = Battery(kind, count).curve_mv
        self._endless = endless
        self._start_ppm = FULL_PPM
        self._start_pc = 0
        self._offset_mv = 0
        self._forced_mohm: int | None = None

    def fit(self, rest_mv: int, milliohms: "int | None", used_pc: int) -> None:
        """Become the pack that rests at this voltage."""
        least, most = -FULL_PPM // 10, FULL_PPM
        while least < most:
            middle = (least + most) // 2
            least, most = (
                (middle + 1, most) if self.on_curve_mv(middle) < rest_mv else (least, middle)
            )
        self._start_ppm, self._start_pc = least, used_pc
        self._offset_mv = rest_mv - self.on_curve_mv(least)
        self._forced_mohm = milliohms

    def state(self, used_pc: int) -> "tuple[int, int]":
        """Return the resting millivolts and the milliohms, once this much has been drawn."""
        left_ppm = self._start_ppm
        if not self._endless:
            capacity_pc = self.capacity_mah * PICOCOULOMBS_PER_MAH
            left_ppm -= (used_pc - self._start_pc) // (capacity_pc // FULL_PPM)
        depth = min(100, (FULL_PPM - left_ppm) // 10_000)
        cell_mohm = self._new_mohm + (self._spent_mohm - self._new_mohm) * depth * depth // 10_000
        milliohms = self._count * cell_mohm if self._forced_mohm is None else self._forced_mohm
        return max(0, self.on_curve_mv(left_ppm) + self._offset_mv), milliohms

    def on_curve_mv(self, left_ppm: int) -> int:
        curve = self._curve_mv
        if left_ppm < 0:
            return curve[0] + left_ppm * _CLIFF_MV_PER_PERCENT // 10_000
        tenth = min(9, left_ppm // 100_000)
        rise_mv = curve[tenth + 1] - curve[tenth]
        return curve[tenth] + rise_mv * (left_ppm - tenth * 100_000) // 100_000
