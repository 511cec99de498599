"""Experiments on the latch and the supply. Each returns what a meter would show."""

from dataclasses import dataclass, replace

import numpy as np

from hardware.circuit.parts import GPIO_NETS, Build, find
from hardware.circuit.toy import TOY
from hardware.simulation.corners import Corner
from hardware.simulation.spice import Span, Trace, World, during, simulate

START_S = 0.1  # the cells have been in for this long when an experiment begins
TAP_S = 0.03
FOR_EVER_S = 1000
JAM_S = 20  # the firmware lets go this long into a press

VSYS = "v(VSYS)"
DRAWN = "-i(v.xbt1.vcells)"
RUNNING = "v(xu1.running)"
BUTTON = "v(BUTTON)"
DROP = "v(VB) - v(VSYS)"
FULLY_ON_DROP_VOLTS = 0.05
PADS = tuple(f"v({net})" for net in GPIO_NETS.values())


def press(start_s: float, length_s: float) -> list[Span]:
    """A press whose contacts bounce for 3 ms as they close, and once as they open."""
    bounces = [(start_s + ms / 1000, start_s + (ms + 0.3) / 1000) for ms in range(3)]
    end_s = start_s + length_s
    return [*bounces, (start_s + 0.003, end_s - 0.001), (end_s - 0.0003, end_s)]


def watch(build: Build, corner: Corner, world: World, seconds: float, *probes: str) -> Trace:
    # "uic" starts with every capacitor empty, so each experiment begins by fitting the cells.
    return simulate(build, corner, world, f"tran {seconds / 2000} {seconds} uic", *probes)


@dataclass(frozen=True)
class Hold:
    full_s: float  # from the press until Q2 starts to close
    gone_s: float  # from the press until the Pico stops


def unaided_hold(corner: Corner, press_s: float = TAP_S, build: Build = TOY) -> Hold:
    """How long one press keeps the power on if the firmware never raises HOLD."""
    world = World(finger=during(*press(START_S, press_s)))
    trace = watch(build, corner, world, 10, VSYS, f"-({DROP})")
    settled_s = START_S + 0.02
    return Hold(
        trace.falls(f"-({DROP})", -FULLY_ON_DROP_VOLTS, settled_s) - START_S,
        trace.falls(VSYS, corner.brown_out_volts, settled_s) - START_S,
    )


@dataclass(frozen=True)
class Game:
    before_volts: float  # VSYS after fitting the cells
    least_volts: float  # VSYS from the tap until HOLD falls
    pressed_volts: float  # the button's GPIO
    released_volts: float
    reads_press_s: float
    reads_release_s: float
    release_s: float  # from HOLD's fall until the Pico stops
    after_volts: float  # the most on VSYS from a second later
    off_amps: float
    off_pad_volts: float


def game(corner: Corner, build: Build = TOY) -> Game:
    """Fit the cells, tap, boot, press again, and let go of HOLD."""
    down_s, up_s, drop_s, end_s = 2, 2.2, 10, 20
    world = World(
        finger=during(*press(START_S, TAP_S), (down_s, up_s)), want_hold=during((0.01, drop_s))
    )
    trace = watch(build, corner, world, end_s, VSYS, BUTTON, f"-{BUTTON}", DRAWN, *PADS[1:])
    return Game(
        before_volts=trace.within(VSYS, 0, START_S).max(),
        least_volts=trace.within(VSYS, START_S + TAP_S, drop_s).min(),
        pressed_volts=trace.within(BUTTON, down_s + 0.001, up_s).max(),
        released_volts=trace.within(BUTTON, up_s + 0.1, drop_s).min(),
        reads_press_s=trace.falls(BUTTON, 0.8, down_s) - down_s,
        reads_release_s=trace.falls(f"-{BUTTON}", -2.0, up_s) - up_s,
        release_s=trace.falls(VSYS, corner.brown_out_volts, drop_s) - drop_s,
        after_volts=trace.within(VSYS, drop_s + 1, end_s).max(),
        off_amps=trace.at(DRAWN, end_s),
        off_pad_volts=max(abs(trace.at(pad, end_s)) for pad in PADS),
    )


@dataclass(frozen=True)
class Jam:
    reads_volts: float  # the button's GPIO, late in the jam
    amps: float
    pad_volts: float
    stays_off: bool
    wakes: bool


