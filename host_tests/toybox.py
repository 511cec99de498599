"""Plays with the whole toy, through its pins."""

from collections import defaultdict
from functools import cache
from itertools import pairwise
from textwrap import dedent

from motherdog import files
from motherdog_tools.image.assembly import flash_image
from motherdog_tools.sim import scenario
from motherdog_tools.sim.bench import Bench
from motherdog_tools.sim.output import audio
from motherdog_tools.virtual.chip.cpu import DORMANT
from motherdog_tools.virtual.parts.analyser import Analyser
from motherdog_tools.virtual.script import Script
from motherdog_tools.virtual.toy import Quirks, Toy

LONG_DOZES = "sda_pin = none"  # Otherwise she looks for a sensor every two seconds.
KNOCK = [(0, 80), (200, 80), (400, 80), (600, 80), (800, 3600), (4550, 1050), (5750, 1050)]


def knock(at_s):
    """The grown-ups' knock. The menu opens 7.85 s later."""
    return "; ".join(f"{1000 * at_s + after_ms:.0f}ms press {ms}ms" for after_ms, ms in KNOCK)


def new_toy(settings=None, seed=0, flash=None, **quirks):
    flash = flash_image() if flash is None else flash
    if settings is not None:
        flash[files.SETTINGS] = settings.encode()
    toy = Toy(flash, seed, Quirks(**quirks))
    toy.loudspeaker.tape = []
    return toy


def new_build(name, *attach, **options):
    """One of the guide's builds, with the options of `mother-dog sim`."""
    bench = Bench(build=name, **options)
    toy = Toy(bench.flash(), 0, Quirks(**bench.quirks()), attach)
    toy.loudspeaker.tape = []
    return toy


def play(lines="", toy=None, presses=0, crashes=False, **options):
    """Play scenario lines, which may be joined by semicolons, and check their expects.

    The firmware must not crash, unless `crashes` is set or the toy is being sabotaged.
    """
    toy = toy or new_toy(**options)
    parsed = scenario.parse(lines.replace(";", "\n"))
    script = Script(toy, parsed.actions, presses)
    for _ in script.run():
        pass
    failures = [parsed.failure(*failure) for failure in script.failures]
    assert not failures, (failures, toy.events[-40:], toy.console)
    unexpected = toy.crashes.take("")
    assert crashes or toy.pico.sabotage or not unexpected, unexpected[0][1]
    return toy


def times_ms(toy, event, name=None):
    return [t / 1000 for t, e, n in toy.events if e == event and name in (None, n)]


def names(toy, event):
    return [name for _, e, name in toy.events if e == event]


def at_rest(toy):
    return toy.chip is None or toy.chip.state == DORMANT


def resets_ms(toy):
    return times_ms(toy, "reset") + times_ms(toy, "watchdog") + times_ms(toy, "lock_up")


def analysed(lines, **options):
    """Play with a logic analyser on her pins. Return her, and when each GPIO took each level."""
    toy, analyser, edges_ms = new_toy(**options), Analyser(), defaultdict(list)
    analyser.attach(toy.pico)
    play(lines, toy)
    for us, gpio, level in analyser.changes:
        edges_ms[gpio, level].append(us / 1000)
    return toy, edges_ms


def chip_states(toy, times):
    """Return a list that takes the chip's depth of sleep as she comes to each of these times."""
    states = []
    for ms in times:
        toy.timeline.at(round(1000 * ms), lambda _: states.append(toy.chip and toy.chip.state))
    return states


def gaps(times):
    return [later - earlier for earlier, later in pairwise(times)]


def faults(toy):
    return toy.files.get(files.FAULTS, b"").decode().splitlines()


def spoiled(toy):
    """Anything heard that was not a whole, proper sound."""
    return [event for event in toy.events if event[1] in ("noise", "cut", "brown_out", "overflow")]


def heard(toy):
    return audio.render(toy.loudspeaker.tape, toy.timeline.now_us)


def bursts(toy):
    """Count sounds by their loudness alone, without the virtual ear."""
    samples = heard(toy)
    frames = abs(samples[: len(samples) // 441 * 441]).reshape(-1, 441).max(axis=1)
    return sum(loud and not before for before, loud in pairwise(frames > 0.03))


def patched(module, code):
    """Her flash, with this code run at the end of one module."""
    flash = flash_image()
    flash[f"{files.PACKAGE}/{module}"] += f"\n{code}\n".encode()
    return flash


def with_extras(source):
    return flash_image() | {files.EXTRAS: f"from motherdog import Part\n{dedent(source)}".encode()}


def at_prompt(source, **options):
    """Stop her with Ctrl-C, and type this."""
    toy = play("0 usb on; 1s interrupt; 2s end", **options)
    toy.console.clear()
    toy.timeline.horizon_us += 20_000_000
    toy.interpreter.run_source(dedent(source))
    return toy


@cache
def seed_for(roll):
    return next(seed for seed in range(99) if play("1s press", seed=seed).ear.rolls == [roll])
