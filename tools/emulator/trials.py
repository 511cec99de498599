"""What we do to the emulated dog. Each trial yields its findings as it goes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from emulator.listening import Heard, listen
from emulator.pico import EmulatedPico
from motherdog import files
from motherdog.settings import Settings
from motherdog.sound_queue import BARK
from motherdog.volume import remember
from motherdog_tools import paths

MOST_BARKS = Settings().most_barks
PRESS_MS = 120
ROLL_MS = (MOST_BARKS + 1) * Settings().pace_ms  # the longest roll, and her rest after it
PITCH_TOLERANCE = 0.005  # under a tenth of a semitone
PACE_TOLERANCE_MS = 25
SWITCH_OFF_TOLERANCE_MS = 1000
MID_BARK_MS = 60

WAKING_MS = 230
DOZE_MS = 200
LEAST_ASLEEP = 0.9

USB, GOOD_VOLTS, EMPTY_VOLTS = None, 4.5, 2.9
Boot = Callable[[float | None, dict[str, bytes]], EmulatedPico]  # her supply, and files to change

EXAMPLES = paths.PACKAGE.with_name("examples")
# Parts that must be dropped, for the sake of the pin guard on the real `machine`.
THIEVES = b"""
import machine
from machine import *
class Thief(Part):
    def __init__(self, take): take()
PARTS += [
    Thief(lambda: machine.Pin("GP3", Pin.OUT, value=0)),
    Thief(lambda: PWM(0, freq=50)),
    Thief(lambda: machine.SPI(0, sck=Pin(18), mosi=Pin(19))),
]
"""


# The tail's pin goes high just before the reset, if faults.txt has the hang by then.
HANGER = b"""
import time, machine
from motherdog import Part
from motherdog.pico import hangs
def tell_and_reset():
    machine.Pin(10, machine.Pin.OUT, value="Tail hung" in open("/faults.txt").read())
    time.sleep_ms(1)
    machine.reset()
hangs.reset = tell_and_reset
def hang(*_):
    while True:
        time.sleep_ms(100)  # a busy loop would take minutes to emulate
class Tail(Part):
    on_roll = hang
"""
HANG_MS = 10_000


@dataclass(frozen=True)
class Finding:
    what: str
    value: str = ""
    right: bool | None = None  # None for a figure, which is reported and not judged


def on_cells(boot: Boot, sounds: dict[str, bytes], presses: int) -> Iterator[Finding]:
    """A press switches her on, a game follows, and then she is left alone."""
    pico = boot(GOOD_VOLTS, {})
    _wake(pico)
    yield Finding("reset to main.py", f"{pico.chip.main_ms:.1f} ms")
    yield Finding("reset to HOLD high", f"{pico.edges_ms['hold'][0]:.1f} ms")
    yield Finding("reset to first sample", f"{pico.edges_ms['speaker'][0]:.1f} ms")
    pico.wait(ROLL_MS)
    yield from _judge_roll(pico, sounds, "the press that wakes her", 0)

    delays_ms = []
    for number in range(1, presses + 1):
        pressed_ms = press(pico)
        pico.wait_until(lambda: pico.edges_ms["speaker"][-1] > pressed_ms, "a bark")  # noqa: B023
        delays_ms.append(min(ms for ms in pico.edges_ms["speaker"] if ms > pressed_ms) - pressed_ms)
        pico.wait(ROLL_MS)
        yield from _judge_roll(pico, sounds, f"press {number}", pressed_ms)
    yield Finding("press to first sample", ", ".join(f"{ms:.1f}" for ms in delays_ms) + " ms")

    quiet_ms = pico.now_ms
    pico.wait(DOZE_MS)
    dozing = _share_asleep(pico, quiet_ms) > LEAST_ASLEEP
    yield Finding("she sleeps between presses", right=dozing)
    if not dozing:
        return  # minutes spent awake would take an hour to emulate
    idle_ms = 60_000 * Settings().idle_minutes
    pico.wait_until(lambda: not pico.high("hold"), "her to switch off", 2 * idle_ms)
    off_ms = pico.edges_ms["hold"][1] - pressed_ms
    in_time = abs(off_ms - idle_ms) < SWITCH_OFF_TOLERANCE_MS
    yield Finding("she switches off when left alone", f"after {off_ms / 1000:.1f} s", in_time)
    yield _at_rest(pico, "then her other pins are low")
    yield Finding("asleep while waiting", f"{_share_asleep(pico, quiet_ms):.2%}")


def on_empty_cells(boot: Boot, sounds: dict[str, bytes]) -> Iterator[Finding]:
    """Only the ADC's reading differs from that on good cells."""
    pico = boot(EMPTY_VOLTS, {})
    _wake(pico)
    pico.wait(ROLL_MS)
    heard = listen(pico.pulses("speaker"), pico.chip.clock_hz, sounds)
    names = [sound.name or "noise" for sound in heard]
    yield Finding("she warns, and does not bark", ", ".join(names), names == ["battery_empty"])


