"""A thousand hours of children. Nothing that they do may be kept, or leave her mute.

The children are our own guesses, and no child was observed.
"""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from random import Random

from dev.figure import Figure
from motherdog import files
from motherdog.bones import calibration, referee
from motherdog.bones.colours import COLOURS
from motherdog_tools.host.progress import progress
from motherdog_tools.image.assembly import flash_image
from motherdog_tools.sim import scenario
from motherdog_tools.virtual.parts import circuit
from motherdog_tools.virtual.promises import broken_promise, times_of
from motherdog_tools.virtual.promises.history import RECONTACT_US
from motherdog_tools.virtual.quirks import Quirks
from motherdog_tools.virtual.script import Script, perform
from motherdog_tools.virtual.toy import PICOS, Toy

VISIT_MS = 300_000
VISITS_PER_HOUR = 3_600_000 // VISIT_MS
MID_GAME = b"format = 1\nplayers = red blue green\nfound = 1 0 1\nturn = blue\n"
_LONGEST_SILENCE_US = 5_000_000  # A child who goes on pressing must hear a bark within this time.
# Her cheer for a winner can be cut short by a roll, so the referee is made to print each win.
_TELLTALE = b"""
_shown = Referee.shown
def shown(*args):
    verdict = _shown(*args)
    if verdict == "celebrate":
        print("won")
    return verdict
Referee.shown = shown
"""

# A move holds the seconds since the last one began, a verb, and the verb's arguments.
Move = tuple[float, str, tuple[object, ...]]
Child = Callable[[Random], Iterator[Move]]


def _presses(timings: Iterator[tuple[float, float]]) -> Iterator[Move]:
    """Each timing is the seconds that the button is up, and then down."""
    down_s = 0.0
    for up_s, next_down_s in timings:
        yield down_s + up_s, "press", (round(1000 * next_down_s), False)
        down_s = next_down_s


def _spread(chance: Random, least_s: float, most_s: float) -> float:
    return math.exp(chance.uniform(math.log(least_s), math.log(most_s)))


def masher(chance: Random) -> Iterator[Move]:
    """This child taps in bursts of 1 to 8, and ends a fifth of them by leaning for 1 to 8 s."""

    def timings() -> Iterator[tuple[float, float]]:
        while True:
            taps, leans = chance.randint(1, 8), chance.random() < 0.2
            for tap in range(taps):
                up_s = chance.uniform(0.1, 0.5) if tap else _spread(chance, 0.5, 15)
                last = leans and tap == taps - 1
                yield up_s, chance.uniform(1, 8) if last else chance.uniform(0.04, 0.3)

    return _presses(timings())


def leaner(chance: Random) -> Iterator[Move]:
    """This child keeps her down for up to 40 s, with a tap now and then."""
    return _presses(
        (_spread(chance, 0.2, 10), _spread(chance, 0.7, 40) if chance.random() < 0.7 else 0.2)
        for _ in count()
    )


def fidget(chance: Random) -> Iterator[Move]:
    """Every press and every gap is anything from 0.1 to 5 s."""
    return _presses((_spread(chance, 0.1, 5), _spread(chance, 0.1, 5)) for _ in count())


def drummer(chance: Random) -> Iterator[Move]:
    """This child repeats a phrase of 1 to 5 taps and a hold while she barks, and then rests."""

    def timings() -> Iterator[tuple[float, float]]:
        while True:
            yield chance.uniform(2, 12), chance.uniform(0.08, 0.35)
            for _ in range(chance.randint(1, 5)):
                for _ in range(chance.randint(0, 5)):
                    yield chance.uniform(0.15, 0.7), chance.uniform(0.08, 0.35)
                yield chance.uniform(0.15, 0.6), chance.uniform(0.7, 3)

    return _presses(timings())


def bone_player(chance: Random) -> Iterator[Move]:
    """This child shows her the bones, in her own order or any other, and other things too."""
    while True:
        things = list(COLOURS) + ["finger", "plain"]
        shown = COLOURS if chance.random() < 0.3 else chance.sample(things, chance.randint(1, 6))
        for thing in shown:
            yield _spread(chance, 0.3, 6), "bone", (thing, chance.randint(5, 20))
            yield _spread(chance, 0.5, 4), "bone", ("none", 10)


# Each party names who is at the toy, and for how many of the hours.
PARTIES: dict[str, tuple[tuple[Child, ...], int]] = {
    "a masher": ((masher,), 200),
    "a leaner": ((leaner,), 200),
    "a fidget": ((fidget,), 200),
    "a drummer": ((drummer,), 100),
    "two at once": ((masher, fidget), 200),
    "one who plays with the bones": ((bone_player, masher), 100),
}


class _Flash(dict[str, bytes]):
    """Counts the times that the refereed game is saved with no players."""

    endings = 0

    def __setitem__(self, path: str, data: bytes) -> None:
        ends = path == referee.FILE and b"players" in self[path] and b"players" not in data
        self.endings += ends
        super().__setitem__(path, data)


