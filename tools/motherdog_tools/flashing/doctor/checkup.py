"""The doctor's examination. Each finding names the part and the pin to check."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from motherdog import VERSION, files
from motherdog.battery import Battery
from motherdog.boards import VSYS_GPIO
from motherdog_tools.flashing.board import BoardError, ConnectedBoard
from motherdog_tools.flashing.plan import Plan
from motherdog_tools.image.assembly import MAIN
from motherdog_tools.image.settings_text import spelled
from motherdog_tools.image.shipped import INIT, LISTING, MAIN_AS_SHIPPED, Survey

OK, NOTE, FAULT = "ok", "note", "FAULT"
BUTTON_S = 15
STUCK_MS = 500  # This is long enough for the contact to settle.
LOWEST_USB_MV = 4000  # USB's least is 4.4 V, and the Pico's diode takes about 0.3 V.
IMPOSSIBLE_ON_USB_MV = 3000  # No working cable loses this much.
LAMP_LOOKS = 5  # The lamp flickers for about a second.
SELF_TEST_S = 20  # She needs this long to check the CRC of every sound.

# These are the GPIOs of the Pico's pins 1 to 40, in order. None is any other kind of pin.
_EDGE = (
    *(0, 1, None, 2, 3, 4, 5, None, 6, 7, 8, 9, None, 10, 11, 12, 13, None, 14, 15),
    *(16, 17, None, 18, 19, 20, 21, None, 22, None, 26, 27, None, 28),
)

Facts = dict[str, Any]
Ask = Callable[[str], bool | None]  # It returns None if there is nobody to answer.
Say = Callable[[str], None]


@dataclass(frozen=True)
class Finding:
    verdict: str
    part: str
    text: str


def pin(facts: Facts, part: str, offset: int = 0) -> str:
    """Only a Pico's pins go by a number of their own."""
    gpio = facts["pins"][part] + offset
    return f"GP{gpio}" + (f" (pin {_EDGE.index(gpio) + 1})" if facts["model"].pico else "")


def start_self_test(board: ConnectedBoard) -> None:
    board.forget()  # Her sound buffer needs 32 KB in one piece.
    board.run("from motherdog.pico.selftest import SelfTest\ntest = SelfTest()")


def read_facts(board: ConnectedBoard) -> Facts:
    start_self_test(board)
    facts = dict(board.value("test.facts()", SELF_TEST_S))
    if "pins" in facts:  # Version 0.1.0 answered in this form.
        raise BoardError(f"this is Mother Dog {facts['version']}, which is too old to examine")
    values = facts["settings"]
    named = {key: values.pop(key) for key in [*values] if key.endswith("_pin")}
    # An older dog has no choice of speaker, cell count or gauge, and does not speak of them.
    older = {"low_mv": Battery(values["cells"]).low_mv, "gauge_gpio": VSYS_GPIO}
    pins = {
        key.removesuffix("_pin"): gpio
        for key, gpio in facts.get("pins_in_use", named).items()
        if gpio is not None and key in named
    }
    return older | facts | {"pins": pins, "model": board.model}


def firmware(facts: Facts, found: Survey, plan: Plan) -> Iterator[Finding]:
    version = f"Mother Dog {facts['version']}" + " as source" * (INIT in found)
    if plan.edits:
        version += f", with your edits in {', '.join(path[1:] for path in plan.edits)}"
    # Thonny and mip install neither record, and she needs none.
    differing = set(plan.copies) - {files.SETTINGS, LISTING, MAIN_AS_SHIPPED}
    if MAIN in plan.backups or MAIN not in found:
        fix = "If she does not start by herself, run `mother-dog flash`."
        yield Finding(NOTE, "Firmware", f"{version}, but main.py is missing or not ours. {fix}")
    elif differing or plan.removals:
        fix = f"`mother-dog flash` installs this computer's {VERSION}."
        yield Finding(NOTE, "Firmware", f"{version}, and some files differ from ours. {fix}")
    elif plan.edits:
        yield Finding(NOTE, "Firmware", f"{version}.")
    else:
        yield Finding(OK, "Firmware", f"{version}, verified by hash.")


