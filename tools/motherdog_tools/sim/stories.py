"""Random stories for the fuzzer. A seed and a number always give the same one."""

from collections.abc import Callable
from random import Random

from motherdog.bones.colours import COLOURS
from motherdog.dog import REST_PACES
from motherdog.files import SETTINGS
from motherdog.settings import Settings
from motherdog_tools.sim import scenario
from motherdog_tools.sim.bench import Bench
from motherdog_tools.virtual.parts.colour.colour_sensor import STATES

_MOST_EPISODES = 25
_WRAPPING = 0.25  # Her ticks wrap in this share of the stories.
# Two long stories show an unfair roll, a slow answer and a leak. They follow a few short ones,
# which find a gross fault sooner.
_LONG_GAME, _MANY_WAKINGS = 29, 30
_LONG_GAME_PRESSES, _WAKINGS = 2000, 100

Line = tuple[int, str]  # A line holds the milliseconds since the line before, and what happens.
Story = list[Line]


def _press(chance: Random) -> Story:
    return [(0, chance.choice(("press", "press 200ms worn")))]


def _taps(chance: Random) -> Story:
    """Make a run of presses, of which the last may be a lean."""
    gap_ms = chance.randint(150, 900)
    lengths = [min(chance.randint(30, 400), gap_ms - 60)] * chance.randint(0, 7)
    lengths.append(chance.choice((chance.randint(30, 400), chance.randint(1, 25) * 1000)))
    return [(gap_ms * bool(n), f"press {ms}ms") for n, ms in enumerate(lengths)]


def _fidget(chance: Random) -> Story:
    """Mix taps and holds in any order, as in the grown-ups' knock."""
    story, after_ms = [], 0
    for _ in range(chance.randint(2, 9)):
        ms = chance.choice((100, 100, 300, 1200, 2000, 4000))
        story.append((after_ms, f"press {ms}ms"))
        after_ms = ms + chance.randint(80, 1300)
    return story


def _bones(chance: Random) -> Story:
    bones = chance.choices((*COLOURS, "finger", "plain"), k=chance.randint(1, 5))
    return [line for bone in bones for line in ((700, f"bone {bone}"), (1500, "bone none"))]


def _sag(chance: Random) -> Story:
    sag = f"battery {chance.randint(20, 45) / 10}V"
    story = [(0, sag + chance.choice(("", "", "", " 4ohm", " 8ohm", " 15ohm")))]
    story += [(8000 * bool(n), "press") for n in range(chance.randint(0, 2))]
    return [*story, (chance.randint(1, 20_000), "battery 4.5V")]


def _run_down(chance: Random) -> Story:
    return _sag(chance)[:-1]


def _dip(chance: Random) -> Story:
    """The cells never dip so far that she resets."""
    return [(0, f"battery {chance.randint(28, 45) / 10}V"), (0, "press"), (8000, "press")]


def _cut(chance: Random) -> Story:
    return [(0, "press"), (chance.randint(0, 3500), "power cut")]


def _one(*actions: str) -> Callable[[Random], Story]:
    return lambda chance: [(0, chance.choice(actions))]


class Teller:
    def __init__(self, bench: Bench) -> None:
        """Leave out what this build has no wires for."""
        self.bench = bench
        settings = Settings(bench.flash().get(SETTINGS, b""))
        self._idle_ms = round(settings.idle_minutes * 60_000)
        self._turn_ms = (settings.most_barks + REST_PACES + 1) * settings.pace_ms
        wiring = bench.quirks()["wiring"]
        world = _one("power cut", "usb on", "usb off", "spike", "adc wild", "battery 4.5V")
        self._kinds = [_press, _press, _taps, _taps, _taps, _fidget, _dip, _cut, world]
        # Without the latch that her settings name, cells that give way reset her without end.
        if not bench.no_latch or settings.hold_pin is None:
            self._kinds += [_sag, _run_down]
        if wiring["sda_pin"] is not None:
            self._kinds += [_bones, _one(*(f"sensor {state}" for state in STATES))]
        if not bench.model.plain_pico and wiring["usb_pin"] is None:
            self._kinds.append(_one("usb suspend", "usb resume"))  # She takes it for unplugging.

    def tell(self, seed: int, number: int) -> tuple[Story, int]:
        """Return the story, and the seed of its toy."""
        chance = Random(f"{seed} {number}")
        toy_seed = chance.randrange(1000)
        if number == _LONG_GAME:
            return [(1000, f"press {_LONG_GAME_PRESSES} times every {self._turn_ms}ms")], toy_seed
        if number == _MANY_WAKINGS:
            return [(1000, f"press {_WAKINGS} times every {self._idle_ms + 5000}ms")], toy_seed
        story: Story = []
        for _ in range(chance.randint(1, chance.choice((3, 10, _MOST_EPISODES)))):
            (first_ms, first), *rest = chance.choice(self._kinds)(chance)
            story += [(self._pause_ms(chance) + first_ms, first), *rest]
        if chance.random() < _WRAPPING:
            after_ms = chance.randint(0, chance.choice((20, 500, 5000)))
            story.insert(chance.randint(1, min(4, len(story))), (after_ms, "ticks wrap"))
        return story, toy_seed

    def _pause_ms(self, chance: Random) -> int:
        around_bedtime = (max(0, self._idle_ms - 3000), self._idle_ms + 3000)
        return chance.randint(*chance.choice(((0, 3000), (3000, 15_000)) * 2 + (around_bedtime,)))

    def write(self, story: Story, seed: int) -> str:
        """Write the story as a scenario, which ends with her left alone on her cells."""
        unplug = [(1000, "usb off")] * any(action == "usb on" for _, action in story)
        checks = [(self._idle_ms + 60_000, "expect faults 0 is dropped"), (0, "expect promises")]
        timed = [
            f"{f'+{ms}ms':10} {action}" for ms, action in (*story, *unplug, *checks, (0, "end"))
        ]
        return "\n".join([f"format {scenario.FORMAT}", f"seed {seed}", *timed, ""])
