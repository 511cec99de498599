"""What we do to the emulated dog: scenarios, and the few checks that a scenario cannot state."""

from collections.abc import Callable, Iterator
from itertools import groupby

from dev.emulator.run import Finding, Run
from motherdog import files
from motherdog.volume import remember
from motherdog_tools.emulated.image import Pages
from motherdog_tools.host import paths
from motherdog_tools.virtual.parts.board_leds import PICO_LED_GPIO
from motherdog_tools.virtual.wiring import GUIDE

Play = Callable[..., Run]  # It takes a scenario, and then Run's other arguments.

WAKING_MS = 230
LEAST_ASLEEP = 0.9
LED, HOLD, SPEAKER, TAIL = GUIDE["led_pin"], GUIDE["hold_pin"], GUIDE["speaker_pin"], 10

EXAMPLES = paths.PACKAGE.with_name("examples")
# These parts must be dropped, which tests the pin guard on the real `machine`.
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
HANGER = b"""
import time, machine
from motherdog import Part
def hang(*_):
    while True:
        time.sleep_ms(100)  # a busy loop would take a minute to emulate
class Tail(Part):
    on_roll = hang
"""


def on_usb(play: Play, pages: Pages | None = None) -> Iterator[Finding]:
    run = play(
        """0s usb on
        1s expect barks 0           # she starts in silence
        1s press
        3s expect rolls 1           # a press gives a roll
        3s expect promises
        3s down
        3060ms expect led on        # Ctrl-C in a bark reaches the prompt
        3060ms interrupt
        3.2s expect printed KeyboardInterrupt
        3.2s up
        3.2s expect pin 3 low       # then her pins are low
        3.2s expect pin 15 low
        3.2s expect pin 16 low
        3.2s expect pin 17 low
        14s expect faults 0         # she has logged no fault
        14s end""",
        pages=pages,
    )
    yield from run.expects()
    yield from run.rolls(LED, until_ms=3000)
    toy = run.toy
    silent = toy.console[0].startswith("Traceback") and run.rises_ms(SPEAKER)[0] > 1000
    yield Finding("until then she prints nothing", right=silent)
    yield Finding("she never sleeps", right=not toy.chips[0].sleeps_us)
    yield Finding("the watchdog leaves the prompt alone", right=len(toy.chips) == 1)
    yield _free_heap(run)


def _free_heap(run: Run) -> Finding:
    toy = run.toy
    toy.chip.type(b"import gc; gc.collect(); print(gc.mem_free() // 1024, 'KB')\r")
    toy.run_until(toy.timeline.now_us + 200_000)
    answered = toy.at_prompt and toy.console[-1].endswith(" KB")
    return Finding("free heap at the prompt", toy.console[-1], None if answered else False)


def on_cells(play: Play, presses: int) -> Iterator[Finding]:
    """A press switches her on, a game follows, and then she is left alone."""
    run = play(
        f"""0s press
        2.5s press {presses} times every 2.5s
        +0s expect rolls {presses + 1}  # each press gives a roll, the waking one too
        +176.5s expect power on         # she switches off after three minutes
        +2s expect power off
        +0s expect promises             # she keeps her promises
        +0s end"""
    )
    yield from run.expects()
    yield from run.rolls(LED)
    chip, off_us = run.toy.chips[0], 1000 * max(run.times_ms("power_off"), default=0)
    yield Finding("reset to main.py", f"{chip.main_us / 1000:.1f} ms")
    yield Finding("reset to HOLD high", f"{min(run.rises_ms(HOLD), default=0):.1f} ms")
    yield run.delays()
    high = run.still_high(run.falls_ms(HOLD)[-1] + 10, (SPEAKER, GUIDE["amplifier_pin"], LED))
    yield Finding("as HOLD falls, her other pins are low", str(high or ""), not high)
    quiet_us = 1000 * run.times_ms("press")[-1] + 2_000_000
    sleeps = list(zip(chip.sleeps_us[::2], [*chip.sleeps_us[1::2], off_us]))
    for what, end_us in (("she sleeps between presses", quiet_us + 200_000), ("and after", off_us)):
        asleep_us = sum(max(0, min(end, end_us) - max(start, quiet_us)) for start, end in sleeps)
        share = asleep_us / (end_us - quiet_us)
        yield Finding(what, f"{share:.2%}", share > LEAST_ASLEEP)


def on_empty_cells(play: Play) -> Iterator[Finding]:
    run = play(
        """0s battery 2.9V
        0s press
        2.5s expect cue battery_empty 1  # she warns, and does not bark
        2.5s expect barks 0
        2.5s expect promises
        2.5s end"""
    )
    yield from run.expects()
    yield Finding("she makes no other sound", right=len(run.times_ms("cue")) == 1)