def on_usb(boot: Boot, sounds: dict[str, bytes]) -> Iterator[Finding]:
    """She is plugged into a computer, pressed, and stopped in the middle of a bark."""
    pico = boot(USB, {})
    pico.wait(ROLL_MS / 2)
    printed = pico.console.decode(errors="replace").strip()
    yield Finding("she starts in silence", printed, not printed and not pico.edges_ms["speaker"])
    pressed_ms = press(pico)
    pico.wait(ROLL_MS)
    yield from _judge_roll(pico, sounds, "a press", pressed_ms)
    yield Finding("she never sleeps", right=not pico.edges_ms["asleep"])

    pico.button(down=True)
    pico.wait(MID_BARK_MS)
    barking = pico.high("led")
    stopped = "KeyboardInterrupt" in pico.ask(b"\x03", b">>> ")
    yield Finding("Ctrl-C in a bark reaches the prompt", right=barking and stopped)
    pico.button(down=False)
    yield _at_rest(pico, "then her pins are low")

    yield Finding("the watchdog leaves the prompt alone", right=not pico.chip.run(HANG_MS))
    yield from at_the_prompt(pico)


def at_the_prompt(pico: EmulatedPico) -> Iterator[Finding]:
    pico.ask(b"\x01", b"exit\r\n>")
    free = pico.run("import gc; gc.collect(); print(gc.mem_free())")
    yield Finding("free heap at the prompt", f"{int(free) // 1024} KB")
    faults = pico.run(f"import os; print({files.FAULTS[1:]!r} in os.listdir('/'))")
    yield Finding("she has logged no fault", right=faults == "False")


