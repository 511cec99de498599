"""Trials of the simple builds: their speaker stages, and her source."""

from collections.abc import Iterator
from itertools import pairwise

from emulator import trials
from emulator.listening import Heard, listen, listen_to_i2s
from emulator.pico import EmulatedPico, Pulse
from emulator.trials import GOOD_VOLTS, ROLL_MS, USB, Boot, Finding
from motherdog import files
from motherdog_tools.errors import CheckFailed
from motherdog_tools.settings_file import SettingsFile, of_build

START_MS = 500
GREETING_MS = 500
SOURCE_START_MS = 3500
EARLY_TAP_MS = 300
LEAST_CARRIER_KHZ = 40
_I2S = b"speaker = i2s"  # with the latch, so that her parts load during her first bark


def transistor(boot: Boot, sounds: dict[str, bytes]) -> Iterator[Finding]:
    pico = boot(GOOD_VOLTS, _simple())
    pico.wait(START_MS + GREETING_MS)
    yield Finding("switching her on is no roll", right=not pico.edges_ms["speaker"])
    yield Finding("the board's LED blinks twice", right=len(pico.edges_ms["board LED"]) == 4)
    pico.edges_ms["board LED"].clear()
    pressed_ms = trials.press(pico)
    pico.wait(ROLL_MS)
    pulses = pico.pulses("speaker")
    yield _transistor_roll(pico, "a press", sounds, pico.pulses("board LED"))
    yield Finding("press to first sample", f"{pulses[0][0] - pressed_ms:.1f} ms")
    khz = 1 / min(second[0] - first[0] for first, second in pairwise(pulses))
    yield Finding("the carrier is above hearing", f"{khz:.0f} kHz", khz > LEAST_CARRIER_KHZ)
    yield Finding("then the pin is low", right=not pico.high("speaker"))


def i2s(boot: Boot, sounds: dict[str, bytes]) -> Iterator[Finding]:
    pico = boot(GOOD_VOLTS, {files.SETTINGS: _I2S, files.EXTRAS: trials.both_examples()})
    words = pico.chip.i2s
    if words is None:
        yield Finding("not run: this emulator has no PIO")
        return
    trials.press(pico)
    pico.wait(ROLL_MS + START_MS)
    heard = listen_to_i2s(words, sounds)
    yield _roll(pico, "waking, with extras.py,", heard, pico.pulses("amplifier"))
    for number in (1, 2):
        words.clear()
        pressed_ms = trials.press(pico)
        pico.wait(ROLL_MS)
        heard = listen_to_i2s(words, sounds)
        yield _roll(pico, f"press {number}", heard, pico.pulses("amplifier"))
        yield Finding("press to first sample", f"{heard[0].start_ms - pressed_ms:.1f} ms")
    stopped = pico.now_ms - words[-1][0] > 1 and not pico.high("amplifier")
    yield Finding("then the bus and the amplifier are off", right=stopped)


def from_source(boot: Boot, sounds: dict[str, bytes]) -> Iterator[Finding]:
    """`boot` installs her as source. She compiles that and both example parts as she starts."""
    changes = _simple() | {files.EXTRAS: trials.both_examples()}
    pico = boot(GOOD_VOLTS, changes)
    pico.wait(EARLY_TAP_MS)
    trials.press(pico)
    pico.wait_until(lambda: pico.edges_ms["asleep"], "her to start", 2 * SOURCE_START_MS)
    answered = "a roll" if pico.edges_ms["speaker"] else "lost"
    yield Finding(f"a tap {EARLY_TAP_MS} ms after reset", answered)
    yield Finding("reset to her first rest", f"{pico.edges_ms['asleep'][0]:.0f} ms")
    pico.wait(ROLL_MS)
    pico.edges_ms["speaker"].clear()
    pressed_ms = trials.press(pico)
    pico.wait(ROLL_MS)
    yield _transistor_roll(pico, "then a press", sounds)
    yield Finding("press to first sample", f"{pico.edges_ms['speaker'][0] - pressed_ms:.1f} ms")
    yield Finding("the tail wags", right=any(ms > pressed_ms for ms in pico.edges_ms["tail"]))

    pico = boot(USB, changes)
    pico.wait(SOURCE_START_MS)
    trials.press(pico)
    pico.wait(ROLL_MS)
    yield _transistor_roll(pico, "on USB, a press", sounds)
    pico.ask(b"\x03", b">>> ")
    yield from trials.at_the_prompt(pico)


def _simple() -> dict[str, bytes]:
    # With no fraction in it, because rp2350js lacks the instruction that rounds one.
    settings = SettingsFile("no drop", b"diode_drop_volts = 0").over(of_build("simple"))
    return {files.SETTINGS: settings.data}


def _transistor_roll(
    pico: EmulatedPico, what: str, sounds: dict[str, bytes], blinks: list[Pulse] | None = None
) -> Finding:
    if not (pulses := pico.pulses("speaker")):
        raise CheckFailed(f"{what} gives no sound.")
    count_hz = round(1000 / min(fall - rise for rise, fall in pulses))  # the glides pass level 1
    return _roll(pico, what, listen(pulses, count_hz, sounds), [(0, pico.now_ms)], blinks)


def _roll(
    pico: EmulatedPico,
    what: str,
    heard: list[Heard],
    amplified: list[Pulse],
    blinks: list[Pulse] | None = None,
) -> Finding:
    faults = list(trials.roll_faults(heard, blinks, amplified, pico.pulses("asleep")))
    return trials.roll_finding(what, heard, faults)