def visit(party: str, seed: int) -> Counter[str]:
    children = PARTIES[party][0]
    bones = bone_player in children
    flash = _Flash(flash_image() | {files.SETTINGS: b"referee = yes", referee.FILE: MID_GAME})
    flash[files.PACKAGE + "/bones/referee.py"] += _TELLTALE
    board = PICOS[seed % len(PICOS)]
    toy = Toy(flash, seed, Quirks(board, latch=seed % 3 > 0, sensor=bones))
    for number, child in enumerate(children):
        time_us = 0
        for after_s, verb, args in child(Random(f"{party} {seed} {number}")):
            time_us += round(after_s * 1e6)
            if time_us > 1000 * VISIT_MS:
                break
            toy.timeline.at(time_us, lambda move: perform(toy, *move), (verb, args))
    toy.run_until(1000 * VISIT_MS + 50_000_000)

    written = {name for _, event, name in toy.events if event == "write"}
    breach = "she was mute" if _mute(toy) else broken_promise(toy)
    if breach:
        print(f"{party}, seed {seed}: {breach}", flush=True)
    return Counter(
        visits=1,
        presses=toy.counts.get("press", 0),
        menus=toy.counts.get("cue menu_open", 0),
        chimes=_chimes_for_presses(toy),
        saved=len(written & {files.VOLUME, files.SETTINGS, calibration.FILE}),
        wiped=max(0, flash.endings - toy.console.count("won")),
        too_soon=len(list(_too_soon_for_the_latch(toy))),
        mute=bool(breach),
    )


def _chimes_for_presses(toy: Toy) -> int:
    """Every press while the menu is open is counted, even one that closes it and rolls."""
    count, in_menu = 0, False
    for _, event, name in toy.events:
        count += in_menu and event == "press"
        in_menu = name == "menu_open" or (in_menu and event != "bark")
    return count


def _too_soon_for_the_latch(toy: Toy) -> Iterator[int]:
    """After a jam has switched her off, the circuit misses a press that follows at once."""
    off, released_us = False, 0
    for time_us, event, _ in toy.events:
        off = event == "power_off" or (off and event != "power_on")
        if event == "release":
            released_us = time_us
        elif event == "press" and off and time_us - released_us < 1000 * circuit.REARM_MS:
            yield time_us


def _recontacts(toy: Toy) -> Iterator[int]:
    """One child takes over from another so quickly that it is all one press, as it should be."""
    for released_us, pressed_us in zip(times_of(toy, "release"), times_of(toy, "press")[1:]):
        if pressed_us - released_us < RECONTACT_US:
            yield pressed_us


def _mute(toy: Toy) -> bool:
    """Say whether a press ever had no bark near it, before or after."""
    barks = [-_LONGEST_SILENCE_US, *times_of(toy, "bark"), 1 << 60]
    excused = {*_too_soon_for_the_latch(toy), *_recontacts(toy)}
    for press_us in set(times_of(toy, "press")) - excused:
        after = bisect_left(barks, press_us)
        if min(press_us - barks[after - 1], barks[after] - press_us) > _LONGEST_SILENCE_US:
            return True
    return False


def _grown_up() -> Figure:
    knock = ["0s press", *["+0.3s press"] * 3, "+0.3s press 4.5s", "+4.7s press 1.5s"]
    choice = ["+1.7s press 1.5s", "+3s press", *["+0.35s press"] * 3, "+0.35s press 1.5s"]
    story = scenario.parse("\n".join(knock + choice))
    toy = Toy(flash_image(), 0)
    for _ in Script(toy, story.actions, 0).run():
        pass
    seconds = (times_of(toy, "menu_close")[0] - times_of(toy, "press")[0]) / 1e6
    return Figure(
        "A grown-up sets the furthest volume",
        f"{seconds:.1f} s",
        "simulated",
        "15 s",
        seconds <= 15 and files.VOLUME in toy.files,
        "From the first tap to the closing chime, with holds of 4.5 and 1.5 s, and four taps.",
    )


def figures() -> Iterator[Figure]:
    yield _grown_up()
    parties = [name for name, (_, hours) in PARTIES.items() for _ in range(hours * VISITS_PER_HOUR)]
    total: Counter[str] = Counter()
    with ProcessPoolExecutor() as pool, progress(len(parties), " visits") as bar:
        for tally in pool.map(visit, parties, range(len(parties)), chunksize=20):
            total.update(tally)
            bar.update()
    yield Figure(
        f"{total['visits'] // VISITS_PER_HOUR:,} hours of children",
        f"{total['saved']} settings or calibrations saved, {total['wiped']} games wiped, "
        f"{total['mute']} visits in which she was mute or broke a promise",
        "simulated",
        "none",
        not (total["saved"] or total["wiped"] or total["mute"]),
        "Visits of five minutes, on all four boards, with and without the latch: "
        + ", ".join(f"{name} for {hours} h" for name, (_, hours) in PARTIES.items()),
    )
    yield Figure(
        "Presses that get the menu's chime, and not their roll",
        f"{total['chimes']} of {total['presses']:,}; the menu opened {total['menus']} times",
        "simulated",
        "under 1 in 10,000",
        total["chimes"] * 10_000 < total["presses"],
    )
    yield Figure(
        "Presses that the latch misses",
        f"{total['too_soon']:,}",
        "simulated",
        method="Each came within a third of a second of the end of a lean of over 20 s, which had "
        "switched her off. The next press wakes her, so these are not counted as mute.",
    )