def waking(play: Play) -> Iterator[Finding]:
    template = paths.SETTINGS.read_bytes()
    edited = template.replace(b"= 4 ", b"= 2 ").replace(b"= 500", b"= 650 ms")
    remark = b"# What we changed and why, so that the next reader need not guess.\n"
    longest = edited + remark * ((files.MAX_BYTES - len(edited)) // len(remark))
    in_notepad = edited.decode().replace("\n", "\r\n").encode("utf-16")
    for what, changes in {
        "the shipped settings.txt": {},
        "an edited one": {files.SETTINGS: edited},
        "the same, with extras.py": {files.SETTINGS: edited} | _both_examples(),
        "the same, saved as UTF-16": {files.SETTINGS: in_notepad},
        "filled to 8 KB with comments": {files.SETTINGS: longest},
        "with a mistake in them": {files.SETTINGS: template.replace(b"= 4 ", b"= 9 ")},
        "with a volume from the menu": {files.VOLUME: remember(2, 4)},
    }.items():
        if barks := play("0s press\n400ms end", changes).times_ms("bark"):
            yield Finding(what, f"{barks[0]:.1f} ms" + ", a miss" * (barks[0] > WAKING_MS))
        else:
            yield Finding(what, "no bark in 400 ms", False)


def with_extras(play: Play) -> Iterator[Finding]:
    """She has both examples, and three parts that take her pins. A press switches her on."""
    run = play(
        """0s press
        4s expect rolls 1                # the press that wakes her gives a roll
        4s expect promises
        4s expect faults 3               # parts that take her pins are dropped
        4s expect faults 1 GP3 is her hold_pin
        4s expect faults 1 GP0 shares her speaker's PWM slice
        4s expect faults 1 GP16 is her speaker_pin
        4s end""",
        _both_examples(THIEVES),
    )
    yield from run.expects()
    yield from run.rolls(LED)
    # A slice that is stopped by sleep shows as high.
    shown = (name.split()[1:] for _, _, name in run.toy.events if name.startswith(f"GP{TAIL} "))
    pulses = [words[-2:][0] for words, _ in groupby(shown) if words != ["low"]]
    wags = pulses[-3:] == ["1250", "1750", "1500"] and "high" not in pulses
    wags = wags and pulses.count("1250") == len(run.rises_ms(LED))
    yield Finding("the tail wags with each bark", f"pulses of {', '.join(pulses)} us", wags)
    yield Finding("parts loaded, from reset", f"{min(run.rises_ms(TAIL), default=0):.0f} ms")
    yield Finding("the latch is still held", right=not run.falls_ms(HOLD))


def transistor(play: Play) -> Iterator[Finding]:
    run = play(
        """0s power on
        1s expect barks 0       # switching her on is no roll
        1s press
        3s expect rolls 1       # a press gives a roll, above hearing
        3s expect promises
        3s expect pin 16 low    # then the pin is low
        4min press
        +2s expect rolls 2      # a press wakes her from dormant sleep
        +0s expect promises
        +0s end""",
        build="simple",
    )
    yield from run.expects()
    greeting = [ms for ms in run.falls_ms(PICO_LED_GPIO) if ms < 1000]
    yield Finding("the board's LED blinks twice", right=len(greeting) == 2)
    yield from run.rolls(PICO_LED_GPIO)
    yield run.delays()


def i2s(play: Play) -> Iterator[Finding]:
    """The latch is fitted, so that her parts load during her first bark."""
    run = play(
        """0s press
        3s press 2 times every 2.5s
        +0s expect rolls 3      # three presses give three rolls
        +0s expect promises
        +0s expect pin 16 low   # then the bus and the amplifier are off
        +0s expect pin 17 low
        +0s end""",
        _both_examples(),
        settings={"speaker": "i2s"},
    )
    yield from run.expects()
    yield from run.rolls()
    yield run.delays()


def from_source(play: Play) -> Iterator[Finding]:
    """She compiles herself and both example parts as she starts, and may lose the early press."""
    for supply in ("power", "usb"):
        run = play(
            f"""0s {supply} on
            300ms press
            7s press
            9s expect rolls 1..2    # with `{supply} on`, she starts with no fault
            9s expect faults 0
            9s end""",
            _both_examples(),
            source=True,
            build="simple",
        )
        toy = run.toy
        yield from run.expects()
        yield from run.rolls()
        heard = toy.ear.last_bark_us > 7_000_000 and not toy.counts.get("noise")
        wags = max(run.rises_ms(TAIL), default=0) > 7000
        yield Finding("a press gives a roll, and the tail wags", right=heard and wags)
        if supply == "usb":
            toy.ctrl_c()
            toy.run_until(toy.timeline.now_us + 200_000)
            yield _free_heap(run)
        else:
            rests = [f"{us // 1000} ms" for us in toy.chips[0].sleeps_us[:1]]
            yield Finding("reset to her first rest", "".join(rests), None if rests else False)
            yield run.delays()


def with_hangs(play: Play) -> Iterator[Finding]:
    in_a_callback = b"PARTS = []; timer = machine.Timer(period=500, callback=hang)"
    for what, ending, reset, faults in (
        ("a hang in a hook is logged", b"PARTS = [Tail()]", "reset", "1 Tail hung"),
        ("a hang in a callback is not", in_a_callback, "watchdog", "0"),
    ):
        text = f"0s press\n10s expect faults {faults}  # {what}\n10s end"
        run = play(text, {files.EXTRAS: HANGER + ending})
        yield from run.expects()
        ended = [f"{ms / 1000:.1f} s from reset" for ms in run.times_ms(reset)]
        yield Finding(f"it ends with the event `{reset}`", "".join(ended), len(ended) == 1)


def with_spikes(play: Play) -> Iterator[Finding]:
    """On USB she is awake, so her interrupt is at its quickest to see a dip."""
    yield from play(
        """0s usb on
        2s spike 20us
        +60ms expect barks 0    # a 20 us dip is no roll
        +0s down
        +5ms up
        +60ms expect barks 1    # a 5 ms tap is
        +0s end"""
    ).expects()


def _both_examples(more: bytes = b"") -> dict[str, bytes]:
    tail, collar = ((EXAMPLES / name).read_bytes() for name in ("tail.py", "collar.py"))
    return {files.EXTRAS: tail + b"TAIL = PARTS\n" + collar + b"PARTS += TAIL\n" + more}