def records(facts: Facts) -> Iterator[Finding]:
    for problem in facts["settings_problems"]:
        yield Finding(FAULT, "Settings", f"{files.SETTINGS[1:]}, {problem}")
    in_use = facts["settings"] | {"volume": facts["volume"]}
    yield Finding(OK, "Settings", ", ".join(sorted(f"{k} {spelled(v)}" for k, v in in_use.items())))
    pins = sorted(facts["pins"].items(), key=lambda item: item[1])
    yield Finding(OK, "Pins", ", ".join(f"{part} GP{gpio}" for part, gpio in pins))

    for damage in facts["damaged_sounds"]:
        yield Finding(FAULT, "Sounds", damage)
    if not facts["damaged_sounds"]:
        yield Finding(OK, "Sounds", "all whole.")

    logged = [line for line in facts["faults"] if not line.startswith(files.SETTINGS)]
    for line in logged:
        yield Finding(FAULT, "Fault log", line)
    if logged:
        name = files.FAULTS[1:]
        clear = f"delete {name} in Thonny, or run: mpremote rm :{name}"
        yield Finding(
            NOTE, "Fault log", f"it keeps faults that you have mended too. To clear it, {clear}"
        )
    else:
        yield Finding(OK, "Fault log", "empty.")


def supply(facts: Facts) -> Iterator[Finding]:
    yield _battery(facts)
    if facts["settings"]["usb_sense"] and facts["model"].plain_pico:
        fix = "Some clones cannot sense USB. Put `usb_sense = no` in her settings."
        if not facts["usb_pin_works"]:
            yield Finding(NOTE, "USB sense", f"GP24 floats, so she ignores it. {fix}")
        elif not facts["usb"]:
            yield Finding(FAULT, "USB sense", f"GP24 is low on USB, which is impossible. {fix}")


def _battery(facts: Facts) -> Finding:
    cells, mv = facts["settings"]["cells"], facts["supply_mv"]
    clone = "Some clones cannot measure VSYS. Put `cells = none` in her settings."
    if "battery" in facts["pins"]:
        clone = (
            f"Check the two equal resistors on {pin(facts, 'battery')}, or set battery_pin = none."
        )
    if cells == "none":
        return Finding(NOTE, "Battery", "not measured, because her settings say `cells = none`.")
    if facts["gauge_gpio"] is None:
        return Finding(
            NOTE, "Battery", "not measured. This board needs a divider on a battery_pin."
        )
    if facts["impossible_reading"] or mv < IMPOSSIBLE_ON_USB_MV * facts["usb"]:
        where = f"GP{facts['gauge_gpio']}"
        return Finding(FAULT, "Battery", f"the reading on {where} is impossible. {clone}")
    volts = f"{mv / 1000:.2f} V"
    if not facts["usb"]:
        left = f"{volts}, about {facts['percent_left']}% left for {cells} cells."
        if facts["pack_mv"] < facts["low_mv"]:
            which = "both" if facts["settings"].get("cell_count") == 2 else "all three"
            return Finding(FAULT, "Battery", f"{left} Change {which}.")
        return Finding(OK, "Battery", left)
    if mv < LOWEST_USB_MV:
        rail = "VSYS (pin 39)" if facts["model"].pico else "the 5V pin"
        fix = f"Try another cable, and look for a short from {rail} to ground."
        return Finding(FAULT, "Supply", f"only {volts} on USB. {fix} {clone}")
    ask = "Unplug her and open the grown-ups' menu (see the manual): each pip is a fifth left."
    return Finding(NOTE, "Battery", f"hidden by USB, which gives {volts}. {ask}")


def sensor(facts: Facts) -> Iterator[Finding]:
    pins = facts["pins"]
    if facts["sensor"]:
        yield Finding(OK, "Sensor", f"{facts['sensor']} answers.")
    elif "sda" in pins and "scl" in pins:
        wires = (
            f"check its 3V3, its ground, SDA on {pin(facts, 'sda')} and SCL on {pin(facts, 'scl')}."
        )
        if facts["settings"]["referee"]:
            yield Finding(FAULT, "Sensor", f"none answers, and the referee needs one: {wires}")
        else:
            yield Finding(NOTE, "Sensor", f"none answers, and it is optional. If fitted, {wires}")


