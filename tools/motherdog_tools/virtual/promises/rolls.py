"""Her promises to the child: one press, one fair roll, soon, and easy to count."""

from motherdog.files import PACKAGE
from motherdog_tools.virtual.fairness import unfairness
from motherdog_tools.virtual.parts.sound.ear import BEEP
from motherdog_tools.virtual.promises.history import ANSWER_US, BRUSH_US, CUE_US, LONG_AGO_US, at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from motherdog_tools.virtual.promises.history import History
    from motherdog_tools.virtual.toy import Toy

_LATCH_CLEAR_US = 400_000  # The latch needs the button up for a third of a second.
_CLEAR_US = 100_000  # In a game, the button need only have stopped bouncing.
_WAKING_US = 500_000
_BUSY_US = 120_000  # In a game, a press may find her writing a file or loading a driver.
_USUAL_US = {"amplifier": 15_000, "transistor": 15_000, "i2s": 25_000}
_ANSWERS_TO_TELL = 20
_PART_US = 7_000_000  # A part may keep her busy after it asks, until her watchdog ends that.
# A repeat's lead-in comes within this range of the last bark's start.
_REPEAT_US = (1_900_000, 3_000_000)
_LIGHT_US = 50_000
_LONGEST_LIGHT_US = 2_000_000
_PACE_PERCENT = 20


