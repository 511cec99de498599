"""How surely and quickly she names a bone, and what the sensor costs."""

import math
import random
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from dev.figure import Figure
from motherdog import files
from motherdog.bones.calibration import FILE as CALIBRATION
from motherdog.bones.calibration import Calibration
from motherdog.bones.colours import COLOURS, NAMES
from motherdog_tools.image.assembly import flash_image
from motherdog_tools.sim import life, scenario
from motherdog_tools.sim.trace import simulate
from motherdog_tools.virtual.parts.colour.colour_chips import Opt4048
from motherdog_tools.virtual.parts.colour.colour_sensor import PLUG
from motherdog_tools.virtual.parts.colour.optics import SURFACES
from motherdog_tools.virtual.quirks import Quirks
from motherdog_tools.virtual.toy import Toy

NO_BONE = "no bone"
UNNAMED = "unnamed"
ANSWER_MS = 500
SHOWN_US = 1_200_000
AWAY_US = (600_000, 800_000)
# A perfect white gives this clear count, which matches the brightness of the model's surfaces.
WHITE_COUNTS = 10_000

# These points, in nanometres and percent, are read off figure 13 of the TCS3472's datasheet. The
# channels are red, green, blue and clear.
RESPONSES = (
    "400:1 420:10 450:1 500:1 535:9 560:8 575:25 590:62 612:86 628:80 642:20 658:22 680:5 780:8",
    "400:0 420:5 455:11 480:26 497:27 520:55 538:66 552:64 580:36 600:10 640:2 700:1 780:4",
    "400:5 418:43 445:52 468:57 490:47 505:35 525:15 560:8 620:9 645:4 690:1 780:3",
    "400:15 418:54 450:62 480:71 520:78 570:91 610:97 628:84 642:22 658:23 680:5 780:8",
)
# Figure 7-1 of the OPT4048's datasheet gives the same for its X, Y, Z and wide-band channels.
# Section 7.5 gives the codes that each yields at its peak for the same light.
OPT_RESPONSES = (
    "400:4 420:16 435:29 445:32 470:25 480:12 495:1 515:3 540:24 560:48 580:79 600:100 620:76 "
    "640:46 660:16 680:3 700:1 780:0",
    "420:0 450:4 470:15 490:42 510:68 530:91 550:100 570:95 590:81 610:55 630:28 650:12 670:5 "
    "700:1 780:0",
    "395:8 410:28 425:63 435:91 447:99 455:94 465:90 475:76 485:37 500:12 520:4 560:2 590:0",
    "400:68 430:73 470:87 520:99 560:95 600:82 660:74 700:62 800:36",
)
OPT_PEAKS = (2770, 3960, 1910, 6950)
NANOMETRES = np.arange(400, 781, 5)

# Each entry says what a thing is, and gives its counts under the lamp.
Shown = list[tuple[str, Sequence[int]]]


@dataclass
class Tally:
    said: Counter[tuple[str, str]] = field(default_factory=Counter)
    waits_ms: list[float] = field(default_factory=list)

    def play(self, things: Shown, times: int, chip: str, calibration: bytes = b"") -> "Tally":
        """Show things to the whole firmware, at random moments, brightnesses and room light."""
        luck = random.Random(sum(self.said.values()))
        flash = flash_image() | {CALIBRATION: calibration}
        flash[files.SETTINGS] = b"idle_minutes = 60"
        toy = Toy(flash, luck.getrandbits(32), Quirks(sensor=True, endless_cells=True))
        toy.sensor.set_state(PLUG, chip)
        optics, timeline = toy.sensor.optics, toy.timeline
        toy.run_until(1_000_000)
        for _ in range(times):
            for truth, counts in luck.sample(things, len(things)):
                lux = round(10 ** luck.uniform(math.log10(30), 3))
                optics.light_room(luck.choice(("daylight", "warm")), lux)
                toy.run_until(timeline.now_us + luck.randint(*AWAY_US))
                brightness = 10 ** luck.uniform(-0.5, 0.5)
                optics.show([round(count * brightness) for count in counts])
                shown_us = timeline.now_us
                toy.events.clear()
                toy.run_until(shown_us + SHOWN_US)
                optics.show("none")
                self._hear(truth, shown_us, toy)
        return self

    def _hear(self, truth: str, shown_us: int, toy: Toy) -> None:
        heard = [(us, c) for us, _, cue in toy.events for c in COLOURS if cue == NAMES[c]]
        wrong = [colour for _, colour in heard if colour != truth]
        self.said[truth, wrong[0] if wrong else truth if heard else UNNAMED] += 1
        self.waits_ms += [(time_us - shown_us) / 1000 for time_us, _ in heard[:1]]

    def figure(self, name: str, method: str) -> Figure:
        shown = sum(self.said.values())
        bones = sum(n for (truth, _), n in self.said.items() if truth != NO_BONE)
        right = sum(self.said[colour, colour] for colour in COLOURS)
        wrong = sum(n for (truth, said), n in self.said.items() if said not in (truth, UNNAMED))
        answers = (*COLOURS, UNNAMED)
        rows = [f"{'shown':8}" + "".join(f"{answer:>9}" for answer in answers)]
        for truth in (*COLOURS, NO_BONE):
            rows.append(f"{truth:8}" + "".join(f"{self.said[truth, a]:9}" for a in answers))
        return Figure(
            name,
            f"{right / bones:.1%} of {bones:,} bones right; {wrong} of {shown:,} things misnamed",
            "simulated",
            "99% right, under 0.1% misnamed",
            right >= 0.99 * bones and wrong < 0.001 * shown,
            # The padding gives each row a wrapped line of its own.
            " ".join(row.ljust(89) for row in rows) + " " + method,
        )


