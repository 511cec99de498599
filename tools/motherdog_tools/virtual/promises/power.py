"""Her promises about the cells: to spare them, and to say when they run down."""

from motherdog_tools.virtual.chip.cpu import DORMANT, DOZING
from motherdog_tools.virtual.parts import circuit
from motherdog_tools.virtual.parts.analyser import Analyser
from motherdog_tools.virtual.parts.sound.ear import BEEP
from motherdog_tools.virtual.promises.history import LONG_AGO_US, at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.virtual.promises.history import History
    from motherdog_tools.virtual.toy import Toy

_LAST_WORD_US = 30_000_000  # A roll, its repeat and a warning may follow the last press.
_MOST_BROWN_OUTS = 6  # She may have this many in a row, with nothing done to her.
_BETWEEN_TURNS_UA = 12_000  # The chip alone takes twice this if it never sleeps.
_ASLEEP_UA = 3000  # A sleeping chip takes more than this if her LED or her amplifier is left on.
_SOUND_PC = 200_000_000_000  # A sound may take 100 mA for two seconds.
_GAUGE_MV = 150  # Her reading may be wrong by this much.
# Good cells are this far above "low", to cover her reading's error and her margin for recovery.
_GOOD_MV = 400
# She may take this long to confirm a reading, or to find that USB has gone.
_VERDICT_US = 6_000_000
_WARNING_US = 15_000_000
_STOPS = {"power_off": "switching off", "reset": "resetting", "watchdog": "resetting"}


class Power:
    def __init__(self, toy: "Toy", history: "History") -> None:
        self._toy = toy
        self._history = history
        settings = toy.settings
        sensed = toy.pico.senses_vsys or settings.battery_pin is not None
        self._has_gauge = history.wired_right and sensed and settings.cells != "none"
        # Each start is then a press, so she cannot keep its load from coming back.
        self._lacks_her_latch = settings.hold_pin is not None and not toy.latch.fitted
        # A test's own servo or pixels draw from the same cells.
        self._metered = toy.transparent and all(isinstance(x, Analyser) for x in toy.accessories)
        always_on = settings.amplifier_pin is None and settings.speaker != "transistor"
        self._asleep_ua = _ASLEEP_UA + circuit.AMPLIFIER_IDLE_UA * always_on
        self._brown_outs = self._sounds = 0  # Both count from the last line of the story.
        # It holds that line's time, and the charge used by then.
        self._line: tuple[int, int] | None = None
        self._warned = self._were_low = False  # Both cover only the time since she last started.
        self._empty_us = LONG_AGO_US  # She last rolled on empty cells at this time.

    def on_line(self, now_us: int, used_pc: int) -> None:
        self._meter(now_us, used_pc)
        self._line, self._brown_outs, self._sounds = (now_us, used_pc), 0, 0
        self._were_low = self._were_low or self._may_be_low()

    def on_event(self, now_us: int, event: str, name: str) -> None:
        history = self._history
        self._sounds += event in ("bark", "cue", "power_on")
        if event == "bark" and history.starts_roll(now_us):
            self._on_roll(now_us)
        elif event == "cue" and name in ("battery_low", "battery_empty", BEEP):
            self._warned = True
            history.pay("warning")
            good = self._has_gauge and not (self._were_low or self._may_be_low())
            if good and name != BEEP and not history.has_parts:
                history.broke(f"a warning on good cells {at(now_us)}")
        elif event == "press":
            self._brown_outs = 0
        elif event == "brown_out":
            self._brown_outs += 1
            if self._brown_outs > _MOST_BROWN_OUTS and not self._lacks_her_latch:
                history.broke(f"her resetting again and again {at(now_us)}")
        elif event == "power_on":
            self._warned = self._were_low = False
        elif event in _STOPS and history.in_game(now_us):
            history.broke(f"her {_STOPS[event]} during a game {at(now_us)}")

    def look(self, now_us: int) -> None:
        toy, history, chip = self._toy, self._history, self._toy.chip
        busy_us = max(history.active_us, toy.hand.lifts_us, *toy.requests_us[-1:])
        if chip is not None and not toy.supply.usb and now_us > self._bedtime_us(busy_us):
            awake = chip.state != DORMANT
            if chip.state == DOZING and not toy.pico.model.pico:
                # One long timed sleep will do.
                awake = chip.wake_us - chip.slept_us < _LAST_WORD_US
            ua = toy.supply.pack_ua()
            if awake:
                history.broke("her still awake after bedtime")
            elif toy.latch.fitted and toy.latch.held:
                history.broke("her latch still closed after bedtime")
            elif ua > self._asleep_ua and self._metered and not history.weak():
                history.broke(f"her drawing {ua / 1000:.1f} mA after bedtime")
        self._meter(now_us, toy.supply.used_pc())

    def _bedtime_us(self, busy_us: int) -> int:
        return busy_us + self._history.idle_us + _LAST_WORD_US

    def _meter(self, now_us: int, used_pc: int) -> None:
        """Hold the charge used since the last line to what her sounds and her waiting need."""
        history = self._history
        if self._line is None or history.has_parts or not self._metered or history.weak():
            return
        since_us, since_pc = self._line
        waiting_us = min(now_us, self._bedtime_us(history.active_us)) - since_us
        allowed_pc = (self._sounds + 1) * _SOUND_PC + self._asleep_ua * (now_us - since_us)
        if used_pc - since_pc > allowed_pc + (_BETWEEN_TURNS_UA - self._asleep_ua) * waiting_us:
            ma = (used_pc - since_pc) / (now_us - since_us) / 1000
            history.broke(f"her drawing a mean of {ma:.1f} mA when left alone {at(since_us)}")

    def _may_be_low(self) -> bool:
        history = self._history
        return history.was_weak or history.rest_mv < history.battery.low_mv + _GOOD_MV

    def _on_roll(self, now_us: int) -> None:
        history, battery = self._history, self._history.battery
        if not self._has_gauge or history.bad_contact or now_us < history.usb_ends_us + _VERDICT_US:
            return
        if history.rest_mv < battery.empty_mv - _GAUGE_MV:
            if history.upset_us < self._empty_us < now_us - _VERDICT_US:
                history.broke(f"a roll on empty cells {at(now_us)}")
            self._empty_us = now_us
        low = battery.empty_mv + _GAUGE_MV <= history.rest_mv <= battery.low_mv - _GAUGE_MV
        if low and not self._warned:
            breach = f"no warning of low cells after the roll {at(now_us)}"
            history.owe("warning", now_us + _WARNING_US, breach)
