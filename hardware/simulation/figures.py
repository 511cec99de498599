"""The table of simulated figures in docs/circuit.md."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from hardware.simulation import power
from hardware.simulation.corners import CORNERS, TYPICAL, Corner

Result = TypeVar("Result")
SCALES = {"ms": 1e3, "µA": 1e6, "µC": 1e6, "mV": 1e3}


def rows(
    experiment: Callable[[Corner], Result],
    *figures: tuple[str, Callable[[Result], float], str],
) -> Iterator[str]:
    typical, spread = experiment(TYPICAL), [experiment(corner) for corner in CORNERS]
    for name, read, unit in figures:
        values = [read(typical), *(read(result) for result in spread)]
        scaled = [value * SCALES.get(unit, 1) for value in (values[0], min(values), max(values))]
        cells = [f"{round(value, 2) + 0.0:.3g}" for value in scaled]
        yield f"| {name} | {' | '.join(f'{float(cell):g}' for cell in cells)} | {unit} |"


def table() -> str:
    lines = [
        "| Simulated | Typical | Least | Most | Unit |",
        "|---|--:|--:|--:|---|",
        *rows(power.unaided_hold, ("A 30 ms tap holds the power", lambda r: r.full_s, "ms")),
        *rows(
            power.game,
            ("Button pin while pressed", lambda r: r.pressed_volts, "mV"),
            ("From HOLD's fall to power gone", lambda r: r.release_s, "ms"),
            ("Current when off", lambda r: r.off_amps, "µA"),
            ("Highest pin voltage when off", lambda r: r.off_pad_volts, "mV"),
        ),
        *rows(power.jam, ("Current when off and jammed", lambda r: r.amps, "µA")),
        *rows(power.rearm_s, ("Release needed after a jam", lambda r: r, "ms")),
        *rows(
            power.usb,
            ("Leak from USB into the cells", lambda r: r.charging_amps, "µA"),
            ("Charge into the cells over one plugging", lambda r: r.charged_coulombs, "µC"),
            ("VSYS as the cable comes out", lambda r: r.least_volts, "V"),
        ),
        *rows(
            lambda corner: power.reversed_cells(corner, cable=True),
            ("Current in a reversed pack, USB in", lambda r: r.amps, "µA"),
        ),
    ]
    return "\n".join(lines)