def _responses(chip: str) -> np.ndarray:
    """Return the curves whose counts make the virtual chip report what the real one would."""

    def curves(lines: Sequence[str]) -> np.ndarray:
        knots = [np.array([k.split(":") for k in line.split()], float).T for line in lines]
        return np.array([np.interp(NANOMETRES, *each) for each in knots])

    if chip != "opt4048":
        return curves(RESPONSES)
    channels = curves(OPT_RESPONSES) * np.array(OPT_PEAKS)[:, None]
    unfiltered = np.linalg.solve(np.array(Opt4048.FILTERS) / 1000, channels[:3])
    return np.vstack([unfiltered, channels[3]])


def _published(lamp: str, chip: str) -> dict[str, Shown]:
    """Count each chart's four colours, skins and greys as this chip would under this LED."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # It warns about optional libraries that it lacks.
        import colour

    def sampled(spectrum: "colour.SpectralDistribution") -> np.ndarray:
        return np.asarray(np.interp(NANOMETRES, spectrum.wavelengths, spectrum.values))

    lit = _responses(chip) * sampled(colour.SDS_ILLUMINANTS[lamp])
    lit *= WHITE_COUNTS / lit[3].sum()
    charts = {
        "ColorChecker": (
            colour.SDS_COLOURCHECKERS["BabelColor Average"],
            COLOURS,
            ("dark skin", "light skin", "white 9.5 (.05 D)", "neutral 5 (.70 D)"),
        ),
        "PMC": (
            colour.SDS_COLOURCHECKERS["PMC"],
            [f"Unitary {name}" for name in COLOURS],
            ("Caucasian", "Oriental", "South Asian", "African", "White", "Gray-50", "Black"),
        ),
        "CIE": (
            colour.quality.SDS_TCS["CIE 2024"],
            ("TCS09", "TCS10", "TCS11", "TCS12"),
            ("TCS13", "TCS15"),
        ),
    }
    return {
        chart: [
            (truth, [round(count) for count in lit @ sampled(spectra[patch])])
            for truth, patch in [*zip(COLOURS, bones), *((NO_BONE, other) for other in others)]
        ]
        for chart, (spectra, bones, others) in charts.items()
    }


def _taught(things: Shown) -> bytes:
    return Calibration(
        bones=[(red, green, blue) for _, (red, green, blue, _) in things[:4]]
    ).remember()


def _own_surfaces(title: str, *chips: str) -> Iterator[Figure]:
    own: Shown = [(name if name in COLOURS else NO_BONE, c) for name, c in SURFACES.items()]
    tally = Tally()
    for chip in chips:
        tally.play(own, 150, chip)
    yield tally.figure(
        f"{title}: the model's own surfaces, uncalibrated",
        "A tenfold range of brightness, in daylight or warm light of 30 to 1,000 lux. "
        "No bone: a finger, oak or the plain side. Our own model, so it proves little.",
    )
    yield Figure(
        f"{title}: from a bone to the start of its name",
        f"{np.median(tally.waits_ms):.0f} ms, at worst {max(tally.waits_ms):.0f}",
        "simulated",
        f"{ANSWER_MS} ms",
        max(tally.waits_ms) <= ANSWER_MS,
        "The same bones. Her sniff starts 230 ms sooner.",
    )


def _spectra(chip: str) -> Iterator[Figure]:
    charts = _published("LED-B3", chip)
    unseen = Tally().play(charts["PMC"], 60, chip).play(charts["CIE"], 60, chip)
    yield unseen.figure(
        f"{chip.upper()}: published spectra, uncalibrated",
        "Eight paints, six skins and three greys, from the PMC chart (Luo 2024) and the CIE's test "
        "colours, in colour-science; lit by CIE LED-B3 (4,100 K, like Adafruit's) and seen through "
        "the datasheet's curves, in the same range of light. The defaults were fitted to the "
        "ColorChecker, which is left out here.",
    )
    usual, taught = Tally(), Tally()
    for lamp in ("LED-B2", "LED-B5"):
        for things in _published(lamp, chip).values():
            usual.play(things, 15, chip)
            taught.play(things, 15, chip, _taught(things))
    yield usual.figure(
        f"{chip.upper()}: published spectra under another lamp, uncalibrated",
        "All three charts, under LED-B2 (3,000 K) and LED-B5 (6,600 K).",
    )
    yield taught.figure(f"{chip.upper()}: the same, calibrated", "On each chart's own colours.")


def _change_of_chip() -> Figure:
    tally = Tally()
    before, after = (_published("LED-B3", chip).values() for chip in ("tcs34725", "opt4048"))
    for taught, shown in zip(before, after):
        tally.play(shown, 30, "opt4048", _taught(taught))
    return tally.figure(
        "OPT4048: with a calibration that was made on a TCS34725", "All three charts, under LED-B3."
    )


def _bark_delay() -> Figure:
    luck = random.Random(0)
    presses = [f"{2000 + 5000 * turn + luck.randrange(2000)}ms press" for turn in range(500)]

    def barks_us(first_line: str) -> np.ndarray:
        trace = simulate(flash_image(), scenario.parse("\n".join([first_line, *presses])))
        return np.array([time_us for time_us, event, _ in trace.events if event == "bark"])

    without = barks_us("")
    states = ("plug", "unplug", "stuck", "shorted", "rubbish")
    shifts_ms = np.array([barks_us(f"0 sensor {state}") - without for state in states]) / 1000
    return Figure(
        "How far a sensor, working or broken, moves a bark",
        f"from {shifts_ms.min():+.1f} to {shifts_ms.max():+.1f} ms",
        "simulated",
        "2 ms",
        bool(np.abs(shifts_ms).max() <= 2),
        f"500 presses in each state ({', '.join(states)}), against the same with no sensor. "
        "A press that finds her awake is answered sooner.",
    )


def _heap() -> Figure:
    flash = flash_image() | {files.SETTINGS: b"referee = yes"}
    used_kb = (simulate(flash, presses=100, sensor=True, quiet=True).heap_peak_bytes or 0) / 1024
    return Figure(
        "Heap with the sensor and the referee",
        f"{used_kb:.0f} KB",
        "simulated",
        "under 100 KB",
        used_kb < 100,
        "Its peak in 100 presses, as a Pico lays her objects out.",
    )


def _cost() -> Figure:
    without, fitted = (
        life.project(flash_image(), life.Pattern(sensor=sensor)) for sensor in (False, True)
    )
    return Figure(
        "Battery life with the sensor",
        f"{fitted.days:.0f} days, against {without.days:.0f} without",
        "simulated",
        method=f"A game a day, with a bone shown in every turn: {fitted.mah_per_day:.1f} mAh "
        f"against {without.mah_per_day:.1f}. The lamp's 10 mA is assumed.",
    )


def figures() -> Iterator[Figure]:
    yield from _own_surfaces("TCS34725 and APDS-9960", "tcs34725", "apds9960")
    yield from _spectra("tcs34725")
    yield from _own_surfaces("OPT4048", "opt4048")
    yield from _spectra("opt4048")
    yield _change_of_chip()
    yield _bark_delay()
    yield _heap()
    yield _cost()