def wiring(board: ConnectedBoard, facts: Facts, ask: Ask, say: Say) -> Iterator[Finding]:
    """Try each part in turn, with the user as eyes, ears and finger."""
    pins = facts["pins"]
    if "led" in pins:
        say("Watch the LED.")
        board.run("test.led()")
        fix = (
            f"check the wire from {pin(facts, 'led')} to its resistor, "
            "and that the LED's short leg goes to ground."
        )
        yield answered("LED", ask("Did it blink three times?"), fix)

    say("Listen to the speaker.")
    board.run("test.speaker()")
    heard = ask("Did she chime and then bark?")
    yield answered("Speaker", heard, _speaker_wires(facts))

    yield _button(board, facts, heard is not None, say)
    if facts["sensor"] and "lamp" in pins:
        say("Watch the lamp in her nose.")
        board.run(f"for _ in range({LAMP_LOOKS}): test.look()")
        fix = f"check the wire from {pin(facts, 'lamp')} to the sensor's LED pin, in a dim room."
        yield answered("Lamp", ask("Did it flicker and then go out?"), fix)
    if facts.get("board_led"):
        say("Watch the green light beside the Pico's USB socket.")
        board.run("test.led()")
        fix = (
            "a clone may have no LED on GP25. She works without it, but cannot show signs of life."
        )
        light = answered("Board LED", ask("Did it blink three times?"), fix)
        yield replace(light, verdict=NOTE) if light.verdict == FAULT else light
    if not board.model.plain_pico and "usb" in pins and facts["settings"]["usb_sense"]:
        yield _usb_divider(board, facts)
    if "hold" in pins:
        yield Finding(
            NOTE,
            "Latch",
            "USB bypasses it. Unplug her and tap her: she should bark. If she does not, or dies "
            f"in the middle of a roll, check the cells, Q1 to Q4 and HOLD on {pin(facts, 'hold')}.",
        )


def _speaker_wires(facts: Facts) -> str:
    stage, speaker = facts["settings"].get("speaker"), pin(facts, "speaker")
    if stage == "transistor":
        return (
            f"check the wire from {speaker} through its resistor to the transistor's base, that "
            "its emitter goes to ground and its collector to the speaker, and the speaker's supply."
        )
    wires = f"from {speaker} through the filter to the amplifier's A+,"
    if stage == "i2s":
        clock, word = pin(facts, "i2s_clock"), pin(facts, "i2s_clock", 1)
        wires = f"from {speaker} to the amplifier's DIN, from {clock} to BCLK, from {word} to LRC,"
    enable = f" from {pin(facts, 'amplifier')} to its SD," if "amplifier" in facts["pins"] else ""
    return f"check the wires {wires}{enable} the amplifier's VIN and GND, and both speaker leads."


def answered(part: str, answer: bool | None, fix: str) -> Finding:
    if answer is None:
        return Finding(NOTE, part, f"nobody answered. If it did nothing, {fix}")
    return Finding(OK, part, "works.") if answer else Finding(FAULT, part, fix)


def _button(board: ConnectedBoard, facts: Facts, attended: bool, say: Say) -> Finding:
    where = pin(facts, "button")
    if attended:
        say(f"Press her back and let go, within {BUTTON_S} seconds.")
    state = board.value(f"test.button({BUTTON_S * 1000 if attended else STUCK_MS})", BUTTON_S)
    if state == "stuck":
        fix = f"Look for a jammed switch, or a short from {where} to ground."
        return Finding(FAULT, "Button", f"always down. {fix}")
    fix = f"check the switch and its two wires: one to {where}, and one to ground."
    if "hold" in facts["pins"]:
        fix = f"check the switch and its path to {where}, and the latch's cells and Q5."
    return answered("Button", state == "ok" or (False if attended else None), fix)


def _usb_divider(board: ConnectedBoard, facts: Facts) -> Finding:
    board.run("from machine import Pin")
    if board.value(f"Pin({facts['pins']['usb']}, Pin.IN, Pin.PULL_DOWN).value()"):
        return Finding(OK, "USB sense", "works.")
    return Finding(
        NOTE,
        "USB sense",
        f"{pin(facts, 'usb')} is low. On cells, she needs the divider from VBUS to notice USB.",
    )
