"""How long her cells last, how well she reads them, and how quickly she wakes."""

from collections.abc import Iterator

from dev.figure import Figure
from dev.figures.toy import waits_ms
from motherdog import files
from motherdog_tools.image.assembly import flash_image
from motherdog_tools.sim import scenario
from motherdog_tools.sim.life import DAYS_PER_YEAR, Pattern, project
from motherdog_tools.sim.trace import simulate
from motherdog_tools.virtual.chip import costs
from motherdog_tools.virtual.parts.cells import KINDS
from motherdog_tools.virtual.quirks import Quirks
from motherdog_tools.virtual.toy import PICOS, Toy

_READ_GAUGE = """
from motherdog.pico.selftest import SelfTest
gauge = SelfTest().hardware.gauge
"""


def _life() -> Iterator[Figure]:
    lives = {
        kind: project(flash_image() | {files.SETTINGS: f"cells = {kind}".encode()}, Pattern())
        for kind in KINDS
    }
    life = lives["alkaline"]
    slow = project(flash_image(), Pattern(turn_s=30))
    yield Figure(
        "Life on alkaline AA, with the latch",
        f"{life.days / DAYS_PER_YEAR:.1f} years, at {life.mah_per_day:.2f} mAh a day",
        "simulated",
        "2 years",
        life.days >= 2 * DAYS_PER_YEAR,
        f"One game a day of 40 presses 15 s apart, default settings, {life.capacity_mah} mAh "
        f"losing {life.self_discharge_percent}% a year, and the currents in chip/costs.py and "
        f"parts/circuit.py. With 30 s turns: {slow.days / DAYS_PER_YEAR:.1f} years. "
        + " ".join(
            f"{kind}: {lives[kind].days / DAYS_PER_YEAR:.1f} years." for kind in ("nimh", "lithium")
        ),
    )
    unlatched = project(flash_image(), Pattern(), latch=False)
    yield Figure("Life without the latch", f"{unlatched.days:.0f} days", "simulated")
    yield Figure(
        "Warning before empty",
        ", ".join(
            f"{life.games_after_warning:.0f} games on {kind}" for kind, life in lives.items()
        ),
        "simulated",
        "10 games",
        min(life.games_after_warning for life in lives.values()) >= 10,
        f"Without the latch, on alkaline: {unlatched.games_after_warning:.0f} games.",
    )


def _waking() -> Iterator[Figure]:
    taps = scenario.parse("\n".join(f"{10 * n}min press 30ms" for n in range(1, 41)))
    trace = simulate(flash_image(), taps, tape=True)
    slowest_ms = max(waits_ms(trace))
    yield Figure(
        "Press to first audible sample, from off",
        f"{slowest_ms:.0f} ms",
        "simulated",
        "400 ms",
        slowest_ms <= 400,
        f"The slowest of 40 taps. {costs.BOOT_US // 1000} ms of it is MicroPython's own boot, as a "
        "user reported for version 1.18. The firmware's share is near that of `make emulate`.",
    )


def _voltage() -> Figure:
    at_cells_mv = at_rest_mv = 0
    for board in PICOS:
        toy = Toy(flash_image(), 0, Quirks(board, latch=False))
        assert toy.interpreter is not None
        toy.interpreter.run_source(_READ_GAUGE)
        toy.supply.draw_uw("chip", costs.AWAKE_UW)
        for mv in range(2700, 5001, 5):
            toy.fit_cells(mv)
            read_mv = toy.interpreter.main["gauge"].pack_mv()
            at_cells_mv = max(at_cells_mv, abs(read_mv - toy.supply.pack_mv()))
            at_rest_mv = max(at_rest_mv, abs(read_mv - mv))
    return Figure(
        "Voltage error, 2.7 to 5.0 V",
        f"{at_cells_mv} mV",
        "simulated",
        "50 mV",
        at_cells_mv <= 50,
        "The worst of all four Picos, against a meter across the cells at the same moment, with "
        "ADC noise and non-linearity but nominal parts: each 1% of error in a real board's "
        "reference or divider adds up to 50 mV. Her own current pulls spent cells down, so "
        f"against their open-circuit voltage she reads up to {at_rest_mv} mV low.",
    )


def figures() -> Iterator[Figure]:
    yield from _life()
    yield from _waking()
    yield _voltage()