def waking(boot: Boot) -> Iterator[Finding]:
    template = paths.SETTINGS.read_bytes()
    edited = (
        template.replace(b"= 4 ", b"= 2 ").replace(b"= 500", b"= 650 ms").replace(b"= no", b"= yes")
    )
    remark = b"# What we changed and why, so that the next reader need not guess.\n"
    longest = edited + remark * ((files.MAX_BYTES - len(edited)) // len(remark))
    in_notepad = edited.decode().replace("\n", "\r\n").encode("utf-16")
    for what, changes in {
        "the shipped settings.txt": {},
        "an edited one": {files.SETTINGS: edited},
        "the same, with extras.py": {files.SETTINGS: edited, files.EXTRAS: both_examples()},
        "the same, saved as UTF-16": {files.SETTINGS: in_notepad},
        "filled to 8 KB with comments": {files.SETTINGS: longest},
        "with a volume from the menu": {files.VOLUME: remember(2, 4)},
    }.items():
        pico = boot(GOOD_VOLTS, changes)
        _wake(pico)
        ms = pico.edges_ms["speaker"][0]
        yield Finding(what, f"{ms:.1f} ms" + ", a miss" * (ms > WAKING_MS))


def with_extras(boot: Boot, sounds: dict[str, bytes]) -> Iterator[Finding]:
    """Both examples and three parts that take her pins. A press switches her on."""
    pico = boot(GOOD_VOLTS, {files.EXTRAS: both_examples() + THIEVES})
    _wake(pico)
    pico.wait(ROLL_MS + 500)
    yield from _judge_roll(pico, sounds, "the press that wakes her", 0)
    pulses = pico.pulses("tail")
    widths_us = [us for us, _ in groupby(round(1000 * (end - start)) for start, end in pulses)]
    wags = widths_us[-3:] == [1250, 1750, 1500] and widths_us.count(1250) == len(pico.pulses("led"))
    awake = not any(
        a < end and start < b for a, b in pico.pulses("asleep") for start, end in pulses
    )
    yield Finding("the tail wags with each bark", f"pulses of {widths_us} us", wags and awake)
    yield Finding("parts loaded, from reset", f"{pulses[0][0]:.0f} ms" if pulses else "never")
    yield Finding("the latch is still held", right=len(pico.edges_ms["hold"]) == 1)

    pico = boot(USB, {files.EXTRAS: both_examples() + THIEVES})
    pico.wait(ROLL_MS)
    pico.ask(b"\x03", b">>> ")
    pico.ask(b"\x01", b"exit\r\n>")
    logged = pico.run(f"print(open({files.FAULTS!r}).read())").splitlines()
    causes = (
        "GP3 is her hold_pin",
        "GP0 shares her speaker's PWM slice",
        "GP16 is her speaker_pin",
    )
    right = len(logged) == len(causes) and all(map(str.__contains__, logged, causes))
    yield Finding("parts that take her pins are dropped", "" if right else str(logged), right)


def with_hangs(boot: Boot) -> Iterator[Finding]:
    """On cells. The emulators stop at a reset, and do not start again."""
    in_a_callback = b"PARTS = []; timer = machine.Timer(period=500, callback=hang)"
    for what, ending, logs in (
        ("a hang in a hook is logged, and ends", b"PARTS = [Tail()]", True),
        ("a hang in a callback ends", in_a_callback, False),
    ):
        pico = boot(GOOD_VOLTS, {files.EXTRAS: HANGER + ending})
        _wake(pico)
        was_reset = "watchdog" in (pico.chip.run(HANG_MS) or "")
        right = was_reset and bool(pico.edges_ms["tail"]) == logs
        yield Finding(what, f"{pico.now_ms / 1000:.1f} s from reset", right)


def with_spikes(boot: Boot) -> Iterator[Finding]:
    """On USB she is awake, so her interrupt is at its quickest to see a dip."""
    pico = boot(USB, {})
    pico.wait(ROLL_MS)
    for what, down_ms, rolls in (
        ("a 20 us dip is no roll", 0.02, False),
        ("a 5 ms tap is", 5, True),
    ):
        blinks = len(pico.pulses("led"))
        pico.button(down=True, bounce_ms=())
        pico.wait(down_ms)
        pico.button(down=False, bounce_ms=())
        pico.wait(MID_BARK_MS)
        yield Finding(what, right=(len(pico.pulses("led")) > blinks) == rolls)


def both_examples() -> bytes:
    tail, collar = ((EXAMPLES / name).read_bytes() for name in ("tail.py", "collar.py"))
    return tail + b"TAIL = PARTS\n" + collar + b"PARTS += TAIL\n"


def _wake(pico: EmulatedPico) -> None:
    pico.button(down=True, bounce_ms=())
    pico.wait(PRESS_MS)
    pico.button(down=False)
    pico.wait_until(lambda: pico.edges_ms["speaker"], "the first bark")


def press(pico: EmulatedPico) -> float:
    pressed_ms = pico.now_ms
    pico.button(down=True)
    pico.wait(PRESS_MS)
    pico.button(down=False)
    return pressed_ms


def _share_asleep(pico: EmulatedPico, since_ms: float) -> float:
    asleep_ms = sum(max(0, end - max(start, since_ms)) for start, end in pico.pulses("asleep"))
    return asleep_ms / (pico.now_ms - since_ms)


def _at_rest(pico: EmulatedPico, what: str) -> Finding:
    edges = len(pico.edges_ms["speaker"])
    pico.wait(10)
    high = [name for name in ("speaker", "amplifier", "led", "hold") if pico.high(name)]
    return Finding(what, ", ".join(high), not high and edges == len(pico.edges_ms["speaker"]))


def _judge_roll(
    pico: EmulatedPico, sounds: dict[str, bytes], what: str, since_ms: float
) -> Iterator[Finding]:
    pulses = [pulse for pulse in pico.pulses("speaker") if pulse[0] > since_ms]
    heard = listen(pulses, pico.chip.clock_hz, sounds)
    blinks = [pulse for pulse in pico.pulses("led") if pulse[0] > since_ms]
    faults = list(roll_faults(heard, blinks, pico.pulses("amplifier"), pico.pulses("asleep")))
    yield roll_finding(what, heard, faults)


def roll_finding(what: str, heard: list[Heard], faults: list[str]) -> Finding:
    names = ", ".join(f"{sound.name or 'noise'} at {sound.speed:.2%}" for sound in heard)
    return Finding(f"{what} gives {len(heard)}", "; ".join([names, *faults]), not faults)


def roll_faults(
    heard: list[Heard],
    blinks: list[tuple[float, float]] | None,
    amplified: list[tuple[float, float]],
    asleep: list[tuple[float, float]],
) -> Iterator[str]:
    if not 1 <= len(heard) <= MOST_BARKS:
        yield "that is no roll"
    if blinks is not None and len(blinks) != len(heard):
        yield f"the LED blinked {len(blinks)} times"
    for sound in heard:
        if not (sound.name or "").startswith(BARK):
            yield "the levels are not those of a bark's file"
        elif abs(sound.speed - 1) > PITCH_TOLERANCE:
            yield "the pitch is wrong"
        if not any(on < sound.start_ms and sound.end_ms < off for on, off in amplified):
            yield "the amplifier was off"
        # The real chip's PWM and DMA stop in sleep, though the emulator's carry on.
        if any(start < sound.end_ms and sound.start_ms < end for start, end in asleep):
            yield "she slept during a bark"
    for first, second in pairwise(heard):
        gap_ms = second.start_ms - first.start_ms
        if abs(gap_ms - Settings().pace_ms) > PACE_TOLERANCE_MS:
            yield f"two barks are {gap_ms:.0f} ms apart"
