"""VSYS: what each part draws, the charge that adds up to, and how far the voltage sags."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from motherdog_tools.virtual.timeline import Timeline

    # A reading holds the time in microseconds, the pack's mV and uA, and VSYS in mV.
    Reading = tuple[int, int, int, int]

    class Source(Protocol):
        def state(self, used_pc: int) -> tuple[int, int]:
            """Return the resting millivolts and the milliohms, once this much has been drawn."""


BROWN_OUT_MV = 1800  # VSYS must be at least this (Pico datasheet, "Powering Pico").
USB_VSYS_MV = 4700  # The board's Schottky diode drops some of USB's 5 V.


class Supply:
    def __init__(
        self, timeline: "Timeline", pack: "Source", diode_mv: int, switch_mohm: int
    ) -> None:
        # It says how far a load is above its mean just now.
        self.surge_uw: Callable[[], int] = lambda: 0
        self.usb = False
        self.least_mv = BROWN_OUT_MV  # The board browns out below this.
        self.chart: list[Reading] | None = None  # It is None unless somebody asks for it.
        self.total_ua = 0
        self.total_uw = 0
        self._timeline = timeline
        self._pack = pack
        self._diode_mv = diode_mv
        self._switch_mohm = switch_mohm
        self._ua: dict[str, int] = {}
        self._uw: dict[str, int] = {}
        # The charge is worked out only when it is wanted, as if the present loads had been on
        # since the last reckoning. So each change of a load notes what it did not draw before now.
        self._reckoned_pc, self._reckoned_us = 0, timeline.now_us
        self._undrawn_pc = self._undrawn_pj = 0
        self._most_uw: int | None = None  # It bears this much, if that has been worked out.
        self._working_mv = 1
        self.refresh()

    def draw_ua(self, part: str, ua: int) -> None:
        """Set the load of a part that takes a steady current."""
        more_ua = ua - self._ua.get(part, 0)
        self._undrawn_pc += more_ua * (self._timeline.now_us - self._reckoned_us)
        self.total_ua += more_ua
        self._ua[part], self._most_uw = ua, None
        if self.chart is not None:
            self.plot()

    def draw_uw(self, part: str, uw: int) -> None:
        """Set the load of a part that takes a steady power, whatever the voltage."""
        more_uw = uw - self._uw.get(part, 0)
        self._undrawn_pj += more_uw * (self._timeline.now_us - self._reckoned_us)
        self.total_uw += more_uw
        self._uw[part] = uw
        if self.chart is not None:
            self.plot()

    def switch_to_usb(self, usb: bool) -> None:
        self._reckon()
        self.usb = usb
        self.plot()

    def drop_all(self) -> None:
        self._reckon()
        self._ua, self._uw, self.total_ua, self.total_uw = {}, {}, 0, 0
        self.plot()

    def used_pc(self) -> int:
        """Return the charge taken from the cells so far, in picocoulombs."""
        if self.usb:
            return self._reckoned_pc
        us = self._timeline.now_us - self._reckoned_us
        pc, pj = self.total_ua * us - self._undrawn_pc, self.total_uw * us - self._undrawn_pj
        return self._reckoned_pc + pc + pj // self._working_mv * 1000

    def refresh(self) -> None:
        """Bring the pack up to date. It moves slowly, so this is done only when it matters."""
        self._reckon()
        self.rest_mv, self._pack_mohm = self._pack.state(self._reckoned_pc)
        self._source_mv = max(0, self.rest_mv - self._diode_mv)
        self._mohm = self._pack_mohm + self._switch_mohm
        self._working_mv = max(BROWN_OUT_MV, self._sagged_mv(self.total_uw))
        self.plot()

    def vsys_mv(self, extra_uw: int = 0) -> int:
        return USB_VSYS_MV if self.usb else self._sagged_mv(self.total_uw + extra_uw)

    def pack_mv(self) -> int:
        """Return what a meter across the cells would show."""
        if self.usb:
            return self.rest_mv
        return self.rest_mv - (self._source_mv - self.vsys_mv()) * self._pack_mohm // self._mohm

    def bears(self, extra_uw: int = 0) -> bool:
        """Say whether the chip stays up with this much more load."""
        if self._most_uw is None:
            source_mv = self._source_mv - self.total_ua * self._mohm // 1_000_000
            # A source gives its most power at half its voltage; past that it collapses.
            least_mv = source_mv // 2 if source_mv > 2 * self.least_mv else self.least_mv
            self._most_uw = least_mv * (source_mv - least_mv) * 1000 // self._mohm
        return self.usb or self.total_uw + extra_uw < self._most_uw

    def pack_ua(self) -> int:
        """Return what a meter in the cells' lead would show."""
        return 0 if self.usb else self.total_ua + self.total_uw * 1000 // self._working_mv

    def plot(self) -> None:
        if self.chart is not None:
            vsys_mv = self.vsys_mv() if self._uw.get("chip") or self._ua.get("chip") else 0
            self.chart.append((self._timeline.now_us, self.pack_mv(), self.pack_ua(), vsys_mv))

    def _reckon(self) -> None:
        self._reckoned_pc, self._reckoned_us = self.used_pc(), self._timeline.now_us
        self._undrawn_pc = self._undrawn_pj = 0
        self._most_uw = None

    def _sagged_mv(self, uw: int) -> int:
        source_mv = mv = self._source_mv - self.total_ua * self._mohm // 1_000_000
        while mv > 0:
            lower_mv = source_mv - uw * self._mohm // (1000 * mv)
            if lower_mv >= mv:
                return mv
            mv = lower_mv
        return 0