class Rolls:
    def __init__(self, toy: "Toy", history: "History") -> None:
        self._toy = toy
        self._history = history
        self._pace_us = toy.settings.pace_ms * 1000
        self._has_led = history.wired_right and toy.wiring["led_pin"] is not None
        # She takes any start for a press. With no latch or no sensing, she cannot know better.
        senses = toy.pico.senses_vsys and toy.wiring["usb_sense"] and toy.settings.usb_sense
        self._starts_are_presses = not (senses and toy.quirks.usb_divider and toy.latch.fitted)
        theirs = [data for path, data in toy.first_files.items() if not path.startswith(PACKAGE)]
        self._asks_unseen = not toy.transparent and any(b"dog.roll" in data for data in theirs)

        self._asked_us = self._bark_us = self._cue_us = self._lead_in_us = LONG_AGO_US
        self._lit_us = self._answered_us = LONG_AGO_US
        self._cue = ""
        self._count = self._repeats = self._requests = 0
        self._repeated: int | None = None  # It counts the barks of a repeat so far.
        self._in_menu = self._pressed_in_game = self._second_press = False
        self._answers = self._slow_answers = 0
        self._whole = True  # It is true while no roll can have been cut short.
        self._rolls_judged = 0

    def on_event(self, now_us: int, event: str, name: str) -> None:
        history = self._history
        if event == "press":
            self._on_press(now_us)
        elif event == "release":
            history.pay("lead-in")
            if now_us - history.pressed_us <= BRUSH_US:
                history.pay("answer")
        elif event == "bark":
            self._on_bark(now_us)
        elif event == "led_on":
            self._lit_us = now_us
            history.pay("light")
            if self._has_led:
                history.owe("dark", now_us + _LONGEST_LIGHT_US, f"her LED left on {at(now_us)}")
        elif event == "led_off":
            history.pay("dark")
        elif event == "cue":
            self._on_cue(now_us, name)
        elif event == "noise":
            history.broke(f"a wrong sound {at(now_us)}: {name}")
        elif event == "cut" and name == "bark" and now_us - history.upset_us > _BUSY_US:
            history.owe("outage", now_us, f"a bark broken off {at(now_us)}")
        elif event == "power_on":
            self._on_start(now_us)
        elif event == "power_off":
            history.pay("outage")
            self._whole = self._whole and now_us - self._bark_us > self._pace_us * 3 // 2
            self._bark_us, self._in_menu = LONG_AGO_US, False

    def look(self, now_us: int) -> None:
        toy, history = self._toy, self._history
        rolls, sides = toy.ear.rolls, toy.settings.most_barks
        # Judging only as the list grows by an eighth keeps the work linear.
        if self._whole and len(rolls) > self._rolls_judged * 9 // 8:
            self._rolls_judged = len(rolls)
            if found := unfairness(rolls[:-1], sides):  # The last may not be over.
                history.broke(found)
        if self._answers >= _ANSWERS_TO_TELL and 2 * self._slow_answers > self._answers:
            limit_ms = _USUAL_US[toy.wiring["speaker"]] // 1000
            history.broke(
                f"that {self._slow_answers} of {self._answers} presses in a game "
                f"waited over {limit_ms} ms for their bark"
            )

    def _on_start(self, now_us: int) -> None:
        """The latch also starts her again if her supply fails just after a press."""
        history = self._history
        flickered = now_us >= history.usb_ends_us and now_us - history.upset_us < _BUSY_US
        latched = flickered or now_us - history.pressed_us < ANSWER_US
        if self._toy.settings.hold_pin is not None and (self._starts_are_presses or latched):
            self._asked_us = now_us

    def _on_press(self, now_us: int) -> None:
        """She must answer a press that finds her ready, and ignore one that finds her busy."""
        history = self._history
        in_game = history.in_game(now_us)
        rested_us = now_us - self._bark_us - self._toy.ear.rest_us
        ignored = in_game and rested_us < -_BUSY_US and self._cue_us < self._bark_us
        # If two presses come as she wakes, the roll may belong to the first, which is over.
        self._second_press = now_us - self._asked_us < _WAKING_US
        if not ignored or history.has_parts:
            self._asked_us = now_us
        if in_game:
            clear = now_us - history.released_us >= _CLEAR_US
        else:
            clear = now_us - history.released_us >= _LATCH_CLEAR_US
            clear = clear and now_us - history.pressed_us >= ANSWER_US
        busy = rested_us <= 20_000 or now_us - self._lead_in_us < CUE_US
        if clear and history.calm(now_us) and not (busy or self._in_menu or history.knocked):
            self._pressed_in_game = in_game
            history.owe("answer", now_us + ANSWER_US, f"no roll for the press {at(now_us)}")

    def _on_cue(self, now_us: int, name: str) -> None:
        history = self._history
        if name == "repeat" and not history.has_parts:
            self._on_lead_in(now_us)
        if name in ("repeat", BEEP):
            self._lead_in_us = now_us
            history.pay("lead-in")
        elif name == "menu_open":
            self._in_menu = True
            history.pay("answer")
        elif name == "menu_close" or (name == "refused" and self._cue != "menu_open"):
            self._in_menu = history.knocked = False
        self._cue, self._cue_us = name, now_us

    def _on_lead_in(self, now_us: int) -> None:
        history = self._history
        self._repeats += 1
        held = history.down or now_us - history.released_us < _BUSY_US
        held = held and now_us - history.held_us > _REPEAT_US[0]
        wanted = (held or history.meddled) and self._toy.settings.repeat and self._repeats == 1
        if not wanted and now_us - history.unseen_us > _BUSY_US:
            history.broke(f"a repeat that nobody asked for {at(now_us)}")
        if history.in_game(now_us):
            history.owe("repeat", now_us + CUE_US, f"a lead-in with no repeat {at(now_us)}")

    def _on_bark(self, now_us: int) -> None:
        toy, history = self._toy, self._history
        if history.starts_roll(now_us):
            self._on_roll(now_us)
        elif self._lead_in_us > self._bark_us:
            self._repeated = 0
        else:
            off_percent = 100 * (now_us - self._bark_us) // self._pace_us - 100
            if off_percent < -_PACE_PERCENT or (
                off_percent > _PACE_PERCENT and not history.has_parts
            ):
                history.broke(f"barks {(now_us - self._bark_us) // 1000} ms apart {at(now_us)}")
        if self._repeated is not None:
            self._on_repeated_bark(now_us, self._repeated + 1)
        else:
            self._count += 1
            if self._count > toy.settings.most_barks:
                history.broke(f"a roll of {self._count} barks")
            held = history.down and history.held_us == history.pressed_us == self._answered_us
            if held and toy.settings.repeat and not (history.has_parts or self._second_press):
                history.owe("lead-in", now_us + _REPEAT_US[1], f"no repeat {at(now_us)}")
        if self._has_led and now_us - self._lit_us > _LIGHT_US and self._cue_us < self._lit_us:
            history.owe("light", now_us + _LIGHT_US, f"no blink for the bark {at(now_us)}")
        if now_us in toy.ear.echoes_us[:2]:  # The first may have come before time zero.
            history.broke(f"the very same bark twice {at(now_us)}")
        self._bark_us = now_us

    def _on_repeated_bark(self, now_us: int, repeated: int) -> None:
        history, breach = self._history, f"a wrong repeat of a {self._count} {at(now_us)}"
        self._repeated = repeated
        owed = history.pay("repeat")
        if repeated > self._count:
            history.broke(breach)
        elif owed and repeated < self._count:
            history.owe("repeat", now_us + 2 * self._pace_us, breach)

    def _on_roll(self, now_us: int) -> None:
        toy, history = self._toy, self._history
        requested = self._asks_unseen
        while self._requests < len(toy.requests_us) and toy.requests_us[self._requests] <= now_us:
            requested = now_us - toy.requests_us[self._requests] < _PART_US
            self._requests += 1
        if not requested and now_us - max(self._asked_us, history.unseen_us) > ANSWER_US:
            history.broke(f"a roll with no press {at(now_us)}")
        if now_us - self._bark_us < toy.ear.rest_us - _LIGHT_US and self._cue_us < self._bark_us:
            history.broke(f"two rolls run together {at(now_us)}")
        self._answered_us = self._asked_us if history.pay("answer") else LONG_AGO_US
        if self._answered_us != LONG_AGO_US and not history.has_parts:
            self._time_answer(now_us - self._asked_us)
        self._asked_us, self._in_menu = LONG_AGO_US, False
        self._count, self._repeats, self._repeated = 0, 0, None

    def _time_answer(self, delay_us: int) -> None:
        if delay_us > (_BUSY_US if self._pressed_in_game else _WAKING_US):
            breach = f"a wait of {delay_us // 1000} ms after the press {at(self._asked_us)}"
            self._history.broke(breach)
        if self._pressed_in_game:
            self._answers += 1
            self._slow_answers += delay_us > _USUAL_US[self._toy.wiring["speaker"]]
