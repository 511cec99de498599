"""The timeline picture: button, sound, LED, power and the pack's voltage."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from motherdog_tools.host.errors import BadInput
from motherdog_tools.host.userfiles import replacing
from motherdog_tools.sim.output import audio
from motherdog_tools.sim.trace import Trace

SUFFIXES = (".png", ".svg", ".pdf")
MAX_PRESSES = 10_000
_MOST_LABELS = 40
_COLUMNS = 2400
_LANES = (  # Each lane has a name, the events that begin and end a stretch, and a colour.
    ("power", "power_on", "power_off", "#8fb98b"),
    ("LED", "led_on", "led_off", "#f0b429"),
    ("button", "press", "release", "#3b7dd8"),
)
_BROWN = "#8a5a2b"


def check(path: Path, presses: int) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise BadInput(f"cannot draw {path}. End its name in one of {', '.join(SUFFIXES)}.")
    if presses > MAX_PRESSES:
        raise BadInput(f"a timeline shows {MAX_PRESSES:,} presses at most. Leave out --plot.")


def _stretches(trace: Trace, begin: str, end: str) -> Iterator[tuple[int, int]]:
    since_us = 0 if begin == "power_on" else None
    for time_us, event, _ in trace.events:
        if event == begin:
            since_us = time_us
        elif event == end and since_us is not None:
            yield since_us, time_us - since_us
            since_us = None
    if since_us is not None:
        yield since_us, trace.end_us - since_us


def _draw_sound(axes: Axes, trace: Trace, unit_us: float) -> None:
    peaks = np.zeros(_COLUMNS + 1)
    total = max(1, trace.end_us * audio.RATE_HZ // 1_000_000)
    for at, samples in audio.pieces(trace.tape):
        columns = np.minimum((at + np.arange(len(samples))) * _COLUMNS // total, _COLUMNS)
        np.maximum.at(peaks, columns, np.abs(samples))
    times = np.linspace(0, trace.end_us / unit_us, _COLUMNS + 1)
    axes.fill_between(times, -peaks, peaks, color=_BROWN, linewidth=0.4)
    top = max(peaks.max(), 0.01)
    axes.set(ylim=(-1.1 * top, 1.6 * top), yticks=[], ylabel="speaker")

    labels = []
    rolls, barks_left, repeating = iter(trace.rolls), 0, False
    for time_us, event, name in trace.events:
        repeating = name == "repeat" or (repeating and event != "press")
        if event == "cue":
            labels.append((time_us, name, "normal"))
        elif event == "bark" and not repeating:
            if barks_left <= 0:
                barks_left = next(rolls, 0)
                labels.append((time_us, str(barks_left or ""), "bold"))
            barks_left -= 1
    for time_us, text, weight in labels if len(labels) <= _MOST_LABELS else ():
        size = 12 if weight == "bold" else 8
        axes.text(time_us / unit_us, 1.15 * top, text, weight=weight, size=size, clip_on=True)


def write_plot(path: Path, trace: Trace) -> None:
    end_us = max(trace.end_us, 1000)
    unit, unit_us = (
        ("s", 1e6) if end_us < 600e6 else ("min", 60e6) if end_us < 36e9 else ("h", 36e8)
    )
    figure = Figure(figsize=(11, 4.6), layout="constrained")
    sound, lanes, volts = figure.subplots(3, sharex=True, height_ratios=(3, 2, 2))
    _draw_sound(sound, trace, unit_us)
    sound.set_title(
        f"Mother Dog, simulated: {len(trace.rolls)} rolls, {trace.charge_mah:.3g} mAh", loc="left"
    )
    for row, (_, begin, end, colour) in enumerate(_LANES):
        bars = [(at / unit_us, us / unit_us) for at, us in _stretches(trace, begin, end)]
        lanes.broken_barh(bars, (row - 0.3, 0.6), color=colour, linewidth=0.5)
    lanes.set_yticks(range(len(_LANES)), [lane[0] for lane in _LANES])
    chart = np.array([*trace.chart, (end_us, *trace.chart[-1][1:])])
    volts.step(chart[:, 0] / unit_us, chart[:, 1] / 1000, where="post", color="#c0392b", lw=1)
    volts.set(xlim=(0, end_us / unit_us), xlabel=f"time ({unit})", ylabel="cells (V)")
    volts.ticklabel_format(axis="y", useOffset=False)
    for axes in (sound, lanes, volts):
        axes.spines[["top", "right"]].set_visible(False)
    with replacing(path) as draft:
        figure.savefig(draft, dpi=100, format=path.suffix[1:].lower())