def jam(corner: Corner, up_s: float = 1, build: Build = TOY) -> Jam:
    """Jam the button until she is off; free it for a while; tap."""
    free_s = JAM_S + 10
    again_s = free_s + up_s
    world = World(
        finger=during(*press(START_S, free_s - START_S), *press(again_s, TAP_S)),
        want_hold=during((0.01, JAM_S), (again_s, FOR_EVER_S)),
    )
    trace = watch(build, corner, world, again_s + 8, VSYS, DRAWN, RUNNING, *PADS)
    return Jam(
        reads_volts=trace.at(BUTTON, JAM_S - 1),
        amps=trace.at(DRAWN, free_s - 1),
        pad_volts=max(abs(trace.at(pad, free_s - 1)) for pad in PADS),
        stays_off=bool(trace.within(VSYS, JAM_S + 1, again_s).max() < corner.brown_out_volts),
        wakes=trace.at(RUNNING, again_s + 8) > 0.5,
    )


def rearm_s(corner: Corner) -> float:
    """The shortest release, to 10 ms, after which a tap wakes a jammed dog."""
    too_short, enough = 0, 128
    while enough - too_short > 1:
        middle = (too_short + enough) // 2
        if jam(corner, middle / 100).wakes:
            enough = middle
        else:
            too_short = middle
    return enough / 100


@dataclass(frozen=True)
class Usb:
    charging_amps: float  # into the cells, with the cable in
    charged_coulombs: float  # into the cells, as the cable goes in and comes out
    least_volts: float  # VSYS
    sense_volts: float
    unplugged_sense_volts: float


def usb(corner: Corner, usb_volts: float = 5.25, build: Build = TOY) -> Usb:
    """Plug in a running dog, press her, and pull the cable out."""
    in_s, out_s, end_s = 1, 2, 3
    world = World(
        finger=during(*press(START_S, TAP_S), (1.4, 1.6)),
        cable=during((in_s, out_s)),
        want_hold="1",
        usb_volts=str(usb_volts),
    )
    trace = watch(build, corner, world, end_s, VSYS, DRAWN, "v(USB)")
    inwards = np.maximum(-trace[DRAWN], 0)
    coulombs = np.diff(trace.axis) * (inwards[1:] + inwards[:-1]) / 2
    return Usb(
        charging_amps=-trace.within(DRAWN, in_s + 0.01, out_s).min(),
        charged_coulombs=float(coulombs.sum()),
        least_volts=trace.within(VSYS, in_s, end_s).min(),
        sense_volts=trace.at("v(USB)", out_s - 0.1),
        unplugged_sense_volts=trace.at("v(USB)", end_s),
    )


@dataclass(frozen=True)
class Reversed:
    amps: float
    least_volts: float  # on any pin of the Pico
    latch_volts: float  # VB, which Q1's leakage pulls down


def reversed_cells(corner: Corner, cable: bool, build: Build = TOY) -> Reversed:
    """Put the whole pack in backwards, and press her."""
    world = World(finger=during((0.5, 1.5)), cable=str(int(cable)), want_hold="1")
    probes = (VSYS, "v(VBUS)", *PADS)
    backwards = replace(corner, cell_volts=-corner.cell_volts)
    trace = watch(build, backwards, world, 2, DRAWN, "v(VB)", *probes)
    return Reversed(
        amps=abs(trace.within(DRAWN, START_S, 2)).max(),
        least_volts=min(trace.within(probe, 0.001, 2).min() for probe in probes),
        latch_volts=trace.within("v(VB)", 0.001, 2).min(),
    )


@dataclass(frozen=True)
class Loads:
    latch_amps: float
    button_amps: float
    led_amps: float
    amplifier_amps: float
    switch_ohms: float


def loads(corner: Corner) -> Loads:
    """Switch each load on in turn."""
    world = World(
        finger=during(*press(START_S, TAP_S), (8, 10)),
        want_hold="1",
        want_led=during((11, 12)),
        want_amplifier=during((13, 14)),
    )
    gate, base = "v(VB) - v(GATE)", "i(v.xu1.xgp3.xpad.vpad)"
    led, switch = "-i(v.xu1.xgp15.xpad.vpad)", "v(CELLS) - v(VSYS)"
    trace = watch(TOY, corner, world, 14, DRAWN, gate, base, led, switch)
    idle_amps = trace.at(DRAWN, 7.9)
    return Loads(
        latch_amps=trace.at(gate, 7.9) / find(TOY, "R5").item.value - trace.at(base, 7.9),
        button_amps=trace.at(DRAWN, 9.9) - idle_amps,
        led_amps=trace.at(led, 11.9),
        amplifier_amps=trace.at(DRAWN, 13.9) - idle_amps,
        switch_ohms=trace.at(switch, 7.9) / idle_amps,
    )
