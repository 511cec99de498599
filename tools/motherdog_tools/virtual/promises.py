"""What she promises whatever happens to her, judged from her pins and her flash."""

from motherdog import files
from motherdog.bones import calibration, referee
from motherdog_tools.virtual.chip.cpu import DORMANT, DOZING
from motherdog_tools.virtual.timeline import NEVER_US

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from motherdog_tools.virtual.toy import Toy

_ANSWER_US = 1_200_000  # the longest: from off, with a doubt about the cells
_CLEAR_US = 400_000  # the latch needs the button up for a third of a second
_LEAD_IN_US = 3_000_000
_STRONG_MV = 3900
_LAST_WORD_US = 30_000_000  # a roll, its repeat and a warning may follow the last press
_MOST_BROWN_OUTS = 6  # with nothing done to her between them
_NO_SETTINGS = (files.FAULTS, referee.FILE)  # a child may cause these to be written
_GROWN_UPS = (files.SETTINGS, files.VOLUME, files.EXTRAS, calibration.FILE)


def broken_promise(toy: "Toy") -> "str | None":
    for check in (_counts, _answers, _rolls_asked_for, _sounds, _files, _resets, _bedtime):
        for breach in check(toy):
            return breach
    return None


def _at(time_us: int) -> str:
    return f"at {time_us // 1000} ms"


def times_of(toy: "Toy", *wanted: str) -> "list[int]":
    return [time_us for time_us, event, name in toy.events if event in wanted or name in wanted]


def _any(times_us: "list[int]", start_us: int, end_us: int) -> bool:
    return any(start_us <= time_us <= end_us for time_us in times_us)


def _counts(toy: "Toy") -> "Iterator[str]":
    for count in toy.ear.rolls:
        if count > toy.settings.most_barks:
            yield f"a roll of {count} barks"


def _answers(toy: "Toy") -> "Iterator[str]":
    """She must answer a press that finds her rested, on a sound supply and out of the menu."""
    barks, lead_ins = times_of(toy, "bark"), times_of(toy, "repeat")
    upsets = times_of(toy, "brown_out") + [
        t for t, verb, _ in toy.story if verb in ("power", "usb")
    ]
    upsets += times_of(toy, "reset", "watchdog")
    excused, released_us, pressed_us = False, -NEVER_US, -NEVER_US
    for now_us, event, name in toy.events:
        if event == "prompt" or name == "menu_open":
            excused = True
        elif event == "power_off":
            excused = _switched_off(toy, now_us)
        elif event in ("power_on", "bark") or name in ("menu_close", "refused"):
            excused = False
        elif event == "release":
            released_us = now_us
        elif event == "press":
            end_us = now_us + _ANSWER_US
            owed = not (
                excused
                or end_us > toy.timeline.now_us
                or now_us - released_us < _CLEAR_US
                or now_us - pressed_us < _ANSWER_US
                or _any(barks, now_us - toy.ear.rest_us - 20_000, now_us)
                or _any(lead_ins, now_us - _LEAD_IN_US, now_us)
                or _any(upsets, now_us - _ANSWER_US, end_us)
                or _weak(toy, now_us - _ANSWER_US, end_us)
            )
            pressed_us = now_us
            if owed and not _any(barks, now_us, end_us):
                yield f"no roll for the press {_at(now_us)}"


def _switched_off(toy: "Toy", now_us: int) -> bool:
    moves = [args[0] for t, verb, args in toy.story if verb == "power" and t <= now_us]
    return [move for move in moves if move != "cut"][-1:] == ["off"]


def _weak(toy: "Toy", start_us: int, end_us: int) -> bool:
    """Whether the cells were run down, or had a bad contact, at any moment between."""
    weak = False
    for time_us, verb, args in toy.story:
        if verb == "battery" and time_us <= end_us:
            weak = (weak and time_us > start_us) or args[0] < _STRONG_MV or args[1] is not None
    return weak


def _rolls_asked_for(toy: "Toy") -> "Iterator[str]":
    presses = times_of(toy, "press")
    if toy.settings.hold_pin is not None:
        # She takes any start for a press. With no latch or no sensing, she cannot know better.
        blind = not (toy.pico.senses_vsys and toy.wiring["usb_sense"] and toy.settings.usb_sense)
        presses += times_of(toy, "power_on") * (blind or not toy.latch.fitted)
        # The latch starts her again if the cells give way just after a press, and she rolls anew.
        presses += [t for t in times_of(toy, "brown_out") if _any(presses, t - _ANSWER_US, t)]
    before_us = -NEVER_US
    for start_us in toy.ear.starts_us:
        if not _any(presses, max(before_us, start_us - _ANSWER_US), start_us):
            yield f"a roll with no press {_at(start_us)}"
        before_us = start_us


def _sounds(toy: "Toy") -> "Iterator[str]":
    outages = times_of(toy, "power_off")
    for time_us, event, name in toy.events:
        if event == "noise":
            yield f"a wrong sound {_at(time_us)}: {name}"
        if (event, name) == ("cut", "bark") and time_us not in outages:
            yield f"a bark broken off {_at(time_us)}"


def _files(toy: "Toy") -> "Iterator[str]":
    written = {name for _, event, name in toy.events if event == "write"}
    for path in sorted(set(toy.files) | set(toy.first_files)):
        data = toy.files.get(path)
        if path == files.DRAFT or (data == toy.first_files.get(path) and path not in written):
            continue
        if path in _GROWN_UPS:
            yield f"that a child saved {path}"
        elif path.startswith(("/lib/", files.VOICE + "/")) or path.endswith(".py"):
            yield f"that {path} was changed"
        elif path in _NO_SETTINGS and not (data and data.endswith(b"\n")):
            yield f"that {path} is not whole"


def _resets(toy: "Toy") -> "Iterator[str]":
    causes = [time_us for time_us, _, _ in toy.story] + times_of(toy, "press")
    resets = times_of(toy, "brown_out")
    for first_us, last_us in zip(resets, resets[_MOST_BROWN_OUTS:]):
        if not _any(causes, first_us, last_us):
            yield f"her resetting again and again {_at(last_us)}"


def _bedtime(toy: "Toy") -> "Iterator[str]":
    last_us = max([0] + [time_us for time_us, verb, _ in toy.story if verb != "expect"])
    last_us = max(last_us, toy.hand.lifts_us)
    due_us = last_us + int(toy.settings.idle_minutes * 60_000_000) + _LAST_WORD_US
    chip = toy.chip
    awake = chip is not None and chip.state != DORMANT
    if chip is not None and chip.state == DOZING and not toy.pico.model.pico:
        awake = chip.wake_us - chip.slept_us < _LAST_WORD_US  # one long timed sleep will do
    if awake and not toy.supply.usb and toy.timeline.now_us > due_us:
        yield "her still awake after bedtime"
